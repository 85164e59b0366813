// Each grid that moved, as a map of its differences: blue for a rise and red for a fall.
import { max } from "simple-statistics";
import type { Comparison, Pair } from "../../result/against.js";
import type { GridCell, Place } from "../../result/measurements/measurement.js";
import { fold, plural } from "../../source/words.js";
import { aside, cellText, type ChartBlock, type ReportBlock } from "../blocks.js";
import { shade } from "../charts/colours.js";
import { gridChart, type Box, type GridSide } from "../charts/grid.js";
import type { KeyEntry } from "../charts/plot.js";
import { grouped } from "../data/rows.js";
import { isShare } from "../text/conditions.js";
import { joined, valueText } from "../text/values.js";
import { changeCells, differenceOf, sideText, WITHIN_NOISE } from "./sentences.js";

const MOST_MAPS = 12;
const [RISE, FALL, NOISE, NO_NUMBER] = ["#1f77b4", "#c8372d", "#d4d5d8", "#eddc4a"];
/** The least change is still tinted, and the greatest is still a clear red or blue. */
const [PALEST, DARKEST] = [0.08, 0.75];

type Placed = Pair & GridCell;

/** A yes that became a no has fallen by 1. Nothing where a side has no number. */
const stepOf = ({ before, after }: Pair): number | undefined =>
  typeof before.value === "number" && typeof after.value === "number" ? after.value - before.value : undefined;

const isReal = ({ change }: Pair): boolean => change !== undefined && !change.noise;

/** The same size of change is as dark on either side of zero. */
function scaleOf(cells: readonly Placed[]): {
  colourOf(step: number): string;
  textOf(step: number): string;
  key: KeyEntry[];
} {
  const { shows } = cells[0]!.after;
  const unit = isShare(shows) ? 100 : 1;
  const steps = cells.filter(isReal).map((cell) => stepOf(cell) ?? 0);
  const largest = max([0, ...steps.map(Math.abs)]);
  const whole = unit === 1 && steps.every(Number.isInteger);
  const size = Math.floor(Math.log10(largest * unit || 1));
  const decimals = whole ? 0 : Math.min(12, Math.max(0, (size === 1 || unit === 1 ? 2 : 1) - size));
  const colourOf = (step: number): string =>
    step === 0 ? shade(0) : shade(PALEST + ((DARKEST - PALEST) * Math.abs(step)) / largest, step < 0 ? FALL : RISE);
  const textOf = (step: number): string => {
    if (step === 0) return "0";
    if (shows === "yesno") return step > 0 ? "now yes" : "now no";
    const digits = Math.abs(step * unit).toFixed(decimals);
    return (step < 0 ? "−" : "+") + (Number(digits) === 0 ? "tiny" : digits);
  };
  const stops = largest === 0 ? [0] : whole && largest % 2 === 1 ? [-1, 0, 1] : [-1, -0.5, 0, 0.5, 1];
  const key = stops.map((stop) => ({ label: textOf(stop * largest), colour: colourOf(stop * largest) }));
  return { colourOf, textOf, key };
}

function sideOf(places: readonly Place[]): GridSide & { placeOf(place: Place): number } {
  const labels = new Map(places.map(({ value }) => [fold(value.what), valueText(value.title)]));
  const order = new Map([...labels.keys()].map((key, at) => [key, at]));
  return {
    title: places[0]!.axis.title,
    labels: [...labels.values()],
    placeOf: ({ value }) => order.get(fold(value.what))!,
  };
}

function mapOf(cells: readonly Placed[]): ChartBlock {
  const [{ grid, after: first }, scale] = [cells[0]!, scaleOf(cells)];
  const [down, across] = [sideOf(cells.map((cell) => cell.down)), sideOf(cells.map((cell) => cell.across))];
  const boxes = cells.map((cell): Box => {
    const [{ before, after, change }, step] = [cell, stepOf(cell)];
    const place = { row: down.placeOf(cell.down), column: across.placeOf(cell.across) };
    if (!change) return { ...place, colour: scale.colourOf(0), text: "0", says: `still ${sideText(after)}` };
    const [, was, now, by] = changeCells({ before, after, change }).map(cellText);
    const says = `from ${was} to ${now}${differenceOf(change) === undefined ? "" : ` (${by})`}`;
    if (change.noise) return { ...place, colour: NOISE, text: "?", says: `${says}, ${WITHIN_NOISE}` };
    if (step === undefined) return { ...place, colour: NO_NUMBER, text: now!, says };
    return { ...place, colour: scale.colourOf(step), text: scale.textOf(step), says };
  });
  const has = (colour: string): boolean => boxes.some((box) => box.colour === colour);
  const title = valueText(grid.title);
  return gridChart({
    name: `change in ${grid.title}`,
    title: `${title}: change from before`,
    alternative: `Map of the change in ${title}, by ${down.title} and ${across.title}. ${plural(cells.filter(isReal).length, "box", "boxes")} of ${cells.length} moved.`,
    note: joined("Blue rose and red fell.", has(NOISE) && `A grey “?” is ${WITHIN_NOISE}, so it may not have moved.`),
    down,
    across,
    boxes,
    keyTitle: isShare(first.shows) ? "Change, in percentage points" : "Change",
    key: [
      ...scale.key,
      ...(has(NOISE) ? [{ label: "? noise", colour: NOISE }] : []),
      ...(has(NO_NUMBER) ? [{ label: "new answer", colour: NO_NUMBER }] : []),
    ],
  });
}

export function mapBlocks({ pairs }: Comparison): ReportBlock[] {
  const placed = pairs.flatMap((pair) => (pair.after.cells ?? []).map((cell): Placed => ({ ...pair, ...cell })));
  const grids = grouped(placed, ({ grid, down, across }) =>
    JSON.stringify([grid.what, down.axis.what, across.axis.what]),
  )
    .map((cells) => [...new Map(cells.map((cell) => [cell.after, cell])).values()])
    .filter((cells) => cells.length > 1 && cells.some(isReal));
  const rest = grids.length - MOST_MAPS;
  return [
    ...grids.slice(0, MOST_MAPS).map(mapOf),
    ...(rest > 0 ? [aside(`${plural(rest, "more grid")} moved too. The table of every change has them.`)] : []),
  ];
}
