import { expect, onTestFinished } from "vitest";
import { givenRegistry } from "./given";
import { startMailServer, startReceiver } from "./receivers";

// Schedules follow the server's time zone.
process.env.TZ = "UTC";

/** A registry with mail, where `emails` (the marketer's) reads `tier` of `orders` and `ledger` (the analyst's) `total`. */
export async function givenTold() {
  const [given, smtp, receiver] = await Promise.all([givenRegistry(), startMailServer(), startReceiver()]);
  onTestFinished(async () => void (await Promise.all([smtp.stop(), receiver.stop()])));
  const orders = await given.contract();
  await orders.readBy("emails", ["tier"]);
  await orders.readBy("ledger", ["total"], "analyst");
  await given.runJobs();
  await given.db.notification.deleteMany();
  const settings = given.as("admin").settings as { smtpUrl?: string };

  let seen = 0;
  /** Runs what is due, and returns who has been told what since the last call. A `*` marks what waits for the digest. */
  async function told() {
    expect(await given.runJobs()).toEqual([]);
    const include = { person: true, channel: true };
    const rows = await given.db.notification.findMany({ where: { id: { gt: seen } }, include, orderBy: { id: "asc" } });
    seen = rows.at(-1)?.id ?? seen;
    return rows
      .map((row) => `${(row.person ?? row.channel)!.name}${row.held ? "*" : ""}: ${Object(row.message).title}`)
      .sort();
  }

  const addChannel = (owner, kind = "webhook", name = kind) =>
    given.call("admin", "addChannel", { owner, kind, name, address: `${receiver.url}/${name}/secret-path` });
  const breakTier = () => orders.propose("2.0.0", { fields: ["total", "coupon"] });
  return {
    ...given,
    orders,
    smtp,
    receiver,
    told,
    addChannel,
    breakTier,
    turnOnMail: () => (settings.smtpUrl = smtp.url),
  };
}
