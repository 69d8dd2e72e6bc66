import type { Command } from "commander";
import type { ReadFormat } from "@/lib/formats/format";
import { formatOption, fromOption } from "../options";

export function show(program: Command): void {
  program
    .command("show")
    .description("Print what a contract, or a schema in any format, holds.")
    .argument("<file>", "the file, or - for standard input")
    .addOption(fromOption())
    .addOption(formatOption())
    .addHelpText(
      "after",
      "\nExamples:\n  countersign show contracts/orders.yaml\n  countersign show schema.sql --format json",
    )
    .action(async (file: string, options: { from?: ReadFormat; format: "text" | "json" }) => {
      const [{ readContracts }, { outline, printOutline }] = await Promise.all([
        import("../files"),
        import("../outline"),
      ]);
      const reading = await readContracts(file, options.from);
      const contracts = reading.contracts.map(outline);
      const json = (): string => JSON.stringify({ format: reading.format, contracts }, null, 2);
      process.stdout.write(`${options.format === "json" ? json() : contracts.map(printOutline).join("\n\n")}\n`);
    });
}
