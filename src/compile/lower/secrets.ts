// `secret`, `seen by` and `reveal`. Lowering only marks who sees what. `compile/secrets/` works out what follows from that.
import { constant, inSlot, NO_LABEL, ONE, ZERO, type Show, type Term, type Veil } from "../../ir/program.js";
import { isChance } from "../../ir/steps.js";
import { describe, isLabel, type List } from "../../ir/values.js";
import { allSteps } from "../../ir/walk.js";
import { fault } from "../../source/fault.js";
import { textOf, words, type Span } from "../../source/span.js";
import { suggestion } from "../../source/words.js";
import type { Expression, StatementOf } from "../../syntax/tree.js";
import { A_WHOLE, A_YESNO, isUnseen, kindText, LABEL, may } from "../kinds.js";
import { isName, WANTED } from "../secrets/leaks.js";
import { display } from "./display.js";
import { Lowering, type Operand } from "./lowering.js";
import { insist } from "./needs.js";
import { rowsOfRecords } from "./sheet-rows.js";

/** Whether this is part of a trial in which one player may not see all that another does. */
export const mayHide = (cx: Lowering): boolean =>
  cx.players.length > (cx.book.hasSecrets ? 0 : 1) && cx.settling === 0 && cx.tracking?.within !== "figure";

export function within<T>(cx: Lowering, veil: Veil, work: () => T): T {
  if (!mayHide(cx)) return work();
  const [result, body] = cx.apart(work);
  if (body.length > 0) cx.emit({ do: "block", label: NO_LABEL, body, veil });
  return result;
}

function under<T>(cx: Lowering, secrecy: Lowering["secrecy"], work: () => T): T {
  const outer = cx.secrecy;
  if (outer !== "secret") cx.secrecy = secrecy;
  try {
    return work();
  } finally {
    cx.secrecy = outer;
  }
}

export const leniently = <T>(cx: Lowering, work: () => T): T => under(cx, "lenient", work);
export const asAside = <T>(cx: Lowering, work: () => T): T => within(cx, { is: "aside" }, () => leniently(cx, work));
export const asHabit = (cx: Lowering, player: Term, work: () => void): void =>
  within(cx, { is: "habit", player }, () => under(cx, "secret", work));

/** Who sees something, as a `show` lists them. */
export const everyone = (cx: Lowering): Term[] => [...cx.players.map(() => ONE), ONE];
export const onlyPlayer = (cx: Lowering, player: Term, span: Span): Term[] => [
  ...cx.players.map((_, at) => cx.apply("==", [player, constant(at)], span)),
  ZERO,
];

export function show(cx: Lowering, shown: Omit<Show, "do" | "id" | "display">, kind = A_WHOLE): void {
  if (mayHide(cx)) cx.emit({ do: "show", id: cx.shows++, display: display(cx, kind), ...shown });
}

/** Notes that some players must know some values already. `name` is one of `WANTED`, or else the name that they set. */
export function demand(cx: Lowering, values: readonly Term[], to: readonly Term[], name: string, span: Span): void {
  if (cx.book.hasSecrets) show(cx, { why: "demand", values, to, name, span });
}

/** Where it is written in the open, a value must depend on no secret. A record's fields are each as secret as they were. */
export function demandOpen(cx: Lowering, operand: Operand, name: string, span: Span): Operand {
  if (!cx.book.hasSecrets || cx.secrecy !== "open" || !mayHide(cx) || operand.term.op === "value") return operand;
  // A loop's item and a new record's field have names too, but `secret` cannot go before those.
  const wanted = isName(name) && textOf(span) !== name ? WANTED.part : name;
  demand(cx, [rowsOfRecords(cx, operand, span).term], everyone(cx), wanted, span);
  return operand;
}

/** A copy of a value, which some players see. The value itself stays as secret as it was. */
function shownCopy(cx: Lowering, value: Operand, shown: Pick<Show, "why" | "to" | "name" | "told" | "span">): Operand {
  if (value.term.op === "value" || !mayHide(cx)) return value;
  const copy = cx.copied(value);
  show(cx, { ...shown, values: [copy.term] }, value.kind);
  return copy;
}

/** Lowers something that nobody sees, except for the size of any bag that it draws from. */
export function inSecret<T>(cx: Lowering, span: Span, work: () => T): T {
  if (cx.secrecy === "secret") return work();
  const firstSlot = cx.slots.length;
  cx.secretAt = cx.calling.length;
  const [result, steps] = cx.apart(() => under(cx, "secret", work));
  cx.secretAt = undefined;
  within(cx, { is: "secret" }, () => cx.emitAll(steps));
  // Where the number of tokens drawn is plain from the rules, the size needs no telling.
  const unsure = allSteps(steps).flatMap((step) =>
    step.do === "draw" && step.bag < firstSlot && (!steps.includes(step) || (step.count ?? ONE).op !== "value")
      ? [step]
      : [],
  );
  for (const [bag, name] of new Map(unsure.map(({ bag: slot, subject }) => [slot, `size of ${subject}`])))
    show(cx, { why: "dice", values: [cx.apply("len", [inSlot(bag)], span)], to: everyone(cx), name, span });
  return result;
}

export function lowerReveal(cx: Lowering, node: Expression): Operand {
  const { span } = node;
  if (cx.secretAt === cx.calling.length)
    throw fault(span, "Nothing in a secret is seen, so nothing can be revealed there.", "Reveal it on a line before.");
  const value = inSecret(cx, span, () => cx.lower(node));
  if (cx.secrecy === "secret") return value;
  return shownCopy(cx, value, { why: "reveal", to: everyone(cx), name: textOf(span), span });
}

export function refuseChanceIn<T>(cx: Lowering, what: string, work: () => T): T {
  const [result, steps] = cx.apart(work);
  const thrown = allSteps(steps).find(isChance);
  if (thrown && "span" in thrown)
    throw fault(thrown.span, `${what} cannot be rolled or chosen here.`, "Give it a name on a line before.");
  cx.emitAll(steps);
  return result;
}

/** For each player, whether it is among those that a label or a list names. */
function namedBy(cx: Lowering, node: Expression): Term[] {
  const [{ term, kind }, { span }] = [cx.held(cx.lower(node)), node];
  const names = cx.players.map(({ name }) => name.text);
  const [players, each] = [names.map((name) => cx.book.labels.valueOf(name)), kind.is === "list" ? kind.item : kind];
  if (!may(each, LABEL) && !isUnseen(each))
    throw fault(
      span,
      `A player goes by a name in quotes, but ${words(span)} is ${kindText(kind)}.`,
      suggestion("", names),
    );
  const list = kind.is === "list" ? term : cx.apply("list", [term], span);
  const stranger =
    list.op === "value" ? (list.value as List).find((one) => !players.includes(one as number)) : undefined;
  if (stranger !== undefined) {
    const text = isLabel(stranger) ? cx.book.labels.textOf(stranger) : describe(stranger, []);
    throw fault(span, `There is no player called "${text}".`, suggestion(text, names));
  }
  const found = cx.apply("count", [list, constant(players)], span, { test: "in" });
  const refusal = ["This is seen by {}, but there is no such player.", suggestion("", names)!] as const;
  insist(cx, cx.apply("==", [found, cx.apply("len", [list], span)], span), span, refusal, term);
  return players.map((player) => cx.held({ term: cx.apply("in", [constant(player), list], span), kind: A_YESNO }).term);
}

/** The values of a `secret` statement, once those whom it names have seen them. */
export function seenBy(
  cx: Lowering,
  { operator, targets, secret, span }: StatementOf<"assign">,
  values: Operand[],
): Operand[] {
  const nodes = secret!.seenBy;
  if (nodes.length > 0 && cx.players.length === 0)
    throw fault(nodes[0]!.span, "There is no player to see this.", 'Add one, as in player "Red" wants most score.');
  const named = refuseChanceIn(cx, "Who sees a secret", () => nodes.map((node) => namedBy(cx, node)));
  const flags = cx.players.map((_, at) => named.reduce((any, each) => cx.apply("max", [any, each[at]!], span), ZERO));
  const worked = flags.filter(({ op }) => op !== "value");
  if (worked.length > 0) demand(cx, worked, everyone(cx), WANTED.seer, nodes[0]!.span);
  return values.map((value, at) => {
    const name = textOf(targets[at]!.span);
    const told = operator === "=" ? undefined : `what is ${operator === "+=" ? "added to" : "taken from"} ${name}`;
    return shownCopy(cx, value, { why: "secret", to: [...flags, ZERO], name, told, span });
  });
}
