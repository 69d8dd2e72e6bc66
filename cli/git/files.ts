// Each function starts one process, however many files there are. Paths are relative to the repository's root.
import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import { gitBytes, gitList } from "./run";

export function isFile(root: string, path: string): boolean {
  try {
    return statSync(join(root, path)).isFile();
  } catch {
    return false;
  }
}

/** Tracked and untracked files. An ignored one counts only where it is named itself. */
export function filesInTree(root: string, paths: readonly string[]): string[] {
  const listed = gitList(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ...paths]);
  return [...new Set([...listed, ...paths])].filter((path) => isFile(root, path)).sort();
}

/** Each file of a commit, with the id of its content. */
export function filesAt(root: string, commit: string, paths: readonly string[]): Map<string, string> {
  const entries = gitList(root, ["ls-tree", "-r", "-z", commit, "--", ...paths]);
  return new Map(
    entries.map((entry) => {
      const tab = entry.indexOf("\t");
      return [entry.slice(tab + 1), entry.slice(entry.lastIndexOf(" ", tab) + 1, tab)];
    }),
  );
}

/** Whether a text, as plain UTF-8, is the content with that id. Hashing it is far quicker than asking git for it. */
export function hasId(text: string, id: string): boolean {
  const hash = createHash(id.length === 40 ? "sha1" : "sha256");
  return (
    hash
      .update(`blob ${Buffer.byteLength(text)}\0`)
      .update(text)
      .digest("hex") === id
  );
}

/** The files of the whole repository that the working tree has deleted (`D`) or modified (`M`) since a commit. */
export function filesChanged(root: string, commit: string, how: "D" | "M"): string[] {
  return gitList(root, ["diff", "-z", "--name-only", "--no-renames", `--diff-filter=${how}`, commit, "--"]);
}

export interface Revision {
  readonly commit: string;
  readonly file: string;
}

/** The bytes of each revision, in order; undefined where that commit has no such file. */
export function readRevisions(root: string, revisions: readonly Revision[]): (Buffer | undefined)[] {
  if (revisions.length === 0) return [];
  const odd = revisions.find(({ file }) => /[\r\n]/.test(file));
  if (odd) throw new Error(`${JSON.stringify(odd.file)}: The file's name holds a line break. Rename it.`);
  const input = revisions.map(({ commit, file }) => `${commit}:${file}\n`).join("");
  const output = gitBytes(root, ["cat-file", "--batch", "--follow-symlinks", "--buffer"], input);

  let at = 0;
  return revisions.map(() => {
    const end = output.indexOf("\n", at);
    const [, kind, size] = /^(?:\w+ )?(\w+) (\d+)$/.exec(output.toString("utf8", at, end)) ?? [];
    at = end + 1;
    if (size === undefined) return undefined;
    const body = output.subarray(at, at + Number(size));
    at += body.length + 1;
    return kind === "blob" ? body : undefined;
  });
}
