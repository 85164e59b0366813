// How often a player takes each option where secrets are in play. In practice it favours the better options without keeping to
// the best, and so chases an opponent who is doing the same. The average of that chase is a mix that is hard to read
// (fictitious play: Brown, 1951; Heinrich and Silver, 2016). A second judge learns the average, which is what is played after.
import { Stream } from "../simulate/stream.js";
import { Judge } from "./judge.js";

/** So many options of one choice are learnt from, picked at random. */
const MOST_LEARNT = 4;
/** In play, an option that seems worse than the best by this much of a game's usual luck is taken 1 / e times as often. */
const DOUBT = Number(globalThis.process?.env.DOUBT ?? 0.3);
/** A share under this, of the largest, is taken to be noise. */
const CRUMB = 0.03;

/** Each option's share, where the better are favoured more as the `temperature` falls. */
export function softened(worths: readonly number[], temperature: number, amounts?: readonly number[]): number[] {
  const best = Math.max(...worths);
  const weights = worths.map((worth, at) => (amounts?.[at] ?? 1) * Math.exp((worth - best) / temperature));
  const least = amounts ? CRUMB * Math.max(...weights) : 0;
  const kept = weights.map((weight) => (weight < least ? 0 : weight));
  const total = kept.reduce((a, b) => a + b);
  return kept.map((weight) => weight / total);
}

export class Mixer {
  readonly judge = new Judge();
  private readonly amounts: number[] = [];
  /** The options that are to be learnt from, with where each one's position ends. */
  private readonly kept: { option: number; to: number }[] = [];

  /** Judges how often the position that `shown` has just judged is gone for. */
  weigh(option: number, shown: Judge): void {
    this.amounts[option] = Math.max(1e-6, this.judge.worthOf(shown));
  }

  shares(worths: readonly number[], luckOfGame: number): number[] {
    return softened(worths, DOUBT * luckOfGame, this.amounts);
  }

  /** Keeps that position to learn from. */
  note(option: number, options: number, shown: Judge, stream: Stream): void {
    if (option === 0) this.kept.length = 0;
    if (stream.below(options - option) >= MOST_LEARNT - this.kept.length) return;
    this.kept.push({ option, to: this.judge.keep(this.kept.at(-1)?.to ?? 0, shown) });
  }

  learn(shares: readonly number[], pace: number): void {
    this.kept.forEach(({ option, to }, at) =>
      this.judge.learn(this.kept[at - 1]?.to ?? 0, to, shares[option]!, 0, pace),
    );
  }
}
