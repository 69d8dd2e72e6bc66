/** Every type of audit event, with how the log words it after the actor's name. Types never change once released. */
export const EVENTS = {
  "person.added": "added a person",
  "person.invited": "invited a person",
  "person.edited": "edited a person",
  "person.deactivated": "deactivated a person",
  "person.reactivated": "reactivated a person",
  "person.link-made": "made a password link",
  "person.link-requested": "was sent a link on request",
  "person.password-set": "set a password",
  "person.signed-in": "signed in",
  "person.sessions-ended": "signed out everywhere",
  "person.groups-followed": "updated a person's teams from their groups",
  "team.created": "created a team",
  "team.edited": "edited a team",
  "token.created": "made a token",
  "token.revoked": "revoked a token",
  "sign-in.rules-changed": "changed the sign-in rules",
  "proposal.drafted": "saved a draft",
  "proposal.opened": "proposed a version",
  "proposal.revised": "revised the proposal",
  "proposal.withdrawn": "withdrew the proposal",
  "proposal.reminded": "sent a reminder",
  "proposal.commented": "commented",
  "request.made": "asked the owner for something",
  "request.answered": "answered a request",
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
  "consumer.discovered": "found more that a consumer reads",
  "lineage.imported": "imported lineage",
  "lineage.dismissed": "dismissed a suggested consumer",
  "contract.offered": "offered ownership",
  "contract.transferred": "accepted ownership",
  "contract.offer-declined": "ended the offer of ownership",
  "contract.mode-changed": "changed the enforcement mode",
  "contract.checked": "checked the contract against code",
  "contract.followed": "followed a contract",
  "contract.unfollowed": "stopped following a contract",
  "consumer.offered": "asked someone to lead a consumer",
  "sign-off.link-used": "answered through the link in a mail",
  "channel.added": "added a channel",
  "channel.removed": "removed a channel",
  "notifications.rules-changed": "changed the rules for notifications",
  "delivery.retried": "tried a delivery again",
  "subject.registered": "registered a schema",
  "subject.deleted": "deleted schemas from a subject",
  "subject.configured": "changed a setting of the schema registry",
} as const;

export type EventType = keyof typeof EVENTS;

/** What people are told of, though nobody did it. Webhooks carry these types too, so they never change either. */
export const NOTICES = [
  "sign-off.overdue",
  "major.sunset-near",
  "contract.privacy-changed",
  "consumer.suggested",
  "channel.test",
  "digest",
] as const;

export type NotificationType = EventType | (typeof NOTICES)[number];

/** A type that a newer release wrote is shown as it is. */
export function describeEvent(type: string): string {
  return Object.hasOwn(EVENTS, type) ? EVENTS[type as EventType] : type;
}
