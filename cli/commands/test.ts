import { Option, type Command } from "commander";
import { formatOption, fromOption, gather } from "../options";
import type { TestOptions } from "../data/test";

const EXAMPLES = `
Examples:
  countersign test orders.yaml --data orders.csv
  countersign test orders.yaml --data 'lake/orders/*.parquet'
  countersign test shop.yaml --data orders=today.jsonl.gz --data customers=crm.csv
  countersign test orders.yaml --data postgres://reader@db.example.com/shop
  countersign test orders.yaml --data trino://reader@trino.example.com:8080/lake/sales --print-sql`;

export function test(program: Command): void {
  program
    .command("test")
    .description("Test real data against its contract.")
    .argument("<contract>", "the contract's file, or - for standard input")
    .option(
      "--data <source>",
      "a file, glob, folder or DATASET=PATH (repeatable), or a postgres://, mysql:// or trino:// URL (default: $COUNTERSIGN_DATA_URL)",
      gather,
    )
    .option("--dataset <name>", "test only this dataset (repeatable)", gather)
    .option("--print-sql", "print the SQL, and run no check")
    .option("--publish", "send the result to the registry, where a failure opens an incident")
    .option("--strict", "also fail on a warning or a skipped rule")
    .option("--timeout <duration>", "the longest that one query may take", "10 minutes")
    .option("--now <timestamp>", "judge freshness and dates as of this moment")
    .addOption(new Option("--decimal <mark>", "how a CSV file writes numbers").choices(["point", "comma"]))
    .addOption(new Option("--date-order <order>", "how a CSV file writes dates").choices(["dmy", "mdy"]))
    .option("--encoding <name>", "of text files that are not UTF-8, such as windows-1252")
    .addOption(fromOption())
    .addOption(formatOption())
    .addHelpText("after", EXAMPLES)
    .action(async (file: string, options: TestOptions) => (await import("../data/test")).runTest(file, options));
}
