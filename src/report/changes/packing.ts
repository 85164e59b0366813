import type { Baseline } from "../../result/same-study.js";

/** An earlier result as a page for others may carry it: its figures, without its rules, notes, tables or sheets. */
export function withOnlyFindings(earlier: Baseline): Baseline {
  const questions = earlier.questions.map((question) => {
    if (question.kind === "audit") return { ...question, unusedColumns: [], leftOut: [], surprises: [] };
    return question.kind === "price"
      ? { ...question, roster: { ...question.roster, headings: [], rows: [] } }
      : question;
  });
  const inputDetails = earlier.inputDetails.map((input) => ({ ...input, army: undefined, choices: undefined }));
  const none = { sources: [], sections: [], tables: [], sheets: [], warnings: [], otherFiles: {}, against: undefined };
  return { ...earlier, ...none, questions, inputDetails };
}
