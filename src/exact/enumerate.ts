// The exact engine. Each tally is enumerated over only the steps that it depends on, within a share of the budget.
import type { Program, Step } from "../ir/program.js";
import { isChance } from "../ir/steps.js";
import { OddsError } from "../source/fault.js";
import { Budget, TooLarge } from "./budget.js";
import { averagedSlots } from "./loops/moments.js";
import { type Prepared } from "./passes/pipeline.js";
import { inFloats, inFractions, lookForFaults, moments, unrolledOnOverflow, type Passed } from "./precision.js";
import { Siblings } from "./siblings.js";
import { Failures, type Slice } from "./slices.js";
import { ManyCounts, NeedsFloats } from "./states/weights.js";
import { Study, studyOf } from "./study.js";
import { NEVER, type ExactTally } from "./tally.js";

export interface Enumeration {
  /** Null for a tally that was too large. */
  readonly tallies: readonly (ExactTally | null)[];
  /** Whether every step that can fault was followed through. */
  readonly faultsRuledOut: boolean;
  /** How much of the budget it took. */
  readonly work?: number;
}

type Work<T> = (prepared: Prepared) => T;

class Enumerator {
  private readonly study: Study;
  private readonly failures: Failures;
  private readonly tallies: (ExactTally | null)[];
  /** The steps that can fault and have not been followed to their end, and the slices that have been followed. */
  private readonly unchecked: Set<Step>;
  private readonly followed: Slice[] = [];
  private left: number;
  private spent = 0;

  constructor(
    private readonly program: Program,
    private readonly work: number,
    private readonly allOrNothing: boolean,
    private readonly seeksFaults: boolean,
    private readonly siblings?: Siblings,
  ) {
    this.study = studyOf(program);
    this.failures = new Failures(program.slots, this.study.looped);
    this.tallies = program.tallies.map(({ simulatedOnly }) => (simulatedOnly ? null : NEVER));
    this.unchecked = new Set(this.study.risky);
    this.left = work;
  }

  run(): Enumeration {
    const { tallies, unchecked } = this;
    const least = this.work / 24;
    for (const slice of this.study.sharedSlices()) {
      if (this.follow(slice, least) || slice.tallies.length === 1) continue;
      // What one tally asks of the same dice or cards may be small, though another's is not.
      for (const alone of this.study.records(new Set(slice.tallies.filter((tally) => !tallies[tally]))))
        this.follow(alone, least * Math.min(1, 4 / slice.tallies.length));
    }
    if (unchecked.size === 0 || !this.seeksFaults)
      return { tallies, faultsRuledOut: unchecked.size === 0, work: this.spent };
    // One more pass, rooted at whatever else can fault, keeps slicing from hiding a fault.
    const rest = this.study.sliceFrom(unchecked, []);
    const adds = (step: Step): boolean => !rest.kept.has(step) && (isChance(step) || this.study.looped.has(step));
    const seen = this.followed.some(
      ({ kept }) => [...rest.kept].every((step) => kept.has(step)) && ![...kept].some(adds),
    );
    this.left = Math.max(this.left, this.work / 4);
    const faultsRuledOut =
      seen ||
      this.siblings?.areClear(this.program, rest, (budget) => this.study.prepared(rest, budget, true)) ||
      this.attempt(rest, least, lookForFaults) !== undefined;
    return { tallies, faultsRuledOut, work: this.spent };
  }

  /**
   * The mean of what a loop counts is found without its values where they have no end, and so could give no fraction,
   * or where they are many and no other tally needs them. `averages` says whether that is still to be tried.
   */
  private follow(slice: Slice, least: number, averages = true): boolean {
    const means = slice.tallies.filter((tally) => averages && this.program.tallies[tally]!.averaged);
    const together = means.length === slice.tallies.length;
    const passed = this.attempt(slice, least, (prepared) => {
      const prefersMeans = together && averagedSlots(prepared.steps, this.study.ranges) !== undefined;
      const exact = this.program.inFloats ? new NeedsFloats() : inFractions({ ...prepared, prefersMeans });
      if (exact instanceof ManyCounts && means.length > 0) return exact;
      return exact instanceof NeedsFloats ? inFloats(prepared, this.allOrNothing) : exact;
    });
    if (!(passed instanceof ManyCounts)) return this.note(slice, passed);
    if (together && this.average(slice, least)) return true;
    const left = new Set(slice.tallies);
    for (const alone of this.study.records(new Set(left.size > 1 ? means : [])))
      if (this.average(alone, least)) left.delete(alone.tallies[0]!);
    const rest = this.study.steps.filter((step) => step.do === "record" && left.has(step.tally));
    return left.size === 0 || this.follow(this.study.sliceFrom(new Set(rest), [...left]), least, false);
  }

  private average(slice: Slice, least: number): boolean {
    const passed = this.attempt(slice, least, (prepared) => {
      const averaged = averagedSlots(prepared.steps, this.study.ranges);
      return averaged && moments({ ...prepared, averaged });
    });
    return passed !== undefined && this.note(slice, passed);
  }

  private note(slice: Slice, passed: Passed | undefined): boolean {
    for (const tally of slice.tallies) this.tallies[tally] = passed?.tallies.get(tally) ?? null;
    if (passed) this.followed.push(slice);
    if (passed?.unresolved === 0) for (const step of slice.kept) this.unchecked.delete(step);
    return passed !== undefined;
  }

  /** Runs a slice within what is left of the budget. It gets the `least`, however much those before it took. */
  private attempt<T>(slice: Slice, least: number, work: Work<T>): T | undefined {
    const share = this.failures.shareFor(slice.kept);
    if (share === 0) return undefined;
    const budget = new Budget(share ? least * share : Math.max(this.left, least));
    try {
      return this.worked(slice, budget, work);
    } catch (error) {
      if (!(error instanceof TooLarge) || this.allOrNothing) throw error;
      this.failures.add(slice.kept, budget.searching);
      return undefined;
    } finally {
      this.left -= budget.spent;
      this.spent += budget.spent;
    }
  }

  /** A fault in steps that were taken ahead of their time counts only if it is met again without that. */
  private worked<T>(slice: Slice, budget: Budget, work: Work<T>, bold = true): T {
    const prepared = { ...this.study.prepared(slice, budget, bold), memos: this.siblings?.memos };
    try {
      return unrolledOnOverflow(prepared, work);
    } catch (error) {
      if (!(error instanceof OddsError && prepared.speculated)) throw error;
      return this.worked(slice, budget, work, false);
    }
  }
}

/** Enumerates every tally with about so much work at most. With `allOrNothing`, gives up if any is too large. */
export function enumerate(
  program: Program,
  work: number,
  allOrNothing = false,
  siblings?: Siblings,
): Enumeration | undefined {
  try {
    return new Enumerator(program, work, allOrNothing, true, siblings).run();
  } catch (error) {
    if (error instanceof TooLarge) return undefined;
    throw error;
  }
}

/** The tallies alone, for a search whose answers are all worked out in full afterwards. */
export const enumerateTallies = (program: Program, work: number): Enumeration =>
  new Enumerator(program, work, false, false).run();
