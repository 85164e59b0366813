import { constant, type Apply, type Term } from "../../ir/program.js";
import { isLabel, labelId } from "../../ir/values.js";
import { fault } from "../../source/fault.js";
import { words, type Span } from "../../source/span.js";
import type { Expression } from "../../syntax/tree.js";
import {
  A_LABEL,
  A_YESNO,
  covering,
  FRACTION,
  isUnseen,
  kindText,
  LABEL,
  listOf,
  may,
  onlyLabel,
  recordsIn,
  single,
  WHOLE,
  type Kind,
} from "../kinds.js";
import { keywordsOf, spellingsIn } from "./keywords.js";
import type { Lowering, Operand } from "./lowering.js";

function wrongKind(span: Span, wanted: string, kind: Kind, mend?: string): Error {
  const advice =
    kind.is === "rule"
      ? `To roll on it, add brackets: ${words(span)}().`
      : kind.is === "record"
        ? "Name one of its fields."
        : mend;
  return fault(span, `This needs ${wanted}, but ${words(span)} is ${kindText(kind)}.`, advice);
}

/**
 * Faults unless a test holds, and gives 1. Whatever makes no sense without the test should read that 1, or a slice will
 * leave the test out and may meet some other fault.
 */
export function insist(cx: Lowering, test: Term, span: Span, refusal: Apply["refusal"], shown = constant(0)): Term {
  return cx.held({ term: cx.apply("sure", [test, shown], span, { refusal }), kind: A_YESNO }).term;
}

export function needNumber(cx: Lowering, { term, kind }: Operand, span: Span): Operand {
  if (kind.is !== "single") throw wrongKind(span, "a number", kind, "Use sum, len or count, or pick one item.");
  const checked = may(kind, LABEL) && kind.cells ? cx.apply("number", [term], span, { subject: kind.cells }) : term;
  // A rule may test for a label before it does sums, so there only the engines can tell.
  const excused = kind.cells !== undefined || (cx.scope.of === "rule" && !cx.certain) || !cx.flow.live;
  const known =
    term.op === "value" && isLabel(term.value) ? cx.book.labels.texts[labelId(term.value as number)] : undefined;
  cx.suspect(span, excused || !onlyLabel(kind) || (!cx.certain && known === undefined), () =>
    fault(
      span,
      `This needs a number, but ${words(span)} is ${known === undefined ? "a label" : `the label "${known}"`}.`,
      "Labels take only ==, != and in.",
    ),
  );
  return { term: checked, kind: single(kind.may & ~LABEL || WHOLE) };
}

export function needYesNo({ term, kind }: Operand, span: Span): Term {
  if (kind.is === "single" && !may(kind, WHOLE | FRACTION | LABEL)) return term;
  const test = may(kind, LABEL) ? '== "…"' : "> 0";
  const mend = kind.is === "single" ? `Write a test, as in ${words(span)} ${test}.` : undefined;
  throw wrongKind(span, "a yes/no condition", kind, mend);
}

/** Refuses dice where a list is wanted: they would be their sum. */
export function refuseBareDice(node: Expression): void {
  if (node.kind !== "dice") return;
  const dice = words(node.span);
  if (!node.count && node.die !== "d66" && node.die.kind !== "number")
    throw fault(
      node.span,
      `${dice} is one die, and a list is needed here.`,
      "To pick from a list of lists, roll its position: rows[d6].",
    );
  throw fault(
    node.span,
    `${dice} is one number here, its sum, not the single dice.`,
    `For the dice, write pool(${dice}); for the highest, ${dice}kh1.`,
  );
}

/** A list, or a bag's tokens as one, and the kind of its items. */
export function needList(cx: Lowering, { term, kind }: Operand, node: Expression): Operand & { readonly item: Kind } {
  if (kind.is === "list") return { term, kind, item: kind.item };
  if (kind.is === "bag")
    return { term: cx.apply("tokens", [term], node.span), kind: listOf(kind.item), item: kind.item };
  if (isUnseen(kind)) return { term, kind: listOf(kind), item: kind };
  if (kind.is === "single" && kind.column && onlyLabel(kind))
    return { ...keywordsOf(cx, { term, kind }, node.span), item: A_LABEL };
  refuseBareDice(node);
  throw wrongKind(node.span, "a list", kind);
}

/** What stands after `in`, as a list. */
export function needAmong(cx: Lowering, among: Operand, node: Expression): Operand & { readonly item: Kind } {
  const isCell = among.kind.is === "single" && among.kind.column && onlyLabel(among.kind);
  return isCell ? { ...spellingsIn(cx, among, node.span), item: A_LABEL } : needList(cx, among, node);
}

export function needOneKind(a: Kind, b: Kind, span: Span, where: string): Kind {
  const kind = covering(a, b);
  if (kind) return kind;
  const [ours, theirs] = [recordsIn(a), recordsIn(b)];
  if (ours && theirs && ours.sheet === theirs.sheet && a.is === b.is)
    throw fault(
      span,
      `${where} cannot mix records in which one field holds different kinds of value.`,
      "Give each field one kind of value.",
    );
  throw fault(span, `${where} cannot mix ${kindText(a)} with ${kindText(b)}.`, "Only numbers and labels can be mixed.");
}

export function refuseBagInside(kind: Kind, span: Span): void {
  if (kind.is === "bag")
    throw fault(
      span,
      "A bag cannot go inside a list or another bag.",
      "Give it a name of its own. A bag handed to a rule comes back as the rule left it.",
    );
}
