import { z } from "zod";
import { operation } from "./operation";
import { email, personRef, slug, teamRef, timestamp } from "./shapes";

const instant = z.iso.datetime({ offset: true });

const rotation = z
  .object({
    team: teamRef,
    members: z.array(personRef).describe("Everyone who could be on call."),
    people: z.array(personRef).describe("In the order of their shifts; empty where the team has no rotation."),
    startsAt: timestamp.nullable(),
    shiftDays: z.number(),
    timeZone: z.string(),
    pagerDuty: z.boolean(),
    onCall: personRef.nullable(),
    handoverAt: timestamp.nullable(),
    overrides: z.array(z.object({ id: z.number(), person: personRef, from: timestamp, until: timestamp })),
    canEdit: z.boolean(),
  })
  .meta({ id: "Rotation" });
export type Rotation = z.output<typeof rotation>;

export const getRotation = operation({
  name: "getRotation",
  method: "GET",
  path: "/teams/{team}/rotation",
  summary: "Get a team's rotation, and who is on call",
  input: z.object({ team: slug }),
  output: rotation,
});

export const setRotation = operation({
  name: "setRotation",
  method: "PUT",
  path: "/teams/{team}/rotation",
  summary: "Set a team's rotation, keeping what is left out",
  input: z.object({
    team: slug,
    people: z.array(email).max(200).optional(),
    startsAt: instant.optional().describe("When the first person's shift begins. Handovers keep its time of day."),
    shiftDays: z.number().int().min(1).max(90).optional(),
    timeZone: z.string().trim().max(100).optional(),
    pagerDutyKey: z
      .string()
      .trim()
      .regex(/^\w{32}$/, "An Events API v2 integration key has 32 letters and digits.")
      .nullish()
      .describe("Never returned. Null removes it."),
  }),
  output: rotation,
});

export const addOverride = operation({
  name: "addOverride",
  method: "POST",
  path: "/teams/{team}/rotation/overrides",
  summary: "Put someone on call for a while, whatever the rotation says",
  creates: true,
  input: z.object({ team: slug, person: email, from: instant.optional(), until: instant }),
  output: rotation,
});

export const removeOverride = operation({
  name: "removeOverride",
  method: "DELETE",
  path: "/teams/{team}/rotation/overrides/{id}",
  summary: "Remove an override",
  input: z.object({ team: slug, id: z.coerce.number().pipe(z.int32()) }),
  output: rotation,
});
