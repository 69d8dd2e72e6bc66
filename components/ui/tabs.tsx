"use client";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { bringIntoView } from "./bring-into-view";
import { Link } from "./link";

export interface Tab {
  readonly href: string;
  readonly label: string;
  readonly count?: number;
  /** Needed only where the tabs differ by their query; otherwise the path decides. */
  readonly current?: boolean;
}

export function Tabs({ label, tabs }: { label: string; tabs: readonly Tab[] }): ReactNode {
  const path = usePathname();
  // A page beneath a tab, such as one run, keeps that tab current.
  const [nearest] = tabs
    .filter(({ href }) => `${path}/`.startsWith(`${href}/`))
    .sort((a, b) => b.href.length - a.href.length);
  return (
    <nav
      aria-label={label}
      className="-mx-4 flex gap-5 overflow-x-auto px-4 shadow-[inset_0_-1px_var(--color-line)] sm:mx-0 sm:px-0 print:hidden"
    >
      {tabs.map(({ href, label, count, current = href === nearest?.href }) => (
        <Link
          key={href}
          href={href}
          ref={current ? bringIntoView : undefined}
          scroll={false}
          aria-current={current ? "page" : undefined}
          className="text-muted hover:text-ink aria-[current]:border-accent aria-[current]:text-ink border-b-2 border-transparent py-2 font-medium whitespace-nowrap -outline-offset-2"
        >
          {label}
          {count !== undefined && (
            <span className="bg-sunken text-muted ml-1.5 rounded-full px-1.5 text-xs/5">{count}</span>
          )}
        </Link>
      ))}
    </nav>
  );
}
