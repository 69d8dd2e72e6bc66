// Uploading a dbt project (reading it, storing it and following a contract through it) takes time in step with its size.
// Needs `npm run build`.
import { startServer } from "@/test/server";
import { manifestOf } from "./manifest";
import { reportRatio } from "./measure";

const server = await startServer();
let projects = 0;

/** Each import is of a new project, since one that is repeated has less to do. */
async function timeOf(models: number): Promise<number> {
  const id = `project${projects++}`;
  const source = `id: ${id}\nversion: 1.0.0\ntable: ${id}_0\nschema: { order_id: string, coupon: string, total: decimal }\n`;
  const proposal = await server.api("producer", "POST", "/proposals", { source, summary: "The first" });
  await server.api("producer", "POST", `/proposals/${proposal.body.id}/publish`);
  const files = [{ name: "manifest.json", text: manifestOf(models, id) }];

  const start = performance.now();
  await server.api("producer", "POST", "/lineage/files", { files });
  const time = performance.now() - start;
  const { body } = await server.api("producer", "GET", `/contracts/${id}/lineage?field=total&limit=1`);
  if (body.count !== models - 1) throw new Error(`The field reaches ${body.count} of ${models - 1} models.`);
  return time;
}

try {
  await timeOf(200);
  const [before, large, after] = [await timeOf(500), await timeOf(5000), await timeOf(500)];
  reportRatio("importing 5,000 models against 500", large, (before + after) / 2, { atMost: 12 });
} finally {
  await server.stop();
}
