// What reading adds to parsing, and how quickly a contract past a limit is refused.
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { readSource } from "@/lib/formats";
import { measure, reportRatio } from "./measure";

for (const file of ["trial-started.yaml", "orders.odcs.yaml"]) {
  const texts = Array.from({ length: 300 }, () => readFileSync(`examples/contracts/${file}`, "utf8"));
  const parsing = await measure(() => texts.map((text) => parse(text)));
  const reading = await measure(() => texts.map((text) => readSource(text)));
  reportRatio(`reading ${file} against parsing it`, reading, parsing, { atMost: 1.5 });
}

const withFields = (count: number): string =>
  `kind: DataContract\nid: wide\nschema:\n- name: wide\n  properties:\n${Array.from({ length: count }, (_, n) => `  - name: f${n}\n    logicalType: string\n`).join("")}`;
const [oversized, allowed] = [withFields(100_001), withFields(10_000)];
const refusing = await measure(() => readSource(oversized));
reportRatio("refusing 100,001 fields against reading 10,000", refusing, await measure(() => readSource(allowed), 2), {
  atMost: 1,
});
