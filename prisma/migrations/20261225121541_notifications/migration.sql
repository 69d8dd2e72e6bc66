-- CreateEnum
CREATE TYPE "MailChoice" AS ENUM ('all', 'urgent', 'none');

-- AlterTable
ALTER TABLE "Person" ADD COLUMN     "mail" "MailChoice" NOT NULL DEFAULT 'all';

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
CREATE INDEX "Job_kind_id_idx" ON "Job"("kind", "id");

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
