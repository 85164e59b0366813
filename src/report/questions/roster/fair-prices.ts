// A `find` on one field of a roster, shown unit by unit beside what the sheet lists.
import { max, min } from "simple-statistics";
import type { FindResult, Result } from "../../../result/result.js";
import { fold, plural } from "../../../source/words.js";
import { aside, differenceCell, tableOf, valueCell, type ChartBlock, type ReportBlock } from "../../blocks.js";
import { INK, LONE_LINE, PLAIN } from "../../charts/colours.js";
import { keyFor, layer, plot, rowAxis, type Mark } from "../../charts/plot.js";
import { byFigure } from "../../data/order.js";
import { conditionText } from "../../text/conditions.js";
import { own, valueText } from "../../text/values.js";
import { isUnanswered, triedFigures, type FindAnswer } from "../judged.js";
import { sheetsOf } from "./grid.js";

const MOST_DRAWN = 40;

interface Price {
  readonly unit: string;
  readonly listed: number;
  /** Null where no value will do. */
  readonly fair: number | null;
  readonly answer: FindAnswer;
}

interface PriceList {
  /** The field's heading on the sheet. */
  readonly heading: string;
  /** Whether the field is a price, and not some other number such as a save. */
  readonly isPrice: boolean;
  readonly prices: readonly Price[];
}

const letters = (text: string): string => fold(text).replace(/[^\p{L}\p{N}]/gu, "");

/** For a search of a record's field, record by record: what was found, beside what the sheet lists. */
export function priceListOf({ axis, over, answers }: FindResult, result: Result): PriceList | undefined {
  const [record, field] = axis.name.split(".");
  const [units] = over;
  if (!units || over.length > 1 || field === undefined || fold(units.name) !== fold(record!)) return undefined;
  // A list with prices that were never worked out would read as if no price would do.
  if (answers.some(isUnanswered)) return undefined;
  const isField = (heading: string): boolean => letters(heading) === letters(field);
  const sheet = sheetsOf(units, result).find(({ headings }) => headings.some(isField));
  if (!sheet) return undefined;
  const column = sheet.headings.findIndex(isField);
  const prices = answers.map((answer) => {
    const unit = valueText(own(answer.inputs, units.name) ?? "");
    const row = sheet.rows.findIndex(([name = ""]) => fold(name) === fold(unit));
    const listed = sheet.numbers?.[row]?.[column] ?? NaN;
    return { unit, listed, fair: typeof answer.value === "number" ? answer.value : null, answer };
  });
  if (prices.some(({ listed }) => Number.isNaN(listed))) return undefined;
  return {
    heading: valueText(sheet.headings[column]!),
    isPrice: /cost|price|points|pts/i.test(field),
    prices: byFigure(
      prices,
      ({ unit }) => unit,
      ({ fair, listed }) => fair ?? listed,
      result,
    ),
  };
}

export function fairPriceAnswer({ heading, isPrice, prices }: PriceList): string {
  const gap = ({ fair, listed }: Price): number => ((fair ?? listed) - listed) / (Math.abs(listed) || 1);
  const sorted = prices.toSorted((a, b) => gap(b) - gap(a));
  const [under, over] = [sorted[0]!, sorted.at(-1)!];
  const pair = ({ unit, listed, fair }: Price): string =>
    `${unit} (listed at ${valueText(listed)}, ${isPrice ? "worth" : "found at"} ${valueText(fair ?? listed)})`;
  const none = prices.filter(({ fair }) => fair === null).length;
  const close = prices.filter(({ answer }) => !answer.certain).length;
  const [cheap, dear] = isPrice
    ? ["the best bargain", "the most overpriced"]
    : [`the biggest rise in “${heading}”`, `the biggest fall in “${heading}”`];
  const parts = [
    gap(under) > 0 ? `${cheap} is ${pair(under)}` : "",
    gap(over) < 0 ? `${dear} is ${pair(over)}` : "",
    gap(under) === 0 && gap(over) === 0 && none < prices.length ? `every “${heading}” found is as listed` : "",
    none > 0 ? `no “${heading}” tried will do for ${plural(none, "unit")}` : "",
    close > 0 ? `${plural(close, "answer is", "answers are")} too close to call` : "",
  ];
  return `Of the ${plural(prices.length, "unit")}, ${parts.filter(Boolean).join("; ")}.`;
}

function priceChart(list: PriceList, found: string): ChartBlock {
  const { heading, prices } = list;
  const values = [0, ...prices.flatMap(({ listed, fair }) => [listed, fair ?? listed])];
  const fair = prices.flatMap(({ listed, fair: x }, y) => (x === null ? [] : [{ listed, x, y }]));
  const dot = (y: number, x: number, what: string, colour: string): Mark => ({
    x,
    y,
    colour,
    description: `${prices[y]!.unit}, ${what}: ${valueText(x)}`,
  });
  const gaps = fair.map(({ x, y, listed }) => ({ x, x2: listed, y, colour: PLAIN }));
  const fairDots = fair.map(({ x, y }) => dot(y, x, found, LONE_LINE));
  const listedDots = prices.map(({ listed }, y) => dot(y, listed, "Listed", INK));
  const units = prices.map(({ unit }) => unit);
  return plot({
    name: "prices",
    title: `${heading}, listed and ${found.toLowerCase()}`,
    alternative: `Chart of each unit's ${heading}. ${fairPriceAnswer(list)}`,
    x: { title: heading, grid: true, domain: [min(values), max(values) * 1.08 || 1] },
    y: rowAxis("Unit", units),
    height: prices.length * (prices.length > 12 ? 20 : 27),
    key: keyFor(["Listed", found], [INK, LONE_LINE]),
    layers: [
      layer("rule", gaps, { strokeWidth: 3 }),
      layer("circle", fairDots, { size: 130 }),
      layer("circle", listedDots, { size: 36 }),
    ],
  });
}

export function fairPriceBlocks(list: PriceList, question: FindResult): ReportBlock[] {
  const { heading, isPrice, prices } = list;
  const { end, axis } = question;
  const found = isPrice ? "Fair" : "Found";
  const limit = (end === "largest" ? max : min)(axis.values.map(Number));
  const remark = ({ listed, fair, answer }: Price): string => {
    if (!answer.certain) return "too close to call";
    if (fair === limit) return "end of the search";
    return !isPrice || fair === null || fair === listed ? "" : fair > listed ? "too cheap" : "too dear";
  };
  const rows = prices.map((price) => [
    price.unit,
    valueCell({ value: price.listed }),
    price.fair === null ? "none" : valueCell({ value: price.fair }),
    price.fair === null ? "" : differenceCell(price.fair - price.listed, false),
    remark(price),
  ]);
  const wanted = conditionText(question, triedFigures(question));
  const name = isPrice ? "fair prices" : `find ${axis.name}`;
  const title = isPrice ? "Fair prices" : `${heading}, unit by unit`;
  return [
    ...(prices.length <= MOST_DRAWN ? [priceChart(list, found)] : []),
    tableOf(name, title, ["Unit", "Listed", found, "Change", "Note"], rows, { look: "beside", mostOpen: 60 }),
    aside(
      `“${found}” is the ${end} “${heading}” at which ${wanted}, with every other unit as listed. Change one or two, and run again.`,
    ),
  ];
}
