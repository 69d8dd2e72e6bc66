import type { ReactNode } from "react";
import { Form, Submit } from "@/components/ui/form";
import { Select, TextInput } from "@/components/ui/inputs";
import { List, Row } from "@/components/ui/list";
import { Time } from "@/components/ui/time";
import { addOverride, removeOverride, setRotation, type Rotation } from "@/lib/api/rotations";
import { Setting } from "./setting";

interface Props {
  rotation: Rotation;
}

const membersOf = ({ members }: Rotation): { value: string; label: string }[] =>
  members.map(({ email, name }) => ({ value: email, label: name }));

export function OnCallNow({ rotation: { team, onCall, handoverAt } }: Props): ReactNode {
  if (!onCall || !handoverAt) return `Nobody is on call, so an incident goes to everyone in ${team.name}.`;
  return (
    <>
      {onCall.name} is on call until <Time at={handoverAt} to="minute" />.
    </>
  );
}

export function RotationSetting({ rotation }: Props): ReactNode {
  const { team, people, members, shiftDays, timeZone, startsAt } = rotation;
  const options = [{ value: "", label: "Nobody" }, ...membersOf(rotation)];
  const slots = Math.max(people.length + 1, Math.min(members.length, 4));
  const since = startsAt ? (
    <>
      Set to <Time at={startsAt} to="minute" />.
    </>
  ) : (
    "Now, unless given."
  );
  return (
    <Setting title="Rotation" hint="People take turns in this order. Someone who is away is passed over.">
      <Form operation={setRotation} values={{ team: team.id }} success="Saved.">
        <div key={people.map(({ email }) => email).join()} className="grid gap-3 sm:grid-cols-3">
          {Array.from({ length: slots }, (_, index) => (
            <Select
              key={index}
              label={`Shift ${index + 1}`}
              name="people[]"
              options={options}
              defaultValue={people[index]?.email ?? ""}
            />
          ))}
        </div>
        <div className="grid gap-3 sm:grid-cols-3">
          <TextInput label="Days in a shift" name="shiftDays" type="number" min={1} max={90} defaultValue={shiftDays} />
          <TextInput label="First shift begins" name="startsAt" type="datetime-local" hint={since} />
          <TextInput
            label="Team’s time zone"
            name="timeZone"
            defaultValue={timeZone}
            hint="Handovers keep their hour there."
          />
        </div>
        <Submit>Save rotation</Submit>
      </Form>
    </Setting>
  );
}

export function OverridesSetting({ rotation }: Props): ReactNode {
  const { team, overrides } = rotation;
  return (
    <Setting title="Overrides" hint="Someone covers for a while, whatever the rotation says.">
      {overrides.length > 0 && (
        <List label="Overrides">
          {overrides.map(({ id, person, from, until }) => (
            <Row
              key={id}
              aside={
                <Form operation={removeOverride} values={{ team: team.id, id }}>
                  <Submit small>Remove</Submit>
                </Form>
              }
            >
              {person.name}, <Time at={from} to="minute" /> to <Time at={until} to="minute" />
            </Row>
          ))}
        </List>
      )}
      <Form operation={addOverride} values={{ team: team.id }} reset>
        <div className="grid gap-3 sm:grid-cols-3">
          <Select label="Who" name="person" options={membersOf(rotation)} />
          <TextInput label="From" name="from" type="datetime-local" hint="Now, unless given." />
          <TextInput label="Until" name="until" type="datetime-local" required />
        </div>
        <Submit>Add override</Submit>
      </Form>
    </Setting>
  );
}

export function PagerDutySetting({ rotation: { team, pagerDuty } }: Props): ReactNode {
  return (
    <Setting title="PagerDuty" hint="Each incident also triggers, acknowledges and resolves an alert there.">
      {pagerDuty ? (
        <Form
          operation={setRotation}
          values={{ team: team.id, pagerDutyKey: null }}
          className="flex flex-wrap items-center gap-3"
        >
          <p>Connected.</p>
          <Submit small>Disconnect</Submit>
        </Form>
      ) : (
        <Form operation={setRotation} values={{ team: team.id }}>
          <TextInput
            label="Integration key"
            name="pagerDutyKey"
            autoComplete="off"
            required
            hint="Of a service’s Events API v2 integration. It is never shown again."
          />
          <Submit>Connect</Submit>
        </Form>
      )}
    </Setting>
  );
}
