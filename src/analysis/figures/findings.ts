// Works figures out from what the engines found, exactly and by simulation.
import { toFraction } from "../../ir/values.js";
import { fraction, toText } from "../../math/fraction.js";
import { Z_95, type Interval } from "../../math/intervals.js";
import type { FigureResult, Figures, OutputResult, Outputs } from "../../result/result.js";
import { plural } from "../../source/words.js";
import type { Output } from "../../syntax/tree.js";
import { Runner, type RunOptions } from "../run/runner.js";
import { Workload, type Observation } from "../run/workload.js";
import { Scenario } from "../scenario.js";
import { blurReach } from "./blur.js";
import { asFormula, evaluate, measuresIn, statisticOf, type Read } from "./evaluate.js";
import { showsOf, type Figure, type Formula, type Measured } from "./formula.js";
import { intervalOf } from "./interval.js";
import { bounded, isPractised } from "./margins.js";
import { outputResult } from "./outputs.js";
import { compareAmounts, floatOf, isAmount, isFraction, type Quantity } from "./quantity.js";
import { exactStatistic, sampleStatistic, type Naming } from "./statistics.js";

const shown = (quantity: Quantity): number | string | null => (isAmount(quantity) ? floatOf(quantity) + 0 : quantity);

export function exactFigure(quantity: Quantity, cutOff: true | undefined): FigureResult["exact"] {
  return { value: shown(quantity), fraction: isFraction(quantity) ? toText(quantity) : undefined, cutOff };
}

export function simulatedFigure(quantity: Quantity, interval: Interval | undefined): FigureResult["simulated"] {
  return { value: shown(quantity), low: interval?.low ?? null, high: interval?.high ?? null };
}

export async function findingsOf(runner: Runner, workload: Workload, options?: RunOptions): Promise<Findings> {
  await runner.run(workload, options);
  return new Findings(runner, workload, options?.engine);
}

/** Reads figures from a workload that has been run. */
export class Findings {
  constructor(
    readonly runner: Runner,
    readonly workload: Workload,
    private readonly engine = runner.options.engine,
  ) {}

  /** Whether chance that the exact engine cut off, and in which it met nothing new, could turn a yes/no round. */
  hangsOnCutOff(formula: Formula, scenario: Scenario): boolean {
    const unmet = ({ exact }: Observation): boolean => exact?.values.length === 1 && exact.unresolved > 0;
    if (!measuresIn(formula, scenario).some((pair) => unmet(this.observation(...pair)))) return false;
    const answers = [-1, 0, 1].map((side) =>
      this.exact(formula, scenario, (measured, at) => {
        const observation = this.observation(measured, at);
        if (!unmet(observation) || !["chance", "mean", "sd"].includes(measured.is)) return undefined;
        const { values, unresolved } = observation.exact!;
        const base = measured.is === "sd" ? fraction(0n) : toFraction(values[0]!);
        const inwards = measured.is === "mean" ? side : Math.abs(side) * (base.top === 0n ? 1 : -1);
        return { base, rest: inwards * unresolved };
      }),
    );
    return new Set(answers.map((answer) => (isAmount(answer) ? floatOf(answer) : answer))).size > 1;
  }

  /** Whether best play could turn a yes/no round, where the mixes that were found stop short of it. */
  hangsOnBlur(formula: Formula, scenario: Scenario): boolean {
    const reach = blurReach(this, formula, scenario);
    return reach !== undefined && reach.low + reach.high > 0;
  }

  exact(formula: Formula, scenario: Scenario, instead?: Read): Quantity | undefined {
    const read: Read = (measured, at) => {
      const [{ exact, tally }, other] = [this.observation(measured, at), instead?.(measured, at)];
      if (other !== undefined) return other;
      const quantity = exact ? exactStatistic(statisticOf(measured, at), exact, this.naming(measured, at)) : undefined;
      if (exact && quantity === undefined)
        this.runner.warnings.add(
          `${tally.name} has no exact value: it still moves as rarer and rarer trials are followed, so it may be infinite. Do not trust a simulated value for it.`,
        );
      return quantity;
    };
    return this.evaluated(formula, scenario, read, false);
  }

  simulated(formula: Formula, scenario: Scenario, without?: number, instead?: Read): Quantity | undefined {
    const read: Read = (measured, at) => {
      const { sample } = this.observation(measured, at);
      if (!sample) return undefined;
      return (
        instead?.(measured, at) ??
        sampleStatistic(statisticOf(measured, at), sample, this.naming(measured, at), without)
      );
    };
    return this.evaluated(formula, scenario, read, true);
  }

  figure(figure: Figure, scenario: Scenario): FigureResult {
    const { engine } = this;
    const formula = asFormula(figure);
    const observations = measuresIn(formula, scenario).map((pair) => this.observation(...pair));
    const yesno = showsOf(formula) === "yesno";
    const close = yesno && this.hangsOnBlur(formula, scenario);
    const unsure = engine === "simulate" || close || (yesno && this.hangsOnCutOff(formula, scenario));
    const exact = unsure ? undefined : this.exact(formula, scenario);
    const simulated = engine === "exact" ? undefined : this.simulated(formula, scenario);
    const margin = simulated === undefined ? undefined : bounded(intervalOf(this, formula, scenario, Z_95));
    // The simulator plays the same mixes, so it cannot settle what they leave open.
    const interval = close ? { low: 0, high: 1 } : margin;
    const cutOff = observations.some((observation) => observation.exact?.unresolved) || undefined;
    if (exact === undefined && observations.some((each) => !each.exact))
      this.runner.warnings.noteTooLarge(figure.name.text);
    if ((exact === undefined ? simulated : exact) === null) this.warnOfGaps(figure, scenario, exact === null);
    const inherited = observations
      .map(({ tally }) => tally.given)
      .find((given) => given && !figure.text.includes(given));
    const best = exact ?? simulated;
    // Chances that overlap add up to an expected count.
    const usual = showsOf(formula);
    const shows = usual === "chance" && isAmount(best) && compareAmounts(best, 1) > 0 ? "number" : usual;
    const compared = exact !== undefined && simulated !== undefined;
    return {
      exact: exact === undefined ? null : exactFigure(exact, cutOff),
      simulated: simulated === undefined ? null : simulatedFigure(simulated, interval),
      agree: observations.some(({ agree }) => agree === false) ? false : compared || null,
      shows: typeof best === "string" ? "label" : shows,
      caption: figure.caption,
      formula: figure.text,
      given: inherited,
      roughness: Math.max(0, ...observations.map(({ roughness = 0 }) => roughness)) || undefined,
      practised: observations.some(isPractised) || undefined,
    };
  }

  figures(figures: readonly Figure[], scenario: Scenario): Figures {
    return Object.fromEntries(figures.map((figure) => [figure.name.text, this.figure(figure, scenario)]));
  }

  outputs(outputs: readonly Output[], scenario: Scenario): Outputs {
    const { warnings } = this.runner;
    const entries = outputs.map((output): [string, OutputResult] => {
      const { text } = output.name;
      const result = outputResult(output, this.workload.found(scenario, output), scenario.book.labels.texts);
      if (!result.exact) warnings.noteTooLarge(text);
      if (result.summary?.mean === null)
        warnings.add(
          `"${text}" has no mean: it still moves as rarer and rarer trials are followed, so it may be infinite.`,
        );
      return [text, result];
    });
    return Object.fromEntries(entries);
  }

  private evaluated(formula: Formula, scenario: Scenario, read: Read, simulated: boolean): Quantity | undefined {
    try {
      return evaluate(formula, scenario, read, simulated);
    } catch (error) {
      throw this.runner.placed(error, scenario);
    }
  }

  /** An average over inputs has no value if any of its parts has none, though the others may. */
  private warnOfGaps({ name, formula, clauses }: Figure, scenario: Scenario, exactly: boolean): void {
    const parts = clauses ? scenario.spread(clauses) : [];
    const gaps = parts.filter((at) => (exactly ? this.exact(formula, at) : this.simulated(formula, at)) === null);
    if (gaps.length === 0 || gaps.length === parts.length) return;
    const where = gaps[0]!.settings(clauses!.over.map((axis) => axis.name.text));
    this.runner.warnings.add(
      `"${name.text}" has no average, as it ${exactly ? "never happens" : "was not seen"} with ${where}${gaps.length > 1 ? ` and ${plural(gaps.length - 1, "other combination")}` : ""}. Leave those out with given, after over.`,
    );
  }

  observation({ measure }: Measured, scenario: Scenario): Observation {
    return this.workload.found(scenario, measure);
  }

  naming(measured: Measured, scenario: Scenario): Naming {
    return { tally: this.observation(measured, scenario).tally, labels: scenario.book.labels.texts };
  }
}
