import { checkCompatibility, describeIncompatibility, type EarlierSchema } from "@/lib/compatibility/check";
import { heldTo, type CompatibilityMode } from "@/lib/compatibility/modes";
import type { SchemaBody } from "@/lib/compatibility/protocol";
import type { Schema } from "@/lib/compatibility/schema";
import type { Tx } from "@/lib/db";
import { requireReader } from "../access";
import type { Reader } from "../context";
import { judging, protocolError } from "./errors";
import { parseStored, readSubmitted } from "./schemas";
import { settingsOf } from "./settings";
import { parseVersionNumber, versionsOf, type SubjectVersion } from "./versions";

/** One sentence for each reason why `mode` refuses the schema after these versions. */
export async function incompatibilities(
  db: Tx,
  mode: CompatibilityMode,
  schema: Schema,
  versions: readonly SubjectVersion[],
): Promise<string[]> {
  const earlier: EarlierSchema[] = [];
  for (const { version, schemaId } of heldTo(mode, versions))
    earlier.push({ label: `version ${version}`, schema: (await parseStored(db, schemaId)).schema });
  return judging(() => checkCompatibility(mode, schema, earlier)).map(describeIncompatibility);
}

/** Against one version, or without one against those that the subject's level names. */
export async function testCompatibility(
  context: Reader,
  { subject, version }: { subject: string; version?: string },
  body: SchemaBody,
): Promise<{ is_compatible: boolean; messages: string[] }> {
  const { db, actor } = context;
  requireReader(actor);
  const wanted = version ? parseVersionNumber(version) : undefined;
  const all = await versionsOf(db, { subject });
  const versions =
    wanted === "latest" ? all.slice(-1) : all.filter((each) => wanted === undefined || each.version === wanted);
  if (typeof wanted === "number" && versions.length === 0)
    throw protocolError("version-not-found", `Version ${wanted} not found.`);

  const { schema } = await readSubmitted(context, body, false);
  const messages = await incompatibilities(db, (await settingsOf(db, subject)).compatibility, schema, versions);
  return { is_compatible: messages.length === 0, messages };
}
