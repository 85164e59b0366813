// The figure for each pairing at the prices that a search tries, worked out no more often than it must be.
import type { Program } from "../../../ir/program.js";
import type { Span } from "../../../source/span.js";
import { asFormula, workloadOf } from "../../figures/evaluate.js";
import { Findings } from "../../figures/findings.js";
import type { Figure } from "../../figures/formula.js";
import { floatOf, isAmount } from "../../figures/quantity.js";
import type { Runner } from "../../run/runner.js";
import { Workload, type Entry } from "../../run/workload.js";
import type { Scenario } from "../../scenario.js";
import type { Prices } from "./price-list.js";
import type { Roster } from "./roster.js";

const MOST_PROGRAMS = 5000;
const FEWEST_AT_ONCE = 12;
/** A search of usual length tries each pairing at about twice this many prices. */
const HALF_WAY = 15;

/** A pairing's figures, by the prices of the units that were read on the way to them. */
interface Memo {
  readonly units: readonly number[];
  readonly values: Map<string, number>;
}

interface Duel {
  readonly pairing: number;
  readonly prices: Prices;
  readonly read: Set<number>;
  readonly scenario: Scenario;
}

const keyOf = (units: readonly number[], prices: Prices): string => units.map((unit) => prices[unit]).join();

const programKey = ({ steps, slots, tallies, game }: Program): string =>
  JSON.stringify([steps, slots, tallies, game], (key, value: unknown) =>
    key === "span" ? undefined : typeof value === "bigint" ? `${value}n` : value,
  );

/** Ends a search that has met a figure too large to enumerate, where it may not simulate. */
export class TooLarge extends Error {}

/**
 * Compiling is deterministic, so a figure holds for all prices that agree on those that were read to get it: two, unless
 * the trial looks at other rows. And different prices often make one program, by buying the same army.
 */
export class Duels {
  private readonly memos: Memo[][];
  private readonly programs = new Map<string, Entry["wanted"]>();
  private played = 0;

  constructor(
    private readonly roster: Roster,
    private readonly figure: Figure,
    private readonly runner: Runner,
    private readonly span: Span,
    /** The pairings that are simulated. One is added when it proves too large to enumerate. */
    readonly simulated: Set<number>,
    private readonly progress: (done: number) => void,
  ) {
    this.memos = roster.pairings.map(() => []);
  }

  /** A unit's field less 50%, under each list of prices. */
  async edges(unit: number, lists: readonly Prices[]): Promise<number[]> {
    const meetings = this.roster.meetings[unit]!;
    await this.learn(meetings.flat(), lists);
    return lists.map(
      (prices) =>
        meetings.reduce((sum, [ours, theirs]) => sum + this.known(ours, prices)! - this.known(theirs, prices)!, 0) /
        (2 * meetings.length),
    );
  }

  private known(pairing: number, prices: Prices): number | undefined {
    for (const { units, values } of this.memos[pairing]!) {
      const value = values.get(keyOf(units, prices));
      if (value !== undefined) return value;
    }
    return undefined;
  }

  private async learn(pairings: readonly number[], lists: readonly Prices[]): Promise<void> {
    // A run's set-ups share a budget, so each gets about what it has in the grid.
    const atOnce = Math.max(FEWEST_AT_ONCE, this.memos.length);
    for (let missing = true; missing;) {
      missing = false;
      const batch = new Map<string, Duel>();
      for (const pairing of pairings)
        for (const prices of lists) {
          if (this.known(pairing, prices) !== undefined) continue;
          // One that is likely to be answered by another in the batch waits for the next time round.
          const key = `${pairing} ${keyOf(this.memos[pairing]!.at(-1)?.units ?? [], prices)}`;
          missing ||= batch.has(key);
          if (batch.has(key)) continue;
          const read = new Set<number>();
          batch.set(key, { pairing, prices, read, scenario: this.roster.at(pairing, prices, "search", read) });
          if (batch.size < atOnce) continue;
          await this.play([...batch.values()]);
          batch.clear();
        }
      await this.play([...batch.values()]);
    }
  }

  private async play(duels: readonly Duel[]): Promise<void> {
    if (duels.length === 0) return;
    this.runner.options.signal?.throwIfAborted();
    this.played += duels.length;
    this.progress(this.played / (this.played + HALF_WAY * this.memos.length));
    const small = duels.filter(({ pairing }) => !this.simulated.has(pairing));
    const large = await this.playBy("exact", small);
    if (large.length > 0 && this.runner.options.engine === "exact") throw new TooLarge();
    for (const { pairing } of large) this.simulated.add(pairing);
    const unknown = duels.filter(({ pairing, prices }) => this.known(pairing, prices) === undefined);
    await this.playBy("simulate", unknown);
  }

  /** Gives the duels that the engine had no answer for. */
  private async playBy(engine: "exact" | "simulate", duels: readonly Duel[]): Promise<Duel[]> {
    if (duels.length === 0) return [];
    const { runner, figure } = this;
    if (this.programs.size > MOST_PROGRAMS) this.programs.clear();
    const fresh = new Workload(this.span);
    const found = duels.map(({ scenario }) => {
      const workload = workloadOf(this.span, [scenario], [figure]);
      for (const [key, entry] of workload.entries) workload.entries.set(key, this.shared(entry, engine, fresh));
      return new Findings(runner, workload);
    });
    if (fresh.entries.size > 0) await runner.run(fresh, { engine, trials: runner.trialsFor(Infinity) });
    return duels.filter((duel, at) => {
      const [findings, formula] = [found[at]!, asFormula(figure)];
      const value =
        engine === "exact" ? findings.exact(formula, duel.scenario) : findings.simulated(formula, duel.scenario);
      if (value === undefined && engine === "exact") return true;
      this.remember(duel, isAmount(value) ? floatOf(value) : NaN);
      return false;
    });
  }

  /** An entry that shares its observations with any other of the same program. The first is added to `fresh`. */
  private shared(entry: Entry, engine: string, fresh: Workload): Entry {
    const { scenario, wanted } = entry;
    let program: Program;
    try {
      program = scenario.compiler.trial([...wanted.keys()]);
    } catch (error) {
      throw this.runner.placed(error, scenario);
    }
    const key = engine + programKey(program);
    const earlier = this.programs.get(key);
    if (earlier && [...wanted.keys()].every((recorded) => earlier.has(recorded))) return { scenario, wanted: earlier };
    this.programs.set(key, wanted);
    fresh.entries.set(String(fresh.entries.size), { ...entry, program });
    return entry;
  }

  private remember({ pairing, prices, read }: Duel, value: number): void {
    const [units, memos] = [[...read].sort((a, b) => a - b), this.memos[pairing]!];
    if (!memos.some((memo) => memo.units.join() === units.join())) memos.push({ units, values: new Map() });
    memos.find((memo) => memo.units.join() === units.join())!.values.set(keyOf(units, prices), value);
  }
}
