import { skipped, type Check } from "@/lib/quality/check";
import { planChecks } from "@/lib/quality/plan";
import { ROW_COUNT, sampleQuery, scansOf } from "@/lib/quality/queries";
import type { CheckResult, Outcome, Sample } from "@/lib/quality/result";
import { holdsSecret, type Scope } from "@/lib/quality/scope";
import type { Engine } from "./engine";

/** One scan for the column checks, then the queries that some checks have of their own, then samples of what failed. */
export async function runDataset(
  engine: Engine,
  scope: Scope,
  onStep: (step: string) => void,
): Promise<{ rows: number; results: CheckResult[] }> {
  const explain = (error: unknown): string => reasonOf(error, scope);
  const checks: Check[] = [];
  for (const check of planChecks(scope)) {
    const refusal = check.probe && (await engine.query(check.probe).then(() => undefined, explain));
    checks.push(
      refusal
        ? { ...check, aggregates: undefined, judge: () => skipped(`The engine cannot run this pattern: ${refusal}`) }
        : check,
    );
  }

  onStep(`scanning for ${checks.length} checks`);
  const measured = new Map<string, number | null>();
  for (const { sql, aggregates } of scansOf(scope, checks)) {
    const [row = []] = await engine.query(sql).catch((error: unknown) => {
      throw new Error(`${scope.dataset.name} could not be read: ${explain(error)}`);
    });
    aggregates.forEach((aggregate, index) => measured.set(aggregate, toNumber(row[index])));
  }
  const rows = measured.get(ROW_COUNT) ?? 0;

  async function judge({ aggregates = [], query, untrusted, judge, rule, name }: Check): Promise<Outcome> {
    if (query === undefined)
      return judge(
        aggregates.map((aggregate) => measured.get(aggregate) ?? null),
        rows,
      );
    onStep(`running ${name ?? rule}`);
    if (untrusted) await engine.vet?.(query);
    return judge((await engine.query(query)).flat().map(toNumber), rows);
  }

  async function samplesOf({ failing, rule }: Check): Promise<Sample[]> {
    if (!failing) return [];
    onStep(`fetching samples for ${rule}`);
    const { sql, read } = sampleQuery(scope, failing);
    return (await engine.query(sql)).map(read);
  }

  const results: CheckResult[] = [];
  for (const check of checks) {
    const { rule, dataset, path, name } = check;
    const judged = await judge(check).catch((error: unknown) => skipped(explain(error)));
    // The count stands even if its samples cannot be had.
    const samples = judged.status !== "pass" && judged.failedRows ? await samplesOf(check).catch(() => []) : undefined;
    results.push({ rule, dataset, path, ...(name && { name }), ...judged, ...(samples && { samples }) });
  }
  return { rows, results };
}

function toNumber(value: unknown): number | null {
  const number = value === null || value === "" || typeof value === "object" ? NaN : Number(value);
  return Number.isFinite(number) ? number : null;
}

/** An engine quotes the value that it stumbled on, which may be classified. Its complaints about names hold none. */
function reasonOf(error: unknown, { contract }: Scope): string {
  const [line = ""] = (error instanceof Error ? error.message : String(error)).slice(0, 500).split("\n");
  const isAboutNames =
    /^(?:Binder|Catalog|Parser) Error|^(?:column|relation|function|syntax error|Unknown column|line \d+:\d+:) /.test(
      line,
    );
  if (isAboutNames || !contract.datasets.some(holdsSecret)) return line;
  return line
    .replace(/["'].*/, "…")
    .replace(/^((?:\w+(?: \w+)? Error: )?[^:]*): .*/, (whole, start: string) =>
      /Error$/.test(start) ? whole : `${start}: …`,
    );
}
