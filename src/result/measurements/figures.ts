// The measurements of figures and outputs, wherever they stand.
import { sum } from "simple-statistics";
import { Z_95 } from "../../math/intervals.js";
import { figureBasis, figureInterval, outputBasis, reachOf, UNPROVED } from "../basis.js";
import type { ExactRow, FigureResult, Figures, FigureValue, Outputs, SimulatedRow } from "../result.js";
import {
  partName,
  phrase,
  valueName,
  type GridCell,
  type Measurement,
  type Name,
  type Wording,
} from "./measurement.js";

function figureError(figure: FigureResult, value: FigureValue): number {
  const interval = figureInterval(figure);
  if (figure.exact) return 0;
  if (interval) return reachOf(Number(value), interval) / Z_95;
  // A mode has no interval, so no change in it is put down to noise. Anything else without one is unbounded.
  return typeof value === "string" || /\bmode\s*\(/i.test(figure.formula) ? 0 : Infinity;
}

/** Nothing, where no engine worked it out. */
export function ofFigure(name: Name, figure: FigureResult, more?: Partial<Measurement>): Measurement[] {
  const { exact, simulated, shows } = figure;
  const value = (exact ?? simulated)?.value;
  if (value === undefined) return [];
  const error = figureError(figure, value);
  return [{ name, value, shows, error, basis: figureBasis(figure), fraction: exact?.fraction, ...more }];
}

/** With a `cell`, each figure has a grid of its own, whose name ends as that of the cell's does. */
export function ofFigures(words: Wording, figures: Figures, where: Name | "", cell?: GridCell): Measurement[] {
  return Object.entries(figures).flatMap(([key, figure]) => {
    const name = partName(words, key, figure);
    const cells = cell && [{ ...cell, grid: phrase`${name}${cell.grid}` }];
    return ofFigure(phrase`${name}${where}`, figure, { cells });
  });
}

export function ofOutputs(words: Wording, outputs: Outputs, where: Name | ""): Measurement[] {
  return Object.entries(outputs).flatMap(([key, output]) => {
    const name = partName(words, key, output);
    const rows: readonly (ExactRow | SimulatedRow)[] = (output.exact ?? output.simulated)?.rows ?? [];
    const unseenError = output.exact ? 0 : 2 / sum(output.simulated?.rows.map(({ count }) => count) ?? []);
    return rows.map((row): Measurement => ({
      name: phrase`${name} is ${valueName(words, row.value, row.text)}${where}`,
      value: row.chance,
      shows: "chance",
      basis: output.exact && rows.length > 1 && row.chance % 1 === 0 ? UNPROVED : outputBasis(output),
      ...("low" in row ? { error: reachOf(row.chance, row) / Z_95 } : { error: 0, fraction: row.fraction }),
      unseenError,
      rowOf: phrase`${name}${where}`,
    }));
  });
}
