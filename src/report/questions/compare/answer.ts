// The answer to a `compare`: the figure that moves most or, if none does, the result whose chance changes most.
import { sum } from "simple-statistics";
import { Z_95 } from "../../../math/intervals.js";
import {
  blurOf,
  exactFigure,
  isProof,
  isSettled,
  outputBasis,
  simulatedFigure,
  withinRounding,
} from "../../../result/basis.js";
import type { Case, CompareResult, FigureResult, OutputResult, Result, ResultRow } from "../../../result/result.js";
import { listed } from "../../../source/words.js";
import { aside, type ReportBlock } from "../../blocks.js";
import { shareOf } from "../../data/bins.js";
import { extremes, figurePoints, figuresNamed, varies } from "../../data/figures.js";
import { chancesOf, countedTrials, practiceReachOf, shareInterval } from "../../data/rows.js";
import { figureTexts } from "../../text/figures.js";
import { trendText } from "../../text/trend.js";
import {
  bestRows,
  bestValue,
  figurePhrase,
  inputPhrase,
  inputText,
  inputTitle,
  isUnknown,
  keyOf,
  namesOf,
  own,
  rowText,
  settingClause,
  settingText,
  titleOf,
  valueText,
} from "../../text/values.js";
import { comparedGroups, type ComparedCase } from "./measures.js";

const MOST_LISTED = 4;
/** In standard errors. It is strict, because the largest of many gaps is picked. */
const PAST_NOISE = 4.5;

export const comparedTitle = ({ axis, versionsSet }: CompareResult, result: Result): string =>
  versionsSet ? "Version" : inputTitle(axis.name, result);

const versionPhrase = ({ name = "" }: ComparedCase): string => `“${valueText(name)}”`;

/** One figure in each version or, where they are many, in the lowest and the highest. */
function versionsText(name: string, group: readonly ComparedCase[]): string {
  const title = figurePhrase(name, own(group[0]!.figures, name));
  if (group.some(({ figures }) => isUnknown(own(figures, name)!)))
    return `${title} needs simulation, so how the versions differ in it is not known.`;
  const levels = (some: readonly ComparedCase[]): string[] => {
    const figures = figuresNamed(name, some);
    return figureTexts(figures).map(
      (text, at) => `${bestValue(figures[at]!) === null ? "without a value" : text} in ${versionPhrase(some[at]!)}`,
    );
  };
  const points = figurePoints(name, group);
  if (group.length <= MOST_LISTED || points.length < group.length || points[0]!.figure.shows === "yesno")
    return `${title} is ${listed(levels(group), "and", 6)}.`;
  return `${title} runs from ${levels(extremes(points).map((point) => group[points.indexOf(point)]!)).join(" to ")}.`;
}

/** What each version stands for. */
export function versionKey({ versionsSet = [] }: CompareResult, group: ComparedCase[], result: Result): ReportBlock[] {
  const entries = group.flatMap((each) => {
    const names = versionsSet.filter((name) => own(each.inputs, name) !== undefined);
    return names.length > 0 ? [`${versionPhrase(each)} has ${settingText(names, each.inputs, result)}.`] : [];
  });
  return entries.length > 0 ? [aside(entries.join(" "))] : [];
}

/** `reaches` are how far the luck of practice may move `before` and `after`. */
type Shift = { readonly event: string; readonly before: number; readonly after: number; readonly reaches: number[] };
type Finding = { readonly gap: number; readonly text: string; readonly from: ComparedCase };

/** For each of some results, or for it together with all those before it. */
function practiceReaches(output: OutputResult, results: readonly ResultRow[], running: boolean): number[] {
  const rows = new Map(output.simulated?.rows.map((row) => [keyOf(row.value), row]));
  const reaches = results.map(({ value }) => practiceReachOf(output, rows.get(keyOf(value))));
  let [total, whole] = [0, sum(reaches)];
  // A share moves just as far as the rest does.
  return running ? reaches.map((reach) => Math.max(0, Math.min((total += reach), (whole -= reach)))) : reaches;
}

/** Each result's chance or, for numbers, the chance of it or more. */
function shiftsBetween(first: OutputResult, second: OutputResult): Shift[] {
  const rows = [...new Map([first, second].flatMap(bestRows).map((row) => [keyOf(row.value), row])).values()];
  const [was, now] = [first, second].map((output) => chancesOf(bestRows(output), rows));
  const all = rows.map((row, at) => ({ row, before: was![at]!, after: now![at]! }));
  const numbers = all.every(({ row }) => typeof row.value === "number");
  const falling = numbers ? all.sort((a, b) => Number(b.row.value) - Number(a.row.value)) : all;
  const ordered = falling.map(({ row }) => row);
  const sides = [first, second].map((output) => practiceReaches(output, ordered, numbers));
  const reaches = (at: number): number[] => sides.map((side) => side[at]!);
  if (!numbers)
    return all.map(({ row, before, after }, at) => ({
      event: `“${rowText(row)}”`,
      before,
      after,
      reaches: reaches(at),
    }));
  const orMore = (side: "before" | "after"): number[] => {
    const held = falling.filter((each) => each[side] > 0).length;
    let [total, count] = [0, 0];
    return falling.map((each) => shareOf((total += each[side]), (count += each[side] > 0 ? 1 : 0), held));
  };
  const [before, after] = [orMore("before"), orMore("after")];
  return falling.map(({ row }, at) => ({
    event: `${rowText(row)} or more`,
    before: before[at]!,
    after: after[at]!,
    reaches: reaches(at),
  }));
}

function variance(output: OutputResult, chance: number, reach: number): number {
  const trials = countedTrials(output);
  return output.exact ? 0 : Math.max((Math.max(0, chance * (1 - chance)) + 1 / trials) / trials, (reach / Z_95) ** 2);
}

/** One side of a shift, as if it had been asked for. */
function asFigure(output: OutputResult, value: number, reach: number): FigureResult {
  const trials = countedTrials(output);
  if (!output.exact) return simulatedFigure("chance", value, shareInterval(value, trials, reach));
  const proved = isProof(outputBasis(output)) && value % 1 === 0;
  return {
    ...exactFigure("chance", { value, fraction: proved ? String(value) : undefined }),
    roughness: output.roughness,
  };
}

/** The sentence, and the case that it starts from. Undefined if no change stands clear of the simulation's noise. */
function outputShift(groups: readonly ComparedCase[][], axis: string, result: Result): Finding | undefined {
  let best: Finding | undefined;
  for (const [first, ...rest] of groups) {
    for (const [name, was] of Object.entries(first?.outputs ?? {})) {
      for (const other of rest) {
        const now = own(other.outputs, name);
        if (!first || !now || bestRows(was).length === 0 || bestRows(now).length === 0) continue;
        for (const { event, before, after, reaches } of shiftsBetween(was, now)) {
          const gap = Math.abs(after - before);
          const noise = PAST_NOISE * Math.sqrt(variance(was, before, reaches[0]!) + variance(now, after, reaches[1]!));
          const cutOff = 100 * (outputBasis(was).unresolved + outputBasis(now).unresolved);
          const least = Math.max(noise + blurOf(was) + blurOf(now), cutOff, best?.gap ?? 0);
          if (gap <= least || withinRounding(gap, least) || withinRounding(before, after)) continue;
          const [from, to] = [first, other].map(({ inputs }) => inputText(axis, own(inputs, axis), result));
          const change = `${after > before ? "rises" : "falls"} from ${figureTexts([asFigure(was, before, reaches[0]!), asFigure(now, after, reaches[1]!)]).join(" to ")}`;
          const when =
            first.name === undefined
              ? `when ${inputPhrase(axis, result)} is changed from ${from} to ${to}`
              : `when ${versionPhrase(first)} gives way to ${versionPhrase(other)}`;
          const text = `The chance that “${titleOf(name, was)}” is ${event} ${change} ${when}.`;
          best = { gap, text, from: first };
        }
      }
    }
  }
  return best;
}

/** How far a figure moves: a chance by its points, anything else against its own size. */
function swing(name: string, group: readonly Case[]): number {
  const points = figurePoints(name, group);
  if (!varies(figuresNamed(name, group))) return 0;
  if (points.length < 2) return Number.MIN_VALUE;
  const [least, most] = extremes(points);
  const gap = Math.max(Number.MIN_VALUE, most.value - least.value);
  if (least.figure.shows === "chance" || least.figure.shows === "points") return gap;
  return gap / (2 * Math.max(Math.abs(least.value), Math.abs(most.value), Number.MIN_VALUE));
}

export function compareAnswer(question: CompareResult, result: Result): string {
  const axis = question.axis.name;
  const groups = comparedGroups(question);
  const swings = groups.flatMap((group) =>
    Object.keys(group[0]?.figures ?? {}).map((name) => ({ group, name, size: swing(name, group) })),
  );
  const [widest] = swings.toSorted((a, b) => b.size - a.size);
  const others = namesOf(question.over).filter((name) => name !== axis);
  const placed = (text: string, { inputs }: Case): string =>
    others.length > 0 ? `${text} That is with ${settingClause(others, inputs, result)}.` : text;
  const unknown = question.cases.some(({ figures, outputs }) =>
    [...Object.values(figures), ...Object.values(outputs)].some(isUnknown),
  );
  if (!widest || widest.size === 0) {
    const shift = outputShift(groups, axis, result);
    if (shift) return placed(shift.text, shift.from);
    if (question.versionsSet)
      return unknown
        ? "Not answered, as it needs simulation: how the versions differ."
        : "The versions show no clear difference in the odds here.";
    return unknown
      ? `Not answered, as it needs simulation: the difference that ${inputPhrase(axis, result)} makes.`
      : `${inputPhrase(axis, result)} makes no clear difference to the odds here.`;
  }
  const { name, group } = widest;
  const trend = placed(
    question.versionsSet ? versionsText(name, group) : trendText(name, group, [axis], result),
    group[0]!,
  );
  // Only chances share a scale on which one change is plainly the biggest.
  const chances = swings.filter(
    ({ group, name, size }) => size > 0 && own(group[0]!.figures, name)?.shows === "chance",
  );
  const exact = question.cases.every(({ figures }) => Object.values(figures).every(isSettled));
  return !unknown && exact && chances.length > 1 && chances.includes(widest)
    ? `${trend} No other chance asked for moves further.`
    : trend;
}
