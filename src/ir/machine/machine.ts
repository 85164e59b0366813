// A program as a machine that runs from one stop to the next. Whoever drives it says which steps to stop at, and does
// those steps itself. The whole state of a trial is a place and its slots, so copying the slots copies the trial.
import { Interpreter, ONWARD } from "../interpret.js";
import { aheadOf, aheadWithin, NOTHING_AHEAD, type Ahead } from "../liveness.js";
import type { Program, Step } from "../program.js";
import { stepsInside } from "../steps.js";
import type { Value } from "../values.js";
import { generated, type Passage, type Run } from "./generate.js";

/** The place after the last step. */
export const END = 0;

export interface Stop {
  readonly step: Step;
  /** Where to go on from once the step is done, and where each label that it can leave by leads. */
  readonly next: number;
  readonly exits: ReadonlyMap<number, number>;
  /** What is still needed after it. Only the solver asks, so it is worked out on demand. */
  readonly ahead: () => Ahead;
}

type Onward = Omit<Stop, "step">;

function once<T>(work: () => T): () => T {
  let known: T | undefined;
  return () => (known ??= work());
}

export class Machine {
  /** By place. A place that is no stop has a passage instead. */
  readonly stops: (Stop | undefined)[] = [undefined];
  readonly start: number;
  /** Call its `begin` before a trial, and before going on from a copy. */
  readonly interpreter: Interpreter;
  private readonly passages: (Passage | undefined)[] = [undefined];
  private readonly code: (((slots: Value[]) => number) | undefined)[];
  private readonly labels: readonly string[];
  private generated?: Run;
  private readonly stopping = new Map<Step, boolean>();

  constructor(
    { steps, labels }: Pick<Program, "steps" | "labels">,
    private readonly stopsAt: (step: Step) => boolean,
    ahead = NOTHING_AHEAD,
  ) {
    this.interpreter = new Interpreter(labels);
    this.start = this.sequence(steps, { next: END, exits: new Map(), ahead: () => ahead });
    this.labels = labels;
    this.code = this.passages.map((passage) => passage && this.interpreted(passage));
  }

  /** Gives a place from which just some plain steps are run, and then `END` is reached. It must come before `speedUp`. */
  aside(steps: readonly Step[]): number {
    const passage = { steps, next: END, exits: new Map<number, number>() };
    this.code.push(this.interpreted(passage));
    return this.place(passage);
  }

  /** From now on it runs generated code, if it can. That is worth making only for a great many runs. */
  speedUp(): void {
    this.generated = generated(this.passages, this.labels, this.interpreter);
  }

  /** Runs from a place, and gives the place where it stops. */
  run(from: number, slots: Value[]): number {
    if (this.generated) return this.generated(from, slots);
    let place = from;
    for (let code = this.code[place]; code; code = this.code[place]) place = code(slots);
    return place;
  }

  private interpreted(passage: Passage): (slots: Value[]) => number {
    const { interpreter } = this;
    if ("test" in passage) {
      const [test, { yes, no }] = [interpreter.term(passage.test), passage];
      return (slots) => (test(slots) !== 0 ? yes : no);
    }
    if ("turnOf" in passage) return () => (interpreter.countTurn(passage.turnOf), passage.next);
    const [run, { next, exits }] = [interpreter.sequence(passage.steps), passage];
    return (slots) => {
      const label = run(slots);
      return label === ONWARD ? next : exits.get(label)!;
    };
  }

  private place(passage?: Passage, stop?: Stop): number {
    this.stops.push(stop);
    return this.passages.push(passage) - 1;
  }

  private holdsStop(step: Step): boolean {
    if (!this.stopping.has(step))
      this.stopping.set(step, this.stopsAt(step) || stepsInside(step).some((inner) => this.holdsStop(inner)));
    return this.stopping.get(step)!;
  }

  /** Lays steps out from the last to the first, and gives the place of the first. A run with no stop is one place. */
  private sequence(steps: readonly Step[], after: Onward): number {
    let onward = after;
    for (let end = steps.length; end > 0;) {
      let start = end;
      while (start > 0 && !this.holdsStop(steps[start - 1]!)) start--;
      const some = steps.slice(Math.min(start, end - 1), end);
      const later = onward;
      const next = start < end ? this.place({ steps: some, ...later }) : this.step(some[0]!, later);
      onward = { next, exits: later.exits, ahead: once(() => aheadOf(some, later.ahead())) };
      end -= some.length;
    }
    return onward.next;
  }

  private step(step: Step, after: Onward): number {
    if (step.do === "if" && !this.stopsAt(step)) {
      const yes = this.sequence(step.yes, after);
      const no = this.sequence(step.no, after);
      return this.place({ test: step.test, yes, no });
    }
    if (!("body" in step) || this.stopsAt(step)) return this.place(undefined, { step, ...after });
    const exits = new Map(after.exits).set(step.label, after.next);
    const ahead = once(() => aheadWithin(step, after.ahead()));
    if (step.do === "block") return this.sequence(step.body, { next: after.next, exits, ahead });
    const again = this.place();
    const head = this.sequence(step.body, { next: again, exits, ahead });
    this.passages[again] = { turnOf: step.span, next: head };
    return head;
  }
}
