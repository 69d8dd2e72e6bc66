import type { Command } from "commander";
import { formatOption } from "../options";
import type { Printing } from "../print";

export function status(program: Command): void {
  program
    .command("status")
    .description("Show the open proposals, and who they wait for.")
    .argument("[ids...]", "the contracts to ask about (default: those in this repository)")
    .addOption(formatOption())
    .addHelpText("after", "\nExamples:\n  countersign status\n  countersign status orders --format json")
    .action(async (ids: string[], options: Printing) => (await import("../registry/status")).runStatus(ids, options));
}
