// How often a player takes each option where secrets are in play. In practice it favours the better options without keeping to
// the best, and so chases an opponent who is doing the same. The average of that chase is a mix that is hard to read
// (fictitious play: Brown, 1951; Heinrich and Silver, 2016). A second judge learns the average, which is what is played after.
import { Stream } from "../simulate/stream.js";
import { Judge } from "./judge.js";

/** One choice in so many is learnt from, and of its options so many, picked at random. */
const [SAMPLED, MOST_LEARNT] = [3, 4];
/** A share under this, of the largest, is taken to be noise. */
const CRUMB = 0.03;

const asShares = (weights: readonly number[]): number[] => {
  const total = weights.reduce((a, b) => a + b);
  return weights.map((weight) => weight / total);
};

/** The mix in practice. The better options are favoured more as the `temperature` falls. */
export function softened(worths: readonly number[], temperature: number): number[] {
  const best = Math.max(...worths);
  return asShares(worths.map((worth) => Math.exp((worth - best) / temperature)));
}

/** The mix in play, from how often each option is judged to have been taken. */
export function averaged(amounts: readonly number[]): number[] {
  const least = CRUMB * Math.max(...amounts);
  return asShares(amounts.map((amount) => (least <= 0 ? 1 : amount < least ? 0 : amount)));
}

export class Mixer {
  readonly judge = new Judge();
  /** The options that are to be learnt from, with where each one's position ends. */
  private readonly kept: { option: number; to: number }[] = [];
  private wanted = 0;

  /** Hears of each option in turn, once `shown` has judged its position. */
  note(option: number, options: number, shown: Judge, stream: Stream): void {
    if (option === 0) {
      this.kept.length = 0;
      this.wanted = stream.below(SAMPLED) === 0 ? MOST_LEARNT : 0;
    }
    if (this.wanted > 0 && stream.below(options - option) < this.wanted - this.kept.length)
      this.kept.push({ option, to: this.judge.network.keep(this.kept.at(-1)?.to ?? 0, shown.network) });
  }

  learn(shares: readonly number[], pace: number): void {
    this.kept.forEach(({ option, to }, at) =>
      this.judge.learn(this.kept[at - 1]?.to ?? 0, to, shares[option]!, 0, pace),
    );
  }
}
