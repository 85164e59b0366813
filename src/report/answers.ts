import type {
  Case,
  CompareResult,
  FigureResult,
  Inputs,
  MatrixResult,
  QuestionResult,
  Result,
  SweepResult,
} from "../analysis/result.js";
import { listed, plural } from "../source/words.js";
import { expectAnswer } from "./answers/expect.js";
import { findAnswer } from "./answers/find.js";
import { luckAnswer } from "./answers/luck.js";
import { matchUpAnswer } from "./answers/roster.js";
import { fitAnswer, tabulateAnswer } from "./answers/tables.js";
import { inputText, inputTitle, namesOf, own, settingText, titleOf } from "./captions.js";
import { type ComparedCase, comparedRuns, distanceBetween, figuresDiffer } from "./changes.js";
import { boxTallies } from "./matrix-tally.js";
import { matchUpsOf } from "./roster.js";
import { bestValue, numberText, percentText, shortFigureText } from "./wording.js";

const MOST_TRENDS = 4;

interface Reading {
  readonly inputs: Inputs;
  readonly figure: FigureResult;
  readonly value: number;
}

/** One plain sentence that says what to conclude. */
export function answerText(question: QuestionResult, result: Result): string {
  switch (question.kind) {
    case "compare":
      return compareAnswer(question, result);
    case "sweep":
      return sweepAnswer(question, result);
    case "matrix":
      return matrixAnswer(question, result);
    case "find":
      return findAnswer(question, result);
    case "expect":
      return expectAnswer(question, result);
    case "luck":
      return luckAnswer(question, result);
    case "tabulate":
      return tabulateAnswer(question, result);
    case "fit":
      return fitAnswer(question);
  }
}

function readingsOf(name: string, cases: readonly Case[]): Reading[] {
  return cases.flatMap(({ inputs, figures }) => {
    const figure = own(figures, name);
    const value = figure && bestValue(figure);
    return figure && typeof value === "number" ? [{ inputs, figure, value }] : [];
  });
}

function extremes(readings: readonly Reading[]): [Reading, Reading] {
  return [
    readings.reduce((least, next) => (next.value < least.value ? next : least)),
    readings.reduce((most, next) => (next.value > most.value ? next : most)),
  ];
}

function varies(name: string, cases: readonly Case[]): boolean {
  const figures = cases.flatMap((each) => own(each.figures, name) ?? []);
  return figures.some((figure) => figuresDiffer(figures[0]!, figure));
}

/** What one figure does across some cases, which are in order where there is one input. `brief` is for one that follows another. */
export function trendText(
  name: string,
  cases: readonly Case[],
  inputs: readonly string[],
  result: Result,
  brief = false,
): string {
  const figures = cases.flatMap((each) => own(each.figures, name) ?? []);
  const title = `“${titleOf(name, figures[0])}”`;
  const across = listed(inputs.map((input) => `“${inputTitle(input, result)}”`));
  const readings = readingsOf(name, cases);
  const texts = [...new Set(figures.map(shortFigureText))];
  if (!varies(name, cases)) {
    const same = figures.every((figure) => figure.exact) ? "is the same" : "shows no clear change";
    return `${title} ${same} for every value of ${across} tried: ${texts[0] ?? "not worked out"}.`;
  }
  if (new Set(readings.map((reading) => reading.value)).size < 2 || figures[0]?.shows === "yesno") {
    return `${title} changes with ${across}, between ${listed(texts, "and", 6)}.`;
  }
  const [least, most] = extremes(readings);
  const [first, last] = [readings[0]!, readings.at(-1)!];
  const way = Math.sign(last.value - first.value);
  const steady = readings.slice(1).every(({ value, figure }, at) => {
    const before = readings[at]!;
    return Math.sign(value - before.value) === way || !figuresDiffer(before.figure, figure);
  });
  const [input] = inputs;
  if (input !== undefined && inputs.length === 1 && way !== 0 && steady) {
    const [from, to] = [first, last].map((reading) => inputText(input, own(reading.inputs, input), result));
    const change = `from ${shortFigureText(first.figure)} to ${shortFigureText(last.figure)}`;
    return `${title} ${way > 0 ? "rises" : "falls"} ${change}${brief ? "" : ` as ${across} goes from ${from} to ${to}`}.`;
  }
  const [low, high] = [least, most].map(
    (reading) => shortFigureText(reading.figure) + (brief ? "" : ` (${settingText(inputs, reading.inputs, result)})`),
  );
  return `${title} runs from ${low} up to ${high}.`;
}

function sweepAnswer(question: SweepResult, result: Result): string {
  const { cases, over } = question;
  const names = Object.keys(cases[0]?.figures ?? {});
  if (names.length === 0) return "No combination was tried.";
  const matchUps = matchUpsOf(question, result);
  const moving = names.filter((name) => varies(name, cases));
  const told = [...moving, ...names.filter((name) => !moving.includes(name))].slice(0, MOST_TRENDS);
  const sentences = told.map((name, at) => {
    const grid = matchUps.find((each) => each.name === name);
    return grid ? matchUpAnswer(grid) : trendText(name, cases, namesOf(over), result, at > 0);
  });
  return sentences.join(" ");
}

/** How far a figure moves: a chance by its points, anything else against its own size. */
function swing(name: string, run: readonly Case[]): number {
  const readings = readingsOf(name, run);
  if (!varies(name, run)) return 0;
  if (readings.length < 2) return Number.MIN_VALUE;
  const [least, most] = extremes(readings);
  const gap = most.value - least.value;
  if (least.figure.shows === "chance" || least.figure.shows === "points") return gap;
  return gap / (2 * Math.max(Math.abs(least.value), Math.abs(most.value), Number.MIN_VALUE));
}

function outputShift(runs: readonly ComparedCase[][], axis: string, result: Result): string | undefined {
  let best: { distance: number; text: string } | undefined;
  for (const [first, ...rest] of runs) {
    for (const [name, before] of Object.entries(first?.outputs ?? {})) {
      for (const other of rest) {
        const after = own(other.outputs, name);
        const distance = after ? distanceBetween(before, after) : 0;
        if (!first || distance <= (best?.distance ?? 1e-9)) continue;
        const [from, to] = [first, other].map((each) => inputText(axis, own(each.inputs, axis), result));
        const share = `${before.exact && after?.exact ? "" : "about "}${percentText(Math.min(1, distance))}`;
        const change = `Changing “${inputTitle(axis, result)}” from ${from} to ${to}`;
        best = {
          distance,
          text: `${change} moves ${share} of the odds of “${titleOf(name, before)}” to other results.`,
        };
      }
    }
  }
  return best?.text;
}

function compareAnswer(question: CompareResult, result: Result): string {
  const axis = question.axis.name;
  const runs = comparedRuns(question);
  const swings = runs.flatMap((run) =>
    Object.keys(run[0]?.figures ?? {}).map((name) => ({ run, name, size: swing(name, run) })),
  );
  const [widest] = swings.toSorted((a, b) => b.size - a.size);
  if (!widest || widest.size === 0) {
    return outputShift(runs, axis, result) ?? `“${inputTitle(axis, result)}” makes no clear difference here.`;
  }
  const others = namesOf(question.over).filter((name) => name !== axis);
  const where = others.length > 0 ? `, with ${settingText(others, widest.run[0]!.inputs, result)}` : "";
  const trend = trendText(widest.name, widest.run, [axis], result);
  return swings.length > 1 ? `The biggest change${where}: ${trend}` : trend;
}

function matrixAnswer(question: MatrixResult, result: Result): string {
  const tallies = boxTallies(question).toSorted((a, b) => b.boxes - a.boxes);
  if (tallies.length === 0) return "No box is ever reached.";
  const about = question.exact ? "" : "about ";
  const counts = tallies.map(({ boxes, text }) => `“${text}” takes ${about}${numberText(boxes)}`);
  const inputs = question.grids[0]?.inputs;
  const where = inputs && question.over.length > 0 ? ` at ${settingText(namesOf(question.over), inputs, result)}` : "";
  const boxes = `${plural(question.cells.length, "box", "boxes")}${where}`;
  if (counts.length <= 5) return `Of the ${boxes}, ${listed(counts)}.`;
  return `The ${boxes} are shared among ${plural(counts.length, "result")}: ${counts[0]}, and none takes more.`;
}
