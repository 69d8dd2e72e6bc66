import { carryOver, withClassifications } from "@/lib/compatibility/carry-over";
import { contractOfSchema, type ContractSource } from "@/lib/compatibility/contract";
import { NO_LIMITS, type Limits } from "@/lib/contract/limits";
import type { Contract } from "@/lib/contract/model";
import { isCodeFormat } from "@/lib/formats/code/expressible";
import type { ReadFormat } from "@/lib/formats/format";
import { writeOdcs } from "@/lib/formats/odcs/write";
import type { Reader } from "../context";
import { readOne, type SourceRef } from "../contracts/sources";
import { judging } from "./errors";
import type { Parsed } from "./schemas";

export function asContract(
  subject: string,
  { schema, text, references }: Parsed,
  limits: Limits = NO_LIMITS,
): ContractSource {
  return judging(() => contractOfSchema(subject, schema, references.length === 0 ? text : undefined, limits));
}

export type Candidate = (version: string) => { source: string; format: ReadFormat; version: string };

/**
 * The text to propose for a schema. It is the schema itself, unless the contract has more to say than a schema can:
 * then it is ODCS, with what people have added in `latest`.
 */
export async function candidateFor(
  context: Reader,
  next: ContractSource,
  previous?: Contract,
  latest?: SourceRef,
): Promise<Candidate> {
  const marked = withClassifications(next.contract);
  const written = latest && !isCodeFormat(latest.format) ? await readOne(context, latest) : undefined;
  // A schema that states a version of its own would override the computed one.
  if (!marked && !written && next.contract.version === undefined)
    return (version) => ({ source: next.source, format: next.format, version });

  const own = marked ?? next.contract;
  const contract = written ? carryOver(own, written, previous && (withClassifications(previous) ?? previous)) : own;
  return (version) => ({ source: writeOdcs([{ ...contract, version }]).text, format: "odcs", version });
}
