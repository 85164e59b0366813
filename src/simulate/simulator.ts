// The simulator. Which back end plays a trial depends only on the program and the seed, so a run repeats on any machine
// that has both. Where the lanes cannot run, JavaScript plays every trial.
import type { Program } from "../ir/program.js";
import type { Value } from "../ir/values.js";
import type { Histogram } from "./counter.js";
import { ScriptSimulator } from "./js/generate.js";
import type { Thrown } from "./trial.js";
import { generateLanes } from "./wasm/generate.js";
import { LANES } from "./wasm/memory.js";
import { borrowMemory } from "./wasm/platform.js";
import { LaneSimulator } from "./wasm/runtime.js";

export type BackEnd = "lanes" | "script";

/** Plays one group of trials from a seed, and gives what each threw and what the group recorded. */
export type Witness = (seed: string) => {
  readonly trials: readonly Thrown[];
  readonly histograms: readonly Histogram[];
};

export class Simulator {
  /** The back ends that have played any trials. */
  readonly used = new Set<BackEnd>();
  /** Whether the program fits the lanes but this machine would not run them, so that a seed throws other dice here. */
  lanesRefused = false;
  private lanes: LaneSimulator | undefined;
  private script: ScriptSimulator | undefined;
  private key = "";
  private scriptSeeded = false;
  private offLanes = false;

  /** `shared` suits one of many programs that differ only in their numbers. */
  constructor(
    private readonly program: Program,
    private readonly shared: boolean,
  ) {
    const generated = generateLanes(program, shared);
    this.lanes = generated && new LaneSimulator(program, generated, () => this.probe());
  }

  /** Whether JavaScript has played any of this batch. */
  get leftLanes(): boolean {
    return this.scriptSeeded;
  }

  /** Begins a batch. One that is likely to bail out of the lanes is quicker `offLanes` from the start. */
  seed(key: string, offLanes = false): void {
    [this.key, this.scriptSeeded, this.offLanes] = [key, false, offLanes];
    if (!this.lanes || offLanes) return;
    const memory = borrowMemory();
    if (memory) this.lanes.seed(key, memory);
    else [this.lanes, this.lanesRefused] = [undefined, true];
  }

  /** Plays more trials. How a batch is cut into calls makes no difference to it, if all but the last are whole groups. */
  play(trials: number): void {
    const left = this.lanes && !this.offLanes ? this.lanes.play(trials) : trials;
    if (left < trials) this.used.add("lanes");
    if (left === 0) return;
    this.used.add("script");
    this.script ??= new ScriptSimulator(this.program, this.shared);
    if (!this.scriptSeeded) this.script.seed(this.key);
    this.scriptSeeded = true;
    this.script.play(left);
  }

  /** The counts come from the very code that plays a run, and the throws from a copy of it that notes them. */
  witness(backEnd: BackEnd): Witness {
    if (backEnd === "lanes" && this.lanes)
      return (seed) => {
        this.seed(seed);
        return { trials: this.lanes?.witness() ?? [], histograms: this.take() };
      };
    const throws: Value[] = [];
    const script = (this.script ??= new ScriptSimulator(this.program, this.shared));
    const telling = new ScriptSimulator(this.program, this.shared, throws);
    return (seed) => {
      for (const each of [script, telling]) each.seed(seed);
      script.play(LANES);
      const trials = Array.from({ length: LANES }, (): Thrown => {
        telling.play(1);
        return { throws: throws.splice(0), codeOf: (token) => token };
      });
      return { trials, histograms: script.take() };
    };
  }

  /** JavaScript meets an endless loop's fault far sooner than the interpreter. These trials are never counted. */
  private probe(): void {
    const script = new ScriptSimulator(this.program, this.shared);
    script.seed(`${this.key}/probe`);
    script.play(LANES);
  }

  /** Ends the batch. A value may be listed once for each back end. */
  take(): Histogram[] {
    const parts = [this.offLanes ? undefined : this.lanes?.take(), this.script?.take()].filter(
      (part) => part !== undefined,
    );
    if (parts.length === 1) return parts[0]!;
    return this.program.tallies.map((_, tally) => ({
      values: parts.flatMap((part) => part[tally]!.values),
      counts: parts.flatMap((part) => part[tally]!.counts),
    }));
  }
}
