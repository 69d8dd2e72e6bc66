import { spawnSync } from "node:child_process";

interface Answer {
  readonly ok: boolean;
  readonly output: Buffer;
  readonly complaint: string;
}

/** Runs git in `cwd`. A path is never a pattern, and nothing is written, so that a check can run beside a commit. */
export function runGit(cwd: string, words: readonly string[], input?: string): Answer {
  const env = { ...process.env, GIT_LITERAL_PATHSPECS: "1", GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" };
  const { error, status, stdout, stderr } = spawnSync("git", words, { cwd, env, input, maxBuffer: Infinity });
  if (error) throw new Error(`git could not be run (${error.message}). Install it, or use an image that has it.`);
  return { ok: status === 0, output: stdout, complaint: stderr.toString().trim() };
}

export function gitBytes(cwd: string, words: readonly string[], input?: string): Buffer {
  const { ok, output, complaint } = runGit(cwd, words, input);
  if (!ok) throw new Error(`git ${words[0]} failed: ${complaint}`);
  return output;
}

/** The entries of an answer asked for with `-z`. */
export function gitList(cwd: string, words: readonly string[]): string[] {
  return gitBytes(cwd, words).toString().split("\0").filter(Boolean);
}

/** A one-line answer; undefined where git has none. */
export function gitLine(cwd: string, words: readonly string[]): string | undefined {
  const { ok, output } = runGit(cwd, words);
  return (ok && output.toString().trim()) || undefined;
}
