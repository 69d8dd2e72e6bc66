import type * as api from "@/lib/api/contracts";
import type { Input, Output } from "@/lib/api/operation";
import { compareContracts } from "@/lib/changes";
import { NO_LIMITS } from "@/lib/contract/limits";
import { readSource } from "@/lib/formats";
import { convertSource } from "@/lib/formats/convert";
import { writeContracts } from "@/lib/formats/write";
import { requireReader } from "../access";
import type { Reader } from "../context";
import { publishedContract, versionOf, type VersionRow } from "./find";
import { readOne, readStored, sourceText } from "./sources";

async function readableVersion(context: Reader, { id, version }: { id: string; version: string }): Promise<VersionRow> {
  requireReader(context.actor);
  return versionOf(await publishedContract(context, id), version);
}

export async function getVersion(
  context: Reader,
  input: Input<typeof api.getVersion>,
): Promise<Output<typeof api.getVersion>> {
  const row = await readableVersion(context, input);
  const { version, format, sourceHash } = row;
  return { version, format, sourceHash, content: { ...(await readOne(context, row)), id: input.id, version } };
}

export async function getSource(
  context: Reader,
  input: Input<typeof api.getSource>,
): Promise<Output<typeof api.getSource>> {
  return { text: await sourceText(context, await readableVersion(context, input)) };
}

export async function exportVersion(
  context: Reader,
  input: Input<typeof api.exportVersion>,
): Promise<Output<typeof api.exportVersion>> {
  const row = await readableVersion(context, input);
  const content = { ...(await readOne(context, row)), id: input.id, version: row.version };
  if (row.format !== "odcs" || input.format !== "odcs") return writeContracts([content], input.format);

  // ODCS that is one contract and states this version is handed back with even its comments.
  const source = await sourceText(context, row);
  const { contracts } = readSource(source, { from: "odcs", limits: NO_LIMITS });
  if (contracts.length > 1 || contracts[0]?.version === undefined) return writeContracts([content], "odcs");
  return convertSource(source, "odcs", { from: "odcs", limits: NO_LIMITS });
}

export async function compareVersions(
  context: Reader,
  { id, ...input }: Input<typeof api.compareVersions>,
): Promise<Output<typeof api.compareVersions>> {
  requireReader(context.actor);
  const contract = await publishedContract(context, id);
  const [from, to] = [versionOf(contract, input.from), versionOf(contract, input.to)];
  const read = await readStored(context, [from, to]);
  const { verdict, bump, changes } = compareContracts({ ...read(from), id }, { ...read(to), id });
  return { from: from.version, to: to.version, verdict, bump, changes: [...changes] };
}
