// Every run plays some of its trials three times over: by the back end that gave the figures, by the compiled program, and
// by the reference. The back end tells its throws, and the other two follow them.
import type { Recorded } from "../../compile/index.js";
import type { Program } from "../../ir/program.js";
import { DistinctValues } from "../../ir/value-index.js";
import type { List, Value } from "../../ir/values.js";
import { verify } from "../../ir/verify.js";
import { allSteps } from "../../ir/walk.js";
import { NoAnswer } from "../../reference/game.js";
import type { Histogram } from "../../simulate/counter.js";
import type { Witness } from "../../simulate/simulator.js";
import { Stream } from "../../simulate/stream.js";
import { luckFrom, luckOf, type Luck } from "../../simulate/trial.js";
import { LANES } from "../../simulate/wasm/memory.js";
import { OddsError } from "../../source/fault.js";
import { placeText, type Span } from "../../source/span.js";
import type { Scenario } from "../scenario.js";
import { Mismatch, TrialCheck } from "./trial-check.js";

export interface Replayable {
  readonly scenario: Scenario;
  readonly program: Program;
  readonly recorded: readonly Recorded[];
  /** The back ends that played it, and the seed of its first batch. With none, the program throws its own dice. */
  readonly backEnds: readonly (() => Witness)[];
  readonly seed: string;
}

/** The steps of the reference that any analysis can spare, which take under 0.2 s. */
const SPARE_STEPS = 240_000;
/** Replaying a trial takes as long as simulating some hundreds, so one in this many stays under 5% of a run. */
const TRIALS_PER_REPLAY = 16_000;
/** Getting a program ready costs about as much as so many steps of the reference, for each of its own. */
const STEPS_TO_PREPARE = 60;
/** No trial is followed for longer than this, however long the run. */
const LONGEST_TRIAL = 2_000_000;

const noThrowLeft = ({ span }: { span: Span }): never => {
  throw new Mismatch(span, "the simulator makes one throw or draw fewer here");
};
const NO_MORE: Luck = { die: noThrowLeft, flip: noThrowLeft, draw: noThrowLeft, choose: noThrowLeft };

/** Refuses counts that are not those of the values that the program recorded. */
function checkCounts(
  { tallies }: Program,
  trials: readonly (readonly List[])[],
  histograms: readonly Histogram[],
): void {
  tallies.forEach(({ name, span }, tally) => {
    const values = new DistinctValues();
    const owed: number[] = [];
    const note = (value: Value, count: number): void => {
      const at = values.numberOf(value);
      owed[at] = (owed[at] ?? 0) + count;
    };
    for (const records of trials) for (const value of records[tally]!) note(value, 1);
    histograms[tally]!.values.forEach((value, at) => note(value, -histograms[tally]!.counts[at]!));
    if (owed.some(Boolean))
      throw new Mismatch(span, `the simulator records other values of "${name}" than the program does`);
  });
}

export class Replays {
  readonly totals = { trials: 0, agree: true };
  /** How many trials the analysis has simulated so far, which is what earns it more replays. */
  simulated = 0;
  private spent = 0;
  private stepsPerTrial = 0;
  /** What earlier set-ups earned, at their own length of trial, so that short trials do not pay for long replays. */
  private banked = { trials: 0, steps: 0 };

  constructor(private readonly warn: (text: string) => void) {}

  private get earned(): number {
    return this.banked.steps + ((this.simulated - this.banked.trials) / TRIALS_PER_REPLAY) * this.stepsPerTrial;
  }

  private affords(trials: number, preparing = 0): boolean {
    return this.spent + preparing + trials * this.stepsPerTrial <= SPARE_STEPS + this.earned;
  }

  /** Replays about so many trials of a set-up, as far as the budget goes. The first set-up is always tried. */
  check(replayable: Replayable, wanted: number): void {
    const preparing = STEPS_TO_PREPARE * allSteps(replayable.program.steps).length;
    if (!this.totals.agree || (this.spent > 0 && !this.affords(wanted, preparing))) return;
    try {
      this.replay(replayable, wanted);
    } catch (error) {
      // A fault that the run itself never met is no part of its result, and a trial may be too long or too deep to follow.
      if (error instanceof OddsError || error instanceof RangeError) return;
      if (!(error instanceof Mismatch)) throw error;
      this.totals.agree = false;
      this.warn(
        `${placeText(error.span)}: a trial came out differently when it was replayed, as ${error.message}. This is a fault in Oddsmith: do not rely on these results, and please report it.`,
      );
    } finally {
      this.spent += preparing;
      this.banked = { trials: this.simulated, steps: this.earned };
    }
  }

  private replay({ scenario, program, recorded, backEnds, seed }: Replayable, wanted: number): void {
    verify(program);
    const check = new TrialCheck(scenario, program, recorded);
    const mostSteps = this.simulated < TRIALS_PER_REPLAY ? SPARE_STEPS : LONGEST_TRIAL;
    let played = 0;
    const follow = (luck: Luck): List[] | undefined => {
      const before = check.steps;
      try {
        const records = check.play(luck, mostSteps);
        this.totals.trials++;
        return records;
      } catch (error) {
        if (error instanceof NoAnswer) return undefined;
        throw error;
      } finally {
        this.spent += check.steps - before;
        this.stepsPerTrial = check.steps / ++played;
      }
    };
    // One trial by itself shows whether a back end's group of them can be afforded.
    const own = luckOf(Stream.seeded(seed));
    follow(own);
    while (backEnds.length === 0 && played < wanted && this.affords(1)) follow(own);
    for (const backEnd of backEnds) {
      const witness = this.affords(LANES) ? backEnd() : undefined;
      for (let done = 0; witness && done < wanted / backEnds.length && this.affords(LANES / 2); done += LANES) {
        const { trials, histograms } = witness(`${seed}/${done}`);
        const records = trials.map((thrown) => {
          const luck = luckFrom(thrown, NO_MORE);
          const found = follow(luck);
          if (found && luck.unused() > 0)
            throw new Mismatch(program.tallies[0]!.span, "the simulator makes more throws than the program");
          return found;
        });
        if (records.every((each) => each !== undefined)) checkCounts(program, records, histograms);
      }
    }
  }
}
