import type { Command } from "commander";
import type { TermOptions } from "../import/terms";
import { formatOption } from "../options";

export function importTerms(parent: Command): void {
  parent
    .command("terms")
    .description("Add metrics and terms to the glossary. A changed definition becomes a proposal, and exits 1.")
    .argument("<files...>", "dbt's YAML or manifest, or Open Semantic Interchange")
    .option("--team <id>", "the team that owns new terms, if the token has several")
    .addOption(formatOption())
    .addHelpText("after", "\nExample:\n  countersign import terms models/metrics/*.yml")
    .action(async (files: string[], options: TermOptions) =>
      (await import("../import/terms")).runImportTerms(files, options),
    );
}
