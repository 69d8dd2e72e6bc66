import { DAY_MS, formatDuration, parseDuration } from "@/lib/contract/durations";
import type { Scalar } from "@/lib/contract/json";
import type { ServiceLevel } from "@/lib/contract/model";
import { foldName } from "@/lib/contract/spelling";

const NUMBER_WORDS = new Map([
  ..."zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    .split(" ")
    .map((word, number) => [word, number] as const),
  ...Object.entries({ twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, ninety: 90 }),
]);
const SPELLED = new RegExp(
  `\\b(${[...NUMBER_WORDS.keys()].join("|")})(?:[ -](one|two|three|four|five|six|seven|eight|nine))?\\b`,
  "gi",
);

/** Prose on one line with its numbers as digits: `two weeks`, `a month`, `1,000 rows`. */
export function withDigits(prose: string): string {
  const valueOf = (word = ""): number => NUMBER_WORDS.get(word.toLowerCase()) ?? 0;
  return prose
    .replace(/\s+/g, " ")
    .trim()
    .replace(SPELLED, (_, tens: string, ones?: string) => String(valueOf(tens) + valueOf(ones)))
    .replace(/\bhalf an hour\b/gi, "30 minutes")
    .replace(/\b(?:a|1) fortnight/gi, "2 weeks")
    .replace(/\ban? (?=(?:minute|hour|day|week|month|year)s?\b)/gi, "1 ")
    .replace(/(?<=\b[1-9]\d{0,2}(?:,\d{3}){0,5}),(?=\d{3}\b)/g, "");
}

/** Matches a length of time in what `withDigits` gives. */
export const DURATION =
  "\\d{1,9}(?:\\.\\d{1,9})?[ -]?(?:(?:business|working|calendar) )?(?:seconds?|secs?|minutes?|mins?|hours?|hrs?|days?|weeks?|wks?|months?|years?|yrs?|[smhdwy])\\b";

/** The days in `14`, `14 days`, `two weeks`, `P3M` or `10 business days`. */
export function daysOf(written: string): number | undefined {
  const text = withDigits(written).replace(/^at least |['’]?s?['’]? (?:of )?notice$|calendar /gi, "");
  if (/^\d{1,6}$/.test(text)) return Number(text);
  if (/^(?:none|no)$/i.test(text)) return 0;
  const working = /^(\d{1,6})[ -](?:business|working) days?$/i.exec(text);
  if (working) return Math.ceil((Number(working[1]) * 7) / 5);
  const milliseconds = parseDuration(text);
  return milliseconds === undefined ? undefined : Math.ceil(milliseconds / DAY_MS);
}

const PROPERTIES = new Map(
  Object.entries({
    latency: ["ly", "freshness"],
    frequency: ["fy", "updateFrequency", "frequencyOfUpdate"],
    availability: ["av", "uptime"],
    retention: ["re"],
    throughput: ["th"],
    errorRate: ["er"],
    generalAvailability: ["ga"],
    endOfSupport: ["es"],
    endOfLife: ["el"],
    timeOfAvailability: [],
    timeToDetect: ["td"],
    timeToNotify: ["tn"],
    timeToRepair: ["tr"],
  }).flatMap(([name, others]) => [name, ...others].map((spelling) => [foldName(spelling), name] as const)),
);

export function serviceLevelName(written: string): string {
  return PROPERTIES.get(foldName(written)) ?? written;
}

export type Measure = Pick<ServiceLevel, "value" | "unit">;

/** Splits `25h`, `PT1H` or `99.9%` into a number and a unit. Anything else stays as it is. */
export function measureOf(value: Scalar): Measure {
  if (typeof value !== "string") return { value };
  const percent = /^(\d{1,3}(?:\.\d{1,9})?) ?(?:%|percent)$/i.exec(value.trim());
  if (percent) return { value: Number(percent[1]), unit: "percent" };
  const text = withDigits(value);
  const milliseconds = parseDuration(text);
  if (milliseconds === undefined) return { value };
  const [, count, unit] = /^([\d.]+)[ -]?([a-z]+)$/i.exec(text) ?? ["", ...formatDuration(milliseconds).split(" ")];
  return { value: Number(count), unit: unit?.toLowerCase() };
}

/** The inverse of `measureOf`. */
export function formatMeasure({ value, unit }: Measure): string {
  return `${value ?? ""}${unit === undefined ? "" : unit === "percent" ? "%" : ` ${unit}`}`;
}
