import type { Input } from "@/lib/api/operation";
import { listProposals, type ProposalRow } from "@/lib/api/proposals";
import { isInRepository } from "../git/base";
import { openProject } from "../project/project";
import type { Settings } from "../project/settings";
import { registryAddress, requiredAddress } from "./address";
import { clientOf, type Client } from "./client";

/** Asks one thing first, so that a wrong address or token is an error and never reads as "not published". */
export async function connect(url: string): Promise<Client> {
  const client = clientOf(url);
  const page = await client.find(listProposals, { limit: 1 });
  if (!Array.isArray(page?.items)) throw new Error(`${url} did not answer as a registry does. Check the address.`);
  return client;
}

export function requireRegistry(...settings: readonly Settings[]): Promise<Client> {
  return connect(requiredAddress(settings));
}

/** For a command that needs no repository: the environment's address, or else that of the project it is run in. */
export function nearestRegistry(): string {
  return registryAddress([]) ?? requiredAddress(isInRepository(process.cwd()) ? [openProject([]).settings] : []);
}

export async function openProposals(
  client: Client,
  filter: Partial<Input<typeof listProposals>> = {},
): Promise<ProposalRow[]> {
  const rows: ProposalRow[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.call(listProposals, { ...filter, status: "open", limit: 500, cursor });
    rows.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return rows;
}
