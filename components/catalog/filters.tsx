import type { ReactNode } from "react";
import { HEALTH_OPTIONS } from "@/components/health/badge";
import { FilterForm } from "@/components/ui/filter-form";
import { Choice, type Option } from "@/components/ui/inputs";
import type { getCatalogFilters } from "@/lib/api/catalog";
import type { Output } from "@/lib/api/operation";

type Query = Partial<Record<string, string>>;

export function CatalogFilters({
  query,
  filters,
}: {
  query: Query;
  filters: Output<typeof getCatalogFilters>;
}): ReactNode {
  const plain = (values: readonly string[]): Option[] => values.map((value) => ({ value, label: value }));
  const selects: [name: string, label: string, unset: string, options: Option[]][] = [
    ["team", "Team", "Any team", filters.teams.map(({ id, name }) => ({ value: id, label: name }))],
    ["domain", "Domain", "Any domain", plain(filters.domains)],
    ["tag", "Tag", "Any tag", plain(filters.tags)],
    ["health", "Health", "Any health", HEALTH_OPTIONS],
    ["sort", "Order", query.q ? "Best match" : "By name", [{ value: "consumers", label: "Most consumers" }]],
  ];
  return (
    <FilterForm label="Contracts" className="space-y-2.5">
      <input
        type="search"
        name="q"
        defaultValue={query.q}
        aria-label="Search contracts"
        placeholder="Search tables, events, fields or dashboards"
        className="control min-h-10"
      />
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1.5">
        {selects
          .filter(([, , , options]) => options.length > 0)
          .map(([name, label, unset, options]) => (
            <select
              key={name}
              name={name}
              aria-label={label}
              defaultValue={query[name]}
              className="control min-h-8 w-auto max-w-44 py-0 max-sm:text-sm"
            >
              <option value="">{unset}</option>
              {options.map(({ value, label }) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          ))}
        <Choice name="mine" value="true" defaultChecked={Boolean(query.mine)} label="Mine" className="mx-1" />
        <Choice
          name="personal"
          value="true"
          defaultChecked={Boolean(query.personal)}
          label="Personal data"
          className="mx-1"
        />
      </div>
    </FilterForm>
  );
}
