import type { Input } from "@/lib/api/operation";
import type * as api from "@/lib/api/proposals";
import { refusal } from "@/lib/api/refusal";
import { toJson } from "@/lib/db/json";
import { requireAdmin, requirePerson } from "../access";
import { record } from "../audit";
import { actingLeads, type ConsumerRow } from "../consumers/usages";
import type { Reader } from "../context";
import { requireStatus, withProposal, type Loaded } from "./find";
import { judge } from "./judge";
import { isAuthor } from "./present";
import { refreshProposal } from "./refresh";
import { barFor, type Asked } from "./signers";

interface Answer {
  readonly decision: "approve" | "object" | "waive";
  readonly consumers: readonly { consumer: string; digest: string }[];
  readonly comment?: string;
  readonly migrateBy?: string;
}

const EVENT = { approve: "sign-off.approved", object: "sign-off.objected", waive: "sign-off.waived" } as const;

export function signProposal(
  context: Reader,
  { consumer, digest, ...answer }: Input<typeof api.signProposal>,
): Promise<api.Proposal> {
  return signTogether(context, { ...answer, consumers: [{ consumer, digest }] });
}

export async function signTogether(
  context: Reader,
  { id, ...answer }: Input<typeof api.signTogether>,
): Promise<api.Proposal> {
  requirePerson(context.actor, "sign");
  if (answer.decision === "object" && !answer.comment) throw refusal("invalid", "An objection needs a reason.");

  return withProposal(context, id, (inside, loaded) =>
    write(inside, loaded, answer, (consumer) => {
      const lead = actingLeads(consumer, inside.now()).find((each) => each.id === inside.actor.personId);
      const bar = lead
        ? barFor(lead, consumer, loaded.contract, loaded.proposal)
        : `Only a lead of \`${consumer.slug}\` can sign for it.`;
      if (bar) throw refusal("forbidden", bar);
    }),
  );
}

export async function waiveSignOff(
  context: Reader,
  { id, consumer, digest, reason }: Input<typeof api.waiveSignOff>,
): Promise<api.Proposal> {
  requirePerson(context.actor, "sign");
  requireAdmin(context.actor, "sign");

  return withProposal(context, id, (inside, loaded) =>
    write(inside, loaded, { decision: "waive", consumers: [{ consumer, digest }], comment: reason }, () => {
      if (isAuthor(inside.actor, loaded.proposal))
        throw refusal("forbidden", "You wrote part of this proposal, so another admin must waive.");
    }),
  );
}

async function write(
  context: Reader,
  { proposal, contract }: Loaded,
  answer: Answer,
  authorize: (consumer: ConsumerRow) => void,
): Promise<api.Proposal> {
  const { db, actor, now } = context;
  const { decision, comment, migrateBy } = answer;
  requireStatus(proposal, "open");
  const { usages, asked } = await judge(context, contract, proposal.terms, proposal);

  const answered = new Set<Asked>();
  for (const { consumer, digest } of answer.consumers) {
    const usage = usages.find((each) => each.consumer.slug === consumer);
    if (usage) authorize(usage.consumer);
    const found = asked.find((each) => each.consumer.slug === consumer);
    if (!found) throw refusal("conflict", `\`${consumer}\` is not asked to sign: nothing in this proposal breaks it.`);
    if (found.signOff.digest !== digest)
      throw refusal("conflict", "The proposal has changed since you read it. Reload it and look again.");
    answered.add(found);
  }

  const rows = [...answered].map(({ consumer, signOff, objectors }) => {
    const leads = actingLeads(consumer, now()).map(({ email }) => email);
    const overrules = decision === "approve" ? objectors.filter((objector) => !leads.includes(objector)) : [];
    return {
      proposalId: proposal.id,
      consumerId: consumer.id,
      digest: signOff.digest,
      impact: toJson(signOff.changes),
      overrules,
    };
  });
  const shared = {
    personId: actor.personId,
    decision,
    comment: comment || null,
    migrateBy: migrateBy && new Date(migrateBy),
    createdAt: now(),
  };
  await db.signOff.createMany({ data: rows.map((row) => ({ ...row, ...shared })) });
  await db.proposal.update({ where: { id: proposal.id }, data: { updatedAt: now() } });
  const about = { type: EVENT[decision], contractId: contract.id, proposalId: proposal.id };
  await record(
    context,
    ...rows.map(({ consumerId, digest }) => ({ ...about, consumerId, data: { digest, comment, migrateBy } })),
  );
  return refreshProposal(context, proposal.id);
}
