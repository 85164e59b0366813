// A formula's parts, and its value once its measures are known.
import { kindText, may, PERCENT, type Recorded, type Settled } from "../../compile/index.js";
import { toFraction } from "../../ir/values.js";
import { compare, divide, fraction } from "../../math/fraction.js";
import { fault } from "../../source/fault.js";
import { placeText, textOf, type Span } from "../../source/span.js";
import type { Expression } from "../../syntax/tree.js";
import { Workload } from "../run/workload.js";
import type { Scenario } from "../scenario.js";
import { readsTrials, type Figure, type Formula, type Measured } from "./formula.js";
import { floatOf, isAmount, isFraction, over, reckon, type Quantity } from "./quantity.js";
import type { Statistic } from "./statistics.js";

/** Gives a measure's value in a scenario, or `undefined` where that engine has none. */
export type Read = (measured: Measured, scenario: Scenario) => Quantity | undefined;

/** A part of a figure that stands outside every measure. */
export const fixedPart = (node: Expression, { compiler }: Scenario): Settled =>
  compiler.fixed(node, "A figure", "Measure it with mean(…) or chance(…).");

export function fixedQuantity(node: Expression, scenario: Scenario): Quantity {
  const settled = fixedPart(node, scenario);
  const plain = scenario.compiler.plain(settled);
  if ("item" in settled.kind) throw fault(node.span, `A figure is one number, but this is ${kindText(settled.kind)}.`);
  return typeof plain === "string" ? plain : toFraction(settled.value);
}

export function statisticOf({ is, rank }: Measured, scenario: Scenario): Statistic {
  if (is !== "median" && is !== "percentile") return { is };
  if (!rank) return { is: "percentile", share: fraction(1n, 2n) };
  const percent = may(scenario.compiler.fixed(rank, "A percentile").kind, PERCENT);
  const value = fixedQuantity(rank, scenario);
  const mend = "Drop the %: percentile(x, 90).";
  if (percent) throw fault(rank.span, "% means hundredths, so this is not the percentile that it looks like.", mend);
  if (!isFraction(value) || value.top < 0n || compare(value, fraction(100n)) > 0)
    throw fault(rank.span, "A percentile runs from 0 to 100.");
  return { is: "percentile", share: divide(value, fraction(100n)) };
}

/** A warning for a percentile written as a spreadsheet has it. */
export function doubtfulRank(rank: Expression, scenario: Scenario): string | undefined {
  const value = fixedQuantity(rank, scenario);
  if (!isAmount(value) || floatOf(value) <= 0 || floatOf(value) >= 1) return undefined;
  return `${placeText(rank.span)} asks for percentile ${textOf(rank.span)} out of 100, among the very lowest results. Where a spreadsheet has 0.9, write 90.`;
}

export const scenariosOf = ({ clauses }: Figure, scenario: Scenario): readonly Scenario[] =>
  clauses ? scenario.spread(clauses) : [scenario];

/** Every part of a formula, with each scenario in which it is read. */
export function partsIn(formula: Formula, scenario: Scenario): [Formula, Scenario][] {
  const [found, seen] = [[] as [Formula, Scenario][], new Map<Formula, Set<string>>()];
  const visit = (part: Formula, at: Scenario): void => {
    const keys = seen.get(part) ?? seen.set(part, new Set()).get(part)!;
    if (keys.size === keys.add(at.key).size) return;
    found.push([part, at]);
    if (part.kind === "apply") for (const arg of part.args) visit(arg, at);
    else if (part.kind === "figure") for (const each of scenariosOf(part.figure, at)) visit(part.figure.formula, each);
  };
  visit(formula, scenario);
  return found;
}

export function measuresIn(formula: Formula, scenario: Scenario): [Measured, Scenario][] {
  return partsIn(formula, scenario).flatMap(([part, at]) => (part.kind === "measure" ? [[part, at]] : []));
}

/** The operators that are applied to something from the trials. */
export function operatorsIn(formula: Formula, scenario: Scenario): [Extract<Formula, { kind: "apply" }>, Scenario][] {
  return partsIn(formula, scenario).flatMap(([part, at]) =>
    part.kind === "apply" && readsTrials(part) ? [[part, at]] : [],
  );
}

export const asFormula = (figure: Figure): Formula => ({ kind: "figure", figure, node: figure.formula.node });

export const measuresOf = (figures: readonly Figure[], scenario: Scenario): [Measured, Scenario][] =>
  figures.flatMap((figure) => measuresIn(asFormula(figure), scenario));

/** Asks in each scenario for some outputs or measures, and for all that some figures need. */
export function workloadOf(
  span: Span,
  scenarios: readonly Scenario[],
  wanted: readonly (Recorded | Figure)[],
): Workload {
  const workload = new Workload(span);
  for (const scenario of scenarios)
    for (const each of wanted)
      if ("kind" in each) workload.want(scenario, each);
      else for (const [{ measure }, at] of measuresOf([each], scenario)) workload.want(at, measure);
  return workload;
}

export function evaluate(root: Formula, base: Scenario, read: Read, simulated = false): Quantity | undefined {
  const known = new Map<Figure, Map<Scenario, Quantity | undefined>>();
  const average = (figure: Figure, scenario: Scenario): Quantity | undefined => {
    const values = scenariosOf(figure, scenario).map((each) => value(figure.formula, each));
    if (values.length === 1 || values.includes(undefined)) return values.includes(undefined) ? undefined : values[0];
    const sum = reckon("sum", values as Quantity[], figure.name.span, simulated);
    return isAmount(sum) ? over(sum, fraction(BigInt(values.length))) : sum;
  };
  const value = (formula: Formula, scenario: Scenario): Quantity | undefined => {
    if (formula.kind === "measure") return read(formula, scenario);
    if (formula.kind === "number") return formula.value;
    if (formula.kind === "fixed") return fixedQuantity(formula.node, scenario);
    if (formula.kind === "figure") {
      const values = known.get(formula.figure) ?? known.set(formula.figure, new Map()).get(formula.figure)!;
      if (!values.has(scenario)) values.set(scenario, average(formula.figure, scenario));
      return values.get(scenario);
    }
    const { op, args, node } = formula;
    if (op === "if" || op === "and" || op === "or") {
      const test = value(args[0]!, scenario);
      if (!isAmount(test)) return test;
      const yes = floatOf(test) !== 0;
      if (op === "if") return value(args[yes ? 1 : 2]!, scenario);
      return yes === (op === "and") ? value(args[1]!, scenario) : test;
    }
    const values = args.map((arg) => value(arg, scenario));
    return values.includes(undefined) ? undefined : reckon(op, values as Quantity[], node.span, simulated);
  };
  return value(root, base);
}
