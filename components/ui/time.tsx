"use client";
import type { ReactNode } from "react";
import { useInBrowser } from "./use-in-browser";

const DAY = { day: "numeric", month: "short", year: "numeric" } as const;
const MINUTE = { ...DAY, hour: "2-digit", minute: "2-digit" } as const;
const onServer = {
  day: new Intl.DateTimeFormat("en-GB", { ...DAY, timeZone: "UTC" }),
  minute: new Intl.DateTimeFormat("en-GB", { ...MINUTE, timeZone: "UTC" }),
};
const local = { day: new Intl.DateTimeFormat("en-GB", DAY), minute: new Intl.DateTimeFormat("en-GB", MINUTE) };

/** An instant in the reader's time zone. A bare date, such as `2027-03-08`, is the same day everywhere. */
export function Time({ at, to = "day" }: { at: string; to?: "day" | "minute" }): ReactNode {
  const formats = useInBrowser() && at.includes("T") ? local : onServer;
  return (
    <time dateTime={at} className="whitespace-nowrap" suppressHydrationWarning>
      {formats[to].format(new Date(at))}
    </time>
  );
}
