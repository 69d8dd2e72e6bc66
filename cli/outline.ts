import type { Scalar } from "@/lib/contract/json";
import { DEFAULT_NOTICE_DAYS, type Contract, type ListedConsumer, type LogicalType } from "@/lib/contract/model";
import { flatFields, formatPath } from "@/lib/contract/paths";

interface OutlinedField {
  readonly path: string;
  readonly type: LogicalType | null;
  readonly required: boolean;
  readonly values: readonly Scalar[] | null;
}

/** What `show` prints of a contract. */
export interface Outline {
  readonly id: string;
  readonly version: string | null;
  readonly owner: string | null;
  readonly noticeDays: number;
  readonly consumers: readonly ListedConsumer[];
  readonly datasets: readonly { readonly name: string; readonly fields: readonly OutlinedField[] }[];
}

export function outline(contract: Contract): Outline {
  return {
    id: contract.id,
    version: contract.version ?? null,
    owner: contract.owner ?? null,
    noticeDays: contract.noticeDays ?? DEFAULT_NOTICE_DAYS,
    consumers: contract.consumers,
    datasets: contract.datasets.map((dataset) => ({
      name: dataset.name,
      fields: flatFields(dataset).map(({ path, field }) => ({
        path: formatPath(path),
        type: field.logicalType ?? null,
        required: field.required === true,
        values: field.values ?? null,
      })),
    })),
  };
}

export function printOutline({ id, version, owner, noticeDays, consumers, datasets }: Outline): string {
  const lines = [
    version === null ? id : `${id} ${version}`,
    `  Owner      ${owner ?? "not stated"}`,
    `  Notice     ${noticeDays} ${noticeDays === 1 ? "day" : "days"}`,
    `  Consumers  ${consumers.map((consumer) => consumer.id).join(", ") || "none listed"}`,
    ...datasets.flatMap(({ name, fields }) => {
      const width = fields.reduce((widest, { path }) => Math.min(48, Math.max(widest, path.length)), 0);
      return ["", `  ${name}`, ...fields.map((field) => printField(field, width))];
    }),
  ];
  // A name must not be able to steer the terminal.
  return lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n");
}

function printField({ path, type, required, values }: OutlinedField, width: number): string {
  const columns = [path.padEnd(width), (type ?? "unknown").padEnd(9), required ? "required" : "optional"];
  return `    ${[...columns, ...(values ? [`one of ${values.map(String).join(", ")}`] : [])].join("  ")}`;
}
