// Databases on the run's real Postgres, for tests named *.pg.test.ts. They go when the run ends.
import { randomBytes } from "node:crypto";
import { inject } from "vitest";
import { createDatabase } from "./postgres-server";

/** The URL of a new database with no tables. */
export const emptyPostgres = (): Promise<string> => copyOf("template0");

/** The URL of a new database with every migration applied. */
export const migratedPostgres = (): Promise<string> => copyOf("migrated");

function copyOf(template: string): Promise<string> {
  const url = inject("postgresUrl");
  if (!url) throw new Error("Only a test named *.pg.test.ts can count on a real Postgres.");
  return createDatabase(url, `test_${randomBytes(6).toString("hex")}`, template);
}
