// Looking for something in a list. For an item with parts of its own that is a loop of ==, which the engines can do part by part.
import { inSlot, ONE, pick, set, ZERO, type Term } from "../../ir/program.js";
import type { Span } from "../../source/span.js";
import { A_WHOLE, A_YESNO, type Kind } from "../kinds.js";
import { branch } from "./branches.js";
import { gatherList, gatherTotal, walkList } from "./comprehension.js";
import type { Lowering, Operand } from "./lowering.js";
import { comparableRecords } from "./record-names.js";

const holdsOwnRecords = (kind: Kind): boolean =>
  kind.is === "list" && kind.item.is === "record" && kind.item.own !== undefined;

/** Whether a list may hold changed copies of a sheet's rows, or records of the designer's own. */
export const holdsChangedRecords = (cx: Lowering, { kind }: Operand): boolean =>
  holdsOwnRecords(kind) || (kind.is === "list" && kind.item.is === "record" && cx.editedRows.has(kind.item.sheet));

/** Whether a list or bag holds a value. */
export function isAmong(cx: Lowering, value: Operand, among: Operand, span: Span): Term {
  const holdsLists = among.kind.is === "list" && among.kind.item.is === "list" && among.term.op !== "value";
  if (!holdsLists && !holdsOwnRecords(among.kind)) return cx.apply("in", [value.term, among.term], span);
  const sought = cx.held(value).term;
  const matches = ({ term }: Operand): Operand => ({ term: cx.apply("==", [sought, term], span), kind: A_YESNO });
  return cx.apply(">", [gatherTotal(cx, walkList(cx, among, span), matches, span).term, ZERO], span);
}

/** Each of the `others` takes out the first record that is just like it or, failing that, the first that equals it. */
export function withoutRecords(cx: Lowering, list: Operand, others: Operand, span: Span): Operand {
  const bothOwn = holdsOwnRecords(list.kind) && holdsOwnRecords(others.kind);
  return cx.folded(() => {
    const [rest, found] = [cx.copied(list), cx.newSlot(A_WHOLE)];
    const strike = (pairOf: (item: Operand) => readonly Operand[]): void => {
      const keep = (item: Operand, take: (item: Operand) => void): void => {
        const sides = pairOf(item).map(({ term }) => term);
        branch(
          cx,
          pick(inSlot(found), ZERO, cx.apply("==", sides, span)),
          () => cx.emit(set(found, ONE)),
          () => take(item),
        );
      };
      const kept = gatherList(cx, (take) => walkList(cx, rest, span)((item) => keep(item, take)), span);
      cx.emit(set((rest.term as Term & { op: "slot" }).slot, kept.term));
    };
    const takeOut = (given: Operand): void => {
      const other = cx.held(given);
      cx.emit(set(found, ZERO));
      strike((item) => [item, other]);
      if (!bothOwn) strike((item) => comparableRecords(cx, item, other, span));
    };
    walkList(cx, others, span)(takeOut);
    return rest;
  });
}
