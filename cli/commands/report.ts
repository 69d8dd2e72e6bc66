import type { Command } from "commander";
import type { ReportOptions } from "../data/report";
import { formatOption } from "../options";

const EXAMPLES = `
Examples:
  countersign report target/run_results.json --contract orders --manifest target/manifest.json
  countersign report soda-results.json --contract orders`;

export function report(program: Command): void {
  program
    .command("report")
    .description("Send the results of dbt, Soda or Great Expectations to the registry.")
    .argument("<file>", "what the tool wrote, as JSON, or - for standard input")
    .requiredOption("--contract <id>", "the contract that the results are about")
    .option("--manifest <file>", "dbt's manifest, without which only its four built-in tests are placed")
    .addOption(formatOption())
    .addHelpText("after", EXAMPLES)
    .action(async (file: string, options: ReportOptions) => (await import("../data/report")).runReport(file, options));
}
