import type { ReactNode } from "react";

const STEPS = [
  ["Show the data", "One example is enough. The fields and their types are worked out from it."],
  ["Say what it means", "A form asks who owns it, who reads it and what you promise."],
  ["Publish", "From then on, nothing that breaks a consumer is published until that consumer has signed."],
];

export function Steps(): ReactNode {
  return (
    <ol className="marker:text-muted list-decimal space-y-4 pl-6 lg:mt-14">
      {STEPS.map(([title, text]) => (
        <li key={title} className="pl-1">
          <p className="font-medium">{title}</p>
          <p className="text-muted">{text}</p>
        </li>
      ))}
    </ol>
  );
}
