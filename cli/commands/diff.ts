import { type Command, Option } from "commander";
import type { DiffOptions } from "../diff";
import { fromOption } from "../options";

const EXAMPLES = `
Exits with 1 if a change is breaking.

Examples:
  countersign diff orders.v1.yaml orders.v2.yaml
  git show main:schema.sql | countersign diff - schema.sql --format markdown`;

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
    .addHelpText("after", EXAMPLES)
    .action(async (old: string, next: string, options: DiffOptions) => {
      const { runDiff } = await import("../diff");
      await runDiff(old, next, options);
    });
}
