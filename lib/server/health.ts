import { setTimeout as sleep } from "node:timers/promises";
import { runtime } from "./runtime";

/** The port opens only after migrating and provisioning, so the database is all that is left to ask. */
export async function health(): Promise<Response> {
  const answered = runtime().db.$queryRaw`SELECT 1`.then(Boolean, () => false);
  const ok = await Promise.race([answered, sleep(5000, false, { ref: false })]);
  const body = { status: ok ? "ok" : "database-unavailable" };
  return Response.json(body, { status: ok ? 200 : 503, headers: { "cache-control": "no-store" } });
}
