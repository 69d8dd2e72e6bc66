import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { runCompatibility } from "./compatibility";

const directory = mkdtempSync(join(tmpdir(), "countersign-compatibility-"));
afterAll(() => rmSync(directory, { recursive: true }));
afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = undefined;
});

let count = 0;
function file(text: string): string {
  const path = join(directory, `schema-${++count}`);
  writeFileSync(path, text);
  return path;
}

async function diff(old: string, next: string, compatibility: string, more = {}) {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  await runCompatibility(file(old), file(next), { compatibility, format: "json", ...more });
  const { incompatibilities } = JSON.parse(String(write.mock.lastCall?.[0]));
  return [process.exitCode ?? 0, ...incompatibilities.map(({ rule }: { rule: string }) => rule)];
}

const record = (type: string) => `{"type":"record","name":"Click","fields":[{"name":"n","type":"${type}"}]}`;
const proto = (type: string) => `syntax = "proto3";\nmessage Click { ${type} n = 1; }`;

test.each([
  [record("int"), record("long"), "BACKWARD", [0]],
  [record("int"), record("long"), "forward", [1, "TYPE_MISMATCH"]],
  ['"string"', '{"type":"int"}', "FULL", [1, "TYPE_MISMATCH", "TYPE_MISMATCH"]],
  ['{"type":"string"}', '{"type":"string","maxLength":3}', "BACKWARD", [1, "MAX_LENGTH_ADDED"]],
  [proto("int32"), proto("string"), "BACKWARD", [1, "FIELD_SCALAR_KIND_CHANGED"]],
])("%s to %s under %s", async (old, next, mode, expected) => {
  expect(await diff(old, next, mode)).toEqual(expected);
});

test("earlier versions and references count", async () => {
  const more = { earlier: [file(record("Id"))], reference: [`Id=${file('{"type":"fixed","name":"Id","size":4}')}`] };
  expect(await diff(record("int"), record("long"), "BACKWARD_TRANSITIVE", more)).toEqual([1, "TYPE_MISMATCH"]);
});

test.each([
  [record("int"), "SIDEWAYS", "--compatibility takes one of"],
  [record("Money"), "FULL", /schema-\d+: Invalid AVRO schema: Click.n: the type `Money`/],
  ["CREATE TABLE clicks (n int);", "FULL", "reads as none of them"],
])("%s under %s cannot be judged", async (next, mode, message) => {
  await expect(diff(record("int"), next, mode)).rejects.toThrow(message);
});
