/** A dbt manifest. Each model joins the one before it to one far upstream, so the graph is both deep and wide. */
export function manifestOf(models: number, project: string): string {
  const nameOf = (index: number): string => `${project}_${index}`;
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
