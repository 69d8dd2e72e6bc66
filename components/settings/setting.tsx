import type { ReactNode } from "react";
import { Panel } from "@/components/ui/page";

/** One subject of a settings page: what it is on the left, its form on the right. */
export function Setting({ title, hint, children }: { title: string; hint: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section className="grid gap-x-10 gap-y-2.5 md:grid-cols-[18rem_minmax(0,1fr)]">
      <div>
        <h2 className="text-[15px] font-semibold">{title}</h2>
        <p className="text-muted">{hint}</p>
      </div>
      <Panel className="space-y-4 self-start *:max-w-2xl">{children}</Panel>
    </section>
  );
}
