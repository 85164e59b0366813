// Pools of dice: every list that they can show, and the sum of those that are kept.
import { sortedList, type List, type Value } from "../../ir/values.js";
import type { Pass } from "../states/states.js";
import { anyUnresolved, Gathered, type Spread, type Weighted } from "./die.js";
import { binomials, BLANK, refuseOverflow, type Handful, type Mix } from "./handful.js";

interface Kept {
  readonly count: number;
  readonly kept: number;
  readonly keepsHighest: boolean;
}

/** The kept dice, best first: the lowest are the first met from the other end. */
class Pool<W> {
  readonly die: Spread<W>;
  readonly total: W;
  readonly unresolved: number;
  /** For each face, the weight of all those after it. */
  private readonly later: W[] = [];

  constructor(
    private readonly pass: Pass<W>,
    thrown: Spread<W>,
    private readonly dice: Kept,
  ) {
    const { weights } = pass;
    refuseOverflow(pass, dice.count);
    const die = (this.die = dice.keepsHighest
      ? thrown
      : { ...thrown, values: thrown.values.toReversed(), weights: thrown.weights.toReversed() });
    this.total = weights.power(die.total, dice.count);
    this.unresolved = dice.kept === 0 ? 0 : anyUnresolved(die.unresolved, dice.count);
    for (let face = die.values.length - 1, sum = weights.zero; face >= 0; sum = weights.add(sum, die.weights[face--]!))
      this.later[face] = sum;
  }

  /**
   * With some placed on earlier faces, the ways for 0, 1, 2… more to show this one. Once every kept die is placed the
   * rest no longer matter, so the last entry takes in all their ways too.
   */
  ways(face: number, placed: number): W[] {
    const { weights, budget } = this.pass;
    const [left, needed] = [this.dice.count - placed, this.dice.kept - placed];
    const [weight, later] = [this.die.weights[face]!, this.later[face]!];
    budget.spend(left / 2);
    const ways = binomials(this.pass, left, weight);
    const finishing = ways
      .splice(needed)
      .reduce((sum, each) => weights.add(weights.times(sum, later), each), weights.zero);
    if (later === weights.zero) ways.fill(weights.zero);
    ways.push(finishing);
    return ways;
  }
}

/** Every distinct set of kept dice, as lists in pool order. */
export function listPools<W>(pass: Pass<W>, die: Spread<W>, dice: Kept): Spread<W> {
  const { weights, budget } = pass;
  const pool = new Pool(pass, die, dice);
  const turned = pool.die;
  let count = 1;
  for (let placed = 1; placed <= dice.kept && count < 1e12; placed++)
    count *= (die.values.length + placed - 1) / placed;
  budget.spend(count * (2 + dice.kept / 8));
  budget.keep(count * (1 + dice.kept / 16));
  const [lists, chances] = [[] as List[], [] as W[]];
  const known = new Map<number, W[]>();
  const dealt: Value[] = [];
  const deal = (first: number, weight: W): void => {
    const placed = dealt.length;
    if (placed === dice.kept) {
      lists.push(dice.keepsHighest ? dealt.slice() : dealt.toReversed());
      chances.push(weight);
      return;
    }
    for (let face = first; face < turned.values.length; face++) {
      const key = face * (dice.kept + 1) + placed;
      const ways = known.get(key) ?? known.set(key, pool.ways(face, placed)).get(key)!;
      for (let shown = 1; shown < ways.length; shown++) {
        dealt.push(turned.values[face]!);
        if (face < turned.values.length - 1 || shown === ways.length - 1)
          deal(face + 1, weights.times(weight, ways[shown]!));
      }
      dealt.length = placed;
    }
  };
  deal(0, dice.kept === 0 ? pool.total : weights.one);
  return { values: lists, weights: chances, total: pool.total, unresolved: pool.unresolved };
}

function listMix<W>(pass: Pass<W>, kinds: Handful<W>["kinds"], { counts, weight }: Mix<W>): Weighted<W> {
  const { weights, budget } = pass;
  let lists: Weighted<W> = { values: [[]], weights: [weight] };
  kinds.forEach((die, kind) => {
    const count = counts[kind]!;
    if (count === 0) return;
    const pools = listPools(pass, die, { count, kept: count, keepsHighest: true });
    const length = count + ((lists.values[0] as List | undefined)?.length ?? 0);
    budget.spend(lists.values.length * pools.values.length * (1 + length / 8));
    // Two lists can come out the same only where both of their parts can differ.
    const gathered = lists.values.length > 1 && pools.values.length > 1 ? new Gathered(weights) : undefined;
    const blanks = die.values.includes(BLANK);
    const longer = { values: [] as List[], weights: [] as W[] };
    for (let i = 0; i < pools.values.length; i++) {
      const thrown = blanks ? (pools.values[i] as List).filter((face) => face !== BLANK) : (pools.values[i] as List);
      for (let j = 0; j < lists.values.length; j++) {
        const list = sortedList((lists.values[j] as List).concat(thrown));
        const ways = weights.times(pools.weights[i]!, lists.weights[j]!);
        if (gathered) gathered.add(list, ways);
        else longer.weights[longer.values.push(list) - 1] = ways;
      }
    }
    lists = gathered ?? longer;
    budget.keep(lists.values.length * (1 + length / 16));
  });
  return lists;
}

/** Every list, highest first, that a handful can give where all its dice are kept. */
export function listHandful<W>(pass: Pass<W>, { kinds, mixes, total, unresolved }: Handful<W>): Spread<W> {
  const all = new Gathered(pass.weights);
  for (const mix of mixes) {
    const { values, weights } = listMix(pass, kinds, mix);
    if (mixes.length === 1) return { values, weights, total, unresolved };
    values.forEach((list, at) => all.add(list, weights[at]!));
  }
  return { values: all.values, weights: all.weights, total, unresolved };
}

/** Multiplies a polynomial by one with these coefficients. A run of ones needs only a sliding sum. */
function multiplied<W>({ weights }: Pass<W>, ways: readonly W[], by: readonly W[], ones: boolean): W[] {
  const product: W[] = [];
  let sliding = 0n;
  for (let at = 0; at < ways.length + by.length - 1; at++) {
    if (ones) {
      if (at > 0 && at <= ways.length) sliding += ways[at - 1] as bigint;
      if (at >= by.length) sliding -= ways[at - by.length] as bigint;
      product.push(sliding as W);
      continue;
    }
    let sum = weights.zero;
    for (let i = Math.max(1, at - ways.length + 1); i < by.length && i <= at; i++)
      sum = weights.add(sum, weights.times(by[i]!, ways[at - i]!));
    product.push(sum);
  }
  return product;
}

/**
 * The sum of the kept dice, for whole faces that lie close together. Given the face of the last die kept, the j dice
 * that beat it are free, so the sum is a polynomial in their die, which Horner's rule works out.
 */
export function spreadOfKeptSum<W>(pass: Pass<W>, die: Spread<W>, dice: Kept): Spread<W> {
  const { weights, budget } = pass;
  const pool = new Pool(pass, die, dice);
  const [best, faces] = [pool.die, pool.die.values as readonly number[]];
  const choices = binomials(pass, dice.count, weights.one, dice.kept - 1);
  const sums = new Map<number, W>();
  faces.forEach((last, face) => {
    const better = Array.from({ length: Math.abs(faces[0]! - last) + 1 }, () => weights.zero);
    for (let at = 0; at < face; at++) better[Math.abs(faces[at]! - last)] = best.weights[at]!;
    const ones = weights.exact && better.every((weight, gap) => gap === 0 || weight === weights.one);
    budget.spend((dice.kept ** 2 * better.length * (ones ? 1 : better.length) * weights.cost(pool.total)) / 8);
    let ways: W[] = [];
    for (let j = face === 0 ? 0 : dice.kept - 1; j >= 0; j--) {
      ways = ways.length > 0 ? multiplied(pass, ways, better, ones) : [];
      ways[0] = weights.times(choices[j]!, pool.ways(face, j).at(-1)!);
    }
    ways.forEach((weight, gain) => {
      const sum = last * dice.kept + (dice.keepsHighest ? gain : -gain) + 0;
      if (weight !== weights.zero) sums.set(sum, weights.add(sums.get(sum) ?? weights.zero, weight));
    });
  });
  return { values: [...sums.keys()], weights: [...sums.values()], total: pool.total, unresolved: pool.unresolved };
}
