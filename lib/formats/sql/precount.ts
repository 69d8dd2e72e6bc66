import type { Limits } from "@/lib/contract/limits";
import { limitError } from "../read-error";
import { afterComment } from "../text";

const NAME = String.raw`[^\s(,;]{1,300}`;
const STATEMENT = new RegExp(
  String.raw`/\*|(?:^|;)[ \t]{0,40}(?:create (?:or replace )?(?:transient |external |unlogged )?table (?:if not exists )?(${NAME})\s{0,40}\(` +
    String.raw`|(?:drop table (?:if exists )?|alter table [^;\n]{1,300} attach partition )(${NAME}(?:, ?${NAME}){0,999}))`,
  "gim",
);
const MARK = /[(),;<>[\]]|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`|--.*|\/\*/g;
const NO_COLUMN =
  /\s{0,200}(?:[,)>]|(?:constraint|primary|foreign|unique|check|key|index|fulltext|spatial|exclude|period|like)\b)/iy;
const OTHER_DROPS = /\balter table\b[^;]{0,300}\bdrop\b|\bdrop schema\b/i;

const keyOf = (name: string): string => name.replace(/["`[\]\s]|\b(?:public|dbo)\W{0,2}\./gi, "").toLowerCase();

/**
 * Applying a script of megabytes takes seconds, so one that leaves too many tables or columns is refused from its
 * commas alone. Only what is certain is counted; the exact count follows once it has been applied.
 */
export function refuseOversizedScript(sql: string, limits: Limits): void {
  if (sql.length < 4 * Math.min(limits.fields, limits.datasets)) return;
  const tables = new Map<string, Size>();
  const statements = new RegExp(STATEMENT);
  for (let found = statements.exec(sql); found; found = statements.exec(sql)) {
    const [, created, gone] = found;
    if (created) {
      const size = measure(sql, statements.lastIndex, limits);
      tables.set(keyOf(created), size);
      statements.lastIndex = size.end;
    } else if (gone) for (const name of gone.split(",")) tables.delete(keyOf(name));
    else statements.lastIndex = afterComment(sql, statements.lastIndex);
  }
  const sizes = [...tables.values()];
  const excess =
    (tables.size > limits.datasets && "datasets") ||
    (sizes.reduce((sum, { fields }) => sum + fields, 0) > limits.fields && "fields") ||
    (sizes.some(({ depth }) => depth > limits.depth) && "depth");
  if (excess && !OTHER_DROPS.test(sql)) throw limitError(excess, limits);
}

interface Size {
  readonly fields: number;
  readonly depth: number;
  /** The offset at which the count stopped. */
  readonly end: number;
}

/** Goes through the list of columns that starts at an offset, until it ends or passes a limit. */
function measure(sql: string, start: number, limits: Limits): Size {
  const startsColumn = (at: number): number => ((NO_COLUMN.lastIndex = at), NO_COLUMN.test(sql) ? 0 : 1);
  const open = ["table"];
  let [fields, structs, depth] = [startsColumn(start), 0, 1];
  MARK.lastIndex = start;
  while (open.length > 0 && fields <= limits.fields && depth <= limits.depth) {
    const mark = MARK.exec(sql)?.[0];
    const [at, inside] = [MARK.lastIndex, open.at(-1)];
    if (mark === undefined || mark === ";") return { fields, depth, end: mark ? at - 1 : sql.length };
    if (mark === "/*") MARK.lastIndex = afterComment(sql, at);
    else if (mark === "(" || mark === "[") open.push(mark);
    else if (mark === ")" || mark === "]") open.pop();
    else if (mark === "," && (inside === "table" || inside === "struct")) fields += startsColumn(at);
    else if (mark === ">" && (inside === "struct" || inside === "<")) structs -= open.pop() === "struct" ? 1 : 0;
    else if (mark === "<" && inside !== "(") {
      const isStruct = /struct ?<$/i.test(sql.slice(at - 8, at));
      open.push(isStruct ? "struct" : mark);
      if (isStruct) [fields, depth] = [fields + startsColumn(at), Math.max(depth, ++structs + 1)];
    }
  }
  return { fields, depth, end: MARK.lastIndex };
}
