// A track's section of the page: how its value spreads out turn by turn, and how many trials are still going.
import { extent } from "simple-statistics";
import { outputBasis } from "../../result/basis.js";
import type { TrackResult, TrackTurn } from "../../result/result.js";
import { aside, heading, paragraph, type ChartBlock, type ReportBlock } from "../blocks.js";
import { INK, LONE_LINE, MOST_COLOURS, namedColour, PLAIN, RULING, type Palette } from "../charts/colours.js";
import { lineLayers, type ChartSubject } from "../charts/distributions.js";
import { chanceAxis, keyFor, layer, plot, type ChartAxis, type Layer, type Mark } from "../charts/plot.js";
import { shortFigureText } from "../text/figures.js";
import { chanceText } from "../text/numbers.js";
import { bestValue, titleOf, valueText } from "../text/values.js";
import {
  labelsFor,
  mainResults,
  reachedText,
  sharesAt,
  spanText,
  trackAnswer,
  trackProviso,
  turnTable,
} from "./summary.js";

const HEIGHT = 200;
const MOST_COLUMNS = 30;

/** How opaque the bands are, in hexadecimal. They let the paper through, so that they suit a dark theme too. */
const [OUTER, INNER, BOTH] = ["30", "48", "6a"];

function turnAxis(count: number, margin: number): ChartAxis {
  const stride = [1, 2, 5, 10, 20].find((each) => count / each <= 12) ?? 20;
  const turns = Array.from({ length: count }, (_, at) => at + 1);
  const ticks = turns.filter((turn) => turn % stride === 0 || (turn === 1 && stride > 2));
  return { title: "Turn", whole: true, ticks, domain: [1 - margin, count + margin] };
}

function bandChart({ name, title }: ChartSubject, { turns }: TrackResult, alternative: string): ChartBlock {
  const colour = namedColour(title) ?? LONE_LINE;
  // One turn alone is drawn with some width.
  const placed =
    turns.length > 1 ? turns.map((turn, at) => ({ turn, x: at + 1 })) : [0.7, 1.3].map((x) => ({ turn: turns[0]!, x }));
  const band = (ends: (turn: TrackTurn) => readonly [number, number], opacity: string): Layer =>
    layer(
      "area",
      placed.map(({ turn, x }) => ({ x, y: ends(turn)[0], y2: ends(turn)[1], colour: colour + opacity })),
    );
  const medians = turns.map(({ output: { summary }, quartiles, mean }, at): Mark => {
    const { median, low, high } = summary!;
    const description = `Turn ${at + 1}: median ${valueText(median)}, middle half ${spanText(...quartiles!)}, nine tenths ${spanText(low, high)}, mean ${shortFigureText(mean!)}`;
    return { x: at + 1, y: median, line: 0, colour, description };
  });
  const means = placed.map(({ turn, x }) => ({ x, y: bestValue(turn.mean!) as number | null, line: 0, colour: INK }));
  const ends = turns.flatMap(({ output: { summary } }) => [summary!.low, summary!.high]);
  const [least, most] = extent([...ends, ...means.flatMap(({ y }) => y ?? [])]);
  // Zero is shown unless it would squash the bands.
  const [low, high] = [least > 0 && least <= most / 2 ? 0 : least, most < 0 && most >= least / 2 ? 0 : most];
  const room = (high - low) * 0.04 || 1;
  return plot({
    name: `${name} turn by turn`,
    title: "Turn by turn",
    alternative,
    x: turnAxis(turns.length, turns.length > 1 ? turns.length * 0.02 : 0.5),
    y: { title, grid: true, whole: ends.every(Number.isInteger), domain: [low - room, high + room] },
    height: HEIGHT,
    key: keyFor(
      ["Median", "Mean (dashed)", "Middle half", "Nine tenths"],
      [colour, INK, colour + BOTH, colour + OUTER],
    ),
    layers: [
      band(({ output: { summary } }) => [summary!.low, summary!.high], OUTER),
      band(({ quartiles }) => quartiles!, INNER),
      ...lineLayers(medians, turns.length),
      layer("line", means, { strokeWidth: 1.5, strokeDash: [5, 3] }),
    ],
  });
}

function stackChart(name: string, track: TrackResult, alternative: string, palette: Palette): ChartBlock {
  const results = mainResults(track, MOST_COLOURS);
  const labels = labelsFor(results);
  const colours = palette.coloursOf(labels);
  const half = track.turns.length > 30 ? 0.5 : 0.42;
  const marks = track.turns.flatMap((turn, at) => {
    let top = 0;
    return sharesAt(turn, results).flatMap((share, place): Mark[] => {
      const description = `Turn ${at + 1}, ${labels[place]}: ${chanceText(share, outputBasis(turn.output))}`;
      const piece = { x: at + 1 - half, x2: at + 1 + half, y: top, y2: (top += share), colour: colours[place]! };
      return share > 0 ? [{ ...piece, description }] : [];
    });
  });
  return plot({
    name: `${name} turn by turn`,
    title: "Turn by turn",
    alternative,
    x: turnAxis(track.turns.length, 0.5),
    y: chanceAxis("Share of trials", 1, 1.001),
    height: HEIGHT,
    key: keyFor(labels, colours),
    // A hairline parts the pieces for a reader to whom their colours are alike.
    layers: [layer("rect", marks, { stroke: RULING, strokeWidth: half < 0.5 ? 0.75 : 0.25 })],
  });
}

function goingChart(name: string, { turns }: TrackResult): ChartBlock {
  const marks = turns.map(({ reached }, at) => {
    const description = `Turn ${at + 1}: ${reachedText(reached)}`;
    return { x: at + 0.58, x2: at + 1.42, y: 0, y2: Number(bestValue(reached)), colour: PLAIN, description };
  });
  return plot({
    name: `${name} still going`,
    title: "Trials still going",
    alternative: `Bar chart of the chance of reaching each turn. ${[...new Set([marks[0]!, marks.at(-1)!])].map(({ description }) => `${description}.`).join(" ")}`,
    x: turnAxis(turns.length, 0.5),
    y: chanceAxis("Share of trials", 1, 1.001),
    height: HEIGHT,
    key: [{ label: "Reach this turn", colour: PLAIN }],
    layers: [layer("rect", marks)],
  });
}

export function trackBlocks(name: string, track: TrackResult, palette: Palette): ReportBlock[] {
  const [subject, answer, { turns }] = [{ name, title: titleOf(name, track) }, trackAnswer(name, track), track];
  const opening = [heading(`${subject.title}, turn by turn`), paragraph(answer, "answer")];
  if (turns.length === 0) return opening;
  const disagree = turns.some(({ output, reached }) => output.agree === false || reached.agree === false);
  return [
    ...opening,
    ...(disagree ? [paragraph("The simulation and the exact odds disagree here.", "alarm")] : []),
    aside(trackProviso(track)),
    track.shows === "number" ? bandChart(subject, track, answer) : stackChart(name, track, answer, palette),
    ...(bestValue(turns.at(-1)!.reached) === 1 ? [] : [goingChart(name, track)]),
    turnTable(name, track, MOST_COLUMNS),
  ];
}
