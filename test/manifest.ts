/** A dbt manifest. A model is its SQL, whose parents are the models that it names; an exposure is its parents and more. */
export function manifestOf(
  models: Record<string, string | null>,
  exposures: Record<string, { reads: string[]; [key: string]: unknown }> = {},
): string {
  const ids = (names: string[]) => ({ nodes: names.map((name) => `model.shop.${name}`) });
  const nodes = Object.entries(models).map(([name, sql]) => {
    const parents = [...new Set(sql?.match(/\w+/g))].filter((word) => Object.hasOwn(models, word));
    return [
      `model.shop.${name}`,
      { name, database: "prod", schema: "core", compiled_code: sql, depends_on: ids(parents) },
    ];
  });
  const shown = Object.entries(exposures).map(([name, { reads, ...rest }]) => [
    `exposure.shop.${name}`,
    { name, type: "dashboard", depends_on: ids(reads), ...rest },
  ]);
  return JSON.stringify({
    metadata: { adapter_type: "snowflake" },
    nodes: Object.fromEntries(nodes),
    exposures: Object.fromEntries(shown),
  });
}
