import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useSession, type View } from "./session";

const VIEWS: readonly [View, string][] = [
  ["form", "Form"],
  ["yaml", "YAML"],
  ["diff", "Diff"],
];

export function Toolbar({ view }: { view: View }): ReactNode {
  const { draft, opening, show, undo, discard, restored, kept } = useSession();
  const isChanged = draft.source !== opening.draft.source || restored;
  return (
    <div className="flex flex-wrap items-center justify-between gap-2">
      <div role="group" aria-label="View" className="bg-sunken flex rounded-lg p-0.5">
        {VIEWS.filter(([each]) => each !== "diff" || draft.baseSource).map(([each, label]) => (
          <button
            key={each}
            type="button"
            aria-pressed={each === view}
            onClick={() => show(each)}
            className="text-muted aria-pressed:bg-surface aria-pressed:text-ink min-h-8 rounded-md px-3.5 font-medium aria-pressed:shadow-xs"
          >
            {label}
          </button>
        ))}
      </div>
      <div className="flex flex-wrap items-center gap-1">
        <span role="status" className={`mr-1 text-[13px] ${kept ? "text-muted" : "text-amber"}`}>
          {!kept
            ? "This browser cannot keep the draft"
            : restored
              ? "Your draft was restored"
              : isChanged && "Kept in this browser"}
        </span>
        {undo && view !== "yaml" && (
          <Button small variant="quiet" onClick={undo}>
            Undo
          </Button>
        )}
        {isChanged && (
          <Button
            small
            variant="quiet"
            onClick={() => window.confirm("Discard what you have written here?") && discard()}
          >
            Start over
          </Button>
        )}
      </div>
    </div>
  );
}
