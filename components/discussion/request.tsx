import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Form, Submit } from "@/components/ui/form";
import { TextInput } from "@/components/ui/inputs";
import { Sentence } from "@/components/ui/sentence";
import { Time } from "@/components/ui/time";
import { answerRequest, type ChangeRequest } from "@/lib/api/discussion";

const STATUS = { open: "Open", taken: "Taken", declined: "Declined" };

export function RequestRow({
  contract,
  request,
  canAnswer,
}: {
  contract: string;
  request: ChangeRequest;
  canAnswer: boolean;
}): ReactNode {
  const { id, author, kind, text, status, answer, answeredBy, createdAt } = request;
  return (
    <li className="space-y-1.5 px-4 py-3">
      <div className="flex items-baseline justify-between gap-3">
        <p className="text-muted">
          <span className="text-ink font-semibold">{author.name}</span> asked for a {kind} on <Time at={createdAt} />
        </p>
        <Badge tone={status === "open" ? "accent" : "neutral"}>{STATUS[status]}</Badge>
      </div>
      <p className="whitespace-pre-line">
        <Sentence>{text}</Sentence>
      </p>
      {answeredBy && (
        <p className="text-muted border-l-2 pl-3">
          {STATUS[status]} by {answeredBy}
          {answer ? `: ${answer}` : "."}
        </p>
      )}
      {canAnswer && status === "open" && (
        <Form
          operation={answerRequest}
          values={{ id: contract, request: id }}
          className="flex flex-wrap items-end gap-2"
        >
          <TextInput name="answer" label="Your answer" className="flex-1 basis-56" />
          <Submit name="status" value="taken">
            Take it
          </Submit>
          <Submit name="status" value="declined">
            Decline
          </Submit>
        </Form>
      )}
    </li>
  );
}
