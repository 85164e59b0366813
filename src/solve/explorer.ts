import type { Transition } from "../exact/states/stages.js";
import { NeedsFloats } from "../exact/states/weights.js";
import { add } from "../ir/arithmetic.js";
import { withoutSpent } from "../ir/collections.js";
import { nothingToChoose } from "../ir/dice.js";
import { END } from "../ir/machine/machine.js";
import { Codes, grown } from "../ir/state-table.js";
import { DistinctValues, ValueIndex } from "../ir/value-index.js";
import { highestFirst, isBag, isList, toFloat, toFraction, type List, type Value } from "../ir/values.js";
import { fraction, type Fraction } from "../math/fraction.js";
import { NOBODY, OVER, type Graph } from "./graph.js";
import { GameMachine, type ChanceStop, type Stop } from "./machine.js";

export interface ExactMove {
  readonly to: number;
  readonly chance: Fraction;
  /** For each player. */
  readonly gains: readonly Fraction[];
}

/** Finds a game's positions breadth first. Position 1 comes before the first step. */
export class Explorer {
  readonly codes = new Codes();
  /** The distinct lists of options. */
  readonly menus = new DistinctValues();
  size = 2;
  moves = 0;
  /** Whether any chance was too small to be followed. */
  cutOff = false;
  /** For each position: the machine's place, its row in that stop's table and, at a choice, its menu. */
  place = new Int32Array(64);
  row = new Int32Array(64);
  menu = new Int32Array(64);
  /** For each stop, the position of each of its rows. */
  private readonly nodes: Int32Array[];
  private expanded = 1;
  private first = new Int32Array(65);
  owner = new Int8Array(64).fill(NOBODY);
  private target = new Int32Array(256);
  private chance = new Float64Array(256);
  private gain = new Int32Array(256);
  private readonly gains = new ValueIndex();
  private readonly probe: Int32Array;
  private readonly saved: Value[] = [];
  private codesHeld = 0;
  private inexact = false;
  private readonly thrown = (next: number, weight: number, total: number): void => this.move(next, weight / total);

  constructor(readonly machine: GameMachine) {
    this.nodes = machine.stops.map(() => new Int32Array(8));
    this.probe = new Int32Array(machine.slots.length);
    this.gains.numberOf(machine.slots, machine.rewards);
  }

  get finished(): boolean {
    return this.expanded === this.size;
  }

  /** Roughly, counting what solving it will take too. */
  get bytes(): number {
    return (
      130 * this.size +
      32 * this.moves +
      8 * this.codesHeld +
      16 * this.codes.bulk +
      120 * (this.gains.rows.length + this.menus.values.length)
    );
  }

  /** The positions that have been found but not followed. */
  isOpen(node: number): boolean {
    return node >= this.expanded;
  }

  get graph(): Graph {
    const { size, owner, target, chance, gain } = this;
    const first = this.first.fill(this.moves, this.expanded);
    const gains = Float64Array.from(this.gains.rows.flat(), toFloat);
    return { size, players: this.machine.rewards.length, first, owner, target, chance, gain, gains };
  }

  explore(mostPositions: number, mostBytes: number): void {
    while (!this.finished && this.size < mostPositions && (this.expanded % 64 !== 0 || this.bytes < mostBytes)) {
      const node = this.expanded++;
      this.first[node] = this.moves;
      if (node === 1) this.move(this.machine.start, 1);
      else this.expand(node);
    }
  }

  stopOf(node: number): Stop {
    return this.machine.stops[this.place[node]!]!;
  }

  /** Puts a position in the machine's slots. */
  load(node: number): void {
    const [{ live, table }, { slots }] = [this.stopOf(node), this.machine];
    const start = this.row[node]! * live.length;
    for (let at = 0; at < live.length; at++)
      slots[live[at]!] = this.saved[at] = this.codes.valueAt(table.rows[start + at]!);
  }

  /** The position that some slots are in at a stop. Without `adds`, a new one gives −1. */
  find(place: number, slots: List, adds = false): number {
    const { probe, codes } = this;
    const { ordered, stops } = this.machine;
    const { live, table } = stops[place]!;
    for (let at = 0; at < live.length; at++) {
      const value = slots[live[at]!]!;
      // A position must hold nothing that the policy cannot read back from the engines' slots.
      if (isList(value)) probe[at] = codes.of(ordered.has(live[at]!) ? value : value.toSorted(highestFirst));
      else probe[at] = codes.of(isBag(value) ? withoutSpent(value) : value);
    }
    const known = table.size;
    const row = table.numberOf(probe, adds);
    if (row < known) return row < 0 ? -1 : this.nodes[place]![row]!;
    if (row === this.nodes[place]!.length) this.nodes[place] = grown(this.nodes[place]!);
    if (this.size === this.place.length) this.growPositions();
    this.codesHeld += live.length;
    this.place[this.size] = place;
    this.row[this.size] = row;
    return (this.nodes[place]![row] = this.size++);
  }

  /** Where one of a position's moves leads, picked by its chance with a number from 0 to 1. Nothing else is followed. */
  randomMove(node: number, luck: number): number {
    const { machine } = this;
    let to = OVER;
    const go = (next: number): void => {
      const place = machine.run(next);
      to = place === END ? OVER : this.find(place, machine.slots, true);
    };
    if (node === 1) return (go(machine.start), to);
    const stop = this.stopOf(node);
    this.load(node);
    this.restore(stop);
    if (stop.kind === "chance")
      this.throwAt(stop, stop.outcomes, (next, weight, total) => {
        if (luck >= 0 && (luck -= weight / total) < 0) go(next);
      });
    else if (stop.kind === "choice") {
      const options = stop.options(machine.slots) as List;
      if (options.length === 0) throw nothingToChoose(stop.step);
      machine.slots[stop.step.slot] = options[Math.floor(luck * options.length)]!;
      go(stop.next);
    } else if (stop.kind === "show") go(stop.next);
    return to;
  }

  /** A position's moves again, in fractions. It throws `NeedsFloats` where it has none, and from then on. */
  exactMoves(node: number): ExactMove[] {
    const [{ machine, first }, moves] = [this, [] as ExactMove[]];
    if (node === OVER) return moves;
    if (this.inexact || this.isOpen(node)) throw new NeedsFloats();
    const stop = this.stopOf(node);
    if (stop.kind !== "chance") {
      const [targets, { rows }] = [this.target.subarray(first[node], first[node + 1]), this.gains];
      return Array.from(targets, (to, at) => ({
        to,
        chance: fraction(1n, BigInt(targets.length)),
        gains: rows[this.gain[first[node]! + at]! / machine.rewards.length]!.map(toFraction),
      }));
    }
    // Work that is broken off leaves the remembered outcomes unfit for use.
    this.inexact = true;
    this.load(node);
    this.throwAt(stop, stop.exactly(), (next, weight, total) => {
      const place = machine.run(next);
      const to = place === END ? OVER : this.find(place, machine.slots);
      if (to < 0) throw new NeedsFloats();
      const gains = machine.rewards.map((slot) => toFraction(machine.slots[slot]!));
      moves.push({ to, chance: fraction(weight, total), gains });
    });
    this.inexact = false;
    return moves;
  }

  private growPositions(): void {
    [this.place, this.row, this.menu] = [grown(this.place), grown(this.row), grown(this.menu)];
    this.owner = grown(this.owner).fill(NOBODY, this.size);
    this.first = grown(this.first, this.place.length + 1);
  }

  private restore({ live }: Stop): void {
    const { slots, rewards } = this.machine;
    const { saved } = this;
    for (let at = 0; at < live.length; at++) slots[live[at]!] = saved[at]!;
    for (let at = 0; at < rewards.length; at++) slots[rewards[at]!] = 0;
  }

  private expand(node: number): void {
    const stop = this.stopOf(node);
    this.load(node);
    if (stop.kind === "chance") return this.throwAt(stop, stop.outcomes, this.thrown);
    if (stop.kind !== "choice") {
      this.restore(stop);
      return this.move(stop.next, 1);
    }
    const { slots } = this.machine;
    const options = stop.options(slots) as List;
    if (options.length === 0) throw nothingToChoose(stop.step);
    this.menu[node] = this.menus.numberOf(options);
    this.owner[node] = stop.player(slots) as number;
    for (let at = 0; at < options.length; at++) {
      this.restore(stop);
      slots[stop.step.slot] = options[at]!;
      this.move(stop.next, 1 / options.length);
    }
  }

  private throwAt<W>(
    stop: ChanceStop,
    { counters, outcomes }: Transition<W>,
    go: (next: number, weight: W, total: W) => void,
  ): void {
    const { slots } = this.machine;
    const { endings, total } = outcomes();
    for (let ending = 0; ending < endings.length; ending++) {
      const { label, layout, rows, weights } = endings[ending]!;
      const next = stop.next.get(label);
      if (next === undefined) this.cutOff = true;
      for (let outcome = 0; next !== undefined && outcome < rows.length; outcome++) {
        this.restore(stop);
        const row = rows[outcome]!;
        for (let at = 0; at < layout.length; at++)
          slots[layout[at]!] = at < counters.length ? add(counters[at]!, slots[layout[at]!]!, row[at]!) : row[at]!;
        go(next, weights[outcome]!, total);
      }
    }
  }

  private move(from: number, chance: number): void {
    const { machine } = this;
    const { slots, rewards } = machine;
    const place = machine.run(from);
    if (this.moves === this.target.length)
      [this.target, this.chance, this.gain] = [grown(this.target), grown(this.chance), grown(this.gain)];
    let earns = false;
    for (let at = 0; at < rewards.length; at++) earns ||= slots[rewards[at]!] !== 0;
    if (earns) this.gain[this.moves] = rewards.length * this.gains.numberOf(slots, rewards);
    this.chance[this.moves] = chance;
    this.target[this.moves++] = place === END ? OVER : this.find(place, slots, true);
  }
}
