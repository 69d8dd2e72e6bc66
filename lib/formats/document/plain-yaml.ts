// `js-yaml` parses about eight times as quickly as `yaml`, so it takes the usual file: one document with no anchor,
// tag or fault. `yaml` stays the judge of all else, and a property test holds the two to the same readings.
import {
  COLLECTION_STYLE,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  type Event,
  type MappingEvent,
  type ScalarEvent,
  type SequenceEvent,
} from "js-yaml";
import { put, type Json, type Scalar } from "@/lib/contract/json";
import { positionsIn } from "@/lib/contract/problems";
import { commentAfterKey, commentAfterValue } from "./comments";
import { rememberOrder, type Document, type Pointer } from "./document";

interface Node {
  readonly value: Json;
  readonly start: number;
  /** Where a comment on its line could follow; a block has no such place. */
  readonly end: number | undefined;
  /** Of an unquoted scalar. */
  readonly spelling?: string;
  readonly keys?: readonly Node[];
  readonly items?: readonly Node[];
}

class NotPlain extends Error {}

// Where the two libraries part: tabs, a stray byte-order mark, directives and loose document markers.
const UNUSUAL = /[\t\uFEFF]|^(?:%|\.\.\.| +---(?!\S))/m;

/** Undefined if the text is anything but plain, valid YAML. */
export function parsePlainYaml(text: string): Document | undefined {
  if (UNUSUAL.test(text)) return undefined;
  try {
    const root = treeOf(text, parseEvents(text, {}));
    return root.items && documentOf(root, text);
  } catch {
    return undefined;
  }
}

/** What lies between one node and the next. */
const GAP = /(?:[\s,:-]|#[^\n]*)*/y;

function treeOf(text: string, events: readonly Event[]): Node {
  let next = 1;
  let reached = 0;
  const closes = (): boolean => events[next]?.type === EVENT_ID.POP && ++next > 0;

  function node(): Node {
    const event = events[next++];
    if (!event || !("tagStart" in event) || event.tagStart >= 0 || event.anchorStart >= 0) throw new NotPlain();
    if (event.type === EVENT_ID.SCALAR) return scalar(event);
    reached = event.start + 1;
    return event.type === EVENT_ID.SEQUENCE ? list(event) : map(event);
  }

  function scalar(event: ScalarEvent): Node {
    const { style, valueStart, valueEnd } = event;
    const value = getScalarValue(text, event);
    if (valueStart < 0) return { value: null, start: reached, end: undefined, spelling: "" };
    if (style === SCALAR_STYLE.PLAIN)
      return { value: typed(value), start: valueStart, end: (reached = valueEnd), spelling: value };
    if (style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED)
      return { value, start: valueStart - 1, end: (reached = valueEnd + 1) };
    const start = afterGap();
    if (!/^[|>]-?\s/.test(text.slice(start, start + 3)) || value.trim() === "") throw new NotPlain();
    reached = valueEnd;
    return { value, start, end: undefined };
  }

  function list(event: SequenceEvent): Node {
    const items: Node[] = [];
    while (!closes()) items.push(node());
    if (items.some(({ spelling }) => spelling === "")) throw new NotPlain();
    return { value: items.map(({ value }) => value), start: event.start, end: endOf(event), items };
  }

  function map(event: MappingEvent): Node {
    const value: Record<string, Json> = {};
    const [keys, items]: [Node[], Node[]] = [[], []];
    let hasNumber = false;
    while (!closes()) {
      const [key, item] = [node(), node()];
      const name = nameOf(key);
      if (key.end === undefined || key.items || name === "<<" || Object.hasOwn(value, name)) throw new NotPlain();
      // `js-yaml` would take what trails a closing quote, as in `- "a"b: c`, for the next key.
      if (event.style === COLLECTION_STYLE.BLOCK && !opensLine(text, key.start)) throw new NotPlain();
      put(value, name, item.value);
      hasNumber ||= name.charCodeAt(0) <= 57;
      keys.push(key);
      items.push(item);
    }
    if (hasNumber) rememberOrder(value, keys.map(nameOf));
    return { value, start: event.start, end: endOf(event), keys, items };
  }

  function endOf({ style, start }: SequenceEvent | MappingEvent): number | undefined {
    if (style !== COLLECTION_STYLE.FLOW) return undefined;
    // The map in `[a: b]` has no brackets of its own.
    if (text[start] !== "[" && text[start] !== "{") throw new NotPlain();
    return (reached = afterGap() + 1);
  }

  function afterGap(): number {
    GAP.lastIndex = reached;
    GAP.test(text);
    return GAP.lastIndex;
  }

  const root = node();
  if (next < events.length - 1) throw new NotPlain();
  return root;
}

function opensLine(text: string, start: number): boolean {
  while (text[start - 1] === " " || text[start - 1] === "-") start--;
  return start === 0 || text[start - 1] === "\n";
}

function nameOf(key: Node): string {
  return key.spelling ?? String(key.value);
}

const NUMBER = /^(?:0o[0-7]+|0x[\da-fA-F]+|[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?)$/;
const WORDS = new Map<string, Scalar>([
  ...["~", "null", "Null", "NULL"].map((word) => [word, null] as const),
  ...["true", "True", "TRUE"].map((word) => [word, true] as const),
  ...["false", "False", "FALSE"].map((word) => [word, false] as const),
]);

/** YAML 1.2's core schema, but for the numbers that JSON lacks. */
function typed(plain: string): Scalar {
  const word = plain.length <= 5 ? WORDS.get(plain) : undefined;
  if (word !== undefined) return word;
  return NUMBER.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : plain;
}

function documentOf(root: Node, text: string): Document {
  const locate = positionsIn(text);
  const indexes = new Map<readonly Node[], Map<string, number>>();

  function indexIn(keys: readonly Node[], name: string): number | undefined {
    if (!indexes.has(keys)) indexes.set(keys, new Map(keys.map((key, index) => [nameOf(key), index])));
    return indexes.get(keys)?.get(name);
  }

  function find(at: Pointer): { key?: Node; node: Node; exact: boolean } {
    let [key, node]: [Node | undefined, Node] = [undefined, root];
    for (const step of at) {
      const index = node.keys ? indexIn(node.keys, String(step)) : step;
      const item = typeof index === "number" ? node.items?.[index] : undefined;
      if (!item) return { key, node, exact: false };
      [key, node] = [node.keys?.[Number(index)], item];
    }
    return { key, node, exact: true };
  }

  return {
    value: root.value,
    heading: () => text.slice(0, root.start),
    position(at) {
      const { key, node } = find(at);
      return locate((key ?? node).start);
    },
    spelling(at) {
      const { node, exact } = find(at);
      return exact ? node.spelling : undefined;
    },
    comment(at) {
      const { key, node, exact } = find(at);
      return exact ? (commentAfterKey(text, key?.end) ?? commentAfterValue(text, node.end)) : undefined;
    },
  };
}
