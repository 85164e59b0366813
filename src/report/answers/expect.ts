import type { Case, ExpectResult, Result, Verdict } from "../../analysis/result.js";
import { listed, plural, thousands } from "../../source/words.js";
import { namesOf, own, settingText } from "../captions.js";
import { conditionText, figuresIn, readingText, VERDICTS } from "../targets.js";
import { bestValue } from "../wording.js";

const MOST_NAMED = 3;

export const verdictOf = ({ holds, certain }: ExpectResult): Verdict => (holds ? (certain ? "yes" : "close") : "no");

/** The lowest and highest readings, where the condition has a single figure. */
function spanText(question: ExpectResult): string {
  const { cases } = question;
  const [name, ...others] = figuresIn(question, cases[0]?.figures ?? {});
  if (name === undefined || others.length > 0) return "";
  const valueIn = ({ figures }: Case): unknown => {
    const figure = own(figures, name);
    return figure && bestValue(figure);
  };
  if (!cases.every((each) => typeof valueIn(each) === "number")) return "";
  const rising = cases.toSorted((a, b) => Number(valueIn(a)) - Number(valueIn(b)));
  return [...new Set([rising[0]!, rising.at(-1)!].map(({ figures }) => readingText(question, figures)))].join(" to ");
}

/** What came of a target, to follow "it is" or to stand in a table. */
export function foundText(question: ExpectResult, result: Result): string {
  const { cases, over } = question;
  if (over.length === 0) return readingText(question, cases[0]?.figures ?? {});
  const verdict = verdictOf(question);
  if (verdict === "yes")
    return `${spanText(question) || "so"} in ${cases.length > 1 ? "all " : ""}${plural(cases.length, "case")}`;
  const marked = cases.filter((each) => each.verdict === verdict);
  const named = marked.map(
    ({ inputs, figures }) => `${readingText(question, figures)} (${settingText(namesOf(over), inputs, result)})`,
  );
  return listed(named, "and", MOST_NAMED);
}

export function expectAnswer(question: ExpectResult, result: Result): string {
  const { cases, over } = question;
  const verdict = verdictOf(question);
  const figures = cases[0]?.figures ?? {};
  const count = cases.filter((each) => each.verdict === verdict).length;
  const extent =
    over.length > 0 && verdict !== "yes" ? ` in ${thousands(count)} of ${plural(cases.length, "case")}` : "";
  const found = foundText(question, result);
  const subject = figuresIn(question, figures).length > 1 ? "they are" : "it is";
  const outcome = found === "" ? "" : `, ${verdict === "no" ? "but" : "and"} ${subject} ${found}`;
  return `${VERDICTS[verdict].label}${extent}: the target is for ${conditionText(question, figures, "to be")}${outcome}.`;
}
