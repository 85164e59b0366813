// Runs both engines on whatever is asked, for any number of scenarios.
import { FULL_BUDGET } from "../../exact/budget.js";
import { allSteps } from "../../ir/walk.js";
import type { Progress } from "../../result/progress.js";
import type { Engine } from "../../result/result.js";
import { LANES } from "../../simulate/wasm/memory.js";
import { faultData, OddsError } from "../../source/fault.js";
import type { Table } from "../../syntax/tree.js";
import { Coach } from "../practice/coach.js";
import { Replays } from "../replay/replays.js";
import type { Scenario } from "../scenario.js";
import { crossCheck, CrossChecks, type Tested } from "./cross-check.js";
import { Enumerations, hasExactOdds } from "./enumerations.js";
import type { Helpers } from "./jobs.js";
import { Known, type Manner } from "./known.js";
import { ProgressMeter } from "./progress.js";
import type { Work } from "./queue.js";
import { schedule } from "./schedule.js";
import { prepare, replayableOf, type Prepared, type Preparing } from "./set-ups.js";
import { simulationOf } from "./simulation.js";
import { templatesFor, type Template } from "./templates.js";
import { TrialBudget, usualTrials } from "./trial-cost.js";
import { Warnings } from "./warnings.js";
import { Workload, type Entry, type Observation } from "./workload.js";

export interface RunnerOptions {
  readonly engine: Engine;
  readonly seed: string;
  readonly trials: number | undefined;
  readonly effort: number;
  readonly helpers?: Helpers;
  /** Wraps each stretch of work in which this thread pauses often enough to hear a signal. */
  readonly whilePausing?: (work: () => Promise<void>) => Promise<void>;
  readonly simulationFollows?: boolean;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export interface RunOptions {
  readonly engine?: Engine;
  /** In place of the usual number. Dear trials are cut in the same proportion. */
  readonly trials?: number;
  /** Whether that number allows for their cost already. */
  readonly costed?: boolean;
  /** Called once every set-up is enumerated, though its simulation may go on. */
  readonly onEnumerated?: () => void;
  /** A table whose rows are counted along with each record. */
  readonly watched?: Table;
  /** The programs that some set-ups are to share, where a search has made them already. */
  readonly templates?: ReadonlyMap<Entry, Template>;
}

/** Programs are made this many at a time, so that a large sweep's memory stays bounded. */
const AT_ONCE = 500;
/** What practised players have learnt takes megabytes, so their set-up counts as this many. */
const PRACTISED_BULK = 125;
/** Played, with the exact engine alone, to find an endless loop in what it gave up on. */
const PROBING_TRIALS = 200;
/** A program with more steps than this is long: a second thread's copy of it would take tens of megabytes. */
const MANY_STEPS = 10_000;

const HEADLINE_REPLAYS = 56;
export const SET_UPS_REPLAYED = 2;

/** One engine's work, with its share of the progress bar. */
interface Part {
  readonly work: Work;
  readonly timed: keyof Runner["timing"];
  readonly share: number;
}

const isEnumerated = (setUp: Prepared): boolean => setUp.faultsRuledOut && hasExactOdds(setUp);

export class Runner {
  readonly timing = { exactMs: 0, simulateMs: 0 };
  readonly progress: ProgressMeter;
  readonly warnings: Warnings;
  readonly crossChecks: CrossChecks;
  readonly coach: Coach;
  readonly replays = new Replays((text) => this.warnings.add(text));
  /** How many answers so far rest on practised play. */
  practisedSetUps = 0;
  /** How many more set-ups of the present question are to be replayed. */
  setUpsToReplay = SET_UPS_REPLAYED;
  /** The fewest and most trials that a set-up has had so far, and whether any had fewer for their cost. */
  readonly played = { fewest: Infinity, most: 0, cut: false };
  private readonly enumerations = new Enumerations(this);
  private budget?: TrialBudget;
  private readonly known = new Known();

  constructor(
    readonly options: RunnerOptions,
    private readonly base: Scenario,
  ) {
    this.progress = new ProgressMeter(options.onProgress);
    this.warnings = new Warnings(options.engine, options.simulationFollows);
    this.crossChecks = new CrossChecks(this.warnings);
    this.coach = new Coach({ ...options, report: (done, ladders) => this.progress.practice(done, ladders) });
  }

  /** The trials for each of some set-ups, before any is cut for its cost. */
  trialsFor(scenarios: number): number {
    return this.options.trials ?? usualTrials(scenarios);
  }

  /** Says how many trials the whole run would usually have. */
  expect(trials: number): void {
    if (this.options.trials === undefined) this.budget = new TrialBudget(trials);
  }

  async run(workload: Workload, asked: RunOptions = {}): Promise<void> {
    const entries = [...workload.entries.values()];
    const { engine = this.options.engine, trials, watched, templates = templatesFor(watched ? [] : entries) } = asked;
    const work =
      this.options.effort * Math.min(FULL_BUDGET, Math.max(FULL_BUDGET / 30, (4 * FULL_BUDGET) / entries.length));
    const checks: [Observation, Tested][] = [];
    const toKeep: [Entry, Manner][] = [];
    for (let next = 0; next < entries.length;) {
      const [first, prepared] = [next, [] as Prepared[]];
      for (let bulk = 0; bulk < AT_ONCE && next < entries.length; next++) {
        const entry = entries[next]!;
        const headline = this.crossChecks.runs === 0 && entry.scenario.key === this.base.key;
        const how = {
          engine,
          work,
          trials: trials ?? this.trialsFor(headline ? 1 : entries.length),
          among: entries.length,
        };
        const known = watched ? undefined : this.known.fill(entry, how);
        if (known?.practised) this.practisedSetUps++;
        if (known) continue;
        const ordinary = !watched && !entry.program && !asked.templates?.has(entry);
        if (ordinary) toKeep.push([entry, headline ? { ...how, among: 1 } : how]);
        this.progress.setUp = { from: next / entries.length, to: (next + 0.9) / entries.length, headline };
        const template = templates.get(entry);
        const budget = engine === "exact" || asked.costed ? undefined : this.budget;
        prepared.push(await this.prepare(entry, { ...how, watched, template, budget }));
        bulk += prepared.at(-1)!.practised && !template ? PRACTISED_BULK : 1;
      }
      const from = prepared.some(({ practised }) => practised) ? next - 0.1 : first;
      const parts: Part[] = [];
      const atEnd = next === entries.length ? asked.onEnumerated : undefined;
      if (engine !== "simulate")
        parts.push({ timed: "exactMs", share: 1, work: this.enumerations.workFor(prepared, work, atEnd) });
      if (engine !== "exact")
        parts.push({ timed: "simulateMs", share: 9, work: simulationOf(prepared, entries.length > 4, this) });
      await this.sideBySide(parts, prepared, (done) =>
        this.progress.report((from + done * (next - from)) / entries.length),
      );
      if (engine !== "simulate") await this.enumerateAlone(prepared, work);
      this.replay(prepared, entries.length > 4);
      if (engine === "exact") await this.probe(prepared.filter(({ faultsRuledOut }) => !faultsRuledOut));
      for (const observation of prepared.flatMap(({ observations }) => observations))
        if (observation.exact && observation.sample)
          checks.push([observation, crossCheck(observation.exact, observation.sample)]);
    }
    this.crossChecks.judge(checks);
    for (const [entry, how] of toKeep) this.known.keep(entry, how);
    this.progress.report(1);
  }

  /** Replays the headline's set-up, and the first and last of any others. */
  private replay(prepared: readonly Prepared[], shared: boolean): void {
    const headline = prepared.find(({ scenario }) => this.crossChecks.runs === 0 && scenario.key === this.base.key);
    this.replays.simulated += prepared.reduce((sum, { trials, backEnds }) => sum + (backEnds.size > 0 ? trials : 0), 0);
    for (const each of new Set([headline, prepared.at(-1), prepared[0]])) {
      if (!each?.recorded || (each !== headline && this.setUpsToReplay-- <= 0)) continue;
      this.replays.check(replayableOf(each, this.options.seed, shared), each === headline ? HEADLINE_REPLAYS : LANES);
    }
  }

  private async sideBySide(
    parts: readonly Part[],
    prepared: readonly Prepared[],
    report: (done: number) => void,
  ): Promise<void> {
    const { helpers, signal, whilePausing } = this.options;
    const whole = parts.reduce((sum, { share }) => sum + share, 0);
    const shares = parts.map(() => 0);
    const long = prepared.some(({ program }) => allSteps(program.steps).length > MANY_STEPS);
    const works = parts.map(({ work, share }, at): Work => ({
      ...work,
      programs: long ? "long" : work.programs,
      finish: (index, done) => {
        work.finish(index, done);
        shares[at] = (share * (index + 1)) / work.count;
        report(shares.reduce((a, b) => a + b) / whole);
      },
    }));
    const run = async (): Promise<void> =>
      (await schedule(works, helpers, signal)).forEach((ms, at) => (this.timing[parts[at]!.timed] += ms));
    await (whilePausing && !long && prepared.every(({ quick }) => quick) ? whilePausing(run) : run());
  }

  private async prepare(entry: Entry, how: Omit<Preparing, "options" | "coach" | "usualTrials">): Promise<Prepared> {
    const { options, coach, timing, played } = this;
    try {
      const prepared = await prepare(entry, {
        ...how,
        options,
        coach,
        usualTrials: options.trials === undefined && !how.template,
      });
      timing.exactMs += prepared.ms;
      timing.simulateMs += prepared.practiceMs;
      if (how.engine !== "exact") {
        played.fewest = Math.min(played.fewest, prepared.trials);
        played.most = Math.max(played.most, prepared.trials);
        played.cut ||= prepared.trials < how.trials;
      }
      if (prepared.practised) this.practisedSetUps++;
      this.warnings.practised ||= prepared.practised !== undefined;
      return prepared;
    } catch (error) {
      throw this.placed(error, entry.scenario);
    }
  }

  /** The exact engine can do more with numbers than with parameters, so a set-up that it gave up on gets a program of its own. */
  private async enumerateAlone(prepared: readonly Prepared[], work: number): Promise<void> {
    const unfinished = prepared.filter((each) => each.values && !each.practised && !isEnumerated(each));
    const alone = unfinished.map((each): Prepared => {
      try {
        return { ...each, program: each.scenario.compiler.trial(each.recorded!), values: undefined };
      } catch (error) {
        throw this.placed(error, each.scenario);
      }
    });
    if (alone.length > 0)
      await this.sideBySide(
        [{ timed: "exactMs", share: 1, work: this.enumerations.workFor(alone, work) }],
        alone,
        () => {},
      );
    alone.forEach(({ faultsRuledOut }, at) => (unfinished[at]!.faultsRuledOut = faultsRuledOut));
  }

  /** Does some jobs of a question's own, where Ctrl-C can be heard. */
  async work(work: Work, timed: keyof Runner["timing"]): Promise<void> {
    await this.sideBySide([{ work, timed, share: 1 }], [], () => {});
  }

  /** Adds to a fault the inputs under which a question met it. */
  placed(error: unknown, scenario: Scenario): unknown {
    const changed = Object.keys(scenario.inputs).filter(
      (name) => JSON.stringify(scenario.inputs[name]) !== JSON.stringify(this.base.inputs[name]),
    );
    const cells = scenario.overrides.column?.described() ?? [];
    if (!(error instanceof OddsError) || changed.length + cells.length === 0) return error;
    const where = [scenario.settings(changed), ...cells].filter(Boolean).join(", ");
    return new OddsError({ ...faultData(error), reason: `${error.reason} This happens with ${where}.` });
  }

  private async probe(prepared: readonly Prepared[]): Promise<void> {
    const probes = prepared.map((entry) => ({ ...entry, observations: [], trials: PROBING_TRIALS }));
    await schedule([simulationOf(probes, true, this)], this.options.helpers, this.options.signal);
  }
}
