// Dice that follow each other with no choice between them make one move. What lies between them, such as one side's hits
// before the other side has rolled, comes from one position or a few, so little would be gained by keeping it.
import type { Transition } from "../exact/states/stages.js";
import { add } from "../ir/arithmetic.js";
import { StateTable, type Codes } from "../ir/state-table.js";
import { ValueIndex } from "../ir/value-index.js";
import { same, type List, type Value } from "../ir/values.js";
import * as fractions from "../math/fraction.js";
import { ofAnyKind, type ChanceStop, type GameMachine } from "./machine.js";

/** How chances of the type C are made from a throw's weights, of the type W. */
export interface Chances<W, C> {
  readonly one: C;
  readonly throwAt: (stop: ChanceStop) => Transition<W>;
  readonly share: (chance: C, weight: W, total: W) => C;
  readonly sum: (a: C, b: C) => C;
}

export const IN_FLOATS: Chances<number, number> = {
  one: 1,
  throwAt: (stop) => stop.outcomes,
  share: (chance, weight, total) => (chance * weight) / total,
  sum: (a, b) => a + b,
};

export const IN_FRACTIONS: Chances<bigint, fractions.Fraction> = {
  one: fractions.fraction(1n),
  throwAt: (stop) => stop.exactly(),
  share: (chance, weight, total) => fractions.multiply(chance, fractions.fraction(weight, total)),
  sum: fractions.add,
};

/** The later throws that a move from some throw may go on through. */
interface Passes {
  /** The slots that must still be as they were. The others are needed at no choice, and only serve the dice. */
  readonly fixed: readonly number[];
  /** By place: the slots that tell apart the ways of coming to it. */
  readonly through: readonly (readonly number[] | undefined)[];
  /** How many positions at the throw have had each set of values in the fixed slots. */
  readonly alike: { readonly table: StateTable; readonly probe: Int32Array; readonly counts: number[] };
}

/** Positions that differ only in what serves the dice may share what follows, so only so many work it out for themselves. */
const MOST_ALIKE = 8;

export class Passing {
  /** Whether any chance was too small to be followed. */
  cutOff = false;
  private readonly passes: (Passes | undefined)[] = [];
  private readonly lasting: ReadonlySet<number>;
  private readonly saved: Value[];
  private readonly atStart: Value[];

  /** `onWay` is told, as a move is followed, how many ways of coming to a throw it has found or gone on from. */
  constructor(
    private readonly machine: GameMachine,
    private readonly onWay: (ways: number) => void,
  ) {
    [this.saved, this.atStart] = [ofAnyKind(machine.slots), ofAnyKind(machine.slots)];
    this.lasting = new Set(machine.stops.flatMap((stop) => (stop && stop.kind !== "chance" ? stop.live : [])));
  }

  /** Whether no move from a throw ever goes on through another. */
  standsAlone(from: number): boolean {
    return (this.passes[from] ??= this.passesFrom(from)).through.length === 0;
  }

  /** Whether the moves from the position in the slots, at a throw, are to go on through others. Ask once for each. */
  admits(from: number, codes: Codes): boolean {
    const { slots, stops } = this.machine;
    const { fixed, through, alike } = (this.passes[from] ??= this.passesFrom(from));
    if (through.length === 0 || fixed.length === stops[from]!.live.length) return through.length > 0;
    for (let at = 0; at < fixed.length; at++) alike.probe[at] = codes.of(slots[fixed[at]!]!);
    const row = alike.table.numberOf(alike.probe);
    return (alike.counts[row] = (alike.counts[row] ?? 0) + 1) <= MOST_ALIKE;
  }

  /** From the position in the slots, at a throw: calls `arrive` with the machine stopped at the end of each move. */
  follow<W, C>(
    from: number,
    goesOn: boolean,
    chances: Chances<W, C>,
    arrive: (place: number, chance: C) => void,
  ): void {
    if (goesOn) this.followOn(from, chances, arrive);
    else this.throwAt(this.machine.stops[from] as ChanceStop, chances, chances.one, arrive);
  }

  private followOn<W, C>(from: number, chances: Chances<W, C>, arrive: (place: number, chance: C) => void): void {
    const { slots, stops } = this.machine;
    const { fixed, through } = this.begin(from);
    const waiting: ({ ways: ValueIndex; weights: C[] } | undefined)[] = [];
    const reach = (place: number, chance: C): void => {
      if (place >= thrown || !this.passesThrough(from, place)) return arrive(place, chance);
      const { ways, weights } = (waiting[place] ??= { ways: new ValueIndex(), weights: [] });
      const way = ways.numberOf(slots, through[place]!);
      if (way === weights.length) this.onWay(way + 1);
      weights[way] = way < weights.length ? chances.sum(weights[way]!, chance) : chance;
    };
    // Places count down as the program goes on, so all the ways to a throw are in before it is made.
    let thrown = from;
    this.throwAt(stops[from] as ChanceStop, chances, chances.one, reach);
    for (thrown = waiting.length - 1; thrown > 0; thrown--)
      waiting[thrown]?.ways.rows.forEach((row, way) => {
        put(slots, fixed, this.atStart);
        through[thrown]!.forEach((slot, at) => (slots[slot] = row[at]!));
        this.onWay(way + 1);
        this.throwAt(stops[thrown] as ChanceStop, chances, waiting[thrown]!.weights[way]!, reach);
      });
  }

  /** Makes just one such move, by numbers from 0 to 1, and gives the place where it ends, unless it is cut off. */
  sample(from: number, random: () => number): number | undefined {
    const { slots, stops } = this.machine;
    this.begin(from);
    for (let thrown = from; ;) {
      const stop = stops[thrown] as ChanceStop;
      this.save(stop);
      const { endings, total } = stop.outcomes.outcomes();
      let [luck, outcome] = [random() * total, -1];
      const ending = endings.find(({ weights }) => (outcome = weights.findIndex((each) => (luck -= each) < 0)) >= 0);
      const next = ending && stop.next.get(ending.label);
      if (!ending || next === undefined) return undefined;
      put(slots, stop.needed, this.saved);
      land(slots, ending.layout, ending.rows[outcome]!, stop.outcomes);
      const place = this.machine.run(next);
      if (place >= thrown || !this.passesThrough(from, place)) return place;
      thrown = place;
    }
  }

  private begin(from: number): Passes {
    const passes = (this.passes[from] ??= this.passesFrom(from));
    const { fixed, through } = passes;
    if (through.length > 0)
      for (let at = 0; at < fixed.length; at++) this.atStart[at] = this.machine.slots[fixed[at]!]!;
    return passes;
  }

  private passesFrom(from: number): Passes {
    const { stops } = this.machine;
    const fixed = stops[from]!.live.filter((slot) => this.lasting.has(slot));
    const through: (number[] | undefined)[] = [];
    for (let place = 1; place < from; place++) {
      const stop = stops[place];
      if (stop?.kind === "chance" && fixed.every((slot) => stop.live.includes(slot)))
        through[place] = stop.needed.filter((slot) => !fixed.includes(slot));
    }
    const alike = { table: new StateTable(fixed.length), probe: new Int32Array(fixed.length), counts: [] };
    return { fixed, alike, through: through.length > 0 ? Array.from(stops, (_, place) => through[place]) : [] };
  }

  private passesThrough(from: number, place: number): boolean {
    const { fixed, through } = this.passes[from]!;
    return (
      through[place] !== undefined && fixed.every((slot, at) => same(this.machine.slots[slot]!, this.atStart[at]!))
    );
  }

  private save({ needed }: ChanceStop): void {
    for (let at = 0; at < needed.length; at++) this.saved[at] = this.machine.slots[needed[at]!]!;
  }

  private throwAt<W, C>(
    stop: ChanceStop,
    chances: Chances<W, C>,
    chance: C,
    arrive: (place: number, chance: C) => void,
  ): void {
    const { machine, saved } = this;
    const { slots } = machine;
    const transition = chances.throwAt(stop);
    this.save(stop);
    const { endings, total } = transition.outcomes();
    for (let ending = 0; ending < endings.length; ending++) {
      const { label, layout, rows, weights } = endings[ending]!;
      const next = stop.next.get(label);
      if (next === undefined) this.cutOff = true;
      for (let outcome = 0; next !== undefined && outcome < rows.length; outcome++) {
        put(slots, stop.needed, saved);
        land(slots, layout, rows[outcome]!, transition);
        arrive(machine.run(next), chances.share(chance, weights[outcome]!, total));
      }
    }
  }
}

export function put(slots: Value[], places: readonly number[], values: List): void {
  for (let at = 0; at < places.length; at++) slots[places[at]!] = values[at]!;
}

export function land<W>(slots: Value[], layout: readonly number[], row: List, { counters }: Transition<W>): void {
  for (let at = 0; at < layout.length; at++)
    slots[layout[at]!] = at < counters.length ? add(counters[at]!, slots[layout[at]!]!, row[at]!) : row[at]!;
}
