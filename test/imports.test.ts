import { readdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";

type Graph = ReadonlyMap<string, readonly string[]>;

const root = join(import.meta.dirname, "..");

/** What each file loads as it starts. Imports of types alone, and `import()`, cannot make a cycle bite. */
async function importGraph(): Promise<Graph> {
  const files = ["app", "cli", "components", "lib"]
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => `./${folder}/${name}`))
    .filter((file) => /(?<!\.test|\.d)\.tsx?$/.test(file));
  const { metafile } = await build({
    absWorkingDir: root,
    stdin: { contents: files.map((file) => `import ${JSON.stringify(file)};`).join("\n"), resolveDir: root },
    bundle: true,
    write: false,
    metafile: true,
    format: "esm",
    platform: "node",
    packages: "external",
    loader: { ".css": "empty" },
    logLevel: "silent",
  });
  const own = Object.entries(metafile.inputs).filter(([file]) => !file.startsWith("lib/generated/"));
  return new Map(
    own.map(([file, { imports }]) => [
      file,
      imports.flatMap(({ kind, path }) => (kind === "import-statement" ? path : [])),
    ]),
  );
}

function cyclesIn(graph: Graph): string[] {
  const cycles: string[] = [];
  const seen = new Set<string>();
  function visit(file: string, trail: readonly string[]): void {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of graph.get(file) ?? []) visit(next, [...trail, file]);
  }
  for (const file of graph.keys()) visit(file, []);
  return cycles;
}

test("no import leads back to its file, and one that did would be named", async () => {
  const graph = await importGraph();
  expect(cyclesIn(graph)).toEqual([]);

  const planted = new Map(graph).set("lib/db/wire.ts", ["lib/db/embedded.ts"]);
  expect(cyclesIn(planted)).toEqual([expect.stringContaining("lib/db/wire.ts → lib/db/embedded.ts")]);
});
