import type { Command } from "commander";
import { formatOption, pathsArgument, summaryOption, teamOption } from "../options";
import type { PublishOptions } from "../registry/publish";

const EXAMPLES = `
Run it after the merge and before the deploy. It exits with 1 if a version is blocked, and can be run again.

Examples:
  countersign publish
  countersign publish models --team checkout`;

export function publish(program: Command): void {
  program
    .command("publish")
    .description("Publish the contracts that the registry does not have in this version yet.")
    .addArgument(pathsArgument())
    .addOption(summaryOption())
    .addOption(teamOption())
    .addOption(formatOption())
    .addHelpText("after", EXAMPLES)
    .action(async (paths: string[], options: PublishOptions) =>
      (await import("../registry/publish")).runPublish(paths, options),
    );
}
