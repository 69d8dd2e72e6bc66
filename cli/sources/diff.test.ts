import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { type DiffOptions, runDiff } from "./diff";

const folder = mkdtempSync(join(tmpdir(), "diff-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = undefined;
});

async function diff(before: string, after: string, format: DiffOptions["format"]): Promise<string> {
  const [old, next] = [join(folder, "old"), join(folder, "new")];
  writeFileSync(old, before);
  writeFileSync(next, after);
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  await runDiff(old, next, { format });
  return write.mock.calls.map(([text]) => text).join("");
}

const tiers = (version: string, values: string): string =>
  `id: customers\nversion: ${version}\nschema:\n  ltv_tier:\n    type: enum[${values}]\n`;

test("a break is explained, with the version that it needs, and exits with 1", async () => {
  expect(await diff(tiers("1.0.0", "low, vip"), tiers("1.1.0", "low"), "markdown")).toBe(
    [
      "### Breaking: the consumers that these touch must sign",
      "- `ltv_tier` can no longer be `vip`. _Keep the value in the list until no consumer filters or branches on it._",
      "1 change, 1 breaking. This needs a major version: at least 2.0.0, where the new file says 1.1.0.\n",
    ].join("\n\n"),
  );
  expect(process.exitCode).toBe(1);
});

test("the names of the two files are no change", async () => {
  const sql = "CREATE TABLE a (x int); CREATE TABLE b (y int);";
  expect(JSON.parse(await diff(sql, sql, "json"))).toEqual({ verdict: "none", bump: "none", changes: [] });
  expect(process.exitCode).toBeUndefined();
});
