import { createHash } from "node:crypto";
import { NO_LIMITS } from "@/lib/contract/limits";
import type { Contract } from "@/lib/contract/model";
import { readSource } from "@/lib/formats";
import type { ReadFormat } from "@/lib/formats/format";
import { sharedCache } from "../cache";
import type { Reader } from "../context";

/** How a version or revision names its text and the contract in it. */
export interface SourceRef {
  readonly sourceHash: string;
  readonly format: string;
  readonly sourceId: string;
}

// Sized by source text; the model takes a few times that.
const parsed = sharedCache<Contract>("contracts", 24 * 2 ** 20);

export function sourceKey({ sourceHash, format, sourceId }: SourceRef): string {
  return `${sourceHash} ${format} ${sourceId}`;
}

export function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

export async function storeSource({ db }: Reader, text: string): Promise<void> {
  await db.source.createMany({ data: [{ hash: hashOf(text), text }], skipDuplicates: true });
}

export async function sourceText({ db }: Reader, { sourceHash }: SourceRef): Promise<string> {
  return (await db.source.findUniqueOrThrow({ where: { hash: sourceHash } })).text;
}

export function remember(ref: SourceRef, contract: Contract, text: string): Contract {
  parsed.set(sourceKey(ref), contract, { size: text.length + 500 });
  return contract;
}

/** Parses stored texts, in at most one query. */
export async function readStored({ db }: Reader, refs: readonly SourceRef[]): Promise<(ref: SourceRef) => Contract> {
  const found = new Map(refs.map((ref) => [sourceKey(ref), parsed.get(sourceKey(ref))]));
  const missing = refs.filter((ref) => !found.get(sourceKey(ref))).map(({ sourceHash }) => sourceHash);
  const rows = missing.length === 0 ? [] : await db.source.findMany({ where: { hash: { in: missing } } });
  const texts = new Map(rows.map(({ hash, text }) => [hash, text]));

  return (ref) => {
    const contract = found.get(sourceKey(ref)) ?? parse(ref, texts.get(ref.sourceHash) ?? "");
    found.set(sourceKey(ref), contract);
    return contract;
  };
}

export async function readOne(context: Reader, ref: SourceRef): Promise<Contract> {
  return (await readStored(context, [ref]))(ref);
}

function parse(ref: SourceRef, text: string): Contract {
  const options = { from: ref.format as ReadFormat, fileName: `${ref.sourceId}.txt`, limits: NO_LIMITS };
  const { contracts, problems } = readSource(text, options);
  const contract = contracts.length === 1 ? contracts[0] : contracts.find(({ id }) => id === ref.sourceId);
  if (!contract)
    throw new Error(`The stored source ${ref.sourceHash} does not hold ${ref.sourceId}: ${problems[0]?.message}`);
  return remember(ref, contract, text);
}
