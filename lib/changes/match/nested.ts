import type { Field } from "@/lib/contract/model";
import { parseType } from "@/lib/contract/types";
import { ANY_KEY, mapValue } from "@/lib/formats/code/shapes";

/** An array's items, also where only the physical type tells of them: `array<int>`. */
export function itemsOf(field: Field): Field | undefined {
  if (field.items) return field.items;
  const type = parseType(field.physicalType);
  return type?.family === "array" && type.inner ? { name: "", physicalType: type.inner } : undefined;
}

/** An object's fields, also where only the physical type tells of them: `struct<a: int, b: string>`. A map has one, for its values. */
export function childrenOf(field: Field): readonly Field[] {
  if (field.fields?.length) return field.fields;
  const type = parseType(field.physicalType);
  if (type?.family === "map") {
    const [, value] = splitAtCommas(type.inner ?? "");
    return value ? [{ ...mapValue(value), name: ANY_KEY }] : [];
  }
  if (type?.family !== "record" || !type.inner) return [];
  return splitAtCommas(type.inner).map((member) => {
    const [name = ""] = /^(?:`[^`]*`|"[^"]*"|[^\s:]*)/.exec(member) ?? [];
    return { name: name.replace(/^["`]|["`]$/g, ""), physicalType: member.slice(name.length).replace(/^[\s:]+/, "") };
  });
}

/** Commas inside brackets do not count. */
export function splitAtCommas(text: string): string[] {
  const parts: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: mark, index } of text.matchAll(/[<>(),]/g)) {
    if (mark !== ",") depth += mark === "<" || mark === "(" ? 1 : -1;
    else if (depth === 0) {
      parts.push(text.slice(start, index).trim());
      start = index + 1;
    }
  }
  return [...parts, text.slice(start).trim()];
}
