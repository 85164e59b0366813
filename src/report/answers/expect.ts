import type { Case, ExpectResult, Result, Verdict } from "../../analysis/result.js";
import { listed, plural, thousands } from "../../source/words.js";
import { namesOf, own, settingText } from "../captions.js";
import { conditionText, figuresIn, ownVerdict, quotedTitle, readingText, VERDICTS } from "../targets.js";
import { bestValue, shortFigureText } from "../wording.js";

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

/** A case's reading. Of several figures, only those that are to blame are given, each by name. */
function caseText(question: ExpectResult, { figures, verdict }: ExpectResult["cases"][number]): string {
  const names = figuresIn(question, figures);
  if (names.length < 2) return readingText(question, figures);
  const told = names.flatMap((name) => {
    const figure = own(figures, name);
    const counts = figure && ownVerdict(name, figure, question, verdict) === verdict;
    return counts ? [`${quotedTitle(name, figures)} is ${shortFigureText(figure)}`] : [];
  });
  return listed(told, "and", 4);
}

/** What came of a target, to end a sentence or to stand in a table. */
export function foundText(question: ExpectResult, result: Result): string {
  const { cases, over } = question;
  if (over.length === 0) return cases[0] ? caseText(question, cases[0]) : "";
  const verdict = verdictOf(question);
  if (verdict === "yes")
    return `${spanText(question) || "true"} in ${cases.length > 1 ? "all " : ""}${plural(cases.length, "case")}`;
  const marked = cases.filter((each) => each.verdict === verdict);
  const named = marked.map(
    (each) => `${caseText(question, each)} (${settingText(namesOf(over), each.inputs, result)})`,
  );
  // With several figures each case is a mouthful, and the chart has the rest.
  const lengthy = marked.some((each) => figuresIn(question, each.figures).length > 1);
  const [first, ...others] = named;
  if (lengthy && others.length > 0) return `${first}, with ${plural(others.length, "more case")} besides`;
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
  const named = figuresIn(question, figures).length > 1 && (verdict !== "yes" || over.length === 0);
  const outcome =
    found === ""
      ? ""
      : `, ${verdict === "no" ? "but" : "and"} ${named ? "" : found.startsWith("never happens") ? "it " : "it is "}${found}`;
  return `${VERDICTS[verdict].label}${extent}: the target is for ${conditionText(question, figures, "to be")}${outcome}.`;
}
