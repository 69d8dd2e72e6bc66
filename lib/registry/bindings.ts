import { auditLogBindings } from "./audit-log/bindings";
import type { Binding } from "./binding";
import { catalogBindings } from "./catalog/bindings";
import { connectionBindings } from "./connections/bindings";
import { consumerBindings } from "./consumers/bindings";
import { contractBindings } from "./contracts/bindings";
import { discussionBindings } from "./discussion/bindings";
import { feedBindings } from "./feed/bindings";
import { glossaryBindings } from "./glossary/bindings";
import { inboxBindings } from "./inbox/bindings";
import { incidentBindings } from "./incidents/bindings";
import { leadBindings } from "./leads/bindings";
import { lineageBindings } from "./lineage/bindings";
import { notificationBindings } from "./notifications/bindings";
import { proposalBindings } from "./proposals/bindings";
import { peopleBindings } from "./people/bindings";
import { rotationBindings } from "./rotations/bindings";
import { runBindings } from "./runs/bindings";
import { teamBindings } from "./teams/bindings";
import { tokenBindings } from "./tokens/bindings";
import { insightBindings } from "./insights/bindings";
import { productBindings } from "./products/bindings";

/** Every operation, by the heading that it has in the API reference. Each subject's folder lists its own. */
export const subjects: Readonly<Record<string, readonly Binding[]>> = {
  Catalog: catalogBindings,
  Contracts: contractBindings,
  Proposals: proposalBindings,
  Consumers: consumerBindings,
  Discussion: discussionBindings,
  Lineage: lineageBindings,
  Glossary: glossaryBindings,
  Health: runBindings,
  Incidents: incidentBindings,
  Connections: connectionBindings,
  "On call": rotationBindings,
  "Data products": productBindings,
  Insights: insightBindings,
  Inbox: inboxBindings,
  "Feed and badges": feedBindings,
  Notifications: notificationBindings,
  Leads: leadBindings,
  People: peopleBindings,
  Teams: teamBindings,
  Tokens: tokenBindings,
  "Audit log": auditLogBindings,
};

export const bindings: readonly Binding[] = Object.values(subjects).flat();
