-- AlterTable
ALTER TABLE "Contract" ADD COLUMN     "inIncident" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "staleAt" TIMESTAMPTZ(3);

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
