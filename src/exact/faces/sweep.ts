// The pass that goes through the faces one at a time, for any dice and cards and any reading of them
// (Liu, "Icepool", AIIDE 2022).
import { DistinctValues } from "../../ir/value-index.js";
import { highestFirst, type Value } from "../../ir/values.js";
import { MOST_STATES, TooLarge } from "../budget.js";
import { BLANK } from "../dice/handful.js";
import type { Sweep } from "../fusion.js";
import type { Pass } from "../states/states.js";
import type { Weights } from "../states/weights.js";
import { dealerOf, type Dealing, type DiceOrCards } from "./deal-all.js";
import { DEALT, productOf, type Deal, type FaceOrder } from "./dealer.js";

/** What one face does to a reading. */
export interface Effect {
  readonly state: number;
  readonly added: number;
}

/** A reading holds a numbered state, which starts at 0, and a total. The total is kept apart as no effect depends on it. */
export interface Reader extends Dealing, Pick<Sweep, "rising" | "ranked" | "byDie"> {
  /** The results of all its tests of a face. Faces with equal answers have equal effects. */
  answersFor(face: Value): Value;
  /** `shown` is how many of each list show the face. */
  effect(state: number, face: Value, shown: readonly number[]): Effect;
}

/** So few totals are simply searched. Of more, those this near each other are looked up in an array, and the rest in a map. */
const [FEW, NEAR] = [8, 2048];

/** The weight of each total. */
export class Totals<W> {
  /** Places by how far a sum lies from the first, above and below by turns. */
  private near?: number[];
  private far?: Map<number, number>;

  constructor(
    readonly sums: number[],
    readonly weights: W[],
  ) {}

  /** A new sum takes the next place. */
  placeOf(sum: number): number {
    const { sums } = this;
    if (sums.length < FEW) {
      const place = sums.indexOf(sum);
      return place < 0 ? sums.push(sum) - 1 : place;
    }
    const near = (this.near ??= []);
    const far = (this.far ??= new Map(sums.map((each, place) => [each, place])));
    const gap = sum - sums[0]!;
    const at = gap < 0 ? -2 * gap - 1 : 2 * gap;
    if (at < NEAR && at < 64 + 16 * sums.length) {
      while (near.length <= at) near.push(-1);
      return near[at]! >= 0 ? near[at]! : (near[at] = far.get(sum) ?? sums.push(sum) - 1);
    }
    let place = far.get(sum);
    if (place === undefined) far.set(sum, (place = sums.push(sum) - 1));
    return place;
  }
}

/** The totals that go with each state of a reading. */
export type Readings<W> = Map<number, Totals<W>>;

/** Each rank also has the number of its answers, by which effects are remembered. */
function orderOf<W>(
  sources: readonly DiceOrCards<W>[],
  reader: Reader,
): FaceOrder & { readonly kinds: readonly number[] } {
  const [distinct, answers, copies] = [new DistinctValues(), new DistinctValues(), [] as number[]];
  const note = (face: Value, count: number): void => {
    if (face === BLANK || count === 0) return;
    const at = distinct.numberOf(face);
    copies[at] = (copies[at] ?? 0) + count;
  };
  for (const source of sources)
    if ("deck" in source) source.deck.tokens.forEach((token, at) => note(token, source.deck.counts[at]!));
    else for (const die of source.kinds) for (const face of die.values) note(face, 1);
  const all = distinct.values.map((face, at) => ({ face, at, kind: answers.numberOf(reader.answersFor(face)) }));
  if (reader.ranked || sources.some((source) => "keep" in source && source.keep))
    all.sort((a, b) => (reader.rising ? -1 : 1) * highestFirst(a.face, b.face));
  else {
    // The last rank takes all that are left, with no choice, so the commonest goes there.
    const bulk = answers.values.map(() => 0);
    for (const { at, kind } of all) bulk[kind]! += copies[at]!;
    // Unlike dice grow alike soonest if the faces that few of them have go first.
    const rarest = !reader.byDie && sources.every((source) => "kinds" in source);
    all.sort((a, b) => (rarest && copies[a.at]! - copies[b.at]!) || bulk[a.kind]! - bulk[b.kind]! || a.kind - b.kind);
  }
  const [faces, kinds, ranks] = [[] as Value[], [] as number[], [] as number[]];
  for (const { face, at, kind } of all) {
    if (!reader.byDie || kind !== kinds.at(-1)) kinds[faces.push(face) - 1] = kind;
    ranks[at] = faces.length - 1;
  }
  return { faces, kinds, rising: reader.rising, rankOf: (face) => ranks[distinct.numberOf(face)]! };
}

/** The readings that go with each state of the dealer, once some faces have been dealt. */
class Layer<W> {
  readonly cells: (Readings<W> | undefined)[];
  size = 0;

  constructor(
    private readonly weights: Weights<W>,
    ended: Readings<W>,
  ) {
    this.cells = [ended];
  }

  addAll(from: Totals<W>, state: number, deals: readonly Deal<W>[], effects: Effects): void {
    for (let at = 0; at < deals.length; at++) this.add(from, deals[at]!, effects.of(state, deals[at]!.shown));
  }

  /** Takes some totals through a deal and its effect. */
  add(from: Totals<W>, deal: Deal<W>, effect: Effect): void {
    const cell = (this.cells[deal.next] ??= new Map<number, Totals<W>>());
    let into = cell.get(effect.state);
    let at = 0;
    if (into) this.size -= into.sums.length;
    else {
      into = new Totals([from.sums[0]! + effect.added], [this.weights.times(from.weights[at++]!, deal.ways)]);
      cell.set(effect.state, into);
    }
    for (; at < from.sums.length; at++) {
      const place = into.placeOf(from.sums[at]! + effect.added);
      const weight = this.weights.times(from.weights[at]!, deal.ways);
      into.weights[place] = place < into.weights.length ? this.weights.add(into.weights[place]!, weight) : weight;
    }
    this.size += into.sums.length;
  }
}

/** The effects of faces that give the same answers, each worked out once. */
class Effects {
  readonly known = new Map<number, Effect>();
  private readonly codes: number;
  private readonly shown: number[];

  constructor(
    private readonly reader: Reader,
    private readonly bases: readonly number[],
    private readonly lists: readonly number[],
    private readonly face: Value,
  ) {
    this.codes = productOf(bases);
    this.shown = reader.depths.map(() => 0);
  }

  of(state: number, shown: number): Effect {
    const key = state * this.codes + shown;
    let effect = this.known.get(key);
    if (!effect) this.known.set(key, (effect = this.reader.effect(state, this.face, this.unpacked(shown))));
    return effect;
  }

  private unpacked(packed: number): number[] {
    const shown = this.shown.fill(0);
    for (let at = 0, rest = packed; rest > 0; rest = Math.floor(rest / this.bases[at++]!))
      shown[this.lists[at]!] = rest % this.bases[at]!;
    return shown;
  }
}

/** The ways in which a reading of some dice and cards can end. None of their rolls or hands is ever listed. */
export function sweep<W>(
  pass: Pass<W>,
  sources: readonly DiceOrCards<W>[],
  reader: Reader,
): { readings: Readings<W>; total: W; unresolved: number } {
  const { weights, budget } = pass;
  const order = orderOf(sources, reader);
  const { dealer, lists } = dealerOf(pass, sources, order, reader);
  const cost = weights.cost(dealer.total) / 3;
  const ended: Readings<W> = new Map();
  let layer = new Layer(weights, ended);
  const nothing = new Totals([0], [weights.one]);
  for (const start of dealer.starts) layer.add(nothing, start, { state: 0, added: 0 });
  const dealt = (rank: number, turn: number, effects: Effects): Layer<W> => {
    const later = new Layer(weights, ended);
    layer.cells.forEach((cell, held) => {
      if (held === DEALT) return;
      const deals = dealer.deals(held, rank, turn);
      cell!.forEach((totals, state) => {
        budget.spend(deals.length * (1 + totals.sums.length) * cost);
        later.addAll(totals, state, deals, effects);
        if (later.size + effects.known.size > MOST_STATES * budget.room) throw new TooLarge();
      });
    });
    return later;
  };
  const throughFaces = (firstTurn: number, end: number): void => {
    let effects: Effects | undefined;
    order.faces.forEach((face, rank) => {
      if (order.kinds[rank] !== order.kinds[rank - 1]) effects = new Effects(reader, dealer.bases, lists, face);
      for (let turn = firstTurn; turn < end; turn++) layer = dealt(rank, turn, effects!);
    });
  };
  // Where dice may come in any order, each source is finished before the next, so that their states do not multiply.
  if (reader.byDie && !reader.ranked) for (let turn = 0; turn < dealer.turns; turn++) throughFaces(turn, turn + 1);
  else throughFaces(0, dealer.turns);
  return { readings: ended, total: dealer.total, unresolved: dealer.unresolved };
}
