import type * as api from "@/lib/api/catalog";
import type { Input, Output } from "@/lib/api/operation";
import { refusal } from "@/lib/api/refusal";
import { resolvePlace } from "@/lib/contract/paths";
import { reads } from "@/lib/gate/consumer";
import { requireReader } from "../access";
import { findUsages, presentContractConsumer, toGateConsumer } from "../consumers/usages";
import type { Reader } from "../context";
import { newestOfMajors, publishedContract } from "../contracts/find";
import { readStored } from "../contracts/sources";

export async function getFieldReaders(
  context: Reader,
  { id, field }: Input<typeof api.getFieldReaders>,
): Promise<Output<typeof api.getFieldReaders>> {
  requireReader(context.actor);
  const contract = await publishedContract(context, id);
  const majors = newestOfMajors(contract);
  const read = await readStored(context, majors);
  const places = new Map(majors.map((version) => [version.majorId, resolvePlace(read(version), field)]));
  if (![...places.values()].some(Boolean)) throw refusal("not-found", `\`${id}\` has no field \`${field}\`.`);

  const readers = (await findUsages(context, { contractId: contract.id })).filter((usage) => {
    const place = places.get(usage.majorId);
    return place && reads(toGateConsumer(usage), place);
  });
  return { items: readers.map((usage) => presentContractConsumer(context, usage)) };
}
