import { isList, isObject, type Json, parseJson } from "@/lib/contract/json";
import type { Limits } from "@/lib/contract/limits";
import { START } from "@/lib/contract/problems";
import type { Document } from "./document";
import { parsePlainYaml } from "./plain-yaml";
import { refuseOversized } from "./precount";
import { parseAnyYaml } from "./yaml";

/** The documents of a YAML or JSON text, without the empty ones. Throws a `ReadError`. */
export function loadDocuments(text: string, limits: Limits): Document[] {
  if (!/^\s*(?:[{[]|\/[/*])/.test(text)) return parseYaml(asYaml(text), limits);
  refuseOversized(text, limits);
  const plain = parseJson(text);
  const json = plain === undefined ? withoutComments(text) : text;
  const value = plain ?? parseJson(json);
  if (value === undefined) return parseYaml(asYaml(text), limits);
  // `JSON.parse` is far quicker, but it hides a repeated key and moves keys that are numbers.
  if (countKeys(value) !== countColons(json)) return parseYaml(json, limits);

  let parsed: Document | undefined;
  const tree = (): Document | undefined => (parsed ??= parseYaml(json, limits)[0]);
  return [
    {
      value,
      position: (at) => tree()?.position(at) ?? START,
      spelling: (at) => tree()?.spelling(at),
      comment: () => undefined,
      heading: () => "",
    },
  ];
}

function parseYaml(text: string, limits: Limits): Document[] {
  refuseOversized(text, limits);
  const plain = parsePlainYaml(text);
  return plain ? [plain] : parseAnyYaml(text, limits);
}

/** Undoes what copying from a page or a chat does, without moving anything. */
export function asYaml(text: string): string {
  const blank = (found: string): string => " ".repeat(found.length);
  const spaced = text.includes("\u00A0") ? text.replace(/^[ \u00A0]+|(?<=[:-])\u00A0|\u00A0(?=#)/gm, blank) : text;
  return spaced.includes("```") ? spaced.replace(/^```\w*$/gm, blank) : spaced;
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at;
}

function withoutComments(text: string): string {
  let result = "";
  let copied = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === '"') at = endOfString(text, at);
    else if (text[at] === "/" && (text[at + 1] === "/" || text[at + 1] === "*")) {
      const close = text[at + 1] === "/" ? "\n" : "*/";
      const found = text.indexOf(close, at + 2);
      const end = found === -1 ? text.length : found + close.length;
      result += text.slice(copied, at) + text.slice(at, end).replace(/[^\n]/g, " ");
      [copied, at] = [end, end - 1];
    }
  }
  return result + text.slice(copied);
}

function countColons(json: string): number {
  let count = 0;
  for (let at = 0; at < json.length; at++) {
    if (json[at] === '"') at = endOfString(json, at);
    else if (json[at] === ":") count++;
  }
  return count;
}

/** Leaves out the keys that are numbers. */
function countKeys(value: Json | undefined): number {
  let count = 0;
  if (isList(value)) for (const item of value) count += countKeys(item);
  else if (isObject(value)) for (const key in value) count += countKeys(value[key]) + (/^\d+$/.test(key) ? 0 : 1);
  return count;
}
