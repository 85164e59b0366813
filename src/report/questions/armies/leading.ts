// The questions over armies whose findings open a report.
import type { QuestionResult, Result } from "../../../result/result.js";
import { toldBefore } from "./price.js";

/** The first that is about the file's own set-up, or else the first. */
const plainest = <Question extends QuestionResult>(questions: readonly Question[]): Question | undefined =>
  questions.find((question) => Object.keys(question.with).length === 0) ?? questions[0];

/** At most one `metagame` and one `price`, in that order, and both of the same game. */
export function leadingQuestions(result: Result): QuestionResult[] {
  const all = result.questions.filter((question) => "armies" in question);
  const price = plainest(all.filter((question) => question.kind === "price"));
  return (price ? [toldBefore(price, result), price] : [plainest(all)]).filter((question) => question !== undefined);
}
