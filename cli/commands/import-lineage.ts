import type { Command } from "commander";
import type { LineageFlags } from "../import/lineage";
import { formatOption } from "../options";
import { dialectOption, lineageFormatOption } from "./lineage-options";

const HELP = `
COUNTERSIGN_URL and COUNTERSIGN_TOKEN name the registry. The files are read here, and their SQL is not sent.

Examples:
  countersign import lineage target/manifest.json
  countersign import lineage looker/ hightouch/ query-history.csv`;

export function importLineage(parent: Command): void {
  parent
    .command("lineage")
    .description("Find who reads each field in dbt, LookML, OpenLineage, a query log, Hightouch or SQL.")
    .argument("<paths...>", "files or folders, or - for standard input")
    .addOption(lineageFormatOption())
    .addOption(dialectOption())
    .addOption(formatOption())
    .addHelpText("after", HELP)
    .action(async (paths: string[], flags: LineageFlags) =>
      (await import("../import/lineage")).runImportLineage(paths, flags),
    );
}
