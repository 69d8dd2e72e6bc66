import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PASSWORD, startServer } from "@/test/server";
import { expect, test } from "./fixtures";

test("a first start makes its admin, keeps its directory to itself, and survives being killed", async ({ pageAs }) => {
  test.slow();
  const directory = mkdtempSync(join(tmpdir(), "countersign-first-"));
  const env = { COUNTERSIGN_DATA_DIR: join(directory, "données"), COUNTERSIGN_PROVISION: "" };
  const first = await startServer(env);

  const page = await pageAs(null, { baseURL: first.url });
  await page.goto(/http\S+key=\S+/.exec(first.output())![0]);
  await page.getByLabel("Email").fill("first@example.com");
  await page.getByLabel("Your name").fill("Fay First");
  await page.getByLabel("New password").fill(PASSWORD);
  await page.getByRole("button", { name: "Create admin" }).click();
  await page.getByLabel("New team").fill("Growth");
  await page.getByRole("button", { name: "Add team" }).click();
  await expect(page.getByRole("list", { name: "Teams" })).toContainText("Growth");

  await expect(startServer(env)).rejects.toThrow(/status 2:[^]*Another Countersign process is using/);

  await first.stop("SIGKILL");
  const second = await startServer({ ...env, PORT: new URL(first.url).port });
  await page.reload();
  await expect(page.getByRole("list", { name: "Teams" })).toContainText("Growth");
  expect(second.output()).not.toContain("key=");

  expect(await second.stop()).toBe(0);
  rmSync(directory, { recursive: true });
});
