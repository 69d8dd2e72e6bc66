import { alterTable, dropConstraint } from "./alter-table";
import { create, typeName } from "./create";
import { Cursor, isWord } from "./cursor";
import { callProcedure } from "./procedures";
import { refuse, sameName, type Schema } from "./schema";
import { statements } from "./statements";

// Statements that are understood well enough to know that they change no table's shape.
const HARMLESS = new Set(
  (
    "insert,update,delete,merge,replace,truncate,copy,load,put,select,with,values,set,reset,use,grant,revoke,deny," +
    "begin,start,commit,rollback,savepoint,release,end,if,else,elsif,exception,raise,perform,return,declare,print," +
    "lock,unlock,analyze,vacuum,optimize,refresh,reindex,cluster,pragma,show,describe,desc,explain,call,notify," +
    "security,flush,dbcc,checkpoint,msck,null,prompt,deallocate,raiserror,throw,alter,drop,comment"
  ).split(","),
);

export function applyScript(sql: string, schema: Schema, base = 0, depth = 0): void {
  schema.checkDepth(depth);
  for (const tokens of statements(sql, base)) {
    const at = new Cursor(tokens);
    const first = tokens[0];
    if (first?.kind === "unclosed") {
      const message = `This ${first.text} is never closed, so the rest of the file cannot be read.`;
      schema.warn("sql-unclosed", message, schema.origin(first));
      continue;
    }
    schema.statement = at.offset;
    const start = tokens.slice(0, 3).map(({ text }) => text.slice(0, 40));
    schema.attempt(`The statement "${start.join(" ")}…"`, () => {
      // A DO block is how Postgres migrations say "unless it is already so"; its statements are taken to run.
      const body = at.at("do") && tokens.find(({ kind }) => kind === "string");
      if (body) applyScript(body.text, schema, body.offset + 2, depth + 1);
      else applyStatement(at, schema);
    });
  }
}

function applyStatement(at: Cursor, schema: Schema): void {
  if (at.take("create")) create(at, schema);
  else if (at.take("alter table", "alter foreign table", "alter iceberg table")) alterTable(at, schema);
  else if (at.take("alter type")) alterType(at, schema);
  else if (at.take("alter schema")) alterSchema(at, schema);
  else if (at.take("drop table", "drop foreign table", "drop external table")) dropTables(at, schema);
  else if (at.take("drop schema if exists", "drop schema")) dropSchema(at.dottedName().at(-1) ?? "", schema);
  else if (at.take("drop type if exists", "drop type", "drop domain if exists", "drop domain")) dropTypes(at, schema);
  else if (at.take("drop index")) dropIndexes(at, schema);
  else if (at.take("rename table")) renameTables(at, schema);
  else if (at.take("comment on table", "comment if exists on table")) schema.table(at).description = comment(at);
  else if (at.take("comment on column", "comment if exists on column")) commentOnColumn(at, schema);
  else if (at.take("exec", "execute") || at.at("sp_rename", "prepare")) callProcedure(at, schema);
  else if (at.at("alter domain") && !at.rest().some((token) => isWord(token, "owner"))) {
    refuse("changes to a domain are not followed", at.offset);
  } else if (!HARMLESS.has(at.peek()?.text ?? "")) at.fail("a statement such as CREATE TABLE");
  // `BEGIN EXECUTE '…'` and `SET @sql = '…'` hide a statement in a string.
  else if (!at.at("insert", "update", "comment")) callProcedure(at, schema);
}

function comment(at: Cursor): string | undefined {
  at.expect("is");
  return at.take("null") ? undefined : at.text();
}

function commentOnColumn(at: Cursor, schema: Schema): void {
  const { offset } = at;
  const parts = at.dottedName();
  const name = parts.pop() ?? "";
  // Without a table, it is a column of a view.
  const table = schema.find(parts);
  if (table) (table.find(name) ?? refuse(`${table.name} has no column ${name}`, offset)).description = comment(at);
}

function dropTables(at: Cursor, schema: Schema): void {
  at.take("if exists");
  for (const part of at.split()) {
    const table = schema.find(schema.tableName(part));
    if (table) schema.drop(table);
  }
}

/** With `CASCADE`, a type takes its columns along. */
function dropTypes(at: Cursor, schema: Schema): void {
  const cascades = isWord(at.rest().at(-1), "cascade");
  for (const name of at.split().map(typeName)) {
    const type = schema.types.get(name);
    schema.types.delete(name);
    for (const table of cascades && type ? schema.tables : []) {
      const typed = table.columns.filter((column) => column.type === type || column.type.items === type);
      for (const column of typed) table.drop(column, schema.origin(at));
    }
  }
}

function dropSchema(name: string, schema: Schema): void {
  for (const table of schema.tables) if (sameName(table.schema ?? "public", name)) schema.drop(table);
}

function alterSchema(at: Cursor, schema: Schema): void {
  const name = at.name();
  if (at.take("transfer")) {
    const table = schema.table(at);
    schema.rename(table, [name, table.name]);
  } else if (at.take("rename to")) {
    const renamed = at.name();
    for (const table of schema.tables) {
      if (sameName(table.schema ?? "public", name)) schema.rename(table, [renamed, table.name]);
    }
  }
}

function dropIndexes(at: Cursor, schema: Schema): void {
  at.take("concurrently");
  at.take("if exists");
  for (const part of at.split()) {
    const start = new Cursor(part.rest());
    const name = part.dottedName().at(-1) ?? "";
    if (part.take("on")) dropConstraint(start, schema.table(part), true);
    else {
      for (const table of schema.tables) {
        table.constraints = table.constraints.filter((each) => each.kind !== "unique" || !sameName(each.name, name));
      }
    }
  }
}

function renameTables(at: Cursor, schema: Schema): void {
  for (const part of at.split()) {
    const table = schema.table(part);
    part.expect("to");
    schema.rename(table, schema.tableName(part));
  }
}

function alterType(at: Cursor, schema: Schema): void {
  const { offset } = at;
  const name = typeName(at);
  if (at.at("owner", "set")) return;
  const type = schema.types.get(name) ?? refuse(`no earlier statement creates the type ${name}`, offset);
  const action = at.expect("rename to", "rename value", "add value if not exists", "add value");
  if (action === "rename to") {
    schema.types.delete(name);
    schema.types.set(typeName(at), type);
    return;
  }
  const values = type.shape.values ?? [];
  const value = at.text();
  const renamed = at.take("to") && at.text();
  const changed = renamed ? values.map((each) => (each === value ? renamed : each)) : [...new Set([...values, value])];
  type.shape = { ...type.shape, values: changed };
}
