import type { Command } from "commander";
import { formatOption } from "../options";
import type { PullOptions } from "../registry/pull";

export function pull(program: Command): void {
  program
    .command("pull")
    .description("Fetch the newest published text of contracts into their files.")
    .argument("[ids...]", "the contracts to fetch (default: those in this repository)")
    .option("--force", "also overwrite changes that are not committed or not published")
    .addOption(formatOption())
    .addHelpText("after", "\nExamples:\n  countersign pull\n  countersign pull orders trial-started")
    .action(async (ids: string[], options: PullOptions) => (await import("../registry/pull")).runPull(ids, options));
}
