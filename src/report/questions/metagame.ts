// How a `metagame` is shown: the best mix of picks for each side.
import { max } from "simple-statistics";
import { figureBasis } from "../../result/basis.js";
import type { MetagameResult, MetagameSide } from "../../result/metagame.js";
import type { FigureResult, PlainValue, Result } from "../../result/result.js";
import { listed, plural } from "../../source/words.js";
import {
  aside,
  figureCell,
  inputCell,
  tableOf,
  type ChartBlock,
  type ReportBlock,
  type TableBlock,
} from "../blocks.js";
import { INK, LONE_LINE, shade } from "../charts/colours.js";
import { gridChart, heat, type GridSide } from "../charts/grid.js";
import { chanceAxis, keyFor, layer, plot, rowAxis, type Mark } from "../charts/plot.js";
import { byFigure } from "../data/order.js";
import { includesValue } from "../data/rows.js";
import { isShare } from "../text/conditions.js";
import { averageFigureText, shortFigureText } from "../text/figures.js";
import { shareText } from "../text/numbers.js";
import {
  axisTexts,
  bestValue,
  figurePhrase,
  inputPhrase,
  inputText,
  inputTitle,
  joined,
  keyOf,
  titleOf,
} from "../text/values.js";
import type { QuestionView } from "./view.js";

const MOST_NAMED = 5;
const MOST_BARS = 16;

/** A share of a simulated game is too rough for decimals. */
const mixShareText = (share: number, { several }: MetagameSide): string => shareText(share, several === null ? 0 : 1);

function sideText(side: MetagameSide, result: Result): string {
  const { input, mix, dominated, alwaysRight, several } = side;
  const pick = (value: PlainValue): string =>
    Array.isArray(value) ? `“${inputText(input, value, result)}”` : inputText(input, value, result);
  const picks = (values: readonly PlainValue[]): string =>
    listed(values.map(pick), "and", values.length > MOST_NAMED + 1 ? MOST_NAMED : values.length);
  const opening = `For ${inputPhrase(input, result)},`;
  if (mix.length === 1) return `${opening} the only pick is ${pick(mix[0]!.value)}.`;
  if (alwaysRight.length === mix.length) return `${opening} the pick makes no difference.`;
  const used = mix.filter(({ share }) => share > 0).sort((a, b) => b.share - a.share);
  const shares = used.map(({ value, share }) => `${pick(value)} (${mixShareText(share, side)})`);
  const named =
    used.length > MOST_NAMED ? `${plural(used.length, "pick")}, led by ${listed(shares.slice(0, 3))}` : listed(shares);
  const best =
    alwaysRight.length > 0
      ? `${picks(alwaysRight)} ${alwaysRight.length > 1 ? "are" : "is"} always right`
      : used.length === 1
        ? `the safest pick ${several === null ? "seems to be" : "is"} ${pick(used[0]!.value)}`
        : `${several === null ? "one good mix is roughly" : several ? "one best mix is" : "the best mix is"} ${named}`;
  const others = several ? ", though other mixes do as well against the best reply" : "";
  const all = dominated.length > MOST_NAMED && dominated.length === mix.length - 1;
  const beaten = all
    ? "Every other pick is"
    : `${dominated.length > 1 ? "The picks" : "The pick"} ${picks(dominated)} ${dominated.length > 1 ? "are" : "is"}`;
  return `${opening} ${best}${others}.${dominated.length > 0 ? ` ${beaten} beaten whatever the other side does.` : ""}`;
}

function metagameAnswer({ name, value, figure, sides }: MetagameResult, result: Result): string {
  const subject = figurePhrase(name, figure);
  if (value === null) return `The best mixes were not worked out, as ${subject} needs a simulation.`;
  return joined(
    `When both sides pick as well as they can, ${subject} is ${averageFigureText(figure)}.`,
    ...sides.map((side) => sideText(side, result)),
    !figure.exact && "The figures are simulated, so other mixes may be as good.",
  );
}

const SPARE = shade(0.2);

type Pick = MetagameSide["mix"][number];

function verdictOn({ value, share, most }: Pick, side: MetagameSide, result: Result): string {
  const better = side.beatenBy[side.dominated.map(keyOf).indexOf(keyOf(value))];
  if (share === 0 && !most && better !== undefined) return `Always beaten by ${inputText(side.input, better, result)}`;
  if (includesValue(side.alwaysRight, value) && most !== 0) return "Always right";
  if (most === undefined) return share > 0 ? "In this mix" : "Not in this mix";
  if (most > share) return `Up to ${mixShareText(most, side)} in a mix as good`;
  return share > 0 ? "In a best mix" : "In no best mix";
}

const picksInOrder = ({ mix }: MetagameSide, result: Result): readonly Pick[] =>
  byFigure(
    mix,
    ({ value }) => value,
    ({ share }) => share,
    result,
  );

function mixChart(side: MetagameSide, result: Result): ChartBlock {
  const { input, mix, several } = side;
  const reach = ({ share, most = share }: Pick): number => most;
  const leading = mix.filter((pick) => reach(pick) > 0).sort((a, b) => b.share - a.share || reach(b) - reach(a));
  const ordered = picksInOrder(side, result);
  const shown =
    mix.length <= MOST_BARS ? ordered : ordered.filter((pick) => leading.slice(0, MOST_BARS).includes(pick));
  const labels = shown.map(({ value }) => inputText(input, value, result));
  const texts = shown.map(
    ({ share, most = share }) =>
      mixShareText(share, side) + (most > share ? `, up to ${mixShareText(most, side)}` : ""),
  );
  const says = labels.map((label, at) => `${label}: ${texts[at]}`);
  const bar = (y: number, x2: number, colour: string): Mark => ({ x: 0, x2, y: y - 0.36, y2: y + 0.36, colour });
  const note = joined(
    several === null && "The shares are rough, as the figures are simulated.",
    shown.length < mix.length && `These are the ${shown.length} most used of ${plural(mix.length, "pick")}.`,
  );
  const bars = shown.map(({ share }, y) => ({ ...bar(y, share, LONE_LINE), description: says[y] }));
  const figures = shown.map((pick, y) => ({ x: reach(pick), y, text: texts[y], colour: INK }));
  return plot({
    name: `metagame mix ${input}`,
    title: `${several === null ? "A good" : several ? "A best" : "The best"} mix: ${inputTitle(input, result)}`,
    alternative: `Bar chart of how often to make each pick. ${says.join(", ")}.`,
    note,
    x: { ...chanceAxis("Share of games", max(shown.map(reach)), several ? 1.8 : 1.25), grid: false },
    y: rowAxis("Pick", labels),
    height: shown.length * (shown.length > 8 ? 21 : 30),
    key: several ? keyFor(["This mix", "The most in any mix as good"], [LONE_LINE, SPARE]) : undefined,
    layers: [
      layer("rect", several ? shown.map((pick, y) => bar(y, reach(pick), SPARE)) : []),
      layer("rect", bars),
      layer("text", figures, { align: "left", dx: 7, fontSize: 12 }),
    ],
  });
}

function mixTable(side: MetagameSide, result: Result): TableBlock {
  const rows = picksInOrder(side, result).map((pick) => [
    inputCell(side.input, pick.value, result),
    { value: pick.share, text: mixShareText(pick.share, side) },
    verdictOn(pick, side, result),
  ]);
  const title = `Every pick: ${inputTitle(side.input, result)}`;
  const headings = ["Pick", "Share", "Verdict"];
  return tableOf(`metagame mix ${side.input}`, title, headings, rows, { look: "beside", mostOpen: MOST_BARS });
}

interface Picks {
  readonly input: string;
  readonly mix: readonly { readonly value: PlainValue }[];
}

/** What a metagame has, whether over armies or not. */
interface Payoffs {
  readonly name: string;
  readonly figure: FigureResult;
  readonly sides: readonly [Picks, Picks];
  readonly payoffs: readonly (readonly FigureResult[])[];
}

export function payoffBlocks({ name, figure, sides, payoffs }: Payoffs, result: Result): ReportBlock[] {
  const sideOf = ({ input, mix }: Picks): GridSide =>
    axisTexts({ name: input, values: mix.map(({ value }) => value) }, result);
  const [down, across] = [sideOf(sides[0]), sideOf(sides[1])];
  const values = payoffs.flat().map((payoff) => Number(bestValue(payoff)));
  const shades = heat(values, isShare(figure.shows), across.labels.length);
  const title = `${titleOf(name, figure)}, for each pair of picks`;
  const note = figure.exact ? undefined : "Some values are simulated only.";
  const boxes = payoffs.flatMap((cells, row) =>
    cells.map((payoff, column) =>
      shades.box(row, column, Number(bestValue(payoff)), figureBasis(payoff), shortFigureText(payoff)),
    ),
  );
  const headings = [`${down.title} \\ ${across.title}`, ...across.labels];
  const rows = payoffs.map((cells, row) => [
    inputCell(sides[0].input, sides[0].mix[row]!.value, result),
    ...cells.map((payoff) => figureCell(payoff, averageFigureText(payoff))),
  ]);
  return [
    gridChart({
      name: `metagame ${name}`,
      title,
      alternative: `Heat map of ${figurePhrase(name, figure)}, with ${down.title} down the side and ${across.title} along the foot.`,
      note: joined(shades.note, note),
      down,
      across,
      key: shades.key,
      boxes,
    }),
    tableOf(`metagame ${name}`, `Table: ${title}`, headings, rows, { note, look: "folded" }),
  ];
}

export function howToRead(sides: Payoffs["sides"], result: Result): string {
  const [ours, theirs] = sides.map(({ input }) => inputPhrase(input, result));
  return (
    `The side that picks ${ours} wants the figure high, and the side that picks ${theirs} wants it low. ` +
    "A side that picks at random in the shares of a best mix cannot be exploited, even if the other side knows them."
  );
}

function metagameBlocks(question: MetagameResult, result: Result): ReportBlock[] {
  if (question.value === null) return [];
  return [
    aside(howToRead(question.sides, result)),
    ...question.sides.flatMap((side) => [mixChart(side, result), mixTable(side, result)]),
    ...payoffBlocks(question, result),
  ];
}

export const metagameView: QuestionView<MetagameResult> = {
  title: () => "What players will pick",
  answer: metagameAnswer,
  blocks: metagameBlocks,
};
