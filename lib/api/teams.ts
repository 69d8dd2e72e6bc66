import { z } from "zod";
import { operation } from "./operation";
import { displayName } from "./people";
import { oneLine, slug } from "./shapes";

const mode = z.enum(["warn", "block"]).describe("The mode in which the team's new contracts start.");
const groups = z.array(oneLine.min(1)).max(100).describe("Groups of the identity provider whose people belong to it.");

export const team = z
  .object({ id: z.string(), name: z.string(), mode, groups, memberCount: z.number() })
  .meta({ id: "Team" });
export type Team = z.output<typeof team>;

export const listTeams = operation({
  name: "listTeams",
  method: "GET",
  path: "/teams",
  summary: "List every team, by name",
  input: z.object({}),
  output: z.object({ items: z.array(team) }),
});

export const createTeam = operation({
  name: "createTeam",
  method: "POST",
  path: "/teams",
  summary: "Create a team (admins)",
  input: z.object({ name: displayName, id: slug.optional().describe("Made from the name unless given.") }),
  output: team,
  creates: true,
});

export const updateTeam = operation({
  name: "updateTeam",
  method: "PUT",
  path: "/teams/{id}",
  summary: "Change a team (admins)",
  input: z.object({ id: slug, name: displayName.optional(), mode: mode.optional(), groups: groups.optional() }),
  output: team,
});
