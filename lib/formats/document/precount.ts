import type { Limits } from "@/lib/contract/limits";
import { limitError } from "../read-error";

type Level = "root" | "datasets" | "dataset" | "fields" | "field" | "other";

const LINE = /^( *)(- +)?(?:([\w"'][^:#\n]{0,200}):(?= |$) *([^\s#])?|[^\s#])/gm;
const CHILDREN = new Set(["properties", "fields", "columns"]);

/**
 * Parsing megabytes of YAML takes seconds, so a contract with too many fields or datasets is refused from its
 * indentation alone. Only what is certain is counted; the exact count follows once the text is parsed.
 */
export function refuseOversized(text: string, limits: Limits): void {
  if (text.length < 8 * Math.min(limits.fields, limits.datasets)) return;
  const isOdcs = /^kind: *["']?DataContract/m.test(text);
  const isDcs = /^dataContractSpecification:/m.test(text);
  let open: { indent: number; level: Level }[] = [];
  let counts = { fields: 0, datasets: 0 };

  function enter(indent: number, key: string | undefined, opensBlock: boolean): void {
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const parent = open.at(-1)?.level ?? "root";
    let level: Level = "other";
    if (parent === "fields" || parent === "datasets") {
      if (++counts[parent] > limits[parent]) throw limitError(parent, limits);
      level = parent === "fields" ? "field" : "dataset";
    } else if (parent === "root") {
      if (key === (isDcs ? "models" : "schema")) level = isOdcs || isDcs ? "datasets" : "fields";
    } else if (parent !== "other") {
      level = CHILDREN.has(key ?? "") ? "fields" : key === "items" ? "field" : "other";
    }
    open.push({ indent, level: opensBlock ? level : "other" });
  }

  for (const { 1: spaces = "", 2: dash = "", 3: key, 4: inline, index } of text.matchAll(LINE)) {
    if (text.startsWith("---", index)) [open, counts] = [[], { fields: 0, datasets: 0 }];
    // A list may stand at the indentation of its own key.
    if (dash) enter(spaces.length + 0.5, undefined, true);
    if (key !== undefined) enter(spaces.length + dash.length, key, inline === undefined);
  }
}
