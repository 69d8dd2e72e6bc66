CREATE EXTENSION IF NOT EXISTS pg_trgm;

-- CreateTable
CREATE TABLE "SearchDocument" (
    "contractId" INTEGER NOT NULL,
    "title" tsvector NOT NULL,
    "names" tsvector NOT NULL,
    "text" tsvector NOT NULL,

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

-- CreateIndex
CREATE INDEX "SearchDocument_title_idx" ON "SearchDocument" USING GIN ("title");

-- CreateIndex
CREATE INDEX "SearchDocument_names_idx" ON "SearchDocument" USING GIN ("names");

-- CreateIndex
CREATE INDEX "SearchDocument_text_idx" ON "SearchDocument" USING GIN ("text");

-- CreateIndex
CREATE INDEX "SearchPart_contractId_idx" ON "SearchPart"("contractId");

-- CreateIndex
CREATE INDEX "SearchWord_word_idx" ON "SearchWord" USING GIN ("word" gin_trgm_ops);

-- AddForeignKey
ALTER TABLE "SearchDocument" ADD CONSTRAINT "SearchDocument_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SearchPart" ADD CONSTRAINT "SearchPart_contractId_fkey" FOREIGN KEY ("contractId") REFERENCES "Contract"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- For completing a typed word, whatever the database's collation.
CREATE INDEX "SearchWord_prefix_idx" ON "SearchWord" ((word || '') COLLATE "C");
