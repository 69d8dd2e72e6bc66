"use client";
import { usePathname, useRouter } from "next/navigation";
import { useRef, useTransition, type ReactNode } from "react";
import { withQuery } from "@/lib/api/urls";

/** Keeps its controls in the URL as they change, so that a filtered page can be shared. */
export function FilterForm({
  label,
  className,
  children,
}: {
  label: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const [router, path] = [useRouter(), usePathname()];
  const [busy, start] = useTransition();
  const timer = useRef<number>(undefined);

  function apply(form: HTMLFormElement, delay: number): void {
    window.clearTimeout(timer.current);
    const go = (): void =>
      start(() => router.replace(withQuery(path, Object.fromEntries(new FormData(form))), { scroll: false }));
    // The reader may have followed a link in the meantime.
    timer.current = window.setTimeout(() => form.isConnected && go(), delay);
  }

  return (
    <form
      role="search"
      aria-label={label}
      aria-busy={busy}
      className={`print:hidden ${className}`}
      onChange={({ currentTarget, target }) =>
        apply(currentTarget, (target as { type?: string }).type === "search" ? 200 : 0)
      }
      onSubmit={(event) => {
        event.preventDefault();
        apply(event.currentTarget, 0);
      }}
    >
      {children}
    </form>
  );
}
