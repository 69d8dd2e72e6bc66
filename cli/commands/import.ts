import type { Command } from "commander";
import { importLineage } from "../import/lineage-command";
import { importConfluent, importGlue } from "../import/schema-commands";
import { importTermsCommand } from "../import/term-commands";

/** One subcommand for each kind of source. */
const sources: readonly ((parent: Command) => void)[] = [
  importConfluent,
  importGlue,
  importLineage,
  importTermsCommand,
];

export function importCommand(program: Command): void {
  const parent = program.command("import").description("Bring what another tool knows into the registry.");
  for (const define of sources) define(parent);
}
