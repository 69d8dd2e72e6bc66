import type { Contract } from "@/lib/contract/model";
import { writeAvro } from "./avro/write";
import { writeDbt } from "./dbt/write";
import { writeGreatExpectations } from "./great-expectations/write";
import { writeSodaCl } from "./sodacl/write";
import type { WriteFormat, Writer, Written } from "./format";
import { writeJsonSchema } from "./jsonschema/write";
import { writeProtobuf } from "./protobuf/write";
import { writeSql } from "./sql/write";
import { writeTypeScript } from "./typescript/write";
import { writeOdcs } from "./odcs/write";
import { writeDcs } from "./dcs/write";
import { writeMarkdown } from "./markdown/write";
import { writeOnePage } from "./one-page/write";

// Apart from the readers, so that a command that only reads does not load them.
const WRITERS: Readonly<Partial<Record<WriteFormat, Writer>>> = {
  "one-page": writeOnePage,
  markdown: writeMarkdown,
  dcs: writeDcs,
  odcs: writeOdcs,
  avro: writeAvro,
  dbt: writeDbt,
  "great-expectations": writeGreatExpectations,
  sodacl: writeSodaCl,
  jsonschema: writeJsonSchema,
  protobuf: writeProtobuf,
  sql: writeSql,
  typescript: writeTypeScript,
};

export function writeContracts(contracts: readonly Contract[], format: WriteFormat): Written {
  const write = WRITERS[format];
  if (!write) throw new Error(`Contracts cannot be written as ${format}.`);
  return write(contracts);
}
