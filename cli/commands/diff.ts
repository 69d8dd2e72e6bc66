import { type Command, Option } from "commander";
import type { CompatibilityOptions } from "../compatibility";
import type { DiffOptions } from "../diff";
import { fromOption } from "../options";

const EXAMPLES = `
Exits with 1 if a change is breaking or, with --compatibility, if the mode refuses it.

Examples:
  countersign diff orders.v1.yaml orders.v2.yaml
  git show main:schema.sql | countersign diff - schema.sql --format markdown
  countersign diff click.v1.avsc click.v2.avsc --compatibility BACKWARD`;

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function diff(program: Command): void {
  program
    .command("diff")
    .description("List the changes between two versions, and judge each from the side of a consumer.")
    .argument("<old>", "the earlier file, or - for standard input")
    .argument("<new>", "the later file, in the same format or another")
    .addOption(fromOption())
    .addOption(
      new Option("--format <format>", "how to print the result").choices(["text", "json", "markdown"]).default("text"),
    )
    .option(
      "--compatibility <mode>",
      "judge as a schema registry does: BACKWARD, FORWARD, FULL, each also _TRANSITIVE, or NONE",
    )
    .option("--earlier <file>", "with a transitive mode, a version before the old one; can be repeated", collect)
    .option("--reference <name=file>", "with a mode, a schema that they refer to; can be repeated", collect)
    .addHelpText("after", EXAMPLES)
    .action(async (old: string, next: string, options: DiffOptions & Partial<CompatibilityOptions>) => {
      const { compatibility, earlier, reference } = options;
      if (compatibility !== undefined) {
        const { runCompatibility } = await import("../compatibility");
        return runCompatibility(old, next, { ...options, compatibility });
      }
      if (earlier || reference) throw new Error("--earlier and --reference go with --compatibility.");
      const { runDiff } = await import("../diff");
      await runDiff(old, next, options);
    });
}
