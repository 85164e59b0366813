// Gets one set-up ready for the engines: makes its program, and solves its choices or has its players practise.
import type { Recorded } from "../../compile/index.js";
import { reachOf } from "../../ir/bounds/reach.js";
import { setParameters, type Program, type Skill } from "../../ir/program.js";
import type { Way } from "../../practice/players.js";
import type { Engine } from "../../result/result.js";
import type { BackEnd } from "../../simulate/simulator.js";
import { seedFor } from "../../simulate/stream.js";
import type { Table } from "../../syntax/tree.js";
import type { Coach, Practised } from "../practice/coach.js";
import type { Replayable } from "../replay/replays.js";
import type { Scenario } from "../scenario.js";
import { secrecyOf } from "../secrecy.js";
import { newId, seated, simulatorFor, type SetUp } from "./batches.js";
import type { RunnerOptions } from "./runner.js";
import { solved, solvedOrOpen, type Solved } from "./solving.js";
import { valuesIn, type Template } from "./templates.js";
import type { TrialBudget } from "./trial-cost.js";
import type { Entry, Observation } from "./workload.js";

const QUICK_MS = 100;

export interface Prepared extends Solved, SetUp {
  readonly scenario: Scenario;
  readonly observations: readonly Observation[];
  readonly trials: number;
  /** A program that was slow to make will be slow for an engine to take in, with no pause. */
  readonly quick: boolean;
  /** What its tallies are, unless a question has had its program depart from the file. */
  readonly recorded?: readonly Recorded[];
  readonly practised?: Practised;
  /** How long its players took to practise. */
  readonly practiceMs: number;
  readonly backEnds: Set<BackEnd>;
  faultsRuledOut: boolean;
}

export interface Preparing {
  readonly options: RunnerOptions;
  readonly coach: Coach;
  readonly engine: Engine;
  readonly trials: number;
  /** Whether practice may cut the trials down. */
  readonly usualTrials: boolean;
  /** What may cut them down where there is no practice. */
  readonly budget?: TrialBudget;
  /** How many set-ups are asked for along with it. */
  readonly among: number;
  readonly watched?: Table;
  readonly template?: Template;
}

const notEnumerated = (program: Program): Solved => ({
  program,
  tallies: [],
  enumeration: { tallies: program.tallies.map(() => null), faultsRuledOut: true },
  ms: 0,
});

async function decided(entry: Entry, how: Preparing): Promise<Solved & Pick<Prepared, "practised">> {
  const { scenario, wanted, explains } = entry;
  const { options, coach, engine, among, watched, template } = how;
  if (template?.practised) return { ...notEnumerated(template.program), practised: template.practised };
  if (template) return { program: template.program, tallies: [], ms: 0 };
  const compile = (skills?: readonly Skill[]): Program => scenario.compiler.trial([...wanted.keys()], watched, skills);
  const written = entry.program ?? compile();
  const found = solvedOrOpen(written, compile, options.engine !== "exact", (own) =>
    solved(own, options.effort, explains, engine !== "exact"),
  );
  const taken = "open" in found ? found.open : written;
  const practised = "open" in found ? await coach.practise(found.open, among, explains) : undefined;
  entry.game = taken.game;
  if (explains && taken.game?.secrets)
    entry.secrecy = await secrecyOf(scenario, taken, options.effort, practised && coach);
  if ("solved" in found) return found.solved;
  const { layout, accounts, program } = practised!;
  entry.practised = { layout, accounts, because: found.because };
  return { ...notEnumerated(program), practised };
}

function trialsOf(
  { program, practised, values }: Pick<Prepared, "program" | "practised" | "values">,
  { trials, usualTrials, budget }: Preparing,
): number {
  if (practised) return usualTrials ? Math.min(trials, practised.trials) : trials;
  if (!budget) return trials;
  if (values) setParameters(program, values);
  return budget.trialsFor(program, trials);
}

export async function prepare(entry: Entry, how: Preparing): Promise<Prepared> {
  const { scenario, wanted } = entry;
  const { template, watched } = how;
  const started = performance.now();
  const found = await decided(entry, how);
  const { program, practised, roughness } = found;
  const practiceMs = practised ? performance.now() - started : 0;
  const reaches = template?.reaches ?? reachOf(program);
  const recorded = [...wanted.keys()];
  const observations = program.tallies.map((tally, at): Observation => ({
    tally,
    reach: reaches[at]!,
    roughness,
    exact: null,
    sample: null,
    agree: null,
  }));
  recorded.forEach((key, at) => wanted.set(key, observations[at]));
  entry.explained = found.explained;
  const values = template && valuesIn(scenario, template.varying);
  entry.trials = trialsOf({ program, practised, values }, how);
  return {
    ...found,
    scenario,
    observations,
    id: template?.id ?? newId(),
    values,
    trials: entry.trials,
    quick: performance.now() - started - practiceMs < QUICK_MS,
    practiceMs,
    recorded: !watched && !scenario.overrides.refit ? recorded : undefined,
    backEnds: new Set(),
    faultsRuledOut: false,
  };
}

/** What the replay needs of a set-up that has been simulated. */
export function replayableOf(prepared: Prepared, runSeed: string, shared: boolean): Replayable {
  const { scenario, recorded, values } = prepared;
  const seed = seedFor(runSeed, scenario.key);
  // The reference follows each choice that a judge makes, but not a habit that has taken a judge's place.
  const cast = prepared.practised?.casts[0];
  const practised = cast && {
    layout: prepared.practised!.layout,
    cast: { ...cast, ways: cast.ways.map((): Way => "judge") },
  };
  const program = practised ? { ...prepared.program, adviser: seated(practised, seed) } : prepared.program;
  if (values) setParameters(program, values);
  const backEnds = [...prepared.backEnds]
    .sort()
    .map(
      (backEnd) => () =>
        simulatorFor({ ...prepared, shared: shared && !values, seed, practised }).simulator.witness(backEnd),
    );
  return { scenario, program, recorded: recorded!, backEnds, seed };
}

const [FEWEST_RUNS, LONGEST_RUN] = [4, 100];

/** Cuts set-ups into runs that share a program. Long runs share more of their work, and several keep the threads busy. */
export function runsOf(prepared: readonly Prepared[]): Prepared[][] {
  const longest = Math.min(LONGEST_RUN, Math.ceil(prepared.length / FEWEST_RUNS));
  const runs: Prepared[][] = [];
  for (const each of prepared) {
    const run = runs.at(-1);
    if (run && each.values && run[0]!.values && run[0]!.id === each.id && run.length < longest) run.push(each);
    else runs.push([each]);
  }
  return runs;
}
