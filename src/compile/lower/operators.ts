import { effectsOfAll } from "../../ir/liveness.js";
import type { Test } from "../../ir/program.js";
import { isComparison, type Comparison } from "../../math/comparison.js";
import { fault, type OddsError } from "../../source/fault.js";
import { words, type Span } from "../../source/span.js";
import type { Arithmetic, Expression, ExpressionOf } from "../../syntax/tree.js";
import {
  A_YESNO,
  FRACTION,
  isUnseen,
  kindText,
  LABEL,
  may,
  numberFrom,
  NUMERIC,
  PERCENT,
  ROLLED,
  single,
  WHOLE,
  type Kind,
} from "../kinds.js";
import { choose, yesNo } from "./branches.js";
import { joinLists, joins } from "./collections.js";
import { warnOfOneRollForAll, warnOfSureTotal } from "./dice-doubts.js";
import type { Lowering, Operand } from "./lowering.js";
import { needAmong, needList, needNumber, needYesNo } from "./needs.js";
import { inPair, inTurn, lowerNumber, lowerRangeEnds, lowerTest } from "./operands.js";
import { isAmong } from "./record-lists.js";
import { comparableRecords } from "./record-names.js";
import { hasKeyword, warnOfKeyword } from "./rosters.js";

type Binary = ExpressionOf<"binary">;

export function arithmetic(cx: Lowering, operator: Arithmetic, a: Operand, b: Operand, span: Span): Operand {
  const term = cx.apply(operator, [a.term, b.term], span);
  const rolled = may(a.kind, ROLLED) || may(b.kind, ROLLED);
  if (operator === "+" || operator === "-") {
    const [die, share] = may(a.kind, PERCENT) ? [b, a] : [a, b];
    refusePercentAgainstDie(die.kind, share.kind, span);
    return { term, kind: numberFrom(a.kind, b.kind) };
  }
  // A share of something, as 50% * strength, is no longer a percentage.
  const fraction = operator === "/" || may(a.kind, FRACTION) || may(b.kind, FRACTION);
  return { term, kind: single(WHOLE | (fraction ? FRACTION : 0) | (rolled ? ROLLED : 0)) };
}

function refusePercentAgainstDie(die: Kind, share: Kind, span: Span): void {
  if (!may(share, PERCENT) || !may(die, ROLLED) || may(die, FRACTION | PERCENT)) return;
  const reason = "% means hundredths, so this sets a die roll against a number like 0.3, not 30.";
  throw fault(span, reason, "Drop the %, as in d100 <= 30, or write flip(30%).");
}

/** Whether values of two kinds can ever be equal. */
function canMatch(a: Kind, b: Kind): boolean {
  if (isUnseen(a) || isUnseen(b)) return true;
  if (a.is === "single" && b.is === "single")
    return (may(a, NUMERIC) && may(b, NUMERIC)) || (may(a, LABEL) && may(b, LABEL));
  if (a.is === "list" && b.is === "list") return canMatch(a.item, b.item);
  if (a.is === "record" && b.is === "record") return a.sheet === b.sheet;
  return a.is === "rule" && b.is === "rule";
}

function mismatch(cx: Lowering, node: Binary, left: Kind, right: Kind): OddsError {
  const described = (side: Expression, kind: Kind): string => {
    const declared = side.kind === "name" ? cx.book.inputs.get(side.name.key) : undefined;
    const what = side === node.right && node.operator === "in" ? "holds" : "is";
    return `${declared ? `the input ${declared.item.name.text}` : words(side.span)} ${what} ${kindText(kind)}`;
  };
  const unquoted = [node.right, node.left].find(
    (side) => side.kind === "name" && cx.book.labels.mentions(side.name.text),
  );
  const mend = [left, right].some((kind) => "item" in kind)
    ? "To test the items of a list, use count(…) or in."
    : unquoted && `For the label, put it in quotes: "${words(unquoted.span)}".`;
  return fault(
    node.span,
    `These can never match: ${described(node.left, left)}, and ${described(node.right, right)}.`,
    mend,
  );
}

/**
 * Checks that one value, or each of a list's items, can be put to a test. For `in`, `right` is the kind of the items.
 */
export function checkTest(cx: Lowering, node: Binary, test: Test, left: Kind, right: Kind): void {
  refusePercentAgainstDie(left, right, node.span);
  refusePercentAgainstDie(right, left, node.span);
  const ranks = test !== "==" && test !== "!=" && test !== "in";
  const singles = left.is === "single" && right.is === "single";
  if (ranks && !singles) {
    const other = left.is === "single" ? right : left;
    throw fault(
      node.span,
      `${test} compares two numbers, but one side is ${kindText(other)}.`,
      "item" in other ? "To test each item, use count(…)." : undefined,
    );
  }
  if (!singles && !canMatch(left, right)) throw mismatch(cx, node, left, right);
  if (!ranks) return cx.suspect(node.span, canMatch(left, right), () => mismatch(cx, node, left, right));
  const numeric = (kind: Kind): boolean => isUnseen(kind) || may(kind, NUMERIC);
  cx.suspect(node.span, (numeric(left) && numeric(right)) || !cx.flow.live, () =>
    fault(node.span, `Labels have no order, so ${test} cannot compare them.`, "Labels take only ==, != and in."),
  );
}

/** A sheet's cell that is tested against a number must hold one. */
export function numberIfCell(cx: Lowering, side: Operand, other: Kind, span: Span): Operand {
  const fromCell = side.kind.is === "single" && side.kind.cells !== undefined;
  return fromCell && may(other, NUMERIC) && !may(other, LABEL) ? needNumber(cx, side, span) : side;
}

export function compare(cx: Lowering, node: Binary, test: Comparison, first: Operand, second: Operand): Operand {
  warnOfKeyword(cx, first, second, node);
  warnOfKeyword(cx, second, first, node);
  warnOfSureTotal(cx, node, test, first, second);
  const [a, b] = comparableRecords(cx, first, second, node.span);
  const ranks = test !== "==" && test !== "!=";
  const left = numberIfCell(cx, a, ranks ? A_YESNO : b.kind, node.left.span);
  const right = numberIfCell(cx, b, ranks ? A_YESNO : a.kind, node.right.span);
  checkTest(cx, node, test, left.kind, right.kind);
  return { term: cx.apply(test, [left.term, right.term], node.span), kind: A_YESNO };
}

function lowerMembership(cx: Lowering, node: Binary, value: Operand): Operand {
  const { right, span } = node;
  if (right.kind === "range" && !right.step) {
    const [item, from, to] = inTurn(cx, [() => value, ...lowerRangeEnds(cx, right)]) as [Operand, Operand, Operand];
    const checked = numberIfCell(cx, item, from.kind, node.left.span);
    checkTest(cx, node, "in", checked.kind, from.kind);
    return { term: cx.apply("between", [checked.term, from.term, to.term], span), kind: A_YESNO };
  }
  const [sought, place] = inPair(
    cx,
    () => value,
    () => cx.lower(right),
  );
  if (place.kind.is !== "single" || !place.kind.cells) cx.book.labels.soughtElsewhere.add(node.left);
  if (may(place.kind, LABEL) && may(sought.kind, LABEL)) return hasKeyword(cx, sought, place, node);
  const cells = place.parts ?? ("item" in place.kind ? [{ kind: place.kind.item }] : []);
  for (const cell of cells) warnOfKeyword(cx, sought, cell, node);
  // A record would be taken for its name below, and then be refused as a label.
  if (place.kind.is === "record") needList(cx, place, right);
  const [item, among] = comparableRecords(cx, sought, place, span);
  const { term, item: items } =
    among.kind.is === "bag" ? { ...among, item: among.kind.item } : needAmong(cx, among, right);
  const checked = numberIfCell(cx, item, items, node.left.span);
  checkTest(cx, node, "in", checked.kind, items);
  return { term: isAmong(cx, checked, { term, kind: among.kind }, span), kind: A_YESNO };
}

/** The steps for its `left` side begin at `start`. */
function lowerLink(cx: Lowering, node: Binary, left: Operand, start: number): Operand {
  const { operator, right, span } = node;
  if (operator === "and" || operator === "or") {
    const rest = (): Operand => ({ term: lowerTest(cx, right), kind: A_YESNO });
    const test = needYesNo(left, node.left.span);
    return operator === "and"
      ? choose(cx, test, rest, () => yesNo(false), span)
      : choose(cx, test, () => yesNo(true), rest, span);
  }
  if (operator === "in") return lowerMembership(cx, node, left);
  if (isComparison(operator))
    return compare(
      cx,
      node,
      operator,
      ...inPair(
        cx,
        () => left,
        () => cx.lower(right),
      ),
    );
  if (operator === "+" && (left.kind.is === "list" || isUnseen(left.kind))) {
    const [a, b] = inPair(
      cx,
      () => left,
      () => cx.lower(right),
    );
    if (joins(a, b)) return joinLists(cx, [a, node.left.span], [b, right.span], span);
    return arithmetic(cx, operator, needNumber(cx, a, node.left.span), needNumber(cx, b, right.span), span);
  }
  const [checked, middle] = [needNumber(cx, left, node.left.span), cx.steps.length];
  const [a, b] = inPair(
    cx,
    () => checked,
    () => lowerNumber(cx, right),
  );
  const throws = (from: number, to?: number): boolean => effectsOfAll(cx.steps.slice(from, to)).chance;
  if (operator === "*")
    warnOfOneRollForAll(cx, node, { ...a, throws: throws(start, middle) }, { ...b, throws: throws(middle) });
  return arithmetic(cx, operator, a, b, span);
}

/** Works along a chain such as a + b + c in a loop, as it may be a thousand long. */
export function lowerBinary(cx: Lowering, last: Binary): Operand {
  const chain: Binary[] = [];
  let first: Expression = last;
  for (; first.kind === "binary"; first = first.left) chain.push(first);
  const start = cx.steps.length;
  return chain.reduceRight((left, link) => cx.shallow(lowerLink(cx, link, left, start)), cx.lower(first));
}
