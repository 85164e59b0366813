import { constant, inSlot, type Shape, type Term } from "../../ir/program.js";
import type { Span } from "../../source/span.js";
import type { ExpressionOf } from "../../syntax/tree.js";
import { A_WHOLE, A_YESNO, LABEL, listOf, may, numberFrom, shapeOf, UNSEEN, type Kind } from "../kinds.js";
import { branch } from "./branches.js";
import { nameSlot } from "./display.js";
import { newVariable } from "./flow.js";
import { forEach, itemsOf, type Items } from "./loops.js";
import type { Lowering, Operand } from "./lowering.js";
import { assign, readName } from "./names.js";
import { insist, needNumber, needOneKind, refuseBagInside } from "./needs.js";
import { lowerTest } from "./operands.js";

type Comprehension = ExpressionOf<"comprehension">;

/** Calls `take` for each of some items, within a loop. */
export type Walk = (take: (item: Operand) => void) => void;

/** Besides what a comprehension makes of each item, this hands over the item itself. */
type PairWalk = (take: (made: Operand, from: Operand) => void) => void;

export function walkItems(cx: Lowering, items: () => Items, span: Span): Walk {
  return (take) => forEach(cx, items(), { span, changes: [] }, take);
}

export function walkList(cx: Lowering, list: Operand, span: Span): Walk {
  const kind = "item" in list.kind ? list.kind.item : UNSEEN;
  return (take) => {
    const { term } = cx.held(list);
    walkItems(cx, () => ({ from: constant(1), to: cx.apply("len", [term], span), kind, list: term }), span)(take);
  };
}

export function walkComprehension(cx: Lowering, { item, name, list, filter, flattens, span }: Comprehension): PairWalk {
  return (take) => {
    const items = itemsOf(cx, list);
    const variable = newVariable(name.text);
    const scope = { ...cx.scope, variables: new Map(cx.scope.variables).set(name.key, variable) };
    if (!items.list) {
      const length = cx.apply("+", [cx.apply("-", [items.to, items.from], span), constant(1)], span);
      cx.held({ term: cx.apply("length", [length], list.span), kind: A_WHOLE });
    }
    cx.inScope(scope, () =>
      forEach(cx, items, { span, changes: [] }, (each) => {
        assign(cx, variable, each);
        branch(cx, filter ? lowerTest(cx, filter) : constant(1), () =>
          flattens ? walkComprehension(cx, item as Comprehension)(take) : take(cx.lower(item), readName(cx, name)),
        );
      }),
    );
    cx.flow.known.delete(variable);
  };
}

export function gatherList(cx: Lowering, walk: Walk, span: Span): Operand {
  return cx.folded(() => {
    let kind = UNSEEN;
    const slot = cx.newSlot(listOf(kind));
    cx.emit({ do: "set", slot, value: constant([]) });
    walk((item) => {
      refuseBagInside(item.kind, span);
      kind = needOneKind(kind, item.kind, span, "A list");
      nameSlot(cx, slot, "earlier picks", listOf(kind));
      cx.emit({ do: "append", slot, value: item.term });
    });
    return { term: inSlot(slot), kind: listOf(kind) };
  });
}

/** Keeps a running total and never builds the list, which spares the exact engine every order of its items. */
export function gatherTotal(cx: Lowering, walk: Walk, amountOf: (item: Operand) => Operand, span: Span): Operand {
  return cx.folded(() => {
    let kind: Kind = A_WHOLE;
    const slot = cx.newSlot(kind);
    const total: Term = inSlot(slot);
    cx.emit({ do: "set", slot, value: constant(0) });
    walk((item) => {
      const amount = amountOf(item);
      kind = numberFrom(kind, amount.kind);
      nameSlot(cx, slot, "running total", kind);
      cx.emit({ do: "set", slot, value: cx.apply("+", [total, amount.term], span) });
    });
    return { term: total, kind };
  });
}

export function lowerComprehension(cx: Lowering, node: Comprehension): Operand {
  const list = gatherList(cx, walkComprehension(cx, node), node.span);
  // With one `for`, it is no longer than the list that it was made from.
  if (node.flattens)
    cx.held({ term: cx.apply("length", [cx.apply("len", [list.term], node.span)], node.span), kind: A_WHOLE });
  return list;
}

/** The first item whose measure is least, or most. */
export function lowerLeastOrMost(cx: Lowering, { wants, among, span }: ExpressionOf<"extreme">): Operand {
  return cx.folded(() => {
    const [found, record] = [cx.newSlot(A_YESNO), cx.newSlot(A_WHOLE)];
    const slots = new Map<Shape, number>();
    let kind = UNSEEN;
    const [, steps] = cx.apart(() =>
      walkComprehension(
        cx,
        among,
      )((made, item) => {
        const { term } = needNumber(cx, made, among.item.span);
        // The first item is compared with nothing, so a label would pass for its measure.
        const number = may(made.kind, LABEL) ? cx.apply("number", [term], among.item.span) : term;
        const measure = cx.held({ term: number, kind: A_WHOLE }).term;
        const beats = cx.apply(wants === "least" ? "<" : ">", [measure, inSlot(record)], span);
        kind = needOneKind(kind, item.kind, span, "A list");
        if (!slots.has(shapeOf(kind))) slots.set(shapeOf(kind), cx.newSlot(kind));
        branch(cx, { op: "pick", args: [inSlot(found), beats, constant(1)] }, () => {
          cx.emit({ do: "set", slot: found, value: constant(1) });
          cx.emit({ do: "set", slot: record, value: measure });
          cx.emit({ do: "set", slot: slots.get(shapeOf(kind))!, value: item.term });
        });
      }),
    );
    const winner = slots.get(shapeOf(kind)) ?? cx.newSlot(kind);
    for (const slot of [found, record]) cx.emit({ do: "set", slot, value: constant(0) });
    cx.emit({ do: "set", slot: winner, value: constant(kind.is === "list" ? [] : kind.is === "single" ? 0 : 1) });
    cx.emitAll(steps);
    const refusal = [`There is no item here to be the ${wants}.`, "Test first that the list has one."] as const;
    const sure = insist(cx, inSlot(found), span, refusal);
    return { term: { op: "pick", args: [sure, inSlot(winner), inSlot(winner)] }, kind };
  });
}
