import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Choice } from "@/components/ui/inputs";
import { Link } from "@/components/ui/link";
import type { Person } from "@/lib/api/people";
import type { Team } from "@/lib/api/teams";

export const ROLES = {
  viewer: { label: "Viewer", hint: "Reads everything." },
  member: { label: "Member", hint: "Also proposes, and looks after their teams’ contracts and consumers." },
  admin: { label: "Admin", hint: "Also manages people and settings, and can waive a sign-off." },
};

export function PersonStatus({ status }: Pick<Person, "status">): ReactNode {
  if (status === "active") return null;
  return status === "invited" ? <Badge tone="accent">Invited</Badge> : <Badge>Deactivated</Badge>;
}

/** The role and teams of someone who is being invited or edited. */
export function AccessFields({ teams, person }: { teams: readonly Team[]; person?: Person }): ReactNode {
  return (
    <>
      <fieldset>
        <legend className="font-medium">Role</legend>
        {Object.entries(ROLES).map(([role, words]) => (
          <Choice
            key={role}
            type="radio"
            name="role"
            value={role}
            defaultChecked={role === (person?.role ?? "member")}
            {...words}
          />
        ))}
      </fieldset>
      <fieldset>
        <legend className="font-medium">Teams</legend>
        {teams.length === 0 && (
          <p className="text-muted">
            There are none yet.{" "}
            <Link href="/settings/teams" className="link">
              Add a team
            </Link>
          </p>
        )}
        <div className="grid max-h-64 grid-cols-2 gap-x-4 overflow-y-auto sm:grid-cols-3">
          {teams.map(({ id, name }) => {
            const membership = person?.teams.find((team) => team.id === id);
            const hint = membership?.fromGroup && "Through a sign-on group";
            return (
              <Choice
                key={id}
                name="teams[]"
                value={id}
                label={name}
                hint={hint}
                defaultChecked={membership !== undefined}
              />
            );
          })}
        </div>
      </fieldset>
    </>
  );
}
