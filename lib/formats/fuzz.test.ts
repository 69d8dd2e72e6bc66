import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PARSERS } from "@/test/parsers";

/** A parser may refuse a text in a sentence of its own. The runtime's errors are crashes. */
function crashOf(parse: (text: string) => unknown, text: string): unknown {
  try {
    parse(text);
    return undefined;
  } catch (error) {
    const isBuiltIn = [TypeError, RangeError, SyntaxError].some((kind) => error instanceof kind);
    return isBuiltIn && !String(error).endsWith(".") ? error : undefined;
  }
}

describe.each(PARSERS)("$name", ({ pieces, parse }) => {
  const text = (maxLength: number) =>
    fc.array(fc.constantFrom(...pieces), { maxLength }).map((parts) => parts.join(""));

  test("takes any mix of its own words", () =>
    fc.assert(
      fc.property(text(14), (each) => void expect(crashOf(parse, each)).toBeUndefined()),
      { seed: 1, numRuns: 150 },
    ));

  // A pattern that backtracks exponentially would never return from these.
  test("takes a long run of each word", () => {
    const runs = pieces.flatMap((piece) => [`${piece.repeat(100)}~`, `~${piece.repeat(100)}`]);
    expect(runs.filter((each) => crashOf(parse, each))).toEqual([]);
  });

  test("takes a long run of one phrase", () =>
    fc.assert(
      fc.property(
        text(2),
        text(2),
        (start, phrase) => void expect(crashOf(parse, `${start}${phrase.repeat(200)}!`)).toBeUndefined(),
      ),
      { seed: 1, numRuns: 20 },
    ));
});
