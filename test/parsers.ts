// The parsers that this project wrote, each with pieces of its language to build hostile text from.
import { longestCronGap } from "@/lib/changes/measures/cron";
import { meaningShift } from "@/lib/changes/text/meaning";
import { parseDuration } from "@/lib/contract/durations";
import { DEFAULT_LIMITS } from "@/lib/contract/limits";
import { parsePath } from "@/lib/contract/paths";
import { parseType } from "@/lib/contract/types";
import { findLayout } from "@/lib/engines/files/csv-layout";
import { readSource } from "@/lib/formats";
import { refuseOversized } from "@/lib/formats/document/precount";
import { csvRecords } from "@/lib/formats/draft/csv";
import { applyMigrations } from "@/lib/formats/sql/read";
import { parseLookml } from "@/lib/lineage/importers/lookml-syntax";
import { renderTemplate } from "@/lib/lineage/sql/template";
import { agerFor } from "@/lib/quality/schedule";

export interface Parser {
  readonly name: string;
  readonly pieces: readonly string[];
  readonly parse: (text: string) => unknown;
}

const MARKS = [..." \n,.;:()[]{}<>\"'`\\-*/#$|1aé", "__proto__", "constructor", "1e999"];
const parser = (name: string, words: string, parse: Parser["parse"]): Parser => ({
  name,
  pieces: [...words.split("|"), ...MARKS],
  parse,
});

const TYPES = "array<|struct<|map<|enum[|list of |nullable(|decimal(|int|varchar| with time zone|[]|one of | required";
const PROSE =
  "every |2 |two |days |hours|notice |at most |0.1%| of rows |null |between | and |daily|2am UTC| on |a |not ";
const onePage = (key: string) => (text: string) =>
  readSource(`id: t\nschema:\n  a: int\n${key} ${JSON.stringify(text)}\n`);

export const PARSERS: readonly Parser[] = [
  parser(
    "SQL DDL",
    "create table u (|alter table t |add |drop |rename |modify |column |a |b int|check (|not null|primary key|in (|array<|" +
      "struct<|$$|/*|--|\nGO\n|\nDELIMITER |like t|references |create type e as enum (|begin |default | or ",
    (text) =>
      applyMigrations([
        { file: "", text: `create table t (a int);${text}` },
        { file: "", text: `create table v (c ${text});` },
      ]),
  ),
  parser("format detection", "create |table |message |syntax|if |id: |schema:|---|```|//", (text) => readSource(text)),
  parser("the count of fields", "schema:|properties:|- |kind", (text) =>
    refuseOversized(text, { ...DEFAULT_LIMITS, datasets: 0 }),
  ),
  parser("types", TYPES, parseType),
  parser("one-page types", TYPES, onePage("  b:")),
  ...["change_policy", "update_frequency", "freshness", "quality", "consumers"].map((key) =>
    parser(`one-page ${key}`, PROSE, onePage(`${key}:`)),
  ),
  parser("descriptions", `${PROSE}|e.g. |excluding |EUR `, (text) => meaningShift(text, `not ${text}`)),
  parser("CSV headers", "a|b|\t|\r|sep=", (text) => findLayout(text, [{ name: "a" }, { name: "b" }])),
  parser("CSV examples", "a|b|\t|\r|sep=", (text) => csvRecords(text, 100)),
  parser("LookML", "view: v {|dimension: |sql: |;;|${TABLE}|fields: [", parseLookml),
  parser(
    "SQL templates",
    "{{|}}|{% if a %}|{% else %}|{% endif %}|{% for a in [1, 2] %}|{% endfor %}|{#|ref(",
    renderTemplate,
  ),
  parser("paths", '[]|""', parsePath),
  parser("durations", "P|T|1H|2 |days| and |0.5", parseDuration),
  parser("cron", "* |*/5 |0 |1-5 |MON |31 |2 |@daily|*/0 |TZ=UTC ", (text) => {
    longestCronGap(text);
    agerFor(text)(Date.UTC(2031, 0, 1), Date.UTC(2031, 0, 2));
  }),
];
