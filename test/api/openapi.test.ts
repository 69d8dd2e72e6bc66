import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { servedOpenApi } from "@/lib/server/openapi";
import { isSchema, operationsOf, promisesOf } from "./openapi";

const text = JSON.stringify(servedOpenApi());
const document = JSON.parse(text);
const operations = operationsOf(document);

function broken(promised: string[], now: string[]): string[] {
  const facts = (lines: string[]) =>
    lines.flatMap((line) => {
      const [name, rest] = line.split("\t");
      return rest.split(" ").map((fact) => `${name} ${fact}`);
    });
  const kept = new Set(facts(now));
  return facts(promised).filter((fact) => !kept.has(fact));
}

test("the document is well-formed OpenAPI 3.1", () => {
  expect(document.openapi).toBe("3.1.0");
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
  const shapes = Object.keys(document.paths).map((path) => path.replace(/\{\w+\}/g, "{}"));
  expect(shapes.filter((shape, index) => shapes.indexOf(shape) !== index)).toEqual([]);
  for (const [, kind, name] of text.matchAll(/"\$ref":"(?:#\/components\/(\w+)\/)?([^"]*)"/g))
    expect(document.components[kind]).toHaveProperty([name]);
  for (const { path, parameters, requestBody, responses } of operations) {
    const inPath = parameters.filter((each) => each.in === "path").map(({ name }) => `{${name}}`);
    expect(inPath.sort(), path).toEqual((path.match(/\{\w+\}/g) ?? []).sort());
    const media = [requestBody, ...Object.values(responses)].flatMap((each) => Object.values(each?.content ?? {}));
    expect([...parameters, ...media].filter(({ schema }) => !isSchema(schema))).toEqual([]);
  }
  expect(Object.values(document.components.schemas).filter((schema) => schema.$ref || !isSchema(schema))).toEqual([]);
});

test("it keeps every promise that has been pinned; `npm run pin-api` pins today's", () => {
  const file = new URL("promises.txt", import.meta.url);
  if (process.env.PIN_API) writeFileSync(file, `${promisesOf(document).join("\n")}\n`);
  expect(broken(readFileSync(file, "utf8").trim().split("\n"), promisesOf(document))).toEqual([]);
});

test("taking away a route, a key or a parameter breaks a promise, and adding one does not", () => {
  const less = JSON.parse(text);
  delete less.paths["/inbox"];
  delete less.components.schemas.Proposal.properties.url;
  less.paths["/contracts"].get.parameters.shift();
  const lost = ["get /inbox getInbox", "Proposal .url", "get /contracts query.q"];
  expect(broken(promisesOf(document), promisesOf(less))).toEqual(expect.arrayContaining(lost));
  expect(broken(promisesOf(less), promisesOf(document))).toEqual([]);
});
