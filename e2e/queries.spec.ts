import { once } from "node:events";
import { connect, createServer } from "node:net";
import { contractId, jobsDone, populate, proposeBreak } from "@/test/populate";
import { startPostgres } from "@/test/postgres-server";
import { emailOf, PASSWORD, startServer } from "@/test/server";
import { expect, signIn, test } from "./fixtures";

/** Stands before Postgres and counts the statements that pass: its Query and Execute messages. */
async function countingProxy(url: string) {
  const counter = { statements: 0 };
  const proxy = createServer((client) => {
    const upstream = connect(Number(new URL(url).port), "127.0.0.1").setNoDelay();
    let [unread, typeLength] = [Buffer.alloc(0), 0];
    client.setNoDelay().on("data", (chunk) => {
      unread = Buffer.concat([unread, chunk]);
      // The first message alone has no type.
      while (unread.length >= typeLength + 4 && unread.length >= typeLength + unread.readInt32BE(typeLength)) {
        if (typeLength && "QE".includes(String.fromCharCode(unread[0]))) counter.statements++;
        [unread, typeLength] = [unread.subarray(typeLength + unread.readInt32BE(typeLength)), 1];
      }
    });
    client
      .on("error", () => upstream.destroy())
      .pipe(upstream)
      .on("error", () => client.destroy())
      .pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return { counter, proxy, url: Object.assign(new URL(url), { port: proxy.address().port }).href };
}

test("the number of queries for a page does not depend on the data", { tag: "@postgres" }, async ({ browser }) => {
  const postgres = await startPostgres();
  const { counter, proxy, url } = await countingProxy(postgres.url);
  const server = await startServer({ DATABASE_URL: url });
  const context = await browser.newContext({ baseURL: server.url });
  await signIn(context, emailOf("marketer"), PASSWORD);

  async function queriesAt(seed, size) {
    const id = contractId(seed);
    await populate(server, id, seed, size);
    const proposal = await proposeBreak(server, id, seed, size);
    await jobsDone(postgres.url);
    const paths = ["/", "/?q=tier", "/inbox", "/proposals", "/consumers", `/proposals/${proposal}`];
    paths.push(...["", "/consumers", "/changelog"].map((tab) => `/contracts/${id}${tab}`));

    const counts = [];
    for (const path of paths) {
      // A background job can only add to a count, so the lowest is the page's own.
      let lowest = Infinity;
      for (let visit = 0; visit < 5; visit++) {
        counter.statements = 0;
        expect((await context.request.get(path)).status()).toBe(200);
        lowest = Math.min(lowest, counter.statements);
      }
      counts.push(lowest);
    }
    return counts;
  }

  try {
    const few = await queriesAt(0, { fields: 2, versions: 1, consumers: 1 });
    for (let seed = 1; seed < 5; seed++)
      await populate(server, contractId(seed), seed, { fields: 5, versions: 1, consumers: 3 });
    expect(Math.min(...few)).toBeGreaterThan(1);
    expect(await queriesAt(5, { fields: 100, versions: 6, consumers: 30 })).toEqual(few);
  } finally {
    await context.close();
    await server.stop();
    proxy.close();
    await postgres.remove();
  }
});
