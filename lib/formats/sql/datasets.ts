// Turns the tables that a script has built into the model's datasets.
import { compact, unlessEmpty } from "@/lib/contract/json";
import type { Dataset, Field, QualityRule, Relationship } from "@/lib/contract/model";
import { formatPath } from "@/lib/contract/paths";
import type { Budget } from "../code/budget";
import { arrayOf, everyRow, mapOf, type Shape, uniqueTogether } from "../code/shapes";
import { readCheck, withCheck } from "./checks";
import { quoteName, quoteValue } from "./quote";
import type { Column, Constraint, SqlType, Table } from "./schema";
import type { Token } from "./tokens";

export function typeShape({ shape, items, members, mapKey }: SqlType, budget: Budget, depth: number): Shape {
  const fields = members?.map((member) => toField(member, budget, depth + 1));
  if (fields) return { ...shape, logicalType: "object", fields };
  if (!items) return shape;
  const inner = typeShape(items, budget, depth);
  return {
    ...shape,
    ...(mapKey ? mapOf(mapKey, inner.fields ? inner : { ...inner, required: true }) : arrayOf(inner)),
  };
}

function toField(column: Column, budget: Budget, depth: number): Field {
  const { name, type, required, description } = column;
  const fallback = sqlText(column.default);
  const extra = fallback && fallback !== "null" ? { default: fallback } : undefined;
  budget.field(depth);
  const shape = typeShape(type, budget, depth);
  return compact({
    name,
    ...shape,
    required: required || shape.required,
    description: description || undefined,
    renamedFrom: column.renamedFrom,
    extra,
  });
}

function checked({ columns, condition = [], mentions }: Constraint): Shape | undefined {
  return columns.length === 1 ? readCheck(condition, (token) => mentions?.has(token) ?? false) : undefined;
}

export function domainShape({ type, required }: Column, { constraints }: Table): Shape {
  const checks = constraints.flatMap((constraint) => checked(constraint) ?? []);
  return checks.reduce(withCheck, compact({ ...type.shape, required }));
}

function sqlText(condition: readonly Token[] = [], mentions?: Constraint["mentions"]): string {
  let text = "";
  let end = 0;
  for (const token of condition) {
    const name = mentions?.get(token)?.name ?? (token.kind === "quoted" ? token.text : undefined);
    // Signs that stood together, such as `->>`, are one operator.
    const joined = token.kind === "symbol" && token.offset === end && /[-<>~!*@#&?]$/.test(text);
    const tight =
      joined || /^$|[(.]$|::$/.test(text.slice(-2)) || (token.kind === "symbol" && /^[().,]|::/.test(token.text));
    text += tight ? "" : " ";
    text += name === undefined ? (token.kind === "string" ? quoteValue(token.text) : token.text) : quoteName(name);
    end = token.offset + token.text.length;
  }
  return text;
}

export function toDataset(table: Table, name: string, budget: Budget): Dataset {
  const fields = new Map(table.columns.map((column) => [column, toField(column, budget, 1)]));
  const quality: QualityRule[] = [];
  const relationships: Relationship[] = [];
  let primaryKey: string[] | undefined;

  for (const constraint of table.constraints) {
    const { kind, columns, target } = constraint;
    const paths = columns.map((column) => formatPath([column.name]));
    const only = columns.length === 1 ? columns[0] : undefined;
    const field = only && fields.get(only);
    const check = kind === "check" ? checked(constraint) : undefined;

    if (kind === "primary") primaryKey = paths;
    else if (kind === "unique" && field) fields.set(only, { ...field, unique: true });
    else if (kind === "unique") quality.push(uniqueTogether(paths));
    else if (check && field) fields.set(only, withCheck(field, check));
    else if (kind === "check") quality.push(everyRow(sqlText(constraint.condition, constraint.mentions)));
    else if (target) {
      const targets = target.columns.length > 0 ? target.columns : columns;
      const to = targets.map((column) => formatPath([target.table.name, column.name]));
      if (field) fields.set(only, { ...field, relationships: [...(field.relationships ?? []), { to }] });
      else relationships.push({ from: columns.map((column) => formatPath([name, column.name])), to });
    }
  }
  return compact({
    name,
    physicalName: table.schema && `${table.schema}.${table.name}`,
    description: table.description || undefined,
    fields: [...fields.values()],
    primaryKey,
    quality: unlessEmpty(quality),
    relationships: unlessEmpty(relationships),
  });
}
