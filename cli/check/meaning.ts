// No rule can see that `revenue` went from net to gross inside a model's SQL, so its author is asked.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { code, listed } from "@/lib/changes/text/phrases";
import type { Dataset } from "@/lib/contract/model";
import { flatFields, formatPath } from "@/lib/contract/paths";
import { positionsIn } from "@/lib/contract/problems";
import { decodeText } from "@/lib/formats/decode";
import { filesChanged, readRevisions } from "../git/files";
import type { Branch } from "../project/branch";
import type { Finding } from "./findings";

export function meaningQuestions({ root, base, contracts }: Branch, testFolder: string): Finding[] {
  const models = filesChanged(root, base, "M").filter(
    (file) => /\.sql$/i.test(file) && !file.startsWith(`${testFolder}/`),
  );
  const earlier = readRevisions(
    root,
    models.map((file) => ({ commit: base, file })),
  );

  return models.flatMap((file, index) => {
    const [was, now] = [earlier[index] ?? Buffer.of(), readFileSync(join(root, file))].map(decodeText) as [
      string,
      string,
    ];
    if (wordsOf(was) === wordsOf(now) || !/\bselect\b/i.test(now)) return [];
    const model = posix.parse(file).name.toLowerCase();
    const isModel = ({ name, physicalName = name }: Dataset): boolean =>
      [name, physicalName].some((each) => each.toLowerCase().split(".").at(-1) === model);
    let firstChange = 0;
    while (firstChange < now.length && was[firstChange] === now[firstChange]) firstChange++;

    return contracts
      .filter(({ changed }) => !changed)
      .flatMap(({ now: { contract } }) =>
        contract.datasets.filter(isModel).flatMap((dataset): Finding[] => {
          const meanings = meaningsOf(dataset);
          const message =
            `The SQL of ${code(dataset.name)} changed and its contract did not. Does this still hold: ` +
            `${listed(meanings, "and")}? If not, change the contract, so that its readers are asked.`;
          const place = { contract: contract.id, dataset: dataset.name, file, ...positionsIn(now)(firstChange) };
          return meanings.length > 0 ? [{ code: "meaning-unconfirmed", message, ...place }] : [];
        }),
      );
  });
}

/** The SQL without its comments and layout. */
function wordsOf(sql: string): string {
  const keepTexts = (found: string): string => (found.startsWith("'") ? found : "");
  return sql.replace(/'[^']*(?:'|$)|--[^\n]*|\/\*[^]*?(?:\*\/|$)|\{#[^]*?(?:#\}|$)|\s+/g, keepTexts);
}

function meaningsOf(dataset: Dataset): string[] {
  const means = (name: string, text: string | undefined): string[] =>
    text ? [`${code(name)} means ${code(text)}`] : [];
  const fields = flatFields(dataset).flatMap(({ path, field: { unit, currency, semantics, formula } }) => [
    ...[unit, currency].flatMap((each) => (each ? `${code(formatPath(path))} is in ${code(each)}` : [])),
    ...means(formatPath(path), semantics ?? formula),
  ]);
  return [...means(dataset.name, dataset.semantics ?? dataset.grain), ...fields];
}
