import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/contract/limits";
import { readSource } from ".";
import { refuseOversized } from "./document/precount";

const three = (write: (name: string) => string, between = ", "): string => ["a", "b", "c"].map(write).join(between);
const ODCS = "kind: DataContract\nschema:\n- name: t\n  properties:";

test.each([
  `${ODCS}\n${three((name) => `  - { name: ${name}, tags: [x, y], description: "}, {" }`, "\n")}`,
  `${ODCS} [${three((name) => `{ name: ${name} }`, ", # it's, one\n   ")}]`,
  `${ODCS} [{ name: a, items: { properties: [{ name: b }, { name: c }] } }]`,
  `{"kind":"DataContract","schema":[{"name":"t","properties":[${three((name) => `{"name":"${name}"}`)}]}]}`,
  `id: t\nschema: { ${three((name) => `${name}: string`)} }`,
  `{"type":"object","properties":{${three((name) => `"${name}":{"enum":[1,2]}`)}}}`,
  `models:\n${three((name) => `- { name: ${name}, columns: [${three((each) => `{ name: ${each} }`)}] }`, "\n")}`,
])("fields are counted before parsing: %s", (text) => {
  const withLimit = (fields: number) => () => refuseOversized(text, { ...DEFAULT_LIMITS, fields });
  expect(withLimit(3)).not.toThrow();
  expect(withLimit(2)).toThrow(/more fields than the limit/);
});

test.each([
  ["id: t\n<<<<<<< HEAD\nversion: 1\n=======\nversion: 2\n>>>>>>> other\n", "merge conflict", 2],
  ["CREATE TABLE t (a int,\nA text);", "the column a twice", 2],
])("%j is refused", (text, cause, line) =>
  expect(readSource(text).problems).toContainEqual(
    expect.objectContaining({ severity: "error", message: expect.stringContaining(cause), line }),
  ),
);
