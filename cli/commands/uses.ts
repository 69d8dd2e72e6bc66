import type { Command } from "commander";
import { formatOption } from "../options";
import type { UsesOptions } from "../sources/uses";
import { dialectOption, lineageFormatOption } from "./lineage-options";

const EXAMPLES = `
Examples:
  countersign uses revenue.sql --contract contracts/orders.yaml
  countersign uses buyers.view.lkml --contract contracts/customers.yaml --format json`;

export function uses(program: Command): void {
  program
    .command("uses")
    .description("List the fields of a contract that a query, a Looker view or another consumer's file reads.")
    .argument(
      "<file>",
      "SQL, LookML, a dbt manifest, OpenLineage events, a query log or a Hightouch model; - for standard input",
    )
    .requiredOption("--contract <file>", "the contract, or a schema in any format")
    .addOption(lineageFormatOption())
    .addOption(dialectOption())
    .addOption(formatOption())
    .addHelpText("after", EXAMPLES)
    .action(async (file: string, options: UsesOptions) => (await import("../sources/uses")).runUses(file, options));
}
