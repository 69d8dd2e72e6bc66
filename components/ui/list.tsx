import type { ReactNode } from "react";

export function List({ label, children }: { label?: string; children: ReactNode }): ReactNode {
  return (
    <ul aria-label={label} className="bg-surface divide-y rounded-lg border">
      {children}
    </ul>
  );
}

/** `aside` stands at the right, or underneath on a phone. */
export function Row({ aside, children }: { aside?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <li className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1.5 px-4 py-3">
      <div className="min-w-0 flex-1 basis-56">{children}</div>
      {aside && <div className="flex flex-wrap items-center gap-2">{aside}</div>}
    </li>
  );
}
