// The order in which migration tools run their files. In a wrong one, a script that creates a table hides a later drop.
import { posix } from "node:path";

const UNDO_FOLDER = /(?:^|\/)(?:down|undo|rollbacks?|revert|verify)\//i;
const UNDO_NAME = /(?:^|\.)(?:down|undo|rollback)\.|^U[\d._]+__/;
const FLYWAY = /^V\d[\d._]*__/;
/** A dump, or the state that the numbered scripts start from. */
const BASELINE = /^(?:\D*[._-])?(?:schema|structure|baseline|base|init|initial|dump|create)(?:[._-]\D*)?$/i;

const { compare } = new Intl.Collator("en", { numeric: true });

/** Without the files that undo a migration. */
export function inMigrationOrder(files: readonly string[]): string[] {
  return files
    .filter((file) => !undoes(file, files))
    .map((file) => ({ file, rank: rankOf(file), key: keyOf(file) }))
    .sort((a, b) => a.rank - b.rank || compare(a.key, b.key))
    .map(({ file }) => file);
}

function undoes(file: string, files: readonly string[]): boolean {
  if (UNDO_FOLDER.test(file) || UNDO_NAME.test(posix.basename(file))) return true;
  // `7_scale_down.sql` and `V7__rollback.sql` go forward, unless there is a script that they undo.
  const stem = /^(.*)[_-](?:down|undo|rollback)\.\w+$/i.exec(file)?.[1];
  const isUndone = (other: string): boolean => other.startsWith(stem ?? "") && /^[._-]/.test(other.slice(stem?.length));
  return stem !== undefined && files.some((other) => other !== file && isUndone(other));
}

/** Flyway's repeatable scripts come last. */
function rankOf(file: string): number {
  const { name, dir } = posix.parse(file);
  if (name.startsWith("R__")) return 2;
  return BASELINE.test(name) && !/^\d/.test(posix.basename(dir)) ? 0 : 1;
}

/** Flyway goes by the version alone, whatever the folder, and `V1__a` comes before `V1.1__b`. */
function keyOf(file: string): string {
  const name = posix.basename(file);
  const version = FLYWAY.exec(name)?.[0];
  return version ? `${version.slice(1, -2).replaceAll("_", ".")} ${name}` : file.replace("__", " ");
}
