import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { runTest, type TestOptions } from "./test";

const example = (name: string): string => join(import.meta.dirname, "../../examples/orders", name);

async function run(data: string, options: Partial<TestOptions> = {}): Promise<{ exit: unknown; output: string }> {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  const defaults = { data: [example(data)], now: "2031-03-04T09:30:00Z", timeout: "1m", format: "text" } as const;
  await runTest(example("orders.odcs.yaml"), { ...defaults, ...options });
  return { exit: process.exitCode ?? 0, output: write.mock.calls.map(([text]) => text).join("") };
}

afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = undefined;
});

test("the example passes", async () => {
  expect(await run("orders.csv")).toEqual({
    exit: 0,
    output: "orders: 26 rows\n23 passed, 0 failed, 0 warned, 0 skipped\n",
  });
});

test("its spoilt copy fails where it was spoilt, with a sample", async () => {
  const { exit, output } = await run("orders-bad.csv");
  expect(output.match(/^FAIL +\S+/gm)).toEqual([
    "FAIL  orders.customer_id",
    "FAIL  orders.order_total_cents",
    "FAIL  orders.order_status",
  ]);
  expect(output).toContain('order_total_cents: "-450"');
  expect(exit).toBe(1);
});

test.each([false, true])("a late refresh warns, and fails the command only if strict (%s)", async (strict) => {
  const { exit, output } = await run("orders.csv", { now: "2031-03-04T10:00:00Z", format: "json", strict });
  expect([exit, JSON.parse(output)]).toMatchObject([Number(strict), { ok: !strict, counts: { fail: 0, warn: 1 } }]);
});

test("--print-sql judges nothing", async () => {
  expect(await run("orders-bad.csv", { printSql: true })).toEqual({
    exit: 0,
    output: expect.stringContaining("count(*)"),
  });
});

test.each([{ timeout: "soon" }, { now: "03/04/2031" }, { dataset: ["refunds"] }])(
  "%j is refused by name",
  async (options) => {
    await expect(run("orders.csv", options)).rejects.toThrow(String(Object.values(options)));
  },
);
