import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SourceDiff } from "@/components/changes/source-diff";
import { buttonClass } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page";
import { CodeBlock } from "@/components/ui/sentence";
import { API_ROOT, proposalPath } from "@/lib/api/urls";
import { getSource } from "@/lib/registry/contracts/versions";
import { getProposalSource } from "@/lib/registry/proposals/read";
import { load, pageInput, type PageProps } from "@/lib/server/page";
import { loadProposal } from "../load";

const [MOST_SHOWN, MOST_COMPARED] = [200_000, 2_000_000];

export const metadata: Metadata = { title: "Proposed source" };

export default async function ProposalSourcePage(props: PageProps<"id">): Promise<ReactNode> {
  const { id } = await pageInput(props);
  const [{ contract, version, baseVersion }, { text }] = await Promise.all([
    loadProposal(id),
    load(getProposalSource, { id }),
  ]);
  const base = baseVersion === null ? undefined : await load(getSource, { id: contract.id, version: baseVersion });
  return (
    <>
      <PageHeader
        title={base ? `Source, from ${baseVersion} to ${version}` : "Source"}
        back={{ href: proposalPath(id), label: `${contract.name} ${version}` }}
        actions={
          <a href={`${API_ROOT}${proposalPath(id)}/source`} className={buttonClass({})}>
            Plain text
          </a>
        }
      />
      {base && Math.max(base.text.length, text.length) <= MOST_COMPARED ? (
        <SourceDiff before={base.text} after={text} />
      ) : (
        <CodeBlock label="Source">{text.slice(0, MOST_SHOWN)}</CodeBlock>
      )}
      {text.length > (base ? MOST_COMPARED : MOST_SHOWN) && (
        <p className="text-muted">This is only its start. Plain text has all of it.</p>
      )}
    </>
  );
}
