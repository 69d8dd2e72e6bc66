import { Option, type Command } from "commander";
import type { InitOptions } from "../init";

const EXAMPLES = `
Examples:
  countersign init --id trial-started --owner growth@example.com
  countersign init signups.csv
  countersign init events.jsonl --to odcs --out -`;

export function init(program: Command): void {
  program
    .command("init")
    .description("Draft a contract from the template, or from example data.")
    .argument("[examples]", "a JSON, JSON Lines or CSV file, or - for standard input")
    .option("--id <id>", "the contract's id (default: the file's name)")
    .option("--owner <owner>", "the team or person to ask about the data")
    .addOption(new Option("--to <format>", "the format to write").choices(["one-page", "odcs"]).default("one-page"))
    .option("--out <file>", "where to write it, or - for standard output (default: contracts/ID.yaml)")
    .addHelpText("after", EXAMPLES)
    .action(async (examples: string | undefined, options: InitOptions) =>
      (await import("../init")).initContract(examples, options),
    );
}
