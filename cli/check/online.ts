// With a registry, it alone says what is published, who reads it and who has signed. Nothing here writes.
import type { ContractConsumer } from "@/lib/api/consumers";
import { getContract, type ContractView } from "@/lib/api/contracts";
import type { Output } from "@/lib/api/operation";
import { previewProposal } from "@/lib/api/proposals";
import { summarize } from "@/lib/changes/compare";
import { sameJson } from "@/lib/contract/json";
import type { Contract } from "@/lib/contract/model";
import { compareVersions, majorOf, parseVersion } from "@/lib/contract/versions";
import type { OlderMajor, Reader } from "@/lib/gate/drift";
import type { Branch, Tracked } from "../project/branch";
import { missingLine } from "../project/changelog";
import { Refused, type Client } from "../registry/client";
import { connect } from "../registry/connect";
import { branchCandidates } from "../registry/candidates";
import { contentOf, isBehind, isPublished } from "../registry/published";
import { consumersOf } from "./candidate";
import {
  NOTHING,
  placed,
  placedIn,
  type Findings,
  type Judge,
  type Judged,
  type Remark,
  type Review,
} from "./findings";
import type { SummaryOf } from "./offline";

type Preview = Output<typeof previewProposal>;

export async function onlineJudge(branch: Branch, url: string, summaryOf: SummaryOf): Promise<Judge> {
  const client = await connect(url);
  const candidateOf = branchCandidates(branch, client, summaryOf);

  async function judge(tracked: Tracked): Promise<Judged> {
    const { now, changed } = tracked;
    const view = await client.find(getContract, { id: now.contract.id });
    const answer = (findings: Findings, preview?: Preview): Judged => ({
      ...findings,
      tracked,
      mode: view?.mode ?? preview?.contract.mode ?? "block",
      majors: () => majorsOf(client, now.contract, view, preview),
    });
    const warn = (code: string, message: string): Judged =>
      answer({ blockers: [], warnings: [placed(now, { code, message })] });

    // What others did in the registry is no fault of this branch.
    if (!changed) {
      if (!view)
        return warn("not-published", "The registry does not have this contract yet. `countersign publish` adds it.");
      const behind = isBehind(now.contract, view);
      if (!behind && (await isPublished(client, now.contract, view))) return answer(NOTHING);
      if (behind || now.contract.version === undefined) {
        return warn(
          "behind-registry",
          `The registry has ${view.version}. \`countersign pull\` brings this file up to date.`,
        );
      }
    }
    try {
      const preview = await client.call(previewProposal, await candidateOf(tracked, view));
      return preview.published ? answer(NOTHING) : answer(findingsOf(tracked, preview, branch), preview);
    } catch (error) {
      if (!(error instanceof Refused) || error.problem.code !== "invalid") throw error;
      return answer({ blockers: [placed(now, { code: "invalid-contract", message: error.message })], warnings: [] });
    }
  }

  return {
    judge,
    async gone({ contract }) {
      const view = await client.find(getContract, { id: contract.id });
      const status = view ? (await contentOf(client, view.id, view.version)).status : contract.status;
      return {
        mode: view?.mode ?? "block",
        retired: status === "retired" || view?.majors.every((major) => major.status === "retired") === true,
      };
    },
  };
}

function findingsOf({ now, changed }: Tracked, preview: Preview, branch: Branch): Findings & { review: Review } {
  const { version, baseVersion, verdict, bump, signOffs, proposal } = preview;
  // A break that lies outside the two files, such as a defeated expectation, is in its consumer's sign-off alone.
  const own = signOffs.flatMap(({ consumer, changes }) =>
    changes
      .filter((change) => !preview.changes.some(({ consumers: _consumers, ...each }) => sameJson(each, change)))
      .map((change) => ({ ...change, consumers: [consumer] })),
  );
  const review: Review = {
    ...{ id: now.contract.id, file: now.file, version, baseVersion, verdict, bump, url: proposal?.url ?? null },
    changes: summarize([...own, ...preview.changes]).changes,
    signOffs: signOffs.map(({ consumer, digest, state }) => ({ consumer, digest, state })),
  };
  const advised = (remark: Remark): Remark => {
    const { code, message } = remark;
    const link = proposal ? `See ${proposal.url}` : "Nobody has been asked yet: run `countersign propose`.";
    if (code === "sign-off-pending" || code === "objection") return { ...remark, message: `${message} ${link}` };
    if (code === "summary-missing") return { ...remark, message: missingLine(now) };
    if (code !== "stale-base") return remark;
    return {
      ...remark,
      message: `${message} Rebase; or run \`countersign pull\`, commit that, and make your change on top.`,
    };
  };
  // Lint has placed an example that does not fit already, and a merged change had its summary in its own branch.
  const linted = branch.blockers.some(({ file }) => file === now.file);
  const said = ({ code }: Remark): boolean =>
    (code === "invalid-contract" && linted) || (code === "summary-missing" && !changed);
  return {
    review,
    blockers: preview.blockers.filter((each) => !said(each)).map((each) => placedIn(now, review, advised(each))),
    warnings: preview.warnings.map((each) => placedIn(now, review, each)),
  };
}

function toConsumer({ id, external, everyField, dependencies, leads }: ContractConsumer): Reader {
  return { id, external, everyField, dependencies, leads: leads.map(({ name }) => name) };
}

async function majorsOf(
  client: Client,
  contract: Contract,
  view?: ContractView,
  preview?: Preview,
): ReturnType<Judged["majors"]> {
  if (!view) return { current: { contract, consumers: consumersOf(contract) }, older: [] };
  const number = parseVersion(preview?.version ?? contract.version ?? view.version);
  const base = parseVersion(preview?.baseVersion ?? undefined);
  const asked = new Set(preview?.signOffs.map(({ consumer }) => consumer));
  // The branch's new major is not published yet: those who are asked will stay behind, and the others move with it.
  const leaving = preview?.newMajor && base ? majorOf(base) : undefined;
  const majorFor = ({ id, major }: ContractConsumer): string | undefined =>
    major === leaving && !asked.has(id) ? number && majorOf(number) : major;
  const consumersOn = (major?: string): Reader[] =>
    view.consumers.filter((each) => majorFor(each) === major).map(toConsumer);

  const older: OlderMajor[] = [];
  for (const { major, status, version, sunsetAt } of view.majors) {
    const [newest, consumers] = [parseVersion(version), consumersOn(major)];
    const sunset = sunsetAt ?? (major === leaving ? preview?.sunsetAt : undefined);
    const isOlder = number && newest && major !== majorOf(number) && compareVersions(newest, number) < 0;
    if (!isOlder || !sunset || status === "retired" || consumers.length === 0) continue;
    older.push({ major, consumers, sunsetAt: new Date(sunset), contract: await contentOf(client, view.id, version) });
  }
  return { current: { contract, consumers: consumersOn(number && majorOf(number)) }, older };
}
