import type { ReactNode } from "react";
import { CodeBlock } from "@/components/ui/sentence";

const MOST_CHARACTERS = 200_000;

/** For a page that links to the plain text too. */
export function SourceText({ text }: { text: string }): ReactNode {
  return (
    <>
      <CodeBlock label="Source">{text.slice(0, MOST_CHARACTERS)}</CodeBlock>
      {text.length > MOST_CHARACTERS && <p className="text-muted">This is only its start. Plain text has all of it.</p>}
    </>
  );
}
