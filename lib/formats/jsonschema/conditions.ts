// Keywords that limit values in ways the model has no word for. They are kept as they stand, to be compared whole.
import { isList, isObject, type Json, type JsonObject } from "@/lib/contract/json";
import type { Budget } from "../code/budget";

/** Keywords in one group mean something only together. */
const GROUPS = [
  ["if", "then", "else"],
  ["contains", "minContains", "maxContains"],
  ["not"],
  ["prefixItems"],
  ["propertyNames"],
];
/** Each entry of these is a condition of its own. */
const KEYED = ["patternProperties", "dependentRequired", "dependentSchemas", "dependencies"];
export const CONDITION_KEYWORDS = [...GROUPS.flat(), ...KEYED];

const NOTES = new Set(["title", "description", "$comment"]);

export function conditionsOf(schema: JsonObject): JsonObject[] {
  const grouped = GROUPS.map((keys) => keys.filter((key) => schema[key] !== undefined))
    .filter((keys) => keys.length > 0)
    .map((keys) => Object.fromEntries(keys.map((key) => [key, schema[key]])));
  const keyed = KEYED.flatMap((keyword) => {
    const entries = schema[keyword];
    return isObject(entries) ? Object.entries(entries).map(([name, each]) => ({ [keyword]: { [name]: each } })) : [];
  });
  return [...grouped, ...keyed];
}

/** Without notes, and with what each reference leads to at its first mention, so that a change behind one is seen. */
export function spelledOut(condition: Json, resolve: (reference: string) => Json | undefined, budget: Budget): Json {
  const followed = new Set<string>();
  function spell(value: Json | undefined, key?: string): Json {
    budget.expand();
    if (key === "$ref" && typeof value === "string" && !followed.has(value)) {
      followed.add(value);
      return spell(resolve(value) ?? value);
    }
    if (isList(value)) {
      return key === "required" || key === "enum" ? value.toSorted() : value.map((each) => spell(each));
    }
    if (!isObject(value)) return value ?? null;
    const names = Object.keys(value).filter((name) => !NOTES.has(name) || typeof value[name] !== "string");
    return Object.fromEntries(names.sort().map((name) => [name, spell(value[name], name)]));
  }
  return spell(condition);
}
