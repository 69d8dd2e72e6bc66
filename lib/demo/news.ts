import { DAY_MS } from "@/lib/contract/durations";
import type { JsonObject } from "@/lib/contract/json";
import { fromJson } from "@/lib/db/json";
import { announce } from "@/lib/registry/notifications/news/announce";
import type { Stage } from "./stage";

const RECENT_DAYS = 14;

/** Runs after every scene. Inboxes get the last days' news on its own dates, and nothing is left to be sent. */
export async function recentNews({ system, daysAgo }: Stage): Promise<void> {
  const { db, now } = system;
  daysAgo(RECENT_DAYS);
  const since = now();
  const recent = await db.job.findMany({
    where: { kind: "announce", runAt: { gte: since } },
    orderBy: { runAt: "asc" },
  });
  for (const { runAt, payload } of recent)
    await announce({ ...system, now: () => runAt }, fromJson<JsonObject>(payload));

  await db.job.deleteMany({ where: { kind: { in: ["announce", "delivery", "mail"] } } });
  await db.notification.deleteMany({ where: { createdAt: { lt: since } } });
  await db.notification.updateMany({ data: { held: false } });
  const lastWeek = new Date(since.getTime() + 7 * DAY_MS);
  await db.notification.updateMany({ where: { createdAt: { lt: lastWeek } }, data: { readAt: lastWeek } });
}
