import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";

export default function NotFound(): ReactNode {
  return (
    <main className="mx-auto max-w-lg px-4 py-24">
      <h1 className="sr-only">Page not found</h1>
      <Empty title="There is nothing here" action={<LinkButton href="/">Go to the catalog</LinkButton>}>
        The address may be mistyped, or the page may be one that your role cannot open.
      </Empty>
    </main>
  );
}
