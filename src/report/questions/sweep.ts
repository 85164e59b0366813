// How a `sweep` is shown: figures at every value of some inputs.
import type { Result, SweepResult } from "../../result/result.js";
import { listed } from "../../source/words.js";
import { figureCell, inputCells, tableOf, type ReportBlock } from "../blocks.js";
import { Palette } from "../charts/colours.js";
import { sweepCharts, sweptOf } from "../charts/sweep.js";
import { figurePoints, figuresNamed, varies } from "../data/figures.js";
import { inOrderOf } from "../data/order.js";
import { trendText } from "../text/trend.js";
import { inputPhrase, inputTitles, namesOf, own } from "../text/values.js";
import { matchUpAnswer, matchUpBlocks, matchUpsOf } from "./roster/match-ups.js";
import type { QuestionView } from "./view.js";

const MOST_TRENDS = 4;

function sweepAnswer(question: SweepResult, result: Result, most = MOST_TRENDS): string {
  const { cases, over } = question;
  const names = Object.keys(cases[0]?.figures ?? {});
  if (names.length === 0) return "No combination was tried.";
  const matchUps = matchUpsOf(question, result);
  const moving = names.filter((name) => varies(figuresNamed(name, cases)));
  const told = [...moving, ...names.filter((name) => !moving.includes(name))].slice(0, most);
  // A figure with gaps has other ends than the one before it, so it must name its own.
  const whole = (name: string): boolean => figurePoints(name, cases).length === cases.length;
  const sentences = told.map((name, at) => {
    const grid = matchUps.find((each) => each.name === name);
    return grid
      ? matchUpAnswer(grid)
      : trendText(name, cases, namesOf(over), result, at > 0 && whole(name) && whole(told[0]!));
  });
  return sentences.join(" ");
}

function sweepBlocks(question: SweepResult, result: Result, palette: Palette): ReportBlock[] {
  const { over } = question;
  const matchUps = matchUpsOf(question, result);
  const figures = sweptOf(question).filter(({ name }) => !matchUps.some((each) => each.name === name));
  const grids = matchUps.flatMap((each) => matchUpBlocks(each, question, result));
  if (figures.length === 0) return grids;
  const charts = sweepCharts(question, result, palette, figures);
  const rows = inOrderOf(figures[0]!.name, question, result).cases.map((each) => [
    ...inputCells(over, each.inputs, result),
    ...figures.map(({ name }) => figureCell(own(each.figures, name))),
  ]);
  const headings = [...inputTitles(over, result), ...figures.map(({ title }) => title)];
  const beside = charts.length === 1 && headings.length <= 4;
  const look = rows.length > 12 || over.length === 2 ? "folded" : beside ? "beside" : undefined;
  return [...grids, ...charts, tableOf(`sweep ${figures[0]!.name}`, "Table: every value", headings, rows, { look })];
}

export const sweepView: QuestionView<SweepResult> = {
  title: ({ over }, result) => `The effect of ${listed(over.map(({ name }) => inputPhrase(name, result)))}`,
  answer: (question, result) => sweepAnswer(question, result),
  gist: (question, result) => sweepAnswer(question, result, 1),
  blocks: sweepBlocks,
};
