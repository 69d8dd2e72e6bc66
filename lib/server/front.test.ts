import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import pg from "pg";
import pino from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { front } from "./front";
import { CLIENT_HEADER } from "./headers";
import { createMetrics } from "./metrics";
import { readSettings } from "./settings";

/** A server that answers with the headers that its pages would see. */
async function echo(environment = {}) {
  const settings = readSettings({
    COUNTERSIGN_URL: "https://contracts.example.com",
    COUNTERSIGN_SECRET: "s".repeat(32),
    ...environment,
  });
  const lines: string[] = [];
  const log = pino({ level: "debug" }, { write: (line) => lines.push(line) });
  const metrics = createMetrics(new pg.Pool());
  const server = createServer(
    front({ settings, log, metrics }, async ({ headers }, response) => void response.end(JSON.stringify(headers))),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, lines };
}

test.each([
  ["POST", {}, 200],
  ["POST", { "sec-fetch-site": "same-origin" }, 200],
  ["POST", { origin: "https://contracts.example.com" }, 200],
  ["GET", { "sec-fetch-site": "cross-site" }, 200],
  ["POST", { "sec-fetch-site": "cross-site" }, 403],
  ["DELETE", { "sec-fetch-site": "same-site" }, 403],
  ["PUT", { origin: "https://other.example.com" }, 403],
  ["POST", { origin: "null" }, 403],
])("%s with %j gets %i", async (method, headers, status) => {
  expect((await fetch((await echo()).url, { method, headers })).status).toBe(status);
});

test("each answer has its own nonce, the one that the pages are given", async () => {
  const { url } = await echo();
  const [first, second] = [await fetch(url, { headers: { "content-security-policy": "mine" } }), await fetch(url)];
  const policy = first.headers.get("content-security-policy");

  expect(policy).toMatch(/script-src 'nonce-[\w+/=]{24}' 'strict-dynamic';/);
  expect((await first.json())["content-security-policy"]).toBe(policy);
  expect(second.headers.get("content-security-policy")).not.toBe(policy);
  expect(first.headers.get("strict-transport-security")).toBe("max-age=31536000");
});

test.each([
  ["0", "127.0.0.1"],
  ["1", "192.0.2.2"],
  ["2", "192.0.2.1"],
  ["3", "2001:db8::1"],
])("behind %s proxies the client is %s", async (COUNTERSIGN_PROXIES, client) => {
  const headers = {
    "x-forwarded-for": "192.0.2.0, 2001:db8::1, 192.0.2.1:50123, 192.0.2.2",
    [CLIENT_HEADER]: "claimed",
  };
  const answer = await fetch((await echo({ COUNTERSIGN_PROXIES })).url, { headers });
  expect((await answer.json())[CLIENT_HEADER]).toBe(client);
});

test("the log has the request's id and path, and not its query", async () => {
  const { url, lines } = await echo();
  const answer = await fetch(`${url}/sign-in/link?key=hunter2`);
  await vi.waitFor(() => expect(lines).toHaveLength(1));

  expect(JSON.parse(lines[0]!)).toMatchObject({ requestId: answer.headers.get("x-request-id"), path: "/sign-in/link" });
  expect(lines[0]).not.toContain("hunter2");
});
