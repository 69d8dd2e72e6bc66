-- AlterTable
ALTER TABLE "Proposal" ADD COLUMN     "commitStatus" TEXT;
