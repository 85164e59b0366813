import { cellText } from "../../report/blocks.js";
import { leadingQuestions } from "../../report/questions/armies/leading.js";
import { answerText, findingsOf, viewOf } from "../../report/questions/index.js";
import type { BriefTable } from "../../report/questions/view.js";
import type { QuestionResult, Result } from "../../result/result.js";
import { printable } from "../../source/words.js";
import { bold, columns, dim } from "./console.js";

function briefLines({ rows = [], aligns, note }: Partial<BriefTable> = {}): string[] {
  const cells = rows.map((row) => row.map(cellText));
  return [...columns(cells, aligns), ...(note ? [dim(`  ${note}`)] : [])];
}

function questionLines(question: QuestionResult, result: Result): string[] {
  const view = viewOf(question);
  const asked = question.kind === "compare" && question.versionsSet ? view.title(question, result) : question.text;
  const findings = findingsOf(question, result).flatMap(({ title, texts, proviso, brief }) => [
    `  ${bold(title)}`,
    ...texts.map((text) => `  ${printable(text)}`),
    ...(proviso ? [dim(`  ${printable(proviso)}`)] : []),
    ...briefLines(brief),
    "",
  ]);
  return [
    bold(question.caption ?? asked),
    ...findings,
    `  ${printable(answerText(question, result))}`,
    ...briefLines(view.brief?.(question, result)),
  ];
}

/** The lines of each question: those that come before the figures, and the rest. */
export function questionsLines(result: Result): { leading: string[][]; rest: string[][] } {
  const leading = leadingQuestions(result);
  const rest = result.questions.filter((question) => !leading.includes(question));
  const linesOf = (question: QuestionResult): string[] => questionLines(question, result);
  return { leading: leading.map(linesOf), rest: rest.map(linesOf) };
}
