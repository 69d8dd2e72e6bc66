import type { Reader } from "../context";
import { queryWords } from "./words";

export interface Query {
  /** A tsquery: every typed word, each in any of its readings. */
  readonly all: string;
  readonly readings: readonly string[];
}

/** Reads each typed word as itself and the indexed words that it starts or, failing those, as the nearest ones. */
export async function readQuery({ db }: Reader, text: string): Promise<Query> {
  const typed = queryWords(text);
  const rows = await db.$queryRaw<{ readings: string[] }[]>`
    SELECT typed || CASE WHEN starts <> '{}' OR typed ~ '^[0-9]+$' THEN starts ELSE ARRAY(
      SELECT word FROM "SearchWord" WHERE word % typed ORDER BY word <-> typed, word LIMIT 2
    ) || ARRAY(
      SELECT word FROM "SearchWord" WHERE word = ANY(ARRAY(
        SELECT overlay(typed PLACING reverse(substr(typed, at, 2)) FROM at) FROM generate_series(1, length(typed) - 1) AS at
      ))
    ) END AS readings
    FROM unnest(${typed}::text[]) AS typed, LATERAL (SELECT ARRAY(
      SELECT word FROM "SearchWord" WHERE (word || '') COLLATE "C" >= typed AND (word || '') COLLATE "C" < typed || chr(1114111)
        AND (word = typed OR typed !~ '^[0-9]+$') ORDER BY (word || '') COLLATE "C" LIMIT 30
    ) AS starts) AS found`;
  // Words hold only letters and digits, so they need no escaping.
  const all = rows.map(({ readings }) => `(${[...new Set(readings)].map((word) => `'${word}'`).join("|")})`).join("&");
  return { all, readings: rows.flatMap(({ readings }) => readings) };
}
