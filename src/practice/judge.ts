// One player's judge of positions: how much more the player can expect to earn from there. It is a small network, and a
// memory of the positions that keep coming up. Each is trusted as far as it has proved right.
import type { Stream } from "../simulate/stream.js";
import { isFull, newMemory, NOVELTY, placeIn, VISITS, withMoreRoom, WORTH, type Remembered } from "./memory.js";
import { Network, randomWeights, type Weights } from "./network.js";
import type { Scales, Survey } from "./scales.js";

/** Memory is given up if, after so many lessons, fewer than this share were of positions that keep coming up. */
const [LESSONS_ON_TRIAL, FEWEST_REPEATS] = [100_000, 1 / 4];
/** The most visits that the network's guess can count for. */
const MOST_TRUST = 10_000;
/** Smaller errors than this are magnified, as where a win is rare or a few games are far longer than the rest. */
const USUAL_ERROR = 0.07;
const [MOST_MAGNIFIED, LONGEST_STEP] = [300, 4];

/** What a judge has learnt, as plain data. */
export interface Learnt extends Weights {
  /** None where positions have proved not to come up again. */
  readonly memory: Remembered | undefined;
  readonly gauges: Gauges;
  /** For a player who mixes its options, what its `Mixer` has learnt. */
  readonly mix?: Learnt;
}

/** Running figures by which learning sets its own pace, so that no game needs tuning. */
interface Gauges {
  /** The least and most that has been earned from any position. The network gives a place between them. */
  low: number;
  high: number;
  /** The mean of so many targets, and the network's bias, which follows it so that the weights need only tell positions apart. */
  mean: number;
  taught: number;
  bias: number;
  /** Mean squares: of the network's error, of luck in a remembered position, and of the gap between memory and network. */
  error: number;
  luck: number;
  gap: number;
  /** How many positions have been learnt from, and how many of those had come up several times before. */
  lessons: number;
  repeats: number;
}

const UNGAUGED: Gauges = {
  low: Infinity,
  high: -Infinity,
  mean: 0,
  bias: 0,
  taught: 0,
  error: 0.1,
  luck: 0,
  gap: 0,
  lessons: 0,
  repeats: 0,
};

export const untaught = (scales: Scales, stream: Stream): Learnt => ({
  ...randomWeights(scales, stream),
  memory: newMemory(),
  gauges: UNGAUGED,
});

/** What carries over to another set-up, in which the same position may be worth something else. It is held less firmly. */
export const carriedOver = (learnt: Learnt): Learnt => ({
  ...learnt,
  weights: learnt.weights.map((weight) => 0.7 * weight),
  memory: learnt.memory && newMemory(),
  gauges: { ...learnt.gauges, lessons: 0, repeats: 0 },
  mix: learnt.mix && carriedOver(learnt.mix),
});

export class Judge {
  /** Of the position last judged. */
  key = 0;
  novelty = 1;
  /** While there is one, it is shown every number. */
  survey?: Survey;
  /** It is shown each position. */
  readonly network = new Network();
  private memory: Remembered | undefined;
  private gauges = UNGAUGED;

  /** What it is handed is left as it was. */
  load(learnt: Learnt, toLearn: boolean): void {
    this.network.load(learnt);
    this.gauges = { ...learnt.gauges };
    this.memory = toLearn ? structuredClone(learnt.memory) : learnt.memory;
  }

  get learnt(): Learnt {
    const { gauges } = this;
    const seldom = gauges.lessons > LESSONS_ON_TRIAL && !this.remembers;
    return { ...this.network.saved, gauges: { ...gauges }, memory: seldom ? undefined : this.memory };
  }

  get work(): number {
    return this.network.work;
  }

  /** Whether positions come up often enough for memory to count. */
  get remembers(): boolean {
    return this.memory !== undefined && this.gauges.repeats >= FEWEST_REPEATS * this.gauges.lessons;
  }

  /** The least that has been earned from any position, and how much more can be. */
  get least(): number {
    return this.gauges.low <= this.gauges.high ? this.gauges.low : 0;
  }

  get range(): number {
    return this.varies ? this.gauges.high - this.gauges.low : 0;
  }

  /** How far a game usually ends from what was expected of it. */
  get luck(): number {
    return this.range * Math.sqrt(this.gauges.error) || 1;
  }

  /** Whether it all but always gets the worst that there is, so that it has little to go by. */
  get stuck(): boolean {
    return this.gauges.mean - this.least <= this.range / 100;
  }

  get varies(): boolean {
    return this.gauges.high > this.gauges.low;
  }

  /** Judges the position that has been shown. */
  worth(): number {
    const share = this.network.judge(this.gauges.bias, this.survey);
    this.key = this.network.hash | 1;
    return this.blended(this.least + this.range * share, this.key);
  }

  /** Moves a kept position's worth towards a target, at a `pace` from 0 to 1, and gives its worth as it then stands. */
  learn(from: number, to: number, target: number, novelty: number, pace: number): number {
    const { gauges, network } = this;
    if (target < gauges.low) gauges.low = target;
    if (target > gauges.high) gauges.high = target;
    const share = network.recall(from, to, gauges.bias);
    const key = network.hash | 1;
    const guess = gauges.low + this.range * share;
    if (this.varies) {
      const error = (target - gauges.low) / this.range - share;
      gauges.error += (error * error - gauges.error) / 2000;
      const magnified = error * Math.min(MOST_MAGNIFIED, Math.max(1, USUAL_ERROR / Math.sqrt(gauges.error)));
      network.backward(pace * Math.min(LONGEST_STEP, Math.max(-LONGEST_STEP, magnified)));
    }
    this.followMean(target, pace);
    network.clear();
    gauges.lessons++;
    this.remember(key, target, guess, novelty);
    return this.blended(guess, key);
  }

  private followMean(target: number, pace: number): void {
    const { gauges } = this;
    gauges.mean += (target - gauges.mean) / Math.min(20_000, ++gauges.taught);
    const share = Math.min(0.9999, Math.max(0.0001, (gauges.mean - gauges.low) / (this.range || 1)));
    const haste = gauges.taught < 5000 || this.stuck ? 1 : pace / 10_000;
    gauges.bias += (Math.log(share / (1 - share)) - gauges.bias) * haste;
  }

  /** The network's guess counts for as many visits as it takes for luck to even out to its own error (empirical Bayes). */
  private blended(guess: number, key: number): number {
    const { memory, gauges } = this;
    if (!memory) return guess;
    const at = placeIn(memory, key);
    this.network.work += 40;
    const visits = memory.facts[at + VISITS]!;
    this.novelty = visits === 0 ? 1 : memory.facts[at + NOVELTY]!;
    const trust = Math.min(MOST_TRUST, 0.01 + (2 * gauges.luck) / Math.max(gauges.gap, 1e-30));
    return guess + ((memory.facts[at + WORTH]! - guess) * visits) / (visits + trust);
  }

  private remember(key: number, target: number, guess: number, novelty: number): void {
    if (!this.memory) return;
    if (isFull(this.memory)) this.memory = withMoreRoom(this.memory);
    const { memory, gauges } = this;
    const at = placeIn(memory, key);
    if (memory.keys[at] === 0) {
      if (isFull(memory)) return;
      memory.keys[at] = key;
      memory.size++;
    }
    const visits = ++memory.facts[at + VISITS]!;
    const worth = memory.facts[at + WORTH]!;
    if (visits > 4) {
      gauges.repeats++;
      const luck = (target - worth) ** 2;
      gauges.luck += (luck - gauges.luck) / 5000;
      gauges.gap += ((worth - guess) * (target - guess) - gauges.gap) / 5000;
    }
    // Later visits count for more, as play has improved since the first.
    memory.facts[at + WORTH] = worth + ((target - worth) * 4) / (visits + 3);
    memory.facts[at + NOVELTY]! +=
      (Math.max(1 / Math.sqrt(visits + 1), 0.98 * novelty) - memory.facts[at + NOVELTY]!) / Math.min(visits, 2);
  }
}
