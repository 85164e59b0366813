// Splits a sum such as `5d6 + 1` into the dice or list to go through, and what modifies each of them.
import { constant } from "../../ir/program.js";
import { fault } from "../../source/fault.js";
import { spanning, words } from "../../source/span.js";
import type { Expression } from "../../syntax/tree.js";
import { someExpression } from "../../syntax/walk.js";
import { A_WHOLE, kindText, type Kind } from "../kinds.js";
import type { Lowering, Operand } from "./lowering.js";
import { lowerNumber } from "./operands.js";
import { arithmetic } from "./operators.js";
import { diceCellsOf, forEachCell } from "./records.js";

/** One part of a sum, with the sign before it. */
export interface Part {
  readonly node: Expression;
  readonly sign: "+" | "-";
}

export const ZERO: Operand = { term: constant(0), kind: A_WHOLE };

export function partsOfSum(node: Expression): Part[] {
  if (node.kind !== "binary" || (node.operator !== "+" && node.operator !== "-")) return [{ node, sign: "+" }];
  return [...partsOfSum(node.left), { node: node.right, sign: node.operator }];
}

const isOne = (node: Expression | undefined): boolean =>
  node?.kind === "number" && node.value.top === 1n && node.value.bottom === 1n;

export function isSeveralDice(node: Expression): boolean {
  if (node.kind !== "dice" || (!node.adds && (!node.count || isOne(node.count)))) return false;
  return !(node.keep?.how.startsWith("k") && isOne(node.keep.count));
}

/** The first dice in an expression that could be read as their sum or one by one. A call says which it means. */
function severalDiceIn(cx: Lowering, node: Expression): Expression | undefined {
  if (isSeveralDice(node) || diceCellsOf(cx, node).some((cell) => someExpression(cell, isSeveralDice))) return node;
  if (node.kind === "binary") return severalDiceIn(cx, node.left) ?? severalDiceIn(cx, node.right);
  return node.kind === "unary" ? severalDiceIn(cx, node.operand) : undefined;
}

export function refuseSumOrDice(cx: Lowering, nodes: readonly Expression[]): void {
  const dice = nodes.map((node) => severalDiceIn(cx, node)).find((found) => found !== undefined);
  if (!dice) return;
  const text = words(dice.span);
  const highest = dice.kind === "dice" ? `${text}kh1` : `max(pool(${text}))`;
  const mend = `Write sum(${text}) for the total, ${highest} for the highest, or pool(…) on both sides to pair the dice off.`;
  throw fault(dice.span, `Here ${text} could mean its sum or its single dice.`, mend);
}

/** Lowers something only to learn its kind. */
export function kindOf(cx: Lowering, node: Expression): Kind {
  const flow = cx.flow;
  cx.flow = flow.fork(false);
  const [{ kind }] = cx.apart(() => cx.lower(node));
  cx.flow = flow;
  return kind;
}

/** Which part of a sum holds the things to go through; the rest is their modifier. */
export function subjectAmong(cx: Lowering, parts: readonly Part[]): number {
  const tests: ((node: Expression) => boolean)[] = [
    (node) => isSeveralDice(node) || diceCellsOf(cx, node).length > 0,
    (node) =>
      node.kind === "comprehension" || (node.kind !== "dice" && node.kind !== "number" && "item" in kindOf(cx, node)),
    (node) => node.kind === "dice",
  ];
  for (const test of tests) {
    const at = parts.findIndex(({ node, sign }) => sign === "+" && test(node));
    if (at >= 0) return at;
  }
  return -1;
}

/** A list that is added to the subject is joined to it, and is no modifier. */
function withListsJoined(cx: Lowering, subject: Expression, others: Part[]): [Expression, Part[]] {
  const isList = (node: Expression): boolean =>
    node.kind !== "dice" && node.kind !== "number" && kindOf(cx, node).is === "list";
  const lists =
    others.length > 0 && isList(subject) ? others.filter(({ node, sign }) => sign === "+" && isList(node)) : [];
  const whole = lists.reduce(
    (left, { node: right }): Expression => ({
      kind: "binary",
      operator: "+",
      left,
      right,
      span: spanning(left.span, right.span),
    }),
    subject,
  );
  return [whole, others.filter((part) => !lists.includes(part))];
}

/** Hands `use` the dice or list in a sum and the parts that modify it, once for each record where a cell holds the dice. */
export function withSubject(
  cx: Lowering,
  parts: readonly Part[],
  use: (subject: Expression, modifiers: Part[]) => Operand,
): Operand {
  const at = subjectAmong(cx, parts);
  if (at < 0) {
    const { node } = parts[0]!;
    const buried = parts.find((part) => severalDiceIn(cx, part.node));
    if (buried)
      throw fault(
        buried.node.span,
        "Only a number added to the dice, or taken from them, applies to each die.",
        "For more, go through the pool: [die * 2 for die in pool(3d6)].",
      );
    const mend = "A name set to dice holds their sum: set it to pool(5d6) to keep the single dice.";
    throw fault(
      node.span,
      `This needs dice, a list or a bag, but ${words(node.span)} is ${kindText(kindOf(cx, node))}.`,
      mend,
    );
  }
  const [subject, modifiers] = withListsJoined(cx, parts[at]!.node, parts.toSpliced(at, 1));
  if (subject.kind === "field" && diceCellsOf(cx, subject).length > 0)
    return forEachCell(cx, subject, (cell) => withSubject(cx, [...partsOfSum(cell), ...modifiers], use));
  refuseSumOrDice(
    cx,
    modifiers.map(({ node }) => node),
  );
  const added = subject.kind === "dice" && modifiers.find(({ node, sign }) => sign === "+" && node.kind === "dice");
  if (added) {
    const [extra, dice] = [words(added.node.span), words(subject.span)];
    throw fault(
      added.node.span,
      `${extra} could be one more die beside ${dice}, or a modifier to each of those.`,
      `For a pool of mixed dice, write pool(${dice}, ${extra}). For a modifier, give the roll a name first.`,
    );
  }
  return use(subject, modifiers);
}

export function lowerModifier(cx: Lowering, modifiers: readonly Part[]): Operand {
  return modifiers.reduce(
    (total, { node, sign }) => cx.held(arithmetic(cx, sign, total, lowerNumber(cx, node), node.span)),
    ZERO,
  );
}
