import { extent } from "simple-statistics";
import { isProof, type Basis } from "../../result/basis.js";
import type { ChartBlock } from "../blocks.js";
import { chanceText, minused, numberText, percentText } from "../text/numbers.js";
import { joined } from "../text/values.js";
import { inkOn, shade } from "./colours.js";
import {
  CHART_WIDTH,
  layer,
  places,
  plot,
  rowAxis,
  sideLabels,
  type ChartAxis,
  type ChartWords,
  type KeyEntry,
} from "./plot.js";
import { widestOf } from "./text-width.js";

const WIDEST = 860;
const MOST_WRITTEN = 1000;
export const BELOW_ZERO = "#d9822b";

const SEEN = ["none", "all"];
const SEEN_NOTE = "“None” and “all” are of the trials that were played.";

/** A chance of 0 or 1 in a box. Only a proof may call it 0% or 100%. */
export function endText(chance: 0 | 1, basis: Basis, sign = "%"): string {
  if (isProof(basis)) return `${chance * 100}${sign}`;
  return basis.simulated ? SEEN[chance]! : `${chance === 0 ? "<1" : ">99"}${sign}`;
}

export interface Box {
  readonly column: number;
  readonly row: number;
  readonly colour: string;
  readonly text: string;
  /** A longer description, for tooltips and screen readers. */
  readonly says: string;
}

export interface GridSide {
  readonly title: string;
  readonly labels: readonly string[];
}

interface Grid extends ChartWords {
  readonly across: GridSide;
  readonly down: GridSide;
  readonly boxes: readonly Box[];
  readonly keyTitle?: string;
  readonly key?: readonly KeyEntry[];
}

function everyFew(axis: ChartAxis, needed: number, room: number): ChartAxis {
  const stride = Math.ceil(needed / room);
  return { ...axis, ticks: axis.labels?.flatMap((_, at) => (at % stride === 0 ? [at] : [])) };
}

function acrossAxis({ title, labels }: GridSide, boxWidth: number): ChartAxis {
  const needed = widestOf(labels) + 2;
  const slanted = needed > boxWidth && labels.some((label) => !/^[-−\d.,%/]+$/.test(label));
  return everyFew({ ...places(title, labels), slanted }, slanted ? 17 : needed, boxWidth);
}

export function gridChart({ across, down, boxes, key, ...about }: Grid): ChartBlock {
  const [columns, rows] = [across.labels.length, down.labels.length];
  const margin = (widestOf([down.title]) > 150 ? 50 : 36) + widestOf(sideLabels(down).flat());
  const words = boxes.map(({ text }) => text);
  const needed = widestOf(words, 11) + (columns > 12 ? 5 : 4);
  const written = boxes.length <= MOST_WRITTEN && rows <= 40 && margin + columns * needed <= WIDEST;
  const width = Math.ceil(Math.max(CHART_WIDTH, Math.min(WIDEST, margin + columns * (written ? needed : 5))));
  const boxWidth = (width - margin) / columns;
  const boxHeight = written
    ? Math.max(20, Math.min(rows < 3 ? 54 : rows < 5 ? 40 : 30, 280 / rows))
    : Math.min(24, 420 / rows);
  const [sideGap, topGap] = written ? [0.5 / boxWidth, 0.5 / boxHeight] : [0, 0];
  const rects = boxes.map(({ column, row, colour, says }) => ({
    x: column - 0.5 + sideGap,
    x2: column + 0.5 - sideGap,
    y: row - 0.5 + topGap,
    y2: row + 0.5 - topGap,
    colour,
    description: `${down.title} ${down.labels[row]}, ${across.title} ${across.labels[column]}: ${says}`,
  }));
  const texts = boxes.map(({ column: x, row: y, colour, text }) => ({ x, y, text, colour: inkOn(colour) }));
  return plot({
    ...about,
    note: joined(
      about.note,
      written && boxes.some(({ text, says }) => SEEN.includes(text) && says !== text) && SEEN_NOTE,
    ),
    width,
    height: Math.round(rows * boxHeight),
    x: acrossAxis(across, boxWidth),
    y: everyFew(rowAxis(down.title, down.labels), 15, boxHeight),
    key,
    layers: [layer("rect", rects), layer("text", written ? texts : [], { fontSize: 11 })],
  });
}

interface HeatScale {
  colourOf(value: number): string;
  /** A shaded box with a short text. */
  box(row: number, column: number, value: number, basis: Basis, says?: string): Box;
  readonly key: readonly KeyEntry[];
  readonly note: string;
}

/** Shades and short texts for some values. Chances lose their % sign where the grid is crowded. */
export function heat(values: readonly number[], percent: boolean, columns: number, hue?: string): HeatScale {
  const [low, high] = values.length > 0 ? extent(values) : [0, 0];
  const largest = Math.max(Math.abs(low), Math.abs(high));
  const signed = low < 0 && high > 0;
  const colourOf = (value: number): string => {
    if (signed) return shade((0.8 * Math.abs(value)) / largest, value < 0 ? BELOW_ZERO : undefined);
    if (high - low <= 1e-9 * largest) return shade(0.3, hue);
    return shade((value - low) / (high - low), hue);
  };
  const sign = columns > 8 || low < 0 ? "" : "%";
  const shortChance = (value: number, basis: Basis): string => {
    if (largest < 1e-4 && low >= 0) return chanceText(value, basis);
    if ((value === 0 || value === 1) && !isProof(basis)) return endText(value, basis, sign);
    const decimals = largest < 0.01 ? 2 : largest < 0.095 || (columns <= 7 && largest < 0.5) ? 1 : 0;
    const [points, unit] = [value * 100, 10 ** -decimals];
    if (points > 0 && points < unit / 2) return `<${unit.toFixed(decimals)}${sign}`;
    if (points >= 99.5 && value < 1) return `>99${sign}`;
    return value === 0 ? `0${sign}` : points.toFixed(decimals).replace(/^-(?=[0.]+$)/, "") + sign;
  };
  const whole = values.every(Number.isInteger);
  const shortNumber = (value: number): string => {
    if (largest < 0.1 || largest >= 1e6) return numberText(value);
    const crowded = largest >= 10 || (columns > 9 && largest > 2);
    const decimals = whole || largest >= 100 || (columns > 12 && Math.abs(value) >= 9.95) ? 0 : crowded ? 1 : 2;
    return value.toFixed(decimals).replace(/^-(?=[0.]+$)/, "");
  };
  const stops = high > low ? [0, 1, 2, 3, 4].map((step) => low + ((high - low) * step) / 4) : [low];
  const inPercent = percent && sign === "" && (largest >= 1e-4 || low < 0);
  const stopText = (value: number): string =>
    percent
      ? percentText(value, high - low > 0.2 ? 0 : 1).replace("%", low < 0 ? "" : "%")
      : numberText(high - low > Math.abs(value) / 10 ? Number(value.toPrecision(3)) : value);
  return {
    colourOf,
    box(row, column, value, basis, says = chanceText(value, basis)) {
      const text = minused(percent ? shortChance(value, basis) : shortNumber(value));
      return { row, column, colour: colourOf(value), text, says };
    },
    key: stops.map((value) => ({ label: stopText(value), colour: colourOf(value) })),
    note: inPercent
      ? `Figures are ${low < 0 ? "percentage points" : "percentages"}.`
      : percent || whole || (largest < 100 && columns <= 12)
        ? ""
        : "Figures are rounded.",
  };
}
