import { styleText } from "node:util";
import { plain } from "../../print";
import { howToDeclare } from "../../project/declared-breaks";
import type { Report, Review } from "../findings";
import { changeLine, conclusionOf, findingsOf, versionsOf } from "./words";

const COLOURS = { breaking: "red", attention: "yellow", safe: "green", error: "red", warning: "yellow" } as const;

export function asText(report: Report, coloured = false): string {
  const paint = (style: Parameters<typeof styleText>[0], text: string): string =>
    coloured ? styleText(style, plain(text), { validateStream: false }) : plain(text);

  const reviewLines = (review: Review): string[] => [
    `${paint("bold", `${review.id} ${versionsOf(review)}`)}  ${paint("dim", review.file)}`,
    ...review.changes.flatMap((change, index) => {
      const isFirst = change.verdict === "breaking" && review.changes[index - 1]?.rule !== change.rule;
      const line = `  ${paint(COLOURS[change.verdict], change.verdict.padEnd(9))}  ${plain(changeLine(change))}`;
      const hints = isFirst && change.hint ? [change.hint] : [];
      if (isFirst && change.rule === "new-major" && change.hint)
        hints.push(`In CHANGELOG.md: ${howToDeclare(review.id, review.version ?? "")}`);
      return [line, ...hints.map((hint) => paint("dim", " ".repeat(13) + hint))];
    }),
    ...review.signOffs.map(({ consumer, state }) => plain(`  ${state.padEnd(9)}  ${consumer}`)),
  ];
  const findingLines = findingsOf(report).map(
    ({ file, line, column, level, message, code }) =>
      `${plain(`${file}:${line}:${column}:`)} ${paint(COLOURS[level], `${level}:`)} ${plain(message)} ${paint("dim", `[${code}]`)}`,
  );
  const blocks = [
    ...report.contracts.map(reviewLines),
    findingLines,
    [paint(["bold", report.ok ? "green" : "red"], conclusionOf(report))],
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
