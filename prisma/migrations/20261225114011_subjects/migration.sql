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
CREATE INDEX "Schema_fingerprint_idx" ON "Schema"("fingerprint");

-- CreateIndex
CREATE INDEX "SchemaReference_targetId_idx" ON "SchemaReference"("targetId");

-- CreateIndex
CREATE INDEX "SubjectVersion_schemaId_idx" ON "SubjectVersion"("schemaId");

-- AddForeignKey
ALTER TABLE "SchemaReference" ADD CONSTRAINT "SchemaReference_schemaId_fkey" FOREIGN KEY ("schemaId") REFERENCES "Schema"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SchemaReference" ADD CONSTRAINT "SchemaReference_targetId_fkey" FOREIGN KEY ("targetId") REFERENCES "Schema"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SubjectVersion" ADD CONSTRAINT "SubjectVersion_schemaId_fkey" FOREIGN KEY ("schemaId") REFERENCES "Schema"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- An id is never reused, and its text never changes.
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "Schema" EXECUTE FUNCTION refuse_edit();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "SchemaReference" EXECUTE FUNCTION refuse_edit();
