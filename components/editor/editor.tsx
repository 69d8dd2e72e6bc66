"use client";
import dynamic from "next/dynamic";
import { useRouter } from "next/navigation";
import { useMemo, useState, useTransition, type ReactNode } from "react";
import { ChangeList } from "@/components/changes/change-list";
import { VerdictBadge } from "@/components/changes/verdict";
import { Button } from "@/components/ui/button";
import { FailureNote } from "@/components/ui/failure-note";
import { TextInput } from "@/components/ui/inputs";
import { Panel } from "@/components/ui/page";
import { send, type Failure } from "@/components/ui/send";
import { Sentence } from "@/components/ui/sentence";
import { useInBrowser } from "@/components/ui/time";
import { proposalPath } from "@/lib/api/urls";
import type { Position } from "@/lib/contract/problems";
import { readDraft } from "@/lib/edit/read-draft";
import { candidateOf, type Opening } from "./draft";
import { ProblemList } from "./problem-list";
import { ROUTES } from "./routes";
import { TeamChoice, teamOf } from "./team-choice";
import { useDraft } from "./use-draft";
import { usePreview } from "./use-preview";
import { useSettled } from "./use-settled";

const SourceView = dynamic(() => import("./source-view"));

/** The draft is in the browser's storage, so there is nothing to render on the server. */
export function Editor(opening: Opening): ReactNode {
  return useInBrowser() && <Workspace key={opening.name} {...opening} />;
}

function Workspace(opening: Opening): ReactNode {
  const { author, contract, proposal } = opening;
  const router = useRouter();
  const store = useDraft(opening);
  const { draft, update } = store;
  const text = useSettled(draft.source);
  const problems = useMemo(() => (text ? readDraft(text, contract).problems : []), [text, contract]);
  const judgement = usePreview(store, contract)?.output;
  const [cursor, setCursor] = useState<Position>();
  const [failure, setFailure] = useState<Failure>();
  const [busy, start] = useTransition();
  const team = contract ? undefined : teamOf(author, draft.team);

  async function submit(): Promise<void> {
    const input = { ...candidateOf(draft, contract), team: team?.id, id: proposal, revision: draft.saved?.revision };
    const sent = await send<{ id: string }>(proposal ? ROUTES.reviseProposal : ROUTES.propose, input);
    setFailure(sent.failure);
    if (!sent.output) return;
    store.forget();
    start(() => router.push(proposalPath(sent.output.id)));
  }

  return (
    <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_23rem]">
      <div className="min-w-0 space-y-3">
        <Button small aria-pressed>
          YAML
        </Button>
        <SourceView text={draft.source} {...{ problems, cursor }} onChange={(source) => update({ source })} />
      </div>
      <Panel className="space-y-3">
        {judgement && (
          <>
            <VerdictBadge verdict={judgement.verdict} />
            <ChangeList changes={judgement.changes} />
            {judgement.blockers.map(({ code, message }, index) => (
              <p key={index}>{code !== "summary-missing" && <Sentence>{message}</Sentence>}</p>
            ))}
          </>
        )}
        <ProblemList problems={problems} onShow={setCursor} />
        <TextInput
          label="Summary"
          value={draft.summary}
          onChange={(event) => update({ summary: event.target.value })}
        />
        {!contract && <TeamChoice author={author} team={team} onChange={(id) => update({ team: id })} />}
        <Button variant="primary" disabled={busy} onClick={() => start(submit)}>
          {proposal ? "Save revision" : "Propose"}
        </Button>
        {failure && <FailureNote failure={failure} />}
      </Panel>
    </div>
  );
}
