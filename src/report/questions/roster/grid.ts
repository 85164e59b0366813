// What the questions about a roster share: its sheet, and the grid of every unit against every other.
import { type Basis } from "../../../result/basis.js";
import type { PrintedSheet, QuestionAxis, Result } from "../../../result/result.js";
import { fold } from "../../../source/words.js";
import { cellText, tableOf, type ChartBlock, type TableBlock, type TableCell } from "../../blocks.js";
import { shade } from "../../charts/colours.js";
import { BELOW_ZERO, endText, gridChart, type Box } from "../../charts/grid.js";
import type { ChartWords } from "../../charts/plot.js";
import { percentText } from "../../text/numbers.js";
import { detailsOf } from "../../text/values.js";

/** The unit of a margin in a sentence about a roster, where "points" would be read as a price. */
export const BESIDE_PRICES = "%";

/** The sheets whose records an input may be running through. */
export function sheetsOf({ name, values }: QuestionAxis, result: Result): PrintedSheet[] {
  if (detailsOf(name, result)?.holds !== "record") return [];
  return result.sheets.filter(({ rows }) => {
    const names = new Set(rows.map((row) => fold(row[0] ?? "")));
    return values.every((value) => typeof value === "string" && names.has(fold(value)));
  });
}

/** The scale is fixed, so that a well-balanced roster looks pale and a lopsided one dark. */
const DARKEST_GAP = 0.4;

const colourOf = (chance: number): string =>
  shade(0.8 * Math.min(1, Math.abs(chance - 0.5) / DARKEST_GAP), chance < 0.5 ? BELOW_ZERO : undefined);

function boxText(chance: number, basis: Basis): string {
  if (chance === 0 || chance === 1) return endText(chance, basis);
  return chance < 0.01 ? "<1%" : chance > 0.99 ? ">99%" : percentText(chance, 0);
}

export interface Score {
  readonly cell: TableCell;
  readonly basis: Basis;
}

interface ScoreGrid extends Required<ChartWords> {
  /** The titles of the two inputs that pick the units. */
  readonly sides: readonly string[];
  readonly rivals: readonly string[];
  /** Heads each unit's score against the whole field. The chart always has that column, and the table if asked. */
  readonly fieldTitle: string;
  readonly tablesField: boolean;
  readonly rows: readonly { unit: string; scores: ReadonlyMap<string, Score>; field: Score }[];
}

/** Every unit's score against every rival, as a chart and as a table. */
export function scoreGrid({
  sides,
  rivals,
  fieldTitle,
  tablesField,
  rows,
  ...about
}: ScoreGrid): [ChartBlock, TableBlock] {
  const box = (row: number, column: number, { cell, basis }: Score): Box => {
    const score = typeof cell === "string" ? NaN : cell.value!;
    return { row, column, colour: colourOf(score), text: boxText(score, basis), says: cellText(cell) };
  };
  const chart = gridChart({
    ...about,
    note: `Read along a row: blue is above 50%, orange below, and pale is even. ${about.note}`,
    down: { title: sides[0]!, labels: rows.map(({ unit }) => unit) },
    // An empty column sets the field apart.
    across: { title: sides[1]!, labels: [...rivals, "", fieldTitle] },
    key: [0.1, 0.3, 0.5, 0.7, 0.9].map((score) => ({ label: percentText(score, 0), colour: colourOf(score) })),
    boxes: rows.flatMap(({ scores, field }, row) => [
      ...[...scores].map(([rival, score]) => box(row, rivals.indexOf(rival), score)),
      box(row, rivals.length + 1, field),
    ]),
  });
  const [headings, ...cells] = [
    [sides[0]!, ...rivals, fieldTitle],
    ...rows.map(({ unit, scores, field }) => [
      unit,
      ...rivals.map((rival) => scores.get(rival)?.cell ?? ""),
      field.cell,
    ]),
  ].map((row) => (tablesField ? row : row.slice(0, -1)));
  return [chart, tableOf(about.name, `Table: ${about.title}`, headings!.map(cellText), cells, { look: "folded" })];
}
