// Fetching a schema by id against /api/health, on one running server. Needs `npm run build`.
import { Agent, get } from "node:http";
import { startServer, tokenOf } from "@/test/server";
import { reportRatio } from "./measure";

const [CLIENTS, REQUESTS, ROUNDS] = [8, 400, 9];

const server = await startServer({ COUNTERSIGN_MAX_READS_PER_MINUTE: "1000000" });
const agent = new Agent({ keepAlive: true });
const headers = { authorization: `Basic ${btoa(`token:${tokenOf("producer")}`)}` };

function fetchOnce(path: string): Promise<void> {
  return new Promise((done, fail) => {
    get(server.url + path, { agent, headers }, (answer) => {
      answer
        .resume()
        .on("end", () =>
          answer.statusCode === 200 ? done() : fail(new Error(`${path} answered ${answer.statusCode}`)),
        );
    }).on("error", fail);
  });
}

async function secondsFor(path: string): Promise<number> {
  const start = performance.now();
  let left = REQUESTS;
  const client = async (): Promise<void> => {
    while (left-- > 0) await fetchOnce(path);
  };
  await Promise.all(Array.from({ length: CLIENTS }, client));
  return (performance.now() - start) / 1000;
}

try {
  const fields = Array.from({ length: 50 }, (_, at) => ({ name: `field_${at}`, type: "string" }));
  const body = JSON.stringify({ schema: JSON.stringify({ type: "record", name: "Click", fields }) });
  const answer = await fetch(`${server.url}/api/schema-registry/subjects/clicks-value/versions`, {
    method: "POST",
    headers,
    body,
  });
  const { id } = (await answer.json()) as { id: number };

  // The two take turns, so that a busy machine slows both alike. The rounds below 0 warm up.
  let [schema, health] = [0, 0];
  for (let round = -ROUNDS / 3; round < ROUNDS; round++) {
    const seconds = [
      await secondsFor(`/api/schema-registry/schemas/ids/${id}`),
      await secondsFor("/api/health"),
    ] as const;
    if (round >= 0) [schema, health] = [schema + seconds[0], health + seconds[1]];
  }
  const rate = (seconds: number): number => (ROUNDS * REQUESTS) / seconds;
  reportRatio("a schema by id against /api/health", rate(schema), rate(health), { atLeast: 0.8 }, "req/s");
} finally {
  agent.destroy();
  await server.stop();
}
