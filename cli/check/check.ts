import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { START } from "@/lib/contract/problems";
import { readBranch, type Branch } from "../project/branch";
import { changelogOf } from "../project/changelog";
import { inRepository, openProject } from "../project/project";
import { signedMajors } from "../project/sign-off-files";
import { registryAddress } from "../registry/address";
import { inBatches } from "../registry/batches";
import { consumerTests } from "./consumer-tests";
import { together, type Finding, type Findings, type Judge, type Judged, type Mode, type Report } from "./findings";
import { meaningQuestions } from "./meaning";
import { modeOf, offlineJudge, type SummaryOf } from "./offline";
import { savedQueries } from "./saved-queries";

export interface CheckOptions {
  readonly base?: string;
  readonly against?: readonly string[];
  readonly summary?: string;
  readonly requireRegistry?: boolean;
  /** How long to wait for sign-offs, in milliseconds. */
  readonly wait?: number;
}

export async function check(paths: readonly string[], options: CheckOptions): Promise<Report> {
  const now = new Date();
  const branch = readBranch(openProject(paths), options.base);
  const registry = registryAddress(
    [branch.settings, branch.baseSettings],
    options.requireRegistry || options.wait !== undefined,
  );
  const summaryOf = summaries(branch, options.summary);
  const judge = registry
    ? await (await import("./online")).onlineJudge(branch, registry, summaryOf)
    : offlineJudge(branch, summaryOf, now);

  let judged = await inBatches(branch.contracts, judge.judge);
  const gone = await judgeGone(branch, judge);
  const others = together([
    branch,
    gone,
    await testCode(branch, judged, registry !== undefined, options.against ?? [], now),
  ]);
  const reportOf = (all: readonly Judged[]): Report => assemble(branch, registry, all, others, gone.modes);

  const deadline = Date.now() + (options.wait ?? 0);
  for (let pause = 1000; ; pause = Math.min(2 * pause, 15_000)) {
    const report = reportOf(judged);
    const awaited = awaitedIn(report);
    if (!awaited || Date.now() >= deadline) return report;
    if (pause === 1000) process.stderr.write(`Waiting for sign-offs at ${awaited.map(({ url }) => url).join(", ")}\n`);
    await sleep(Math.min(pause, deadline - Date.now()));
    judged = await inBatches(judged, async (each) =>
      each.review && awaited.includes(each.review) ? judge.judge(each.tracked) : each,
    );
  }
}

export function summaries(branch: Branch, given: string | undefined): SummaryOf {
  if (given?.trim()) return () => given.trim().slice(0, 500);
  const changed = branch.contracts.filter((each) => each.changed).map(({ now }) => now);
  return changelogOf(branch.root, changed, branch.base);
}

async function judgeGone(branch: Branch, judge: Judge): Promise<Findings & { modes: ReadonlyMap<string, Mode> }> {
  const standings = await inBatches([...branch.deleted, ...branch.unreadable], async (filed) => ({
    filed,
    ...(await judge.gone(filed)),
  }));
  const blockers = standings
    .filter(({ filed, retired }) => !retired && branch.deleted.includes(filed))
    .map(({ filed: { contract, file } }): Finding => {
      const message = `The contract \`${contract.id}\` is gone. Put it back, or first publish a version with \`status: retired\`, which its consumers sign.`;
      return { code: "contract-deleted", message, contract: contract.id, file, ...START };
    });
  const modes = new Map(
    standings.flatMap(({ filed, mode }) => [filed.contract.id, filed.file].map((key) => [key, mode] as const)),
  );
  return { blockers, warnings: [], modes };
}

async function testCode(
  branch: Branch,
  judged: readonly Judged[],
  hasRegistry: boolean,
  against: readonly string[],
  now: Date,
): Promise<Findings> {
  const { root, home, settings } = branch;
  const folder = inRepository(root, join(root, home, settings.consumerTests ?? "tests/consumer"));
  const signed =
    ({ tracked }: Judged) =>
    (consumer: string) =>
      hasRegistry || signedMajors(branch, consumer, tracked.now.contract.id).length > 0;
  const holds = against.length > 0 || settings.against?.length;
  return together([
    ...judged.map((each) => consumerTests(each, signed(each))),
    await savedQueries(branch, folder),
    ...(holds ? [await (await import("./against")).driftOf(branch, judged, against, now)] : []),
    { blockers: [], warnings: meaningQuestions(branch, folder) },
  ]);
}

function assemble(
  branch: Branch,
  registry: string | undefined,
  judged: readonly Judged[],
  others: Findings,
  goneModes: ReadonlyMap<string, Mode>,
): Report {
  const modes = new Map([...goneModes, ...judged.map(({ tracked, mode }) => [tracked.now.contract.id, mode] as const)]);
  const found = together([...judged, others]);
  const blockers = found.blockers.map((blocker) => {
    const mode = modes.get(blocker.contract ?? blocker.file) ?? (registry ? "block" : modeOf(branch, true));
    return { ...blocker, enforced: mode === "block" };
  });
  return {
    ok: !blockers.some(({ enforced }) => enforced),
    registry: registry ?? null,
    base: branch.base,
    checked: judged.map(({ tracked }) => tracked.now.contract.id),
    contracts: judged.flatMap(({ review }) => review ?? []),
    blockers,
    warnings: found.warnings,
  };
}

/** The open proposals to wait for; undefined if signatures alone would not turn the check green. */
function awaitedIn({ ok, blockers, contracts }: Report): Report["contracts"] | undefined {
  const enforced = blockers.filter((blocker) => blocker.enforced);
  const open = contracts.filter(({ id, url }) => url && enforced.some(({ contract }) => contract === id));
  const signable = ({ code, contract }: Finding): boolean =>
    code === "sign-off-pending" && open.some(({ id }) => id === contract);
  return !ok && enforced.every(signable) ? open : undefined;
}
