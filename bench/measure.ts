/** The milliseconds that `work` takes: the quickest of several runs after one to warm up, as noise only ever adds time. */
export async function measure(work: () => unknown, runs = 5, now = (): number => performance.now()): Promise<number> {
  await work();
  let quickest = Infinity;
  for (let run = 0; run < runs; run++) {
    const start = now();
    await work();
    quickest = Math.min(quickest, now() - start);
  }
  return quickest;
}

/** A clock for work that never waits. Other programs on the machine hardly move it. */
export function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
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
