import pg from "pg";

/** Every row, sequence, constraint and trigger, read without the code that makes backups. */
export async function contentsOf(pool: pg.Pool): Promise<Record<string, string[]>> {
  const column = async (text: string) => (await pool.query({ text, rowMode: "array" })).rows.flat().sort();
  const contents: Record<string, string[]> = {
    sequences: await column("SELECT concat(sequencename, ' ', last_value) FROM pg_sequences"),
    keys: await column("SELECT concat(conname, pg_get_constraintdef(oid)) FROM pg_constraint WHERE contype = 'f'"),
    triggers: await column(
      "SELECT concat(tgrelid::regclass, tgname, tgenabled) FROM pg_trigger WHERE NOT tgisinternal",
    ),
  };
  for (const table of await column("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")) {
    const value = table === "_prisma_migrations" ? "migration_name" : "each::text";
    contents[table] = await column(`SELECT ${value} FROM ${pg.escapeIdentifier(table)} AS each`);
  }
  return contents;
}
