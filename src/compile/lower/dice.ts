import { settleDice } from "../../ir/dice.js";
import { constant, inSlot, type Roll, type Term } from "../../ir/program.js";
import { rollTerms } from "../../ir/steps.js";
import { isLabel, isList, isWhole, type Value } from "../../ir/values.js";
import { D66_ROLLS } from "../../math/band.js";
import { fault } from "../../source/fault.js";
import { words, type Span } from "../../source/span.js";
import type { ExpressionOf } from "../../syntax/tree.js";
import {
  A_WHOLE,
  isUnseen,
  kindText,
  LABEL,
  listOf,
  may,
  numberFrom,
  onlyLabel,
  ROLLED,
  single,
  WHOLE,
  type Kind,
} from "../kinds.js";
import { gatherList, walkList } from "./comprehension.js";
import { warnOfRolledSides } from "./dice-doubts.js";
import { display } from "./display.js";
import type { Lowering, Operand } from "./lowering.js";
import { needList, needNumber } from "./needs.js";
import { inTurn, lowerNumber } from "./operands.js";

type DiceNode = ExpressionOf<"dice">;

const D66_FACES = D66_ROLLS.flatMap(({ from }) => [0, 1, 2, 3, 4, 5].map((units) => from + units));
const A_ROLL = single(WHOLE | ROLLED);
const MOST_RAISED = 1000;

/** Dice with their terms lowered, not yet rolled. */
export interface ReadyDice {
  readonly roll: Omit<Roll, "slot" | "read">;
  readonly face: Kind;
  /** The least that each die counts as, where that is not in its faces already. */
  readonly floor?: Operand;
}

function lowerDie(cx: Lowering, die: DiceNode["die"]): Operand {
  if (die === "d66") return { term: constant(D66_FACES), kind: listOf(A_WHOLE) };
  const operand = cx.lower(die);
  // A bag gives a face for each token, and is left as it was.
  return "item" in operand.kind ? needList(cx, operand, die) : needNumber(cx, operand, die.span);
}

/** The highest face of a die. */
function topOf(cx: Lowering, { term, kind }: Operand, span: Span): Term {
  // A die that cannot explode is refused as such when it is rolled.
  const faces = term.op === "value" && isList(term.value) ? term.value : undefined;
  if (faces && (faces.length === 0 || faces.some((face) => isLabel(face) || isList(face)))) return constant(0);
  return kind.is === "list" ? cx.apply("greatest", [term], span) : term;
}

/** The faces of a known die, each raised to a known floor. */
function raisedFaces(die: Term, floor: Term): Term | undefined {
  if (die.op !== "value" || floor.op !== "value" || !isWhole(floor.value)) return undefined;
  const sides = isWhole(die.value) && (die.value as number) <= MOST_RAISED ? (die.value as number) : 0;
  const faces = isList(die.value) ? die.value : Array.from({ length: sides }, (_, at) => at + 1);
  const raised = (face: Value): number => Math.max(face as number, floor.value as number);
  return faces.length > 0 && faces.every(isWhole) ? constant(faces.map(raised)) : undefined;
}

export function readyDice(cx: Lowering, node: DiceNode): ReadyDice {
  const { reroll, adds, floor, keep, explode, span } = node;
  const one: Operand = { term: constant(1), kind: A_WHOLE };
  const [count, die, target, adding, least, kept] = inTurn(cx, [
    () => (node.count ? lowerNumber(cx, node.count) : one),
    () => lowerDie(cx, node.die),
    () => (!reroll ? one : reroll.test === "==" ? cx.lower(reroll.target) : lowerNumber(cx, reroll.target)),
    () => (adds?.target ? lowerNumber(cx, adds.target) : one),
    () => (floor ? cx.held(lowerNumber(cx, floor)) : one),
    () => (keep ? lowerNumber(cx, keep.count) : one),
  ]) as [Operand, Operand, Operand, Operand, Operand, Operand];
  warnOfRolledSides(cx, node);
  const written = die.kind.is === "list" ? die.kind.item : A_ROLL;
  const face =
    written.is === "single" && !onlyLabel(written) && !isUnseen(written) ? single(written.may | ROLLED) : written;
  if (reroll && (target.kind.is !== "single" || (onlyLabel(target.kind) ? !may(face, LABEL) : onlyLabel(face))))
    throw fault(
      reroll.target.span,
      `These dice never show ${words(reroll.target.span)}, which is ${kindText(target.kind)}.`,
      "To reroll several faces, write ro<3 or ro>4.",
    );
  const raised = floor && !reroll && !explode && !adds ? raisedFaces(die.term, least.term) : undefined;
  const roll: ReadyDice["roll"] = {
    do: "roll",
    count: count.term,
    die: raised ?? die.term,
    reroll: reroll && { ...reroll, target: target.term },
    explode,
    adds: adds && { ...adds, target: adds.target || face.is !== "single" ? adding.term : topOf(cx, die, span) },
    keep: keep && { how: keep.how, count: kept.term },
    span,
  };
  return floor && !raised
    ? { roll, face: face.is === "single" ? numberFrom(face, least.kind) : face, floor: least }
    : { roll, face };
}

type Way = Exclude<Roll["read"], "face">;

/** Raising the dice changes neither their order nor which are kept, so it is done last. */
function rollRaised(cx: Lowering, { floor, ...dice }: ReadyDice, way: Way): Operand {
  const { span } = dice.roll;
  const pool = rollDice(cx, dice, "pool");
  const raised = (die: Operand): Operand => ({
    term: cx.apply("max", [needNumber(cx, die, span).term, floor!.term], span),
    kind: dice.face,
  });
  const list = gatherList(cx, (take) => walkList(cx, pool, span)((die) => take(raised(die))), span);
  if (way === "pool") return list;
  return way === "sum"
    ? { term: cx.apply("sum", [list.term], span), kind: dice.face }
    : { term: cx.apply("count", [list.term, way.target], span, { test: way.test }), kind: A_WHOLE };
}

export function rollDice(cx: Lowering, dice: ReadyDice, way: Way): Operand {
  if (dice.floor) return rollRaised(cx, dice, way);
  const { roll, face } = dice;
  const lone = way === "sum" && !roll.keep && !roll.adds && roll.count.op === "value" && roll.count.value === 1;
  if (face.is !== "single" && (roll.reroll || roll.explode || roll.adds || roll.keep || (way === "sum" && !lone)))
    throw fault(
      roll.span,
      `Each face of these dice is ${kindText(face)}, so they cannot be added, rerolled or ranked.`,
      "Roll one at a time, or use pool.",
    );
  const kind = lone ? face : way === "pool" ? listOf(face) : way === "sum" ? numberFrom(face) : A_WHOLE;
  const step: Roll = { ...roll, slot: cx.newSlot(kind), read: lone ? "face" : way, face: display(cx, face) };
  const terms = rollTerms(step).slice(0, -1);
  const values = terms.flatMap((term) => (term.op === "value" ? [term.value] : []));
  if (values.length === terms.length && cx.flow.live && cx.certain)
    settleDice({ span: step.span, labels: cx.book.labels.texts }, step, values);
  cx.emit(step);
  return { term: inSlot(step.slot), kind };
}

export function lowerDice(cx: Lowering, node: DiceNode, way: "sum" | "pool"): Operand {
  return rollDice(cx, readyDice(cx, node), way);
}
