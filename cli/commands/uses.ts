import { Option, type Command } from "commander";
import { LINEAGE_FORMATS, type LineageFormat } from "@/lib/lineage/graph";
import { DIALECTS, type SqlDialect } from "@/lib/lineage/sql/dialects";
import { formatOption } from "../options";

interface Flags {
  readonly contract: string;
  readonly from?: LineageFormat;
  readonly dialect?: SqlDialect;
  readonly format: "text" | "json";
}

export function uses(program: Command): void {
  program
    .command("uses")
    .description("List the fields of a contract that a query, a Looker view or another consumer's file reads.")
    .argument(
      "<file>",
      "SQL, LookML, a dbt manifest, OpenLineage events, a query log or a Hightouch model; - for standard input",
    )
    .requiredOption("--contract <file>", "the contract, or a schema in any format")
    .addOption(
      new Option("--from <format>", "the file's format; found from its content unless given").choices(LINEAGE_FORMATS),
    )
    .addOption(new Option("--dialect <name>", "the SQL dialect to try first").choices(DIALECTS))
    .addOption(formatOption())
    .addHelpText(
      "after",
      "\nExamples:\n  countersign uses revenue.sql --contract contracts/orders.yaml\n  countersign uses buyers.view.lkml --contract contracts/customers.yaml --format json",
    )
    .action(async (file: string, flags: Flags) => {
      const { usesOfFile, printUses } = await import("../uses");
      const found = await usesOfFile(file, flags.contract, flags);
      if (flags.format === "json") process.stdout.write(`${JSON.stringify(found, null, 2)}\n`);
      else printUses(found);
    });
}
