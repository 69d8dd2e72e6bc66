import type { ReactNode } from "react";
import { Shell } from "@/components/shell/shell";
import { countInbox } from "@/lib/registry/inbox/inbox";
import { pageContext } from "@/lib/server/page";

export default async function SignedInLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const context = await pageContext();
  const { actor } = context;
  return (
    <Shell name={actor.personId === null ? null : actor.name} inboxCount={await countInbox(context)}>
      {children}
    </Shell>
  );
}
