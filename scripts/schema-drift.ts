// `prisma migrate diff` without the native engine, which would be a download. The WebAssembly engine's interface is
// internal to Prisma, so prisma and @prisma/schema-engine-wasm are pinned and move together.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from "@prisma/driver-adapter-utils";
import type { SchemaEngine } from "@prisma/schema-engine-wasm";
import type pg from "pg";

const root = join(import.meta.dirname, "..");
const CHAR_TYPE = 18;
const TEXT_TYPE = 25;

let loaded: Promise<typeof SchemaEngine> | undefined;

/** The SQL that would make the database match prisma/*.prisma; empty when it does. */
export async function schemaDrift(pool: pg.Pool): Promise<string> {
  const files = readdirSync(join(root, "prisma"))
    .filter((name) => name.endsWith(".prisma"))
    .map((path) => ({ path, content: readFileSync(join(root, "prisma", path), "utf8") }));
  const engine = await (
    await (loaded ??= loadEngine())
  ).new(
    { datamodels: files.map(({ path, content }) => [path, content]) },
    () => undefined,
    bindMigrationAwareSqlAdapterFactory(catalogReader(pool)),
  );
  const { exitCode, stdout } = await engine.diff({
    from: { tag: "schemaDatasource", files, configDir: "." },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? "" : (stdout ?? "");
}

async function loadEngine(): Promise<typeof SchemaEngine> {
  const name = "@prisma/schema-engine-wasm/schema_engine_bg";
  const glue = await import(name);
  const bytes = readFileSync(join(root, "node_modules", `${name}.wasm`));
  const { exports } = (await WebAssembly.instantiate(bytes, { "./schema_engine_bg.js": glue })).instance;
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
  glue.__wbg_set_wasm(exports);
  (exports.__wbindgen_start as (() => void) | undefined)?.();
  return glue.SchemaEngine;
}

/** The adapter rejects Postgres's one-byte "char", which the catalog is full of: pass it as text, then label it back. */
function catalogReader(pool: pg.Pool): PrismaPg {
  const charColumns = new Map<string, number[]>();
  const relabelling = Object.assign(Object.create(pool) as pg.Pool, {
    async query(query: pg.QueryConfig) {
      const result = await pool.query(query);
      charColumns.set(
        query.text,
        result.fields.flatMap((field, index) => (field.dataTypeID === CHAR_TYPE ? index : [])),
      );
      for (const field of result.fields) if (field.dataTypeID === CHAR_TYPE) field.dataTypeID = TEXT_TYPE;
      return result;
    },
  });

  const factory = new PrismaPg(relabelling);
  const connect = factory.connect.bind(factory);
  factory.connect = async () => {
    const adapter = await connect();
    const queryRaw = adapter.queryRaw.bind(adapter);
    adapter.queryRaw = async (query) => {
      const result = await queryRaw(query);
      for (const index of charColumns.get(query.sql) ?? []) result.columnTypes[index] = ColumnTypeEnum.Character;
      return result;
    };
    return adapter;
  };
  return factory;
}
