import type { Command } from "commander";
import { formatOption, fromOption, gather } from "../options";
import type { CompatibilityOptions } from "../sources/compatibility";
import type { DiffOptions } from "../sources/diff";

const EXAMPLES = `
Exits with 1 if a change is breaking or, with --compatibility, if the mode refuses it.

Examples:
  countersign diff orders.v1.yaml orders.v2.yaml
  git show main:schema.sql | countersign diff - schema.sql --format markdown
  countersign diff click.v1.avsc click.v2.avsc --compatibility BACKWARD`;

export function diff(program: Command): void {
  program
    .command("diff")
    .description("List the changes between two versions, and judge each from the side of a consumer.")
    .argument("<old>", "the earlier file, or - for standard input")
    .argument("<new>", "the later file, in the same format or another")
    .addOption(fromOption())
    .addOption(formatOption(["text", "json", "markdown"]))
    .option(
      "--compatibility <mode>",
      "judge as a schema registry does: BACKWARD, FORWARD, FULL, each also _TRANSITIVE, or NONE",
    )
    .option("--earlier <file>", "with a transitive mode, a version before the old one (repeatable)", gather)
    .option("--reference <name=file>", "with a mode, a schema that they refer to (repeatable)", gather)
    .addHelpText("after", EXAMPLES)
    .action(async (old: string, next: string, options: DiffOptions & Partial<CompatibilityOptions>) => {
      const { compatibility, earlier, reference } = options;
      if (old === "-" && next === "-") throw new Error("Only one of the two files can be standard input.");
      if (compatibility !== undefined) {
        const { runCompatibility } = await import("../sources/compatibility");
        return runCompatibility(old, next, { ...options, compatibility });
      }
      if (earlier || reference) throw new Error("--earlier and --reference go with --compatibility.");
      const { runDiff } = await import("../sources/diff");
      await runDiff(old, next, options);
    });
}
