CREATE EXTENSION IF NOT EXISTS pg_trgm;

-- CreateEnum
CREATE TYPE "Role" AS ENUM ('viewer', 'member', 'admin');

-- CreateEnum
CREATE TYPE "RequestStatus" AS ENUM ('open', 'taken', 'declined');

-- CreateEnum
CREATE TYPE "MailChoice" AS ENUM ('all', 'urgent', 'none');

-- CreateEnum
CREATE TYPE "Mode" AS ENUM ('warn', 'block');

-- CreateEnum
CREATE TYPE "MajorStatus" AS ENUM ('active', 'deprecated', 'retired');

-- CreateEnum
CREATE TYPE "ProposalStatus" AS ENUM ('draft', 'open', 'published', 'withdrawn');

-- CreateEnum
CREATE TYPE "Decision" AS ENUM ('approve', 'object', 'waive', 'lapse');

-- CreateEnum
CREATE TYPE "LinkPurpose" AS ENUM ('setup', 'invitation', 'reset', 'signIn');

-- CreateTable
CREATE TABLE "Person" (
    "id" SERIAL NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" "Role" NOT NULL,
    "passwordHash" TEXT,
    "ssoSubject" TEXT,
    "lastSignInAt" TIMESTAMPTZ(3),
    "sessionEpoch" INTEGER NOT NULL DEFAULT 0,
    "deactivatedAt" TIMESTAMPTZ(3),
    "awayUntil" TIMESTAMPTZ(3),
    "standInId" INTEGER,
    "mail" "MailChoice" NOT NULL DEFAULT 'all',
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Person_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Team" (
    "id" SERIAL NOT NULL,
    "slug" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "mode" "Mode" NOT NULL DEFAULT 'block',
    "groups" TEXT[] DEFAULT ARRAY[]::TEXT[],

    CONSTRAINT "Team_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Membership" (
    "personId" INTEGER NOT NULL,
    "teamId" INTEGER NOT NULL,
    "fromGroup" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Membership_pkey" PRIMARY KEY ("personId","teamId")
);

-- CreateTable
CREATE TABLE "Token" (
    "id" SERIAL NOT NULL,
    "hash" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "personId" INTEGER,
    "teamId" INTEGER,
    "scopes" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expiresAt" TIMESTAMPTZ(3),
    "revokedAt" TIMESTAMPTZ(3),
    "lastUsedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Token_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Comment" (
    "id" SERIAL NOT NULL,
    "proposalId" TEXT NOT NULL,
    "personId" INTEGER NOT NULL,
    "about" JSONB,
    "text" TEXT NOT NULL,
    "mentioned" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Comment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ChangeRequest" (
    "id" SERIAL NOT NULL,
    "contractId" INTEGER NOT NULL,
    "personId" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "status" "RequestStatus" NOT NULL DEFAULT 'open',
    "answer" TEXT,
    "answeredBy" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "ChangeRequest_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Term" (
    "id" SERIAL NOT NULL,
    "slug" TEXT NOT NULL,
    "teamId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "definition" TEXT,
    "formula" TEXT,
    "unit" TEXT,
    "links" TEXT[],
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,
    "removedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Term_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "IndexedField" (
    "id" SERIAL NOT NULL,
    "majorId" INTEGER NOT NULL,
    "dataset" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "column" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "term" TEXT,
    "boundTo" TEXT[],
    "senses" JSONB,
    "description" TEXT,

    CONSTRAINT "IndexedField_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TermProposal" (
    "id" TEXT NOT NULL,
    "termId" INTEGER NOT NULL,
    "teamId" INTEGER NOT NULL,
    "status" "ProposalStatus" NOT NULL,
    "authors" TEXT[],
    "summary" TEXT NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "before" JSONB NOT NULL,
    "after" JSONB NOT NULL,
    "frozen" JSONB,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "TermProposal_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TermSignOff" (
    "id" SERIAL NOT NULL,
    "proposalId" TEXT NOT NULL,
    "consumerId" INTEGER NOT NULL,
    "personId" INTEGER,
    "decision" "Decision" NOT NULL,
    "digest" TEXT NOT NULL,
    "impact" JSONB NOT NULL,
    "comment" TEXT,
    "overrules" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "TermSignOff_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "TermAsk" (
    "proposalId" TEXT NOT NULL,
    "consumerId" INTEGER NOT NULL,
    "digest" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "askedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "TermAsk_pkey" PRIMARY KEY ("proposalId","consumerId")
);

-- CreateTable
CREATE TABLE "LineageNode" (
    "id" TEXT NOT NULL,
    "facts" JSONB NOT NULL,
    "emails" TEXT[],
    "unresolved" BOOLEAN NOT NULL,
    "table" TEXT,
    "lastSeenAt" TIMESTAMPTZ(3) NOT NULL,
    "consumerId" INTEGER,
    "dismissedAt" TIMESTAMPTZ(3),
    "told" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "LineageNode_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LineageName" (
    "nodeId" TEXT NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "LineageName_pkey" PRIMARY KEY ("nodeId","name")
);

-- CreateTable
CREATE TABLE "LineageLink" (
    "fromId" TEXT NOT NULL,
    "toId" TEXT NOT NULL,
    "edges" JSONB NOT NULL,

    CONSTRAINT "LineageLink_pkey" PRIMARY KEY ("fromId","toId")
);

-- CreateTable
CREATE TABLE "ContractTrace" (
    "contractId" INTEGER NOT NULL,
    "names" TEXT[],
    "nodeIds" TEXT[],
    "stale" BOOLEAN NOT NULL,

    CONSTRAINT "ContractTrace_pkey" PRIMARY KEY ("contractId")
);

-- CreateTable
CREATE TABLE "Reach" (
    "majorId" INTEGER NOT NULL,
    "nodeId" TEXT NOT NULL,
    "contractId" INTEGER NOT NULL,
    "newest" BOOLEAN NOT NULL,
    "depth" INTEGER NOT NULL,
    "suggested" BOOLEAN NOT NULL,
    "source" TEXT NOT NULL,
    "ways" JSONB NOT NULL,
    "places" TEXT[],
    "within" TEXT[],
    "personal" TEXT[],

    CONSTRAINT "Reach_pkey" PRIMARY KEY ("majorId","nodeId")
);

-- CreateTable
CREATE TABLE "PersonalField" (
    "contractId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "dataset" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "classification" TEXT,

    CONSTRAINT "PersonalField_pkey" PRIMARY KEY ("contractId","position")
);

-- CreateTable
CREATE TABLE "Connection" (
    "id" SERIAL NOT NULL,
    "slug" TEXT NOT NULL,
    "sealedAddress" TEXT NOT NULL,
    "place" TEXT NOT NULL,
    "teamIds" INTEGER[],
    "samples" BOOLEAN NOT NULL,
    "sqlRules" BOOLEAN NOT NULL,

    CONSTRAINT "Connection_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Monitor" (
    "contractId" INTEGER NOT NULL,
    "connectionId" INTEGER,
    "path" TEXT,
    "schedule" TEXT,
    "nextRunAt" TIMESTAMPTZ(3),
    "testing" BOOLEAN NOT NULL DEFAULT false,
    "staleAfterMinutes" INTEGER,
    "respondMinutes" INTEGER,
    "runbook" TEXT,
    "alertKeyHash" TEXT,

    CONSTRAINT "Monitor_pkey" PRIMARY KEY ("contractId")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL,
    "contractId" INTEGER NOT NULL,
    "source" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "status" TEXT NOT NULL,
    "counts" JSONB NOT NULL,
    "results" JSONB NOT NULL,
    "error" TEXT,
    "url" TEXT,

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "HealthDay" (
    "contractId" INTEGER NOT NULL,
    "day" DATE NOT NULL,
    "passed" INTEGER NOT NULL DEFAULT 0,
    "failed" INTEGER NOT NULL DEFAULT 0,
    "fresh" INTEGER NOT NULL DEFAULT 0,
    "late" INTEGER NOT NULL DEFAULT 0,
    "rowCounts" JSONB NOT NULL DEFAULT '[]',

    CONSTRAINT "HealthDay_pkey" PRIMARY KEY ("contractId","day")
);

-- CreateTable
CREATE TABLE "Incident" (
    "id" SERIAL NOT NULL,
    "contractId" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "failures" JSONB NOT NULL,
    "consumerIds" INTEGER[],
    "openedAt" TIMESTAMPTZ(3) NOT NULL,
    "respondBy" TIMESTAMPTZ(3) NOT NULL,
    "respondedAt" TIMESTAMPTZ(3),
    "fixBy" TIMESTAMPTZ(3),
    "resolvedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Incident_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "IncidentEntry" (
    "id" SERIAL NOT NULL,
    "incidentId" INTEGER NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "kind" TEXT NOT NULL,
    "author" TEXT,
    "text" TEXT NOT NULL,

    CONSTRAINT "IncidentEntry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Rotation" (
    "teamId" INTEGER NOT NULL,
    "personIds" INTEGER[],
    "startsAt" TIMESTAMPTZ(3) NOT NULL,
    "shiftDays" INTEGER NOT NULL,
    "timeZone" TEXT NOT NULL,
    "sealedPagerDutyKey" TEXT,

    CONSTRAINT "Rotation_pkey" PRIMARY KEY ("teamId")
);

-- CreateTable
CREATE TABLE "RotationOverride" (
    "id" SERIAL NOT NULL,
    "teamId" INTEGER NOT NULL,
    "personId" INTEGER NOT NULL,
    "from" TIMESTAMPTZ(3) NOT NULL,
    "until" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "RotationOverride_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Channel" (
    "id" SERIAL NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "personId" INTEGER,
    "teamId" INTEGER,
    "contractId" INTEGER,
    "address" TEXT NOT NULL,
    "signingKey" TEXT,
    "host" TEXT NOT NULL,
    "trusted" BOOLEAN NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "disabledAt" TIMESTAMPTZ(3),

    CONSTRAINT "Channel_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Notification" (
    "id" SERIAL NOT NULL,
    "personId" INTEGER,
    "channelId" INTEGER,
    "key" TEXT,
    "message" JSONB NOT NULL,
    "held" BOOLEAN NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "readAt" TIMESTAMPTZ(3),

    CONSTRAINT "Notification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Follow" (
    "personId" INTEGER NOT NULL,
    "contractId" INTEGER NOT NULL,

    CONSTRAINT "Follow_pkey" PRIMARY KEY ("personId","contractId")
);

-- CreateTable
CREATE TABLE "NotificationRules" (
    "id" INTEGER NOT NULL,
    "allowedHosts" TEXT[],
    "privacyContact" TEXT,

    CONSTRAINT "NotificationRules_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Product" (
    "id" SERIAL NOT NULL,
    "slug" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "teamId" INTEGER NOT NULL,
    "ownerId" INTEGER,
    "description" TEXT,
    "support" TEXT,
    "runbook" TEXT,

    CONSTRAINT "Product_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ProductPlan" (
    "id" SERIAL NOT NULL,
    "productId" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "dueOn" DATE,
    "doneAt" TIMESTAMPTZ(3),

    CONSTRAINT "ProductPlan_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Rating" (
    "productId" INTEGER NOT NULL,
    "personId" INTEGER NOT NULL,
    "score" INTEGER NOT NULL,
    "comment" TEXT,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Rating_pkey" PRIMARY KEY ("productId","personId")
);

-- CreateTable
CREATE TABLE "Contract" (
    "id" SERIAL NOT NULL,
    "slug" TEXT NOT NULL,
    "teamId" INTEGER NOT NULL,
    "offeredTeamId" INTEGER,
    "mode" "Mode" NOT NULL,
    "version" TEXT,
    "name" TEXT NOT NULL,
    "purpose" TEXT,
    "domain" TEXT,
    "tags" TEXT[],
    "personal" BOOLEAN NOT NULL DEFAULT false,
    "consumerCount" INTEGER NOT NULL DEFAULT 0,
    "publishedAt" TIMESTAMPTZ(3),
    "productId" INTEGER,
    "fileUrl" TEXT,
    "codeCheckedAt" TIMESTAMPTZ(3),
    "dataCheckedAt" TIMESTAMPTZ(3),
    "staleAt" TIMESTAMPTZ(3),
    "inIncident" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Contract_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Source" (
    "hash" TEXT NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "Source_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "Major" (
    "id" SERIAL NOT NULL,
    "contractId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "status" "MajorStatus" NOT NULL DEFAULT 'active',
    "sunsetAt" TIMESTAMPTZ(3),
    "retiredAt" TIMESTAMPTZ(3),

    CONSTRAINT "Major_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Version" (
    "id" SERIAL NOT NULL,
    "contractId" INTEGER NOT NULL,
    "majorId" INTEGER NOT NULL,
    "proposalId" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "baseVersion" TEXT,
    "sourceHash" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "migrationNote" TEXT,
    "verdict" TEXT NOT NULL,
    "changes" JSONB NOT NULL,
    "signOffs" JSONB NOT NULL,
    "authors" TEXT[],
    "publishedBy" TEXT NOT NULL,
    "publishedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Version_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Proposal" (
    "id" TEXT NOT NULL,
    "contractId" INTEGER NOT NULL,
    "teamId" INTEGER NOT NULL,
    "status" "ProposalStatus" NOT NULL,
    "authors" TEXT[],
    "branch" TEXT,
    "pullRequestUrl" TEXT,
    "commit" TEXT,
    "commitStatus" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,
    "version" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "verdict" TEXT NOT NULL DEFAULT 'none',
    "blockerCount" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Proposal_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Revision" (
    "id" SERIAL NOT NULL,
    "proposalId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "sourceHash" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "version" TEXT NOT NULL,
    "baseVersion" TEXT,
    "summary" TEXT NOT NULL,
    "migrationNote" TEXT,
    "declaredBreaks" JSONB NOT NULL,
    "noticeDays" INTEGER,
    "author" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Revision_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SignOff" (
    "id" SERIAL NOT NULL,
    "proposalId" TEXT NOT NULL,
    "consumerId" INTEGER NOT NULL,
    "personId" INTEGER,
    "decision" "Decision" NOT NULL,
    "digest" TEXT NOT NULL,
    "impact" JSONB NOT NULL,
    "comment" TEXT,
    "migrateBy" TIMESTAMPTZ(3),
    "overrules" TEXT[],
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "SignOff_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Ask" (
    "proposalId" TEXT NOT NULL,
    "consumerId" INTEGER NOT NULL,
    "digest" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "askedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Ask_pkey" PRIMARY KEY ("proposalId","consumerId")
);

-- CreateTable
CREATE TABLE "Consumer" (
    "id" SERIAL NOT NULL,
    "slug" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "kind" TEXT,
    "url" TEXT,
    "note" TEXT,
    "external" BOOLEAN NOT NULL DEFAULT false,
    "teamId" INTEGER,
    "claimedAt" TIMESTAMPTZ(3),
    "seededBy" TEXT[],

    CONSTRAINT "Consumer_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Lead" (
    "consumerId" INTEGER NOT NULL,
    "personId" INTEGER NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL,
    "selfAppointed" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Lead_pkey" PRIMARY KEY ("consumerId","personId")
);

-- CreateTable
CREATE TABLE "Usage" (
    "id" SERIAL NOT NULL,
    "consumerId" INTEGER NOT NULL,
    "contractId" INTEGER NOT NULL,
    "majorId" INTEGER NOT NULL,
    "everyField" BOOLEAN NOT NULL DEFAULT true,
    "migrateBy" TIMESTAMPTZ(3),
    "endedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Usage_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Dependency" (
    "id" SERIAL NOT NULL,
    "usageId" INTEGER NOT NULL,
    "dataset" TEXT,
    "path" TEXT,
    "expects" JSONB,
    "source" TEXT NOT NULL,
    "lastSeenAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Dependency_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuditEvent" (
    "id" SERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "type" TEXT NOT NULL,
    "personId" INTEGER,
    "tokenId" INTEGER,
    "contractId" INTEGER,
    "proposalId" TEXT,
    "consumerId" INTEGER,
    "data" JSONB NOT NULL,

    CONSTRAINT "AuditEvent_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Job" (
    "id" SERIAL NOT NULL,
    "kind" TEXT NOT NULL,
    "key" TEXT,
    "payload" JSONB NOT NULL,
    "runAt" TIMESTAMPTZ(3) NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "leasedUntil" TIMESTAMPTZ(3),
    "lastError" TEXT,
    "doneAt" TIMESTAMPTZ(3),
    "failedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Job_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SearchDocument" (
    "contractId" INTEGER NOT NULL,
    "slug" TEXT NOT NULL,
    "consumerCount" INTEGER NOT NULL,
    "words" tsvector NOT NULL,

    CONSTRAINT "SearchDocument_pkey" PRIMARY KEY ("contractId")
);

-- CreateTable
CREATE TABLE "SearchPart" (
    "id" SERIAL NOT NULL,
    "contractId" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "names" TEXT[],
    "words" TEXT[],

    CONSTRAINT "SearchPart_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SearchWord" (
    "word" TEXT NOT NULL,

    CONSTRAINT "SearchWord_pkey" PRIMARY KEY ("word")
);

-- CreateTable
CREATE TABLE "SearchFilter" (
    "kind" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "SearchFilter_pkey" PRIMARY KEY ("kind","value")
);

-- CreateTable
CREATE TABLE "Link" (
    "hash" TEXT NOT NULL,
    "purpose" "LinkPurpose" NOT NULL,
    "personId" INTEGER,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Link_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "RateCount" (
    "key" TEXT NOT NULL,
    "until" TIMESTAMPTZ(3) NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "RateCount_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "SignInRules" (
    "id" INTEGER NOT NULL,
    "guestsCanRead" BOOLEAN NOT NULL DEFAULT false,
    "newcomerRole" "Role" DEFAULT 'viewer',
    "requireSso" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "SignInRules_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Schema" (
    "id" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "serialized" TEXT,
    "metadata" JSONB,
    "fingerprint" TEXT NOT NULL,

    CONSTRAINT "Schema_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SchemaReference" (
    "schemaId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "targetId" INTEGER NOT NULL,

    CONSTRAINT "SchemaReference_pkey" PRIMARY KEY ("schemaId","position")
);

-- CreateTable
CREATE TABLE "SubjectVersion" (
    "subject" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "schemaId" INTEGER NOT NULL,
    "deleted" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "SubjectVersion_pkey" PRIMARY KEY ("subject","version")
);

-- CreateTable
CREATE TABLE "SubjectSettings" (
    "subject" TEXT NOT NULL,
    "compatibility" TEXT,
    "mode" TEXT,

    CONSTRAINT "SubjectSettings_pkey" PRIMARY KEY ("subject")
);

-- CreateIndex
CREATE UNIQUE INDEX "Person_email_key" ON "Person"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Person_ssoSubject_key" ON "Person"("ssoSubject");

-- CreateIndex
CREATE INDEX "Person_standInId_idx" ON "Person"("standInId");

-- CreateIndex
CREATE UNIQUE INDEX "Team_slug_key" ON "Team"("slug");

-- CreateIndex
CREATE INDEX "Membership_teamId_idx" ON "Membership"("teamId");

-- CreateIndex
CREATE UNIQUE INDEX "Token_hash_key" ON "Token"("hash");

-- CreateIndex
CREATE INDEX "Token_personId_idx" ON "Token"("personId");

-- CreateIndex
CREATE INDEX "Token_teamId_idx" ON "Token"("teamId");

-- CreateIndex
CREATE INDEX "Comment_proposalId_idx" ON "Comment"("proposalId");

-- CreateIndex
CREATE INDEX "Comment_personId_idx" ON "Comment"("personId");

-- CreateIndex
CREATE INDEX "ChangeRequest_contractId_idx" ON "ChangeRequest"("contractId");

-- CreateIndex
CREATE INDEX "ChangeRequest_personId_idx" ON "ChangeRequest"("personId");

-- CreateIndex
CREATE INDEX "ChangeRequest_status_idx" ON "ChangeRequest"("status");

-- CreateIndex
CREATE UNIQUE INDEX "Term_slug_key" ON "Term"("slug");

-- CreateIndex
CREATE INDEX "Term_teamId_idx" ON "Term"("teamId");

-- CreateIndex
CREATE INDEX "IndexedField_majorId_idx" ON "IndexedField"("majorId");

-- CreateIndex
CREATE INDEX "IndexedField_column_idx" ON "IndexedField"("column");

-- CreateIndex
CREATE INDEX "IndexedField_boundTo_idx" ON "IndexedField" USING GIN ("boundTo");

-- CreateIndex
CREATE INDEX "TermProposal_termId_createdAt_idx" ON "TermProposal"("termId", "createdAt");

-- CreateIndex
CREATE INDEX "TermProposal_status_idx" ON "TermProposal"("status");

-- CreateIndex
CREATE INDEX "TermSignOff_proposalId_idx" ON "TermSignOff"("proposalId");

-- CreateIndex
CREATE INDEX "TermSignOff_consumerId_idx" ON "TermSignOff"("consumerId");

-- CreateIndex
CREATE INDEX "TermSignOff_personId_idx" ON "TermSignOff"("personId");

-- CreateIndex
CREATE INDEX "TermAsk_consumerId_idx" ON "TermAsk"("consumerId");

-- CreateIndex
CREATE INDEX "LineageNode_consumerId_idx" ON "LineageNode"("consumerId");

-- CreateIndex
CREATE INDEX "LineageNode_unresolved_id_idx" ON "LineageNode"("unresolved", "id");

-- CreateIndex
CREATE INDEX "LineageNode_emails_idx" ON "LineageNode" USING GIN ("emails");

-- CreateIndex
CREATE INDEX "LineageName_name_idx" ON "LineageName"("name");

-- CreateIndex
CREATE INDEX "LineageLink_toId_idx" ON "LineageLink"("toId");

-- CreateIndex
CREATE INDEX "ContractTrace_names_idx" ON "ContractTrace" USING GIN ("names");

-- CreateIndex
CREATE INDEX "ContractTrace_stale_idx" ON "ContractTrace"("stale");

-- CreateIndex
CREATE INDEX "Reach_nodeId_idx" ON "Reach"("nodeId");

-- CreateIndex
CREATE INDEX "Reach_contractId_idx" ON "Reach"("contractId");

-- CreateIndex
CREATE UNIQUE INDEX "Connection_slug_key" ON "Connection"("slug");

-- CreateIndex
CREATE INDEX "Monitor_connectionId_idx" ON "Monitor"("connectionId");

-- CreateIndex
CREATE INDEX "Monitor_nextRunAt_idx" ON "Monitor"("nextRunAt");

-- CreateIndex
CREATE INDEX "Run_contractId_at_idx" ON "Run"("contractId", "at" DESC);

-- CreateIndex
CREATE INDEX "Run_at_idx" ON "Run"("at");

-- CreateIndex
CREATE INDEX "HealthDay_day_idx" ON "HealthDay"("day");

-- CreateIndex
CREATE INDEX "Incident_contractId_resolvedAt_idx" ON "Incident"("contractId", "resolvedAt");

-- CreateIndex
CREATE INDEX "Incident_resolvedAt_id_idx" ON "Incident"("resolvedAt", "id");

-- CreateIndex
CREATE INDEX "IncidentEntry_incidentId_idx" ON "IncidentEntry"("incidentId");

-- CreateIndex
CREATE INDEX "RotationOverride_teamId_idx" ON "RotationOverride"("teamId");

-- CreateIndex
CREATE INDEX "Channel_personId_idx" ON "Channel"("personId");

-- CreateIndex
CREATE INDEX "Channel_teamId_idx" ON "Channel"("teamId");

-- CreateIndex
CREATE INDEX "Channel_contractId_idx" ON "Channel"("contractId");

-- CreateIndex
CREATE INDEX "Notification_personId_id_idx" ON "Notification"("personId", "id");

-- CreateIndex
CREATE INDEX "Notification_held_idx" ON "Notification"("held");

-- CreateIndex
CREATE UNIQUE INDEX "Notification_personId_key_key" ON "Notification"("personId", "key");

-- CreateIndex
CREATE UNIQUE INDEX "Notification_channelId_key_key" ON "Notification"("channelId", "key");

-- CreateIndex
CREATE INDEX "Follow_contractId_idx" ON "Follow"("contractId");

-- CreateIndex
CREATE UNIQUE INDEX "Product_slug_key" ON "Product"("slug");

-- CreateIndex
CREATE INDEX "Product_teamId_idx" ON "Product"("teamId");

-- CreateIndex
CREATE INDEX "Product_ownerId_idx" ON "Product"("ownerId");

-- CreateIndex
CREATE INDEX "ProductPlan_productId_idx" ON "ProductPlan"("productId");

-- CreateIndex
CREATE INDEX "Rating_personId_idx" ON "Rating"("personId");

-- CreateIndex
CREATE UNIQUE INDEX "Contract_slug_key" ON "Contract"("slug");

-- CreateIndex
CREATE INDEX "Contract_teamId_idx" ON "Contract"("teamId");

-- CreateIndex
CREATE INDEX "Contract_offeredTeamId_idx" ON "Contract"("offeredTeamId");

-- CreateIndex
CREATE INDEX "Contract_productId_idx" ON "Contract"("productId");

-- CreateIndex
CREATE INDEX "Contract_consumerCount_slug_idx" ON "Contract"("consumerCount" DESC, "slug");

-- CreateIndex
CREATE INDEX "Major_status_sunsetAt_idx" ON "Major"("status", "sunsetAt");

-- CreateIndex
CREATE UNIQUE INDEX "Major_contractId_name_key" ON "Major"("contractId", "name");

-- CreateIndex
CREATE UNIQUE INDEX "Version_proposalId_key" ON "Version"("proposalId");

-- CreateIndex
CREATE INDEX "Version_majorId_idx" ON "Version"("majorId");

-- CreateIndex
CREATE INDEX "Version_sourceHash_idx" ON "Version"("sourceHash");

-- CreateIndex
CREATE UNIQUE INDEX "Version_contractId_version_key" ON "Version"("contractId", "version");

-- CreateIndex
CREATE INDEX "Proposal_contractId_status_idx" ON "Proposal"("contractId", "status");

-- CreateIndex
CREATE INDEX "Proposal_teamId_status_idx" ON "Proposal"("teamId", "status");

-- CreateIndex
CREATE INDEX "Proposal_status_blockerCount_idx" ON "Proposal"("status", "blockerCount");

-- CreateIndex
CREATE INDEX "Proposal_status_updatedAt_id_idx" ON "Proposal"("status", "updatedAt" DESC, "id");

-- CreateIndex
CREATE INDEX "Revision_sourceHash_idx" ON "Revision"("sourceHash");

-- CreateIndex
CREATE UNIQUE INDEX "Revision_proposalId_number_key" ON "Revision"("proposalId", "number");

-- CreateIndex
CREATE INDEX "SignOff_proposalId_idx" ON "SignOff"("proposalId");

-- CreateIndex
CREATE INDEX "SignOff_consumerId_idx" ON "SignOff"("consumerId");

-- CreateIndex
CREATE INDEX "SignOff_personId_idx" ON "SignOff"("personId");

-- CreateIndex
CREATE INDEX "Ask_consumerId_idx" ON "Ask"("consumerId");

-- CreateIndex
CREATE UNIQUE INDEX "Consumer_slug_key" ON "Consumer"("slug");

-- CreateIndex
CREATE INDEX "Consumer_teamId_idx" ON "Consumer"("teamId");

-- CreateIndex
CREATE INDEX "Consumer_name_idx" ON "Consumer" USING GIN ("name" gin_trgm_ops);

-- CreateIndex
CREATE INDEX "Lead_personId_idx" ON "Lead"("personId");

-- CreateIndex
CREATE INDEX "Usage_consumerId_idx" ON "Usage"("consumerId");

-- CreateIndex
CREATE INDEX "Usage_majorId_idx" ON "Usage"("majorId");

-- CreateIndex
CREATE UNIQUE INDEX "Usage_contractId_consumerId_key" ON "Usage"("contractId", "consumerId");

-- CreateIndex
CREATE INDEX "Dependency_usageId_idx" ON "Dependency"("usageId");

-- CreateIndex
CREATE INDEX "AuditEvent_type_id_idx" ON "AuditEvent"("type", "id");

-- CreateIndex
CREATE INDEX "AuditEvent_personId_id_idx" ON "AuditEvent"("personId", "id");

-- CreateIndex
CREATE INDEX "AuditEvent_tokenId_idx" ON "AuditEvent"("tokenId");

-- CreateIndex
CREATE INDEX "AuditEvent_contractId_id_idx" ON "AuditEvent"("contractId", "id");

-- CreateIndex
CREATE INDEX "AuditEvent_proposalId_id_idx" ON "AuditEvent"("proposalId", "id");

-- CreateIndex
CREATE INDEX "AuditEvent_consumerId_id_idx" ON "AuditEvent"("consumerId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Job_key_key" ON "Job"("key");

-- CreateIndex
CREATE INDEX "Job_doneAt_failedAt_runAt_idx" ON "Job"("doneAt", "failedAt", "runAt");

-- CreateIndex
CREATE INDEX "Job_kind_id_idx" ON "Job"("kind", "id");

-- CreateIndex
CREATE INDEX "SearchDocument_words_idx" ON "SearchDocument" USING GIN ("words");

-- CreateIndex
CREATE INDEX "SearchDocument_consumerCount_slug_idx" ON "SearchDocument"("consumerCount" DESC, "slug");

-- CreateIndex
CREATE INDEX "SearchPart_contractId_idx" ON "SearchPart"("contractId");

-- CreateIndex
CREATE INDEX "SearchWord_word_idx" ON "SearchWord" USING GIN ("word" gin_trgm_ops);

-- CreateIndex
CREATE INDEX "Link_personId_idx" ON "Link"("personId");

-- CreateIndex
CREATE INDEX "Schema_fingerprint_idx" ON "Schema"("fingerprint");

-- CreateIndex
CREATE INDEX "SchemaReference_targetId_idx" ON "SchemaReference"("targetId");

-- CreateIndex
CREATE INDEX "SubjectVersion_schemaId_idx" ON "SubjectVersion"("schemaId");

-- AddForeignKey
ALTER TABLE "Person" ADD CONSTRAINT "Person_standInId_fkey" FOREIGN KEY ("standInId") REFERENCES "Person"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Token" ADD CONSTRAINT "Token_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Token" ADD CONSTRAINT "Token_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Comment" ADD CONSTRAINT "Comment_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Comment" ADD CONSTRAINT "Comment_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ChangeRequest" ADD CONSTRAINT "ChangeRequest_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ChangeRequest" ADD CONSTRAINT "ChangeRequest_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Term" ADD CONSTRAINT "Term_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "IndexedField" ADD CONSTRAINT "IndexedField_majorId_fkey" FOREIGN KEY ("majorId") REFERENCES "Major"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TermProposal" ADD CONSTRAINT "TermProposal_termId_fkey" FOREIGN KEY ("termId") REFERENCES "Term"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TermSignOff" ADD CONSTRAINT "TermSignOff_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "TermProposal"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TermSignOff" ADD CONSTRAINT "TermSignOff_consumerId_fkey" FOREIGN KEY ("consumerId") REFERENCES "Consumer"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TermSignOff" ADD CONSTRAINT "TermSignOff_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TermAsk" ADD CONSTRAINT "TermAsk_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "TermProposal"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TermAsk" ADD CONSTRAINT "TermAsk_consumerId_fkey" FOREIGN KEY ("consumerId") REFERENCES "Consumer"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LineageNode" ADD CONSTRAINT "LineageNode_consumerId_fkey" FOREIGN KEY ("consumerId") REFERENCES "Consumer"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LineageName" ADD CONSTRAINT "LineageName_nodeId_fkey" FOREIGN KEY ("nodeId") REFERENCES "LineageNode"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ContractTrace" ADD CONSTRAINT "ContractTrace_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reach" ADD CONSTRAINT "Reach_majorId_fkey" FOREIGN KEY ("majorId") REFERENCES "Major"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reach" ADD CONSTRAINT "Reach_nodeId_fkey" FOREIGN KEY ("nodeId") REFERENCES "LineageNode"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reach" ADD CONSTRAINT "Reach_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PersonalField" ADD CONSTRAINT "PersonalField_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Monitor" ADD CONSTRAINT "Monitor_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Monitor" ADD CONSTRAINT "Monitor_connectionId_fkey" FOREIGN KEY ("connectionId") REFERENCES "Connection"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HealthDay" ADD CONSTRAINT "HealthDay_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Incident" ADD CONSTRAINT "Incident_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "IncidentEntry" ADD CONSTRAINT "IncidentEntry_incidentId_fkey" FOREIGN KEY ("incidentId") REFERENCES "Incident"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rotation" ADD CONSTRAINT "Rotation_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RotationOverride" ADD CONSTRAINT "RotationOverride_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Rotation"("teamId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Channel" ADD CONSTRAINT "Channel_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Channel" ADD CONSTRAINT "Channel_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Channel" ADD CONSTRAINT "Channel_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Notification" ADD CONSTRAINT "Notification_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Notification" ADD CONSTRAINT "Notification_channelId_fkey" FOREIGN KEY ("channelId") REFERENCES "Channel"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Follow" ADD CONSTRAINT "Follow_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Follow" ADD CONSTRAINT "Follow_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Product" ADD CONSTRAINT "Product_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Product" ADD CONSTRAINT "Product_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "Person"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ProductPlan" ADD CONSTRAINT "ProductPlan_productId_fkey" FOREIGN KEY ("productId") REFERENCES "Product"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rating" ADD CONSTRAINT "Rating_productId_fkey" FOREIGN KEY ("productId") REFERENCES "Product"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rating" ADD CONSTRAINT "Rating_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Contract" ADD CONSTRAINT "Contract_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Contract" ADD CONSTRAINT "Contract_offeredTeamId_fkey" FOREIGN KEY ("offeredTeamId") REFERENCES "Team"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Contract" ADD CONSTRAINT "Contract_productId_fkey" FOREIGN KEY ("productId") REFERENCES "Product"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Major" ADD CONSTRAINT "Major_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Version" ADD CONSTRAINT "Version_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Version" ADD CONSTRAINT "Version_majorId_fkey" FOREIGN KEY ("majorId") REFERENCES "Major"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Version" ADD CONSTRAINT "Version_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Version" ADD CONSTRAINT "Version_sourceHash_fkey" FOREIGN KEY ("sourceHash") REFERENCES "Source"("hash") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Proposal" ADD CONSTRAINT "Proposal_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Proposal" ADD CONSTRAINT "Proposal_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Revision" ADD CONSTRAINT "Revision_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Revision" ADD CONSTRAINT "Revision_sourceHash_fkey" FOREIGN KEY ("sourceHash") REFERENCES "Source"("hash") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SignOff" ADD CONSTRAINT "SignOff_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SignOff" ADD CONSTRAINT "SignOff_consumerId_fkey" FOREIGN KEY ("consumerId") REFERENCES "Consumer"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SignOff" ADD CONSTRAINT "SignOff_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Ask" ADD CONSTRAINT "Ask_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Ask" ADD CONSTRAINT "Ask_consumerId_fkey" FOREIGN KEY ("consumerId") REFERENCES "Consumer"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Consumer" ADD CONSTRAINT "Consumer_teamId_fkey" FOREIGN KEY ("teamId") REFERENCES "Team"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Lead" ADD CONSTRAINT "Lead_consumerId_fkey" FOREIGN KEY ("consumerId") REFERENCES "Consumer"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Lead" ADD CONSTRAINT "Lead_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Usage" ADD CONSTRAINT "Usage_consumerId_fkey" FOREIGN KEY ("consumerId") REFERENCES "Consumer"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Usage" ADD CONSTRAINT "Usage_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Usage" ADD CONSTRAINT "Usage_majorId_fkey" FOREIGN KEY ("majorId") REFERENCES "Major"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Dependency" ADD CONSTRAINT "Dependency_usageId_fkey" FOREIGN KEY ("usageId") REFERENCES "Usage"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AuditEvent" ADD CONSTRAINT "AuditEvent_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AuditEvent" ADD CONSTRAINT "AuditEvent_tokenId_fkey" FOREIGN KEY ("tokenId") REFERENCES "Token"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AuditEvent" ADD CONSTRAINT "AuditEvent_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AuditEvent" ADD CONSTRAINT "AuditEvent_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AuditEvent" ADD CONSTRAINT "AuditEvent_consumerId_fkey" FOREIGN KEY ("consumerId") REFERENCES "Consumer"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SearchDocument" ADD CONSTRAINT "SearchDocument_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SearchPart" ADD CONSTRAINT "SearchPart_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Link" ADD CONSTRAINT "Link_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SchemaReference" ADD CONSTRAINT "SchemaReference_schemaId_fkey" FOREIGN KEY ("schemaId") REFERENCES "Schema"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SchemaReference" ADD CONSTRAINT "SchemaReference_targetId_fkey" FOREIGN KEY ("targetId") REFERENCES "Schema"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SubjectVersion" ADD CONSTRAINT "SubjectVersion_schemaId_fkey" FOREIGN KEY ("schemaId") REFERENCES "Schema"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- For completing a typed word, whatever the database's collation.
CREATE INDEX "SearchWord_prefix_idx" ON "SearchWord" ((word || '') COLLATE "C");

-- Few fields state a sense, and only those are looked up by name.
CREATE INDEX "IndexedField_stating" ON "IndexedField"("name") WHERE "senses" IS NOT NULL;

-- History is never edited, whoever holds the connection. Nor is a schema, whose id lives inside Kafka messages.
CREATE FUNCTION refuse_edit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "Source" EXECUTE FUNCTION refuse_edit();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "Version" EXECUTE FUNCTION refuse_edit();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "Revision" EXECUTE FUNCTION refuse_edit();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "SignOff" EXECUTE FUNCTION refuse_edit();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "TermSignOff" EXECUTE FUNCTION refuse_edit();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "AuditEvent" EXECUTE FUNCTION refuse_edit();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "Schema" EXECUTE FUNCTION refuse_edit();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "SchemaReference" EXECUTE FUNCTION refuse_edit();
