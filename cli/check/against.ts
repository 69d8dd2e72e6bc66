import { join, resolve } from "node:path";
import type { Dataset } from "@/lib/contract/model";
import { formatPath, parsePath } from "@/lib/contract/paths";
import { isDatabaseUrl } from "@/lib/engines/databases";
import type { Blocker } from "@/lib/gate/blockers";
import { driftFindings } from "@/lib/gate/drift";
import { counterparts, type Code } from "@/lib/gate/drift-match";
import type { Branch } from "../project/branch";
import { SETTINGS_FILE, type Against } from "../project/settings";
import { inBatches } from "../registry/batches";
import { readCodeFiles, type Source } from "./code-files";
import { placed, together, type Finding, type Findings, type Judged } from "./findings";

type Bound = Judged & Awaited<ReturnType<Judged["majors"]>>;

/** Holds the contracts to each source that the command line names, or else the settings. */
export async function driftOf(
  branch: Branch,
  judged: readonly Judged[],
  named: readonly string[],
  now: Date,
): Promise<Findings> {
  const from = named.length > 0 ? process.cwd() : join(branch.root, branch.home);
  const all: readonly Against[] =
    named.length > 0 ? named.map((source) => ({ source })) : (branch.settings.against ?? []);
  const bound = await inBatches(judged, async (each): Promise<Bound> => ({ ...each, ...(await each.majors()) }));
  const found: Findings[] = [];
  const covered = new Set<Dataset>();

  for (const { source: written, contracts } of all) {
    const held = bound.filter(({ current }) => contracts?.includes(current.contract.id) ?? true);
    const unknown = contracts?.find((id) => !held.some(({ current }) => current.contract.id === id));
    if (unknown && !branch.named && branch.blockers.length + branch.deleted.length === 0) {
      throw new Error(
        `${SETTINGS_FILE}: \`against\` names the contract \`${unknown}\`, which is not among the contracts.`,
      );
    }
    const address = withVariables(written);
    const live = isDatabaseUrl(address);
    const sources = live
      ? [await readDatabase(address, held)]
      : await readCodeFiles(branch, resolve(from, address), written);
    const alone =
      sources.length === 1 && (contracts !== undefined || (all.length === 1 && (live || bound.length === 1)));

    for (const source of sources) {
      const code = { ...source, complete: alone };
      found.push({ blockers: [], warnings: source.warnings }, ...held.map((each) => hold(each, code, now)));
      for (const { contract } of held.map(({ current }) => current)) {
        for (const dataset of contract.datasets) {
          if (alone || Object.values(counterparts(code, contract, dataset)).some(Boolean)) covered.add(dataset);
        }
      }
    }
  }
  const meant = bound.filter(({ current }) =>
    all.some(({ contracts }) => contracts?.includes(current.contract.id) ?? true),
  );
  const loose = meant.flatMap((each) => uncovered(each, covered));
  // Code that matches nothing at all would pass for ever.
  const unheld =
    covered.size === 0 && !branch.named
      ? { blockers: loose.map((each) => ({ ...each, code: "drift" })), warnings: [] }
      : { blockers: [], warnings: loose };
  return together([...found, unheld]);
}

/** `${NAME}` keeps a password out of the settings. */
function withVariables(text: string): string {
  return text.replace(/\$\{(\w+)\}/g, (_, name: string) => {
    const value = process.env[name];
    if (!value) throw new Error(`\`against\` needs the variable ${name}, which is not set.`);
    return value;
  });
}

async function readDatabase(url: string, held: readonly Bound[]): Promise<Source> {
  const { describeTables } = await import("@/lib/engines/describe");
  const datasets = held.flatMap(({ current, older }) =>
    [current, ...older].flatMap(({ contract }) => contract.datasets),
  );
  const tables = await describeTables(url, [
    ...new Set(datasets.map(({ name, physicalName }) => physicalName ?? name)),
  ]);
  const now = tables.map((dataset) => ({ dataset }));
  return { name: "the database", format: "sql", now, before: [], warnings: [], locate: () => undefined };
}

function hold({ tracked, current, older }: Bound, code: Source & Code, now: Date): Findings {
  const place = (blocker: Blocker): Finding => {
    const [inCode] = [current, ...older].flatMap(({ contract }) => {
      const dataset = contract.datasets.find(({ name }) => name === blocker.dataset);
      const { now: present, before } = dataset ? counterparts(code, contract, dataset) : {};
      const table = present ?? before;
      const [first = "", ...rest] = parsePath(blocker.path ?? "");
      const column = dataset?.fields.find(({ name }) => name === first)?.physicalName ?? first;
      const path = blocker.path === undefined ? null : formatPath([column, ...rest]);
      return (table && code.locate({ dataset: table.name, path })) ?? [];
    });
    return inCode ? { ...blocker, contract: current.contract.id, ...inCode } : placed(tracked.now, blocker);
  };
  const { blockers, warnings } = driftFindings(current, older, code, now);
  return { blockers: blockers.map(place), warnings: warnings.map(place) };
}

function uncovered({ tracked, current }: Bound, covered: ReadonlySet<Dataset>): Finding[] {
  return current.contract.datasets
    .filter((dataset) => !covered.has(dataset))
    .map(({ name }) => {
      const message = `No table or message is named \`${name}\`, so it is held to nothing. State its physical name.`;
      return placed(tracked.now, { code: "not-held", message, dataset: name });
    });
}
