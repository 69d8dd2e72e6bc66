import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PASSWORD, startServer } from "@/test/server";
import { expect, test } from "./fixtures";

test("a first start makes its admin, keeps its directory, survives a kill and stops gently", async ({ pageAs }) => {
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

  // "Continue" says that the server has the request in hand. Its body comes only once the server is stopping.
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
  const late = request(`${second.url}/api/v1/teams`, { method: "POST", headers: { cookie, expect: "100-continue" } });
  await once(late, "continue");
  const stopped = second.stop();
  await expect.poll(second.output).toContain("Stopping");
  await expect(fetch(`${second.url}/sign-in`)).rejects.toThrow();
  const [answer] = await once(late.end(JSON.stringify({ name: "Late" })), "response");
  expect(answer.resume().statusCode).toBe(201);
  expect(await stopped).toBe(0);
  rmSync(directory, { recursive: true });
});
