// A condition on figures, as `find`, `expect` and `fit` have: what it reads, and whether it holds.
import { holdsFor, isComparison, MIRRORED } from "../../math/comparison.js";
import type { Interval } from "../../math/intervals.js";
import type { ConditionResult, Figures, Target, Verdict } from "../../result/result.js";
import { fault } from "../../source/fault.js";
import { textOf } from "../../source/span.js";
import type { Expression } from "../../syntax/tree.js";
import { blurReach } from "../figures/blur.js";
import { measuresIn, scenariosOf, workloadOf } from "../figures/evaluate.js";
import { Findings } from "../figures/findings.js";
import { readsTrials, showsOf, type Figure, type Formula, type Formulas } from "../figures/formula.js";
import { figureLimits, fixedValue, intervalOf } from "../figures/interval.js";
import { compareAmounts, floatOf, isAmount } from "../figures/quantity.js";
import type { Runner } from "../run/runner.js";
import { Workload } from "../run/workload.js";
import type { Scenario } from "../scenario.js";

/** Intervals that decide are this many standard errors wide, so that many looks at a dead heat still call it close. */
const DECISIVE_Z = 4.5;
const [MOST_TRIALS, MOST_TRIALS_A_ROUND] = [4_000_000, 40_000_000];

/** The share of an interval's end that its own rounding can reach. */
const HAIR = 1e-13;

/** The allowance for inexact figures must not swallow a sample's whole margin, as it would around a very large mean. */
function gapBetween(a: number, b: number, width: number): number {
  const plain = Math.min(width, Math.abs(a - b)) > HAIR * Math.max(Math.abs(a), Math.abs(b));
  return plain || !Number.isFinite(a - b) ? a - b : compareAmounts(a, b);
}

/** Chances that are added may pass 1. */
function addsUp(formula: Formula): boolean {
  if (formula.kind === "figure") return addsUp(formula.figure.formula);
  return formula.kind === "apply" && (["+", "sum"].includes(formula.op) || formula.args.some(addsUp));
}

/** The parts of a formula that some operators join. */
function partsOf(formula: Formula, ops: readonly string[]): Formula[] {
  return formula.kind === "apply" && ops.includes(formula.op)
    ? formula.args.flatMap((arg) => partsOf(arg, ops))
    : [formula];
}

/** All that one side of a comparison may be, for the luck of a simulation and the blur of rough mixes. */
function rangeOf(findings: Findings, side: Formula, scenario: Scenario): Interval | undefined {
  const known = findings.exact(side, scenario);
  const range = isAmount(known)
    ? { low: floatOf(known), high: floatOf(known) }
    : intervalOf(findings, side, scenario, DECISIVE_Z);
  const reach = range && blurReach(findings, side, scenario);
  if (!reach) return range;
  const limits = figureLimits(findings, side, scenario);
  return { low: Math.max(limits.low, range.low - reach.low), high: Math.min(limits.high, range.high + reach.high) };
}

export interface Judged {
  readonly verdict: Verdict;
  readonly figures: Figures;
}

export class Condition {
  readonly formula: Formula;
  /** Each side of a comparison that depends on the trials. */
  readonly figures: readonly Figure[];
  private readonly figureOf = new Map<Formula, Figure>();

  constructor(
    private readonly node: Expression,
    formulas: Formulas,
  ) {
    this.formula = formulas.condition(formulas.read(node));
    const tests = partsOf(this.formula, ["and", "or", "not"]);
    for (const test of tests) {
      const sides = test.kind === "apply" && isComparison(test.op) ? test.args : [test];
      for (const side of sides.filter(readsTrials)) this.figureOf.set(side, formulas.figure(side.node, side));
      const chance = sides.find((side) => showsOf(side) === "chance" && readsTrials(side) && !addsUp(side));
      const number = sides.find((side) => side.kind === "number");
      if (chance && number && floatOf(number.value) > 1 && number.node.kind === "number" && !number.node.percent)
        throw fault(
          number.node.span,
          `A chance is never above 1, but this compares one with ${textOf(number.node.span)}.`,
          `Write ${textOf(number.node.span)}%.`,
        );
    }
    this.figures = [...new Set(this.figureOf.values())];
  }

  /** Its targets are given only where they are the same in every scenario. */
  described(scenarios: readonly Scenario[]): ConditionResult {
    const targets = partsOf(this.formula, ["and"]).map((test): Target | undefined => {
      if (test.kind !== "apply" || !isComparison(test.op)) return undefined;
      const turned = !readsTrials(test.args[0]!);
      const [side, fixed] = (turned ? test.args.toReversed() : test.args) as [Formula, Formula];
      if (readsTrials(fixed) || !readsTrials(side)) return undefined;
      const values = scenarios.map((scenario) => fixedValue(fixed, scenario));
      if (!values.every((value) => value === values[0])) return undefined;
      const figure = this.figureOf.get(side)!.name.text;
      return { figure, test: turned ? MIRRORED[test.op] : test.op, value: values[0]! };
    });
    return { where: textOf(this.node.span), targets: targets.every((target) => target !== undefined) ? targets : [] };
  }

  /** `denied` says that the formula stands under a `not`. A target about what never happens is met neither way. */
  verdict(findings: Findings, scenario: Scenario, formula = this.formula, denied = false): Verdict {
    if (formula.kind === "figure" && !formula.figure.clauses?.over.length) {
      return this.verdict(findings, scenariosOf(formula.figure, scenario)[0]!, formula.figure.formula, denied);
    }
    if (formula.kind === "apply" && formula.op === "not")
      return this.verdict(findings, scenario, formula.args[0], !denied);
    if (formula.kind === "apply" && (formula.op === "and" || formula.op === "or")) {
      const first = this.verdict(findings, scenario, formula.args[0], denied);
      const settling = (formula.op === "and") !== denied ? "no" : "yes";
      if (first === settling) return first;
      const second = this.verdict(findings, scenario, formula.args[1], denied);
      return second === settling || first !== "close" ? second : "close";
    }
    if (findings.hangsOnCutOff(formula, scenario)) return "close";
    const exact = findings.exact(formula, scenario);
    const compares = formula.kind === "apply" && isComparison(formula.op);
    // An equality can hold between the ends of a blur and at neither, so a comparison goes by the ranges of its sides.
    const blurred = compares
      ? formula.args.some((side) => blurReach(findings, side, scenario))
      : findings.hangsOnBlur(formula, scenario);
    if (exact === null || (exact !== undefined && !blurred))
      return isAmount(exact) && floatOf(exact) >= 1 !== denied ? "yes" : "no";
    if (formula.kind !== "apply" || !isComparison(formula.op)) return "close";
    const test = formula.op;
    const [left, right] = formula.args.map((side) => rangeOf(findings, side, scenario));
    if (!left || !right) return "close";
    const width = left.high - left.low + (right.high - right.low);
    const [least, most] = [gapBetween(left.low, right.high, width), gapBetween(left.high, right.low, width)];
    const outcomes = new Set([least, most, Math.min(Math.max(0, least), most)].map((order) => holdsFor(test, order)));
    return outcomes.size > 1 ? "close" : outcomes.has(!denied) ? "yes" : "no";
  }

  /** Judges every scenario. Those that `stillOpen` picks from the verdicts so far get more trials, while that is affordable. */
  async judge(
    runner: Runner,
    first: Workload,
    scenarios: readonly Scenario[],
    stillOpen: (judged: ReadonlyMap<Scenario, Judged>) => Scenario[],
  ): Promise<Map<Scenario, Judged>> {
    const judged = new Map<Scenario, Judged>();
    /** Those that are exact but for rough mixes, which no simulation can settle. */
    const blurred = new Set<Scenario>();
    const take = (workload: Workload, some: readonly Scenario[]): void => {
      const findings = new Findings(runner, workload);
      for (const scenario of some) {
        const verdict = this.verdict(findings, scenario);
        const rough = verdict === "close" && blurReach(findings, this.formula, scenario);
        if (rough && findings.exact(this.formula, scenario) !== undefined) blurred.add(scenario);
        const unchecked = verdict === "close" && runner.options.engine === "exact" && !blurred.has(scenario);
        judged.set(scenario, {
          verdict: unchecked ? "unchecked" : verdict,
          figures: findings.figures(this.figures, scenario),
        });
      }
    };
    await runner.run(first);
    take(first, scenarios);
    const usual = runner.trialsFor(first.entries.size);
    const most = runner.options.engine === "exact" ? 0 : Math.max(4 * usual, MOST_TRIALS);
    for (let trials = 4 * usual; trials <= most; trials *= 4) {
      const open = stillOpen(judged).filter((scenario) => !blurred.has(scenario));
      const workload = workloadOf(first.span, open, this.figures);
      if (open.length === 0 || trials * workload.entries.size > Math.max(MOST_TRIALS_A_ROUND, 4 * usual)) break;
      await runner.run(workload, { engine: "simulate", trials });
      for (const [{ measure }, at] of open.flatMap((scenario) => measuresIn(this.formula, scenario))) {
        const { exact, agree } = first.found(at, measure);
        Object.assign(workload.found(at, measure), { exact, agree });
      }
      take(workload, open);
    }
    return judged;
  }
}
