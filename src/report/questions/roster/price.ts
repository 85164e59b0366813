// How a `price` is shown: the new price of every unit, and the match-ups that remain.
import { extent } from "simple-statistics";
import { SIMULATED, UNPROVED } from "../../../result/basis.js";
import type { PricedMatchUp, PriceResult, UnitPrice } from "../../../result/price.js";
import type { Result } from "../../../result/result.js";
import { listed } from "../../../source/words.js";
import { tidied, tableOf, valueCell, type ReportBlock, type TableBlock, type TableCell } from "../../blocks.js";
import { chanceMarginText, chanceText, differenceText, marginText, numberText, shareText } from "../../text/numbers.js";
import { inputTitles, joined, own, resultPhrase, titleOf, valueText } from "../../text/values.js";
import { briefOf, type QuestionView } from "../view.js";
import { BESIDE_PRICES, scoreGrid, type Score } from "./grid.js";

/** A unit priced at an end of the range is mentioned if it still scores this far from 50%. */
const NOTABLE = 0.02;

interface PricedUnit extends UnitPrice {
  readonly name: string;
}

const unitsOf = ({ units, prices }: PriceResult): PricedUnit[] =>
  units.map((name) => ({ name, ...own(prices, name)! }));

const sidesOf = ({ over }: PriceResult, { inputs }: PricedMatchUp): string[] =>
  over.map(({ name }) => valueText(own(inputs, name) ?? ""));

/** "67.5%", or "67.5% ± 0.4 pts". */
function scoreText(value: number, margin: number | undefined, unit?: string): string {
  if (margin === undefined) return chanceText(value, UNPROVED);
  return `${shareText(value, margin > 0.02 ? 0 : 1)} ${chanceMarginText(value, margin, unit)}`;
}

interface Fields {
  readonly text: string;
  /** How far the fields are from 50% all together, and how far out that may be. */
  readonly distance: number;
  readonly noise: number;
}

function fieldsOf(units: readonly PricedUnit[], when: "Was" | "Now"): Fields {
  const fields = units.map((unit) => unit[`field${when}`]!);
  const margins = units.flatMap((unit) => unit[`margin${when}`] ?? []);
  const [low, high] = extent(fields).map((field) => chanceText(field, margins.length > 0 ? SIMULATED : UNPROVED));
  const margin = margins.length > 0 ? ` (${marginText(Math.max(...margins), true, BESIDE_PRICES)})` : "";
  return {
    text: (low === high ? low! : `${low!} to ${high!}`) + margin,
    distance: Math.hypot(...fields.map((field) => field - 0.5)),
    noise: Math.hypot(...margins),
  };
}

function changesText(changed: readonly PricedUnit[]): string {
  const largest = changed.toSorted((a, b) => Math.abs(b.fieldWas! - 0.5) - Math.abs(a.fieldWas! - 0.5));
  const moves = (verb: string, sign: number): string[] => {
    const units = largest.filter(({ was, now }) => Math.sign(now - was) === sign);
    const texts = units.map(({ name, was, now }) => `${name} from ${numberText(was)} to ${numberText(now)}`);
    return units.length > 0 ? [`${verb} ${listed(texts, "and", 6)}.`] : [];
  };
  return [...moves("Raise", 1), ...moves("Lower", -1)].join(" ");
}

function verdictText(question: PriceResult): string {
  const units = unitsOf(question);
  const [before, after] = [fieldsOf(units, "Was"), fieldsOf(units, "Now")];
  const changed = units.filter(({ was, now }) => was !== now);
  const { complete, exact, keeping, range } = question;
  const held = `with ${keeping} held at ${numberText(units.find(({ name }) => name === keeping)!.was)}`;
  const present = `units score ${before.text} against the others`;
  if (changed.length === 0)
    return `Keep the prices: ${held}, ${complete && exact ? "no others in the range are fairer" : "none fairer were found"}, and ${present}.`;
  const outside = changed.some(({ was }) => was < range.from || was > range.to);
  const gain = before.distance - after.distance;
  if (!exact && !outside && gain <= before.noise + after.noise)
    return `The simulation found no prices that are clearly fairer than the present ones, at which ${present}. More trials may tell them apart.`;
  const worse = gain < -(before.noise + after.noise + 1e-9);
  const warning = worse ? " That is less fair than the present prices, which are not all among those allowed." : "";
  return `${changesText(changed)} Then, ${held}, units score ${after.text} against the others, in place of ${before.text}.${warning}`;
}

function limitText(question: PriceResult): string[] {
  const { range, keeping } = question;
  const stuck = unitsOf(question).filter(
    ({ name, now, fieldNow, marginNow = 0 }) =>
      name !== keeping &&
      ((now === range.to && fieldNow! - 0.5 > NOTABLE + marginNow) ||
        (now === range.from && 0.5 - fieldNow! > NOTABLE + marginNow)),
  );
  const names = listed(stuck.map(({ name }) => name));
  return stuck.length > 0 ? [`The range of prices runs out for ${names}, so a wider one may do better.`] : [];
}

function priceAnswer(question: PriceResult, result: Result): string {
  if (!question.known)
    return `The prices need a simulation, as ${resultPhrase(question.figure, result)} has no exact odds.`;
  const { complete, exact, lopsided } = question;
  const worst = lopsided.slice(0, 1).map((matchUp) => {
    const score = scoreText(matchUp.value, matchUp.margin, BESIDE_PRICES);
    return `The most lopsided match-up left is ${sidesOf(question, matchUp).join(" against ")}, at ${score}.`;
  });
  const search = !complete && "This was a search, not a trial of every combination.";
  const noise = !exact && "It is simulated, so prices near these may be as fair.";
  return joined(verdictText(question), ...limitText(question), ...worst, search, noise);
}

const scoreCell = (value: number | null, margin: number | undefined): TableCell =>
  value === null ? "" : { value, margin, text: scoreText(value, margin) };

function methodText({ complete, exact, range }: PriceResult): string {
  const prices = `prices from ${numberText(range.from)} to ${numberText(range.to)}`;
  if (!exact)
    return `The new prices did best among ${complete ? "all combinations of" : "those searched, of"} ${prices}, in a simulation. The scores come from fresh trials.`;
  return complete
    ? `No combination of ${prices} is fairer.`
    : `A search among ${prices} ended here, where no one price can move to advantage. Moving several might.`;
}

export function changeCell({ was, now }: Pick<UnitPrice, "was" | "now">, held: boolean): TableCell {
  const change = tidied(now - was);
  return { value: change, text: held ? "held" : change === 0 ? "–" : differenceText(change, false) };
}

function priceList(question: PriceResult): TableBlock {
  const rows = unitsOf(question).map(({ name, was, now, fieldWas, fieldNow, marginWas, marginNow }) => {
    const prices = [
      valueCell({ value: was }),
      valueCell({ value: now }),
      changeCell({ was, now }, name === question.keeping),
    ];
    return [name, ...prices, scoreCell(fieldWas, marginWas), scoreCell(fieldNow, marginNow)];
  });
  const headings = ["Unit", "Was", "Now", "Change", "Score before", "Score after"];
  const note = `A unit's score is its average against every other, where 50% is fair. ${methodText(question)}`;
  return tableOf("prices", "The price list", headings, rows, { note });
}

function gridBlocks(question: PriceResult, result: Result): ReportBlock[] {
  const { units, matchUps, over, figure } = question;
  const score = (value: number | null, margin: number | undefined): Score => ({
    cell: scoreCell(value, margin),
    basis: margin === undefined ? UNPROVED : SIMULATED,
  });
  const rows = unitsOf(question).map(({ name, fieldNow, marginNow }) => ({
    unit: name,
    scores: new Map<string, Score>(),
    field: score(fieldNow, marginNow),
  }));
  for (const matchUp of matchUps) {
    const [unit, rival] = sidesOf(question, matchUp);
    rows[units.indexOf(unit!)]!.scores.set(rival!, score(matchUp.value, matchUp.margin));
  }
  const simulated = matchUps.some(({ margin }) => margin !== undefined) ? " Some values are simulated only." : "";
  return scoreGrid({
    name: "priced match-ups",
    title: "Match-ups at the new prices",
    alternative: `Match-up grid of ${units.length} units at the new prices.`,
    note: `A score is ${resultPhrase(figure, result)} taken both ways round, so that draws and any advantage of one side cancel.${simulated}`,
    sides: inputTitles(over, result),
    rivals: units,
    fieldTitle: "Average",
    tablesField: false,
    rows,
  });
}

function lopsidedTable(question: PriceResult): TableBlock[] {
  const rows = question.lopsided.map((pair) => [...sidesOf(question, pair), scoreCell(pair.value, pair.margin)]);
  const note =
    "The most lopsided pairs that remain. A price moves all of a unit's match-ups together, so to even one of these alone, change a rule or a profile.";
  const table = tableOf("lopsided", "What prices cannot mend", ["Favourite", "Against", "Score"], rows, { note });
  return rows.length > 0 ? [table] : [];
}

export function rosterTable({ roster: { name, headings, rows } }: Pick<PriceResult, "roster">): TableBlock {
  // Only what a spreadsheet would write back the same way is a number.
  const cell = (text: string): TableCell => (String(Number(text)) === text ? { value: Number(text), text } : text);
  const cells = rows.map((row) => row.map(cell));
  return tableOf(`priced ${name}`, "Table: the roster at the new prices", headings, cells, { look: "folded" });
}

function priceBlocks(question: PriceResult, result: Result): ReportBlock[] {
  if (!question.known) return [];
  return [priceList(question), ...gridBlocks(question, result), ...lopsidedTable(question), rosterTable(question)];
}

export const priceView: QuestionView<PriceResult> = {
  title: ({ roster }) => `Fair prices for “${titleOf(roster.name)}”`,
  answer: priceAnswer,
  gist: (question, result) =>
    question.known ? joined(verdictText(question), ...limitText(question)) : priceAnswer(question, result),
  blocks: priceBlocks,
  brief: (question) => (question.known ? briefOf(priceList(question), "lrrrrr") : undefined),
};
