// Results that come from outside.
import type { Input } from "@/lib/api/operation";
import { refusal } from "@/lib/api/refusal";
import type * as api from "@/lib/api/runs";
import { hashSecret } from "@/lib/auth/secrets";
import { HOUR_MS, MINUTE_MS, parseDuration } from "@/lib/contract/durations";
import { isObject } from "@/lib/contract/json";
import type { Contract } from "@/lib/contract/model";
import { BY_HAND } from "@/lib/monitoring/failures";
import { heldToNewest, heldToOlder } from "@/lib/monitoring/majors";
import type { Report, Result } from "@/lib/monitoring/report";
import { goodUntil, readSchedule } from "@/lib/monitoring/schedule";
import { maskSamples } from "@/lib/monitoring/secrets";
import { ALERTS, readResults } from "@/lib/monitoring/tools";
import { datasetNamed, onlyDataset, pathNamed } from "@/lib/monitoring/tools/tool";
import { requireMember, requireTeamOrAdmin } from "../access";
import { record } from "../audit";
import { SYSTEM, type Reader } from "../context";
import { versionOf, withContract } from "../contracts/find";
import { readOne } from "../contracts/sources";
import { heldMajors } from "./majors";
import { storeRun } from "./store";

/** A daily job may be a little late. */
const DEFAULT_GOOD_FOR_MS = 26 * HOUR_MS;

export async function reportRun(
  context: Reader,
  { id, partial, ...run }: Input<typeof api.reportRun>,
): Promise<api.Receipt> {
  if (run.source === BY_HAND) throw refusal("invalid", `The source \`${BY_HAND}\` is kept for what people report.`);
  return accept(context, id, run.version, (content) => ({
    ...run,
    extent: partial ? "partial" : "whole",
    results: run.results.map((result) => placed(result, content)),
  }));
}

export async function reportResults(
  context: Reader,
  { id, document }: Input<typeof api.reportResults>,
): Promise<api.Receipt> {
  const version = isObject(document) ? document.dataContractVersion : undefined;
  return accept(context, id, typeof version === "string" ? version : undefined, (content) =>
    readResults(document, content),
  );
}

/** Such webhooks cannot all send a token, so the address holds a key that can do nothing but raise and end alerts. */
export async function receiveAlert(
  context: Reader,
  { id, key, document }: Input<typeof api.receiveAlert>,
): Promise<api.Receipt> {
  const known = await context.db.monitor.count({ where: { contract: { slug: id }, alertKeyHash: hashSecret(key) } });
  if (known === 0)
    throw refusal("unauthenticated", "This address is not in use. The contract's owner can make a new one.");
  return accept({ ...context, actor: SYSTEM }, id, undefined, (content) => readResults(document, content, ALERTS));
}

function accept(
  context: Reader,
  id: string,
  number: string | null | undefined,
  read: (content: Contract) => Report,
): Promise<api.Receipt> {
  requireMember(context.actor);
  return withContract(context, id, async (inside, contract) => {
    requireTeamOrAdmin(inside.actor, contract.team, "report its results");
    const version = versionOf(contract, number ?? "newest");
    const majors = await heldMajors(inside, contract);
    const older = majors.older.find(({ major }) => major === version.major.name);
    if (version.major.status === "retired" || (!older && version.majorId !== contract.versions[0]?.majorId))
      throw refusal(
        "conflict",
        `Nobody reads version ${version.major.name} of \`${id}\` any more, so data is not held to it.`,
      );

    const content = await readOne(inside, version);
    const sent = read(content);
    const masked = sent.results.map((result) => maskSamples(majors.newest, maskSamples(content, result)));
    const now = inside.now();
    const results = older ? heldToOlder(masked, older, majors.newest, now) : heldToNewest(masked, majors, now);

    const monitor = await inside.db.monitor.findUnique({ where: { contractId: contract.id } });
    const schedule = monitor?.connectionId && monitor.schedule ? readSchedule(monitor.schedule) : undefined;
    const goodFor = monitor?.staleAfterMinutes ? monitor.staleAfterMinutes * MINUTE_MS : usualGap(content);
    const receipt = await storeRun(inside, contract, {
      // Where the server counts the rows itself, a test of some other copy must not enter their history.
      report: { ...sent, results, datasets: schedule ? [] : sent.datasets },
      version: version.version,
      goodUntil: (at) => (schedule ? goodUntil(schedule, at) : new Date(at.getTime() + goodFor)),
      tested: (major) => major === older?.major,
    });
    const data = { source: receipt.source, status: receipt.status };
    if (receipt.created) await record(inside, { type: "run.reported", contractId: contract.id, data });
    return receipt;
  });
}

/** Data that is promised weekly is tested weekly. */
function usualGap({ serviceLevels }: Contract): number {
  const promised = serviceLevels.filter(({ property }) => property === "frequency");
  return Math.max(
    DEFAULT_GOOD_FOR_MS,
    ...promised.map(({ value, unit }) => 1.1 * (parseDuration(`${value} ${unit ?? ""}`) ?? 0)),
  );
}

/** A misspelt field would open an incident of which its consumers never heard. */
function placed(result: Result, content: Contract): Result {
  if (result.dataset === null && result.path === null) return result;
  const dataset = result.dataset === null ? onlyDataset(content) : datasetNamed(content, result.dataset);
  if (!dataset)
    throw refusal(
      "invalid",
      result.dataset === null
        ? `Say which dataset \`${result.path}\` is in.`
        : `The contract has no dataset \`${result.dataset}\`.`,
    );
  const path = result.path === null ? null : pathNamed(dataset, result.path);
  if (path === undefined) throw refusal("invalid", `\`${dataset.name}\` has no field \`${result.path}\`.`);
  return { ...result, dataset: dataset.name, path };
}
