import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Form, Submit } from "@/components/ui/form";
import { TextInput } from "@/components/ui/inputs";
import { List, Row } from "@/components/ui/list";
import { Disclosure, Section } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import { addPlan, finishPlan, removePlan, type Product } from "@/lib/api/products";

export function Roadmap({ product: { id, roadmap, can } }: { product: Product }): ReactNode {
  const actions = (plan: number, title: string, done: boolean): ReactNode => (
    <>
      {!done && (
        <Form operation={finishPlan} values={{ id, plan }}>
          <Submit small aria-label={`Done: ${title}`}>
            Done
          </Submit>
        </Form>
      )}
      <Form operation={removePlan} values={{ id, plan }} confirm="Take this off the roadmap?">
        <Submit small variant="quiet" aria-label={`Remove: ${title}`}>
          Remove
        </Submit>
      </Form>
    </>
  );
  return (
    <Section title="Roadmap">
      {roadmap.length === 0 ? (
        <p className="text-muted">Nothing has been announced.</p>
      ) : (
        <List label="Roadmap">
          {roadmap.map(({ id: plan, title, dueOn, done }) => (
            <Row key={plan} aside={can.edit && actions(plan, title, done)}>
              {title} {done && <Badge>Done</Badge>}
              {dueOn && !done && (
                <p className="text-muted text-[13px]/5">
                  Planned for <Time at={dueOn} />
                </p>
              )}
            </Row>
          ))}
        </List>
      )}
      {can.edit && (
        <Disclosure label="Announce a plan">
          <Form
            operation={addPlan}
            values={{ id }}
            reset
            success="Its consumers are told."
            className="flex flex-wrap items-end gap-3"
          >
            <TextInput name="title" label="What will change?" className="flex-1 basis-64" required />
            <TextInput type="date" name="dueOn" label="By (optional)" />
            <Submit>Announce</Submit>
          </Form>
        </Disclosure>
      )}
    </Section>
  );
}
