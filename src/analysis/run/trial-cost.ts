// What a trial costs, and how many a run can afford. Costs are counted, so that every machine decides alike, but are
// roughly in nanoseconds of one thread.
import type { Program } from "../../ir/program.js";
import { allSteps } from "../../ir/walk.js";
import { Stream } from "../../simulate/stream.js";
import { luckOf, TrialRunner } from "../../simulate/trial.js";
import { OddsError } from "../../source/fault.js";

export const PER_TRIAL = 10;
const [PER_TURN, PER_THROW] = [4, 12];

/** Gives a way to play one trial of a program, as its parameters then stand, and count its cost. */
export function costCounter(program: Program): (stream: Stream) => number {
  const [runner, steps] = [new TrialRunner(program), allSteps(program.steps).length];
  return (stream) => {
    let throws = 0;
    try {
      runner.play(luckOf(stream), () => throws++);
    } catch (error) {
      // The engines meet it too, and say where.
      if (!(error instanceof OddsError)) throw error;
    }
    return PER_TRIAL + steps + PER_TURN * runner.machine.interpreter.steps + PER_THROW * throws;
  };
}

const [MOST_TRIALS, SHARED_TRIALS, LEAST_SHARE] = [1_000_000, 10_000_000, 10_000];
const FEWEST_TRIALS = 1000;
/** What all the trials of a run may cost. */
const RUN_COST = 1.2e10;
/** A trial that costs no more than this is never cut. Such short ones mostly take far less than is counted. */
const CHEAP_TRIAL = 1000;
/** A set-up's cost is the mean of one trial in so many, within these bounds, or of fewer if they are very long. */
const [TRIALS_A_SAMPLE, FEWEST_SAMPLES, MOST_SAMPLES, SAMPLING_COST] = [5000, 2, 24, 200_000];

/** The trials for each of some set-ups that are asked for together, if they are cheap. */
export const usualTrials = (setUps: number): number =>
  Math.max(LEAST_SHARE, Math.min(MOST_TRIALS, Math.floor(SHARED_TRIALS / setUps)));

/** The next number below with one figure, of 1, 2 or 5, but no fewer than a margin can rest on. */
export function roundTrials(affordable: number): number {
  const trials = Math.floor(Math.max(FEWEST_TRIALS, affordable));
  const power = 10 ** (String(trials).length - 1);
  return power * [5, 2, 1].find((figure) => figure * power <= trials)!;
}

/** Shares a run's cost among its set-ups, in proportion to the trials that each would usually have. */
export class TrialBudget {
  private readonly perTrial: number;
  /** Set-ups that share a program come one after another. */
  private last?: { readonly program: Program; readonly count: (stream: Stream) => number };

  /** `planned` is the usual trials of the whole run. */
  constructor(planned: number) {
    this.perTrial = RUN_COST / planned;
  }

  /** The dice are its own, so the number hangs neither on the seed nor on how the trials come out. */
  trialsFor(program: Program, usual: number): number {
    if (this.last?.program !== program) this.last = { program, count: costCounter(program) };
    const stream = Stream.seeded("cost");
    const wanted = Math.max(FEWEST_SAMPLES, Math.min(MOST_SAMPLES, usual / TRIALS_A_SAMPLE));
    let [samples, cost] = [0, 0];
    for (; samples < wanted && cost < SAMPLING_COST; samples++) cost += this.last.count(stream);
    const each = cost / samples;
    if (each <= Math.max(CHEAP_TRIAL, this.perTrial)) return usual;
    return Math.min(usual, roundTrials((usual * this.perTrial) / each));
  }
}
