// Cases of types and values that hold on every engine (model-labelled).
import { boolean, date, integer, metric, number, own, string, time, timestamp, type DataCase } from "./data-cases";

const ODD_NAME = `it's "odd" \`x\`; --`;

export const COLUMN_CASES: readonly DataCase[] = [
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
];
