import { isTypeName } from "./column-types";
import { type Cursor, isWord } from "./cursor";
import type { Column, Constraint, Schema, Table } from "./schema";
import type { Token } from "./tokens";

// Postgres names a constraint that its author did not, and a later DROP CONSTRAINT uses that name.
const SUFFIXES = { primary: "pkey", unique: "key", foreign: "fkey", check: "check" };

export function addConstraint(table: Table, constraint: Omit<Constraint, "name">, name?: string): void {
  const { kind, columns } = constraint;
  const named = kind === "primary" || (kind === "check" && columns.length > 1) ? [] : columns;
  if (kind === "primary") {
    table.constraints = table.constraints.filter((each) => each.kind !== "primary");
    for (const column of columns) column.required = true;
  }
  const assumed = [table.name, ...named.map((column) => column.name), SUFFIXES[kind]].join("_");
  table.constraints.push({ ...constraint, name: name ?? assumed });
}

export function addCheck(table: Table, at: Cursor, name?: string): void {
  at.take("not for replication");
  const condition = at.group().rest();
  const mentions = new Map<Token, Column>();
  condition.forEach((token, index) => {
    const isName = token.kind === "quoted" || (token.kind === "word" && !isWord(condition[index + 1], "("));
    const column = isName && !isWord(condition[index - 1], "::") ? table.find(token.text) : undefined;
    if (column) mentions.set(token, column);
  });
  addConstraint(table, { kind: "check", columns: [...new Set(mentions.values())], condition, mentions }, name);
}

/** Reads what follows `REFERENCES`. */
export function readTarget(at: Cursor, schema: Schema): Constraint["target"] {
  const parts = schema.tableName(at);
  const table = schema.find(parts);
  const names = at.at("(") ? at.group().split() : undefined;
  const columns =
    names?.map((part) => part.name()).map((name) => table?.find(name) ?? { name }) ??
    table?.constraints.find(({ kind }) => kind === "primary")?.columns;
  return { table: table ?? { name: parts.at(-1) ?? "" }, columns: columns ?? [] };
}

/** The columns of a key or an index; undefined if it is on an expression. */
export function keyColumns(list: Cursor, table: Table): Column[] | undefined {
  const parts = list.split();
  const computed = (part: Cursor): boolean =>
    part.at("(") || isWord(part.peek(1), "::") || (isWord(part.peek(1), "(") && part.peek(2)?.kind !== "number");
  return parts.some(computed) ? undefined : parts.map((part) => table.column(part));
}

/** Tells `KEY idx (a)` from a column that is named `key`, as in `key varchar(9)`. */
export function atConstraint(at: Cursor): boolean {
  if (at.at("constraint", "primary key", "foreign key", "check (", "check not", "period for")) return true;
  if (at.at("unique", "exclude (", "exclude using")) return true;
  if (!at.at("key", "index", "fulltext", "spatial")) return false;
  const [, second, third] = [0, 1, 2].map((ahead) => at.peek(ahead));
  if (["(", "key", "index", "using"].some((word) => isWord(second, word))) return true;
  if (["using", "clustered", "nonclustered", "unique"].some((word) => isWord(third, word))) return !isTypeName(second);
  const listed = at.peek(3);
  return isWord(third, "(") && (listed?.kind === "quoted" || (listed?.kind === "word" && listed.text !== "max"));
}

export function readConstraint(at: Cursor, table: Table, schema: Schema): void {
  const named = at.take("constraint if not exists", "constraint") && !at.at("primary key", "foreign key", "check (");
  let name = named ? at.name() : undefined;
  if (at.take("check")) return addCheck(table, at, name);
  if (at.at("default", "exclude", "period for", "key", "index", "fulltext", "spatial")) return;
  if (at.take("not null")) return void (table.column(at).required = true);

  const opening = at.expect("primary key", "unique", "foreign key");
  while (at.take("key", "index", "clustered", "nonclustered", "nulls not distinct", "nulls distinct"));
  const index = at.take("using index") && at.name();
  if (!index && !at.at("(", "using")) name = [at.name(), name].findLast(Boolean);
  if (at.take("using")) at.next();

  const existing = index ? table.constraints.find((each) => each.name === index) : undefined;
  table.constraints = table.constraints.filter((each) => each !== existing);
  const columns = existing?.columns ?? keyColumns(at.group(), table);
  if (!columns) return;
  if (opening === "primary key") return addConstraint(table, { kind: "primary", columns }, name);
  if (opening === "unique") return addConstraint(table, { kind: "unique", columns }, name);
  at.expect("references");
  addConstraint(table, { kind: "foreign", columns, target: readTarget(at, schema) }, name);
}
