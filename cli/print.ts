// Results go to standard output, and progress and warnings to standard error.

export interface Printing {
  readonly format: "text" | "json";
}

/** Users' text cannot start a line or steer a terminal, and so cannot pass for a command to a pipeline's runner. */
export function plain(text: string): string {
  return text
    .replace(/[\p{Cc}\u2028\u2029]/gu, " ")
    .replaceAll("##[", "## [")
    .replace(/^(\s*):(?=:)/, "$1: ");
}

export function printLines(lines: readonly string[]): void {
  process.stdout.write(`${lines.map(plain).join("\n")}\n`);
}

export function printJson(value: object): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

export function printResult(format: string, json: object, lines: readonly string[]): void {
  if (format === "json") printJson(json);
  else printLines(lines);
}

export function printNotes(lines: readonly string[]): void {
  for (const line of lines) process.stderr.write(`${plain(line)}\n`);
}
