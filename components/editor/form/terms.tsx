// The parts of the form that are about the contract as a whole.
import type { ReactNode } from "react";
import { Select } from "@/components/ui/inputs";
import { Panel, Section } from "@/components/ui/page";
import { DEFAULT_NOTICE_DAYS, type Contract, type SignOffPolicy } from "@/lib/contract/model";
import { describeServiceLevel } from "@/lib/contract/wording";
import type { Edit } from "@/lib/edit/apply";
import { setFacts, setNotice, setServiceLevel } from "@/lib/edit/contract-edits";
import { formatDays } from "@/lib/formats/common/time";
import { proseOf } from "@/lib/formats/one-page/write";
import { UNNAMED } from "@/lib/edit/intake";
import { useSession } from "../session";
import { Typed, useEdit } from "./controls";

interface Props {
  contract: Contract;
}

const GRID = "grid gap-4 sm:grid-cols-2";

function idOf(name: string | undefined): string {
  return (
    name
      ?.toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-") ?? UNNAMED
  );
}

export function About({ contract }: Props): ReactNode {
  const { opening, draft } = useSession();
  const isNew = opening.contract === undefined && draft.baseVersion === null;
  // The id follows the name until the author gives it one of its own.
  const rename = (name: string | undefined): Edit =>
    setFacts(isNew && [UNNAMED, idOf(contract.name)].includes(contract.id) ? { name, id: idOf(name) } : { name });

  return (
    <Section id="about" title="About">
      <Panel className={GRID}>
        <Typed
          label="Name"
          placeholder={contract.id === UNNAMED ? "Such as Trial started" : contract.id}
          value={contract.name}
          edit={rename}
        />
        {isNew ? (
          <Typed
            label="Id"
            hint="It cannot change once published."
            value={contract.id}
            edit={(id) => setFacts({ id })}
          />
        ) : (
          <Typed label="Version" value={contract.version} edit={(version) => setFacts({ version })} />
        )}
        <Typed
          multiline
          label="Purpose"
          className="sm:col-span-2"
          placeholder="What one row or event stands for"
          value={contract.purpose}
          edit={(purpose) => setFacts({ purpose })}
        />
        <Typed
          label="Owner"
          placeholder="Whom to ask: an address or a team"
          value={contract.owner}
          edit={(owner) => setFacts({ owner })}
        />
        <Typed
          label="Producer"
          placeholder="The service or job that writes it"
          value={contract.producer}
          edit={(producer) => setFacts({ producer })}
        />
        <Typed
          label="Domain"
          placeholder="Such as Sales"
          value={contract.domain}
          edit={(domain) => setFacts({ domain })}
        />
        <Typed
          label="Data product"
          placeholder="What it is part of, if anything"
          value={contract.dataProduct}
          edit={(dataProduct) => setFacts({ dataProduct })}
        />
      </Panel>
    </Section>
  );
}

const LEVELS = [
  ["frequency", "Updated", "daily, 2am UTC"],
  ["latency", "Never older than", "2 hours on updated_at"],
  ["availability", "Available", "99.9%"],
  ["retention", "Kept for", "3 years"],
] as const;

export function Promises({ contract: { serviceLevels } }: Props): ReactNode {
  const shown = LEVELS.map(([property]) => serviceLevels.find((level) => level.property === property));
  const others = serviceLevels.filter((level) => !shown.includes(level));
  return (
    <Section id="promises" title="Service levels" hint="Leave empty what you do not promise.">
      <Panel className={GRID}>
        {LEVELS.map(([property, label, example], index) => {
          const level = shown[index];
          return (
            <Typed
              key={property}
              label={label}
              placeholder={`Such as ${example}`}
              value={level && proseOf(typeof level.value === "number" ? { ...level, description: undefined } : level)}
              hint={
                level && typeof level.value !== "number"
                  ? `Kept as words. One such as “${example}” can be checked.`
                  : undefined
              }
              edit={(prose) => setServiceLevel(property, prose)}
            />
          );
        })}
        {others.length > 0 && (
          <p className="text-muted sm:col-span-2">Also in the text: {others.map(describeServiceLevel).join("; ")}.</p>
        )}
      </Panel>
    </Section>
  );
}

export function Policy({ contract }: Props): ReactNode {
  const { run, note } = useEdit();
  const { noticeDays, signOff = "affected", changePolicy } = contract;
  return (
    <Section id="policy" title="Change policy">
      <Panel className={GRID}>
        <Typed
          label="Notice before a breaking change"
          placeholder={formatDays(DEFAULT_NOTICE_DAYS)}
          value={noticeDays === undefined ? undefined : formatDays(noticeDays)}
          edit={setNotice}
        />
        <Select
          label="Who signs it"
          value={signOff}
          onChange={(event) => run(setFacts({ signOff: event.target.value as SignOffPolicy }))}
          options={[
            { value: "affected", label: "The consumers that it touches" },
            { value: "all", label: "Every consumer" },
          ]}
        />
        <Typed
          multiline
          label="In your own words"
          className="sm:col-span-2"
          value={changePolicy}
          edit={(text) => setFacts({ changePolicy: text })}
        />
        {note}
      </Panel>
    </Section>
  );
}
