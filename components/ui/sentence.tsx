import type { ReactNode } from "react";

/** Shows the names that a sentence holds in `backticks` as code. Everything else stays text. */
export function Sentence({ children }: { children: string }): ReactNode {
  return children.split(/`([^`]+)`/).map((part, index) => (index % 2 === 0 ? part : <Code key={index}>{part}</Code>));
}

export function Code({ children }: { children: ReactNode }): ReactNode {
  return <code className="bg-sunken text-ink rounded px-1 py-0.5 leading-4">{children}</code>;
}

export function CodeBlock({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <pre
      role="region"
      aria-label={label}
      tabIndex={0}
      className="bg-surface overflow-auto rounded-lg border p-4 font-mono text-[13px]/5"
    >
      {children}
    </pre>
  );
}
