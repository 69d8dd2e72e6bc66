// Importing a dbt project, and tracing a field through it, take time in step with its size.
import { readLineage, type Lineage } from "@/lib/lineage/read";
import { shop } from "@/lib/lineage/shop.fixture";
import { tracerOf } from "@/lib/lineage/trace";
import { measure, reportRatio } from "./measure";

/** Each model joins the one before it to one far upstream, so the graph is both deep and wide. */
function manifestOf(models: number): string {
  const nameOf = (index: number): string => (index === 0 ? "orders" : `model_${index}`);
  const nodes = Array.from({ length: models }, (_, index) => {
    const parents = index === 0 ? [] : [nameOf(index - 1), nameOf(Math.floor(index / 2))];
    const sql = `with paid as (select * from prod.core.${parents[0]} where coupon is null)
      select p.order_id, p.coupon, p.total + sum(o.total) as total
      from paid p join prod.core.${parents[1]} o using (order_id) group by 1, 2, p.total`;
    const node = {
      name: nameOf(index),
      database: "prod",
      schema: "core",
      compiled_code: index === 0 ? undefined : sql,
    };
    return [`model.shop.${node.name}`, { ...node, depends_on: { nodes: parents.map((name) => `model.shop.${name}`) } }];
  });
  return JSON.stringify({ metadata: { adapter_type: "snowflake" }, nodes: Object.fromEntries(nodes) as object });
}

async function timesOf(models: number): Promise<{ importing: number; tracing: number }> {
  const text = manifestOf(models);
  const read = (): Promise<Lineage> => readLineage([{ name: "manifest.json", text }], [shop]);
  const graph = await read();
  const trace = (): number => tracerOf(graph)(shop, { dataset: "orders", path: "total" }).length;
  if (trace() < models - 2 || graph.problems.length > 0) throw new Error("The project was not read whole.");
  return { importing: await measure(read, 2), tracing: await measure(trace) };
}

const small = await timesOf(500);
const large = await timesOf(5000);
reportRatio("importing 5,000 models against 500", large.importing, small.importing, { atMost: 12 });
reportRatio("tracing through 5,000 models against 500", large.tracing, small.tracing, { atMost: 20 });
