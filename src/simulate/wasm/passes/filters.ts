// A comprehension with a test packs each lane's items to the front of a list, so every lane writes and reads at a place of its
// own, which is slow. A loop that only goes through such a list can go over the comprehension's own turns instead:
//
//   ready = [i for i in 1..9 if test(i)]     →     flags = [test(i) for i in 1..9]
//   for i in ready { … }                           for i in 1..9 { if flags[i] { … } }
import { RangeAnalysis } from "../../../ir/bounds/range-analysis.js";
import { effectsOfAll } from "../../../ir/liveness.js";
import {
  constant,
  EMPTY,
  inSlot,
  pick,
  set,
  when,
  ZERO,
  type Loop,
  type Program,
  type Step,
  type StepOf,
  type Term,
} from "../../../ir/program.js";
import { changedOwnTerms, changedSteps, changedTerm } from "../../../ir/rewrite.js";
import { isList } from "../../../ir/values.js";
import { allSteps, endsOf, isSlot, splitAtCounter } from "../../../ir/walk.js";
import { applying, Editor } from "./editor.js";

/** A loop with more steps than this is gone through by flags only if the comprehension's turns are known to be few. */
const [LIGHT, FEW_TURNS] = [60, 16];

/** The lists that one loop builds, which are the fields of its records. */
interface Filter {
  readonly loop: Loop;
  readonly test: StepOf<"if">;
  readonly appends: readonly StepOf<"append">[];
  /** What the loop's counter starts at. */
  readonly start: number;
}

class Flagging {
  private readonly filters = new Map<number, Filter>();
  /** For a filter's test, the list of its flags; for an append, the list of what it would have added in every turn. */
  private readonly twins = new Map<Step, Term>();

  private ranges?: RangeAnalysis;

  constructor(
    private readonly editor: Editor,
    private readonly program: Program,
  ) {
    for (const step of editor.steps) if (step.do === "loop" && step.counter) this.note(step);
  }

  private note(loop: Loop): void {
    const [, rest] = splitAtCounter(loop);
    const [test, start] = [rest.at(-1), this.editor.startOf(loop)];
    if (test?.do !== "if" || test.no.length > 0 || start === undefined || effectsOfAll(rest).escapes.size > 0) return;
    const appends = test.yes.filter((step) => step.do === "append");
    const built = ({ slot, value }: StepOf<"append">): boolean =>
      (value.op === "slot" || value.op === "value") && this.editor.isBuiltBy(slot, loop);
    if (appends.length !== test.yes.length || !appends.every(built)) return;
    const filter = { loop, test, appends, start };
    for (const { slot } of appends) this.filters.set(slot, filter);
  }

  /** The step that empties a filter's lists. */
  private openingOf({ appends }: Filter): Step {
    return this.editor.writersOf(appends[0]!.slot)[0]!;
  }

  private twinOf(append: StepOf<"append">, filter: Filter): Term {
    if (!this.twins.has(append)) {
      const slot = this.editor.newSlot("list");
      this.twins.set(append, inSlot(slot));
      this.editor.addBefore(this.openingOf(filter), set(slot, EMPTY));
      this.editor.addBefore(filter.test, { do: "append", slot, value: append.value });
    }
    return this.twins.get(append)!;
  }

  private flagsOf(filter: Filter): Term {
    const { test } = filter;
    if (!this.twins.has(test)) this.twins.set(test, this.editor.flagsOf(test, this.openingOf(filter)));
    return this.twins.get(test)!;
  }

  /** What a list's append adds, as a term of its loop's counter alone, if it is one. */
  private byCounter(list: number): Term | undefined {
    const { loop, appends } = this.filters.get(list)!;
    const value = this.editor.traced(appends.find(({ slot }) => slot === list)!.value, loop);
    if (isSlot(value, loop.counter!.slot)) return value;
    const [table, position] = value.op === "item" && value.inRange ? value.args : [];
    if (table?.op !== "value" || !isList(table.value) || !isSlot(position, loop.counter!.slot)) return undefined;
    return table.value.every((row, at) => row === at + 1) ? position : value;
  }

  private itemAt(list: number, turn: Term): Term {
    const filter = this.filters.get(list)!;
    const [{ loop, start, appends }, apply] = [filter, applying(filter.loop.span)];
    const [known, append] = [this.byCounter(list), appends.find(({ slot }) => slot === list)!];
    if (!known) return apply.item(this.twinOf(append, filter), turn);
    return changedTerm(known, (term) =>
      isSlot(term, loop.counter!.slot) ? apply.op("+", turn, constant(start)) : undefined,
    );
  }

  private isShort({ loop, start }: Filter): boolean {
    if (loop.counter!.turns <= FEW_TURNS) return true;
    const [, end = ZERO] = endsOf(loop);
    return end !== ZERO && (this.ranges ??= new RangeAnalysis(this.program)).bounds(end).high - start <= FEW_TURNS;
  }

  /** A loop that rolls dice is left alone, as its lanes would stand idle in turn. */
  goThrough(loop: Loop): void {
    const [[guard, count], rest] = splitAtCounter(loop);
    const [, end = ZERO] = endsOf(loop);
    const [setter, other] = end.op === "slot" ? this.editor.writersOf(end.slot) : [];
    const list = setter?.do === "set" && !other && setter.value.op === "len" ? setter.value.args[0]! : ZERO;
    const filter = list.op === "slot" ? this.filters.get(list.slot) : undefined;
    const { chance, writes } = effectsOfAll(rest);
    if (!filter || chance || this.editor.startOf(loop) !== 0 || filter.appends.some(({ slot }) => writes.has(slot)))
      return;
    if (allSteps(rest).length > LIGHT && !this.isShort(filter)) return;
    const counter = loop.counter!.slot;
    const listRead = (term: Term): number | undefined => {
      const [from, position] = term.op === "item" && term.inRange ? term.args : [];
      return from?.op === "slot" && isSlot(position, counter) && this.filters.get(from.slot) === filter
        ? from.slot
        : undefined;
    };
    const otherwise = changedSteps(rest, (term) => (listRead(term) === undefined ? undefined : ZERO));
    if (effectsOfAll(otherwise).reads.has(counter)) return;
    const [flags, turn, apply] = [this.flagsOf(filter), inSlot(counter), applying(loop.span)];
    const item = (term: Term): Term | undefined => {
      const from = listRead(term);
      return from === undefined ? undefined : this.itemAt(from, turn);
    };
    // Asking for each item now adds the lists that hold them.
    changedSteps(rest, item);
    this.editor.change(setter!, (step) => ({ ...(step as StepOf<"set">), value: apply.op("len", flags) }));
    this.editor.change(loop, (step) => ({
      ...(step as Loop),
      counter: { slot: counter, turns: filter.loop.counter!.turns },
      body: [guard!, count!, when(apply.item(flags, turn), changedSteps(splitAtCounter(step as Loop)[1], item))],
    }));
  }

  /** Whether a whole number is in a list of some of a range, as a habit's pick must be, is one of its flags. */
  lookUp(step: Step): void {
    const flagged = (term: Term): Term | undefined => {
      const [value, list] = term.op === "in" ? term.args : [];
      const filter = list?.op === "slot" && value!.op === "slot" ? this.filters.get(list.slot) : undefined;
      if (!filter || list?.op !== "slot" || this.byCounter(list.slot)?.op !== "slot") return undefined;
      const [flags, apply] = [this.flagsOf(filter), applying(filter.loop.span)];
      const last = apply.op("+", apply.op("len", flags), constant(filter.start));
      const inside = apply.op("between", value!, constant(filter.start + 1), last);
      return pick(inside, apply.item(flags, apply.op("-", value!, constant(filter.start))), ZERO);
    };
    if (changedOwnTerms(step, flagged) !== step) this.editor.change(step, (now) => changedOwnTerms(now, flagged));
  }
}

export function withFlags(program: Program): Program {
  const editor = new Editor(program);
  const flagging = new Flagging(editor, program);
  for (const step of editor.steps) {
    if (step.do === "loop" && step.counter) flagging.goThrough(step);
    flagging.lookUp(step);
  }
  return editor.edited();
}
