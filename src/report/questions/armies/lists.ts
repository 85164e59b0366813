// The tables and charts of a metagame over armies: the lists that are played, and what their points go on.
import { max } from "simple-statistics";
import type { ArmySide, ArmyUnit } from "../../../result/armies.js";
import type { Result } from "../../../result/result.js";
import { capitalised } from "../../../source/words.js";
import { figureCell, inputCell, tableOf, valueCell, type ChartBlock, type TableBlock } from "../../blocks.js";
import { INK, LONE_LINE } from "../../charts/colours.js";
import { chanceAxis, layer, plot, rowAxis } from "../../charts/plot.js";
import { averageFigureText } from "../../text/figures.js";
import { inputText, inputTitle, titleOf, valueText } from "../../text/values.js";
import { gainText, isArmy, nounOf, playedCell, playedText, rivalOf, type Game } from "./sentences.js";

const MOST_BARS = 24;

/** One table for both sides, so that `--export` writes the lists as one file. */
export function listsTable(game: Game, result: Result, name = "lists", title = "What good players bring"): TableBlock {
  const rows = game.sides.flatMap((side) =>
    side.mix.map(({ value, share, counter }) => [
      inputTitle(side.input, result),
      inputCell(side.input, value, result),
      playedCell(share, game),
      inputCell(rivalOf(game, side).input, counter.value, result),
      figureCell(counter.figure, averageFigureText(counter.figure)),
    ]),
  );
  const picks = capitalised([...new Set(game.sides.map(nounOf))].join(" or "));
  const figure = `${titleOf(game.name, game.figure)}, against that counter`;
  const note = game.figure.exact ? undefined : "The shares are rough, as the figures are simulated.";
  return tableOf(name, title, ["Side", picks, "Share of games", "Best counter found", figure], rows, { note });
}

function standing({ taken, share }: ArmyUnit): string {
  if (taken) return `${capitalised(taken)} taken`;
  return share > 0 ? "In this mix" : "Not in this mix";
}

export function unitsTable(game: Game, side: ArmySide, result: Result): TableBlock {
  const rows = Object.entries(side.units).map(([name, unit]) => {
    const { cost, share, otherwise } = unit;
    const { value = 0, low = 0, high = 0 } = otherwise?.loses ?? {};
    const instead = otherwise
      ? [
          `${share > 0 ? "Without" : "With"} it: ${inputText(side.input, otherwise.list, result)}`,
          capitalised(gainText({ value: 0 - value, low: -high, high: -low }, game)),
        ]
      : ["", ""];
    const spent = playedCell(share, game);
    return [valueText(name), valueCell({ value: cost }), spent, standing(unit), ...instead];
  });
  const headings = [
    "Unit",
    "Cost",
    "Share of points",
    "Verdict",
    "Best list found otherwise",
    "Beside the mix, that list",
  ];
  const note = "A unit is called always or never taken only where doing otherwise is clearly worse.";
  const title = `Every unit: ${inputTitle(side.input, result)}`;
  return tableOf(`units ${side.input}`, title, headings, rows, { note, mostOpen: MOST_BARS });
}

function shareChart(game: Game, side: ArmySide, result: Result): ChartBlock {
  const all = Object.entries(side.units);
  const units = all.toSorted(([, a], [, b]) => b.share - a.share).slice(0, MOST_BARS);
  const labels = units.map(([name]) => valueText(name));
  const texts = units.map(([, { share, taken }]) => playedText(share, game) + (taken ? `, ${taken} taken` : ""));
  const says = labels.map((label, at) => `${label}: ${texts[at]}`);
  const bars = units.map(([, { share }], y) => {
    return { x: 0, x2: share, y: y - 0.36, y2: y + 0.36, colour: LONE_LINE, description: says[y] };
  });
  const figures = units.map(([, { share }], y) => ({ x: share, y, text: texts[y], colour: INK }));
  return plot({
    name: `units ${side.input}`,
    title: `Where the points go: ${inputTitle(side.input, result)}`,
    alternative: `Bar chart of each unit's share of the points spent. ${says.join("; ")}.`,
    note: units.length < all.length ? `These are the first ${units.length} of ${all.length} units.` : undefined,
    x: { ...chanceAxis("Share of points spent", max(bars.map(({ x2 }) => x2)), 1.8), grid: false },
    y: rowAxis("Unit", labels),
    height: units.length * 22,
    layers: [layer("rect", bars), layer("text", figures, { align: "left", dx: 7, fontSize: 12 })],
  });
}

export const shareCharts = (game: Game, result: Result): ChartBlock[] =>
  game.sides.filter(isArmy).map((side) => shareChart(game, side, result));
