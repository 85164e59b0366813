// A batch of trials, and what a thread keeps from one job to the next.
import { setParameters, type Program } from "../../ir/program.js";
import type { Layout } from "../../practice/look-ahead.js";
import { Players, type Cast } from "../../practice/players.js";
import type { Histogram } from "../../simulate/counter.js";
import { Simulator, type BackEnd } from "../../simulate/simulator.js";
import { LANES } from "../../simulate/wasm/memory.js";

export interface SetUp {
  readonly program: Program;
  /** The same for every job of one program, so that a thread can keep what it made of that. */
  readonly id: number;
  /** For the program's parameters. */
  readonly values?: readonly number[];
}

/** The practised players of a batch. */
export interface Seating {
  readonly layout: Layout;
  readonly cast: Cast;
}

export interface Batch extends SetUp {
  /** Whether it is one of many programs that differ only in their numbers. */
  readonly shared: boolean;
  readonly seed: string;
  readonly trials: number;
  readonly practised?: Seating;
  readonly offLanes?: boolean;
}

export interface Counted {
  readonly histograms: readonly Histogram[];
  readonly lanesRefused: boolean;
  readonly leftLanes: boolean;
  readonly backEnds: readonly BackEnd[];
}

const [FIRST_TRIALS, MOST_TRIALS_A_SLICE, SLICE_MS] = [LANES, 65_536, 3];
const MOST_KEPT = 8;

let made = 0;
export const newId = (): number => made++;

const copies = new Map<number, Program>();

/** Each job brings its own copy of a program. Of one with parameters, a thread keeps the first, and sets those. */
export function programOf({ program, id, values }: SetUp): Program {
  if (!values) return program;
  if (!copies.has(id) && copies.size >= MOST_KEPT) copies.delete(copies.keys().next().value!);
  const own = copies.get(id) ?? copies.set(id, program).get(id)!;
  setParameters(own, values);
  return own;
}

export function seated({ layout, cast }: Seating, seed: string): Players {
  const players = new Players(layout);
  players.seatCast(cast, seed);
  return players;
}

interface Ready {
  readonly id: number;
  readonly program: Program;
  readonly simulator: Simulator;
  readonly players: Players | undefined;
  cast?: Cast;
}

let last: Ready | undefined;

/** Takes the simulator that this thread last used for a program, or makes one. */
export function simulatorFor({ program, id, values, shared, seed, practised }: Omit<Batch, "trials">): Ready {
  let ready = last?.id === id ? last : undefined;
  // One that faults or is given up keeps half a batch of counts, so it must not be used again.
  last = undefined;
  if (!ready) {
    const players = practised && new Players(practised.layout);
    ready = {
      id,
      program,
      players,
      simulator: new Simulator(players ? { ...program, adviser: players } : program, shared),
    };
  }
  if (values) setParameters(ready.program, values);
  if (practised?.cast !== ready.cast) ready.players!.seatCast((ready.cast = practised!.cast), seed);
  ready.players?.seed(seed);
  return ready;
}

export function* playBatch(batch: Batch): Generator<void, Counted> {
  const { id, seed, trials, practised } = batch;
  const again = last?.id === id && !practised;
  const ready = simulatorFor(batch);
  const { simulator } = ready;
  simulator.seed(seed, batch.offLanes);
  // Short calls at first let the JavaScript engine optimise the function whole, and show early if trials are slow.
  for (let left = trials, slice = again ? FIRST_TRIALS ** 3 : FIRST_TRIALS; left > 0;) {
    const started = performance.now();
    simulator.play(Math.min(slice, left));
    left -= slice;
    if (performance.now() - started < SLICE_MS) slice = Math.min(2 * slice, MOST_TRIALS_A_SLICE);
    if (left > 0) yield;
  }
  last = ready;
  const { lanesRefused, leftLanes } = simulator;
  return { histograms: simulator.take(), lanesRefused, leftLanes, backEnds: [...simulator.used] };
}
