import type { ReactNode } from "react";

export const TONES = {
  neutral: "bg-sunken text-muted",
  accent: "bg-accent-soft text-accent",
  red: "bg-red-soft text-red",
  amber: "bg-amber-soft text-amber",
  green: "bg-green-soft text-green",
};
export type Tone = keyof typeof TONES;

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span
      className={`inline-block shrink-0 rounded px-1.5 align-middle font-sans text-xs/5 font-medium tracking-normal whitespace-nowrap ${TONES[tone]}`}
    >
      {children}
    </span>
  );
}
