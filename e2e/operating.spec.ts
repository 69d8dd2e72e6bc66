import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { odcs } from "@/test/odcs";
import { runSql, startPostgres } from "@/test/postgres-server";
import { tokenOf } from "@/test/server";
import { expect, test } from "./fixtures";

function countersign(env: Record<string, string>, ...words: string[]): string {
  const bin = join(import.meta.dirname, "../bin/countersign.js");
  const { status, stdout, stderr } = spawnSync(process.execPath, [bin, ...words], { env, encoding: "utf8" });
  return `${status} ${stdout}${stderr}`;
}

test("an admin moves a running embedded registry to Postgres", { tag: "@postgres" }, async ({ server }, info) => {
  mkdirSync(info.outputDir, { recursive: true });
  const file = info.outputPath("backup.gz");
  const backUp = (COUNTERSIGN_TOKEN: string) =>
    countersign({ COUNTERSIGN_TOKEN }, "backup", file, "--from", server.url);
  expect(backUp(tokenOf("producer"))).toMatch(/^2 .*Only an admin/);
  expect(existsSync(file)).toBe(false);
  expect(backUp(tokenOf("admin"))).toMatch(/^0 Wrote \d+ rows/);
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const postgres = await startPostgres();
  try {
    expect(countersign({ DATABASE_URL: postgres.url }, "restore", file)).toMatch(/^0 Restored[^]*old one's secret/);
    expect(countersign({ DATABASE_URL: postgres.url }, "restore", file)).toMatch(/^2 .*not empty/);
    expect((await runSql(postgres.url, `SELECT 1 FROM "AuditEvent" WHERE type = 'backup.requested'`)).rowCount).toBe(1);
  } finally {
    await postgres.remove();
  }
});

test("metrics need a token", async ({ server, request }) => {
  await server.api("viewer", "GET", "/me");
  expect((await request.get("/api/metrics")).status()).toBe(401);
  const answer = await request.get("/api/metrics", { headers: { authorization: `Bearer ${tokenOf("viewer")}` } });
  expect(await answer.text()).toContain('countersign_requests_total{method="GET",route="/api/v1/me",status="200"}');
});

test("the thread that reads a large contract hands back its answer, and its refusal", async ({ server }) => {
  const propose = (source: string) =>
    server.api("producer", "POST", "/proposals", { source, draft: true, summary: "A" });
  const large = odcs({ id: "large", fields: Array.from({ length: 6000 }, (_, index) => `field_${index}`) });
  expect((await propose(large)).body).toMatchObject({ contract: { id: "large" }, status: "draft" });
  expect((await propose(`${large}]`)).body).toMatchObject({ code: "invalid", problems: [{ severity: "error" }] });
});
