// How a `sensitivity` is shown: how far each input moves each figure.
import { extent } from "simple-statistics";
import { figureInterval, withinRounding } from "../../result/basis.js";
import type { FigureResult, PlainValue, Result } from "../../result/result.js";
import {
  largestFirst,
  swingOf,
  type SensitivityResult,
  type SensitivityRow,
  type Swing,
} from "../../result/sensitivity.js";
import { listed, plural, shortened } from "../../source/words.js";
import {
  aside,
  figureCell,
  inputCell,
  tableOf,
  type ChartBlock,
  type ReportBlock,
  type TableBlock,
  type TableCell,
} from "../blocks.js";
import { FAINT_INK, INK, LONE_LINE, PLAIN } from "../charts/colours.js";
import { BELOW_ZERO } from "../charts/grid.js";
import { layer, plot, rowAxis, type KeyEntry, type Mark } from "../charts/plot.js";
import { widestOf } from "../charts/text-width.js";
import { MOST_DIGEST_ROWS } from "../data/bins.js";
import { isShare } from "../text/conditions.js";
import { averageFigureText, figureTexts, shortFigureText } from "../text/figures.js";
import { differenceText, marginText } from "../text/numbers.js";
import {
  bestValue,
  figurePhrase,
  inputPhrase,
  inputText,
  inputTitle,
  isUnknown,
  joined,
  own,
  titleOf,
} from "../text/values.js";
import type { QuestionView } from "./view.js";

const MOST_NAMED = 4;
const [WIDTH, MOST_BARS, LONGEST_SETTING] = [720, 24, 18];

/** The figure at one value of an input. */
interface Point {
  readonly setting: PlainValue;
  readonly figure: FigureResult;
  readonly value: number;
}

interface Bar {
  readonly row: SensitivityRow;
  readonly swing: Swing | undefined;
  /** The settings at which the figure is a number, including the present one, by rising figure. */
  readonly points: readonly Point[];
}

interface Tornado {
  readonly name: string;
  readonly present: FigureResult;
  readonly percent: boolean;
  /** Largest swing first. */
  readonly bars: readonly Bar[];
}

function tornadoesOf({ figures, rows }: SensitivityResult): Tornado[] {
  const among = 1 + rows.flatMap(({ tried }) => tried).length;
  return Object.entries(figures).map(([name, present]) => {
    const bars = rows.map((row): Bar => {
      const all = [{ value: row.present, figures }, ...row.tried].map((each) => ({
        setting: each.value,
        figure: own(each.figures, name)!,
      }));
      const points = all.flatMap((each) => {
        const value = bestValue(each.figure);
        return typeof value === "number" ? [{ ...each, value }] : [];
      });
      const found = all.map(({ figure }) => figure);
      const swing = swingOf(found, among);
      return { row, swing, points: points.sort((a, b) => a.value - b.value) };
    });
    bars.sort((a, b) => largestFirst(a.swing?.size, b.swing?.size));
    return { name, present, percent: isShare(present.shows), bars };
  });
}

const swingReach = ({ size, low, high }: Swing): number => Math.max(size - low, high - size);

/** "12.5 pts", or "12.5 pts ± 0.4". */
function swingText(swing: Swing | undefined, percent: boolean, unit = " pts"): string {
  if (!swing) return "not known";
  const text = differenceText(swing.size, percent, unit).replace("+", "");
  if (swing.low === swing.high) return text;
  if (swing.high === Infinity) return `about ${text}`;
  if (swing.low === 0 && swing.high > 0) return marginText(swing.high, percent, unit).replace("±", "at most");
  return `${text} ${marginText(swingReach(swing), percent, "")}`;
}

function spanText({ row, points }: Bar, result: Result): string {
  const ends = [points[0]!, points.at(-1)!];
  const texts = figureTexts(ends.map(({ figure }) => figure));
  const [low, high] = ends.map(({ setting }, at) => `${texts[at]} at ${inputText(row.input, setting, result)}`);
  return `from ${low} to ${high}`;
}

function tornadoAnswer({ name, present, bars }: Tornado, result: Result): string {
  const subject = figurePhrase(name, present);
  const phrase = ({ row }: Bar): string => inputPhrase(row.input, result);
  const named = (some: readonly Bar[]): string => listed(some.map(phrase), "and", MOST_NAMED);
  const known = bars.flatMap(({ swing, ...bar }) => (swing ? [{ ...bar, swing }] : []));
  const unknown = bars.filter(({ swing }) => !swing);
  if (known.length === 0)
    return isUnknown(present)
      ? `${subject} was not worked out, as it needs a simulation.`
      : `${subject} has too few values to compare.`;
  const gaps = unknown.length > 0 ? ` The effect of ${named(unknown)} is not known.` : "";
  const top = known.find(({ swing }) => swing.low > 0);
  if (!top) {
    const beyond = known.every(({ swing }) => swing.exact)
      ? ""
      : ` by more than ${present.roughness ? "its margin" : "the noise of the simulation"}`;
    return `None of the changes tried moves ${subject}${beyond}.${gaps}`;
  }
  const span = spanText(top, result);
  if (known.length === 1) return `${named([top])} takes ${subject} ${span}.${gaps}`;
  const leaders = known.filter(
    ({ swing }) => swing.high >= top.swing.low || withinRounding(swing.size, top.swing.size),
  );
  const rivals = leaders.filter((bar) => bar !== top);
  const lead =
    rivals.length === 0
      ? `${named([top])} matters most to ${subject}, taking it ${span}.`
      : leaders.every(({ swing }) => swing.exact)
        ? `${named(leaders)} matter most to ${subject}, equally: ${named([top])} takes it ${span}.`
        : `${named([top])} takes ${subject} ${span}, but the simulation cannot rank it against ${named(rivals)}.`;
  const idle = known.filter((bar) => bar.swing.low === 0 && !leaders.includes(bar));
  const clear = idle.every(({ swing }) => swing.exact) ? "" : "clear ";
  const rest = idle.length > 0 ? ` The changes tried in ${named(idle)} make no ${clear}difference.` : "";
  return lead + rest + gaps;
}

const sensitivityAnswer = (question: SensitivityResult, result: Result): string =>
  tornadoesOf(question)
    .map((tornado) => tornadoAnswer(tornado, result))
    .join(" ");

/** The least width that the names down the side leave. */
const ROOM = WIDTH - 190;
const LOWERED: KeyEntry = { label: "Input lowered", colour: BELOW_ZERO };
const RAISED: KeyEntry = { label: "Input raised", colour: LONE_LINE };
const SWITCHED: KeyEntry = { label: "Another choice", colour: PLAIN };

function wayOf({ setting }: Point, { row: { present } }: Bar): KeyEntry {
  if (typeof setting !== "number" || typeof present !== "number") return SWITCHED;
  return setting < present ? LOWERED : RAISED;
}

/** A bar each way from the present figure, to the furthest that the input takes it. */
function tornadoChart(tornado: Tornado, result: Result): ChartBlock | undefined {
  const { name, present, percent } = tornado;
  const now = bestValue(present);
  const known = tornado.bars.filter(({ swing }) => swing);
  if (typeof now !== "number" || !known.some(({ swing }) => swing!.size > 0)) return undefined;
  const bars = known.slice(0, MOST_BARS);
  const points = bars.flatMap((bar, y) =>
    bar.points.flatMap((point, at) => {
      if (point.figure === present || bar.swing!.size === 0) return [];
      const side = Math.sign(point.value - now);
      const furthest = side !== 0 && at === (side < 0 ? 0 : bar.points.length - 1);
      const { low = point.value, high = point.value } = figureInterval(point.figure) ?? {};
      const setting = shortened(inputText(bar.row.input, point.setting, result), LONGEST_SETTING);
      const text = `${setting} → ${shortFigureText(point.figure)}`;
      const description = `${inputTitle(bar.row.input, result)} at ${text}`;
      return [{ x: point.value, y, side, furthest, low, high, text, description, way: wayOf(point, bar) }];
    }),
  );
  const ends = points.filter(({ furthest }) => furthest);
  const labels = (side: number): Mark[] =>
    ends
      .filter((end) => end.side === side)
      .map(({ y, low, high, text }) => ({ x: side < 0 ? low : high, y, text, colour: INK }));
  const [least, most] = extent([now, ...points.flatMap(({ low, high }) => [low, high])]);
  const spare = (side: number): number =>
    Math.min(0.36, (widestOf([side > 0 ? "no change" : "", ...labels(side).map(({ text }) => text!)]) + 12) / ROOM);
  const whole = (most - least) / (1 - spare(-1) - spare(1));
  const between = points.filter(({ furthest, side }) => !furthest && side !== 0);
  const rough = ends.filter(({ low, high }) => low < high);
  const idle = bars.flatMap(({ swing }, y) =>
    swing!.size === 0 ? [{ x: now, y, text: swing!.exact ? "no change" : "none seen", colour: FAINT_INK }] : [],
  );
  const note = joined(
    `The upright line is the present figure, ${averageFigureText(present)}.`,
    between.length > 0 && "Dots are the other values tried.",
    rough.length > 0 && "The figures are simulated, and the thin strokes are their 95% intervals.",
    bars.length < known.length && `These are the ${MOST_BARS} widest of ${plural(known.length, "input")}.`,
  );
  const names = bars.map(
    ({ row }) => `${inputTitle(row.input, result)} (now ${inputText(row.input, row.present, result)})`,
  );
  const rects = ends.map(({ x, y, way, description }) => {
    return { x: now, x2: x, y: y - 0.32, y2: y + 0.32, colour: way.colour, description };
  });
  const strokes = rough.map(({ low, high, y }) => ({ x: low, x2: high, y, colour: INK }));
  const dots = between.map(({ x, y, description }) => ({ x, y, colour: INK, description }));
  const domain = [least - whole * spare(-1), most + whole * spare(1)] as const;
  return plot({
    name: `sensitivity ${name}`,
    title: titleOf(name, present),
    alternative: `Tornado chart. ${tornadoAnswer(tornado, result)}`,
    note,
    width: WIDTH,
    height: Math.max(60, bars.length * 32),
    x: {
      title: titleOf(name, present),
      percent,
      domain,
      // The room for the labels may reach past what a chance can be.
      ticks: present.shows === "chance" && (domain[0] < 0 || domain[1] > 1) ? chanceTicks(domain) : undefined,
    },
    y: rowAxis("Input", names),
    key: [LOWERED, RAISED, SWITCHED].filter((entry) => ends.some(({ way }) => way === entry)),
    layers: [
      layer("rect", rects),
      layer("rule", [{ x: now, y: -0.5, y2: bars.length - 0.5, colour: FAINT_INK }]),
      layer("rule", strokes, { strokeWidth: 1.5 }),
      layer("circle", dots, { size: 26 }),
      layer("text", idle, { align: "left", dx: 6, fontSize: 12 }),
      layer("text", labels(-1), { align: "right", dx: -6, fontSize: 12 }),
      layer("text", labels(1), { align: "left", dx: 6, fontSize: 12 }),
    ],
  });
}

function chanceTicks([from, to]: readonly [number, number]): number[] | undefined {
  const step = [1, 2, 5, 10, 25].find((points) => (to - from) * 100 <= 8 * points) ?? 25;
  const ticks = Array.from({ length: 100 / step + 1 }, (_, at) => (at * step) / 100).filter(
    (tick) => tick >= from && tick <= to,
  );
  return ticks.length > 1 ? ticks : undefined;
}

const HOW_TO_READ =
  "Each input is moved alone: one step down and up, or to each of its other choices. " +
  "So an input with larger steps, or more choices, will seem to matter more.";

/** The inputs in the order of the first figure, with the swing of each figure. */
function swingsTable(question: SensitivityResult, result: Result): TableBlock {
  const tornadoes = tornadoesOf(question);
  const rows = question.rows.map((row) => {
    const cell = ({ bars, percent }: Tornado): TableCell => {
      const { swing } = bars.find((bar) => bar.row === row)!;
      const margin = swing?.exact === false ? swingReach(swing) : undefined;
      return { value: swing?.size, text: swingText(swing, percent), margin };
    };
    const values = row.tried.map(({ value }) => inputText(row.input, value, result));
    const tried = listed(values, "and", 3);
    return [inputTitle(row.input, result), inputText(row.input, row.present, result), tried, ...tornadoes.map(cell)];
  });
  const headings = ["Input", "Now", "Tried", ...tornadoes.map(({ name, present }) => titleOf(name, present))];
  return tableOf(
    `sensitivity ${tornadoes[0]!.name} swings`,
    "Table: how far each input moves each figure",
    headings,
    rows,
  );
}

function valuesTable({ figures, rows }: SensitivityResult, result: Result): TableBlock {
  const names = Object.keys(figures);
  const cells = (found: typeof figures): TableCell[] =>
    names.map((name) => figureCell(own(found, name), averageFigureText(own(found, name)!)));
  const headings = ["Input", "Value", ...names.map((name) => titleOf(name, own(figures, name)))];
  const moved = rows.flatMap(({ input, tried }) =>
    tried.map((each) => [inputTitle(input, result), inputCell(input, each.value, result), ...cells(each.figures)]),
  );
  const all = [["All as they are now", "", ...cells(figures)], ...moved];
  return tableOf(`sensitivity ${names[0]!}`, "Table: every value tried", headings, all, { look: "folded" });
}

/** What was assumed, and what was not tried. */
function caveats({ rows, leftOut }: SensitivityResult, result: Result): string[] {
  const assumed = rows.filter((row) => row.assumed).map(({ input }) => inputPhrase(input, result));
  return [
    ...(assumed.length > 0 ? [`With no range to go by, the step was assumed for ${listed(assumed)}.`] : []),
    ...leftOut.map(({ input, value, reason }) => {
      const what = value === undefined ? "was not moved" : `could not be ${inputText(input, value, result)}`;
      return `${inputPhrase(input, result)} ${what}. ${reason}`;
    }),
  ];
}

function sensitivityBlocks(question: SensitivityResult, result: Result): ReportBlock[] {
  return [
    ...tornadoesOf(question).flatMap((tornado) => tornadoChart(tornado, result) ?? []),
    ...[HOW_TO_READ, ...caveats(question, result)].map(aside),
    ...(question.rows.length > 0 ? [swingsTable(question, result), valuesTable(question, result)] : []),
  ];
}

export const sensitivityView: QuestionView<SensitivityResult> = {
  title: () => "Which inputs matter most",
  answer: sensitivityAnswer,
  gist: (question, result) =>
    tornadoesOf(question)
      .slice(0, 2)
      .map((tornado) => tornadoAnswer(tornado, result))
      .join(" "),
  blocks: sensitivityBlocks,
  brief(question, result) {
    const { headings, rows } = swingsTable(question, result);
    const swings = headings.slice(3).map((title) => `Swing in ${title}`);

    return {
      rows: [[...headings.slice(0, 3), ...swings], ...rows.slice(0, MOST_DIGEST_ROWS)],
      aligns: `lll${"r".repeat(swings.length)}`,
      note: joined(rows.length > MOST_DIGEST_ROWS && "The report has the rest.", ...caveats(question, result)),
    };
  },
};
