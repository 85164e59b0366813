// The interval of a simulated formula: the jackknife's and whatever that cannot see, within what the formula can be at all.
import { holdsFor, isComparison } from "../../math/comparison.js";
import { jackknifeReach, SETS, type Interval } from "../../math/intervals.js";
import { GROUPS } from "../../simulate/sample.js";
import { textOf } from "../../source/span.js";
import { fold } from "../../source/words.js";
import type { Expression } from "../../syntax/tree.js";
import { someExpression } from "../../syntax/walk.js";
import { Scenario } from "../scenario.js";
import { evaluate, measuresIn, operatorsIn, scenariosOf, statisticOf, type Read } from "./evaluate.js";
import { Findings } from "./findings.js";
import { readsTrials, showsOf, type Formula, type FormulaOperator, type Measured } from "./formula.js";
import { isPractised, joinedReach, limitsOf, marginBeyondJackknife, marginOf, withPractice } from "./margins.js";
import { floatOf, isAmount } from "./quantity.js";
import { sampleStatistic } from "./statistics.js";

/** A formula of only these moves smoothly with its measures, so the jackknife sees its noise. */
const SMOOTH: readonly FormulaOperator[] = ["+", "-", "*", "/", "sum"];
/** With more, the scenarios of one measure are moved together. */
const MOST_MOVED_APART = 40;

/** `z` standard errors either side of a simulated number, unless it is a mode or the sample does not bound it. */
export function intervalOf(findings: Findings, formula: Formula, scenario: Scenario, z: number): Interval | undefined {
  const centre = findings.simulated(formula, scenario);
  const measures = measuresIn(formula, scenario);
  if (!isAmount(centre) || measures.some(([{ is }]) => is === "mode")) return undefined;
  const middle = floatOf(centre);
  if (measures.length === 0) return { low: middle, high: middle };
  let bare = formula;
  while (bare.kind === "figure") bare = bare.figure.formula;
  const [first] = measures as [[Measured, Scenario]];
  if (bare.kind === "measure" && measures.length === 1)
    return marginOf(statisticOf(...first), findings.observation(...first), z);
  const mayBeZero = (divisor: Formula, at: Scenario): boolean => {
    const { low, high } = intervalOf(findings, divisor, at, z) ?? { low: 1, high: 1 };
    return low <= 0 && high >= 0;
  };
  const applied = operatorsIn(formula, scenario);
  if (applied.some(([{ op, args }, at]) => op === "/" && mayBeZero(args[1]!, at))) return undefined;

  const trials = measures.slice(0, 100).map((pair) => findings.observation(...pair).sample?.trials ?? GROUPS);
  const estimates = Array.from({ length: Math.min(GROUPS, ...trials) }, (_, group) =>
    findings.simulated(formula, scenario, group),
  );
  if (estimates.length < 2 || !estimates.every(isAmount)) return undefined;
  const steps = applied.some(([{ op }]) => !SMOOTH.includes(op));
  const valueOf = (instead?: Read): number => {
    const value = findings.simulated(formula, scenario, undefined, instead);
    return isAmount(value) ? floatOf(value) : NaN;
  };
  const further = moved(valueOf, measures, (measured, at) =>
    (steps ? marginOf : marginBeyondJackknife)(statisticOf(measured, at), findings.observation(measured, at), z),
  );
  const noise = steps ? 0 : jackknifeReach(estimates.map(floatOf), z);
  if (!further) return undefined;
  const limits = figureLimits(findings, formula, scenario);
  const interval = {
    low: Math.min(middle, Math.max(limits.low, middle - joinedReach(noise, further.low))),
    high: Math.max(middle, Math.min(limits.high, middle + joinedReach(noise, further.high))),
  };
  // Where it steps, the margins of its measures have allowed for practice already.
  const sets = !steps && measures.some((pair) => isPractised(findings.observation(...pair))) ? SETS : 0;
  const bySet = Array.from({ length: sets }, (_, set) =>
    findings.simulated(formula, scenario, undefined, (measured, at) => {
      const own = findings.observation(measured, at).sample?.bySet[set];
      return own && sampleStatistic(statisticOf(measured, at), own);
    }),
  );
  return withPractice(interval, middle, bySet, limits);
}

/** How far down and up a formula goes, in all, as each of its measures in turn is moved to the ends of a margin. */
export function moved(
  valueOf: (instead?: Read) => number,
  measures: readonly [Measured, Scenario][],
  margin: (measured: Measured, at: Scenario) => Interval | undefined,
): Interval | undefined {
  const middle = valueOf();
  const apart = measures.length <= MOST_MOVED_APART;
  const moves = new Map<object, { measured: Measured; margins: Map<string, Interval> }>();
  for (const [measured, at] of measures) {
    const ends = margin(measured, at);
    if (ends)
      moves.set(apart ? {} : measured, {
        measured,
        margins: (moves.get(measured)?.margins ?? new Map<string, Interval>()).set(at.key, ends),
      });
  }
  const sets = [...moves.values()];
  const gone = { low: 0, high: 0 };
  // A test of two figures may turn round only when both move.
  const pairs = sets.length <= 4 ? sets.flatMap((one, at) => sets.slice(at + 1).map((other) => [one, other])) : [];
  for (const group of [...sets.map((set) => [set]), ...pairs]) {
    const gaps = Array.from({ length: 2 ** group.length }, (_, corner) => {
      const value = valueOf((measured, at) => {
        const place = group.findIndex((set) => set.measured === measured && set.margins.has(at.key));
        return group[place]?.margins.get(at.key)![(corner >> place) & 1 ? "high" : "low"];
      });
      return value - middle;
    });
    const [down, up] = [Math.max(0, ...gaps.map((gap) => -gap)), Math.max(0, ...gaps)];
    if (Number.isNaN(down)) return undefined;
    if (group.length === 1) [gone.low, gone.high] = [gone.low + down, gone.high + up];
    else [gone.low, gone.high] = [Math.max(gone.low, down), Math.max(gone.high, up)];
  }
  return gone;
}

const ANY: Interval = { low: -Infinity, high: Infinity };
const spanning = (ends: readonly number[]): Interval =>
  ends.some(Number.isNaN) ? ANY : { low: Math.min(...ends), high: Math.max(...ends) };

/** Whether no trial can meet both of two tests, as with `a > b` and `a == b`, or `winner == "Red"` and `winner == "Draw"`. */
function exclusive(a: Expression, b: Expression): boolean {
  if (a.kind !== "binary" || b.kind !== "binary") return false;
  const [first, second] = [a.operator, b.operator];
  const thrown = (test: Expression): boolean =>
    someExpression(test, ({ kind }) => !["binary", "name", "field", "number", "label"].includes(kind));
  const alike = (side: "left" | "right"): boolean => fold(textOf(a[side].span)) === fold(textOf(b[side].span));
  if (!isComparison(first) || !isComparison(second) || thrown(a) || thrown(b) || !alike("left")) return false;
  if (alike("right")) return [-1, 0, 1].every((order) => !holdsFor(first, order) || !holdsFor(second, order));
  return first === "==" && second === "==" && a.right.kind === "label" && b.right.kind === "label";
}

/** A part of a sum, with what it is multiplied by. */
type Part = readonly [weight: number, formula: Formula, at: Scenario];

export function fixedValue(formula: Formula, at: Scenario): number {
  const value = readsTrials(formula) ? undefined : evaluate(formula, at, () => undefined);
  return isAmount(value) ? floatOf(value) : NaN;
}

function partsOf(weight: number, formula: Formula, at: Scenario): Part[] {
  if (formula.kind === "figure") {
    const scenarios = scenariosOf(formula.figure, at);
    return scenarios.flatMap((each) => partsOf(weight / scenarios.length, formula.figure.formula, each));
  }
  if (formula.kind !== "apply" || !readsTrials(formula)) return [[weight, formula, at]];
  const [{ op, args }, [a, b]] = [formula, formula.args as [Formula, Formula]];
  if (op === "+" || op === "sum") return args.flatMap((arg) => partsOf(weight, arg, at));
  if (op === "-") return [...partsOf(weight, a, at), ...partsOf(-weight, b, at)];
  if (op === "*" && !readsTrials(a)) return partsOf(weight * fixedValue(a, at), b, at);
  if ((op === "*" || op === "/") && !readsTrials(b))
    return partsOf(weight * fixedValue(b, at) ** (op === "*" ? 1 : -1), a, at);
  return [[weight, formula, at]];
}

function limitsOfPart(findings: Findings, formula: Formula, at: Scenario): Interval {
  if (formula.kind === "measure") return limitsOf(statisticOf(formula, at), findings.observation(formula, at).reach);
  if (formula.kind !== "apply" || !readsTrials(formula)) return spanning([fixedValue(formula, at)]);
  if (showsOf(formula) === "yesno") return { low: 0, high: 1 };
  const { op } = formula;
  // The side of an `if` that is not taken may have no value.
  if (op === "if") return ANY;
  const args = formula.args.map((arg) => figureLimits(findings, arg, at));
  const [a, b, c] = args as [Interval, Interval, Interval];
  const corners = (of: (x: number, y: number) => number): Interval =>
    spanning([a.low, a.high].flatMap((x) => [of(x, b.low), of(x, b.high)]));
  if (op === "*") return corners((x, y) => x * y);
  if (op === "/" && (b.low > 0 || b.high < 0)) return corners((x, y) => x / y);
  if (op === "/" && a.low >= 0 && b.low >= 0) return { low: 0, high: Infinity };
  if (op === "abs") return { low: Math.max(0, a.low, -a.high), high: Math.max(-a.low, a.high) };
  if (op === "min" || op === "max")
    return { low: Math[op](...args.map(({ low }) => low)), high: Math[op](...args.map(({ high }) => high)) };
  return op === "clamp" ? { low: b.low, high: c.high } : ANY;
}

/** What a figure can be at all, whatever the odds are. */
export function figureLimits(findings: Findings, formula: Formula, scenario: Scenario): Interval {
  // Of chances that rule each other out, only the largest share of the sum can be had.
  const groups = new Map<string, { tests: Expression[]; low: number; high: number }[]>();
  const total = { low: 0, high: 0 };
  for (const [weight, part, at] of partsOf(1, formula, scenario)) {
    const { low, high } = limitsOfPart(findings, part, at);
    const own = spanning([weight * low, weight * high]);
    const others = groups.get(at.key) ?? groups.set(at.key, []).get(at.key)!;
    const chance = part.kind === "measure" && part.is === "chance" && !part.measure.given;
    const plain = chance && !findings.observation(part, at).tally.given;
    const rival = plain && others.find(({ tests }) => tests.every((test) => exclusive(test, part.measure.values[0]!)));
    total.low += rival ? Math.min(0, own.low - rival.low) : own.low;
    total.high += rival ? Math.max(0, own.high - rival.high) : own.high;
    if (rival) Object.assign(rival, spanning([own.low, own.high, rival.low, rival.high]));
    if (rival) rival.tests.push(part.measure.values[0]!);
    else if (plain) others.push({ tests: [part.measure.values[0]!], ...own });
  }
  return spanning([total.low, total.high]);
}
