import type { Command } from "commander";
import { formatOption, fromOption } from "../options";
import type { ShowOptions } from "../sources/show";

export function show(program: Command): void {
  program
    .command("show")
    .description("Print what a contract, or a schema in any format, holds.")
    .argument("<file>", "the file, or - for standard input")
    .addOption(fromOption())
    .addOption(formatOption())
    .addHelpText(
      "after",
      "\nExamples:\n  countersign show contracts/orders.yaml\n  countersign show schema.sql --format json",
    )
    .action(async (file: string, options: ShowOptions) => (await import("../sources/show")).runShow(file, options));
}
