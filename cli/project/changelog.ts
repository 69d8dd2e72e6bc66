import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { formatVersion, parseVersion } from "@/lib/contract/versions";
import { decodeText } from "@/lib/formats/decode";
import { isFile, readRevisions } from "../git/files";
import type { Filed } from "./contracts";
import { foldersUpFrom } from "./project";

const CHANGELOG = "CHANGELOG.md";
const LONGEST_SUMMARY = 500;

/** Finds each contract's line in a changelog beside it or above it. With `base`, only lines added since count. */
export function changelogOf(
  root: string,
  contracts: readonly Filed[],
  base?: string,
): (filed: Filed) => string | undefined {
  const placesOf = ({ file }: Filed): string[] =>
    foldersUpFrom(posix.dirname(file)).map((folder) => posix.join(folder, CHANGELOG));
  const files = [...new Set(contracts.flatMap(placesOf))].filter((file) => isFile(root, file));
  const earlier = base
    ? readRevisions(
        root,
        files.map((file) => ({ commit: base, file })),
      )
    : [];
  const added = new Map(
    files.map((file, index) => {
      const old = new Set(linesOf(earlier[index]));
      return [file, linesOf(readFileSync(join(root, file))).filter((line) => !old.has(line))];
    }),
  );
  return (filed) =>
    placesOf(filed)
      .map((file) => summaryIn(added.get(file) ?? [], filed.contract))
      .find(Boolean);
}

function linesOf(bytes: Uint8Array | undefined): string[] {
  return bytes
    ? decodeText(bytes)
        .split(/[\r\n]+/)
        .flatMap((line) => line.trim() || [])
    : [];
}

/** What the line that names the contract and its version says besides, or else the line under it. */
export function summaryIn(
  lines: readonly string[],
  { id, version }: { id: string; version?: string },
): string | undefined {
  const parsed = parseVersion(version);
  const spellings = [parsed && formatVersion(parsed), version].flatMap((each) => (each ? [`v${each}`, each] : []));
  for (const [index, line] of lines.entries()) {
    const rest = without(line, id);
    if (rest === undefined) continue;
    const said = version ? spellings.map((each) => without(rest, each)).find((each) => each !== undefined) : rest;
    if (said === undefined) continue;
    const below = line.startsWith("#") && !lines[index + 1]?.startsWith("#") ? lines[index + 1] : undefined;
    // Names in the middle of a sentence are part of it.
    const opens = /^[^\p{L}]*$/u.test(line.slice(0, line.indexOf(id)).replace(/v(?=\d)/, ""));
    const sentence = [below ?? "", opens ? said : "", line].map(withoutMarks).find(Boolean);
    return sentence?.slice(0, LONGEST_SUMMARY);
  }
  return undefined;
}

/** Takes out a whole word, so that `orders` is not found in `orders-eu`, nor 1.1.0 in 11.1.0. */
function without(line: string, word: string): string | undefined {
  for (let at = line.indexOf(word); at !== -1; at = line.indexOf(word, at + 1)) {
    const [before, after] = [line.slice(Math.max(0, at - 2), at), line.slice(at + word.length, at + word.length + 2)];
    if (/[\p{L}\d][-_./]?$/u.test(before) || /^[-_./]?[\p{L}\d]/u.test(after)) continue;
    return `${line.slice(0, at)} ${line.slice(at + word.length)}`;
  }
  return undefined;
}

function withoutMarks(text: string): string {
  return text
    .replace(/^(?:[\s#*_:,.@|[\]()–—-]|`[\s@]*`)+/, "")
    .replace(/\s+/g, " ")
    .trim();
}

export function missingLine({ contract: { id, version }, file }: Filed): string {
  const line = `- ${[id, version].filter(Boolean).join(" ")}: what changed`;
  return `There is no changelog line. Add \`${line}\` to ${posix.join(posix.dirname(file), CHANGELOG)}, or pass --summary.`;
}
