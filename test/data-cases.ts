// One suite of cases for every engine (model-labelled). `finds` lists all that does not pass, by path and rule:
// a number is the failed rows of a failure, and a word is the status.
import type { Dataset, Field, QualityRule, ServiceLevel } from "@/lib/contract/model";
import type { Status } from "@/lib/quality/result";

export type Stored = "text" | "int" | "double" | "decimal" | "bool" | "date" | "time" | "local" | "instant" | "json";

export interface DataCase {
  readonly name: string;
  /** Each column's type, then its values. An `instant` is written in UTC. */
  readonly columns: Readonly<Record<string, readonly [Stored, ...unknown[]]>>;
  readonly fields: readonly Field[];
  readonly dataset?: Partial<Dataset>;
  readonly serviceLevels?: readonly ServiceLevel[];
  readonly finds: Readonly<Record<string, number | Status>>;
}

/** A Monday, 09:30 in Berlin. */
export const NOW = new Date("2031-03-03T08:30:00Z");

const typed =
  (logicalType: Field["logicalType"]) =>
  (name: string, rest: Partial<Field> = {}): Field => ({ name, logicalType, ...rest });
export const [string, integer, number, boolean, date, timestamp, time, object, array] = (
  ["string", "integer", "number", "boolean", "date", "timestamp", "time", "object", "array"] as const
).map(typed) as Tuple<ReturnType<typeof typed>>;
type Tuple<T> = [T, T, T, T, T, T, T, T, T];

export const metric = (
  name: string,
  thresholds: QualityRule["thresholds"],
  rest: Partial<QualityRule> = {},
): QualityRule => ({ type: "library", metric: name, thresholds, ...rest });
export const sql = (
  name: string,
  query: string,
  thresholds: QualityRule["thresholds"] = { mustBe: 0 },
): QualityRule => ({ type: "sql", name, query, thresholds });
export const own = (implementation: QualityRule["implementation"]): QualityRule => ({
  type: "custom",
  engine: "countersign",
  implementation,
});

const daysAgo = (days: number): string => new Date(NOW.getTime() - days * 86_400_000).toISOString().slice(0, 10);
/** Two or three rows on each of the 12 days before yesterday. */
const steadyDays = Array.from({ length: 12 }, (_, day) => Array<string>(2 + (day % 2)).fill(daysAgo(day + 2))).flat();
const ODD_NAME = `it's "odd" \`x\`; --`;

export const DATA_CASES: readonly DataCase[] = [
  {
    name: "clean data of every type passes",
    columns: {
      s: ["text", "a", null],
      i: ["int", 1, null],
      d: ["double", 1.5, null],
      m: ["decimal", 12, null],
      b: ["bool", true, false],
      day: ["date", "2031-01-01", null],
      clock: ["time", "09:30:00", null],
      at: ["instant", "2031-01-01 10:00:00", null],
    },
    fields: [
      string("s"),
      number("i"),
      number("d"),
      integer("m"),
      boolean("b", { required: true }),
      date("day"),
      time("clock"),
      timestamp("at", { options: { timezone: true } }),
    ],
    finds: {},
  },
  {
    name: "names in another case, under a physical name, or full of quotes",
    columns: { OrderID: ["text", "a", null], amt: ["int", 1, -1], [ODD_NAME]: ["int", null, 1] },
    fields: [
      string("orderid", { required: true }),
      integer("Amount", { physicalName: "AMT", options: { minimum: 0 } }),
      integer("odd", { physicalName: ODD_NAME, required: true }),
    ],
    finds: { "orderid required": 1, "Amount minimum": 1, "odd required": 1 },
  },
  {
    name: "a missing column fails, and its other rules are skipped",
    columns: { id: ["int", 1] },
    fields: [integer("id"), integer("gone", { required: true })],
    finds: { "gone column": "fail", "gone type": "skipped", "gone required": "skipped" },
  },
  {
    name: "a column of another type fails without sinking the other rules",
    columns: {
      berth: ["text", "seven", "0"],
      tidy: ["text", "1", "2"],
      code: ["int", 1, 22],
      half: ["double", 1, 1.5],
    },
    fields: [
      integer("berth", { options: { minimum: 1 } }),
      integer("tidy"),
      string("code", { options: { maxLength: 1 } }),
      integer("half"),
    ],
    finds: {
      "berth type": 1,
      "berth minimum": 1,
      "tidy type": "fail",
      "code type": "fail",
      "code max-length": 1,
      "half type": 1,
    },
  },
  {
    name: "dates kept as text on purpose",
    columns: {
      day: ["text", "2028-02-29", "2031-02-29", "soon", "2001-01-01"],
      eu: ["text", "31/01/2031", "01/31/2031", "01/02/2001", null],
      at: ["text", "2031-03-03T09:00:00+01:00", "2031-03-03T09:00:00Z", "2031-03-03 04:00-0500", "2031-03-03T25:00:00"],
    },
    fields: [
      date("day", { physicalType: "text", options: { minimum: "2020-01-01" } }),
      date("eu", { physicalType: "text", options: { format: "dd/MM/yyyy", minimum: "2020-01-01" } }),
      timestamp("at", { physicalType: "text", quality: [own({ check: "neverInFuture" })] }),
    ],
    finds: { "day type": 2, "day minimum": 1, "eu type": 1, "eu minimum": 1, "at type": 1, "at never-in-future": 2 },
  },
  {
    name: "keys count each repeat, tell case apart and ignore empty values",
    columns: {
      a: ["text", "x", "x", "x", "X", "x "],
      b: ["int", 1, 1, 2, 1, 1],
      u: ["text", "p", "P", null, null, "p"],
    },
    fields: [string("a"), integer("b"), string("u", { unique: true })],
    dataset: {
      primaryKey: ["a", "b"],
      quality: [metric("duplicateValues", { mustBe: 0 }, { arguments: { properties: ["a"] } })],
    },
    finds: { "* primary-key": 1, "u unique": 1, "* duplicate-values": 2 },
  },
  {
    name: "allowed values are exact, whatever they hold",
    columns: {
      knot: ["text", "miller's", "a\\b", "Reef", "reef", null],
      n: ["int", 1, 2, 3, null, 1],
      b: ["bool", true, false, true, true, null],
    },
    fields: [
      string("knot", { values: ["reef", "miller's", "a\\b", "\\') OR (1=1", null] }),
      integer("n", { values: [1, "2"] }),
      boolean("b", { values: [true] }),
    ],
    finds: { "knot allowed-values": 1, "n allowed-values": 1, "b allowed-values": 1 },
  },
  {
    name: "bounds, lengths and multiples",
    columns: {
      n: ["int", 0, 5, 300],
      x: ["double", 0.3, 0.35, 1],
      s: ["text", "é", "日本語", "abcd"],
      day: ["date", "2030-12-31", "2031-01-01", null],
      clock: ["time", "08:59:59", "09:00:00", null],
      at: ["instant", "2030-12-31 22:59:00", "2030-12-31 23:00:00", null],
    },
    fields: [
      integer("n", { options: { exclusiveMinimum: 0, maximum: 5, multipleOf: 10, format: "u8" } }),
      number("x", { options: { multipleOf: 0.1, exclusiveMaximum: 1 } }),
      string("s", { options: { minLength: 2, maxLength: 3 } }),
      date("day", { options: { minimum: "2031-01-01", maximum: "whenever" } }),
      time("clock", { options: { minimum: "09:00" } }),
      timestamp("at", { options: { minimum: "2031-01-01T00:00:00+01:00" } }),
    ],
    finds: {
      "n minimum": 1,
      "n maximum": 1,
      "n multiple-of": 1,
      "n format": 1,
      "x multiple-of": 1,
      "x maximum": 1,
      "s min-length": 1,
      "s max-length": 1,
      "day minimum": 1,
      "day maximum": "skipped",
      "clock minimum": 1,
      "at minimum": 1,
    },
  },
  {
    name: "patterns and formats; one that the engine refuses is skipped alone",
    columns: {
      sku: ["text", "AB-12", "ab-12", null],
      id: ["text", "3f2b8c1e-7a41-4c0d-9b55-0e6a1d2c3b4f", "3f2b8c1e", null],
      mail: ["text", "a@example.com", "a b@example.com", "a@b"],
      ip: ["text", "2001:db8::1", "::ffff:192.0.2.1", "1::2::3"],
      bad: ["text", "a", "b", "c"],
    },
    fields: [
      string("sku", { options: { pattern: "^[A-Z]{2}\\b-\\d+$" } }),
      string("id", { options: { format: "uuid" } }),
      string("mail", { options: { format: "email" } }),
      string("ip", { options: { format: "ipv6" } }),
      string("bad", { options: { pattern: "(", format: "shoe-size" } }),
    ],
    finds: {
      "sku pattern": 1,
      "id format": 1,
      "mail format": 2,
      "ip format": 1,
      "bad pattern": "skipped",
      "bad format": "skipped",
    },
  },
  {
    name: "the library's metrics, in rows and percent",
    columns: { c: ["text", "a", "n/a", "", null], n: ["int", 1, 1, -1, 2] },
    fields: [
      string("c", {
        quality: [
          metric("nullValues", { mustBeLessThan: 25 }, { unit: "percent" }),
          metric("nullValues", { mustBeLessOrEqualTo: 25 }, { unit: "percent" }),
          metric("missingValues", { mustBe: 0 }, { arguments: { missingValues: [null, "", "n/a"] } }),
          metric("invalidValues", { mustBe: 0 }, { arguments: { pattern: "^[a-z]$" }, severity: "warning" }),
        ],
      }),
      integer("n", {
        quality: [
          metric("duplicateValues", { mustBe: 0 }),
          metric("invalidValues", { mustBeLessThan: 1 }, { arguments: { validValues: [1, 2] } }),
        ],
      }),
    ],
    dataset: {
      quality: [
        metric("rowCount", { mustBeBetween: [4, 9] }),
        metric("vibes", { mustBe: 0 }),
        { type: "text" },
        { type: "custom", engine: "soda" },
      ],
    },
    finds: {
      "c null-values": 1,
      "c missing-values": 3,
      "c invalid-values": "warn",
      "n duplicate-values": 1,
      "n invalid-values": 1,
      "* row-count": "fail",
      "* vibes": "skipped",
      "* text": "skipped",
      "* custom": "skipped",
    },
  },
  {
    name: "an empty table breaks no rule of its rows, and is not fresh",
    columns: { id: ["int"], at: ["instant"] },
    fields: [integer("id", { quality: [metric("nullValues", { mustBe: 0 }, { unit: "percent" })] }), timestamp("at")],
    dataset: { primaryKey: ["id"] },
    serviceLevels: [{ property: "latency", value: 1, unit: "d", element: "orders.at" }],
    finds: { "id null-values": "skipped", "at freshness": "fail" },
  },
  {
    name: "relationships, of one field and of two",
    columns: { customer: ["int", 1, 2, 9, null], region: ["text", "north", "north", "south", "south"] },
    fields: [
      integer("customer", { relationships: [{ to: ["customers.id"] }] }),
      string("region", { relationships: [{ to: ["elsewhere.id"] }] }),
    ],
    dataset: {
      relationships: [{ from: ["orders.customer", "orders.region"], to: ["customers.id", "customers.region"] }],
    },
    finds: { "customer relationship": 1, "region relationship": "skipped", "* relationship": 2 },
  },
  {
    name: "fields inside objects and lists",
    columns: {
      doc: [
        "json",
        { zone: "n", "a.b": 1, lines: [{ qty: 1, tags: ["x", "x"] }] },
        { zone: null, "a.b": "1", lines: [{ qty: 0 }, { qty: -1 }, {}] },
        { zone: "N", lines: [] },
        { zone: "n", lines: "none" },
        [1],
        null,
      ],
    },
    fields: [
      object("doc", {
        options: { maxProperties: 2 },
        fields: [
          string("zone", { required: true, values: ["n"] }),
          integer("a.b"),
          array("lines", {
            options: { minItems: 1 },
            items: object("", {
              fields: [
                integer("qty", { required: true, options: { minimum: 1 } }),
                array("tags", { options: { uniqueItems: true }, items: string("", { values: ["y"] }) }),
              ],
            }),
          }),
        ],
      }),
    ],
    finds: {
      "doc type": 1,
      "doc max-properties": 2,
      "doc.zone required": 1,
      "doc.zone allowed-values": 1,
      'doc."a.b" type': 1,
      "doc.lines type": 1,
      "doc.lines min-items": 1,
      "doc.lines[].qty required": 1,
      "doc.lines[].qty minimum": 1,
      "doc.lines[].tags unique-items": 1,
      "doc.lines[].tags allowed-values": 1,
    },
  },
  {
    name: "SQL rules give one number, and cannot write",
    columns: { Cents: ["int", 4, 7] },
    fields: [
      integer("cents", {
        quality: [
          sql("sum", "SELECT sum({property}) FROM ${object};", { mustBeLessThan: 10 }),
          sql("flag", "WITH x AS (SELECT * FROM {table}) SELECT min({column}) > 0 FROM x -- all positive", {
            mustBe: true,
          }),
        ],
      }),
    ],
    dataset: {
      quality: [
        sql("delete", "DELETE FROM {object}"),
        sql("smuggled", "SELECT 1) AS a; COMMIT; DELETE FROM {object}; SELECT * FROM (SELECT 0"),
        sql("typo", "SELECT nothing FROM {object}"),
        sql("many", "SELECT 0 FROM {object}"),
        sql("null", "SELECT max(1) FROM {object} WHERE 1 = 0"),
        sql("still there", "SELECT count(*) FROM {object}", { mustBe: 2 }),
      ],
    },
    finds: {
      "cents sum": "fail",
      "* delete": "skipped",
      "* smuggled": "skipped",
      "* typo": "skipped",
      "* many": "skipped",
      "* null": "skipped",
    },
  },
  {
    name: "the future and freshness, in the field's time zone",
    columns: {
      at: ["instant", "2031-03-03 05:00:00", "2032-01-01 00:00:00"],
      berlin: ["local", "2031-03-03 09:20:00", null],
      tokyo: ["local", "2031-03-03 09:20:00", null],
      day: ["date", "2031-03-02", "2031-03-04"],
    },
    fields: [
      timestamp("at", { quality: [own({ check: "neverInFuture" })] }),
      timestamp("berlin", {
        options: { defaultTimezone: "Europe/Berlin" },
        quality: [own({ check: "neverInFuture" })],
      }),
      timestamp("tokyo", { options: { defaultTimezone: "Asia/Tokyo" } }),
      date("day", { quality: [own({ check: "neverInFuture" })] }),
    ],
    serviceLevels: [
      { property: "latency", value: 2, unit: "h", element: "orders.at, orders.berlin, orders.tokyo" },
      { property: "latency", value: "1 day", element: "orders.day" },
      { property: "availability", value: "99%" },
    ],
    finds: {
      "at never-in-future": 1,
      "day never-in-future": 1,
      "at freshness": "fail",
      "tokyo freshness": "fail",
      "* service-level": "skipped",
    },
  },
  {
    name: "a weekend does not age data that is promised in business hours",
    columns: { at: ["instant", "2031-02-28 15:55:00"] },
    fields: [timestamp("at")],
    serviceLevels: [
      { property: "latency", value: 2, unit: "h", element: "orders.at", schedule: "Mon-Fri 09:00-17:00 Europe/Berlin" },
      {
        property: "frequency",
        value: 15,
        unit: "minutes",
        element: "orders.at",
        schedule: "Mon-Fri 09:00-17:00 Europe/Berlin",
      },
    ],
    finds: { "at frequency": "warn" },
  },
  {
    name: "an ordinary day's row count",
    columns: { day: ["date", ...steadyDays, daysAgo(1), daysAgo(1), daysAgo(0)] },
    fields: [date("day")],
    dataset: { quality: [own({ check: "rowCountWithin", standardDeviations: 3, trailingDays: 30, dateField: "day" })] },
    finds: {},
  },
  {
    name: "a day with no rows, and a count with no history",
    columns: { at: ["instant", ...steadyDays.map((day) => `${day} 12:00:00`)] },
    fields: [timestamp("at")],
    dataset: {
      quality: [
        own({ check: "rowCountWithin", dateField: "at", timezone: "Europe/Berlin" }),
        { ...own({ check: "rowCountWithin" }), name: "total" },
      ],
    },
    finds: { "* row-count-within": "fail", "* total": "skipped" },
  },
];
