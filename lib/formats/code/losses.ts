import type { Contract, Dataset, Field } from "@/lib/contract/model";
import { formatPath, ITEMS, type Path } from "@/lib/contract/paths";
import type { Facts } from "./expressible";
import type { Shape } from "./shapes";
import { keepsType } from "./type-facts";

const LABELS = new Map(
  Object.entries({
    fields: "nested fields",
    logicalType: "type",
    physicalType: "exact type",
    values: "allowed values",
    unique: "uniqueness",
    required: "promise of a value",
    quality: "quality rules",
    number: "field number",
    noticeDays: "notice period",
    signOff: "sign-off policy",
    deprecated: "deprecation",
    renamedFrom: "former name",
    replacedBy: "replacement",
    minLength: "minimum length",
    maxLength: "maximum length",
    extra: "custom properties",
  }),
);
const PLACES_NAMED = 5;

const labelOf = (key: string): string => LABELS.get(key) ?? key.replace(/[A-Z]/g, (each) => ` ${each.toLowerCase()}`);

/** Collects what a writer could not carry, as one sentence for each kind of thing. */
export class Losses {
  private readonly places = new Map<string, Set<string>>();

  constructor(private readonly format: string) {}

  /** `what` completes "… does not carry the". A path starts with its dataset. */
  add(what: string, place: Path | string): void {
    const places = this.places.get(what) ?? new Set();
    this.places.set(what, places.add(typeof place === "string" ? place : formatPath(place)));
  }

  /** Adds all that the contracts state beyond the facts carried. */
  addBeyond(contracts: readonly Contract[], carried: Facts): void {
    for (const contract of contracts) {
      this.addKeys(contract, carried.contract, contract.id);
      for (const dataset of contract.datasets) {
        this.addKeys(dataset, carried.dataset, [dataset.name]);
        for (const field of dataset.fields) this.addField(field, carried, [dataset.name, field.name]);
      }
    }
  }

  /** Adds a field's type, unless the one written in its place is as exact. */
  addType(shape: Shape, written: string, path: Path): void {
    if (!keepsType(shape, written)) this.add("exact type", path);
  }

  sentences(): string[] {
    return [...this.places].map(([what, places]) => {
      const named = [...places].slice(0, PLACES_NAMED).map((place) => `\`${place}\``);
      const more = places.size > PLACES_NAMED ? ` and ${places.size - PLACES_NAMED} more` : "";
      return `${this.format} does not carry the ${what} of ${named.join(", ")}${more}.`;
    });
  }

  private addField({ options, ...field }: Field, carried: Facts, path: Path): void {
    this.addKeys({ ...field, ...options }, carried.field, path);
    if (!carried.field.includes("fields")) return;
    for (const child of field.fields ?? []) this.addField(child, carried, [...path, child.name]);
    if (field.items) this.addField(field.items, carried, [...path, ITEMS]);
  }

  private addKeys(part: object, carried: readonly string[], place: Path | string): void {
    for (const [key, value] of Object.entries(part)) {
      const says = value !== undefined && (value !== false || key === "timezone") && value?.length !== 0;
      if (says && !carried.includes(key)) this.add(labelOf(key), place);
    }
  }
}

export function datasetsOf(contracts: readonly Contract[]): Dataset[] {
  return contracts.flatMap(({ datasets }) => datasets);
}
