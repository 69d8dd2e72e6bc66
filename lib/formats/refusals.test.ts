import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/contract/limits";
import { readSource } from ".";
import { refuseOversized } from "./document/precount";
import { refuseOversizedProto } from "./protobuf/precount";
import { refuseOversizedScript } from "./sql/precount";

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
  "CREATE TABLE t (a decimal(9,2) DEFAULT 'x, y', -- one, two\n b map<int,int> /* , */, [c,d] int, PRIMARY KEY (a, b));",
  "CREATE TABLE t (a int CHECK (a < 1), b ARRAY<STRUCT<c int>>); /*\nCREATE TABLE u (a int); */",
  "CREATE TABLE t (a int, b int);\nDROP TABLE IF EXISTS u;\nCREATE TABLE u (a int);\nCREATE TABLE t (a int, b int);",
  "CREATE TABLE t (a int, b int, c int);\nCREATE TABLE p (a int);\nALTER TABLE ONLY t ATTACH PARTITION p DEFAULT;",
  "message M { option x = 1; int32 a = 1 [y = 2]; /* b = 2; */ oneof o { string b = 2; } enum E { A = 0; } E c = 3; } // d = 4",
])("and in a syntax of its own: %s", (text) => {
  const refuse = text.startsWith("message") ? refuseOversizedProto : refuseOversizedScript;
  expect(() => refuse(text, { ...DEFAULT_LIMITS, fields: 3 })).not.toThrow();
  expect(() => refuse(text, { ...DEFAULT_LIMITS, fields: 2 })).toThrow(/more fields than the limit/);
});

test("a column that is dropped again does not count", () => {
  const limits = { ...DEFAULT_LIMITS, fields: 1 };
  expect(readSource("CREATE TABLE t (a int, b int); ALTER TABLE t DROP b;", { limits }).problems).toEqual([]);
});

test.each([
  ["id: t\n<<<<<<< HEAD\nversion: 1\n=======\nversion: 2\n>>>>>>> other\n", "merge conflict", 2],
  ["CREATE TABLE t (a int,\nA text);", "the column a twice", 2],
])("%j is refused", (text, cause, line) =>
  expect(readSource(text).problems).toContainEqual(
    expect.objectContaining({ severity: "error", message: expect.stringContaining(cause), line }),
  ),
);
