import { expect, test } from "vitest";
import { inMigrationOrder } from "./migration-order";

test.each([
  ["Flyway", "V1__a V1.1__b V1_2__c V2__b V10__c R__views", "U2__b"],
  ["Flyway in folders", "core/V1__a hotfix/V2__b core/V3__c", ""],
  ["golang-migrate", "1_a.up 2_b.up 10_c.up", "1_a.down 10_c.down"],
  ["Diesel and Prisma", "2031-01-01_a/up 2031-02-01_b/migration 2031-03-01_c/schema", "2031-01-01_a/down"],
  ["Postgrator", "001.do.a 002.do.b", "001.undo.a 002.undo.b"],
  ["pairs", "1_a_up 2_b 3_c", "1_a_down 2_b_rollback 3_undo"],
  ["a folder of rollbacks", "1_a 2_b", "rollback/2_b"],
  ["names that only sound like an undo", "1_a 2_scale_down 3_rollback 30_b", ""],
  ["a dump beside the migrations", "schema migrations/1_a migrations/2_b views", ""],
  ["no numbers", "create_trials alter_trials", ""],
])("%s", (_, forward, backward) => {
  const files = (names: string): string[] => (names.match(/\S+/g) ?? []).map((name) => `db/${name}.sql`);
  expect(inMigrationOrder([...files(backward), ...files(forward).reverse()])).toEqual(files(forward));
});
