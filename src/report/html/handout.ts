// A report for playtesters: what was found, without how it was worked out or checked.
import type { PriceResult } from "../../result/price.js";
import type { Result } from "../../result/result.js";
import type { Baseline } from "../../result/same-study.js";
import { heading, tableOf, type ReportBlock, type ReportSection } from "../blocks.js";
import { withFront } from "../sections/front.js";
import { bodySections } from "../sections/index.js";
import { inputText, own, titleOf } from "../text/values.js";

export function withOnlyReadColumns(result: Result): Result {
  const unreadIn = (name: string): readonly number[] =>
    result.sheets.find((sheet) => sheet.name === name)?.unread ?? [];
  const kept = <T>(name: string, cells: readonly T[]): T[] => cells.filter((_, at) => !unreadIn(name).includes(at));
  const cut = <T extends PriceResult["roster"]>(sheet: T): T => ({
    ...sheet,
    headings: kept(sheet.name, sheet.headings),
    rows: sheet.rows.map((row) => kept(sheet.name, row)),
  });
  return {
    ...result,
    sheets: result.sheets.map((sheet) => ({
      ...cut(sheet),
      numbers: sheet.numbers?.map((row) => kept(sheet.name, row)),
      unread: undefined,
    })),
    questions: result.questions.map((question) => {
      if (question.kind === "audit") return { ...question, unusedColumns: [] };
      return question.kind === "price" ? { ...question, roster: cut(question.roster) } : question;
    }),
  };
}

/** Drops a simulation that only confirms an exact answer, and with it the dots and columns that compare the two. */
function withoutConfirmation(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || !("agree" in value) || !("exact" in value)) return value;
  return value.agree === true && value.exact && "simulated" in value ? { ...value, simulated: null } : value;
}

/** The numbers hold for one set-up, so a handout must give it. */
function setUpBlocks(result: Result): ReportBlock[] {
  const { inputDetails, inputs } = result;
  if (inputDetails.length === 0) return [];
  const rows = inputDetails.map(({ name, caption }) => [
    titleOf(name, { caption }),
    inputText(name, own(inputs, name), result),
  ]);
  return [heading("The set-up"), tableOf("inputs", "Inputs", ["Input", "Value"], rows)];
}

export function handoutSections(result: Result, earlier?: Baseline): ReportSection[] {
  const plain = (whole: Result): Result =>
    JSON.parse(JSON.stringify(withOnlyReadColumns(whole), withoutConfirmation)) as Result;
  const sections = bodySections(plain(result), earlier && plain(earlier))
    .flatMap((section): ReportSection[] => {
      const { id, blocks } = section;
      if (id === "cross-check") return [];
      if (id === "repeat") return [{ id: "set-up", blocks: setUpBlocks(result) }];
      // The figures' own table holds what each engine made of them.
      if (id === "figures") return [{ id, blocks: blocks.filter(({ kind }) => kind !== "table") }];
      return [section];
    })
    .filter(({ blocks }) => blocks.length > 0);
  return withFront(sections);
}
