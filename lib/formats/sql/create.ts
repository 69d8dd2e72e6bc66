import { describedIn, enumOf, readMember, readType } from "./column-types";
import { readColumn, readOptions } from "./columns";
import { addConstraint, atConstraint, keyColumns, readConstraint } from "./constraints";
import type { Cursor } from "./cursor";
import { domainShape } from "./datasets";
import { refuse, type Schema, Table } from "./schema";

const MODIFIERS = ["or replace", "or alter", "or refresh", "global", "local", "unlogged", "transient", "external"];
MODIFIERS.push("foreign", "dynamic", "iceberg", "hybrid", "streaming", "live", "managed", "secure", "materialized");

export function create(at: Cursor, schema: Schema): void {
  let temporary = false;
  for (let word; (word = at.take(...MODIFIERS, "temporary", "temp", "volatile"));) {
    temporary ||= !MODIFIERS.includes(word);
  }
  if (at.take("table") && !at.at("function")) createTable(at, schema, temporary);
  else if (at.take("unique")) createUniqueIndex(at, schema);
  else if (at.take("type")) createType(at, schema);
  else if (at.take("domain")) createDomain(at, schema);
  else if (at.take("view if not exists", "view")) {
    const origin = schema.origin(at);
    const name = schema.tableName(at).join(".");
    schema.warn("sql-view-skipped", `The view ${name} was left out: only its query knows its columns.`, origin);
  } else if (/^(?:tabel|talbe|tbale|tabl|tale|tble|tables)$/.test(at.peek()?.text ?? "")) at.fail("TABLE");
}

function createTable(at: Cursor, schema: Schema, temporary: boolean): void {
  const keepExisting = at.take("if not exists");
  const origin = schema.origin(at);
  const name = schema.tableName(at);
  const existing = schema.exact(name);
  if (existing && (keepExisting || temporary)) return;

  const partition = at.take("partition of");
  const copied = partition || at.take("like", "clone", "copy", "shallow clone", "deep clone", "as table");
  const source = copied ? schema.table(at) : undefined;
  if (at.take("cluster by linear", "cluster by")) at.skip();
  if (!source && !at.at("(")) {
    if (temporary) return;
    if (!at.rest().some(({ text }) => text === "select")) at.fail("a list of columns");
    refuse(`only its query knows the columns of ${name.join(".")}`, origin.offset);
  }
  const parts = source ? [] : at.group().split();
  if (existing) schema.drop(existing);
  const table = schema.create(name, origin);
  table.hidden = temporary || Boolean(partition) || table.name.startsWith("#");
  if (source) copyColumns(source, table, schema, true);

  const parents = at.take("inherits") ? at.group().split() : [];
  for (const part of parents) {
    schema.attempt(`A parent of ${table.name}`, () => {
      const parent = schema.table(part);
      copyColumns(parent, table, schema, false);
      parent.heirs.push(table);
    });
  }
  // An heir may restate a column that it inherits.
  const inherited = new Set(table.columns.map((column) => column.name));
  const own = parts.filter((part) => !inherited.has(part.peek()?.text ?? ""));
  reportRepeats(own, table, schema);
  readElements(own, table, schema);
  schema.attempt(`An option of ${table.name}`, () => readTableOptions(at, table, schema));
}

/** No database takes such a table, and either column may be the one that was meant. */
function reportRepeats(parts: readonly Cursor[], table: Table, schema: Schema): void {
  const names = new Set<string>();
  for (const part of parts.filter((each) => !each.done && !atConstraint(each) && !each.at("like"))) {
    const name = part.peek()?.text ?? "";
    if (names.has(name))
      schema.warn("duplicate-field", `${table.name} has the column ${name} twice. Keep one.`, schema.origin(part));
    names.add(name);
  }
}

/** Constraints come last, since one can stand before its columns. */
export function readElements(parts: readonly Cursor[], table: Table, schema: Schema): void {
  const constraints = new Set(parts.filter(atConstraint));
  for (const part of parts.filter((each) => !constraints.has(each))) {
    schema.attempt(`A column of ${table.name}`, () => {
      if (!part.take("like")) return readColumn(part, table, schema);
      copyColumns(schema.table(part), table, schema, part.at("including all", "including indexes") || part.done);
    });
  }
  for (const part of constraints) {
    schema.attempt(`A constraint of ${table.name}`, () => readConstraint(part, table, schema));
  }
}

function copyColumns(source: Table, table: Table, { budget }: Schema, withKeys: boolean): void {
  budget.expand(source.columns.length);
  for (const column of source.columns) if (!table.has(column.name)) table.add({ ...column });
  for (const { kind, columns } of withKeys ? source.constraints : []) {
    if (kind !== "primary" && kind !== "unique") continue;
    addConstraint(table, { kind, columns: columns.flatMap(({ name }) => table.find(name) ?? []) });
  }
}

function readTableOptions(at: Cursor, table: Table, schema: Schema): void {
  while (!at.done && !at.at("as")) {
    if (at.take("comment =", "comment")) table.description = at.text();
    else if (at.take("options", "tblproperties")) table.description = describedIn(at.group()) ?? table.description;
    else if (at.take("partitioned by")) {
      // Hive and Databricks define a partition's columns here, with their types.
      const defined = at.group().split();
      readElements(
        defined.filter((part) => part.peek(1)?.kind === "word"),
        table,
        schema,
      );
    } else if (at.at("primary key (")) readConstraint(at, table, schema);
    else at.skip();
  }
}

function createUniqueIndex(at: Cursor, schema: Schema): void {
  at.take("clustered", "nonclustered");
  at.expect("index");
  at.take("concurrently");
  at.take("if not exists");
  const name = at.at("on") ? undefined : at.dottedName().at(-1);
  at.expect("on only", "on");
  // The index may be a materialized view's.
  const table = schema.find(schema.tableName(at));
  if (at.take("using")) at.next();
  const columns = table && keyColumns(at.group(), table);
  const partial = at.rest().some(({ text }) => text === "where");
  if (columns && !partial) addConstraint(table, { kind: "unique", columns }, name);
}

export function typeName(at: Cursor): string {
  return at.dottedName().at(-1)?.toLowerCase() ?? "";
}

function createType(at: Cursor, schema: Schema): void {
  at.take("if not exists");
  const name = typeName(at);
  if (at.take("as enum")) schema.types.set(name, enumOf(at.group()));
  else if (at.take("from")) schema.types.set(name, readType(at, schema));
  else if (at.take("as") && at.at("(")) {
    const parts = at.group().split();
    schema.types.set(name, { shape: {}, members: parts.map((part) => readMember(part, schema)) });
  }
}

/** A domain is read as a table of one column, which its checks call `value`. */
function createDomain(at: Cursor, schema: Schema): void {
  const origin = schema.origin(at);
  const name = typeName(at);
  at.take("as");
  const table = new Table(name, undefined, origin);
  const column = { name: "value", type: readType(at, schema), origin };
  table.add(column);
  readOptions(at, column, table, schema);
  schema.types.set(name, { ...column.type, shape: domainShape(column, table) });
}
