import { expect, onTestFinished, test } from "vitest";
import { schemaDrift } from "@/scripts/schema-drift";
import { separateDatabase } from "./database";

test("the migrations make exactly the schema, and a difference would be seen", async () => {
  const { pool, close } = await separateDatabase();
  onTestFinished(close);

  expect(await schemaDrift(pool), "run `npm run migration -- NAME`").toBe("");

  await pool.query("CREATE TABLE stray (id integer PRIMARY KEY)");
  expect(await schemaDrift(pool)).toMatch(/DROP TABLE .*"stray"/);
});
