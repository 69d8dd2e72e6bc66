import { withClassifications } from "@/lib/compatibility/carry-over";
import type { ContractSource } from "@/lib/compatibility/contract";
import type { SchemaSource } from "@/lib/compatibility/source";
import { NO_LIMITS, type Limits } from "@/lib/contract/limits";
import type { Contract } from "@/lib/contract/model";
import { isCodeFormat } from "@/lib/formats/code/expressible";
import type { ReadFormat } from "@/lib/formats/format";
import type { Reader } from "../context";
import { readOne, type SourceRef } from "../contracts/sources";
import { isLarge, perform } from "../worker/perform";
import { isLargeSchema } from "./schemas";

export function asContract(subject: string, schema: SchemaSource, limits: Limits = NO_LIMITS): Promise<ContractSource> {
  return perform(isLargeSchema(schema), "asContract", subject, schema, limits);
}

export type Candidate = (version: string) => Promise<{ source: string; format: ReadFormat; version: string }>;

/**
 * The text to propose for a schema. It is the schema itself, unless the contract has more to say than a schema can:
 * then it is ODCS, with what people have added in `latest`.
 */
export async function candidateFor(
  context: Reader,
  { source, format, contract }: ContractSource,
  previous?: Contract,
  latest?: SourceRef,
): Promise<Candidate> {
  const written = latest && !isCodeFormat(latest.format) ? await readOne(context, latest) : undefined;
  // A schema that states a version of its own would override the computed one.
  if (!written && contract.version === undefined && !withClassifications(contract))
    return async (version) => ({ source, format, version });

  return async (version) => ({
    source: await perform(isLarge(contract), "candidateText", version, contract, written, previous),
    format: "odcs",
    version,
  });
}
