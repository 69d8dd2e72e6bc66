import { defineConfig } from "vitest/config";

const named = (suffix) => `{app,lib,cli,components,scripts,test}/**/*${suffix}.test.{ts,tsx}`;
const project = (name, test) => ({ extends: true, test: { name, ...test } });

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      project("unit", { include: [named("")], exclude: [".db", ".pg", ".embedded"].map(named) }),
      // Without isolation a worker keeps its database from one file to the next.
      project("embedded", { include: [named(".db"), named(".embedded")], isolate: false }),
      project("postgres", {
        include: [named(".db"), named(".pg")],
        isolate: false,
        globalSetup: "test/global-setup.ts",
      }),
    ],
  },
});
