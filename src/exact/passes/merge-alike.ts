// Where a rule only asks whether a card is an ace, 52 cards are 4 of one kind and 48 of another.
import { itemOf, within } from "../../ir/bounds/bounds.js";
import type { RangeAnalysis } from "../../ir/bounds/range-analysis.js";
import { Interpreter, type Evaluate } from "../../ir/interpret.js";
import { constant, type Roll, type Step } from "../../ir/program.js";
import { withBlocks } from "../../ir/steps.js";
import { DistinctValues } from "../../ir/value-index.js";
import { inOrder, isBag, isLabel, isList, type Bag, type List, type Value } from "../../ir/values.js";
import { allSteps } from "../../ir/walk.js";
import { OddsError } from "../../source/fault.js";
import type { Budget } from "../budget.js";
import { Gathered } from "../dice/die.js";
import { isFused } from "../fusion.js";
import { FLOATS } from "../states/weights.js";
import { probesOf } from "./follow-tokens.js";

/** With fewer kinds than this there is too little to gain. */
const FEWEST_KINDS = 4;
const MOST_SIDES = 1000;

/** Whether every throw of a roll stands as it falls, and reaches the steps after it as a face. */
function isPlainRoll({ count, read, reroll, explode, adds, keep }: Roll): boolean {
  const alone = read === "face" || (read === "sum" && count.op === "value" && count.value === 1 && !keep);
  return !reroll && !explode && !adds && (alone || read === "pool");
}

/** A die's faces, lowest first. One that is left alone has none. */
function facesOf(die: Value): List {
  // A pool's labels stand in face order, which sorting would lose.
  if (isList(die)) return die.some(isLabel) ? [] : die.toSorted(inOrder);
  const sides = Number.isInteger(die) && (die as number) <= MOST_SIDES ? (die as number) : 0;
  return Array.from({ length: sides }, (_, at) => at + 1);
}

function bagOfStandIns({ counts }: Bag, standIns: List): Bag {
  const kinds = new Gathered(FLOATS);
  standIns.forEach((token, at) => kinds.add(token, counts[at]!));
  return { tokens: kinds.values, counts: kinds.weights };
}

/**
 * Puts one token or face in place of all those that the steps cannot tell from it. A single die is only worth the trouble
 * in a slice that `buildsLists`, or did so before they were folded.
 */
export function withAlikeMerged(
  steps: readonly Step[],
  ranges: RangeAnalysis,
  labels: readonly string[],
  budget: Budget,
  buildsLists: boolean,
): readonly Step[] {
  const all = allSteps(steps);
  const interpreter = new Interpreter(labels);
  // A sweep finds for itself which faces are alike.
  const swept = (step: Step): boolean => isFused(step) && step.fused.by !== "listed";
  const mergeIn = (block: readonly Step[]): Step[] =>
    block.map((step) => (swept(step) ? step : withBlocks(merged(step), mergeIn)));
  return mergeIn(steps);

  function merged(step: Step): Step {
    if (step.do === "set" && step.value.op === "value" && isBag(step.value.value)) {
      const bag = step.value.value;
      const standIns = standInsFor(step.slot, bag.tokens, false);
      return standIns ? { ...step, value: constant(bagOfStandIns(bag, standIns)) } : step;
    }
    if (step.do !== "roll" || !(step.read === "pool" || buildsLists) || !isPlainRoll(step)) return step;
    const standIns = (die: Value): List | undefined => standInsFor(step.slot, facesOf(die), step.read === "pool");
    if (step.die.op === "value") return { ...step, die: constant(standIns(step.die.value) ?? step.die.value) };
    // A die of one of a few sizes, as in `d(sides[i])`, looks up its faces.
    const bounds = ranges.bounds(step.die);
    const largest = within(bounds, 1, MOST_SIDES) && bounds.few && standIns(bounds.high);
    if (!largest) return step;
    const dice = largest.map((_, at) => (bounds.few!.includes(at + 1) ? largest.slice(0, at + 1) : at + 1));
    return { ...step, die: { op: "item", args: [constant(dice), step.die], span: step.span } };
  }

  /** For each of some tokens in order, the first that cannot be told from it. Gives `undefined` if all differ. */
  function standInsFor(slot: number, tokens: List, sorted: boolean): List | undefined {
    if (tokens.length < FEWEST_KINDS || itemOf(ranges.slots[slot]!).item || tokens.some(isList)) return undefined;
    budget.spend(all.length / 4);
    const { asked, ranked } = probesOf(slot, all, ranges);
    if (asked.some(({ op }) => op === "slot")) return undefined;
    const questions = asked.map((term) => interpreter.term(term));
    const [kinds, firsts] = [new DistinctValues(), [] as Value[]];
    let before = -1;
    const standIns = tokens.map((token, at) => {
      const kind = kinds.numberOf(answers(questions, token));
      const gap = ranked && (token as number) - (tokens[at - 1] as number) > 1;
      if (gap || ((sorted || ranked) && kind !== before)) firsts[kind] = token;
      before = kind;
      return (firsts[kind] ??= token);
    });
    return standIns.some((standIn, at) => standIn !== tokens[at]) ? standIns : undefined;
  }

  function answers(questions: readonly Evaluate[], token: Value): List {
    interpreter.begin();
    try {
      return [Number(isLabel(token)), ...questions.map((answer) => answer([token]))];
    } catch (error) {
      if (!(error instanceof OddsError)) throw error;
      // The token is merged with no other, so that the fault, if it is ever reached, names it.
      return [-1, token];
    } finally {
      budget.spend(questions.length / 4 + interpreter.steps);
    }
  }
}
