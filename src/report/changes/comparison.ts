// Two results compared, in the words that the rest of the report uses.
import { comparisonOf, type Comparison } from "../../result/against.js";
import type { Wording } from "../../result/measurements/measurement.js";
import type { Result } from "../../result/result.js";
import { withCaptions } from "../captions.js";
import { viewOf } from "../questions/index.js";
import { inputText, inputTitle, resultTitle, titleOf, valueText } from "../text/values.js";

function wordingOf(result: Result): Wording {
  const titles = new Map(result.questions.map((each) => [each, each.caption ?? viewOf(each).title(each, result)]));
  return {
    part: titleOf,
    subject: (written) => resultTitle(written, result),
    question: (question) => titles.get(question)!,
    input: (name) => inputTitle(name, result),
    value: (value, input) => (input === undefined ? valueText(value) : inputText(input, value, result)),
  };
}

/** A result that is still being worked out has places for questions that it has not answered. */
const awaitsAnswers = ({ sections, questions }: Result): boolean =>
  sections.some((section) => section.kind === "question" && !questions[section.index]);

export function compared(earlier: Result, now: Result): Comparison {
  const before = awaitsAnswers(now) ? { ...earlier, questions: [] } : earlier;
  return comparisonOf(withCaptions(before), withCaptions(now), wordingOf);
}
