// How a `matrix` is shown: the result for each pair of rolls.
import { max, min, sum } from "simple-statistics";
import { add, compare, fraction } from "../../math/fraction.js";
import { blurOf, parsedFraction, PROVED, SIMULATED, UNPROVED, type Basis } from "../../result/basis.js";
import type { ExactRow, MatrixGrid, MatrixResult, PlainValue, Result } from "../../result/result.js";
import { listed, plural, shortened } from "../../source/words.js";
import { aside, chanceCell, tableOf, tidied, valueCell, type ReportBlock } from "../blocks.js";
import { blend, MOST_COLOURS, type Palette } from "../charts/colours.js";
import { gridChart, heat } from "../charts/grid.js";
import { keyFor } from "../charts/plot.js";
import { shareOf } from "../data/bins.js";
import { distinct, grouped, placesOf, shareReach } from "../data/rows.js";
import { besideWhole, chanceText, numberText, percentText } from "../text/numbers.js";
import {
  heldRows,
  keyOf,
  namesOf,
  resultTitle,
  rowText,
  settingClause,
  settingText,
  valueText,
} from "../text/values.js";
import type { QuestionView } from "./view.js";

const MOST_GRIDS = 12;
const MOST_BOXES = 10_000;

interface BoxTally {
  readonly value: PlainValue;
  readonly text: string;
  readonly boxes: number;
  readonly boxesText: string;
  readonly chance: number;
}

/** Only fractions show that a box has no other result. */
function gridBasis({ cells, roughness }: MatrixGrid, exact: boolean): Basis {
  if (!exact) return SIMULATED;
  if (roughness) return { ...UNPROVED, blur: blurOf({ roughness }) };
  return cells.every(({ rows }) => rows.every(({ fraction }) => fraction !== undefined)) ? PROVED : UNPROVED;
}

/** A count of boxes. If it only rounds to a whole number, the fractions decide between "just under" and "just over". */
function countText(boxes: number, rows: readonly ExactRow[]): string {
  const [text, whole] = [numberText(boxes), Math.round(boxes)];
  if (text !== numberText(whole) || rows.some((row) => row.fraction === undefined)) return text;
  const side = compare(rows.map((row) => parsedFraction(row.fraction!)).reduce(add), fraction(BigInt(whole)));
  return side === 0 ? text : besideWhole(whole, side);
}

/** Each result of a matrix with its boxes and its chance, which differ where boxes are not equally likely. */
function boxTallies(grid: Pick<MatrixGrid, "cells">): BoxTally[] {
  const all = grid.cells.flatMap((cell) => cell.rows.map((row) => ({ ...row, overall: row.chance * cell.chance })));
  return grouped(all, ({ value }) => keyOf(value)).map((rows, _, results) => {
    const boxes = tidied(sum(rows.map((row) => row.chance)));
    const chance = shareOf(tidied(sum(rows.map((row) => row.overall))), 1, results.length);
    return { value: rows[0]!.value, text: rowText(rows[0]!), boxes, boxesText: countText(boxes, rows), chance };
  });
}

function matrixAnswer(question: MatrixResult, result: Result): string {
  const tallies = boxTallies(question).toSorted((a, b) => b.boxes - a.boxes);
  if (tallies.length === 0)
    return question.exact ? "No box was reached." : "Not answered, as the grid needs simulation.";
  const about = question.exact && !question.grids[0]?.roughness ? "" : "about ";
  const counts = tallies.map(
    ({ boxes, boxesText, text }) => `${about}${boxesText} ${boxes === 1 ? "gives" : "give"} “${text}”`,
  );
  const inputs = question.grids[0]?.inputs;
  const where =
    inputs && question.over.length > 0 ? ` with ${settingClause(namesOf(question.over), inputs, result)}` : "";
  if (question.grids[0]?.partial) {
    const chances = tallies
      .toSorted((a, b) => b.chance - a.chance)
      .map(({ text, chance }) => `“${text}” ${chance < 1 ? about + percentText(chance) : "in every box that came up"}`);
    return `The boxes${where} are not counted, as some may be too rare to have come up. The chances are ${listed(chances, "and", 5)}.`;
  }
  const boxes = `${plural(question.cells.length, "box", "boxes")}${where}`;
  if (counts.length <= 5) return `Of the ${boxes}, ${listed(counts)}.`;
  return `The ${boxes} are shared among ${plural(counts.length, "result")}: ${counts[0]}, and no result has more.`;
}

/** Labels cut to fit a box, where the cut ones can still be told apart. */
function abbreviations(texts: readonly string[], letters: number): string[] {
  const short = texts.map((text) => shortened(text, letters));
  return new Set(short).size === texts.length ? short : [...texts];
}

function gridBlocks(
  grid: MatrixGrid,
  question: MatrixResult,
  setting: string,
  result: Result,
  palette: Palette,
): ReportBlock[] {
  const { names } = question;
  const cells = grid.cells.filter(({ rows }) => rows.length > 0);
  if (cells.length === 0) return [];
  const [unsorted, basis] = [boxTallies(grid), gridBasis(grid, question.exact)];
  const results = distinct(unsorted.map(({ value }) => value));
  const resultOf = placesOf(results);
  const tallies = unsorted.toSorted((a, b) => resultOf(a.value) - resultOf(b.value));
  const [down, across] = [distinct(cells.map(({ row }) => row)), distinct(cells.map(({ column }) => column))];
  const [rowOf, columnOf] = [placesOf(down), placesOf(across)];
  const texts = tallies.map(({ text }) => text);
  const numbers = results.filter((value) => typeof value === "number");
  const shades = numbers.length === results.length ? heat(numbers, false, across.length) : undefined;
  const colours = shades ? numbers.map((value) => shades.colourOf(value)) : palette.coloursOf(texts);
  const short = shades ? texts : abbreviations(texts, Math.max(4, Math.floor(52 / across.length)));
  const boxes = cells.map(({ row, column, rows }) => {
    const top = rows.reduce((best, next) => (next.chance > best.chance ? next : best));
    const at = resultOf(top.value);
    const place = { row: rowOf(row), column: columnOf(column) };
    if (rows.length === 1) return { ...place, colour: colours[at]!, text: short[at]!, says: rowText(top) };
    const says = listed(heldRows(rows).map((each) => `${rowText(each)} ${chanceText(each.chance, basis)}`));
    return { ...place, colour: blend("#ffffff", colours[at]!, 0.25 + top.chance / 2), text: `${short[at]}*`, says };
  });
  const name = `matrix ${names.result}`;
  const within = setting && `, with ${setting}`;
  const counts = listed(tallies.map(({ text, boxesText }) => `${text} ${boxesText}`));
  const mixed = cells.some(({ rows }) => rows.length > 1);
  const even = new Set(cells.map(({ chance }) => keyOf(Number(chance.toPrecision(9))))).size === 1;
  const rows = tallies.map((tally, at) => [
    valueCell(tally, colours[at]),
    ...(grid.partial
      ? []
      : [{ value: tally.boxes, text: (question.exact && !grid.roughness ? "" : "about ") + tally.boxesText }]),
    chanceCell(tally.chance, basis, 1, shareReach(tally.chance, grid.trials)),
  ]);
  const chances = cells.map(({ chance }) => chance);
  const nearlyEven = basis.blur && max(chances) - min(chances) <= 2 * basis.blur;
  const odds = nearlyEven
    ? "Every box is about as likely as any other."
    : even
      ? "Every box is as likely as any other."
      : "Some boxes are likelier than others.";
  const note = question.exact ? odds : "Simulated only: a box may have rarer results than were seen.";
  const layout = {
    note: grid.partial ? "The grid has only the boxes that came up." : note,
    look: "beside",
    mostOpen: 12,
  } as const;
  const table = grid.partial
    ? tableOf(name, `Results${within}`, ["Result", "Chance"], rows, layout)
    : tableOf(name, `Boxes counted${within}`, ["Result", "Boxes", "Chance"], rows, layout);
  const size = `${grid.partial ? "at least " : ""}${plural(cells.length, "box", "boxes")}`;
  if (cells.length > MOST_BOXES) return [aside(`With ${size}, the grid is too large to draw.`), table];
  const chart = gridChart({
    name,
    title: resultTitle(names.result, result) + within,
    alternative: `Grid of ${resultTitle(names.row, result)} against ${resultTitle(names.column, result)}.${grid.partial ? "" : ` Boxes for each result: ${counts}.`}`,
    note: mixed ? "* The likeliest of several results. Such a box is shared out by their chances." : undefined,
    down: { title: resultTitle(names.row, result), labels: down.map(valueText) },
    across: { title: resultTitle(names.column, result), labels: across.map(valueText) },
    key: shades?.key ?? (texts.length > MOST_COLOURS ? undefined : keyFor(texts, colours)),
    boxes,
  });
  return [chart, table];
}

function matrixBlocks(question: MatrixResult, result: Result, palette: Palette): ReportBlock[] {
  const { grids, over } = question;
  const blocks = grids
    .slice(0, MOST_GRIDS)
    .flatMap((grid) => gridBlocks(grid, question, settingText(namesOf(over), grid.inputs, result), result, palette));
  const rest = `These are the first ${MOST_GRIDS} of ${plural(grids.length, "grid")}.`;
  return grids.length > MOST_GRIDS ? [...blocks, aside(rest)] : blocks;
}

export const matrixView: QuestionView<MatrixResult> = {
  title: ({ names }, result) => `${resultTitle(names.result, result)}, box by box`,
  answer: matrixAnswer,
  blocks: matrixBlocks,
};
