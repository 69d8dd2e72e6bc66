// Work whose time grows with a document. It takes and gives plain data, so that it can run on another thread.
import { stringify } from "yaml";
import { compareContracts } from "@/lib/changes";
import type { Comparison } from "@/lib/changes/change";
import { NO_LIMITS } from "@/lib/contract/limits";
import type { Contract } from "@/lib/contract/model";
import { flatFields } from "@/lib/contract/paths";

import { readSource } from "@/lib/formats";
import { convertSource } from "@/lib/formats/convert";
import type { WriteFormat } from "@/lib/formats/format";
import { readTerms, writeOsi } from "@/lib/formats/terms";
import { writeContracts } from "@/lib/formats/write";
import { compareCandidate, type Candidate } from "@/lib/gate/assess";
import { exampleBlockers } from "@/lib/gate/examples";
import { candidateFindings, type Findings } from "@/lib/gate/publish";
import { personalFields } from "@/lib/lineage/reach";
import { readLineage } from "@/lib/lineage/read";
import { findUses } from "@/lib/lineage/uses";
import { isSecret } from "@/lib/quality/scope";
import { fieldsCsv } from "../catalog/fields-csv";
import { reachRows } from "../lineage/reach-rows";
import { checkPayloads, judgeSent } from "../runs/judging";
import { asContract, candidateText, fingerprintOf, incompatibilities, storedForms } from "../subjects/judging";
import { parseSource, readCandidate } from "./reading";

export interface Examined {
  readonly comparison: Comparison;
  readonly findings: Findings;
}

function examine(candidate: Candidate): Examined {
  const comparison = compareCandidate(candidate);
  const { blockers, warnings } = candidateFindings(candidate, comparison);
  return { comparison, findings: { blockers: [...exampleBlockers(candidate.next.contract), ...blockers], warnings } };
}

/** `odcs` that is one contract and states its version is handed back with even its comments. */
function writeVersion(content: Contract, format: WriteFormat, odcs?: string): ReturnType<typeof writeContracts> {
  if (odcs === undefined) return writeContracts([content], format);
  const options = { from: "odcs", limits: NO_LIMITS } as const;
  const { contracts } = readSource(odcs, options);
  if (contracts.length > 1 || contracts[0]?.version === undefined) return writeContracts([content], format);
  return convertSource(odcs, format, options);
}

function holdsPersonal({ datasets }: Contract): boolean {
  return datasets.flatMap(flatFields).some(({ field }) => isSecret(field));
}

function writeYaml(json: string): string {
  return stringify(JSON.parse(json));
}

const TASKS = {
  ...{ readCandidate, parseSource, compareContracts, examine, personalFields, holdsPersonal },
  ...{ writeVersion, writeYaml, fieldsCsv },
  ...{ fingerprintOf, storedForms, incompatibilities, asContract, candidateText },
  ...{ readLineage, findUses, reachRows, readTerms, writeOsi, judgeSent, checkPayloads },
};
export type Tasks = typeof TASKS;

export function runTask(name: keyof Tasks, given: readonly unknown[]): unknown {
  return Reflect.apply(TASKS[name], undefined, given);
}
