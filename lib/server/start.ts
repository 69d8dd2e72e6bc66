import { migrate } from "@/lib/db/migrate";
import { type Database, openDatabase } from "@/lib/db/open";
import { type Context, SYSTEM } from "@/lib/registry/context";
import { provision } from "@/lib/registry/people/provision";
import { createLog } from "./log";
import { readProvisionFile } from "./provision-file";
import { type Runtime, setRuntime } from "./runtime";
import { type Environment, readSettings, type Settings } from "./settings";

export interface Registry extends Runtime {
  /** For what the server does by itself. */
  readonly system: Context;
  close(): Promise<void>;
}

/** Everything but listening: checks the settings, then locks, opens, migrates and provisions the database. */
export async function openRegistry(environment: Environment, say: (line: string) => void): Promise<Registry> {
  const settings = readSettings(environment);
  const people = settings.provisionFile ? readProvisionFile(settings.provisionFile, environment) : undefined;

  say(`Opening ${describeDatabase(settings)}`);
  const { db, pool, close } = await connect(settings);
  try {
    const migrations = await migrate(pool);
    if (migrations.length > 0) say(`Applied ${migrations.length} migration${migrations.length > 1 ? "s" : ""}`);

    const system: Context = { db, settings, actor: SYSTEM, now: () => new Date() };
    if (people) {
      const created = await provision(system, people);
      say(`Provisioned from ${settings.provisionFile}: ${created.teams} new teams, ${created.people} new people`);
    }

    const runtime = { db, settings, log: createLog(settings.logLevel) };
    setRuntime(runtime);
    return { ...runtime, system, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function describeDatabase({ databaseUrl, dataDirectory }: Settings): string {
  if (!databaseUrl) return `the embedded database in ${dataDirectory}`;
  const { host, pathname } = new URL(databaseUrl);
  return `Postgres at ${host}${pathname}`;
}

async function connect({ databaseUrl: url, dataDirectory: directory, poolSize }: Settings): Promise<Database> {
  if (!url) return openDatabase({ directory });
  const database = await openDatabase({ url, poolSize });
  await database.pool.query("SELECT 1").catch(async (cause: NodeJS.ErrnoException) => {
    await database.close();
    throw new Error(`The Postgres that DATABASE_URL names cannot be used: ${cause.message || cause.code}.`, { cause });
  });
  return database;
}
