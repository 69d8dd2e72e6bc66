import { expect, test } from "vitest";
import { summaryIn } from "./changelog";

test.each([
  [["- orders 1.1.0: Add seats"], "Add seats"],
  [["* **orders** v1.1.0 — Add seats."], "Add seats."],
  [["- `orders@1.1.0`: Add `seats`"], "Add `seats`"],
  [["- orders 1.1: `seats` is new"], "`seats` is new"],
  [["## [orders 1.1.0] - 2027-01-04", "- Add seats"], "Add seats"],
  [["- Add seats (orders 1.1.0)"], "Add seats (orders 1.1.0)"],
  [["- orders 1.0.0 → 1.1.0: Add seats"], "Add seats"],
  [["- 2027-01-04 orders 1.1.0 (#12): 3 seats: not 2"], "3 seats: not 2"],
  [["| orders | 1.1.0 | Add seats |"], "Add seats"],
  [["orders 1.1.0"], "orders 1.1.0"],
  [["- orders-eu 1.1.0: Add seats", "- back_orders 1.1.0: Add seats"], undefined],
  [["- orders 11.1.0: a", "- orders 1.1.0-rc.1: b", "- orders 1.1.01: c"], undefined],
  [["- orders: Add seats", "- users 1.1.0: Add seats"], undefined],
])("%j says %s", (lines, summary) => {
  expect(summaryIn(lines, { id: "orders", version: "1.1" })).toBe(summary);
});
