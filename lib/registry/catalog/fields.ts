import type * as api from "@/lib/api/catalog";
import type { Input, Output } from "@/lib/api/operation";
import { flatFields, formatPath } from "@/lib/contract/paths";
import { describeType } from "@/lib/contract/types";
import { reads } from "@/lib/gate/consumer";
import { csvHeader, csvLine } from "../csv";
import type { Reader } from "../context";
import { getContract } from "../contracts/get";
import { getVersion } from "../contracts/versions";

const HEADER = [
  "Dataset",
  "Field",
  "Type",
  "Always filled",
  "Meaning",
  "Allowed values",
  "Unit",
  "Classification",
  "Deprecated",
  "Used by",
];

export async function exportFields(
  context: Reader,
  input: Input<typeof api.exportFields>,
): Promise<Output<typeof api.exportFields>> {
  const { content, version } = await getVersion(context, input);
  const { versions, consumers } = await getContract(context, input);
  const major = versions.find((each) => each.version === version)?.major;
  const readers = consumers.filter((consumer) => consumer.major === major);

  const rows = content.datasets.flatMap((dataset) =>
    flatFields(dataset).map(({ path, field }) => [
      dataset.name,
      formatPath(path),
      describeType(field),
      field.required ? "yes" : "no",
      [field.description, field.semantics].filter(Boolean).join(" "),
      field.values?.map(String).join(", "),
      field.currency ?? field.unit,
      field.classification,
      field.deprecated ? "yes" : "no",
      readers
        .filter((consumer) => reads(consumer, { dataset: dataset.name, path: formatPath(path) }))
        .map(({ name }) => name)
        .join(", "),
    ]),
  );
  return { text: csvHeader(HEADER) + rows.map(csvLine).join(""), fileName: `${input.id}-${version}-fields.csv` };
}
