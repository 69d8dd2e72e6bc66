import { importTerms } from "@/lib/api/glossary";
import { termPath } from "@/lib/api/urls";
import { tally } from "@/lib/glossary/outcomes";
import { EXIT } from "../exit";
import { labelOf, readText } from "../files";
import { openProject } from "../project/project";
import { requireRegistry } from "../registry/connect";

export interface TermOptions {
  readonly team?: string;
  readonly format: string;
}

export async function runImportTerms(names: readonly string[], { team, format }: TermOptions): Promise<void> {
  const files = [];
  for (const name of names) files.push({ name: labelOf(name), text: await readText(name) });
  const client = await requireRegistry(openProject([]).settings);
  const { items, warnings } = await client.call(importTerms, { files, team });

  for (const warning of warnings) process.stderr.write(`warning: ${warning}\n`);
  const left = items.filter(({ outcome }) => outcome === "proposed" || outcome === "skipped");
  const lines = left.map(
    ({ id, name, outcome, note }) =>
      `${name}: ${outcome}. ${note}${outcome === "proposed" ? ` See ${client.url}${termPath(id)}` : ""}`,
  );
  process.stdout.write(
    `${format === "json" ? JSON.stringify({ items }, null, 2) : [...lines, tally(items)].join("\n")}\n`,
  );
  if (left.length > 0) process.exitCode = EXIT.found;
}
