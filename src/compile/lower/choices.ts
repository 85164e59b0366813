// Players' choices and goals.
import { effectsOfAll } from "../../ir/liveness.js";
import { constant, inSlot, set, type Choose, type Game, type Lookup, type Step, type Term } from "../../ir/program.js";
import { isChance, stepsInside } from "../../ir/steps.js";
import { isLabel } from "../../ir/values.js";
import { allSteps } from "../../ir/walk.js";
import { fault } from "../../source/fault.js";
import { nameGiven } from "../../source/name-set.js";
import { words, type Span } from "../../source/span.js";
import { listed, suggestion } from "../../source/words.js";
import type { Expression, ExpressionOf } from "../../syntax/tree.js";
import { keysReadBy } from "../../syntax/walk.js";
import { A_WHOLE, isUnseen, kindText, LABEL, may, onlyLabel, onlyYesNo, type Kind } from "../kinds.js";
import { WANTED } from "../secrets/leaks.js";
import { lookBacksIn } from "../tracks.js";
import { withChoicesAtOnce } from "./at-once.js";
import { branch } from "./branches.js";
import { display } from "./display.js";
import { Lowering, type Operand } from "./lowering.js";
import { mayDraw } from "./names.js";
import { needList, needNumber, needYesNo } from "./needs.js";
import { lowerAll } from "./operands.js";
import { asHabit, demand, demandOpen, everyone, leniently, mayHide, onlyPlayer, show, within } from "./secrets.js";
import { habitDoesTooMuch, hasSkill, lowerCareless, lowerHabit, offerHabit } from "./skills.js";

/** For each choice: how deep in calls it stands, and the steps of its own brackets. */
const written = new WeakMap<Step, { readonly depth: number; readonly own: ReadonlySet<Step> }>();

/** The steps by which a player picks carelessly or by habit. Their dice are no part of the game. */
const ofSkill = new WeakSet<Step>();

function playerTerm(cx: Lowering, player: Operand | undefined, node: Expression, span: Span): Term {
  const [{ labels }, names] = [cx.book, cx.players.map(({ name }) => name.text)];
  if (!player) {
    if (names.length === 1) return constant(0);
    throw fault(
      span,
      `This does not say which player chooses: ${listed(names, "or")}.`,
      `Write choose("${names[0]}", ${words(node.span)}).`,
    );
  }
  if (!may(player.kind, LABEL))
    throw fault(
      node.span,
      `A player goes by a name in quotes, but ${words(node.span)} is ${kindText(player.kind)}.`,
      suggestion("", names),
    );
  const lookup: Lookup = {
    bands: [],
    labels: names.map((name, at) => [labels.valueOf(name), at]),
    clamp: false,
    part: "player",
  };
  const { term } = player;
  if (term.op === "value" && isLabel(term.value) && !lookup.labels.some(([label]) => label === term.value))
    throw fault(
      node.span,
      `There is no player called "${labels.textOf(term.value)}".`,
      suggestion(labels.textOf(term.value), names),
    );
  return cx.apply("lookup", [term], node.span, { lookup, subject: "this game" });
}

export function lowerChoose(cx: Lowering, first: Expression, { args, habit, span }: ExpressionOf<"call">): Operand {
  const [operands, steps] = cx.apart(() => leniently(cx, () => lowerAll(cx, args)));
  const [list, node] = [operands.at(-1)!, args.at(-1)!];
  if (args.length > 2 || (args.length === 2 && list.kind.is === "single" && !list.kind.column && !isUnseen(list.kind)))
    throw fault(
      span,
      "choose takes its options as one list.",
      `Write choose([${args.map((arg) => words(arg.span)).join(", ")}]).`,
    );
  if (cx.players.length === 0)
    throw fault(
      span,
      "There is no player to make this choice.",
      'Say who chooses, and what for, on a line of its own: player "Red" wants most score.',
    );
  if (cx.scope.of === "file" || cx.settling > 0 || cx.tracking?.within === "figure")
    throw fault(
      span,
      "A choice is made in the trial, so it cannot stand in a figure, goal, question or input, even through a rule.",
      "Make it on a line of its own, and use the name that it sets.",
    );
  if (cx.habit) throw habitDoesTooMuch(cx.habit);
  const { term, kind, item } = needList(cx, list, node);
  const who = playerTerm(cx, args.length > 1 ? operands[0] : undefined, first, span);
  const slot = cx.newSlot(item);
  const [choice, before] = cx.apart((): Choose => {
    cx.emitAll(steps);
    const plain = cx.skills.every((skill) => skill === "best") && !cx.book.hasSecrets;
    const options = plain ? term : cx.held({ term, kind }).term;
    const player = plain ? who : cx.held({ term: who, kind: A_WHOLE }).term;
    return { do: "choose", slot, options, player, display: display(cx, item), views: viewsAt(cx), span };
  });
  written.set(choice, { depth: cx.calling.length, own: new Set(allSteps(steps)) });
  within(cx, { is: "choice", player: choice.player }, () => {
    cx.emitAll(before);
    const chooser = onlyPlayer(cx, choice.player, span);
    if (who.op !== "value") demandOpen(cx, { term: choice.player, kind: A_WHOLE }, WANTED.chooser, first.span);
    demand(cx, [choice.options, choice.player], chooser, WANTED.options, span);
    lowerBySkill(cx, choice, item, habit);
    const name = nameGiven(span) ?? (who.op === "value" ? cx.players[who.value as number]!.name.text : "choice");
    const to = cx.secrecy === "secret" ? chooser : everyone(cx);
    show(cx, { why: "choice", values: [inSlot(slot)], to, name, span }, item);
  });
  return { term: inSlot(slot), kind: item };
}

/** Every name that has a value here, for a practised player to go by where there are secrets. */
function viewsAt(cx: Lowering): Term[] | undefined {
  if (!mayHide(cx) || !cx.skills.includes("practised")) return undefined;
  return cx.flow.known.values().flatMap(({ term, doubt }) => (term.op === "slot" && !doubt ? [term] : []));
}

function lowerBySkill(cx: Lowering, choice: Choose, item: Kind, habit: Expression | undefined): void {
  const { slot, player, span } = choice;
  const unseen = (work: () => void): void => {
    const [, own] = cx.apart(() => asHabit(cx, player, work));
    for (const each of own) ofSkill.add(each);
    cx.emitAll(own);
  };
  const taking = (option: () => Term) => (): void =>
    unseen(() => {
      cx.emit(set(slot, option()));
      const tell = { name: "", display: choice.display, span, chosen: true } as const;
      if (cx.speech !== undefined)
        cx.emit({ ...set(cx.speech, { op: "list", args: [player, inSlot(slot)], span }), tell });
    });
  const thinking = (): void => {
    if (habit && cx.skills.includes("practised")) unseen(() => offerHabit(cx, choice, item, habit));
    cx.emit(choice);
  };
  if (!habit && cx.skills.every((skill) => skill === "best")) return thinking();
  branch(
    cx,
    hasSkill(cx, player, "habit", span),
    taking(() => lowerHabit(cx, choice, item, habit)),
    () =>
      branch(
        cx,
        hasSkill(cx, player, "careless", span),
        taking(() => lowerCareless(cx, choice)),
        thinking,
      ),
  );
}

/** A comprehension's turns are parts of their own, so its loop is opened out. */
const unlooped = (steps: readonly Step[]): Step[] =>
  steps.flatMap((step) => (step.do === "loop" || step.do === "if" ? unlooped(stepsInside(step)) : [step]));

/** Goes through one statement's steps, and gives those with chance in them that may have come by their end. */
function refusePeeking(steps: readonly Step[], before: readonly Step[], depth: number): readonly Step[] {
  let thrown = before;
  for (const step of steps.filter((each) => !ofSkill.has(each))) {
    if (step.do === "choose") {
      const { depth: at, own } = written.get(step)!;
      const seen = at === depth ? thrown.find((other) => !own.has(other)) : undefined;
      if (seen && "span" in seen)
        throw fault(
          step.span,
          `${words(seen.span)} can be thrown before this choice in the same statement, so the player would see how it fell.`,
          "Choose on a line before. Or, if the player should see it, roll on a line before.",
        );
    } else if (step.do === "if")
      thrown = [...new Set([step.yes, step.no].flatMap((way) => refusePeeking(way, thrown, depth)))];
    else if (step.do === "loop") thrown = refusePeeking(step.body, refusePeeking(step.body, thrown, depth), depth);
    // The players of choices that are made at once see nothing of each other's parts.
    else if (step.do === "block" && step.veil?.is === "at once")
      thrown = [...new Set(unlooped(step.body).flatMap((part) => refusePeeking([part], thrown, depth)))];
    else if (step.do === "block" && step.veil?.is === "secret") continue;
    else thrown = isChance(step) ? [...thrown, step] : refusePeeking(stepsInside(step), thrown, depth);
  }
  return thrown;
}

/** Lowers a statement, or the head of one that has a block. */
export function asOneStatement<T>(cx: Lowering, span: Span, work: () => T): T {
  if (cx.players.length === 0) return work();
  const [result, own] = cx.apart(work);
  const steps = withChoicesAtOnce(cx, own, span);
  if (cx.secrecy !== "secret" && effectsOfAll(steps).chooses) refusePeeking(steps, [], cx.calling.length);
  cx.emitAll(steps);
  return result;
}

/** Works out every goal, as the trial ends. */
export function lowerGame(cx: Lowering): Game | undefined {
  const players = cx.players.map(({ name, wants, goal, span }, at): Game["players"][number] => {
    const partial = [...keysReadBy([goal])]
      .map((key) => cx.scope.variables.get(key))
      .find((variable) => variable && cx.flow.known.get(variable)?.given);
    if (partial || lookBacksIn(cx.book, [goal]).length > 0)
      throw fault(
        goal.span,
        `A goal must have a value in every trial, but ${partial ? `"${partial.name}"` : "this"} is counted in only some.`,
        "Give it a name of its own with no given or after, and say what the other trials are worth.",
      );
    if (mayDraw(cx, goal))
      throw fault(
        goal.span,
        "A goal cannot draw from a bag.",
        "Draw on a line of its own, and use the name that it sets.",
      );
    const operand = cx.lower(goal);
    if (!wants && !onlyYesNo(operand.kind) && !onlyLabel(operand.kind) && operand.kind.is === "single")
      throw fault(
        goal.span,
        `${words(goal.span)} is a number, so say which way "${name.text}" wants it.`,
        `Write wants most ${words(goal.span)}, or wants least.`,
      );
    const number = wants ? needNumber(cx, operand, goal.span).term : needYesNo(operand, goal.span);
    const slot = cx.newSlot(A_WHOLE);
    cx.emit({ do: "set", slot, value: may(operand.kind, LABEL) ? cx.apply("number", [number], goal.span) : number });
    return {
      name: name.text,
      goal: slot,
      sign: wants === "least" ? -1 : 1,
      yesno: onlyYesNo(operand.kind),
      plays: cx.skills[at]!,
      span,
    };
  });
  return players.length > 0 ? { players, names: cx.slotNames } : undefined;
}
