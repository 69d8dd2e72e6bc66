import type { Limits } from "@/lib/contract/limits";
import { limitError } from "../read-error";

type Level = "root" | "models" | "datasets" | "dataset" | "fields" | "field" | "other";
/** Counts an entry of a collection, and gives the level of what the entry holds. */
type Enter = (parent: Level, key: string | undefined) => Level;

const LINE = /^( *)(- +)?(?:([\w"'][^:#\n]{0,200}):(?= |$) *([^\s#])?|[^\s#])/gm;
const FLOW_TOKEN = /"[^"\\]*(?:\\[^][^"\\]*)*"?|'[^']*'?|#.*|[[\]{},]|[^\s[\]{},:][^[\]{},:\n]*/g;
const CHILDREN = new Set(["properties", "fields", "columns"]);

/**
 * Parsing megabytes of YAML takes seconds, so a contract with too many fields or datasets is refused from its
 * indentation and brackets alone. Only what is certain is counted; the exact count follows once the text is parsed.
 */
export function refuseOversized(text: string, limits: Limits): void {
  if (text.length < 8 * Math.min(limits.fields, limits.datasets)) return;
  const isOdcs = /(?:^|[{,]\s*)"?kind"?: *["']?DataContract/m.test(text);
  const isDcs = /(?:^|[{,]\s*)"?dataContractSpecification"?:/m.test(text);
  let open: { indent: number; level: Level }[] = [];
  let counts = { fields: 0, datasets: 0 };

  const enter: Enter = (parent, key) => {
    if (parent === "fields" || parent === "datasets") {
      if (++counts[parent] > limits[parent]) throw limitError(parent, limits);
      return parent === "fields" ? "field" : "dataset";
    }
    if (parent === "other") return "other";
    if (parent === "models") {
      // Each of dbt's models may be a contract of its own.
      counts.fields = 0;
      return "dataset";
    }
    if (parent !== "root") return CHILDREN.has(key ?? "") ? "fields" : key === "items" ? "field" : "other";
    if (isOdcs || isDcs) return key === (isDcs ? "models" : "schema") ? "datasets" : "other";
    return key === "models" ? "models" : key === "schema" || CHILDREN.has(key ?? "") ? "fields" : "other";
  };

  function enterBlock(indent: number, key: string | undefined): void {
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    open.push({ indent, level: enter(open.at(-1)?.level ?? "root", key) });
  }

  const lines = new RegExp(LINE);
  for (let line = lines.exec(text); line; line = lines.exec(text)) {
    const { 0: matched, 1: spaces = "", 2: dash = "", 3: key, 4: inline, index } = line;
    if (text.startsWith("---", index)) [open, counts] = [[], { fields: 0, datasets: 0 }];
    // A list may stand at the indentation of its own key.
    if (dash) enterBlock(spaces.length + 0.5, undefined);
    if (key !== undefined) enterBlock(spaces.length + dash.length, key);
    const holder = open.at(-1);
    if (matched.endsWith("{") || matched.endsWith("[")) {
      lines.lastIndex = countFlow(text, lines.lastIndex - 1, holder?.level ?? "root", enter);
    }
    if (holder && inline !== undefined) holder.level = "other";
  }
}

/** Goes through the brackets that open at `start`, and gives the offset after them. */
function countFlow(text: string, start: number, level: Level, enter: Enter): number {
  const open: { level: Level; isMap: boolean; entry?: Level }[] = [];
  const tokens = new RegExp(FLOW_TOKEN);
  tokens.lastIndex = start;
  for (let token = tokens.exec(text)?.[0]; token !== undefined; token = tokens.exec(text)?.[0]) {
    const top = open.at(-1);
    if (token === "}" || token === "]") open.pop();
    else if (top && token === ",") top.entry = undefined;
    else if (top && !token.startsWith("#")) {
      top.entry ??= enter(top.level, top.isMap ? token.replace(/^["']|["']$/g, "") : undefined);
    }
    if (token === "{" || token === "[") open.push({ level: top?.entry ?? level, isMap: token === "{" });
    if (open.length === 0) return tokens.lastIndex;
    // The parser refuses such nesting at once.
    if (open.length > 100_000) break;
  }
  return text.length;
}
