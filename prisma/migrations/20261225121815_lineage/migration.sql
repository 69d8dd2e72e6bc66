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
