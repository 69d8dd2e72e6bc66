import { Option, type Command } from "commander";
import { LINEAGE_FORMATS } from "@/lib/lineage/graph";
import { DIALECTS } from "@/lib/lineage/sql/dialects";
import { formatOption } from "../options";
import type { LineageFlags } from "./lineage";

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
    .addOption(
      new Option("--from <format>", "the files' format; found from their content unless given").choices(
        LINEAGE_FORMATS,
      ),
    )
    .addOption(new Option("--dialect <name>", "the SQL dialect to try first").choices(DIALECTS))
    .addOption(formatOption())
    .addHelpText("after", HELP)
    .action(async (paths: string[], flags: LineageFlags) => (await import("./lineage")).importFiles(paths, flags));
}
