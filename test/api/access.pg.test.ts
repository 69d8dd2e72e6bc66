import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import type { Operation } from "@/lib/api/operation";
import { API_ROOT, fillPath } from "@/lib/api/urls";
import { subjects } from "@/lib/registry/bindings";
import { serveOperation } from "@/lib/server/http/rest";
import { servedOpenApi } from "@/lib/server/openapi";
import { separateDatabase } from "../database";
import { schemaAt } from "./openapi";
import { operationRows, routeRows, type Row } from "./rows";
import { CALLERS, givenWorld } from "./world";

const [database, folder] = [await separateDatabase(), mkdtempSync(join(tmpdir(), "countersign-test-"))];
const { samples, send } = await givenWorld(database, folder);
afterAll(() => database.close().then(() => rmSync(folder, { recursive: true })));

const operations = Object.values(subjects).flatMap((bindings) => bindings.map(({ operation }) => operation));
const [rows, routes] = [operationRows(samples), routeRows(samples)];
const filesIn = (root: string) => readdirSync(root, { recursive: true }).map(String);

function ask({ method, path, bodyKey }: Operation, caller: string, input: object = {}) {
  const [filled, rest] = fillPath(path, input);
  const { [bodyKey ?? ""]: document, ...others } = rest;
  const query = method === "GET" || bodyKey ? `?${new URLSearchParams(others)}` : "";
  const body = method === "GET" ? undefined : JSON.stringify(bodyKey ? document : rest);
  return send(serveOperation, caller, method, API_ROOT + filled + query, body);
}

/** Tokens and channels of others are not found, and monitoring takes no session. */
const REFUSED_AS = {
  revokeToken: [403, 404],
  testChannel: [403, 404],
  removeChannel: [403, 404],
  "GET /metrics": [401],
};

async function expectRow(
  name: string,
  [allowed, , status]: Row,
  answerTo: (caller: string) => ReturnType<typeof send>,
) {
  const wrong = [];
  for (const caller of CALLERS) {
    const refused = ["signedOut", "guest", "revoked"].includes(caller) ? [401] : (REFUSED_AS[name] ?? [403]);
    const wanted = allowed.includes(caller) ? (status ? [status] : [200, 201]) : refused;
    const answer = await answerTo(caller);
    if (!wanted.includes(answer.status))
      wrong.push(`${caller} got ${answer.status}, not ${wanted}: ${answer.text.slice(0, 200)}`);
  }
  expect(wrong).toEqual([]);
}

test("every operation and every route has a row, and there are no server actions", () => {
  expect(Object.keys(rows).sort()).toEqual(operations.map(({ name }) => name).sort());
  const served = filesIn("app").filter((file) => /\broute\.\w+$/.test(file));
  expect(
    Object.keys(routes)
      .map((name) => `api/${name}`)
      .sort(),
  ).toEqual(served.map(dirname).sort());
  const code = ["app", "components", "lib"].flatMap((root) => filesIn(root).map((file) => join(root, file)));
  expect(code.filter((file) => /\.tsx?$/.test(file) && /["']use server["']/.test(readFileSync(file, "utf8")))).toEqual(
    [],
  );
});

test.for(operations)("$name lets in whom it should, and answers as documented", async (operation) => {
  const { name, path, method } = operation;
  await expectRow(name, rows[name], async (caller) => {
    const answer = await ask(operation, caller, rows[name][1]);
    const response =
      answer.status < 300
        ? ["paths", path, method.toLowerCase(), "responses", answer.status]
        : ["components", "responses", "Refusal"];
    const fits = schemaAt(servedOpenApi(), [
      ...response,
      "content",
      operation.produces && answer.status < 300 ? operation.produces : answer.type,
      "schema",
    ]);
    fits(answer.status < 300 && operation.produces ? answer.text : JSON.parse(answer.text));
    expect(fits.errors).toBeNull();
    expect(answer.text).not.toMatch(/scrypt\$|passwordHash|sealedAddress/);
    return answer;
  });
});

const requests = Object.entries(routes).flatMap(([route, lines]) =>
  Object.entries(lines).map(([line, row]) => ({ route, line, row })),
);
const doorOf = async (route: string, method: string) =>
  (await import(join(process.cwd(), "app/api", route, "route.ts")))[method];

test.for(requests)("$line lets in whom it should", async ({ route, line, row }) => {
  const [method, path] = line.split(" ");
  const door = await doorOf(route, method);
  await expectRow(line, row, (caller) =>
    send(door, caller, method, `/api${path}`, method === "GET" ? undefined : JSON.stringify(row[1])),
  );
});

// Postgres compresses what it indexes, so a long name must not repeat itself.
const LONG = Array.from({ length: 70 }, (_, n) => createHash("sha256").update(String(n)).digest("hex")).join("");
const ODD = ["a\0b", "a\ud800b", 2 ** 53 - 1, LONG];

test.for(operations)("$name never fails on an odd value", async (operation) => {
  const [[caller], input] = rows[operation.name];
  const failed = [];
  for (const key of Object.keys(operation.input.shape)) {
    // An address cannot hold half a character.
    for (const value of ODD.filter((odd) => odd !== ODD[1] || !operation.path.includes(`{${key}}`))) {
      if ((await ask(operation, caller, { ...input, [key]: value })).status >= 500)
        failed.push([key, String(value).slice(0, 20)]);
    }
  }
  expect(failed).toEqual([]);
});

const posts = [
  ...["/v1/proposals", "/v1/previews", "/v1/lineage", "/v1/lineage/files", "/v1/glossary/imports"].map((path) => ({
    route: "v1/[...path]",
    line: `POST ${path}`,
  })),
  ...requests.filter(({ line, row }) => /^P/.test(line) && row[1]),
];
const [HUGE, DEEP] = [" ".repeat(34 * 2 ** 20), `{"a":${"[".repeat(50_000)}${"]".repeat(50_000)}}`];

test.for(posts)("$line refuses a body past a limit, and names the setting", async ({ route, line }) => {
  const [method, path] = line.split(" ");
  const post = async (body: string) => send(await doorOf(route, method), "owner", method, `/api${path}`, body);
  expect(await post(HUGE)).toMatchObject({
    status: 413,
    text: expect.stringContaining("COUNTERSIGN_MAX_SOURCE_BYTES"),
  });
  expect(await post(DEEP)).toMatchObject({ status: 422, text: expect.stringContaining("COUNTERSIGN_MAX_DEPTH") });
});

test("a stranger can send little, and a source that could not be stored as it is is refused", async () => {
  const post = (caller: string, path: string, body: object) =>
    send(serveOperation, caller, "POST", API_ROOT + path, JSON.stringify(body));
  expect((await post("signedOut", "/sign-in/links", { email: "a".repeat(2 ** 20) })).status).toBe(413);
  expect((await post("owner", "/proposals", { source: `${samples.source}# \ud800` })).status).toBe(422);
});

test("a contract past a limit is refused by name through REST, MCP, the schema registry and datacontract-cli", async () => {
  let [field, avro] = [{ name: "leaf", logicalType: "string" }, "string"];
  for (let level = 0; level < 70; level++) {
    field = { name: "inner", logicalType: "object", properties: [field] };
    avro = { type: "record", name: `Level${level}`, fields: [{ name: "inner", type: avro }] };
  }
  const document = { ...samples.document, schema: [{ name: "orders", properties: [field] }] };
  const source = JSON.stringify(document);
  for (const [route, method, path, body] of [
    ["v1/[...path]", "POST", "/v1/proposals", { source }],
    [
      "mcp",
      "POST",
      "/mcp",
      { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "check_draft", arguments: { source } } },
    ],
    [
      "schema-registry/[[...path]]",
      "POST",
      "/schema-registry/subjects/deep/versions",
      { schema: JSON.stringify(avro) },
    ],
    ["datacontracts/[...id]", "PUT", "/datacontracts/orders", document],
  ]) {
    const { text } = await send(await doorOf(route, method), "owner", method, `/api${path}`, JSON.stringify(body));
    expect(text, path).toContain("COUNTERSIGN_MAX_DEPTH");
  }
});
