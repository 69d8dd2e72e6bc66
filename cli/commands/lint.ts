import type { Command } from "commander";
import { formatOption, fromOption } from "../options";
import type { LintOptions } from "../sources/lint";

export function lint(program: Command): void {
  program
    .command("lint")
    .description("Hold contracts to their format's rules, and their examples to their schema.")
    .argument("<files...>", "files, folders of YAML and JSON files, or - for standard input")
    .addOption(fromOption())
    .addOption(formatOption())
    .option("--strict", "also fail on a warning")
    .addHelpText("after", "\nExamples:\n  countersign lint contracts/\n  countersign lint orders.yaml --strict")
    .action(async (files: string[], options: LintOptions) => (await import("../sources/lint")).runLint(files, options));
}
