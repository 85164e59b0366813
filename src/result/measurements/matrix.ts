// The measurements of a `matrix`: how many boxes each result has, and what is in each box.
import { sum } from "simple-statistics";
import { blurOf, PROVED, SIMULATED, UNPROVED } from "../basis.js";
import type { MatrixGrid, MatrixResult } from "../result.js";
import { inQuestion, phrase, valueName, type Measurement, type Name, type Wording } from "./measurement.js";

/** No larger grid is drawn. */
const MOST_BOXES = 10_000;

/** A box of numbers is measured by its average, and any other by the chance of each result. */
function ofBoxes(words: Wording, question: MatrixResult, grid: MatrixGrid, at: Name, trials: number): Measurement[] {
  const { names, exact, text } = question;
  const boxes = grid.cells.filter(({ rows }) => rows.length > 0);
  const results = new Map(boxes.flatMap(({ rows }) => rows.map(({ value }) => [JSON.stringify(value), value])));
  const numeric = [...results.values()].every((value) => typeof value === "number");
  if (boxes.length * (numeric ? 1 : results.size) > MOST_BOXES) return [];
  const subject = (what: string): Name => ({ what, title: words.subject(what) });
  const [result, side, top] = [subject(names.result), subject(names.row), subject(names.column)];
  const whole = phrase`${result}${{ what: ` in ${text}`, title: "" }}${at}`;
  return boxes.flatMap(({ row, column, chance: weight, rows }): Measurement[] => {
    const down = { axis: side, value: valueName(words, row) };
    const across = { axis: top, value: valueName(words, column) };
    const box = phrase`, where ${side} is ${down.value} and ${top} is ${across.value}`;
    const proved = rows.every(({ fraction }) => fraction !== undefined);
    const enumerated = proved && !grid.roughness ? PROVED : { ...UNPROVED, blur: blurOf(grid) || undefined };
    const measured = (name: Name, value: number, variance: number): Measurement => ({
      name: phrase`${name}${box}`,
      value,
      weight,
      basis: exact ? enumerated : SIMULATED,
      // A box has only its own share of the trials, and a rare result may have been missed in them.
      error: exact ? 0 : Math.sqrt((variance + 1 / (trials * weight)) / (trials * weight)),
      cells: [{ grid: name, down, across }],
    });
    if (numeric) {
      const mean = sum(rows.map(({ value, chance }) => Number(value) * chance));
      const variance = sum(rows.map(({ value, chance }) => (Number(value) - mean) ** 2 * chance));
      return [measured(phrase`${whole}${{ what: "", title: ", on average" }}`, mean, variance)];
    }
    return [...results].map(([key, value]) => {
      const chance = rows.find((each) => JSON.stringify(each.value) === key)?.chance ?? 0;
      const name = phrase`${result} is ${valueName(words, value)}${{ what: ` in ${text}`, title: "" }}${at}`;
      return { ...measured(name, chance, chance * (1 - chance)), shows: "chance", rowOf: phrase`${whole}${box}` };
    });
  });
}

export function ofGrid(
  words: Wording,
  question: MatrixResult,
  grid: MatrixGrid,
  at: Name,
  trials: number,
): Measurement[] {
  const { text, exact } = question;
  const counts = Object.entries(grid.boxes).map(([name, value]) => ({
    name: inQuestion(words, question, `boxes for ${name} in ${text}${at.what}`, `boxes for ${name}${at.title}`),
    value,
    // Each box is shared out by its own part of the trials.
    error: exact ? 0 : Math.sqrt(value * grid.cells.length) / Math.sqrt(trials) || 0,
    rowOf: phrase`${inQuestion(words, question, text)}${at}`,
  }));
  return [...counts, ...ofBoxes(words, question, grid, at, trials)];
}
