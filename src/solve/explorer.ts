import { TooLarge } from "../exact/budget.js";
import { NeedsFloats } from "../exact/states/weights.js";
import { grown, holding, Spares } from "../ir/arrays.js";
import { withoutSpent } from "../ir/collections.js";
import { nothingToChoose } from "../ir/dice.js";
import { END } from "../ir/machine/machine.js";
import { Codes, type StateTable } from "../ir/state-table.js";
import { DistinctValues, ValueIndex } from "../ir/value-index.js";
import { sortedList, isBag, isList, toFloat, toFraction, type List, type Value } from "../ir/values.js";
import { fraction, type Fraction } from "../math/fraction.js";
import { componentsOf, type Components } from "../math/graph.js";
import { expandersFor, type Expander } from "./expanders.js";
import { NOBODY, OVER, type Graph } from "./graph.js";
import { GameMachine, ofAnyKind, type ChoiceStop, type Stop } from "./machine.js";
import { Moves } from "./moves.js";
import { IN_FLOATS, IN_FRACTIONS, Passing, put } from "./passing.js";

export interface ExactMove {
  readonly to: number;
  readonly chance: Fraction;
  /** For each player. */
  readonly gains: readonly Fraction[];
}

/** How large a search may grow: in positions, in bytes, and in runs of the machine, which many moves may share. */
export interface Limits {
  readonly positions: number;
  readonly bytes: number;
  readonly runs: number;
}

/** With more positions than this, a graph is too large for the processor's cache. */
const SCATTERED = 50_000;
/** After so many positions, generated code will repay its making. */
const MANY_POSITIONS = 20_000;

/** Finds a game's positions breadth first. Position 1 comes before the first step. */
export class Explorer {
  readonly codes = new Codes();
  /** The distinct lists of options. */
  readonly menus = new DistinctValues();
  readonly spares = new Spares();
  size = 2;
  /**
   * For each position: the machine's place, its row in that stop's table and, at a choice, its menu.
   * At a throw the menu is 1 if its moves go on through later throws.
   */
  place: Uint8Array | Int32Array;
  row = new Int32Array(64);
  menu: Uint8Array | Int32Array = new Uint8Array(64);
  /** For each stop, the position of each row of its table, or 0. A large game does without until it is asked for one. */
  private nodes?: Int32Array[];
  private expanded = 1;
  owner = new Int8Array(64).fill(NOBODY);
  readonly moves = new Moves();
  private readonly gains = new ValueIndex();
  /** The codes of a position that is being looked up. */
  readonly probe: Int32Array;
  private readonly saved: Value[];
  private codesHeld = 0;
  private lastOptions?: List;
  private lastMenu = 0;
  private inexact = false;
  readonly passing: Passing;
  private expanders: readonly (Expander | undefined)[] = [];
  private readonly thrown = (place: number, chance: number): void => this.move(place, chance, true);

  constructor(
    readonly machine: GameMachine,
    private readonly limits: Limits,
  ) {
    // A single position may have more ways to go than the whole game is allowed.
    this.passing = new Passing(machine, (ways) => {
      if (ways > limits.positions || this.exceeds(1.1)) throw new TooLarge();
    });
    this.place = machine.stops.length <= 256 ? new Uint8Array(64) : new Int32Array(64);
    this.saved = ofAnyKind(machine.slots);
    this.probe = new Int32Array(machine.slots.length);
    this.gains.numberOf(machine.slots, machine.rewards);
  }

  get finished(): boolean {
    return this.expanded === this.size;
  }

  /** Whether any chance was too small to be followed. */
  get cutOff(): boolean {
    return this.passing.cutOff;
  }

  /** Whether it has reached any of its limits, or so many times that. */
  exceeds(times = 1): boolean {
    const { positions, bytes, runs } = this.limits;
    return this.size >= times * positions || this.bytes >= times * bytes || this.machine.runs >= times * runs;
  }

  /** Roughly, counting what solving it will take too. */
  get bytes(): number {
    return (
      80 * this.size +
      10 * this.moves.count +
      8 * this.moves.chances +
      6 * this.codesHeld +
      16 * this.codes.bulk +
      120 * (this.gains.rows.length + this.menus.values.length)
    );
  }

  /** The positions that have been found but not followed. */
  isOpen(node: number): boolean {
    return node >= this.expanded;
  }

  get graph(): Graph {
    const { size, owner, moves } = this;
    moves.leaveOpen(this.expanded, size);
    const { first, target, chance, odds, gain } = moves;
    const gains = Float64Array.from(this.gains.rows.flat(), toFloat);
    return { size, players: this.machine.rewards.length, first, owner, target, chance, odds, gain, gains };
  }

  explore(mostPositions: number): void {
    while (!this.finished && this.size < mostPositions && (this.expanded % 64 !== 0 || !this.exceeds())) {
      const node = this.expanded++;
      if (node === MANY_POSITIONS) this.speedUp();
      const expander = this.expanders[this.place[node]!];
      if (node === 1) this.move(this.machine.run(this.machine.start), 1);
      else if (expander) expander(node);
      else this.expand(node);
      this.moves.close(node);
    }
  }

  speedUp(): void {
    this.expanders = expandersFor(this);
  }

  /**
   * The graph's components. A large game that has been followed to its end is numbered afresh, from its start onward by
   * components, since those that lie together in memory are solved several times faster. A graph taken before no longer matches.
   */
  inOrder(): Components {
    const { size, spares } = this;
    if (!this.finished || size < SCATTERED) return componentsOf(this.graph);
    this.nodes = undefined;
    for (const stop of this.machine.stops) stop?.table.shed(spares);
    const components = componentsOf(this.graph);
    // The end comes first in the order and the start last, so both keep their numbers.
    const numberAt = (rank: number): number => (rank === 0 ? OVER : size - rank);
    const numbers = components.rank;
    for (let node = 0; node < size; node++) numbers[node] = numberAt(numbers[node]!);
    // By each new number, the old one.
    const oldOf = components.order;
    oldOf.subarray(1).reverse();
    this.moves.renumber(numbers, oldOf, spares);
    [this.place, this.row] = [spares.renumbered(this.place, numbers), spares.renumbered(this.row, numbers)];
    [this.menu, this.owner] = [spares.renumbered(this.menu, numbers), spares.renumbered(this.owner, numbers)];
    // The order now only runs backwards, so it is its own inverse.
    const order = spares.take(Int32Array, size);
    for (let rank = 0; rank < size; rank++) order[rank] = numberAt(rank);
    // This comes last, as it gives up the memory that `numbers` shares.
    return { ...components, order, rank: order, feedback: spares.renumbered(components.feedback, numbers) };
  }

  stopOf(node: number): Stop {
    return this.machine.stops[this.place[node]!]!;
  }

  /** Puts a position in the machine's slots. */
  load(node: number): void {
    const { live, table } = this.stopOf(node);
    const { slots, rewards } = this.machine;
    const start = this.row[node]! * live.length;
    for (let at = 0; at < live.length; at++)
      slots[live[at]!] = this.saved[at] = this.codes.valueAt(table.rows[start + at]!);
    for (let at = 0; at < rewards.length; at++) slots[rewards[at]!] = this.saved[live.length + at] = 0;
  }

  /** The position that some slots are in at a stop. Without `adds`, a new one gives −1. */
  find(place: number, slots: List, adds = false): number {
    const { live, table } = this.machine.stops[place]!;
    for (let at = 0; at < live.length; at++) this.probe[at] = this.codeOf(live[at]!, slots[live[at]!]!);
    return this.probed(place, table, adds);
  }

  codeOf(slot: number, value: Value): number {
    return this.codes.of(typeof value === "number" ? value : this.asHeld(slot, value));
  }

  /** The same as `find`, for the codes in `probe`. */
  probed(place: number, table: StateTable, adds: boolean): number {
    const known = table.size;
    const row = table.numberOf(this.probe, adds);
    if (row < 0) return -1;
    const nodes = (this.nodes ??= this.nodesByRow())[place]!;
    if (row < nodes.length && nodes[row] !== 0) return nodes[row]!;
    if (row === known) this.codesHeld += table.width;
    return adds ? this.added(place, row) : -1;
  }

  /** A position must hold nothing that the policy cannot read back from the engines' slots. */
  private asHeld(slot: number, value: Value): Value {
    if (isList(value)) return this.machine.ordered.has(slot) ? value : sortedList(value);
    return isBag(value) ? withoutSpent(value) : value;
  }

  private added(place: number, row: number): number {
    const nodes = this.nodes!;
    while (row >= nodes[place]!.length) nodes[place] = grown(nodes[place]!);
    if (this.size === this.place.length) this.growPositions();
    this.owner[this.size] = NOBODY;
    this.place[this.size] = place;
    this.row[this.size] = row;
    return (nodes[place]![row] = this.size++);
  }

  private nodesByRow(): Int32Array[] {
    const nodes = this.machine.stops.map((stop) => new Int32Array(8 + (stop?.table.size ?? 0)));
    for (let node = 2; node < this.size; node++) nodes[this.place[node]!]![this.row[node]!] = node;
    return nodes;
  }

  /** Where one of a position's moves leads, picked by its chance with numbers from 0 to 1. Nothing else is followed. */
  randomMove(node: number, random: () => number): number {
    const { machine } = this;
    if (node === 1) return this.arrival(machine.run(machine.start));
    const stop = this.stopOf(node);
    this.load(node);
    if (stop.kind === "chance") return this.arrival(this.passing.sample(this.place[node]!, random) ?? END);
    if (stop.kind === "last") return OVER;
    if (stop.kind === "choice") {
      const options = stop.options(machine.slots) as List;
      if (options.length === 0) throw nothingToChoose(stop.step);
      machine.slots[stop.step.slot] = options[Math.floor(random() * options.length)]!;
    }
    return this.arrival(machine.run(stop.next));
  }

  /** A position's moves again, in fractions. It throws `NeedsFloats` where it has none, and from then on. */
  exactMoves(node: number): ExactMove[] {
    const [{ machine }, { first, target, gain }, moves] = [this, this.moves, [] as ExactMove[]];
    if (node === OVER) return moves;
    if (this.inexact || this.isOpen(node)) throw new NeedsFloats();
    const stop = this.stopOf(node);
    if (stop.kind !== "chance") {
      const [targets, { rows }] = [target.subarray(first[node], first[node + 1]), this.gains];
      return Array.from(targets, (to, at) => ({
        to,
        chance: fraction(1n, BigInt(targets.length)),
        gains: rows[gain[first[node]! + at]! / machine.rewards.length]!.map(toFraction),
      }));
    }
    // Work that is broken off leaves the remembered outcomes unfit for use.
    this.inexact = true;
    this.load(node);
    this.passing.follow(this.place[node]!, this.menu[node] === 1, IN_FRACTIONS, (place, chance) => {
      const to = this.arrival(place, false);
      if (to < 0) throw new NeedsFloats();
      const gains = machine.rewards.map((slot) => toFraction(machine.slots[slot]!));
      moves.push({ to, chance, gains });
    });
    this.inexact = false;
    return moves;
  }

  private growPositions(): void {
    [this.place, this.row, this.menu] = [grown(this.place), grown(this.row), grown(this.menu)];
    this.owner = grown(this.owner);
  }

  private arrival(place: number, adds = true): number {
    return place === END ? OVER : this.find(place, this.machine.slots, adds);
  }

  private expand(node: number): void {
    const { machine } = this;
    const stop = this.stopOf(node);
    this.load(node);
    if (stop.kind === "chance") {
      const goesOn = this.passing.admits(this.place[node]!, this.codes);
      this.menu[node] = Number(goesOn);
      return this.passing.follow(this.place[node]!, goesOn, IN_FLOATS, this.thrown);
    }
    if (stop.kind !== "choice") return this.move(machine.run(stop.next), 1);
    const { slots } = machine;
    const options = this.optionsAt(node, stop);
    for (let at = 0; at < options.length; at++) {
      put(slots, stop.needed, this.saved);
      slots[stop.step.slot] = options[at]!;
      this.move(machine.run(stop.next), 1 / options.length);
    }
  }

  /** Notes who chooses at the position in the slots, and gives the options. */
  optionsAt(node: number, stop: ChoiceStop): List {
    const options = stop.options(this.machine.slots) as List;
    if (options.length === 0) throw nothingToChoose(stop.step);
    if (options !== this.lastOptions) this.lastMenu = this.menus.numberOf((this.lastOptions = options));
    this.menu = holding(this.menu, this.lastMenu);
    this.menu[node] = this.lastMenu;
    this.owner[node] = stop.player(this.machine.slots) as number;
    return options;
  }

  /** Where the rewards in the slots stand in the graph's `gains`. */
  gainNow(): number {
    const { slots, rewards } = this.machine;
    return rewards.length * this.gains.numberOf(slots, rewards);
  }

  /** Adds a move to where the machine has stopped. One that `merges` may be added to a like move of the same position. */
  private move(place: number, chance: number, merges = false): void {
    const { slots, rewards } = this.machine;
    let earns = false;
    for (let at = 0; at < rewards.length; at++) earns ||= slots[rewards[at]!] !== 0;
    const gain = earns ? this.gainNow() : 0;
    const to = this.arrival(place);
    if (merges) this.moves.merge(to, gain, chance);
    else this.moves.add(to, gain, chance);
  }
}
