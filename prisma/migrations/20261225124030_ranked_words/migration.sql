DELETE FROM "SearchDocument";
-- DropIndex
DROP INDEX "Consumer_name_idx";

-- DropIndex
DROP INDEX "SearchDocument_names_idx";

-- DropIndex
DROP INDEX "SearchDocument_text_idx";

-- DropIndex
DROP INDEX "SearchDocument_title_idx";

-- AlterTable
ALTER TABLE "SearchDocument" DROP COLUMN "names",
DROP COLUMN "text",
DROP COLUMN "title",
ADD COLUMN     "consumerCount" INTEGER NOT NULL,
ADD COLUMN     "slug" TEXT NOT NULL,
ADD COLUMN     "words" tsvector NOT NULL;

-- CreateIndex
CREATE INDEX "Consumer_name_idx" ON "Consumer" USING GIN ("name" gin_trgm_ops);

-- CreateIndex
CREATE INDEX "Proposal_status_blockerCount_idx" ON "Proposal"("status", "blockerCount");

-- CreateIndex
CREATE INDEX "SearchDocument_words_idx" ON "SearchDocument" USING GIN ("words");

-- CreateIndex
CREATE INDEX "SearchDocument_consumerCount_slug_idx" ON "SearchDocument"("consumerCount" DESC, "slug");
