import { formatPlace } from "@/lib/contract/paths";
import type { Progress } from "@/lib/engines";
import { formatRows, type CheckResult, type Run, type Sample } from "@/lib/quality/result";

const LABELS = { fail: "FAIL", warn: "WARN", skipped: "SKIP" } as const;

/** What did not pass, the worst first, and then the totals. */
export function printRun({ results, datasets, counts }: Run): string {
  const findings = Object.entries(LABELS).flatMap(([status, label]) =>
    results.filter((result) => result.status === status).flatMap((result) => linesOf(label, result)),
  );
  const sizes = datasets.flatMap(({ name, rows }) => (rows === null ? [] : `${name}: ${formatRows(rows)}`));
  const totals = `${counts.pass} passed, ${counts.fail} failed, ${counts.warn} warned, ${counts.skipped} skipped`;
  const lines = [...findings, ...(findings.length > 0 ? [""] : []), ...sizes, totals];
  // Data can hold the codes that move a terminal's cursor.
  return lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n");
}

function linesOf(label: string, { dataset, path, rule, name, message, samples = [] }: CheckResult): string[] {
  const place = dataset === null ? "contract" : formatPlace({ dataset, path });
  const printSample = (sample: Sample): string =>
    Object.entries(sample)
      .map(([field, value]) => `${field}: ${JSON.stringify(value)}`)
      .join(", ");
  return [
    `${label}  ${place}  ${name ?? rule}: ${message}`,
    ...samples.map((sample) => `        ${printSample(sample)}`),
  ];
}

/** Says every few seconds, on standard error, what a run is doing. A quick run prints nothing. */
export function showProgress(): { update(progress: Progress): void; stop(): void } {
  const { stderr } = process;
  const started = Date.now();
  let doing = "opening the data";
  const overwrite = "\r\x1B[K";
  const timer = setInterval(
    () => {
      const line = `${Math.round((Date.now() - started) / 1000)} s  ${doing}`;
      stderr.write(stderr.isTTY ? overwrite + line : `${line}\n`);
    },
    stderr.isTTY ? 1000 : 5000,
  );
  return {
    update: ({ dataset, done, total, step }) => void (doing = `${dataset} (${done + 1} of ${total}): ${step}`),
    stop() {
      clearInterval(timer);
      if (stderr.isTTY) stderr.write(overwrite);
    },
  };
}
