import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Form, Submit } from "@/components/ui/form";
import { BareSelect, type Named, optionsOf } from "@/components/ui/inputs";
import { Link } from "@/components/ui/link";
import { Time } from "@/components/ui/time";
import { claimSuggestion, dismissSuggestion, type NodeView } from "@/lib/api/lineage";
import { consumerPath } from "@/lib/api/urls";
import { loadOwnTeams } from "@/lib/server/own-teams";

/** The teams for which the reader could claim one of these. */
export async function loadClaimingTeams(nodes: readonly NodeView[]): Promise<readonly Named[]> {
  return nodes.some(({ canClaim }) => canClaim) ? loadOwnTeams() : [];
}

export function NodeName({ node: { name, consumer, url, external } }: { node: NodeView }): ReactNode {
  const className = "font-medium hover:underline";
  return (
    <>
      {consumer ? (
        <Link href={consumerPath(consumer.id)} className={className}>
          {name}
        </Link>
      ) : url ? (
        <a href={url} rel="noreferrer" className={className}>
          {name}
        </a>
      ) : (
        <span className="font-medium">{name}</span>
      )}{" "}
      {external && <Badge>External</Badge>}
    </>
  );
}

export function NodeFacts({ node, source }: { node: NodeView; source?: string }): ReactNode {
  const { kind, tool, owner, lastSeenAt } = node;
  const facts = [kind, tool !== source && tool, owner && `owned by ${owner}`, source && `from ${source}`];
  return (
    <p className="text-muted text-[13px]/5 first-letter:uppercase">
      {facts.filter(Boolean).join(" · ")} · seen <Time at={lastSeenAt} />
    </p>
  );
}

export function Claim({
  node,
  teams,
  dismissible,
}: {
  node: NodeView;
  teams: readonly Named[];
  dismissible?: boolean;
}): ReactNode {
  if (!node.canClaim || teams.length === 0) return null;
  return (
    <>
      {dismissible && node.canDismiss && (
        <Form operation={dismissSuggestion} values={{ node: node.id }}>
          <Submit small variant="quiet" aria-label={`Dismiss ${node.name}`}>
            Dismiss
          </Submit>
        </Form>
      )}
      <Form
        operation={claimSuggestion}
        values={{ node: node.id, team: teams[0]?.id }}
        then="/consumers/{id}"
        className="flex max-w-72 flex-wrap items-center justify-end gap-2"
      >
        {teams.length > 1 && (
          <BareSelect
            name="team"
            label={`Team of ${node.name}`}
            options={optionsOf(teams)}
            className="min-h-7 w-36 py-0"
          />
        )}
        <Submit small aria-label={`Claim ${node.name}`}>
          Claim
        </Submit>
      </Form>
    </>
  );
}
