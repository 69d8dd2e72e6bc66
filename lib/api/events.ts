/** Every type of audit event, with how the log words it after the actor's name. Types never change once released. */
export const EVENTS = {
  "proposal.drafted": "saved a draft",
  "proposal.opened": "proposed a version",
  "proposal.revised": "revised the proposal",
  "proposal.withdrawn": "withdrew the proposal",
  "proposal.reminded": "sent a reminder",
  "sign-off.asked": "asked for sign-off",
  "sign-off.approved": "approved",
  "sign-off.objected": "objected",
  "sign-off.waived": "waived the sign-off",
  "version.published": "published a version",
  "major.deprecated": "deprecated a major",
  "major.retired": "retired a major",
  "consumer.registered": "registered a consumer",
  "consumer.seeded": "listed a consumer in the file",
  "consumer.claimed": "claimed a consumer",
  "consumer.edited": "edited a consumer",
  "consumer.migrated": "migrated a consumer",
  "consumer.removed": "removed a consumer",
  "contract.offered": "offered ownership",
  "contract.transferred": "accepted ownership",
  "contract.offer-declined": "ended the offer of ownership",
  "contract.mode-changed": "changed the enforcement mode",
  "contract.checked": "checked the contract against code",
} as const;

export type EventType = keyof typeof EVENTS;
