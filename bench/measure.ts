/** The milliseconds that `work` takes: the quickest of several runs after one to warm up, as noise only ever adds time. */
export async function measure(work: () => unknown, runs = 5): Promise<number> {
  await work();
  let quickest = Infinity;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    quickest = Math.min(quickest, performance.now() - start);
  }
  return quickest;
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
