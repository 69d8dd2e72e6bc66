import { expect, test } from "vitest";
import { givenProducer } from "@/test/producer";

// A file that has been read gets as far as asking for a registry.
test.each([
  ['{ "results": [], "mean": NaN }', "This needs a registry"],
  ['{\n  "results": [\n    { "value": "someone@example.com"', "results.json:3:"],
  ["", "results.json: This is not a JSON object."],
])("reporting %j says %j, and quotes no data", async (text, message) => {
  const { cli } = givenProducer({ "results.json": text });
  const { exit, stderr } = await cli(["report", "results.json", "--contract", "trials"]);
  expect([exit, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toContain("someone@");
});
