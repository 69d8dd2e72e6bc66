-- CreateIndex
CREATE INDEX "Consumer_name_idx" ON "Consumer" USING GIST ("name" gist_trgm_ops);
