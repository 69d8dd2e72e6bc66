import type { Input, Output } from "@/lib/api/operation";
import { refusal } from "@/lib/api/refusal";
import type * as api from "@/lib/api/runs";
import { checkPayload } from "@/lib/contract/payloads";
import { chooseDataset } from "@/lib/monitoring/choose-dataset";
import { requireReader } from "../access";
import type { Reader } from "../context";
import { newestIn, publishedContract, versionOf } from "../contracts/find";
import { readOne } from "../contracts/sources";

const MOST_VIOLATIONS = 1000;

type Answer = Output<typeof api.validatePayloads>;

export async function validatePayloads(context: Reader, input: Input<typeof api.validatePayloads>): Promise<Answer> {
  requireReader(context.actor);
  const { id, payload, payloads = [payload], unknownKeys } = input;
  if ((payload === undefined) === (input.payloads === undefined))
    throw refusal("invalid", 'Send either `{ "payload": {…} }` or `{ "payloads": […] }`.');
  const contract = await publishedContract(context, id);
  const version = newestIn(contract, input.version) ?? versionOf(contract, input.version);
  const dataset = chooseDataset(await readOne(context, version), input.dataset);

  const [rejected, violations]: [number[], Answer["violations"]] = [[], []];
  for (const [index, each] of payloads.entries()) {
    const found = checkPayload(dataset, each, { unknownKeys });
    if (found.length > 0) rejected.push(index);
    for (const { rule, path, message } of found.slice(0, MOST_VIOLATIONS - violations.length))
      violations.push({ index, rule, path, message });
  }
  return { ok: rejected.length === 0, version: version.version, rejected, violations };
}
