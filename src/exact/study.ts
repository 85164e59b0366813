// What is known of a program before any of it is enumerated. For one with parameters it is worked out once for all set-ups.
import type { Bounds } from "../ir/bounds/bounds.js";
import { RangeAnalysis } from "../ir/bounds/range-analysis.js";
import { stepsNeeded } from "../ir/passes/dead-steps.js";
import { setParameters, type Program, type Step } from "../ir/program.js";
import { stepsInside } from "../ir/steps.js";
import { allSteps } from "../ir/walk.js";
import { memoOf } from "../source/memo.js";
import { Budget } from "./budget.js";
import { prepare, type Prepared } from "./passes/pipeline.js";
import { sharing, type Slice } from "./slices.js";

export class Study {
  readonly ranges: RangeAnalysis;
  readonly steps: readonly Step[];
  /** The steps that stand within a loop, and those that can fault. */
  readonly looped = new Set<Step>();
  readonly risky: readonly Step[];
  private readonly names = new Map<number, string>();
  /** A program that is enumerated just once keeps no slices, as together they can be very large. */
  private readonly keeps: boolean;
  private shared?: readonly Slice[];
  private readonly slices = new Map<string, Slice>();
  private readonly reshaped = new Map<Slice, { prepared: Prepared; bounds: Bounds[]; work: number }>();

  constructor(private readonly program: Program) {
    this.ranges = new RangeAnalysis(program);
    this.steps = allSteps(program.steps);
    this.keeps = program.parameters !== undefined;
    for (const step of this.steps) if (step.do === "set" && step.tell) this.names.set(step.slot, step.tell.name);
    for (const step of this.steps)
      if (step.do === "loop" || this.looped.has(step)) for (const inner of stepsInside(step)) this.looped.add(inner);
    this.risky = this.steps.filter((step) => this.ranges.mayFault(step));
  }

  /** The slices to try first, in which tallies that need the same dice go together. */
  sharedSlices(): Iterable<Slice> {
    const slices = (): Iterable<Slice> => sharing(this.program, this.steps, this.looped, this.records());
    return this.keeps ? (this.shared ??= [...slices()]) : slices();
  }

  sliceFrom(roots: ReadonlySet<Step>, tallies: number[]): Slice {
    const key = this.keeps ? JSON.stringify([tallies, [...roots].map((root) => this.steps.indexOf(root))]) : "";
    const slice = this.slices.get(key) ?? { kept: stepsNeeded(this.program.steps, roots), tallies };
    if (this.keeps) this.slices.set(key, slice);
    return slice;
  }

  /** A slice for each tally, or each of some, made one at a time. */
  *records(only?: ReadonlySet<number>): Generator<Slice> {
    for (const step of this.steps)
      if (step.do === "record" && !this.program.tallies[step.tally]!.simulatedOnly && (only?.has(step.tally) ?? true))
        yield this.sliceFrom(new Set([step]), [step.tally]);
  }

  prepared(slice: Slice, budget: Budget, bold: boolean): Prepared {
    const { program, ranges } = this;
    const known = bold ? this.reshaped.get(slice) : undefined;
    if (known) {
      // It is charged all the same, so that no answer hangs on which set-up a thread met first.
      budget.spend(known.work);
      ranges.slots.splice(program.slots.length, Infinity, ...known.bounds);
      return { ...known.prepared, budget };
    }
    const [values, before] = [program.parameters?.map(({ now }) => now!), budget.spent];
    setParameters(program, undefined);
    try {
      const prepared = prepare(program, slice, ranges, this.names, budget, bold);
      const bounds = ranges.slots.slice(program.slots.length);
      if (this.keeps && bold) this.reshaped.set(slice, { prepared, bounds, work: budget.spent - before });
      return prepared;
    } finally {
      setParameters(program, values);
    }
  }
}

const kept = memoOf((program: Program) => new Study(program));

export const studyOf = (program: Program): Study => (program.parameters ? kept(program) : new Study(program));
