import { useRouter } from "next/navigation";
import { useState, useTransition, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { FailureNote } from "@/components/ui/failure-note";
import { type Named, optionsOf, Select, TextInput } from "@/components/ui/inputs";
import { send, type Failure } from "@/components/ui/send";
import type { Author } from "./draft";
import { ROUTES } from "./routes";

/** The team that was chosen, or else the likeliest. */
export function teamOf({ teams, otherTeams }: Author, chosen: string | undefined): Named | undefined {
  const all = [...teams, ...otherTeams];
  return all.find(({ id }) => id === chosen) ?? all[0];
}

interface TeamChoiceProps {
  author: Author;
  team: Named | undefined;
  onChange(id: string): void;
}

/** Only a member of the owning team can publish, so an admin outside it is offered a way in. */
export function TeamChoice({ author, team, onChange }: TeamChoiceProps): ReactNode {
  const router = useRouter();
  const [name, setName] = useState("");
  const [failure, setFailure] = useState<Failure>();
  const [busy, start] = useTransition();
  const { email, teams, otherTeams } = author;

  async function join(): Promise<void> {
    const made = team ? { output: team, failure: undefined } : await send<Named>(ROUTES.createTeam, { name });
    const ids = made.output && [...teams, made.output].map(({ id }) => id);
    setFailure(ids ? (await send(ROUTES.updatePerson, { email, teams: ids })).failure : made.failure);
    start(() => router.refresh());
  }

  if (!team && !author.isAdmin)
    return (
      <p className="text-amber">A contract belongs to a team, and you are in none. Ask an admin to add you to one.</p>
    );
  return (
    <div className="space-y-2">
      {team ? (
        <Select
          label="Team"
          value={team.id}
          onChange={(event) => onChange(event.target.value)}
          options={optionsOf([...teams, ...otherTeams])}
        />
      ) : (
        <TextInput label="Team" placeholder="Growth" value={name} onChange={(event) => setName(event.target.value)} />
      )}
      {!teams.some(({ id }) => id === team?.id) && (
        <div className="bg-amber-soft space-y-1.5 rounded-md px-3 py-2 text-[13px]/5">
          <p>
            {team
              ? `Only a member of ${team.name} can publish this, and you are not one.`
              : "A contract belongs to a team, and there is none yet. Name yours."}
          </p>
          <Button small disabled={busy || (!team && !name.trim())} onClick={() => start(join)}>
            {team ? "Join it" : "Create it and join"}
          </Button>
        </div>
      )}
      {failure && <FailureNote failure={failure} />}
    </div>
  );
}
