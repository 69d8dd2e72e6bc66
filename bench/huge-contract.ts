// How long /api/health waits while a contract at the limits is previewed, proposed, published and shown.
// Needs `npm run build`; on Postgres, run it as `npx tsx scripts/with-postgres.ts DATABASE_URL npx tsx bench/huge-contract.ts`.
import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_LIMITS } from "@/lib/contract/limits";
import { startServer, type Answer } from "@/test/server";
import { reportRatio } from "./measure";

const FIELDS = Number(process.argv[2] ?? DEFAULT_LIMITS.fields);

/** 167 bytes a field, which at 100,000 is just under 16 MiB. */
function source(version: string, type: string): string {
  const field = (_: unknown, n: number): string =>
    `  - name: f${n}\n    logicalType: ${n === 0 ? type : "string"}\n    description: `.padEnd(166, "the sum paid ") +
    "\n";
  const head = `apiVersion: v3.1.0\nkind: DataContract\nid: huge\nversion: ${version}\nstatus: active\n`;
  return `${head}schema:\n- name: huge\n  properties:\n${Array.from({ length: FIELDS }, field).join("")}`;
}

const server = await startServer({ DATABASE_URL: process.env.DATABASE_URL ?? "" });
const steps: { took: number; longest: number }[] = [];

async function step<T extends { status: number }>(name: string, work: () => Promise<T>): Promise<T> {
  const start = performance.now();
  let [longest, working] = [0, true];
  const done = work().finally(() => (working = false));
  while (working) {
    const asked = performance.now();
    await (await fetch(`${server.url}/api/health`)).text();
    longest = Math.max(longest, performance.now() - asked);
    await sleep(50);
  }
  const [answer, took] = [await done, performance.now() - start];
  if (answer.status >= 300) throw new Error(`${name} answered ${answer.status}.\n${server.output().slice(-2000)}`);
  console.log(`${name}: ${took.toFixed(0)} ms, during which health waited at most ${longest.toFixed(0)} ms`);
  steps.push({ took, longest });
  return answer;
}

const post = (path: string, body?: object) => (): Promise<Answer> => server.api("producer", "POST", path, body);
const open = (path: string) => async (): Promise<Response> => {
  const answer = await fetch(server.url + path, { redirect: "manual" });
  await answer.text();
  return answer;
};

try {
  await server.api("admin", "PUT", "/sign-in/rules", { guestsCanRead: true });
  const first = await step("propose", post("/proposals", { source: source("1.0.0", "string"), summary: "First" }));
  await step("publish", post(`/proposals/${first.body.id}/publish`));
  await step("preview a change", post("/previews", { source: source("2.0.0", "integer") }));
  const tabs = ["", "/source", "/changelog", "/consumers", "/health", "/lineage"].map((tab) => `/contracts/huge${tab}`);
  for (const path of [...tabs, `/proposals/${first.body.id}`, `/proposals/${first.body.id}/source`])
    await step(path, open(path));

  const [longest, took] = [steps.map((each) => each.longest), steps.map((each) => each.took)];
  reportRatio("health's longest wait against the longest request", Math.max(...longest), Math.max(...took), {
    atMost: 0.1,
  });
} finally {
  await server.stop();
}
