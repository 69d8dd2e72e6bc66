import type { ReactNode } from "react";
import { MigrateButton } from "@/components/consumer/migrate-button";
import { Form, Submit } from "@/components/ui/form";
import { Choice, TextArea, TextInput } from "@/components/ui/inputs";
import { Disclosure, Fact, Facts, Panel } from "@/components/ui/page";
import { Sentence } from "@/components/ui/sentence";
import type { SignOff } from "@/lib/api/changes";
import { signTogether, type Proposal } from "@/lib/api/proposals";
import type { Change } from "@/lib/changes/change";
import { listed } from "@/lib/contract/phrases";
import { majorOf, parseVersion } from "@/lib/contract/versions";
import { SignOffBadge, SignOffStory } from "./sign-off-state";
import { Timing } from "./timing";

interface LeadProps {
  proposal: Proposal;
  /** The reader's consumers that are in one state; they are answered together. */
  signOffs: readonly [SignOff, ...SignOff[]];
  /** Those of them that have not yet moved to the published version. */
  unmigrated: ReadonlySet<string>;
}

const MOST = 20;

/** What happens to the reader's own consumers, and their answer. */
export function LeadCard({ proposal, signOffs, unmigrated }: LeadProps): ReactNode {
  const [first] = signOffs;
  const changes = [
    ...new Map(signOffs.flatMap((signOff) => signOff.changes).map((change) => [change.message, change])).values(),
  ];
  const version = parseVersion(proposal.version);
  const answers = proposal.can.sign.includes(first.consumer) && first.state !== "waived";

  return (
    <Panel className={`space-y-4 sm:p-5 ${answers && first.state === "pending" ? "border-accent" : ""}`}>
      <div className="space-y-2">
        <h2 className="text-lg/7 font-semibold">
          This {proposal.status === "published" ? "breaks" : "would break"} {listed(signOffs.map(({ name }) => name))}
        </h2>
        <Sentences changes={changes} />
        <p className="text-[15px]">
          <Timing proposal={proposal} cutOver={changes.some((change) => change.cutOver)} />
        </p>
      </div>
      <Facts className="empty:hidden">
        {proposal.migrationNote && (
          <Fact label="What to do">
            <p className="whitespace-pre-line">
              <Sentence>{proposal.migrationNote}</Sentence>
            </p>
          </Fact>
        )}
        {first.signedBefore && (
          <Fact label="It has changed since you last answered, when it said">
            <div className="text-muted">
              <Sentences changes={first.signedBefore} />
            </div>
          </Fact>
        )}
      </Facts>
      {first.state !== "pending" && (
        <div role="status" className="space-y-1 border-t pt-4">
          <p className="text-muted">
            <SignOffBadge signOff={first} /> <SignOffStory signOff={first} />
          </p>
          {first.state === "approved" && proposal.status === "open" && proposal.newMajor && (
            <p>Once it is published, make the change on your side and say here that you have migrated.</p>
          )}
        </div>
      )}
      {version &&
        signOffs
          .filter(({ consumer }) => unmigrated.has(consumer))
          .map(({ consumer, name }) => (
            <div key={consumer} className="flex flex-wrap items-center justify-between gap-2">
              <p>{name} is still on the old version.</p>
              <MigrateButton contract={proposal.contract.id} consumer={consumer} major={majorOf(version)} />
            </div>
          ))}
      {answers && <Answers proposal={proposal} signOffs={signOffs} />}
    </Panel>
  );
}

function Sentences({ changes }: { changes: readonly Change[] }): ReactNode {
  const list = (some: readonly Change[]): ReactNode => (
    <ul className="space-y-1 text-[15px]">
      {some.map(({ message }, index) => (
        <li key={index}>
          <Sentence>{message}</Sentence>
        </li>
      ))}
    </ul>
  );
  return (
    <>
      {list(changes.slice(0, MOST))}
      {changes.length > MOST && (
        <Disclosure label={`${changes.length - MOST} more`}>{list(changes.slice(MOST))}</Disclosure>
      )}
    </>
  );
}

function Answers({ proposal: { id, newMajor }, signOffs }: Omit<LeadProps, "unmigrated">): ReactNode {
  const [{ state }] = signOffs;
  const which = (
    <div className={signOffs.length === 1 ? "hidden" : "max-h-64 overflow-y-auto"}>
      {signOffs.map(({ consumer, digest, name }) => (
        <Choice
          key={consumer + digest}
          name="consumers[]"
          data-as="json"
          value={JSON.stringify({ consumer, digest })}
          defaultChecked
          label={name}
        />
      ))}
    </div>
  );
  return (
    <div className="space-y-3">
      {state !== "approved" && (
        <Form
          operation={signTogether}
          values={{ id, decision: "approve" }}
          className="flex flex-wrap items-end gap-3 border-t pt-4"
        >
          <div className={signOffs.length === 1 ? "hidden" : "basis-full"}>{which}</div>
          {newMajor && (
            <TextInput
              type="date"
              name="migrateBy"
              label="I will migrate by (optional)"
              className="max-sm:basis-full"
            />
          )}
          <Submit variant="primary" className="max-sm:min-h-11 max-sm:w-full sm:min-w-32">
            Approve
          </Submit>
        </Form>
      )}
      {state !== "objected" && (
        <Disclosure label={state === "approved" ? "Object after all" : "Object"}>
          <Form operation={signTogether} values={{ id, decision: "object" }}>
            {which}
            <TextArea
              name="comment"
              label="Why do you object?"
              hint="It cannot be published until you approve or it no longer breaks anything of yours."
              required
            />
            <Submit>Send objection</Submit>
          </Form>
        </Disclosure>
      )}
      {state === "pending" && (
        <p className="text-muted">
          Not sure?{" "}
          <a href="#discussion" className="link">
            Ask first
          </a>
          .
        </p>
      )}
    </div>
  );
}
