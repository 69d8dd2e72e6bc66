import { getProposal } from "@/lib/api/proposals";
import { readTree } from "../project/contracts";
import { openProject } from "../project/project";
import { inBatches } from "./batches";
import { openProposals, requireRegistry } from "./connect";
import { printOutcomes, type Outcome, type Printing } from "./outcomes";

/** The open proposals of the named contracts, or else of this repository's. */
export async function runStatus(ids: readonly string[], options: Printing): Promise<void> {
  const project = openProject([]);
  const client = await requireRegistry(project.settings);
  const wanted = new Set(ids.length > 0 ? ids : readTree(project).byId.keys());
  const rows = (await openProposals(client)).filter(({ contract }) => wanted.has(contract.id));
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
