import { requireAdmin } from "../access";
import { record } from "../audit";
import type { Context } from "../context";

/** A backup holds every password's hash, so a token that may only read is not enough. */
export async function allowBackup(context: Context): Promise<void> {
  requireAdmin(context.actor, "write");
  await record(context, { type: "backup.requested" });
}
