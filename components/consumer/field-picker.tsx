"use client";
import { useState, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Choice, SearchInput } from "@/components/ui/inputs";
import { Section } from "@/components/ui/page";
import type { Pickable } from "./pickable";

export interface Picked {
  readonly everyField: boolean;
  readonly places: readonly string[];
  /** The fields whose exact values it branches on. */
  readonly exact: readonly string[];
}

const MOST = 200;

function toggled(list: readonly string[], item: string): string[] {
  return list.includes(item) ? list.filter((each) => each !== item) : [...list, item];
}

export function FieldPicker({
  fields,
  picked,
  onChange,
}: {
  fields: readonly Pickable[];
  picked: Picked;
  onChange: (picked: Picked) => void;
}): ReactNode {
  const [filter, setFilter] = useState("");
  const { everyField, places, exact } = picked;
  const found = fields.filter(({ label }) => label.toLowerCase().includes(filter.toLowerCase()));
  const withValues = fields
    .filter(({ place, values }) => values && (everyField || places.includes(place)))
    .slice(0, MOST);

  return (
    <>
      <Section title="Which fields does it read?" hint="You are asked to sign only when one of these breaks.">
        <div role="radiogroup" aria-label="Fields that it reads" className="flex flex-wrap gap-x-6">
          <Choice
            type="radio"
            label="The fields that I tick"
            checked={!everyField}
            onChange={() => onChange({ ...picked, everyField: false })}
          />
          <Choice
            type="radio"
            label="Every field"
            checked={everyField}
            onChange={() => onChange({ ...picked, everyField: true })}
          />
        </div>
        {!everyField && fields.length > 20 && (
          <SearchInput label="Find a field" value={filter} onChange={({ target }) => setFilter(target.value)} />
        )}
        {!everyField && (
          <div className="bg-surface max-h-112 divide-y overflow-y-auto rounded-lg border">
            {found.slice(0, MOST).map(({ place, label, description, imported }) => (
              <div key={place} className="px-4 py-1.5">
                <Choice
                  label={
                    <>
                      <code>{label}</code>{" "}
                      {imported && <Badge tone="accent">Found by an import, so it counts already</Badge>}
                    </>
                  }
                  hint={description}
                  checked={places.includes(place)}
                  onChange={() => onChange({ ...picked, places: toggled(places, place) })}
                />
              </div>
            ))}
            {found.length > MOST && (
              <p className="text-muted px-4 py-2">Search to find the other {found.length - MOST}.</p>
            )}
            {found.length === 0 && <p className="text-muted px-4 py-2">No field matches.</p>}
          </div>
        )}
      </Section>
      {withValues.length > 0 && (
        <Section
          title="Do you branch on these values?"
          hint="Tick a field if a new value would slip through your filters or segments. You then sign before one is added."
        >
          {withValues.map(({ place, label, values = [] }) => (
            <Choice
              key={place}
              label={
                <>
                  I branch on <code>{label}</code>
                </>
              }
              hint={values.slice(0, 20).map(String).join(", ")}
              checked={exact.includes(place)}
              onChange={() => onChange({ ...picked, exact: toggled(exact, place) })}
            />
          ))}
        </Section>
      )}
    </>
  );
}
