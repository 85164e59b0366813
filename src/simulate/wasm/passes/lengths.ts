// Finds the lists that are sure to be as long as each other, as the fields of a list of records are. One check of a position
// then serves them all, and a field that was only ever checked falls away.
import { effectsOf } from "../../../ir/liveness.js";
import type { Loop, Program, Step, Term } from "../../../ir/program.js";
import { changedSteps, visitTerms } from "../../../ir/rewrite.js";
import { slotsWritten } from "../../../ir/steps.js";
import { isList } from "../../../ir/values.js";
import { allSteps, isSlot } from "../../../ir/walk.js";

/** For each list, a number that stands for its length. Lists with the same number are equally long. */
type Lengths = Map<number, number>;

export const setsItem = (step: Step): boolean =>
  step.do === "set" && step.value.op === "withItem" && isSlot(step.value.args[0], step.slot);

/** The slots that some steps write, but for the lists that only have items set. */
export const resizedBy = (steps: readonly Step[]): Set<number> =>
  new Set(allSteps(steps).flatMap((step) => (setsItem(step) ? [] : slotsWritten(step))));

class Measuring {
  readonly standIns = new Map<Term, number>();
  private readonly numbers = new Map<string, number>();
  /** For each length, the first list of which it was asked. */
  private readonly asked = new Map<number, number>();
  private readonly leaving = new Map<number, Lengths[]>();

  constructor(private readonly program: Program) {}

  /** It changes the lengths that it is given. It gives none where the steps always leave. */
  block(steps: readonly Step[], before: Lengths): Lengths | undefined {
    let lengths: Lengths | undefined = before;
    for (const step of steps) lengths &&= this.step(step, lengths);
    return lengths;
  }

  private step(step: Step, lengths: Lengths): Lengths | undefined {
    visitTerms(step, (term, parent) => {
      const asks = parent?.op === "len" || ((parent?.op === "item" || parent?.op === "withItem") && !parent.inRange);
      if (asks && term.op === "slot") this.ask(term, term.slot, lengths);
    });
    if (step.do === "leave") return void this.leaving.get(step.label)!.push(lengths);
    if (step.do === "if") return this.met([this.block(step.yes, new Map(lengths)), this.block(step.no, lengths)]);
    if (step.do === "loop") return this.loop(step, lengths);
    if (step.do === "block") {
      const left: Lengths[] = [];
      this.leaving.set(step.label, left);
      return this.met([this.block(step.body, lengths), ...left]);
    }
    for (const slot of effectsOf(step).writes) {
      if (this.program.slots[slot] !== "list") continue;
      if (step.do === "append") lengths.set(slot, this.number("append", lengths.get(slot) ?? this.unknown()));
      else lengths.set(slot, step.do === "set" ? this.of(step.value, lengths) : this.unknown());
    }
    return lengths;
  }

  private ask(term: Term, slot: number, lengths: Lengths): void {
    const length = lengths.get(slot);
    if (length !== undefined && lengths.get(this.asked.get(length) ?? -1) !== length) this.asked.set(length, slot);
    this.standIns.set(term, length === undefined ? slot : this.asked.get(length)!);
  }

  private of(list: Term, lengths: Lengths): number {
    if (list.op === "slot") return lengths.get(list.slot) ?? this.unknown();
    if (list.op === "value") return isList(list.value) ? this.number("just", list.value.length) : this.unknown();
    if (list.op === "list") return this.number("just", list.args.length);
    if (list.op === "withItem") return this.of(list.args[0]!, lengths);
    if (list.op !== "join" && list.op !== "butLast") return this.unknown();
    return this.number(list.op, ...list.args.map((arg) => this.of(arg, lengths)));
  }

  /** It supposes that lists which come in equally long stay so, and goes round again without any pair that does not. */
  private loop(loop: Loop, before: Lengths): Lengths | undefined {
    const resized = [...resizedBy(loop.body)].filter((slot) => before.has(slot));
    const countIn = (lengths: Lengths): number => new Set(resized.map((slot) => lengths.get(slot))).size;
    const renewed = (head: Lengths, end: Lengths): Lengths => {
      const [next, turn] = [new Map(head), this.unknown()];
      for (const slot of resized) next.set(slot, this.number("met", turn, head.get(slot)!, end.get(slot)!));
      return next;
    };
    for (let head = renewed(before, before); ;) {
      const left: Lengths[] = [];
      this.leaving.set(loop.label, left);
      const next = renewed(head, this.block(loop.body, new Map(head)) ?? head);
      if (countIn(next) === countIn(head)) return this.met(left);
      head = next;
    }
  }

  /** Where paths meet, two lists are equally long if they are so on every one. */
  private met(paths: readonly (Lengths | undefined)[]): Lengths | undefined {
    const [first, ...others] = paths.filter((path) => path !== undefined);
    const meeting = this.unknown();
    first?.forEach((length, slot) => {
      if (others.every((other) => other.get(slot) === length)) return;
      const theirs = others.map((other) => other.get(slot) ?? this.unknown());
      first.set(slot, this.number("met", meeting, length, ...theirs));
    });
    return first;
  }

  private unknown(): number {
    return this.number("unknown", this.numbers.size);
  }

  private number(how: string, ...from: number[]): number {
    const key = `${how} ${from.join()}`;
    return this.numbers.get(key) ?? this.numbers.set(key, this.numbers.size).get(key)!;
  }
}

/**
 * Gives the same steps, with a term of its own for each reading of a list. Where the reading needs the list's length,
 * `standIns` has the slot of a list that is just as long there.
 */
export function measured(program: Program): { steps: readonly Step[]; standIns: ReadonlyMap<Term, number> } {
  const isListIn = (term: Term): boolean => term.op === "slot" && program.slots[term.slot] === "list";
  const steps = changedSteps(program.steps, (term) => (isListIn(term) ? { ...term } : undefined));
  const measuring = new Measuring(program);
  measuring.block(steps, new Map());
  return { steps, standIns: measuring.standIns };
}
