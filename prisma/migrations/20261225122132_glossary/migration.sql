-- AlterTable
ALTER TABLE "Contract" ADD COLUMN     "productId" INTEGER;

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

-- CreateIndex
CREATE UNIQUE INDEX "Term_slug_key" ON "Term"("slug");

-- CreateIndex
CREATE INDEX "Term_teamId_idx" ON "Term"("teamId");

-- CreateIndex
CREATE INDEX "IndexedField_majorId_idx" ON "IndexedField"("majorId");

-- CreateIndex
CREATE INDEX "IndexedField_column_idx" ON "IndexedField"("column");

-- CreateIndex
CREATE INDEX "IndexedField_name_idx" ON "IndexedField"("name");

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
CREATE INDEX "Contract_productId_idx" ON "Contract"("productId");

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
ALTER TABLE "Contract" ADD CONSTRAINT "Contract_productId_fkey" FOREIGN KEY ("productId") REFERENCES "Product"("id") ON DELETE SET NULL ON UPDATE CASCADE;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "TermSignOff" EXECUTE FUNCTION refuse_edit();
