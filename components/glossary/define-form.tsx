import type { ReactNode } from "react";
import { Empty } from "@/components/ui/empty";
import { Form, Submit } from "@/components/ui/form";
import { Select } from "@/components/ui/inputs";
import { defineTerm } from "@/lib/api/glossary";
import type { Meaning } from "@/lib/glossary/changes";
import { MeaningInputs } from "./meaning-inputs";

export type Teams = readonly { id: string; name: string }[];

export function OwnerSelect({ teams, owner }: { teams: Teams; owner?: string }): ReactNode {
  const options = teams.map(({ id, name }) => ({ value: id, label: name }));
  return <Select name="team" label="Owner" className="max-w-xs" options={options} defaultValue={owner} />;
}

export function NoTeam(): ReactNode {
  return <Empty title="A term belongs to a team">Ask an admin to make you a member of one.</Empty>;
}

export function DefineForm({ teams, meaning }: { teams: Teams; meaning?: Meaning }): ReactNode {
  if (teams.length === 0) return <NoTeam />;
  return (
    <Form operation={defineTerm} then="/glossary/{id}" className="max-w-3xl space-y-3">
      <MeaningInputs meaning={meaning} />
      <OwnerSelect teams={teams} />
      <Submit variant="primary">Add to the glossary</Submit>
    </Form>
  );
}
