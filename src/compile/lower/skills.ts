// How well each player plays. A careless or habitual choice becomes ordinary steps, with exact odds like any others.
import type { Asking } from "../../ir/adviser.js";
import { NOTHING_TO_CHOOSE } from "../../ir/dice.js";
import { constant, inSlot, type Choose, type Skill, type Term } from "../../ir/program.js";
import { isLabel } from "../../ir/values.js";
import { fault, type OddsError } from "../../source/fault.js";
import { words, type Span } from "../../source/span.js";
import { fold } from "../../source/words.js";
import type { Expression } from "../../syntax/tree.js";
import { A_WHOLE, covering, kindText, listOf, onlyLabel, onlyYesNo, type Kind } from "../kinds.js";
import { NO_SHEET } from "../rulebook.js";
import { WANTED } from "../secrets/leaks.js";
import { branch } from "./branches.js";
import type { Lowering } from "./lowering.js";
import { mayDraw, settle } from "./names.js";
import { insist } from "./needs.js";
import { isAmong } from "./record-lists.js";
import { recordAsLabel } from "./record-names.js";
import { demand, onlyPlayer } from "./secrets.js";

const SKILLS: readonly Skill[] = ["careless", "habit", "practised", "best"];

/** Once one player is practised there is no proof to be had, so all who ask for best play are practised too. */
export const allPractised = (skills: readonly Skill[]): Skill[] =>
  skills.map((skill) => (skill === "best" ? "practised" : skill));

export function skillsOf(cx: Lowering): Skill[] {
  const skills = cx.players.map(({ plays }): Skill => {
    if (!plays) return "best";
    const { value } = settle(cx, plays, "A player's skill", cx.book.main, "Make it an input.");
    const text = isLabel(value) ? cx.book.labels.textOf(value) : undefined;
    const skill = SKILLS.find((known) => known === fold(text ?? "").replace("practiced", "practised"));
    if (skill) return skill;
    throw fault(
      plays.span,
      `${text === undefined ? words(plays.span) : `"${text}"`} is no way of playing.`,
      'A player plays "Careless", "Habit", "Practised" or "Best".',
    );
  });
  return skills.includes("practised") ? allPractised(skills) : skills;
}

/** The test that the player who chooses has some skill. */
export function hasSkill(cx: Lowering, player: Term, skill: Skill, span: Span): Term {
  const flags = cx.skills.map((own) => Number(own === skill));
  if (flags.every((flag) => flag === flags[0])) return constant(flags[0] ?? 0);
  return cx.apply("item", [constant(flags), cx.apply("+", [player, constant(1)], span)], span, { inRange: true });
}

export function lowerCareless(cx: Lowering, { options, span }: Choose): Term {
  const [size, slot] = [cx.apply("len", [options], span), cx.newSlot(A_WHOLE)];
  const sure = insist(cx, cx.apply(">", [size, constant(0)], span), span, NOTHING_TO_CHOOSE);
  const die = cx.apply("*", [size, sure], span);
  cx.emit({ do: "roll", slot, count: constant(1), die, explode: false, read: "face", picks: true, span });
  return { op: "item", args: [options, inSlot(slot)], span, inRange: true };
}

const PICK_FROM_OPTIONS = "Have the habit pick from the same list of options.";

export const habitDoesTooMuch = (span: Span): OddsError =>
  fault(
    span,
    "A habit may roll dice, but it cannot draw from a bag or make a choice of its own.",
    "Do that on a line before.",
  );

export function lowerHabit(
  cx: Lowering,
  { options, player, span }: Choose,
  item: Kind,
  habit: Expression | undefined,
): Term {
  if (!habit) {
    const mend = "Say what such a player takes: add habit: and an option inside the brackets, after the list.";
    const never = insist(cx, constant(0), span, ["This choice has no habit, but its player plays by habit.", mend]);
    return { op: "item", args: [options, never], span };
  }
  if (mayDraw(cx, habit)) throw habitDoesTooMuch(habit.span);
  cx.habit = habit.span;
  const usual = cx.held(cx.lower(habit));
  cx.habit = undefined;
  const { term, kind } = usual;
  demand(cx, [term], onlyPlayer(cx, player, span), WANTED.habit, habit.span);
  if (!covering(item, kind))
    throw fault(
      habit.span,
      `The habit is ${kindText(kind)}, but each option is ${kindText(item)}.`,
      item.is === "record" && item.sheet !== NO_SHEET && onlyLabel(kind)
        ? `Look the name up in the list of options, as in ${item.sheet.name}[${words(habit.span)}].`
        : PICK_FROM_OPTIONS,
    );
  const named = kind.is === "record" && kind.sheet !== NO_SHEET ? recordAsLabel(cx, usual, kind.sheet, span) : usual;
  const shown = named.kind.is === "single" && !onlyYesNo(named.kind) ? named.term : undefined;
  const reason = `The habit here is to take ${shown ? "{}" : "something"}, which is not on offer.`;
  insist(
    cx,
    isAmong(cx, usual, { term: options, kind: listOf(item) }, span),
    habit.span,
    [reason, PICK_FROM_OPTIONS],
    shown,
  );
  return term;
}

/** A practised player keeps to the habit in some practice games, and must beat it. */
export function offerHabit(cx: Lowering, step: Choose, item: Kind, habit: Expression): void {
  const consult = (asks: Asking, arg: Term): Term => {
    const slot = cx.newSlot(A_WHOLE);
    cx.emit({ do: "consult", slot, asks, args: [arg], shows: [], span: step.span });
    return inSlot(slot);
  };
  branch(cx, consult("wantsHabit", step.player), () => consult("habit", lowerHabit(cx, step, item, habit)));
}
