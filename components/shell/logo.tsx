import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span className="inline-flex items-center gap-2 text-[15px] font-semibold tracking-tight whitespace-nowrap">
      <svg viewBox="0 0 24 24" className="size-6" aria-hidden>
        <rect width="24" height="24" rx="6" className="fill-accent" />
        <path
          d="M6.5 11l3.5 3.5L17.5 6M6.5 18h11"
          fill="none"
          className="stroke-on-accent"
          strokeWidth="2"
          strokeLinecap="round"
          strokeLinejoin="round"
        />
      </svg>
      Countersign
    </span>
  );
}
