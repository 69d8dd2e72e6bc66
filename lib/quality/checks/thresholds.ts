import type { Json } from "@/lib/contract/json";
import { OPERATORS, type Operator, type QualityRule } from "@/lib/contract/model";

type Meaning = readonly [words: string, holds: (value: number, first: number, second: number) => boolean];

// ODCS defines "between" as greater than one and less than the other.
const MEANINGS: Readonly<Record<Operator, Meaning>> = {
  mustBe: ["be", (value, limit) => value === limit],
  mustNotBe: ["not be", (value, limit) => value !== limit],
  mustBeGreaterThan: ["be more than", (value, limit) => value > limit],
  mustBeGreaterOrEqualTo: ["be at least", (value, limit) => value >= limit],
  mustBeLessThan: ["be less than", (value, limit) => value < limit],
  mustBeLessOrEqualTo: ["be at most", (value, limit) => value <= limit],
  mustBeBetween: ["be strictly between", (value, low, high) => value > low && value < high],
  mustNotBeBetween: ["not be strictly between", (value, low, high) => !(value > low && value < high)],
};

export interface Threshold {
  /** `must be at most 0.1%`. */
  readonly demand: string;
  holds(value: number): boolean;
}

export function thresholdOf({ thresholds = {}, unit }: QualityRule): Threshold {
  const stated = OPERATORS.filter((operator) => thresholds[operator] !== undefined).map((operator) => {
    const limits = [thresholds[operator]].flat().map(toNumber);
    if (limits.length !== (operator.endsWith("Between") ? 2 : 1) || limits.some(Number.isNaN)) {
      throw new Error(`${operator} needs ${operator.endsWith("Between") ? "two numbers" : "a number"}.`);
    }
    const [words, holds] = MEANINGS[operator];
    return {
      words: `${words} ${limits.map((limit) => `${limit}${unit === "percent" ? "%" : ""}`).join(" and ")}`,
      holds: (value: number) => holds(value, Math.min(...limits), Math.max(...limits)),
    };
  });
  if (stated.length === 0) throw new Error("The rule has no threshold, such as mustBe.");
  return {
    demand: `must ${stated.map(({ words }) => words).join(" and ")}`,
    holds: (value) => stated.every(({ holds }) => holds(value)),
  };
}

function toNumber(value: Json | undefined): number {
  return typeof value === "object" || value === "" ? NaN : Number(value);
}
