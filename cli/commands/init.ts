import { Option, type Command } from "commander";
import type { InitCiOptions } from "../ci/init";
import type { InitOptions } from "../sources/init";

const EXAMPLES = `
Examples:
  countersign init --id trial-started --owner growth@example.com
  countersign init signups.csv
  countersign init events.jsonl --to odcs --out -
  countersign init --ci github`;

export function init(program: Command): void {
  program
    .command("init")
    .description("Draft a contract from the template, or from example data; or write a pipeline.")
    .argument("[examples]", "a JSON, JSON Lines or CSV file, or - for standard input")
    .option("--id <id>", "the contract's id (default: the file's name)")
    .option("--owner <owner>", "the team or person to ask about the data")
    .addOption(new Option("--to <format>", "the format to write").choices(["one-page", "odcs"]).default("one-page"))
    .option("--out <file>", "where to write it, or - for standard output (default: contracts/ID.yaml)")
    .addOption(
      new Option("--ci <host>", "write a pipeline and a pull-request checklist instead")
        .choices(["github", "gitlab"])
        .conflicts(["id", "owner", "out"]),
    )
    .option(
      "--package <spec>",
      "with --ci, where the pipeline installs the command line from (default: a copy in the repository)",
    )
    .addHelpText("after", EXAMPLES)
    .action(async (examples: string | undefined, options: InitOptions & Partial<InitCiOptions>) => {
      if (!options.ci && options.package !== undefined) throw new Error("--package goes with --ci.");
      if (!options.ci) return (await import("../sources/init")).runInit(examples, options);
      if (examples !== undefined)
        throw new Error("--ci writes a pipeline and takes no file. Draft the contract in a run of its own.");
      (await import("../ci/init")).runInitCi({ ...options, ci: options.ci });
    });
}
