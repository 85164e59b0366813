// The tables that `fit` tries, and how far each falls short.
import type { Formula } from "../formula.js";
import { floatOf, isAmount, TESTS, compareAmounts, type Quantity } from "../quantity.js";
import { readsTrials } from "./condition.js";

/**
 * Every way of placing the edges between rows on some faces, each row keeping one, in order of total movement from
 * `start` and then lowest edges first. An edge is the number of faces before it. The array is reused.
 */
export function* edgesByMovement(start: readonly number[], faces: number): Generator<readonly number[], void, void> {
  const edges = [...start];
  const highest = (at: number): number => faces - start.length + at;
  const reach = start.map((edge, at) => Math.max(Math.abs(edge - at - 1), Math.abs(highest(at) - edge)));
  const reachAfter = reach.map((_, at) => reach.slice(at + 1).reduce((sum, most) => sum + most, 0));
  function* place(at: number, left: number): Generator<readonly number[], void, void> {
    if (at === start.length) return yield edges;
    const [from, least] = [start[at]!, left - reachAfter[at]!];
    for (
      let edge = Math.max((edges[at - 1] ?? 0) + 1, from - left);
      edge <= Math.min(highest(at), from + left);
      edge++
    ) {
      // What the later edges cannot take up, this one must.
      if (Math.abs(edge - from) < least) edge = from + least - 1;
      else {
        edges[at] = edge;
        yield* place(at + 1, left - Math.abs(edge - from));
      }
    }
  }
  for (let movement = 0; movement <= (reach[0] ?? 0) + (reachAfter[0] ?? 0); movement++) yield* place(0, movement);
}

/** The shortfall of a target missed by a hair, as a strict one met with equality is. */
const HAIR = 1e-9;

/** Zero where a condition holds; else the sum of its targets' shortfalls, each as a share of its target. */
export function shortfall(formula: Formula, valueOf: (part: Formula) => Quantity | undefined, denied = false): number {
  if (formula.kind === "apply" && formula.op === "not") return shortfall(formula.args[0]!, valueOf, !denied);
  if (formula.kind === "apply" && (formula.op === "and" || formula.op === "or")) {
    const [a, b] = [shortfall(formula.args[0]!, valueOf, denied), shortfall(formula.args[1]!, valueOf, denied)];
    return (formula.op === "and") !== denied ? a + b : Math.min(a, b);
  }
  const test = formula.kind === "apply" ? TESTS.get(formula.op) : undefined;
  const [left, right] = test && formula.kind === "apply" ? formula.args.map(valueOf) : [];
  if (!test || formula.kind !== "apply" || !isAmount(left) || !isAmount(right)) {
    const value = valueOf(formula);
    return isAmount(value) && floatOf(value) >= 1 !== denied ? 0 : 1;
  }
  if (test(compareAmounts(left, right)) !== denied) return 0;
  const target = Math.abs(floatOf(readsTrials(formula.args[0]!) ? right : left));
  return Math.max(HAIR, Math.abs(floatOf(left) - floatOf(right)) / (target || 1));
}
