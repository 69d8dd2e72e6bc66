import type { ReactNode } from "react";
import type { Failure } from "./send";
import { Sentence } from "./sentence";

export function FailureNote({ failure: { detail, blockers = [] } }: { failure: Failure }): ReactNode {
  return (
    <div role="alert" className="bg-red-soft text-red basis-full rounded-md px-3 py-2">
      <Sentence>{detail}</Sentence>
      {blockers.map(({ message }, index) => (
        <p key={index} className="text-ink">
          <Sentence>{message}</Sentence>
        </p>
      ))}
    </div>
  );
}
