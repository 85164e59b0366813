// An army's full lists as a factor: how to make one at random, and how to change one a little.
import { withinLimit, type Armies, type UnitCounts, type Varying } from "../../compile/index.js";
import type { Sparse } from "../../math/least-squares.js";
import type { Stream } from "../../simulate/stream.js";
import { fault } from "../../source/fault.js";
import type { Span } from "../../source/span.js";
import type { Factor, Setting } from "./factors.js";

const TRIES = 60;

const uniform = (stream: Stream): number => (stream.below(4096) + 0.5) / 4096;

/** The place of one of some weights, picked in proportion to it, or −1 if all are 0. */
function weighted(weights: readonly number[], stream: Stream): number {
  let left = uniform(stream) * weights.reduce((a, b) => a + b);
  return left > 0 ? weights.findIndex((weight) => (left -= weight) < 0) : -1;
}

export class Lists implements Factor {
  readonly names: readonly string[];
  readonly varying: Varying;
  readonly width: number;
  /** A list that is known to be allowed. */
  private anchor?: UnitCounts;

  /** `start` need not be allowed. `demand` narrows the lists to those that have some unit, or lack it. */
  constructor(
    private readonly key: string,
    name: string,
    readonly armies: Armies,
    private readonly start: UnitCounts,
    private readonly span: Span,
    private readonly demand?: { readonly row: number; readonly has: boolean },
  ) {
    this.names = [name];
    this.width = armies.costs.length;
    this.varying = new Map([[key, { rows: this.width, longest: armies.longest }]]);
  }

  get count(): number | null {
    return this.demand ? null : this.armies.fullCount;
  }

  /** The same lists, but only those that have a unit, or lack it. `undefined` if none can be found. */
  demanding(row: number, has: boolean, start: UnitCounts, stream: Stream): Lists | undefined {
    const lists = new Lists(this.key, this.names[0]!, this.armies, start, this.span, { row, has });
    return lists.anchored(stream) && lists;
  }

  all(most: number): readonly UnitCounts[] | undefined {
    const lists = this.armies.fullLists(most);
    if (!this.demand) return lists;
    // A list that could only be filled up with the unit that it must lack is full too.
    return this.demand.has ? lists?.filter((counts) => this.allows(counts)) : undefined;
  }

  random(stream: Stream): UnitCounts {
    return this.randomAt(this.armies.costs, this.armies.limit, stream);
  }

  /** A list that is full at other prices, and under another limit. */
  randomAt(costs: readonly number[], limit: number, stream: Stream): UnitCounts {
    const anchor = this.anchored(stream);
    if (!anchor)
      throw fault(
        this.span,
        `No list was found for ${this.names[0]!} that is legal and within the limit.`,
        "Give the input one to start from.",
      );
    return this.built(anchor, () => this.tastes(stream), stream, costs, limit) ?? anchor;
  }

  /** For each unit, a list with as many of it as can be. A broken list is often one of these. */
  corners(stream: Stream): UnitCounts[] {
    return [...this.armies.costs.keys()].flatMap((row) => {
      const anchor = (!this.demand?.has || this.demand.row === row) && this.anchored(stream);
      const list = anchor && this.built(anchor, () => this.tastes(stream).with(row, 1e9), stream);
      return list ? [list] : [];
    });
  }

  near(counts: UnitCounts, stream: Stream): UnitCounts {
    for (let tries = 0; tries < 5; tries++) {
      const fewer = [...counts];
      const size = counts.reduce((a, b) => a + b);
      // Most changes are of a unit or two, but some take out all of one kind.
      if (stream.below(5) === 0) fewer[weighted(counts.map(Math.sign), stream)] = 0;
      else
        for (let left = Math.min(size, 1 + stream.below(1 + stream.below(Math.max(3, size >> 1)))); left > 0; left--)
          fewer[weighted(stream.below(2) ? fewer : fewer.map(Math.sign), stream)]!--;
      // A list that was given a unit to meet the demand may be over the limit.
      const spare = (count: number, row: number): number => count - Number(count > 0 && this.demand?.row === row);
      while (this.armies.spent(fewer) > this.armies.limit && fewer.some(spare))
        fewer[weighted(fewer.map(spare), stream)]!--;
      const found = this.filled(fewer, this.tastes(stream, true), stream);
      if (found) return found;
    }
    return this.random(stream);
  }

  /** Each unit's share of the points. */
  features(counts: UnitCounts): Sparse {
    const { costs, limit } = this.armies;
    return counts.flatMap((count, row) => (count > 0 ? [[row, (count * costs[row]!) / limit] as const] : []));
  }

  settings(counts: UnitCounts): readonly Setting[] {
    return [[this.key, this.armies.settled(counts)]];
  }

  private allows(counts: UnitCounts): boolean {
    const { demand } = this;
    return (!demand || counts[demand.row]! > 0 === demand.has) && this.armies.allows(counts);
  }

  private anchored(stream: Stream): UnitCounts | undefined {
    for (let tries = 0; tries < TRIES && !this.anchor; tries++) {
      // The first tries keep most of the list that the file gives, and the last none of it.
      const some = this.start.map((count) =>
        Math.round(count * Math.max(0, 1 - (2 * uniform(stream) * tries) / TRIES)),
      );
      if (this.demand) some[this.demand.row] = this.demand.has ? Math.max(1, some[this.demand.row]!) : 0;
      if (this.armies.spent(some) <= this.armies.limit) this.anchor = this.filled(some, this.tastes(stream), stream);
    }
    return this.anchor;
  }

  /** From nothing if the rule can be met that way, and otherwise from what it needs of a list that is allowed. */
  private built(
    anchor: UnitCounts,
    tastes: () => readonly number[],
    stream: Stream,
    costs = this.armies.costs,
    limit = this.armies.limit,
  ): UnitCounts | undefined {
    const from = (start: UnitCounts): UnitCounts | undefined => this.filled(start, tastes(), stream, costs, limit);
    return from(anchor.map(() => 0)) ?? from(this.core(anchor, stream));
  }

  /** As little of a list as is still allowed, such as the two Spears that every army must have. */
  private core(counts: UnitCounts, stream: Stream): UnitCounts {
    const [kept, spare] = [[...counts], [...counts]];
    for (let row = weighted(spare, stream); row >= 0; row = weighted(spare, stream)) {
      const goes = this.allows(kept.with(row, kept[row]! - 1));
      if (goes) kept[row]!--;
      spare[row] = goes ? spare[row]! - 1 : 0;
    }
    return kept;
  }

  /** How much of its points a list is to spend on each unit. Some have a bit of all, and some only two or three. */
  private tastes(stream: Stream, few = stream.below(3) === 0): number[] {
    const power = 1 + stream.below(3);
    const tastes = this.armies.costs.map(() => (-Math.log(uniform(stream))) ** power * (few ? 1e-6 : 1));
    for (let left = few ? 1 + stream.below(3) : 0; left > 0; left--)
      tastes[stream.below(this.width)] = 0.1 + uniform(stream);
    return tastes;
  }

  /** Adds units until no more can be. `undefined` if the list is then not allowed. */
  private filled(
    start: UnitCounts,
    tastes: readonly number[],
    stream: Stream,
    costs = this.armies.costs,
    limit = this.armies.limit,
  ): UnitCounts | undefined {
    const counts = [...start];
    let spent = counts.reduce((sum, count, row) => sum + count * costs[row]!, 0);
    let size = counts.reduce((a, b) => a + b);
    let [legal, barred] = [this.allows(counts), new Set<number>()];
    while (size < this.armies.longest) {
      const open = (row: number): boolean => !barred.has(row) && withinLimit(spent + costs[row]!, limit);
      const row = weighted(
        tastes.map((taste, at) => (open(at) ? taste / costs[at]! : 0)),
        stream,
      );
      if (row < 0) break;
      counts[row]!++;
      const still = this.allows(counts);
      if (!still && (legal || (this.demand?.row === row && !this.demand.has))) {
        counts[row]!--;
        barred.add(row);
        continue;
      }
      // One more unit may let in another that was barred, as where each Walker needs its Grunts.
      [legal, barred] = [still, new Set()];
      spent += costs[row]!;
      size++;
    }
    return legal && size > 0 && withinLimit(spent, limit) ? counts : undefined;
  }
}
