// count(…) and pool(…), which treat dice one by one where everything else takes their sum.
import { effectsOfAll, overlaps } from "../../ir/liveness.js";
import { constant, type Step, type Test } from "../../ir/program.js";
import { rollTerms } from "../../ir/steps.js";
import { slotsRead } from "../../ir/walk.js";
import { isComparison, MIRRORED } from "../../math/comparison.js";
import { fault } from "../../source/fault.js";
import { words, type Span } from "../../source/span.js";
import type { Expression, ExpressionOf } from "../../syntax/tree.js";
import { A_WHOLE, A_YESNO, COUNTED, FRACTION, LABEL, may, onlyYesNo, single, WHOLE, type Kind } from "../kinds.js";
import { joinLists } from "./collections.js";
import { gatherList, gatherTotal, walkComprehension, walkItems } from "./comprehension.js";
import { warnOfIdleExplosion } from "./dice-doubts.js";
import { readyDice, rollDice, type ReadyDice } from "./dice.js";
import { itemsOfList } from "./loops.js";
import type { Lowering, Operand } from "./lowering.js";
import {
  isSeveralDice,
  kindOf,
  lowerModifier,
  partsOfSum,
  refuseSumOrDice,
  subjectAmong,
  withSubject,
  ZERO,
  type Part,
} from "./modifiers.js";
import { mayDraw } from "./names.js";
import { needAmong, needList, needNumber } from "./needs.js";
import { inTurn, lowerAll, lowerRangeEnds } from "./operands.js";
import { arithmetic, checkTest, numberIfCell } from "./operators.js";
import { comparableRecords } from "./record-names.js";

type Binary = ExpressionOf<"binary">;

/** Unlike dice are rolled apart, and then put in one order. */
export function lowerPool(cx: Lowering, _: Expression, { args, span }: ExpressionOf<"call">): Operand {
  const pools = lowerAll(cx, args, lowerLikeDice).map((pool, at): [Operand, Span] => [pool, args[at]!.span]);
  const [all] = pools.reduce((first, second) => [cx.shallow(joinLists(cx, first, second, span)), span]);
  return args.length === 1 ? all : { ...all, term: cx.apply("sorted", [all.term], span) };
}

function lowerLikeDice(cx: Lowering, node: Expression): Operand {
  return withSubject(cx, partsOfSum(node), (subject, modifiers) => {
    if (subject.kind === "dice") return modifiedList(cx, subject, modifiers);
    throw fault(
      subject.span,
      `pool takes dice, but ${words(subject.span)} is not dice.`,
      "To put a list in order, use sorted.",
    );
  });
}

/** The right side of a count, as the test that one item is put to. */
interface Against {
  readonly operand: Operand;
  /** The far end, where it is a plain range. */
  readonly to?: Operand;
}

function lowerAgainst(cx: Lowering, test: Test, right: Expression): Against {
  const plainRange = test === "in" && right.kind === "range" && !right.step;
  const [operand, to] = inTurn(cx, plainRange ? lowerRangeEnds(cx, right) : [() => cx.lower(right)]).map((part) =>
    cx.held(part),
  );
  if (test !== "in" || to || operand!.kind.is === "bag") return { operand: operand!, to };
  return { operand: needAmong(cx, operand!, right) };
}

function testOne(cx: Lowering, node: Binary, test: Test, item: Operand, { operand, to }: Against): Operand {
  const [value, target] = comparableRecords(cx, item, operand, node.span);
  const wanted = test === "in" && "item" in target.kind ? target.kind.item : target.kind;
  const checked = numberIfCell(cx, value, wanted, node.left.span);
  checkTest(cx, node, test, checked.kind, wanted);
  const terms = [checked.term, numberIfCell(cx, target, checked.kind, node.right.span).term];
  return {
    term: to ? cx.apply("between", [...terms, to.term], node.span) : cx.apply(test, terms, node.span),
    kind: A_YESNO,
  };
}

const isHuge = (operand: Operand | undefined): boolean =>
  operand?.term.op === "value" &&
  [operand.term.value].flat().some((value) => typeof value === "number" && Math.abs(value) > 2 ** 31);

/** The one target that unmodified items can be tested against, where there is one. */
function plainTarget(
  cx: Lowering,
  node: Binary,
  test: Test,
  item: Kind,
  modifier: Operand,
  against: Against,
): Operand | undefined {
  if (item.is !== "single" || item.cells || (modifier !== ZERO && may(item, LABEL))) return undefined;
  const { operand, to } = against;
  if (to) {
    const short =
      operand.term.op === "value" &&
      to.term.op === "value" &&
      (to.term.value as number) - (operand.term.value as number) < 1000;
    if (!short || may(item, FRACTION) || may(modifier.kind, FRACTION)) return undefined;
    checkTest(cx, node, test, item, operand.kind);
    const ends = [operand, to].map((end) => arithmetic(cx, "-", end, modifier, node.span).term);
    return { term: cx.apply("range", [...ends, constant(1)], node.span), kind: operand.kind };
  }
  if (modifier !== ZERO && test === "in") return undefined;
  const target = numberIfCell(cx, operand, item, node.right.span);
  checkTest(cx, node, test, item, test === "in" && "item" in target.kind ? target.kind.item : target.kind);
  return modifier === ZERO ? target : arithmetic(cx, "-", needNumber(cx, target, node.right.span), modifier, node.span);
}

function countPairs(cx: Lowering, node: Binary, test: Test, ours: Operand, theirs: Operand): Operand {
  const [left, right] = [needList(cx, ours, node.left), needList(cx, theirs, node.right)];
  if (ours.kind.is === "bag") throw fault(node.span, "A bag has no order, so it cannot be paired off with a list.");
  checkTest(cx, node, test, left.item, right.item);
  return { term: cx.apply("pairs", [left.term, right.term], node.span, { test }), kind: A_WHOLE };
}

/** Whether some steps only work something out, as a rule for a target number does, and leave a roll's terms alone. */
function mayGoFirst(steps: readonly Step[], roll: ReadyDice["roll"]): boolean {
  const { chance, chooses, records, escapes, writes } = effectsOfAll(steps);
  const read = slotsRead(rollTerms({ ...roll, slot: 0, read: "pool" }));
  return !(chance || chooses || records || escapes.size > 0 || overlaps(writes, read));
}

function countSubject(
  cx: Lowering,
  node: Binary,
  test: Test,
  subject: Expression,
  modifiers: readonly Part[],
): Operand {
  const { right, span } = node;
  cx.book.labels.soughtElsewhere.add(node.left);
  const rightParts = partsOfSum(right);
  const paired =
    test !== "in" && rightParts.some((part) => part.node.kind !== "number" && kindOf(cx, part.node).is === "list");
  const dice: ReadyDice | undefined = subject.kind === "dice" ? readyDice(cx, subject) : undefined;
  if (dice && paired) refuseSumOrDice(cx, [subject]);
  const streamed = subject.kind === "comprehension" && !paired && !mayDraw(cx, subject);
  // Dice are counted as they are rolled, unless a later roll or draw must come after them.
  const [[modifier, against], after] = cx.apart((): [Operand, Against] => [
    lowerModifier(cx, modifiers),
    paired
      ? { operand: withSubject(cx, rightParts, (list, more) => modifiedList(cx, list, more)) }
      : lowerAgainst(cx, test, right),
  ]);
  const inOrder = dice ? !mayGoFirst(after, dice.roll) : after.some((step) => step.do !== "set");
  const early = dice
    ? inOrder
      ? rollDice(cx, dice, "pool")
      : undefined
    : streamed && !inOrder
      ? undefined
      : cx.lower(subject);
  const items = early && after.length > 0 ? cx.held(early) : early;
  cx.emitAll(after);
  const modified = (item: Operand): Operand =>
    modifier === ZERO ? item : arithmetic(cx, "+", needNumber(cx, item, subject.span), modifier, span);
  const asList = (): Operand => items ?? rollDice(cx, dice!, "pool");
  const walk =
    streamed && !items ? walkComprehension(cx, subject) : walkItems(cx, () => itemsOfList(cx, asList(), subject), span);
  if (paired) {
    const ours = modifier === ZERO ? asList() : gatherList(cx, (take) => walk((item) => take(modified(item))), span);
    return countPairs(cx, node, test, ours, against.operand);
  }
  const item = dice?.face ?? (items && "item" in items.kind ? items.kind.item : undefined);
  // Near the limit on numbers, adding the modifier to an item may pass it where taking it from the target does not, or the reverse.
  const nearLimit = modifier !== ZERO && [modifier, against.operand, items].some(isHuge);
  const target = item && !nearLimit && plainTarget(cx, node, test, item, modifier, against);
  if (!target) return gatherTotal(cx, walk, (each) => testOne(cx, node, test, modified(each), against), span);
  if (dice) warnOfIdleExplosion(cx, subject, dice.roll, test, target.term);
  if (!items) return rollDice(cx, dice!, { test, target: target.term });
  return { term: cx.apply("count", [items.term, target.term], span, { test }), kind: A_WHOLE };
}

function modifiedList(cx: Lowering, node: Expression, modifiers: readonly Part[]): Operand {
  const list = node.kind === "dice" ? rollDice(cx, readyDice(cx, node), "pool") : cx.held(cx.lower(node));
  if (modifiers.length === 0) return list;
  const modifier = lowerModifier(cx, modifiers);
  const walk = walkItems(cx, () => itemsOfList(cx, list, node), node.span);
  return gatherList(
    cx,
    (take) => walk((item) => take(arithmetic(cx, "+", needNumber(cx, item, node.span), modifier, node.span))),
    node.span,
  );
}

export function lowerCount(cx: Lowering, node: Expression): Operand {
  return { term: lowerCounting(cx, node).term, kind: single(WHOLE | COUNTED) };
}

function lowerCounting(cx: Lowering, node: Expression): Operand {
  if (node.kind !== "binary" || !(isComparison(node.operator) || node.operator === "in")) {
    const kind = node.kind === "binary" || node.kind === "unary" ? undefined : kindOf(cx, node);
    if (kind?.is === "list" && onlyYesNo(kind.item))
      return { term: cx.apply("count", [cx.lower(node).term, constant(1)], node.span, { test: "==" }), kind: A_WHOLE };
    if (node.kind === "dice" && node.adds?.target) {
      const spaced = words(node.span).replace(
        /(xo?)([<>=≤≥]*)(?=[\d(])/i,
        (_, x: string, sign: string) => `${x} ${sign.replace(/^=?$/, "==")} `,
      );
      throw fault(
        node.span,
        `With no space, ${words(node.span)} says which faces add a die, so there is no test to count by.`,
        `Write count(${spaced}).`,
      );
    }
    const mend = "Write count(5d6 >= 4) or count(xs in [5, 6]). For how many items there are, use len.";
    throw fault(node.span, "count needs one test to put each die or item to.", mend);
  }
  const { operator, left, right } = node;
  const several = (side: Expression): boolean => {
    const parts = partsOfSum(side);
    const subject = parts[subjectAmong(cx, parts)]?.node;
    return subject !== undefined && (subject.kind !== "dice" || isSeveralDice(subject));
  };
  refuseSumOrDice(cx, subjectAmong(cx, partsOfSum(left)) < 0 && operator !== "in" ? [] : [right]);
  // The things to count may stand on the right, as in count(4 <= 5d6).
  const turned = operator !== "in" && !several(left) && several(right);
  const [test, sides]: [Test, Binary] = turned
    ? [MIRRORED[operator], { ...node, left: right, right: left }]
    : [operator, node];
  if (turned) refuseSumOrDice(cx, [left]);
  return withSubject(cx, partsOfSum(sides.left), (subject, modifiers) =>
    countSubject(cx, sides, test, subject, modifiers),
  );
}
