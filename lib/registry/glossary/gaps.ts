import type * as api from "@/lib/api/glossary";
import type { Input, Output } from "@/lib/api/operation";
import { idOfName } from "@/lib/glossary/names";
import { addTo } from "@/lib/lineage/values";
import { requireReader } from "../access";
import type { Reader } from "../context";

const MOST = 50;
const MOST_FIELDS = 10;

type ClashRow = api.Clash["fields"][number] & { readonly name: string; readonly fieldCount: number };

export async function getGlossaryGaps(
  context: Reader,
  { q = "" }: Input<typeof api.getGlossaryGaps>,
): Promise<Output<typeof api.getGlossaryGaps>> {
  requireReader(context.actor);
  const pattern = `%${idOfName(q)}%`;
  const [clashes, undefinedTerms] = await Promise.all([
    findClashes(context, pattern),
    context.db.$queryRaw<{ id: string; fieldCount: number }[]>`
      SELECT term AS id, count(*)::int AS "fieldCount" FROM "IndexedField" f JOIN "Major" m ON m.id = f."majorId"
      WHERE senses IS NOT NULL AND term LIKE ${pattern} AND m.status <> 'retired'
        AND NOT EXISTS (SELECT FROM "Term" t WHERE t.slug = f.term AND t."removedAt" IS NULL)
      GROUP BY term ORDER BY count(*) DESC, term LIMIT ${MOST}`,
  ]);
  return { clashes, undefinedTerms };
}

/** Namesakes in two or more contracts that state different senses on one point. */
async function findClashes({ db }: Reader, pattern: string): Promise<api.Clash[]> {
  const rows = await db.$queryRaw<ClashRow[]>`
    WITH stated AS MATERIALIZED (
      SELECT f.id, f.name, m."contractId", sense.key, sense.value
      FROM "IndexedField" f JOIN "Major" m ON m.id = f."majorId", jsonb_each_text(f.senses) AS sense
      WHERE f.senses IS NOT NULL AND f.name <> '' AND f.name LIKE ${pattern} AND m.status <> 'retired'
    ), disputed AS (
      SELECT name, key FROM stated GROUP BY name, key
      HAVING min(value COLLATE "C") <> max(value COLLATE "C") AND min("contractId") <> max("contractId")
    ), worst AS (
      SELECT name, array_agg(key) AS keys FROM disputed GROUP BY name ORDER BY count(*) DESC, name LIMIT ${MOST}
    ), differing AS (
      SELECT id, name, cardinality(keys) AS points,
        coalesce(array_agg(value ORDER BY key DESC) FILTER (WHERE key <> 'term'), '{}') AS differences,
        array_agg(value ORDER BY key) AS meaning
      FROM stated JOIN worst USING (name) WHERE key = ANY(keys) GROUP BY id, name, keys
    ), ranked AS (
      SELECT *, count(*) OVER (PARTITION BY name)::int AS "fieldCount",
        row_number() OVER (PARTITION BY name ORDER BY turn, id) AS place
      FROM (SELECT *, row_number() OVER (PARTITION BY name, meaning ORDER BY id) AS turn FROM differing) AS turns
    )
    SELECT r.name, r."fieldCount", r.differences, f.dataset, f.path, f.term, f.description,
      json_build_object('id', k.slug, 'name', k.name) AS contract
    FROM ranked r JOIN "IndexedField" f USING (id) JOIN "Major" m ON m.id = f."majorId" JOIN "Contract" k ON k.id = m."contractId"
    WHERE place <= ${MOST_FIELDS} ORDER BY points DESC, r.name, k.slug, f.id`;

  const byName = new Map<string, ClashRow[]>();
  for (const row of rows) addTo(byName, row.name, row);
  return [...byName].map(([name, own]) => ({
    name,
    fieldCount: own[0]?.fieldCount ?? 0,
    fields: own.map(({ name: _name, fieldCount: _count, ...field }) => field),
  }));
}
