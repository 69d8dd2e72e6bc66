// dbt promises the same things in two ways, as constraints and as tests.
import { compact, isObject, type Json, type JsonObject, unlessEmpty } from "@/lib/contract/json";
import type { Dataset, Field, QualityRule, Relationship } from "@/lib/contract/model";
import { formatPath } from "@/lib/contract/paths";
import { everyRow, type Shape, uniqueTogether } from "../code/shapes";
import { holdsText } from "../common/facts";
import { type Entries, type Item, joinExtras } from "../document/entries";
import { readCheckText, withCheck } from "../sql/checks";

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

/** A model while it is read. Its columns go by their names as written, dots and all. */
export interface Draft extends Mutable<Omit<Dataset, "fields">> {
  readonly columns: Map<string, Mutable<Field>>;
}

export const ENGINE = "dbt";

function addRule(owner: Mutable<Pick<Field, "quality">>, rule: QualityRule): void {
  owner.quality = [...(owner.quality ?? []), rule];
}

function addRelationship(owner: Mutable<Pick<Field, "relationships">>, relationship: Relationship): void {
  const others = owner.relationships?.filter(({ to }) => String(to) !== String(relationship.to)) ?? [];
  owner.relationships = [...others, relationship];
}

/** The model or table in `ref('a')`, `source('a', 'b')` or `schema.table`. */
function targetOf(text: string): string {
  const call = /\b(?:ref|source)\((?:\s*['"][^'"]*['"]\s*,)?\s*['"]([^'"]*)['"]/.exec(text);
  return call?.[1] ?? text.trim().split(".").at(-1) ?? "";
}

export function applyConstraint(item: Item, model: Draft, column?: string): void {
  const entries = item.asEntries();
  const type = (entries?.text("type") ?? item.asText())?.toLowerCase();
  const names = column === undefined ? (entries?.texts("columns") ?? []) : [column];
  // Often only some columns are listed, and a constraint shows that another exists.
  for (const name of names) if (!model.columns.has(name)) model.columns.set(name, { name });
  const fields = names.flatMap((name) => model.columns.get(name) ?? []);
  const paths = names.map((name) => formatPath(name.split(".")));
  const only = names.length === 1 ? fields[0] : undefined;
  const expression = entries?.text("expression");

  if (type === "not_null" || type === "primary_key") {
    for (const field of fields) field.required = true;
    if (type === "primary_key") model.primaryKey = [...new Set([...(model.primaryKey ?? []), ...paths])];
  } else if (type === "unique") {
    if (only) only.unique = true;
    else addRule(model, uniqueTogether(paths));
  } else if (type === "check" && expression) applyCheck(expression, model, only);
  else if (type === "foreign_key" && entries) {
    // Before dbt 1.9 the target was an expression: `schema.table (id)`.
    const open = expression?.lastIndexOf("(") ?? -1;
    const table = targetOf(entries.text("to") ?? expression?.slice(0, open < 0 ? undefined : open) ?? "");
    const listed = open < 0 ? undefined : expression?.slice(open + 1).replace(")", "");
    const columns = entries.texts("to_columns") ?? listed?.split(",") ?? names;
    const to = columns.map((name) => formatPath([table, name.trim()]));
    if (only) addRelationship(only, { to });
    else addRelationship(model, { from: names.map((name) => formatPath([model.name, name])), to });
  } else {
    if (type !== "custom") item.warn("unknown-constraint", `\`${type}\` is not a type of constraint that dbt knows.`);
    addRule(only ?? model, { type: "custom", engine: `${ENGINE}-constraint`, implementation: item.value });
  }
}

function applyCheck(condition: string, model: Draft, field: Mutable<Field> | undefined): void {
  const check = field && readCheckText(condition, field.name);
  if (check) Object.assign(field, withCheck(field, check));
  else addRule(model, everyRow(condition));
}

interface Test {
  readonly kind: string;
  readonly inputs?: Entries;
  readonly name?: string;
  readonly severity?: string;
  /** Settings that let some rows fail. */
  readonly tolerance?: JsonObject;
}

/** A test is a word, `{ kind: inputs }` or `{ test_name: kind, …inputs }`, with its inputs flat or under `arguments`. */
function readTest(item: Item): Test {
  const outer = item.asEntries();
  if (!outer) return { kind: item.asText() ?? item.refuse("A test is a name, or a name with its arguments.") };
  const named = outer.text("test_name");
  const [kind = "", body] = named ? [named] : (outer.remaining()[0] ?? []);
  const entries = named ? outer : body?.asEntries();
  const config = entries?.entries("config");
  const setting = (key: string): string | undefined => entries?.text(key) ?? config?.text(key);
  const name = entries?.text("name");
  const severity = setting("severity")?.toLowerCase();
  const limit = setting("error_if");
  const enabled = (entries?.flag("enabled") ?? config?.flag("enabled")) !== false;
  const tolerance = joinExtras({
    where: setting("where"),
    error_if: /^(?:!=|>) ?0$/.test(limit ?? "") ? undefined : limit,
    enabled: enabled ? undefined : false,
  });
  for (const key of ["description", "tags", "meta", "warn_if", "store_failures"]) entries?.json(key);
  const inputs = entries?.entries("arguments") ?? entries;
  return { kind, inputs, name, severity: severity === "warn" ? "warning" : undefined, tolerance };
}

export function applyTest(item: Item, model: Draft, column?: string): void {
  const { kind, inputs, name, severity, tolerance } = readTest(item);
  const written = inputs?.peek("column_name")?.asText();
  const field = model.columns.get(column ?? written ?? "");
  if (field) inputs?.text("column_name");
  const given = inputs?.rest();
  // A test that only warns, or spares some rows, is a rule and no promise about every value.
  if (!severity && !tolerance && applyPromise(kind, inputs, model, field)) return;
  const metric = field && !tolerance ? metricOf(kind, given) : undefined;
  const body = joinExtras({ arguments: given, config: tolerance });
  const rule = metric ?? { type: "custom", engine: ENGINE, implementation: body ? { [kind]: body } : kind };
  addRule(field ?? model, compact({ ...rule, name, severity }));
}

function metricOf(kind: string, given: JsonObject | undefined): QualityRule | undefined {
  const none = { type: "library", thresholds: { mustBe: 0 } } as const;
  if (kind === "not_null") return { ...none, metric: "nullValues" };
  if (kind === "unique") return { ...none, metric: "duplicateValues" };
  if (kind !== "accepted_values") return undefined;
  return { ...none, metric: "invalidValues", arguments: { validValues: given?.values } };
}

function applyPromise(kind: string, inputs: Entries | undefined, model: Draft, field?: Mutable<Field>): boolean {
  const together = kind === "dbt_utils.unique_combination_of_columns" && inputs?.texts("combination_of_columns");
  const condition = kind === "dbt_utils.expression_is_true" && !field && inputs?.text("expression");
  const to = kind === "relationships" && inputs?.text("to");
  const promised = field && fieldPromise(kind, inputs, field);
  if (together) addRule(model, uniqueTogether(together));
  else if (condition) addRule(model, everyRow(condition));
  else if (to && field)
    addRelationship(field, { to: [formatPath([targetOf(to), inputs?.text("field") ?? field.name])] });
  else if (promised) Object.assign(field, withCheck(field, promised));
  else return false;
  return true;
}

function fieldPromise(kind: string, inputs: Entries | undefined, { logicalType }: Field): Shape | undefined {
  if (kind === "not_null") return { required: true };
  if (kind === "unique") return { unique: true };
  if (kind === "accepted_values") {
    const values = inputs?.take("values", (item) => item.asValues(holdsText(logicalType)));
    return values && { values };
  }
  if (kind !== "dbt_utils.accepted_range" || !inputs) return undefined;
  const bounds: (Json | undefined)[] = [inputs.json("min_value"), inputs.json("max_value")];
  // A bound that is text is SQL, such as `getdate()`.
  if (bounds.some((bound) => typeof bound === "string" || isObject(bound))) return undefined;
  const [low, high] = bounds as (number | undefined)[];
  const open = inputs.flag("inclusive") === false;
  return {
    options: unlessEmpty(
      compact(open ? { exclusiveMinimum: low, exclusiveMaximum: high } : { minimum: low, maximum: high }),
    ),
  };
}
