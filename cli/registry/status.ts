import { getContract } from "@/lib/api/contracts";
import { getProposal } from "@/lib/api/proposals";
import { inBatches } from "../batches";
import type { Printing } from "../print";
import { readTree } from "../project/contracts";
import { openProject } from "../project/project";
import { connect, nearestRegistry, openProposals } from "./connect";
import { printOutcomes, type Outcome } from "./outcomes";

/** The open proposals of the named contracts, or else of this repository's. */
export async function runStatus(ids: readonly string[], options: Printing): Promise<void> {
  const client = await connect(nearestRegistry());
  const wanted = new Set(ids.length > 0 ? ids : readTree(openProject([])).byId.keys());
  const rows = (await openProposals(client)).filter(({ contract }) => wanted.has(contract.id));
  // An id with a slip in it must not read as "nothing is awaited".
  for (const id of ids) if (!rows.some(({ contract }) => contract.id === id)) await client.call(getContract, { id });
  const outcomes = await inBatches(rows, async ({ id }): Promise<Outcome> => {
    const { contract, version, url, blockers, signOffs } = await client.call(getProposal, { id });
    const signed = signOffs.filter(({ state }) => state === "approved" || state === "waived").length;
    const state =
      blockers.length === 0
        ? "ready to publish"
        : signed < signOffs.length
          ? `${signed} of ${signOffs.length} signed`
          : "blocked";
    return { contract: contract.id, version, state, url, blockers };
  });
  printOutcomes(outcomes, options, "No proposal is open.");
}
