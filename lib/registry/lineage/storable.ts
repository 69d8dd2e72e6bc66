import type { LineageGraph } from "@/lib/lineage/graph";
import { hashOf } from "../contracts/sources";

/** In characters of up to three bytes, so that two fit in an index entry. */
const LONGEST_KEY = 400;

function shortened(text: string): string {
  return text.length > LONGEST_KEY ? `${text.slice(0, LONGEST_KEY - 20)}…${hashOf(text).slice(0, 16)}` : text;
}

/** Other tools' names can hold what Postgres cannot store or index. They are mended, as an event is not sent again. */
export function storable({ nodes, edges }: LineageGraph): LineageGraph {
  const short = {
    nodes: nodes.map((node) => ({
      ...node,
      id: shortened(node.id),
      name: shortened(node.name),
      emails: node.emails?.map(shortened),
      tables: node.tables?.map((name) => name.map(shortened)),
    })),
    edges: edges.map((edge) => ({ ...edge, from: shortened(edge.from), to: shortened(edge.to) })),
  };
  const mend = (_: string, value: unknown): unknown =>
    typeof value === "string" ? value.replace(/[\0\p{Cs}]/gu, "\uFFFD") : value;
  return JSON.parse(JSON.stringify(short, mend)) as LineageGraph;
}
