// Bundles the command line. Each command's work is its own chunk, so a start loads only what it runs.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const root = join(import.meta.dirname, "..");

// Native, WebAssembly and server packages load from node_modules, in the commands that need them.
const external = ["next", "next-auth", "@prisma/*", "@electric-sql/*", "@duckdb/*", "@polyglot-sql/*"];
external.push("pg", "mysql2", "nodemailer", "pino", "prom-client");

rmSync(join(root, "dist/cli"), { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: ["cli/main.ts"],
  outdir: "dist/cli",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external,
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
  logLevel: "warning",
});
