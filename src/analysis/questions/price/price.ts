// Sets every price of a roster at once, and measures the match-ups before and after.
import { mean } from "simple-statistics";
import { figureInterval, reachOf } from "../../../result/basis.js";
import type { PricedMatchUp, PriceResult, UnitPrice } from "../../../result/price.js";
import type { FigureResult, QuestionBase } from "../../../result/result.js";
import { fault } from "../../../source/fault.js";
import { textOf } from "../../../source/span.js";
import type { QuestionOf } from "../../../syntax/tree.js";
import { workloadOf } from "../../figures/evaluate.js";
import { findingsOf } from "../../figures/findings.js";
import type { Figure } from "../../figures/formula.js";
import type { Runner } from "../../run/runner.js";
import type { Asked, Subject } from "../question.js";
import { Duels, TooLarge } from "./duels.js";
import type { Prices } from "./price-list.js";
import { Roster } from "./roster.js";
import { fairPrices } from "./search.js";

const MOST_LOPSIDED = 5;
const ROUNDING = 1e-9;
/** The share of the progress bar that each of the two grids takes. */
const GRID = 0.1;

type Grid = readonly PricedMatchUp[];

const valueOf = ({ exact, simulated }: FigureResult): unknown => (exact ?? simulated)?.value;

/** A chance is never out by more than 1. */
const marginOf = (figure: FigureResult): number =>
  figure.exact ? 0 : Math.min(1, reachOf(Number(valueOf(figure)), figureInterval(figure)));

class Pricing {
  constructor(
    private readonly question: QuestionOf<"price">,
    private readonly roster: Roster,
    private readonly figure: Figure,
    private readonly runner: Runner,
  ) {}

  async answer(): Promise<Omit<PriceResult, keyof QuestionBase | "kind" | "figure" | "units" | "keeping" | "range">> {
    const { roster, runner } = this;
    runner.progress.beginPart(0, GRID);
    const before = await this.gridAt(roster.was);
    const found = before && (await this.search(before));
    runner.progress.beginPart(1 - GRID, 1);
    const same = found?.prices.every((price, unit) => price === roster.was[unit]);
    const after = found && (same ? before : await this.gridAt(found.prices));
    const now = after ? found.prices : roster.was;
    const prices = roster.names.map((name, unit): [string, UnitPrice] => {
      const [[fieldWas, marginWas], [fieldNow, marginNow]] = [this.field(before, unit), this.field(after, unit)];
      return [name, { was: roster.was[unit]!, now: now[unit]!, fieldWas, fieldNow, marginWas, marginNow }];
    });
    return {
      prices: Object.fromEntries(prices),
      complete: after !== undefined && found!.complete,
      exact: after !== undefined && found!.exact && after.every(({ figure }) => figure.exact),
      known: after !== undefined,
      matchUps: after ?? [],
      // The furthest of many strays past its own margin by luck alone.
      lopsided: (after ?? [])
        .filter(({ value, margin = 0 }) => value - 0.5 > ROUNDING + 2 * margin)
        .sort((a, b) => b.value - a.value)
        .slice(0, MOST_LOPSIDED),
      roster: roster.sheetAt(now),
    };
  }

  private async search(before: Grid): Promise<{ prices: Prices; complete: boolean; exact: boolean } | undefined> {
    const { roster, runner, figure } = this;
    const simulated = new Set(before.flatMap((matchUp, at) => (matchUp.figure.exact ? [] : [at])));
    const duels = new Duels(roster, figure, runner, this.question.span, simulated, (done) => {
      const reached = GRID + (1 - 2 * GRID) * done;
      runner.progress.beginPart(reached, reached);
    });
    try {
      const { was, offered, kept } = roster;
      const found = await fairPrices({ was, offered, kept, edges: (unit, lists) => duels.edges(unit, lists) });
      if (simulated.size > 0) runner.warnings.noteTooLarge(figure.name.text);
      return { ...found, exact: simulated.size === 0 };
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
      runner.warnings.noteTooLarge(figure.name.text);
      return undefined;
    }
  }

  /** Plays fresh trials, as the search's own favour the prices that it picked. Gives `undefined` if a figure has no answer. */
  private async gridAt(prices: Prices): Promise<Grid | undefined> {
    const { roster, runner, figure } = this;
    const scenarios = roster.pairings.map((_, pairing) => roster.at(pairing, prices, "grid"));
    const findings = await findingsOf(runner, workloadOf(this.question.span, scenarios, [figure]));
    const figures = scenarios.map((scenario) => findings.figure(figure, scenario));
    if (figures.some((found) => valueOf(found) === undefined)) return undefined;
    const chances = figures.map((found, at) => {
      const value = valueOf(found);
      if (typeof value === "number" && value >= 0 && value <= 1 + ROUNDING) return value;
      const { span } = this.question.figure;
      const is = value === null ? "has no value" : `is ${JSON.stringify(value)}`;
      const mend = "Give the chance that the first unit wins, as in ask wins = chance(ours_left > theirs_left).";
      throw runner.placed(fault(span, `price needs a chance, but ${textOf(span)} ${is}.`, mend), scenarios[at]!);
    });
    const swapped = new Map(roster.meetings.flat());
    return figures.map((found, at) => {
      const other = swapped.get(at)!;
      const exact = found.exact && figures[other]!.exact;
      return {
        inputs: scenarios[at]!.inputs,
        value: 0.5 + (chances[at]! - chances[other]!) / 2,
        margin: exact ? undefined : Math.hypot(marginOf(found), marginOf(figures[other]!)) / 2,
        figure: found,
      };
    });
  }

  /** With its margin. Each match-up has trials of its own, so their errors partly cancel. */
  private field(grid: Grid | undefined, unit: number): [number | null, number | undefined] {
    if (!grid) return [null, undefined];
    const met = this.roster.meetings[unit]!.map(([at]) => grid[at]!);
    const margins = met.flatMap(({ margin }) => margin ?? []);
    return [mean(met.map(({ value }) => value)), margins.length > 0 ? Math.hypot(...margins) / met.length : undefined];
  }
}

export function askPrice(question: QuestionOf<"price">, { base, formulas }: Subject): Asked<"price"> {
  const roster = new Roster(question, base);
  const figure = formulas.figure(question.figure);
  return {
    scenarios: roster.pairings.map(({ scenario }) => scenario),
    async answer(runner) {
      for (const name of roster.setAside)
        runner.warnings.add(`price starts from the prices in ${roster.sheet.name}, and takes no notice of ${name}.`);
      return { ...roster.described(figure), ...(await new Pricing(question, roster, figure, runner).answer()) };
    },
  };
}
