// Runs a generated module, and plays out by the general path any group of trials that bails out of it.
import type { Program } from "../../ir/program.js";
import { Counter, type Histogram } from "../counter.js";
import { seedWords, Stream } from "../stream.js";
import { luckFrom, luckOf, TrialRunner, type Thrown } from "../trial.js";
import type { Generated } from "./generate.js";
import { CONSTANTS, HASH_TABLE, LANES, LIVE, MESSAGES, ROW_BYTES, SLACK, STATE, TOLD, USED } from "./memory.js";
import { nameCardsDrawn } from "./passes/decks.js";
import { returnMemory } from "./platform.js";
import { encoded } from "./singles.js";

type Run = (groups: number) => number;

const PAGE_BYTES = 65_536;

/** Modules by their bytes. Reusing one keeps the machine code that the engine has made for it. */
const modules = new Map<string, WebAssembly.Module>();
const MOST_MODULES = 64;

function compiled({ bytes }: Generated): WebAssembly.Module {
  const key = bytes.join();
  if (!modules.has(key) && modules.size >= MOST_MODULES) modules.clear();
  return modules.get(key) ?? modules.set(key, new WebAssembly.Module(bytes)).get(key)!;
}

/** A batch gives up on the lanes once more of its groups bail out than this, which is where they stop paying. */
const [FIRST_BAILS, GROUPS_PER_BAIL] = [2, 400];

const MANY_THROWS = 20_000;

export class LaneSimulator {
  private memory!: WebAssembly.Memory;
  private readonly runs = new Map<Generated, Run>();
  private telling?: Generated;
  private runner?: TrialRunner;
  private readonly counters: readonly Counter[];
  private readonly spare = new Stream();
  /** What each trial of a group had thrown, and how many of its records had been counted, when it was last told. */
  private begun: (Thrown & { recorded: number })[] = [];
  private groups = 0;
  private bails = 0;
  private key = "";

  constructor(
    private readonly program: Program,
    private readonly generated: Generated,
    /** Called when the interpreter has a trial that is running very long. */
    private readonly suspect?: () => void,
  ) {
    this.counters = program.tallies.map((tally) => new Counter(tally));
  }

  /** Begins a batch, which has the memory to itself until `take`. */
  seed(key: string, memory: WebAssembly.Memory): void {
    const { constants, room, tallies } = this.generated;
    if (memory !== this.memory) this.runs.clear();
    this.memory = memory;
    const lacking = room + SLACK - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
    new Int16Array(memory.buffer).set(constants(), CONSTANTS / 2);
    for (const { window } of tallies) if (window) new Int32Array(memory.buffer, window.address, window.size).fill(0);
    // Each of the four generators has a column of the state's rows.
    const state = new Int32Array(memory.buffer, STATE, 16);
    seedWords(`${key}/lanes`, 4).forEach((word, at) => (state[4 * (at % 4) + (at >> 2)] = word));
    [this.key, this.groups, this.bails] = [key, 0, 0];
  }

  /** Plays some trials, and gives the number that it leaves to the other back end. Only a batch's last call may split a group. */
  play(trials: number, witnessed = false): number {
    let left = trials;
    while (left > 0 && this.bails <= FIRST_BAILS + this.groups / GROUPS_PER_BAIL) {
      const [live, wanted] = [Math.min(LANES, left), Math.max(1, Math.floor(left / LANES))];
      new Int16Array(this.memory.buffer, LIVE, LANES).fill(0).fill(-1, 0, live);
      const unplayed = this.runOf(this.generated)(wanted);
      if (unplayed > 0) this.finishGroup(live, witnessed);
      const played = wanted - Math.max(0, unplayed - 1);
      this.groups += played;
      left -= played * live;
    }
    return left;
  }

  take(): Histogram[] {
    this.emptyTable();
    for (const { tally, window, valueOf } of this.generated.tallies) {
      if (!window) continue;
      const counts = new Int32Array(this.memory.buffer, window.address, window.size);
      for (let at = 0; at < counts.length; at++)
        if (counts[at] !== 0) this.counters[tally]!.add(valueOf([window.low + at]), counts[at]);
    }
    returnMemory(this.memory);
    return this.counters.map((counter) => counter.take());
  }

  private runOf(generated: Generated): Run {
    if (!this.runs.has(generated)) {
      const host = { memory: this.memory, tell: (message: number) => this.hear(message) };
      this.runs.set(generated, new WebAssembly.Instance(compiled(generated), { host }).exports.run as Run);
    }
    return this.runs.get(generated)!;
  }

  private hear(message: number): void {
    if (message === MESSAGES.full) return this.emptyTable();
    const told = new Int16Array(this.memory.buffer, TOLD, 2 * LANES);
    this.begun.forEach((trial, lane) => {
      if (told[LANES + lane] === 0) return;
      if (message === MESSAGES.thrown) trial.throws.push(told[lane]!);
      else trial.recorded++;
    });
  }

  /** Plays one group, and gives the throws of each of its trials. */
  witness(): Thrown[] {
    const state = new Int32Array(this.memory.buffer, STATE, 16);
    const before = state.slice();
    const { bails } = this;
    this.play(LANES, true);
    if (this.bails > bails) return this.begun;
    state.set(before);
    this.tellGroup(LANES);
    return this.begun;
  }

  /** Goes over a group again from the same random numbers, with a module that counts nothing and tells of each throw. */
  private tellGroup(live: number): void {
    const telling = (this.telling ??= this.generated.telling());
    const words = new Int16Array(this.memory.buffer);
    this.begun = Array.from({ length: live }, () => ({
      throws: [],
      codeOf: (token) => encoded(token as number),
      recorded: 0,
    }));
    words.set(telling.constants(), CONSTANTS / 2);
    this.runOf(telling)(1);
    words.set(this.generated.constants(), CONSTANTS / 2);
    for (const trial of this.begun) nameCardsDrawn(this.program, trial);
  }

  /** Starting a group's trials afresh would favour those that fit the lanes, so each is played on from its own throws. */
  private finishGroup(live: number, witnessed: boolean): void {
    if (this.bails++ === 0) Stream.seed(`${this.key}/spare`, [this.spare]);
    this.tellGroup(live);
    if (this.begun.some(({ throws }) => throws.length > MANY_THROWS)) this.suspect?.();
    this.runner ??= new TrialRunner(this.program);
    let stops = 0;
    for (const trial of this.begun)
      // An endless loop would fill the memory with its throws, so they are kept only for a replay.
      this.runner.play(luckFrom(trial, luckOf(this.spare), witnessed), (step, value) => {
        if (++stops === MANY_THROWS) this.suspect?.();
        if (step.do === "record" && trial.recorded-- <= 0) this.counters[step.tally]!.add(value);
      });
  }

  private emptyTable(): void {
    const [words, parts] = [new Int32Array(this.memory.buffer), new Int16Array(this.memory.buffer)];
    for (const offset of words.subarray(USED / 4 + 1, USED / 4 + 1 + words[USED / 4]!)) {
      const [entry, count] = [(HASH_TABLE + offset) / 2, (HASH_TABLE + offset + ROW_BYTES) / 4];
      const { tally, valueOf } = this.generated.tallies[parts[entry]!]!;
      this.counters[tally]!.add(valueOf([...parts.subarray(entry + 1, entry + LANES)]), words[count]);
      words[count] = 0;
    }
    words[USED / 4] = 0;
  }
}
