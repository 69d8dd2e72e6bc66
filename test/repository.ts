// A producer's git repository in a folder of its own, and the built command line run in it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const BIN = join(import.meta.dirname, "../bin/countersign.js");

/** Null deletes a file. */
export type Files = Readonly<Record<string, string | Uint8Array | null>>;
type Variables = Readonly<Record<string, string>>;

export interface Ran {
  readonly exit: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Repository {
  readonly root: string;
  git(...words: string[]): string;
  read(file: string): string;
  write(files: Files): void;
  commit(files: Files, options?: { by?: string; daysAgo?: number; message?: string }): void;
  run(words: readonly string[], env?: Variables): Promise<Ran>;
  remove(): void;
}

/** Without what would tie a run to the machine's own registry, pipeline or git settings. */
export function plainEnvironment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !/^(?:COUNTERSIGN|GITHUB|GIT|CI)_/.test(name));
  return { ...Object.fromEntries(kept), GIT_CONFIG_GLOBAL: "/dev/null" } as unknown as NodeJS.ProcessEnv;
}

/** `files` are committed to `main`, and the branch `change` is checked out. */
export function givenRepository(files: Files): Repository {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "countersign-repository-")));
  const gitWith = (env: Variables, words: readonly string[]): string =>
    execFileSync("git", words, {
      cwd: root,
      env: { ...plainEnvironment(), ...IDENTITY, ...env },
      encoding: "utf8",
      stdio: "pipe",
    }).trim();

  const repository: Repository = {
    root,
    git: (...words) => gitWith({}, words),
    read: (file) => readFileSync(join(root, file), "utf8"),
    write(changes) {
      for (const [name, content] of Object.entries(changes)) {
        mkdirSync(dirname(join(root, name)), { recursive: true });
        if (content === null) rmSync(join(root, name));
        else writeFileSync(join(root, name), content);
      }
    },
    commit(changes, { by = IDENTITY.GIT_AUTHOR_EMAIL, daysAgo = 0, message = "A change" } = {}) {
      repository.write(changes);
      repository.git("add", "-A");
      const date = new Date(Date.now() - daysAgo * 86_400_000).toISOString();
      gitWith({ GIT_AUTHOR_EMAIL: by, GIT_COMMITTER_DATE: date }, ["commit", "--allow-empty", "-m", message]);
    },
    async run(words, env) {
      const child = spawn(process.execPath, [BIN, ...words], { cwd: root, env: { ...plainEnvironment(), ...env } });
      const output = { stdout: "", stderr: "" };
      for (const name of ["stdout", "stderr"] as const)
        child[name].setEncoding("utf8").on("data", (text: string) => (output[name] += text));
      await once(child, "close");
      return { exit: child.exitCode, ...output };
    },
    remove: () => rmSync(root, { recursive: true, force: true }),
  };
  repository.git("init", "--template=", "-b", "main");
  repository.commit(files, { daysAgo: 100 });
  repository.git("checkout", "-b", "change");
  return repository;
}

const IDENTITY = {
  GIT_AUTHOR_NAME: "Pat Producer",
  GIT_AUTHOR_EMAIL: "producer@example.com",
  GIT_COMMITTER_NAME: "Pat Producer",
  GIT_COMMITTER_EMAIL: "producer@example.com",
};
