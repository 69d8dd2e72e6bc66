// What each format of code says by its own means. Code that is silent about anything else has not withdrawn it.
import { unlessEmpty } from "@/lib/contract/json";
import type { Contract, Dataset, Field, TypeOptions } from "@/lib/contract/model";
import type { ReadFormat } from "../format";

export type FieldFact = Exclude<keyof Field, "options"> | keyof TypeOptions;

export interface Facts {
  readonly contract: readonly (keyof Contract)[];
  readonly dataset: readonly (keyof Dataset)[];
  readonly field: readonly FieldFact[];
}

export const SHAPE: readonly FieldFact[] = ["name", "logicalType", "physicalType", "required", "fields", "items"];
export const BOUNDS: readonly FieldFact[] = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
export const TEXT_LIMITS: readonly FieldFact[] = ["minLength", "maxLength", "pattern"];
const KEYS = ["primaryKey", "relationships"] as const;

const facts = (dataset: Facts["dataset"], field: Facts["field"]): Facts => ({
  contract: ["id", "datasets"],
  dataset: ["name", "fields", "description", ...dataset],
  field: [...SHAPE, "description", "values", ...field],
});

export const EXPRESSIBLE = {
  sql: facts(KEYS, [...BOUNDS, ...TEXT_LIMITS, "unique", "relationships", "timezone"]),
  dbt: facts([...KEYS, "tags"], [...BOUNDS, "unique", "relationships", "tags", "timezone"]),
  avro: facts(["renamedFrom"], ["renamedFrom", "timezone"]),
  protobuf: facts([], ["number", "deprecated"]),
  jsonschema: facts(
    ["examplePayloads"],
    [
      ...BOUNDS,
      ...TEXT_LIMITS,
      ...(["multipleOf", "format", "minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties"] as const),
      ...(["deprecated", "examples", "businessName"] as const),
    ],
  ),
} as const satisfies Partial<Record<ReadFormat, Facts>>;

export type CodeFormat = keyof typeof EXPRESSIBLE;

export function isCodeFormat(format: string | undefined): format is CodeFormat {
  return format !== undefined && Object.hasOwn(EXPRESSIBLE, format);
}

function only<T extends object>(value: T, keys: readonly string[]): T {
  return Object.fromEntries(Object.entries(value).filter(([key]) => keys.includes(key))) as T;
}

/** A dataset without what the format has no way to say. Apply it to both sides before holding code to a contract. */
export function onlyExpressible(dataset: Dataset, format: CodeFormat): Dataset {
  const kept = EXPRESSIBLE[format];
  const reduce = (field: Field): Field => {
    const options = unlessEmpty(only(field.options ?? {}, kept.field));
    return {
      ...only(field, kept.field),
      ...(options && { options }),
      ...(field.fields && { fields: field.fields.map(reduce) }),
      ...(field.items && { items: reduce(field.items) }),
    };
  };
  return { ...only(dataset, kept.dataset), fields: dataset.fields.map(reduce) };
}
