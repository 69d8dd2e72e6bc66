// Reading two versions and comparing them must grow in step with the number of fields.
import { compareSources } from "@/lib/changes";
import { readSource } from "@/lib/formats";
import { measure, processorTime, reportRatio } from "./measure";

type Line = (index: number) => string;

const field = (name: string, more = ""): string => `      - { name: ${name}, logicalType: string${more} }`;
const plain: Line = (index) => field(`metric_${index}`);
const described = (name: string, index: number, words: string): string =>
  field(`${name}_${index}`, `, description: ${words} ${index}`);

const EDITS: readonly [name: string, before: Line, after: Line, rule: string, all: boolean][] = [
  ["one field renamed", plain, (index) => (index === 7 ? field("metric_7_v2") : plain(index)), "field-renamed", false],
  ["every field renamed, by position", plain, (index) => field(`metric_${index}_v2`), "field-renamed", true],
  [
    "every field renamed, by description",
    (index) => described("metric", index, "Sales in shop"),
    (index) => described("figure", index, "Sales in shop"),
    "field-renamed",
    true,
  ],
  ["every field replaced", plain, (index) => field(`figure_${index}`), "field-removed", true],
  [
    "every meaning changed",
    (index) => described("metric", index, "Net sales in shop"),
    (index) => described("metric", index, "Gross sales in shop"),
    "description-meaning-changed",
    true,
  ],
];

function source(size: number, line: Line): string {
  const head =
    "apiVersion: v3.1.0\nkind: DataContract\nid: wide\nversion: 1.0.0\nstatus: active\nschema:\n  - name: wide\n    properties:";
  return [head, ...Array.from({ length: size }, (_, index) => line(index)), ""].join("\n");
}

for (const [name, before, after, rule, all] of EDITS) {
  // The small size is run ten times over, so that both sizes pay for as much garbage collection.
  const time = async (size: number, repeats: number): Promise<number> => {
    const [old, next] = [source(size, before), source(size, after)];
    const run = (): void => {
      const { changes } = compareSources(readSource(old).contracts, readSource(next).contracts);
      const found = changes.filter((change) => change.rule === rule).length;
      if (found !== (all ? size : 1)) throw new Error(`${name}: ${found} changes are ${rule}.`);
    };
    return (await measure(() => Array.from({ length: repeats }, run), 2, processorTime)) / repeats;
  };
  const small = await time(1_000, 10);
  reportRatio(`10,000 against 1,000 fields, ${name}`, await time(10_000, 1), small, { atMost: 12 });
}
