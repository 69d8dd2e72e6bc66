import type { ReactNode } from "react";
import { Form, Submit } from "@/components/ui/form";
import { putConsumer } from "@/lib/api/consumers";

export function MigrateButton({
  contract,
  consumer,
  major,
}: {
  contract: string;
  consumer: string;
  major: string;
}): ReactNode {
  return (
    <Form operation={putConsumer} values={{ id: contract, consumer, major }} className="space-y-2">
      <Submit small>I have migrated</Submit>
    </Form>
  );
}
