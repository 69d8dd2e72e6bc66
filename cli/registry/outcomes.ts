import type { Remark } from "../check/findings";
import { plain } from "../report/words";
import { Refused } from "./client";

/** What a command did with one contract. */
export interface Outcome {
  readonly contract: string;
  readonly version: string | null;
  readonly state: string;
  readonly url?: string;
  readonly file?: string;
  readonly blockers?: readonly Remark[];
}

export interface Printing {
  readonly format: "text" | "json";
}

export function printOutcomes(outcomes: readonly Outcome[], { format }: Printing, whenNone: string, ok = true): void {
  const lines = outcomes.flatMap(({ contract, version, state, url, file, blockers = [] }) => [
    `${[contract, version].filter(Boolean).join(" ")}: ${[state, url ?? file].filter(Boolean).join("  ")}`,
    ...blockers.map(({ message }) => `  - ${message}`),
  ]);
  const text =
    format === "json" ? JSON.stringify({ ok, contracts: outcomes }, null, 2) : lines.map(plain).join("\n") || whenNone;
  process.stdout.write(`${text}\n`);
}

/** Puts the file's name before a refusal, which is about its contract. */
export function naming(file: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof Refused ? new Error(`${file}: ${error.message}`, { cause: error }) : error;
  };
}
