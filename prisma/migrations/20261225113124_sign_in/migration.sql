-- CreateEnum
CREATE TYPE "LinkPurpose" AS ENUM ('setup', 'invitation', 'reset', 'signIn');

-- AlterTable
ALTER TABLE "Membership" ADD COLUMN     "fromGroup" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Person" ADD COLUMN     "lastSignInAt" TIMESTAMPTZ(3),
ADD COLUMN     "ssoSubject" TEXT;

-- AlterTable
ALTER TABLE "Team" ADD COLUMN     "groups" TEXT[] DEFAULT ARRAY[]::TEXT[];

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

-- CreateIndex
CREATE INDEX "Link_personId_idx" ON "Link"("personId");

-- CreateIndex
CREATE UNIQUE INDEX "Person_ssoSubject_key" ON "Person"("ssoSubject");

-- AddForeignKey
ALTER TABLE "Link" ADD CONSTRAINT "Link_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE SET NULL ON UPDATE CASCADE;
