// Cuts a game with secrets into stages. A "root" is a point at which the choosers know the same, so that how it was reached
// no longer matters: one position that all can see, or one set of odds over positions that nobody can. Roots merge as
// positions do in an open game. From each, every history is followed apart, as far as the next roots.
import { TooLarge } from "../../exact/budget.js";
import type { Evaluate } from "../../ir/interpret.js";
import type { Term } from "../../ir/program.js";
import { grown } from "../../ir/arrays.js";
import { StateTable } from "../../ir/state-table.js";
import { DistinctValues } from "../../ir/value-index.js";
import type { List, Value } from "../../ir/values.js";
import { forBoth, SIDES, type Both, type Side } from "../../math/sides.js";
import { fileUnder } from "../../source/multimap.js";
import { Explorer } from "../explorer.js";
import { chanceOf, NOBODY, OVER, type Graph } from "../graph.js";
import type { ShowStop } from "../machine.js";
import { movesTowards } from "./opposed.js";
import { sequenceCount, type Decision } from "./stage.js";

/** A decision, with what is needed to act on it and to describe it. */
export interface Turn extends Decision {
  /** What its side has seen so far. */
  readonly state: number;
  /** One of its positions, and the columns in which the others differ from that. */
  readonly node: number;
  readonly unknown: Set<number>;
  /** For each option, its places in the list. Copies of one value count as one option. */
  readonly places: readonly (readonly number[])[];
  /** Whether anything can have been earned between the root and here. */
  earned: boolean;
}

/** How one side's state moves on with what it sees. States count from 1. */
export class Memory {
  /** For each state: the one before it, and the position at which something was seen. A root's has none before it. */
  readonly from = [0];
  readonly seenAt = [0];
  /** The states that stand for a root's, as nothing is private any more. */
  readonly sameAs = new Map<number, number>();
  private readonly table = new StateTable(2);
  private readonly states: number[] = [];
  private readonly probe = new Int32Array(2);

  newState(from: number, node: number): number {
    this.seenAt.push(node);
    return this.from.push(from) - 1;
  }

  after(state: number, sight: number, node: number): number {
    this.probe[0] = state;
    this.probe[1] = sight;
    return (this.states[this.table.numberOf(this.probe)] ??= this.newState(state, node));
  }
}

/** One way that things may stand: a position, with the dice's chance of it and all that has led to it since the root. */
interface World {
  readonly node: number;
  readonly weight: number;
  readonly gain: number;
  readonly states: Both<number>;
  readonly sequences: Both<number>;
}

export interface Root {
  /** Its positions and their chances. */
  readonly odds: readonly (readonly [node: number, chance: number])[];
  /** None once the last choice has been made. */
  readonly states?: Both<number>;
  turns?: Both<Turn[]>;
  /** Where it has several positions: each ending that leads to it, and the states that were left behind there. */
  readonly arrivals?: { readonly from: number; readonly ending: number; readonly states: Both<number> }[];
}

const NO_CHOICES: Both<number> = [0, 0];
const replaced = (pair: Both<number>, side: Side, value: number): Both<number> =>
  side ? [pair[0], value] : [value, pair[1]];

export class Unfolding {
  readonly roots: Root[] = [];
  readonly memories = forBoth(() => new Memory());
  /** For each position, its root if it is one, or else 0. Root 0 is the end of the game, and root 1 its start. */
  readonly rootAt: Int32Array;
  /** By place: the `show` steps after which nothing is hidden from a chooser, whatever came before. */
  readonly clears: readonly boolean[];
  /** The graph of the roots, whose moves are the endings of their stages. Its chances are the dice's alone. */
  readonly graph: Graph;
  sequences = forBoth(() => new Int32Array(256));
  private target = new Int32Array(256);
  private chance = new Float64Array(256);
  private gain = new Int32Array(256);
  private endings = 0;
  private readonly gains: number[];
  private readonly game: Graph;
  private readonly choosing: Int32Array;
  private readonly beliefs = new Map<string, number>();
  private readonly sights = new DistinctValues();
  /** For each position at a `show`: the number of what is seen, and a bit for each side that sees it. */
  private readonly sightAt: Int32Array;
  private readonly seers: Int8Array;
  private readonly terms = new Map<Term, Evaluate>();
  private readonly turnAt = forBoth(() => new Map<number, Turn>());
  private steps = 0;

  /** `sides` are the one or two players who choose. */
  constructor(
    readonly explorer: Explorer,
    readonly sides: readonly number[],
    private readonly most: number,
  ) {
    const game = (this.game = explorer.graph);
    const { size, owner, players } = game;
    this.gains = [...game.gains];
    this.choosing = movesTowards(
      game,
      [...owner.subarray(0, size).keys()].filter((node) => owner[node] !== NOBODY),
    ).moves;
    this.rootAt = new Int32Array(size);
    this.sightAt = new Int32Array(size).fill(-1);
    this.seers = new Int8Array(size);
    this.clears = explorer.machine.stops.map((stop) => stop?.kind === "show" && this.leavesNothingHidden(stop));
    this.roots.push({ odds: [] });
    this.rootFor(1);
    const first = [0];
    for (let root = 1; root < this.roots.length; root++) {
      first.push(this.endings);
      this.unfold(root);
    }
    const { target, chance, gain, roots } = this;
    const firsts = Int32Array.from([...first, this.endings]);
    this.graph = {
      size: roots.length,
      players,
      first: firsts,
      target,
      chance,
      // Each ending has a chance of its own.
      odds: firsts,
      gain,
      owner: new Int8Array(roots.length).fill(NOBODY),
      gains: Float64Array.from(this.gains),
    };
  }

  /** The values of some terms in a position. */
  valuesAt(node: number, terms: readonly Term[]): Value[] {
    const { interpreter, slots } = this.explorer.machine;
    this.explorer.load(node);
    return terms.map((term) =>
      (this.terms.get(term) ?? this.terms.set(term, interpreter.term(term)).get(term)!)(slots),
    );
  }

  private leavesNothingHidden({ step: { to, secrets }, after }: ShowStop): boolean {
    const knows = (player: number) => (slot: number) => ((secrets!.get(slot) ?? -1) >> player) & 1;
    const sees = (flag: Term): boolean => flag.op === "value" && flag.value === 1;
    return this.sides.every((player) => sees(to[player]!) && after.every(knows(player)));
  }

  private newRoot(odds: Root["odds"], arrivals?: Root["arrivals"]): number {
    const chooses = odds.some(([node]) => this.choosing[node]! >= 0);
    const states = chooses ? forBoth((side) => this.memories[side].newState(0, this.roots.length)) : undefined;
    return this.roots.push({ odds, states, arrivals }) - 1;
  }

  private rootFor(node: number): number {
    return node === OVER ? OVER : (this.rootAt[node] ||= this.newRoot([[node, 1]]));
  }

  private unfold(at: number): void {
    const root = this.roots[at]!;
    const { odds, states = NO_CHOICES } = root;
    const waiting = [odds.map(([node, weight]): World => ({ node, weight, gain: 0, states, sequences: NO_CHOICES }))];
    for (let worlds = waiting.pop(), start = true; worlds; worlds = waiting.pop(), start = false)
      for (const alike of this.untilAllSee(root, worlds, start)) {
        const merged = this.merged(alike);
        if (!this.endsStage(at, merged)) waiting.push(merged);
      }
    for (const turns of this.turnAt) turns.clear();
  }

  /** Follows some worlds until every side sees something, and groups them by what that is. */
  private untilAllSee(root: Root, worlds: World[], atRoot: boolean): Iterable<World[]> {
    const { explorer, game, choosing } = this;
    const groups = new Map<number, World[]>();
    const lone = atRoot && worlds.length === 1 ? worlds[0] : undefined;
    for (let world = worlds.pop(); world; world = worlds.pop()) {
      const { node } = world;
      if (++this.steps > 40 * this.most) throw new TooLarge();
      if (choosing[node]! < 0 && world !== lone) this.end(world, this.rootFor(node));
      else if (game.owner[node] !== NOBODY) this.choose(root, world, worlds);
      else if (node === 1 || choosing[node]! < 0 || explorer.stopOf(node).kind !== "show")
        for (let move = game.first[node]!; move < game.first[node + 1]!; move++)
          worlds.push(this.moved(world, move, chanceOf(game, node, move)));
      else if (this.clears[explorer.place[node]!]) {
        const next = this.moved(world, game.first[node]!, 1);
        this.end(next, this.rootFor(next.node));
      } else {
        const next = this.shown(world);
        const sight = this.sightAt[node]!;
        if (this.seers[node] !== 2 ** this.sides.length - 1) worlds.push(next);
        else fileUnder(groups, sight, next);
      }
    }
    return groups.values();
  }

  private moved(world: World, move: number, chance: number, states = world.states, sequences = world.sequences): World {
    const own = this.game.gain[move]!;
    const gain = own === 0 || world.gain === 0 ? own + world.gain : this.blended(own, 1, world.gain, 1);
    return { node: this.game.target[move]!, weight: world.weight * chance, gain, states, sequences };
  }

  private blended(a: number, ofA: number, b: number, ofB: number): number {
    const { gains } = this;
    const start = gains.length;
    for (let player = 0; player < this.game.players; player++)
      gains.push(ofA * gains[a + player]! + ofB * gains[b + player]!);
    return start;
  }

  private shown(world: World): World {
    const { node, states } = world;
    if (this.sightAt[node]! < 0) {
      const { step, seen } = this.explorer.stopOf(node) as ShowStop;
      const flags = this.valuesAt(
        node,
        this.sides.map((player) => step.to[player]!),
      ) as number[];
      this.seers[node] = flags.reduce((bits, flag, side) => bits | (flag << side), 0);
      this.sightAt[node] = this.sights.numberOf([step.id, ...this.valuesAt(node, seen)]);
    }
    const next = forBoth((side) =>
      (this.seers[node]! >> side) & 1
        ? this.memories[side].after(states[side], this.sightAt[node]!, node)
        : states[side],
    );
    if (this.memories.some(({ from }) => from.length > 2 * this.most)) throw new TooLarge();
    return this.moved(world, this.game.first[node]!, 1, next);
  }

  private choose(root: Root, world: World, worlds: World[]): void {
    const { explorer, game } = this;
    const { node, states, sequences } = world;
    const side = this.sides.indexOf(game.owner[node]!) as Side;
    let turn = this.turnAt[side].get(states[side]);
    if (!turn) {
      const turns = (root.turns ??= forBoth(() => []))[side];
      const distinct = new DistinctValues();
      const places: number[][] = [];
      (explorer.menus.values[explorer.menu[node]!] as List).forEach((option, at) =>
        (places[distinct.numberOf(option)] ??= []).push(at),
      );
      const [parent, first, count] = [sequences[side], sequenceCount(turns), places.length];
      turn = { parent, first, count, state: states[side], node, unknown: new Set(), places, earned: false };
      turns.push(turn);
      this.turnAt[side].set(states[side], turn);
    }
    if (
      explorer.place[turn.node] !== explorer.place[node] ||
      explorer.menu[turn.node] !== explorer.menu[node] ||
      turn.parent !== sequences[side]
    )
      throw new Error("A player is asked two things where it has seen the same.");
    const { rows, width } = explorer.stopOf(node).table;
    for (let column = 0; column < width; column++)
      if (rows[explorer.row[node]! * width + column] !== rows[explorer.row[turn.node]! * width + column])
        turn.unknown.add(column);
    turn.earned ||= world.gain !== 0;
    for (let option = 0; option < turn.count; option++) {
      const move = game.first[node]! + turn.places[option]![0]!;
      worlds.push(this.moved(world, move, 1, states, replaced(sequences, side, turn.first + option)));
    }
  }

  /** Worlds that differ only in what nobody saw and nothing still needs are one. */
  private merged(worlds: World[]): World[] {
    if (worlds.length === 1) return worlds;
    const sorted = worlds.sort((a, b) => a.node - b.node || a.states[0] - b.states[0] || a.states[1] - b.states[1]);
    const kept = [sorted[0]!];
    for (const world of sorted.slice(1)) {
      const last = kept.at(-1)!;
      if (last.node !== world.node || SIDES.some((side) => last.states[side] !== world.states[side])) kept.push(world);
      else kept[kept.length - 1] = this.joined(last, world);
    }
    return kept;
  }

  private joined(a: World, b: World): World {
    const weight = a.weight + b.weight;
    return {
      ...a,
      weight,
      gain: a.gain === b.gain ? a.gain : this.blended(a.gain, a.weight / weight, b.gain, b.weight / weight),
    };
  }

  /** Ends the stage for some worlds that all sides can tell from the rest, if they make a root. */
  private endsStage(from: number, worlds: readonly World[]): boolean {
    const { node, states } = worlds[0]!;
    let root: number;
    if (worlds.every((world) => world.node === node)) {
      root = this.rootFor(node);
      for (const world of worlds) this.end(world, root);
    } else if (worlds.every((world) => SIDES.every((side) => world.states[side] === states[side]))) {
      const all = worlds.reduce((a, b) => this.joined(a, b));
      const odds = worlds.map((world) => [world.node, world.weight / all.weight] as const);
      // Odds that creep towards a limit, as after many failed searches, come to count as the same.
      const key = odds.map(([each, chance]) => `${each} ${Math.round(chance * 1e13)}`).join();
      root = this.beliefs.get(key) ?? this.beliefs.set(key, this.newRoot(odds, [])).get(key)!;
      this.roots[root]!.arrivals!.push({ from, ending: this.endings, states });
      this.steps += 10 * odds.length;
      this.end(all, root);
    } else return false;
    const next = this.roots[root]!.states;
    for (const side of next ? SIDES.slice(0, this.sides.length) : [])
      for (const world of worlds) this.memories[side].sameAs.set(world.states[side], next![side]);
    return true;
  }

  private end({ weight, gain, sequences }: World, root: number): void {
    const at = this.endings++;
    if (at === this.target.length) {
      if (at > 16 * this.most) throw new TooLarge();
      this.target = grown(this.target);
      this.chance = grown(this.chance);
      this.gain = grown(this.gain);
      this.sequences = forBoth((side) => grown(this.sequences[side]));
    }
    this.target[at] = root;
    this.chance[at] = weight;
    this.gain[at] = gain;
    this.sequences[0][at] = sequences[0];
    this.sequences[1][at] = sequences[1];
  }
}
