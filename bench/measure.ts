/** The milliseconds that one run of `work` takes. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The milliseconds that `work` takes: the quickest of several runs after one to warm up, as noise only ever adds time. */
export async function measure(work: () => unknown, runs = 5): Promise<number> {
  await work();
  let quickest = Infinity;
  for (let run = 0; run < runs; run++) quickest = Math.min(quickest, await timed(work));
  return quickest;
}

/**
 * Runs both in turns, after one round to warm up, and gives the milliseconds of the round whose ratio is the median.
 * A shared machine's speed drifts by more than a target's margin, so only neighbours in time can be compared.
 */
export async function inTurns(work: () => unknown, baseline: () => unknown, rounds = 9): Promise<[number, number]> {
  const pairs: [number, number][] = [];
  for (let round = 0; round <= rounds; round++) pairs.push([await timed(work), await timed(baseline)]);
  const byRatio = pairs.slice(1).sort(([a, b], [c, d]) => a / b - c / d);
  return byRatio[Math.floor(rounds / 2)] ?? [NaN, NaN];
}

export type Target = { readonly atMost: number } | { readonly atLeast: number };

/** Prints `measured / baseline` against its target. A miss makes the benchmark exit with 1. */
export function reportRatio(name: string, measured: number, baseline: number, target: Target, unit = "ms"): void {
  const ratio = measured / baseline;
  const [met, goal] =
    "atMost" in target
      ? [ratio <= target.atMost, `at most ${target.atMost}`]
      : [ratio >= target.atLeast, `at least ${target.atLeast}`];
  const figures = `${measured.toFixed(1)} ${unit} / ${baseline.toFixed(1)} ${unit}`;
  console.log(`${met ? "ok  " : "MISS"} ${name}: ${ratio.toFixed(2)}× (${figures}), target ${goal}×`);
  if (!met) process.exitCode = 1;
}
