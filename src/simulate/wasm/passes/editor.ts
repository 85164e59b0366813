// Collects changes to a program's steps, and then makes them all at once.
import {
  EMPTY,
  inSlot,
  set,
  type Loop,
  type Operation,
  type Program,
  type Shape,
  type Step,
  type StepOf,
  type Term,
} from "../../../ir/program.js";
import { slotsWritten, withBlocks } from "../../../ir/steps.js";
import { allSteps, opensList } from "../../../ir/walk.js";
import { fileUnder } from "../../../source/multimap.js";
import type { Span } from "../../../source/span.js";

/** Makes terms that have no place of their own in the source. */
export const applying = (
  span: Span,
): { op: (op: Operation, ...args: Term[]) => Term; item: (list: Term, position: Term) => Term } => ({
  op: (op, ...args) => ({ op, args, span }),
  item: (list, position) => ({ op: "item", args: [list, position], span, inRange: true }),
});

export class Editor {
  readonly steps: readonly Step[];
  private readonly slots: Shape[];
  private readonly writers = new Map<number, Step[]>();
  private readonly blocks = new Map<Step, readonly Step[]>();
  private readonly added = new Map<Step, Step[]>();
  private readonly changes = new Map<Step, ((step: Step) => Step)[]>();

  constructor(private readonly program: Program) {
    this.steps = allSteps(program.steps);
    this.slots = [...program.slots];
    const note = (block: readonly Step[]): readonly Step[] => (
      block.forEach((step) => this.blocks.set(step, block)),
      block
    );
    note(program.steps);
    for (const step of this.steps) {
      withBlocks(step, note);
      for (const slot of slotsWritten(step)) fileUnder(this.writers, slot, step);
    }
  }

  writersOf(slot: number): readonly Step[] {
    return this.writers.get(slot) ?? [];
  }

  /** The number that a counted loop's counter starts at, where that is a constant. */
  startOf({ counter }: Loop): number | undefined {
    const [first, , third] = this.writersOf(counter!.slot);
    return first?.do === "set" && !third && first.value.op === "value" ? (first.value.value as number) : undefined;
  }

  /** Whether a list is only ever emptied by one step, and added to by one other. */
  isGathered(slot: number): boolean {
    const [first, second, third] = this.writersOf(slot);
    return first !== undefined && opensList(first) && second?.do === "append" && !third;
  }

  /** The same, where it is emptied each time before one loop, which adds to it. */
  isBuiltBy(slot: number, loop: Loop): boolean {
    return this.isGathered(slot) && this.blocks.get(this.writersOf(slot)[0]!) === this.blocks.get(loop);
  }

  /** A step and those after it in its block. */
  from(step: Step): readonly Step[] {
    const block = this.blocks.get(step)!;
    return block.slice(block.indexOf(step));
  }

  /** What a term stands for, through the slots that are set only once in each turn of a loop. */
  traced(term: Term, loop: Loop): Term {
    const [setter, other] = term.op === "slot" ? this.writersOf(term.slot) : [];
    return setter?.do === "set" && !other && loop.body.includes(setter) ? this.traced(setter.value, loop) : term;
  }

  newSlot(shape: Shape): number {
    return this.slots.push(shape) - 1;
  }

  addBefore(step: Step, ...more: Step[]): void {
    this.added.set(step, [...(this.added.get(step) ?? []), ...more]);
  }

  /** `to` is handed the step with the changes inside it made. */
  change(step: Step, to: (step: Step) => Step): void {
    this.changes.set(step, [...(this.changes.get(step) ?? []), to]);
  }

  /** Has a branch add each answer of its test to a new list, which is emptied before another step. Gives that list. */
  flagsOf(branch: StepOf<"if">, start: Step): Term {
    const [flag, flags] = [this.newSlot("single"), this.newSlot("list")];
    this.addBefore(start, set(flags, EMPTY));
    this.addBefore(branch, set(flag, branch.test), { do: "append", slot: flags, value: inSlot(flag) });
    this.change(branch, (step) => ({ ...(step as StepOf<"if">), test: inSlot(flag) }));
    return inSlot(flags);
  }

  edited(): Program {
    const rebuilt = (block: readonly Step[]): Step[] =>
      block.flatMap((step) => [
        ...(this.added.get(step) ?? []),
        (this.changes.get(step) ?? []).reduce((sofar, to) => to(sofar), withBlocks(step, rebuilt)),
      ]);
    return { ...this.program, steps: rebuilt(this.program.steps), slots: this.slots };
  }
}
