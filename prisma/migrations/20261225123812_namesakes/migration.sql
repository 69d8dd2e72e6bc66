-- Few fields state a sense, and only those are looked up by name.
DROP INDEX "IndexedField_name_idx";
CREATE INDEX "IndexedField_stating" ON "IndexedField"("name") WHERE "senses" IS NOT NULL;
