import type { Revision } from "./files";
import { gitList } from "./run";

/** Each file that each commit touches, newest first, with the commit's line in the given format. */
function touched(root: string, format: string, words: readonly string[]): { header: string; file: string }[] {
  const options = ["-z", "--no-show-signature", "--no-renames", "--name-only", `--format=/${format}`];
  let header = "";
  return gitList(root, ["log", ...options, ...words]).flatMap((entry) => {
    // No path starts with a slash.
    if (!entry.startsWith("/")) return { header, file: entry.replace(/^\n/, "") };
    header = entry.slice(1);
    return [];
  });
}

/** For each file, the addresses of whoever wrote or co-wrote its commits since `base`. */
export function authorsByFile(root: string, base: string): Map<string, string[]> {
  const authors = new Map<string, string[]>();
  const format = "<%ae>%(trailers:key=Co-authored-by,valueonly)";
  for (const { header, file } of touched(root, format, ["--no-merges", `${base}..HEAD`, "--"])) {
    const addresses = [...header.toLowerCase().matchAll(/<([^<>\s]{3,320})>/g)].map(([, address = ""]) => address);
    authors.set(file, [...new Set([...(authors.get(file) ?? []), ...addresses])]);
  }
  return authors;
}

export interface DatedRevision extends Revision {
  /** When it reached this line of history: for a merged branch, the time of the merge. */
  readonly at: Date;
}

/** Every state that the files under `paths` have had up to `commit`, newest first. */
export function revisionsUpTo(root: string, commit: string, paths: readonly string[]): DatedRevision[] {
  const words = ["--first-parent", "-m", "--root", "--diff-filter=d", commit, "--", ...paths];
  return touched(root, "%H %ct", words).map(({ header, file }) => {
    const [hash = "", seconds] = header.split(" ");
    return { commit: hash, file, at: new Date(Number(seconds) * 1000) };
  });
}

export function filesDeletedBy(root: string, commits: readonly string[]): string[] {
  if (commits.length === 0) return [];
  const words = ["--no-walk", "--first-parent", "-m", "--diff-filter=D", ...commits, "--"];
  return touched(root, "%H", words).map(({ file }) => file);
}
