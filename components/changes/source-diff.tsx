import { structuredPatch } from "diff";
import type { ReactNode } from "react";

const LINES: Record<string, string> = { "+": "bg-green-soft", "-": "bg-red-soft", "\\": "hidden" };
const MOST_EDITS = 2000;

export function SourceDiff({ before, after }: { before: string; after: string }): ReactNode {
  const patch = structuredPatch("", "", before, after, "", "", {
    context: 3,
    stripTrailingCr: true,
    maxEditLength: MOST_EDITS,
  });
  if (!patch) return <p className="text-muted">More than {MOST_EDITS} lines differ, which is too many to show.</p>;
  if (patch.hunks.length === 0) return <p className="text-muted">The two texts are the same.</p>;
  return (
    <pre
      role="region"
      aria-label="Source diff"
      tabIndex={0}
      className="bg-surface overflow-x-auto rounded-lg border font-mono text-[13px]/5"
    >
      <div className="w-fit min-w-full">
        {patch.hunks.map(({ newStart, lines }) => (
          <div key={newStart}>
            <div className="bg-sunken text-muted px-3 py-1">Line {newStart}</div>
            {lines.map((line, index) => (
              <div key={index} className={`px-3 ${LINES[line.charAt(0)] ?? ""}`}>
                {line.charAt(0)} {line.slice(1)}
              </div>
            ))}
          </div>
        ))}
      </div>
    </pre>
  );
}
