import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: { include: ["{lib,cli,components,test}/**/*.test.{ts,tsx}"], testTimeout: 60_000 },
});
