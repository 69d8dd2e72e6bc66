// `tsx scripts/with-postgres.ts VARIABLE COMMAND…` runs a command with the URL of an empty, throw-away Postgres.
import { spawnSync } from "node:child_process";
import { createDatabase, startPostgres } from "@/test/postgres-server";

const [variable, program, ...args] = process.argv.slice(2);
if (!variable || !program) throw new Error("Usage: tsx scripts/with-postgres.ts VARIABLE COMMAND…");

const server = await startPostgres();
try {
  const env = { ...process.env, [variable]: await createDatabase(server.url, "countersign") };
  process.exitCode = spawnSync(program, args, { env, stdio: "inherit" }).status ?? 1;
} finally {
  await server.remove();
}
