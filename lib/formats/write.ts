import type { Contract } from "@/lib/contract/model";
import type { WriteFormat, Writer, Written } from "./format";

// Apart from the readers, so that a command that only reads does not load them.
const WRITERS: Readonly<Partial<Record<WriteFormat, Writer>>> = {};

export function writeContracts(contracts: readonly Contract[], format: WriteFormat): Written {
  const write = WRITERS[format];
  if (!write) throw new Error(`Contracts cannot be written as ${format}.`);
  return write(contracts);
}
