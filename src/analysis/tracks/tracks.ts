// Works out each track's section, for the headline set-up.
import { LAST_TURN, type Turns } from "../../compile/index.js";
import { FULL_BUDGET } from "../../exact/budget.js";
import type { ExactTally } from "../../exact/tally.js";
import { sliced, stepsNeeded } from "../../ir/passes/dead-steps.js";
import type { Tally } from "../../ir/program.js";
import { allSteps } from "../../ir/walk.js";
import { Z_95 } from "../../math/intervals.js";
import type { FigureResult, TrackResult, Tracks } from "../../result/result.js";
import type { Histogram } from "../../simulate/counter.js";
import { Sample } from "../../simulate/sample.js";
import type { Track } from "../../syntax/tree.js";
import { exactFigure, simulatedFigure } from "../figures/findings.js";
import { isPractised, marginOf, meanMargin } from "../figures/margins.js";
import { chanceOfYes, outputResult, showsOf } from "../figures/outputs.js";
import { isAmount } from "../figures/quantity.js";
import { bestNumber, exactStatistic, percentile, sampleStatistic } from "../figures/statistics.js";
import { newId } from "../run/batches.js";
import { crossCheck, type Tested } from "../run/cross-check.js";
import type { Work } from "../run/queue.js";
import type { Runner } from "../run/runner.js";
import { schedule } from "../run/schedule.js";
import { solved } from "../run/solving.js";
import type { Observation, Workload } from "../run/workload.js";
import type { Scenario } from "../scenario.js";
import { exactTurns, simulatedTurns, type Turn } from "./turns.js";

/** Turns are followed until fewer than this share of trials go on. */
const FEW = 0.001;
/** Where no simulation shows how long games last, the exact engine first looks this far. */
const FIRST_HORIZON = 16;
/** The exact engine's work for a track, and the same where it has already found the game too large. */
const [USUAL_WORK, LEAST_WORK] = [FULL_BUDGET / 2, FULL_BUDGET / 40];

function figureOf(is: "chance" | "mean", observation: Observation): FigureResult {
  const { tally, exact, sample, agree, reach } = observation;
  const quantity = exact && exactStatistic({ is }, exact);
  const margin = is === "chance" ? marginOf({ is }, observation, Z_95) : sample && meanMargin(sample, reach, Z_95);
  return {
    exact: isAmount(quantity) ? exactFigure(quantity, exact!.unresolved > 0 || undefined) : null,
    simulated: sample && simulatedFigure(sampleStatistic({ is }, sample), margin ?? undefined),
    agree,
    shows: is === "chance" ? "chance" : "number",
    formula: `${is}(${tally.name})`,
    practised: isPractised(observation) || undefined,
  };
}

const quartile = (observation: Observation, rank: bigint): number => bestNumber(percentile(rank), observation) ?? NaN;

export class TrackFollower {
  private readonly parts = new Map<Track, readonly [each: Turns, last: Turns, value: Turns]>();
  private work = USUAL_WORK;

  /** The simulator counts the turns in the same trials as the outputs. */
  constructor(
    private readonly runner: Runner,
    private readonly workload: Workload,
    private readonly base: Scenario,
  ) {
    for (const track of base.book.tracks.values()) {
      const part = (name: "each" | "last" | "value"): Turns => ({ kind: "turns", track, part: name });
      this.parts.set(track, [part("each"), part("last"), part("value")]);
      for (const turns of this.parts.get(track)!) workload.want(base, turns);
    }
  }

  /** Once the workload has been run. */
  async results(): Promise<Tracks> {
    const others = [...this.workload.open(this.base).wanted].filter(([{ kind }]) => kind !== "turns");
    if (others.length > 0 && others.every(([, observation]) => !observation!.exact)) this.work = LEAST_WORK;
    const [followed, checks] = [[] as [Track, Turn<Observation>[]][], [] as [Observation, Tested][]];
    for (const track of this.parts.keys()) followed.push([track, await this.follow(track)]);
    for (const { value, reached } of followed.flatMap(([, turns]) => turns))
      for (const each of [value, reached])
        if (each.exact && each.sample) checks.push([each, crossCheck(each.exact, each.sample)]);
    if (checks.length > 0) this.runner.crossChecks.judge(checks);
    return Object.fromEntries(followed.map(([track, turns]) => [track.name.text, this.result(track, turns)]));
  }

  /** Each turn that is shown, and one more, which says how many trials go on. */
  private async follow(track: Track): Promise<Turn<Observation>[]> {
    const [each, last, value] = this.parts.get(track)!.map((turns) => this.workload.found(this.base, turns));
    const [trials, practised] = [each!.sample?.trials ?? 0, isPractised(each!)];
    const turnsIn = (ofEach: Sample, ofLast: Sample): Turn<Histogram>[] =>
      simulatedTurns(ofEach.histogram!, ofLast.histogram!, ofEach.trials, LAST_TURN + 1);
    const simulated = each!.sample && turnsIn(each!.sample, last!.sample!);
    const bySet = each!.sample?.bySet.map((set, at) => turnsIn(set, last!.sample!.bySet[at]!)) ?? [];
    const rare = simulated?.findIndex(({ reached: { values, counts } }) => {
      return (counts[values.indexOf(1)] ?? 0) < (FEW / 2) * trials;
    });
    const horizon = rare === undefined ? FIRST_HORIZON : rare < 0 ? Infinity : rare + 2;
    const exact = practised ? undefined : await this.enumerated(track, horizon);
    if (!exact) this.runner.warnings.noteTooLarge(`${track.name.text}, turn by turn`);
    const sampleOf = (tally: Tally, histogram: Histogram, size: number): Sample => {
      const sample = new Sample(tally, size);
      sample.add(0, histogram);
      return sample;
    };
    const turns: Turn<Observation>[] = [];
    for (let at = 0; at < (exact ?? simulated ?? []).length; at++) {
      const observe = (part: keyof Turn<unknown>, word: string): Observation => {
        const tally = { ...value!.tally, name: `${word}(${track.name.text}, ${at + 1})` };
        const sample = simulated && sampleOf(tally, simulated[at]![part], trials);
        if (sample) sample.bySet = bySet.map((set) => sampleOf(tally, set[at]![part], trials / bySet.length));
        return { tally, reach: value!.reach, exact: exact?.[at]![part] ?? null, sample, agree: null };
      };
      turns.push({ value: observe("value", "after"), reached: observe("reached", "reached") });
      if ((chanceOfYes(turns[at]!.reached) ?? 0) < (at === 0 ? Number.MIN_VALUE : FEW)) break;
    }
    return turns;
  }

  private async enumerated(track: Track, guess: number): Promise<Turn<ExactTally>[] | undefined> {
    if (this.runner.options.engine === "simulate") return undefined;
    const horizon = Math.min(guess, LAST_TURN + 1);
    const stopped = await this.stopped(track, horizon);
    if (!stopped) return void (this.work = LEAST_WORK);
    const turns = exactTurns(stopped, horizon);
    const enough = horizon > LAST_TURN || (chanceOfYes({ exact: turns.at(-1)!.reached, sample: null }) ?? 0) < FEW;
    return enough ? turns : this.enumerated(track, Infinity);
  }

  private async stopped(track: Track, horizon: number): Promise<ExactTally | null> {
    const { effort, helpers, signal, whilePausing } = this.runner.options;
    const whole = solved(
      this.base.compiler.trial([{ kind: "turns", track, part: "stopped", horizon }]),
      effort,
    ).program;
    // The headline's own pass has looked for faults in the rest.
    const kept = stepsNeeded(whole.steps, new Set(allSteps(whole.steps).filter((step) => step.do === "record")));
    const program = { ...whole, steps: sliced(whole.steps, kept) };
    const started = performance.now();
    let found: ExactTally | null = null;
    const work: Work = {
      count: 1,
      programs: "mixed",
      jobAt: () => ({ kind: "enumerate", id: newId(), program, setUps: [{ work: this.work * effort }] }),
      finish: (_, done) => void (found = "enumerations" in done ? done.enumerations[0]!.tallies[0]! : null),
    };
    const run = (): Promise<void> => schedule([work], helpers, signal).then(() => {});
    await (whilePausing?.(run) ?? run());
    this.runner.timing.exactMs += performance.now() - started;
    return found;
  }

  private result(track: Track, followed: readonly Turn<Observation>[]): TrackResult {
    const [shown, beyond] = [followed.slice(0, -1), followed.at(-1)?.reached];
    const outputs = shown.map(({ value }) => outputResult(track, value, this.base.book.labels.texts));
    const shows = showsOf(
      outputs.flatMap(({ exact, simulated }) => (exact ?? simulated)!.rows.map((row) => row.value)),
    );
    const is = shows === "yesno" ? "chance" : "mean";
    const goesOn = beyond ? figureOf("chance", beyond) : null;
    return {
      caption: track.caption,
      shows,
      turns: shown.map(({ value, reached }, at) => ({
        reached: figureOf("chance", reached),
        mean: shows === "number" || shows === "yesno" ? figureOf(is, value) : null,
        output: outputs[at]!,
        quartiles: shows === "number" ? [quartile(value, 25n), quartile(value, 75n)] : undefined,
      })),
      goesOn,
      stops: beyond && (chanceOfYes(beyond) ?? 0) >= FEW ? "limit" : "few",
    };
  }
}
