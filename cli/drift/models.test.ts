import { expect, test } from "vitest";
import { FILE, givenProducer, page } from "@/test/producer";
import type { Files } from "@/test/repository";

const MODEL = "models/revenue.sql";
const SQL =
  "with days as (\n  select day, sum(net) as amount from {{ ref('staging') }} group by 1\n)\nselect * from days";
const properties = (version: string, columns: string): Files => ({
  "models/schema.yml": `models:\n  - name: staging\n    columns: [{ name: id }]\n  - name: revenue\n    meta: { version: ${version}, consumers: [board] }\n    columns: ${columns}\n`,
});
const PROJECT = {
  "dbt_project.yml": "name: shop",
  "countersign.yaml": "contracts: models",
  ...properties("1.0.0", "[{ name: day }, { name: amount, meta: { currency: EUR } }]"),
  "models/exposures.yml": "exposures: [{ name: board }]",
  [MODEL]: SQL,
};
const ASKED = ["meaning-unconfirmed"];
const RENAMED = SQL.replace("as amount", "as total");

test.each<[string, Files, string[], string[]]>([
  ["a comment in its SQL", { [MODEL]: `-- By day\n${SQL}\n` }, [], []],
  ["other SQL", { [MODEL]: SQL.replace("net", "gross") }, [], ASKED],
  ["a column renamed in its SQL alone", { [MODEL]: RENAMED }, ["drift"], ASKED],
  ["the same in a moved file", { [MODEL]: null, "models/marts/revenue.sql": RENAMED }, ["drift"], ASKED],
  ["a column left out of a star", { [MODEL]: "select * except (amount) from {{ ref('staging') }}" }, ["drift"], ASKED],
  ["a star", { [MODEL]: "select * from {{ ref('staging') }}" }, [], ASKED],
  ["a macro for its columns", { [MODEL]: "select day, {{ sums() }} from {{ ref('staging') }}" }, [], ASKED],
  ["names in capitals", { [MODEL]: 'select s.DAY, net "AMOUNT" from staging s' }, [], ASKED],
  ["its SQL deleted", { [MODEL]: null }, ["drift"], []],
  ["Python for its SQL", { [MODEL]: null, "models/revenue.py": "def model(dbt, session): ..." }, [], []],
  ["a column dropped in its YAML", properties("2.0.0", "[{ name: day }]"), ["sign-off-pending board"], []],
  [
    "a column dropped in both, before its notice has run",
    { ...properties("2.0.0", "[{ name: day }]"), [MODEL]: "select day from staging" },
    ["sign-off-pending board", "drift"],
    [],
  ],
])("a dbt model that is its own contract, with %s", async (_, files, codes, warned) => {
  const producer = givenProducer(PROJECT);
  producer.write(files);
  expect(await producer.check("--summary", "A change")).toMatchObject({ checked: ["revenue"], codes, warned });
});

test("a contract of its own is held to a model's SQL where `against` names the project", async () => {
  const producer = givenProducer({
    [FILE]: page("1.0.0"),
    "dbt/dbt_project.yml": "name: shop",
    "dbt/models/schema.yml":
      "models: [{ name: trials, columns: [{ name: account_id }, { name: plan }, { name: seats }] }]",
    "dbt/models/trials.sql": "select\n  account_id,\n  plan,\n  seats\nfrom raw",
  });
  producer.write({ "dbt/models/trials.sql": "select\n  account_id,\n  seats\nfrom raw" });
  expect((await producer.check()).codes).toEqual([]);
  expect((await producer.check("--against", "dbt")).blockers).toMatchObject([
    { file: "dbt/models/trials.sql", line: 3, path: "plan", message: expect.stringContaining("`emails` reads it.") },
  ]);
});
