// What each unit costs beside what it plays like: in words, as a price list, and as a chart.
import { extent } from "simple-statistics";
import type { Interval } from "../../../math/intervals.js";
import type { ArmyPrice, ArmyPriceResult } from "../../../result/armies.js";
import { reachOf } from "../../../result/basis.js";
import type { Estimate } from "../../../result/players.js";
import { listed } from "../../../source/words.js";
import { tableOf, valueCell, type ChartBlock, type TableBlock } from "../../blocks.js";
import { FAINT_INK, INK, LONE_LINE, PLAIN } from "../../charts/colours.js";
import { keyFor, layer, plot, type Mark } from "../../charts/plot.js";
import { textWidth } from "../../charts/text-width.js";
import { decimalsWithin, numberText } from "../../text/numbers.js";
import { joined, own, valueText } from "../../text/values.js";
import { changeCell } from "../roster/price.js";

const [MOST_TOLD, MOST_DECIMALS] = [4, 6];
/** In pixels: the whole chart's width, about what is left inside its axes, and a label's type. */
const [WIDTH, INSIDE, TYPE_SIZE] = [440, 360, 11];

interface Unit extends ArmyPrice {
  readonly name: string;
  readonly held: boolean;
}

type Measured = Unit & { readonly worth: Estimate };

const unitsOf = ({ units, prices, keeping }: ArmyPriceResult): Unit[] =>
  units.map((name) => ({ name: valueText(name), held: name === keeping, ...own(prices, name)! }));

const measuredIn = (question: ArmyPriceResult): Measured[] =>
  unitsOf(question).filter((unit): unit is Measured => unit.worth !== null);

const misses = (price: number, { low, high }: Interval): boolean => price < low || price > high;

/** "50 ± 4", with more digits only where rounding would carry a price into the margin, or out of it. */
function worthText({ was, now, worth }: Measured): string {
  const reach = reachOf(worth.value, worth);
  if (reach === 0) return numberText(worth.value);
  for (let decimals = decimalsWithin(reach / 9.99); ; decimals++) {
    const scale = 10 ** decimals;
    const [middle, margin] = [Math.round(worth.value * scale), Math.ceil(reach * scale - 1e-9)];
    const shown = { low: (middle - margin) / scale, high: (middle + margin) / scale };
    if (decimals >= MOST_DECIMALS || [was, now].every((price) => misses(price, shown) === misses(price, worth)))
      return `${valueText(middle / scale + 0)} ± ${valueText(margin / scale)}`;
  }
}

/** "Berserkers cost 65, and play like 50 ± 4". A wrong guess at the plural spoils only the grammar. */
function playsLike(unit: Measured): string {
  const { name, was } = unit;
  const s = /(?:[^su]s|men)$/i.test(name) ? "" : "s";
  return `${name} cost${s} ${numberText(was)}, and play${s} like ${worthText(unit)}`;
}

export function worthAnswer(question: ArmyPriceResult): string {
  const [units, measured] = [unitsOf(question), measuredIn(question)];
  const held = units.find((unit) => unit.held)!;
  const unknown = units.filter(({ worth }) => !worth).map(({ name }) => name);
  if (unknown.length > 0 && measured.length < 2)
    return `The games could not tell what any unit is worth beside ${held.name}, so no price moves. Another unit after “keeping” may do better.`;
  const gap = ({ was, worth }: Measured): number => Math.abs(worth.value - was) / was;
  const wrong = measured.filter(({ was, worth }) => misses(was, worth)).sort((a, b) => gap(b) - gap(a));
  const told = wrong.slice(0, MOST_TOLD).map((unit) => {
    const { was, now } = unit;
    if (unit.onlyInPairs)
      return `${playsLike(unit)} in most company, but good players always take that unit as one of a pair, so its price stays.`;
    const advice =
      now === was ? "no price on offer is nearer" : `${now > was ? "raise" : "lower"} the price to ${numberText(now)}`;
    return `${playsLike(unit)}: ${advice}.`;
  });
  const rest = wrong.slice(MOST_TOLD).map(({ name }) => name);
  return joined(
    wrong.length === 0 &&
      `No unit${unknown.length > 0 ? " that could be measured" : ""} is clearly mispriced, so no price moves.`,
    ...told,
    rest.length > 0 && `Also mispriced: ${listed(rest)}.`,
    unknown.length > 0 && `The games could not tell the worth of ${listed(unknown)}.`,
    `The scale is set by ${held.name}, held at ${numberText(held.was)}.`,
  );
}

/** The prices that move, in a line. */
export function worthGist(question: ArmyPriceResult): string {
  const moves = unitsOf(question).filter(({ was, now }) => was !== now);
  const told = moves.map(({ name, was, now }) => `${name} from ${numberText(was)} to ${numberText(now)}`);
  return moves.length > 0 ? `Move ${listed(told, "and", 6)}.` : worthAnswer(question);
}

/** The units whose new price still lies outside the margin of their worth. */
export function stillWrongText(question: ArmyPriceResult): string {
  const { from, to } = question.range;
  const wrong = measuredIn(question).filter(({ now, worth, onlyInPairs }) => misses(now, worth) && !onlyInPairs);
  const outside = wrong.filter(({ worth }) => worth.value > to || worth.value < from || worth.value <= 0);
  const between = wrong.filter((unit) => !outside.includes(unit));
  const named = (units: readonly Measured[]): string =>
    listed(units.map((unit) => `${unit.name} (priced at ${numberText(unit.now)}, worth ${worthText(unit)})`));
  return joined(
    outside.length > 0 &&
      `The range of prices, ${numberText(from)} to ${numberText(to)}, runs out for ${named(outside)}.`,
    between.length > 0 && `The steps between prices are too coarse for ${named(between)}.`,
  );
}

function verdictOn({ held, was, worth, onlyInPairs }: Unit): string {
  if (onlyInPairs) return "Good only in a pair";
  if (held) return "Sets the scale";
  if (!worth) return "Could not tell";
  return was < worth.low ? "Too cheap" : was > worth.high ? "Too dear" : "Within its margin";
}

export function priceList(question: ArmyPriceResult): TableBlock {
  const rows = unitsOf(question).map((unit) => {
    const { name, held, was, now, worth } = unit;
    const plays = worth
      ? { value: worth.value, margin: reachOf(worth.value, worth), text: worthText({ ...unit, worth }) }
      : "";
    return [name, valueCell({ value: was }), plays, valueCell({ value: now }), changeCell(unit, held), verdictOn(unit)];
  });
  const note =
    "The margins hold all together, 99 times in 100. A price moves only if it lies outside its unit's margin.";
  const headings = ["Unit", "Cost", "Plays like", "New price", "Change", "Verdict"];
  return tableOf("prices", "Every unit's price", headings, rows, { note });
}

type Name = Mark & { readonly toLeft: boolean };

/** Names beside their dots, away from the line where there is room, and moved apart where they would overprint. */
function nameMarks(units: readonly Measured[], [start, end]: readonly [number, number]): Name[] {
  const placed: (Name & { readonly y: number; readonly from: number; readonly to: number })[] = [];
  const perPixel = (end - start) / INSIDE;
  const line = (TYPE_SIZE + 1) * perPixel;
  for (const { name, was, worth } of units.toSorted((a, b) => b.worth.value - a.worth.value)) {
    const width = (textWidth(name, TYPE_SIZE) + 8) * perPixel;
    const toLeft = was - width > start && (was < worth.low || was + width > end);
    const [from, to] = toLeft ? [was - width, was] : [was, was + width];
    // Any further from its dot, a name would be read as another's.
    const y = [0, 0.5, 1]
      .map((drop) => worth.value - drop * line)
      .find((at) => !placed.some((other) => Math.abs(other.y - at) < line && other.from < to && from < other.to));
    if (y !== undefined) placed.push({ x: was, y, from, to, toLeft, colour: INK, text: name });
  }
  return placed;
}

export function worthCharts(question: ArmyPriceResult): ChartBlock[] {
  const units = measuredIn(question);
  if (units.length < 2) return [];
  const [low, high] = extent([0, ...units.flatMap(({ was, worth }) => [was, worth.low, worth.high])]);
  const domain = [low * 1.1, high * 1.1] as const;
  const dots = units.map((unit) => ({
    x: unit.was,
    y: unit.worth.value,
    colour: misses(unit.was, unit.worth) ? LONE_LINE : PLAIN,
    description: playsLike(unit),
  }));
  const margins = units.map(({ was, worth }, at) => ({
    x: was,
    y: worth.low,
    y2: worth.high,
    colour: dots[at]!.colour,
  }));
  const names = nameMarks(units, domain);
  const fair = [0, domain[1]].map((x) => ({ x, y: x, line: 0, colour: FAINT_INK }));
  return [
    plot({
      name: "cost against worth",
      title: "Cost against worth",
      alternative: `Chart of each unit's cost against its worth. ${dots.map(({ description }) => description).join(". ")}.`,
      note: joined(
        "On the dashed line a unit costs what it is worth. Above it is too cheap, and below it too dear. Upright strokes are margins.",
        names.length < units.length && "Crowded dots are not named.",
      ),
      x: { title: "Cost", grid: true, domain },
      y: { title: "Plays like", grid: true, domain },
      width: WIDTH,
      height: INSIDE,
      key: keyFor(["Mispriced", "Not clearly mispriced"], [LONE_LINE, PLAIN]),
      layers: [
        layer("line", fair, { strokeDash: [5, 4], strokeWidth: 1 }),
        layer("rule", margins, { strokeWidth: 2 }),
        layer("circle", dots, { size: 50 }),
        layer(
          "text",
          names.filter(({ toLeft }) => toLeft),
          { align: "right", dx: -7, fontSize: TYPE_SIZE },
        ),
        layer(
          "text",
          names.filter(({ toLeft }) => !toLeft),
          { align: "left", dx: 7, fontSize: TYPE_SIZE },
        ),
      ],
    }),
  ];
}
