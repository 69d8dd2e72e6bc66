import { reportResults, reportRun, type Receipt } from "@/lib/api/runs";
import { isObject, type JsonObject } from "@/lib/contract/json";
import { limitsFrom } from "@/lib/contract/limits";
import { OWN_SOURCE } from "@/lib/monitoring/report";
import { dbtNode } from "@/lib/monitoring/tools/dbt";
import type { Run } from "@/lib/quality/result";
import { EXIT } from "../exit";
import { labelOf, readText } from "../files";
import { openProject } from "../project/project";
import type { Client } from "./client";
import { requireRegistry } from "./connect";

export interface ReportOptions {
  readonly contract: string;
  readonly manifest?: string;
  readonly format: "text" | "json";
}

/** Far more than the registry takes, as only a little of a manifest is sent. */
const LARGEST_FILE = 500 * 2 ** 20;

function registryForResults(): Promise<Client> {
  // Data is often tested where there is no repository.
  return process.env.COUNTERSIGN_URL ? requireRegistry() : requireRegistry(openProject([]).settings);
}

export async function runReport(file: string, { contract: id, manifest, format }: ReportOptions): Promise<void> {
  const document = { ...(await readObject(file)), ...(manifest && { nodes: nodesOf(await readObject(manifest)) }) };
  const receipt = await (await registryForResults()).call(reportResults, { id, document });
  const { pass, fail, warn, skipped } = receipt.counts;
  const text = `${pass} passed, ${fail} failed, ${warn} warned, ${skipped} skipped\n${describeReceipt(receipt)}`;
  process.stdout.write(`${format === "json" ? JSON.stringify(receipt, null, 2) : text}\n`);
  if (fail > 0) process.exitCode = EXIT.found;
}

/** Connects, and returns what sends a run of `countersign test`. */
export async function runPublisher(): Promise<(run: Run) => Promise<void>> {
  const client = await registryForResults();
  return async ({ contract: id, version, startedAt, datasets, results }) => {
    const receipt = await client.call(reportRun, { id, source: OWN_SOURCE, version, startedAt, datasets, results });
    process.stderr.write(`${describeReceipt(receipt)}\n`);
  };
}

function describeReceipt({ url, incidentUrl }: Receipt): string {
  return `Reported: ${url}${incidentUrl ? `\nAn incident is open: ${incidentUrl}` : ""}`;
}

async function readObject(file: string): Promise<JsonObject> {
  const text = await readText(file, { ...limitsFrom(process.env), sourceBytes: LARGEST_FILE });
  try {
    const value: unknown = JSON.parse(text);
    if (isObject(value)) return value;
  } catch (cause) {
    throw new Error(`${labelOf(file)}: This is not JSON. ${(cause as Error).message}`, { cause });
  }
  throw new Error(`${labelOf(file)}: This is not a JSON object.`);
}

function nodesOf({ nodes, sources }: JsonObject): object {
  if (!isObject(nodes)) throw new Error("The file given as --manifest has no nodes, so it is not dbt's manifest.json.");
  const all = Object.entries({ ...nodes, ...(isObject(sources) && sources) });
  return Object.fromEntries(all.map(([id, node]) => [id, dbtNode.safeParse(node).data ?? {}]));
}
