// `npm test`: sets up whatever is missing, runs vitest and Playwright, and counts both in its last line.
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildIfNeeded, installIfNeeded, run } from "./prepare.mjs";
import { ensurePrograms } from "./programs.mjs";

const skipped = ensurePrograms();
installIfNeeded();
buildIfNeeded();

const reports = mkdtempSync(join(tmpdir(), "countersign-reports-"));
const total = { passed: 0, failed: 0 };

/** A runner that fails with no failed test to show for it, as when a file does not load, counts as one failure. */
function count(status, report, read) {
  const [passed, failed] = existsSync(report) ? read(JSON.parse(readFileSync(report, "utf8"))) : [0, 0];
  total.passed += passed;
  total.failed += failed || Number(status !== 0);
}

const vitestReport = join(reports, "vitest.json");
const vitest = [
  "node_modules/vitest/vitest.mjs",
  "run",
  "--reporter=default",
  "--reporter=json",
  `--outputFile=${vitestReport}`,
];
if (skipped.postgres) vitest.push("--project=!postgres");
count(run(process.execPath, vitest), vitestReport, (report) => [report.numPassedTests, report.numFailedTests]);

if (!skipped.chromium) {
  const report = join(reports, "playwright.json");
  const playwright = ["node_modules/@playwright/test/cli.js", "test", "--reporter=list,json"];
  if (skipped.postgres) playwright.push("--grep-invert=@postgres");
  const status = run(process.execPath, playwright, { env: { PLAYWRIGHT_JSON_OUTPUT_FILE: report } });
  count(status, report, ({ stats }) => [stats.expected, stats.unexpected + stats.flaky]);
}

rmSync(reports, { recursive: true });
for (const sentence of Object.values(skipped)) console.log(`Skipped ${sentence}.`);
console.log(`${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed > 0 ? 1 : 0;
