import type { Figures, FindResult, PlainValue, Result } from "../../analysis/result.js";
import { listed, plural } from "../../source/words.js";
import { inputText, inputTitle, keyOf, namesOf, own, settingText } from "../captions.js";
import { priceListOf } from "../roster.js";
import { conditionText, readingText } from "../targets.js";
import { priceAnswer } from "./roster.js";

type Answer = FindResult["answers"][number];

const MOST_LISTED = 4;

export const triedFigures = ({ answers }: FindResult): Figures => answers[0]?.tried[0]?.figures ?? {};

export const placeFound = ({ tried, value }: Answer): number =>
  tried.findIndex((each) => keyOf(each.value) === keyOf(value));

function noneText(question: FindResult, result: Result): string {
  const { name, values } = question.axis;
  const [from, to] = [values[0], values.at(-1)].map((value) => inputText(name, value, result));
  const range = values.every((value) => typeof value === "number") ? `from ${from} to ${to}` : "tried";
  const wanted = conditionText(question, triedFigures(question), "");
  const doubt = question.answers.every(({ certain }) => certain) ? "" : ", though some are too close to call";
  return `No value of “${inputTitle(name, result)}” ${range} makes ${wanted}${doubt}.`;
}

function loneAnswer(question: FindResult, answer: Answer, result: Result): string {
  const { axis, end } = question;
  const text = (value: PlainValue | null): string => inputText(axis.name, value ?? undefined, result);
  const at = placeFound(answer);
  const [found, short] = [answer.tried[at], answer.tried[end === "smallest" ? at - 1 : at + 1]];
  const [title, figures] = [`“${inputTitle(axis.name, result)}”`, triedFigures(question)];
  const claim =
    end === "largest"
      ? `${title} can be as high as ${text(answer.value)} with ${conditionText(question, figures, "")}`
      : short
        ? `${title} must reach ${text(answer.value)} for ${conditionText(question, figures, "to be")}`
        : `${title} can be as low as ${text(answer.value)} with ${conditionText(question, figures, "")}`;
  const readings = [found, short].flatMap((each) => {
    const reading = each && readingText(question, each.figures);
    return reading ? [`${reading} at ${text(each.value)}`] : [];
  });
  const evidence = [...readings, ...(short ? [] : [`nothing ${end === "smallest" ? "lower" : "higher"} was tried`])];
  const doubt = answer.certain ? "" : ", but it is too close to call";
  return `${claim}${evidence.length > 0 ? ` (${evidence.join("; ")})` : ""}${doubt}.`;
}

export function findAnswer(question: FindResult, result: Result): string {
  const { axis, answers, over, end } = question;
  const prices = priceListOf(question, result);
  if (prices) return priceAnswer(prices);
  const found = answers.filter(({ value }) => value !== null);
  if (found.length === 0) return noneText(question, result);
  if (over.length === 0) return loneAnswer(question, found[0]!, result);
  const valueOf = ({ value }: Answer): string => inputText(axis.name, value ?? undefined, result);
  const placed = (answer: Answer): string =>
    `${valueOf(answer)} (${settingText(namesOf(over), answer.inputs, result)})`;
  const rising = found.toSorted((a, b) => Number(a.value) - Number(b.value));
  const [low, high] = [rising[0]!, rising.at(-1)!];
  const { name } = over[0]!;
  const settings = found.map(({ inputs }) => inputText(name, own(inputs, name), result));
  const values =
    valueOf(low) === valueOf(high) && found.length > 1
      ? `is ${valueOf(low)} ${found.length === answers.length ? "in every case" : "where there is one"}`
      : over.length === 1 && found.length <= MOST_LISTED
        ? `is ${listed(found.map(valueOf))} when “${inputTitle(name, result)}” is ${listed(settings)}`
        : `runs from ${placed(low)} up to ${placed(high)}`;
  const [none, close] = [answers.length - found.length, answers.filter(({ certain }) => !certain).length];
  const riders = [
    none > 0 ? `; in ${plural(none, "other case")}, none will do` : "",
    close > 0 ? `; ${plural(close, "answer is", "answers are")} too close to call` : "",
  ];
  const wanted = conditionText(question, triedFigures(question), "");
  return `The ${end} “${inputTitle(axis.name, result)}” that makes ${wanted} ${values}${riders.join("")}.`;
}
