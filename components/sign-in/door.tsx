import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";
import { Panel } from "@/components/ui/page";

interface DoorProps {
  title: string;
  lead?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

/** The frame of a page for someone who is not signed in. */
export function Door({ title, lead, footer, children }: DoorProps): ReactNode {
  return (
    <main className="mx-auto max-w-sm space-y-5 px-4 py-10 sm:py-24">
      <Logo />
      <Panel className="space-y-4 sm:p-6">
        <div className="space-y-1">
          <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
          {lead && <p className="text-muted">{lead}</p>}
        </div>
        {children}
      </Panel>
      {footer && <div className="text-muted space-y-1 px-1">{footer}</div>}
    </main>
  );
}
