import { canonicalJson, isObject } from "@/lib/contract/json";
import type { Operator, QualityRule } from "@/lib/contract/model";
import { thresholdsOf } from "../measures/thresholds";
import { code, shown } from "./phrases";

const METRICS = new Map([
  ["nullValues", "empty values"],
  ["missingValues", "missing values"],
  ["invalidValues", "invalid values"],
  ["duplicateValues", "duplicates"],
  ["rowCount", "rows"],
]);

const COMPARISONS: Readonly<Record<Operator, string>> = {
  mustBe: "exactly",
  mustNotBe: "never exactly",
  mustBeGreaterThan: "more than",
  mustBeGreaterOrEqualTo: "at least",
  mustBeLessThan: "less than",
  mustBeLessOrEqualTo: "at most",
  mustBeBetween: "strictly between",
  mustNotBeBetween: "never between",
};

/** Completes "promised …": `less than 5% empty values`. */
export function describeRule(rule: QualityRule): string {
  const sign = rule.unit === "percent" ? "%" : "";
  const limits = thresholdsOf(rule).map(([operator, limit]) => {
    const amounts = [limit].flat().map((each) => (typeof each === "number" ? `${each}${sign}` : shown(each)));
    return `${COMPARISONS[operator]} ${amounts.join(" and ")}`;
  });
  const amount = limits.join(" and ");
  if (rule.metric === undefined) return `${code(labelOf(rule))}${amount && ` with a result of ${amount}`}`;

  const noun = METRICS.get(rule.metric) ?? code(rule.metric);
  const details = Object.values(rule.arguments ?? {}).map((value) => shown(value ?? null));
  const promise = `${/^exactly 0%?$/.test(amount) ? "no" : amount} ${noun}`.trim();
  return details.length > 0 ? `${promise} (by ${details.join("; ")})` : promise;
}

function labelOf({ type, name, description, query, implementation = null, id }: QualityRule): string {
  if (type === "text") return description ?? name ?? id ?? "a rule";
  if (isObject(implementation) && implementation.check === "neverInFuture") return "never in the future";
  if (isObject(implementation) && implementation.check === "rowCountWithin") {
    const { standardDeviations, trailingDays } = implementation;
    return `a row count within ${canonicalJson(standardDeviations)} standard deviations of the last ${canonicalJson(trailingDays)} days`;
  }
  return (
    name ??
    description ??
    query ??
    (typeof implementation === "string" ? implementation : canonicalJson(implementation))
  );
}
