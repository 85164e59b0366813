// A practised player's goal under each way of playing, as a chart and a table.
import { simulatedFigure } from "../../result/basis.js";
import type { Estimate, PlayerResult, Rung } from "../../result/players.js";
import { plural } from "../../source/words.js";
import { tableOf, withInterval, type ChartBlock, type TableBlock } from "../blocks.js";
import { FAINT_INK, LONE_LINE } from "../charts/colours.js";
import { layer, plot, rowAxis } from "../charts/plot.js";
import { intervalText, shortFigureText } from "../text/figures.js";
import { minused, percentText } from "../text/numbers.js";

const ROW_HEIGHT = 30;

export const estimateText = ({ value, low, high }: Estimate, { shows }: Pick<PlayerResult, "shows">): string =>
  shortFigureText(simulatedFigure(shows, value, { low, high }));

const rungName = ({ plays, games = 0 }: Rung): string =>
  ({ careless: "Careless", habit: "Habit", practised: plural(games, "game") })[plays];

const axisTitle = ({ shows, wants }: PlayerResult): string =>
  `The goal's ${shows === "chance" ? "chance" : "average"} (${wants === "most" ? "higher" : "lower"} is better)`;

export function ladderTable(name: string, player: PlayerResult, ladder: readonly Rung[]): TableBlock {
  const { shows } = player;
  // Every row has the same decimals, enough to tell a hundredth of the ladder's length.
  const length = Math.max(...ladder.map(({ high }) => high)) - Math.min(...ladder.map(({ low }) => low));
  const decimals = Math.min(10, Math.max(0, 2 - Math.round(Math.log10(length || 1))));
  const text = (value: number): string =>
    shows === "chance" ? percentText(value) : minused(Number(value.toFixed(decimals)).toFixed(decimals));
  const rows = ladder.map((rung) => [
    rungName(rung),
    ...withInterval([
      { value: rung.value, text: shows === "chance" ? estimateText(rung, player) : text(rung.value) },
      ...[rung.low, rung.high].map((value) => ({ value, text: text(value) })),
    ]),
  ]);
  const headings = ["Skill or practice", shows === "chance" ? "Chance" : "Average", "95% from", "95% to"];
  return tableOf(`${name} ladder`, "The goal, estimated at each skill", headings, rows, { look: "beside" });
}

export function ladderChart(name: string, player: PlayerResult, ladder: readonly Rung[]): ChartBlock {
  const chance = player.shows === "chance";
  const [low, high] = [Math.min(...ladder.map(({ low }) => low)), Math.max(...ladder.map(({ high }) => high))];
  const room = (high - low) / 20 || 0.05;
  const marks = ladder.map((rung, y) => ({
    x: rung.value,
    y,
    colour: rung.plays === "practised" ? LONE_LINE : FAINT_INK,
    description: `${rungName(rung)}: ${estimateText(rung, player)} (${intervalText(player.shows, rung)})`,
  }));
  const spans = marks.map(({ y, colour }) => ({ x: ladder[y]!.low, x2: ladder[y]!.high, y, colour }));
  return plot({
    name: `${name} ladder`,
    title: "The ladder of skill",
    alternative: `The goal under each way of playing. ${marks.map(({ description }) => description).join("; ")}.`,
    note: "Each line is a 95% interval. Only this player's skill changes from row to row.",
    x: {
      title: axisTitle(player),
      domain: chance ? [Math.max(0, low - room), Math.min(1, high + room)] : [low - room, high + room],
      percent: chance,
      grid: true,
    },
    y: rowAxis("Skill, or games practised", ladder.map(rungName)),
    height: ROW_HEIGHT * ladder.length,
    layers: [layer("rule", spans, { strokeWidth: 2 }), layer("circle", marks, { size: 60 })],
  });
}
