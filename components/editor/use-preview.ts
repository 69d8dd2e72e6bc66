import { useEffect, useState } from "react";
import { send, type Sent } from "@/components/ui/send";
import type { Judgement } from "@/lib/api/proposals";
import { candidateOf, type Draft } from "./draft";
import { ROUTES } from "./routes";
import type { DraftStore } from "./use-draft";

export type Preview = Sent<Judgement> & { readonly of: Draft };

/** What the gate says of the draft. The last answer stays until the next one comes. */
export function usePreview({ draft }: DraftStore, contract: string | undefined): Preview | undefined {
  const [preview, setPreview] = useState<Preview>();
  useEffect(() => {
    if (draft.source.trim() === "") return setPreview(undefined);
    let wanted = true;
    const timer = setTimeout(async () => {
      const sent = await send<Judgement>(ROUTES.previewProposal, candidateOf(draft, contract));
      if (wanted) setPreview({ ...sent, of: draft });
    }, 250);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [draft.source, draft.baseVersion, draft.declaredBreaks, draft.follows, contract]);
  return preview;
}
