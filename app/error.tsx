"use client";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";

export default function PageError(): ReactNode {
  return (
    <main className="mx-auto max-w-lg px-4 py-24">
      <h1 className="sr-only">Error</h1>
      <Empty
        title="This page could not be loaded"
        action={<Button onClick={() => location.reload()}>Try again</Button>}
      >
        If it happens again, an admin can find the cause in the server’s log.
      </Empty>
    </main>
  );
}
