// A producer's repository for one test, with the command line run inside this process, which is several times quicker.
import { join } from "node:path";
import { stringify } from "yaml";
import { onTestFinished, vi } from "vitest";
import { commands } from "@/cli/commands";
import { run } from "@/cli/program";
import { givenRepository, plainEnvironment, type Files, type Ran } from "./repository";

export const FILE = "contracts/trials.yaml";
export const SCHEMA = { account_id: "string, required", plan: "string, required", seats: "integer" };
export const WITHOUT_PLAN = { account_id: SCHEMA.account_id, seats: SCHEMA.seats };
export const TABLE = "CREATE TABLE trials (account_id text NOT NULL, plan text NOT NULL, seats integer);\n";

/** A one-page contract, `trials`, of which `emails` reads `plan` and `ledger` reads `account_id`. */
export function page(version: string, more: object = {}): string {
  const consumers = [
    { id: "emails", fields: ["plan"] },
    { id: "ledger", fields: ["account_id"] },
  ];
  return stringify({ id: "trials", version, owner: "checkout", consumers, schema: SCHEMA, ...more });
}

/** The contract's next version with its changelog line. */
export function revised(version: string, more: object = {}): Files {
  return { [FILE]: page(version, more), "contracts/CHANGELOG.md": `- trials ${version}: A change\n` };
}

export function givenProducer(files: Files = { [FILE]: page("1.0.0") }, variables: Record<string, string> = {}) {
  const repository = givenRepository(files);
  onTestFinished(repository.remove);

  async function cli(words: readonly string[], env: Record<string, string> = {}, folder = "."): Promise<Ran> {
    const [cwd, ambient, output] = [process.cwd(), process.env, { stdout: "", stderr: "" }];
    const spies = (["stdout", "stderr"] as const).map((name) =>
      vi.spyOn(process[name], "write").mockImplementation((text) => Boolean((output[name] += String(text)))),
    );
    process.env = { ...plainEnvironment(), ...variables, ...env };
    process.chdir(join(repository.root, folder));
    try {
      await run(commands, words);
      return { exit: Number(process.exitCode ?? 0), ...output };
    } finally {
      for (const spy of spies) spy.mockRestore();
      [process.env, process.exitCode] = [ambient, undefined];
      process.chdir(cwd);
    }
  }

  async function json(...words: string[]) {
    const { exit, stdout, stderr } = await cli([...words, "--format", "json"]);
    if (exit === 2) throw new Error(stderr);
    return { exit, ...JSON.parse(stdout) };
  }

  /** Checks against `main`. `codes` are the blockers', each with its consumer if it has one. */
  async function check(...words: string[]) {
    const report = await json("check", "--base", "main", ...words);
    const codesOf = (findings: { code: string; consumer?: string }[]): string[] =>
      findings.map(({ code, consumer }) => [code, consumer].filter(Boolean).join(" "));
    return { ...report, codes: codesOf(report.blockers), warned: codesOf(report.warnings) };
  }

  /** Merges the branch into `main`, some days ago, and starts the branch anew. */
  function merge(daysAgo = 0): void {
    repository.commit({});
    repository.git("checkout", "main");
    repository.git("merge", "--squash", "change");
    repository.commit({}, { daysAgo });
    repository.git("checkout", "-B", "change");
  }

  return { ...repository, cli, json, check, merge };
}
