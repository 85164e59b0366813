import { momentsOf, NO_MOMENTS, pooled, type Moments } from "../math/moments.js";
import type { Tally } from "../ir/program.js";
import { DistinctValues } from "../ir/value-index.js";
import { inOrder, isLabel, isList, same, toFloat, type List, type Value } from "../ir/values.js";
import type { Span } from "../source/span.js";
import { LIMITS } from "../source/limits.js";
import { bulkOf, tooManyGroups, tooManyValues, type Histogram } from "./counter.js";

/** Batches are dealt round this many groups, which the jackknife leaves out in turn. */
export const GROUPS = 20;
/** Small batches share out evenly over threads. Each leaves a little garbage, so a very long run has larger ones. */
const [USUAL_BATCH, LARGEST_BATCH, MANY_BATCHES] = [2 ** 18, 2 ** 20, 800];

/** More than are shown, as the rarest are left out. */
const MOST_PARTS = 10 * LIMITS.groups;

/** How many batches some trials are played in. It depends on nothing else, so the thread count cannot matter. */
export function batchCount(trials: number): number {
  const size = Math.min(LARGEST_BATCH, Math.max(USUAL_BATCH, trials / MANY_BATCHES));
  return Math.min(trials, GROUPS * Math.ceil(trials / GROUPS / size));
}

export function batchSize(trials: number, batch: number): number {
  const count = batchCount(trials);
  return Math.floor(trials / count) + (batch < trials % count ? 1 : 0);
}

function trialsOfSet(trials: number, sets: number, set: number): number {
  let own = 0;
  for (let batch = set; batch < batchCount(trials); batch += sets) own += batchSize(trials, batch);
  return own;
}

/** One tally over all its batches. They may arrive in any order, and its size does not grow with their number. */
export class Sample {
  counted = 0;
  /** The least and greatest number seen. */
  readonly seen = { low: Infinity, high: -Infinity };
  /** For a tally of numbers. */
  readonly groups: Moments[] = Array.from({ length: GROUPS }, () => NO_MOMENTS);
  /** Under practised play, the part of it that each set of players played. They take the batches in turn. */
  bySet: readonly Sample[];
  private distinct: DistinctValues | undefined = new DistinctValues();
  private counts: number[] = [];
  private bulk = 0;
  private sorted?: Histogram;
  /** Floats must be added in one order to give one sum, so a batch that comes early waits here. */
  private readonly early = new Map<number, Moments>();
  private next = 0;
  /** For a grouped tally: the groups met, and a sample of what was measured in each. */
  private readonly met = new DistinctValues();
  private readonly parts: Sample[] = [];

  constructor(
    private readonly tally: Tally,
    readonly trials: number,
    sets = 0,
  ) {
    this.bySet = Array.from({ length: sets }, (_, set) => new Sample(tally, trialsOfSet(trials, sets, set)));
  }

  /** About how many values it holds, with those of its parts. */
  get size(): number {
    return [...this.bySet, ...this.parts].reduce((sum, part) => sum + part.size, GROUPS + this.bulk);
  }

  /** What a grouped tally measured in one group. It is empty if no trial fell there. */
  within(group: Value): Sample {
    const part = this.parts[this.met.values.findIndex((other) => same(other, group))] ?? this.newPart();
    part.bySet = this.bySet.map((set) => set.within(group));
    return part;
  }

  /** A part that is met late had nothing in the batches so far. */
  private newPart(): Sample {
    const part = new Sample({ ...this.tally, groupedBy: undefined }, this.trials);
    part.next = this.next;
    for (const batch of this.early.keys()) part.early.set(batch, NO_MOMENTS);
    return part;
  }

  private shareOut(batch: number, { values, counts }: Histogram, by: Span): void {
    const shares: { values: Value[]; counts: number[] }[] = [];
    values.forEach((pair, at) => {
      const [group, value] = pair as List;
      const place = this.met.numberOf(group!);
      if (place >= MOST_PARTS) throw tooManyGroups(by);
      this.parts[place] ??= this.newPart();
      const share = (shares[place] ??= { values: [], counts: [] });
      share.values.push(value!);
      share.counts.push(counts[at]!);
    });
    this.parts.forEach((part, at) => part.add(batch, shares[at] ?? { values: [], counts: [] }));
  }

  add(batch: number, { values, counts }: Histogram): void {
    const sets = this.bySet.length;
    if (sets > 0) this.bySet[batch % sets]!.add(Math.floor(batch / sets), { values, counts });
    if (this.tally.groupedBy) this.shareOut(batch, { values, counts }, this.tally.groupedBy);
    const numeric = !values.some((value) => isLabel(value) || isList(value));
    const [numbers, { seen }] = [numeric ? values.map(toFloat) : [], this];
    for (const number of numbers) [seen.low, seen.high] = [Math.min(seen.low, number), Math.max(seen.high, number)];
    this.early.set(batch, numeric ? momentsOf(numbers, counts) : NO_MOMENTS);
    for (; this.early.has(this.next); this.early.delete(this.next++))
      this.groups[this.next % GROUPS] = pooled(this.groups[this.next % GROUPS]!, this.early.get(this.next)!);
    values.forEach((value, at) => {
      this.counted += counts[at]!;
      const number = this.distinct?.numberOf(value);
      if (number === undefined) return;
      if (number === this.counts.length) this.bulk += bulkOf(value);
      this.counts[number] = (this.counts[number] ?? 0) + counts[at]!;
    });
    if (this.bulk <= LIMITS.distinctValues) return;
    if (!this.tally.momentsOnly) throw tooManyValues(this.tally);
    [this.distinct, this.counts] = [undefined, []];
  }

  /** In order of value; nothing where there were too many values and only the moments were kept. */
  get histogram(): Histogram | undefined {
    if (this.sorted || !this.distinct) return this.sorted;
    const { values } = this.distinct;
    const order = values.map((_, at) => at).sort((a, b) => inOrder(values[a]!, values[b]!));
    return (this.sorted = { values: order.map((at) => values[at]!), counts: order.map((at) => this.counts[at]!) });
  }

  /** The moments of all the groups, or of all but one. */
  moments(without = -1): Moments {
    return this.groups.reduce((all, group, at) => (at === without ? all : pooled(all, group)), NO_MOMENTS);
  }
}
