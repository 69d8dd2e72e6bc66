import type { Input } from "@/lib/api/operation";
import type { previewProposal } from "@/lib/api/proposals";
import { refusal, type Refusal } from "@/lib/api/refusal";
import { slug } from "@/lib/api/shapes";
import { compareContracts } from "@/lib/changes";
import { LIMIT_SETTINGS } from "@/lib/contract/limits";
import type { Contract } from "@/lib/contract/model";
import { isError, START, type Position } from "@/lib/contract/problems";
import { formatVersion, nextVersion, parseVersion, type Version } from "@/lib/contract/versions";
import { fromJson } from "@/lib/db/json";
import { readSource } from "@/lib/formats";
import type { ReadFormat } from "@/lib/formats/format";
import type { DeclaredBreak } from "@/lib/gate/assess";
import { exists } from "@/lib/gate/renames";
import type { Revision } from "@/lib/generated/client";
import type { Reader } from "../context";
import { baseFor, findVersion, type ContractRow, type VersionRow } from "../contracts/find";
import { hashOf, readOne, remember, type SourceRef } from "../contracts/sources";

export type CandidateInput = Input<typeof previewProposal>;

/** What one revision says. */
export interface Terms extends SourceRef {
  readonly version: string;
  readonly baseVersion: string | null;
  readonly summary: string;
  readonly migrationNote: string | null;
  readonly declaredBreaks: readonly DeclaredBreak[];
  readonly noticeDays: number | null;
}

export function termsOf({
  sourceHash,
  format,
  sourceId,
  version,
  baseVersion,
  summary,
  migrationNote,
  noticeDays,
  declaredBreaks,
}: Revision): Terms {
  const breaks = fromJson<DeclaredBreak[]>(declaredBreaks);
  return {
    sourceHash,
    format,
    sourceId,
    version,
    baseVersion,
    summary,
    migrationNote,
    noticeDays,
    declaredBreaks: breaks,
  };
}

export interface Proposed extends SourceRef {
  /** The contract's id in the registry. */
  readonly id: string;
  readonly content: Contract;
  readonly version: Version | undefined;
}

// These describe a shape and not a contract, so whoever proposes one may say which contract it is.
const BARE_SCHEMAS: readonly ReadFormat[] = ["jsonschema", "avro", "protobuf", "sql"];

/** Reads a proposed text. It runs before the lock is taken, as a large one takes a while. */
export function readProposed({ settings: { limits } }: Reader, input: CandidateInput): Proposed {
  const { source, contract: wanted } = input;
  if (Buffer.byteLength(source) > limits.sourceBytes) {
    throw refusal(
      "too-large",
      `The source is over ${limits.sourceBytes} bytes. ${LIMIT_SETTINGS.sourceBytes} raises the limit.`,
    );
  }
  const fileName = input.fileName ?? (wanted && `${wanted}.txt`);
  const { format, contracts, problems, locate } = readSource(source, { from: input.format, fileName, limits });
  const error = problems.find(isError);
  if (error || !format)
    throw refusal("invalid", `Line ${error?.line}, column ${error?.column}: ${error?.message}`, { problems });

  const takesOnly = contracts.length === 1 && (wanted === undefined || BARE_SCHEMAS.includes(format));
  const content = takesOnly ? contracts[0] : contracts.find(({ id }) => id === wanted);
  if (!content) {
    const held = contracts
      .slice(0, 20)
      .map(({ id }) => `\`${id}\``)
      .join(", ");
    throw invalid(
      "wrong-contract",
      wanted
        ? `The source holds ${held}, not \`${wanted}\`.`
        : `The source holds several contracts (${held}). Say which one is meant.`,
    );
  }

  const id = wanted ?? content.id;
  for (const [key, name] of [["id", id], ...content.consumers.map((consumer) => ["consumers", consumer.id])]) {
    const checked = slug.safeParse(name);
    if (checked.data !== name)
      throw invalid(
        "invalid-id",
        `\`${name}\` cannot be an id. ${checked.error?.issues[0]?.message ?? "It starts or ends with a space."}`,
        locate({ contract: content.id, key }),
      );
  }
  const version = parseVersion(content.version) ?? parseVersion(input.version);
  const stated = input.version ?? content.version;
  if (!version && stated !== undefined) {
    throw invalid(
      "invalid-version",
      `\`${stated}\` is no version number. Write three numbers, such as 1.0.0.`,
      locate({ contract: content.id, key: "version" }),
    );
  }
  const ref = { sourceHash: hashOf(source), format, sourceId: content.id };
  return { ...ref, id, version, content: remember(ref, content, source) };
}

/** Joins a text to its base and number. What the input leaves out comes from the revision before. */
export async function settleTerms(
  context: Reader,
  contract: ContractRow | undefined,
  { sourceHash, format, sourceId, content, version }: Proposed,
  input: Omit<CandidateInput, "source">,
  before?: Terms,
): Promise<Terms> {
  const named = input.baseVersion === undefined ? before?.baseVersion : input.baseVersion;
  const base = named === undefined ? baseFor(contract, version) : namedBase(contract, named);
  const baseContent = base && (await readOne(context, base));

  const declaredBreaks = input.declaredBreaks ?? before?.declaredBreaks ?? [];
  for (const { dataset, path } of input.declaredBreaks ?? []) {
    // A break at a place that nobody can read would ask nobody.
    if (dataset === null ? path === null : baseContent && exists(baseContent, { dataset, path })) continue;
    throw invalid(
      "unknown-field",
      `A break is declared at \`${path ?? dataset}\`, which is not a dataset and path of the published version.`,
    );
  }

  const lowest = (): Version => {
    if (!base || !baseContent) return { major: 1, minor: 0, patch: 0 };
    return nextVersion(
      base.number,
      declaredBreaks.length > 0 ? "major" : compareContracts(baseContent, { ...content, id: baseContent.id }).bump,
    );
  };
  return {
    sourceHash,
    format,
    sourceId,
    version: formatVersion(version ?? lowest()),
    baseVersion: base?.version ?? null,
    summary: input.summary ?? before?.summary ?? "",
    migrationNote: (input.migrationNote ?? before?.migrationNote) || null,
    declaredBreaks,
    noticeDays: input.noticeDays ?? before?.noticeDays ?? null,
  };
}

function namedBase(contract: ContractRow | undefined, name: string | null): VersionRow | undefined {
  const base = name === null ? undefined : findVersion(contract, name);
  if (name !== null && !base) throw invalid("unknown-base", `The base version ${name} has not been published.`);
  return base;
}

function invalid(rule: string, message: string, at: Position = START): Refusal {
  return refusal("invalid", message, { problems: [{ severity: "error", rule, message, ...at }] });
}
