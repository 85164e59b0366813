// sets, longest_run and without.
import { fault } from "../../source/fault.js";
import { words } from "../../source/span.js";
import type { Expression, ExpressionOf } from "../../syntax/tree.js";
import { A_WHOLE, isUnseen, kindText, LABEL, listOf, may, NUMERIC, onlyLabel, type Kind } from "../kinds.js";
import type { Lowering, Operand } from "./lowering.js";
import { needList, needOneKind } from "./needs.js";
import { lowerAll } from "./operands.js";
import { holdsChangedRecords, withoutRecords } from "./record-lists.js";

type Call = ExpressionOf<"call">;

const lowerItems = (cx: Lowering, node: Expression): Operand => needList(cx, cx.lower(node), node);

const itemOf = ({ kind }: Operand): Kind => ("item" in kind ? kind.item : kind);

export function lowerSets(cx: Lowering, first: Expression, call: Call): Operand {
  return { term: cx.apply("sets", [lowerItems(cx, first).term], call.span), kind: listOf(A_WHOLE) };
}

export function lowerLongestRun(cx: Lowering, first: Expression, call: Call): Operand {
  const list = lowerItems(cx, first);
  if (itemOf(list).is !== "single" || onlyLabel(itemOf(list)))
    throw fault(first.span, `${call.name.text} needs numbers, but each item here is ${kindText(itemOf(list))}.`);
  return { term: cx.apply("longestRun", [list.term], call.span), kind: A_WHOLE };
}

export function lowerWithout(cx: Lowering, _: Expression, { args, span }: Call): Operand {
  const lists = lowerAll(cx, args, lowerItems);
  const [ours, theirs] = lists.map(itemOf) as [Kind, Kind];
  needOneKind(ours, theirs, span, "A list");
  const match =
    [ours, theirs].some((kind) => isUnseen(kind) || kind.is !== "single") ||
    [LABEL, NUMERIC].some((flags) => may(ours, flags) && may(theirs, flags));
  cx.suspect(span, match, () =>
    fault(
      span,
      `This can take nothing out: each item of ${words(args[0]!.span)} is ${kindText(ours)}, and each of ${words(args[1]!.span)} is ${kindText(theirs)}.`,
    ),
  );
  if (lists.some((list) => holdsChangedRecords(cx, list))) return withoutRecords(cx, lists[0]!, lists[1]!, span);
  return {
    term: cx.apply(
      "without",
      lists.map(({ term }) => term),
      span,
    ),
    kind: listOf(ours),
  };
}
