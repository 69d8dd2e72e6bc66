import { limitsFrom } from "@/lib/contract/limits";
import { formatPlace } from "@/lib/contract/paths";
import type { LineageOptions } from "@/lib/lineage/read";
import { findUses, type Uses } from "@/lib/lineage/uses";
import { labelOf, readContracts, readText, requireReadable } from "./files";

const MANIFEST_BYTES = 512 * 2 ** 20;

/** The text of a consumer's file. A dbt manifest may be far larger than a contract. */
export function readLineageText(file: string): Promise<string> {
  const limits = limitsFrom(process.env);
  return readText(
    file,
    /\.json$/i.test(file) ? { ...limits, sourceBytes: Math.max(limits.sourceBytes, MANIFEST_BYTES) } : limits,
  );
}

export async function usesOfFile(file: string, contractFile: string, { from, dialect }: LineageOptions): Promise<Uses> {
  const { contracts } = await readContracts(contractFile);
  const [first] = contracts;
  if (!first) throw new Error(`${labelOf(contractFile)}: It holds no contract.`);
  // A query may join the datasets of all the contracts in one file.
  const contract = {
    ...first,
    datasets: contracts.flatMap(({ datasets }) => datasets),
    servers: contracts.flatMap(({ servers }) => servers),
  };
  const found = await findUses(await readLineageText(file), contract, {
    from,
    dialect,
    fileName: labelOf(file),
    limits: limitsFrom(process.env),
  });
  requireReadable(file, { problems: found.errors });
  return found;
}

export function printUses({ dependencies, unresolved }: Pick<Uses, "dependencies" | "unresolved">): void {
  const lines = dependencies.map(
    (place) => formatPlace(place) + (place.path === null ? " (its rows, but no field)" : ""),
  );
  process.stdout.write(`${lines.join("\n") || "It reads none of the contract's datasets."}\n`);
  for (const sentence of unresolved) process.stderr.write(`warning: ${sentence}\n`);
}
