import type { ReactNode } from "react";
import type { Reached } from "@/lib/api/lineage";
import { BOX, layOut, type Box } from "./layout";

const MOST_LETTERS = 25;

function curve(from: Box, to: Box): string {
  const [x1, y1, x2, y2] = [from.x + BOX.width, from.y + BOX.height / 2, to.x, to.y + BOX.height / 2];
  return `M${x1} ${y1}C${x1 + 28} ${y1} ${x2 - 28} ${y2} ${x2} ${y2}`;
}

/** The names in a lineage often share their start, and differ at their end. */
function withoutMiddle(name: string): string {
  const letters = [...name];
  return letters.length > MOST_LETTERS ? `${letters.slice(0, 12).join("")}…${letters.slice(-12).join("")}` : name;
}

function NodeBox({ box: { node, x, y }, root }: { box: Box; root: string }): ReactNode {
  const state = node?.consumer ? "consumer" : node?.suggested && "unclaimed";
  const look = !node
    ? "fill-accent-soft stroke-accent"
    : `fill-surface ${node.consumer ? "stroke-accent" : node.suggested ? "stroke-amber" : "stroke-edge"}`;
  return (
    <g transform={`translate(${x} ${y})`}>
      <title>{node?.name ?? root}</title>
      <rect {...BOX} rx={6} className={look} strokeDasharray={node?.suggested ? "4 3" : undefined} />
      <text x={10} y={19} className="fill-ink text-[13px] font-medium">
        {withoutMiddle(node?.name ?? root)}
      </text>
      <text x={10} y={36} className="fill-muted text-[11px]">
        {node ? [node.kind, node.external && "external", state].filter(Boolean).join(" · ") : "this contract"}
      </text>
    </g>
  );
}

/** A picture of what the list beside it says. A phone has room only for the list. */
export function LineageGraph({ root, nodes }: { root: string; nodes: readonly Reached[] }): ReactNode {
  const { boxes, arrows, width, height } = layOut(nodes);
  return (
    <div
      role="region"
      aria-label="Graph"
      tabIndex={0}
      className="bg-surface max-h-128 overflow-auto rounded-lg border p-4 max-sm:hidden"
    >
      <svg
        role="img"
        aria-label={`What ${root} feeds. The list below says the same.`}
        width={width + 2}
        height={height + 2}
        viewBox={`-1 -1 ${width + 2} ${height + 2}`}
        className="max-w-none"
      >
        <marker id="lineage-arrow" viewBox="0 0 6 6" refX={6} refY={3} markerWidth={6} markerHeight={6} orient="auto">
          <path d="M0 0L6 3L0 6z" className="fill-edge" />
        </marker>
        {arrows.map(({ from, to }, index) => (
          <path key={index} d={curve(from, to)} fill="none" className="stroke-edge" markerEnd="url(#lineage-arrow)" />
        ))}
        {boxes.map((box, index) => (
          <NodeBox key={index} box={box} root={root} />
        ))}
      </svg>
    </div>
  );
}
