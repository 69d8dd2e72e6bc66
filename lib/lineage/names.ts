import type { Position } from "@/lib/contract/problems";

/** The parts of a qualified name, widest first, in lower case and without quotes. */
export type TableName = readonly string[];

/** Reads `"Prod".core.orders`, `[dbo].[orders]`, a path such as `/lake/orders`, or the wildcard `events_*`. */
export function tableName(...parts: readonly (string | undefined)[]): TableName {
  const text = parts
    .join(".")
    .normalize()
    .toLowerCase()
    .replace(/["`[\]]/g, "")
    .replace(/_?\*$/, "");
  return text.split(/[./]/).flatMap((part) => part.trim() || []);
}

/** True when the shorter name is the end of the longer: `core.orders` may be `prod.core.orders`, never `raw.orders`. */
export function mayBeSame(a: TableName, b: TableName): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  return short.length > 0 && short.every((part, index) => part === long[long.length - short.length + index]);
}

export function positionAt(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

/** Where a name first stands as a whole word. */
export function positionOfWord(text: string, word: string): Position {
  const escaped = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return positionAt(text, Math.max(0, text.search(new RegExp(`(?<!\\w)${escaped}(?!\\w)`, "i"))));
}
