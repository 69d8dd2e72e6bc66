import type { ReactNode } from "react";
import { Sentence } from "@/components/ui/sentence";

/** Plain text, in which a web address is a link. */
export function Runbook({ text }: { text: string }): ReactNode {
  return (
    <p className="whitespace-pre-line">
      {text.split(/(https?:\/\/\S{0,2000}[^\s.,;:)])/).map((part, index) =>
        index % 2 === 0 ? (
          <Sentence key={index}>{part}</Sentence>
        ) : (
          <a key={index} href={part} rel="noreferrer" className="link">
            {part}
          </a>
        ),
      )}
    </p>
  );
}
