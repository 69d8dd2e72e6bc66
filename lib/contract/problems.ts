/** Both count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export interface Problem extends Position {
  readonly severity: "error" | "warning";
  /** A stable kebab-case id. */
  readonly rule: string;
  readonly message: string;
}

export function isError(problem: Problem): boolean {
  return problem.severity === "error";
}

export function describeProblem(file: string, { line, column, message }: Problem): string {
  return `${file}:${line}:${column}: ${message}`;
}
