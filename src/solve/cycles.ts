// The linear algebra of one component under fixed play: what each position is worth, and how often it is visited.
import { Budget } from "../exact/budget.js";
import {
  denseVisits,
  eliminateDense,
  eliminateSparse,
  sparseValues,
  sparseVisits,
  type Pivot,
} from "../math/elimination.js";
import { reachable, subgraph, type Components, type Links } from "../math/graph.js";
import { chanceOf, type Graph } from "./graph.js";

/** The moves that are made under some play: the one picked or, where none is, all of them by their chances. */
export interface Play {
  readonly graph: Graph;
  readonly components: Components;
  /** For each position, its move, or −1. */
  readonly picks: Int32Array;
  /** For each position, what it is worth to each player from there on. */
  readonly values: Float64Array;
}

/** With a larger feedback set, or more sums than this, a component is gone round until it settles. */
const [MOST_FEEDBACK, MOST_SUMS] = [40, 4e7];
/** One that has not settled after so many rounds is slow to leave, and is solved by elimination if that fits. */
const QUICK_ROUNDS = 100;
const SETTLED = 1e-15;

/** What a position is worth to a player, by the values of the positions that it leads to. */
function expectedWorth({ graph, picks, values }: Play, node: number, player: number): number {
  const { first, target, chance, gain, gains, players } = graph;
  const pick = picks[node]!;
  if (pick >= 0) return gains[gain[pick]! + player]! + values[target[pick]! * players + player]!;
  const shift = graph.shift[node]!;
  let sum = 0;
  for (let move = first[node]!, end = first[node + 1]!; move < end; move++)
    sum += chance[move + shift]! * (gains[gain[move]! + player]! + values[target[move]! * players + player]!);
  return sum;
}

/** The same for every player, two at a time, as reading the moves costs more than the sums. */
export function backUp({ graph, picks, values }: Play, node: number): void {
  const { first, target, chance, gain, gains, players } = graph;
  const pick = picks[node]!;
  const start = pick < 0 ? first[node]! : pick;
  const end = pick < 0 ? first[node + 1]! : pick + 1;
  const shift = graph.shift[node]!;
  for (let one = 0; one < players; one += 2) {
    const other = one + 1 < players ? one + 1 : one;
    let ones = 0;
    let others = 0;
    for (let move = start; move < end; move++) {
      const share = pick < 0 ? chance[move + shift]! : 1;
      const to = target[move]! * players;
      const earned = gain[move]!;
      ones += share * (earned === 0 ? values[to + one]! : gains[earned + one]! + values[to + one]!);
      others += share * (earned === 0 ? values[to + other]! : gains[earned + other]! + values[to + other]!);
    }
    values[node * players + one] = ones;
    values[node * players + other] = others;
  }
}

/** Passes a position's visits on to those that it leads to. */
function passOn({ graph, picks }: Play, node: number, amount: number, visits: Float64Array): void {
  const { first, target } = graph;
  if (picks[node]! >= 0) visits[target[picks[node]!]!]! += amount;
  else
    for (let move = first[node]!; move < first[node + 1]!; move++)
      visits[target[move]!]! += amount * chanceOf(graph, node, move);
}

/** A component with a cycle in it. `local` is scratch room with −1 for every position. */
export class Cycle {
  readonly feedback: number[] = [];
  readonly moves: number;
  /** Whether it is solved outright, which keeps the digits of small values beside large ones. */
  readonly direct: boolean;
  /** A row for each position, as `reduced` left them. */
  private rows?: Float64Array;
  /** Their length, which is padded so that they can be summed four entries at a time. */
  private readonly width: number;
  private eliminates?: boolean;

  constructor(
    readonly play: Play,
    readonly nodes: Int32Array,
    readonly local: Int32Array,
    private readonly budget: Budget,
  ) {
    const { first } = play.graph;
    let moves = 0;
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at]!;
      local[node] = at;
      moves += first[node + 1]! - first[node]!;
      if (play.components.feedback[node]) this.feedback.push(node);
    }
    this.moves = moves;
    this.width = (this.feedback.length + play.graph.players + 4) & ~3;
    this.direct =
      this.feedback.length <= 4 || (this.feedback.length <= MOST_FEEDBACK && this.feedback.length * moves <= MOST_SUMS);
  }

  /** Works out every value, unless the play might never leave. */
  evaluate(): boolean {
    const { play, feedback } = this;
    if (!this.direct) return this.iterate();
    const [size, { players }] = [feedback.length, play.graph];
    const rows = this.reduced();
    const outs = eliminateDense(rows);
    this.budget.spend(size ** 3 / 300);
    if (outs.includes(0)) return false;
    for (let k = size - 1; k >= 0; k--) {
      for (let player = 0; player < players; player++) {
        let sum = rows[k]![size + 1 + player]!;
        for (let j = k + 1; j < size; j++) sum += rows[k]![j]! * play.values[feedback[j]! * players + player]!;
        play.values[feedback[k]! * players + player] = sum / outs[k]!;
      }
    }
    for (let player = 0; player < players; player++) this.substitute(player);
    return true;
  }

  /** Gives the other positions their values from those of the feedback set. */
  private substitute(player: number): void {
    const { nodes, feedback, width } = this;
    const { values, components, graph } = this.play;
    const rows = this.rows!;
    const players = graph.players;
    const size = feedback.length;
    const known = feedback.map((node) => values[node * players + player]!);
    for (let at = 0, row = 0; at < nodes.length; at++, row += width) {
      let sum = rows[row + size + 1 + player]!;
      for (let k = 0; k < size; k++) sum += rows[row + k]! * known[k]!;
      if (components.feedback[nodes[at]!] === 0) values[nodes[at]! * players + player] = sum;
    }
  }

  /** Turns the chance that has arrived at each position into its expected visits, and passes that on. */
  drain(visits: Float64Array): void {
    const { play, nodes, feedback } = this;
    const totals = new Float64Array(nodes.length);
    const flow = (skipsFeedback: boolean): number => {
      let moved = 0;
      for (let at = nodes.length - 1; at >= 0; at--) {
        const node = nodes[at]!;
        const amount = visits[node]!;
        if (amount === 0 || (skipsFeedback && play.components.feedback[node])) continue;
        visits[node] = 0;
        totals[at]! += amount;
        moved += amount;
        passOn(play, node, amount, visits);
      }
      return moved;
    };
    const arrived = flow(this.direct);
    if (!this.direct) {
      for (let round = 1; flow(false) > arrived * SETTLED; round++) {
        this.budget.spend(this.moves / 50);
        const pivots = round === QUICK_ROUNDS && this.eliminated();
        if (!pivots) continue;
        const rest = Float64Array.from(nodes, (node) => visits[node]!);
        sparseVisits(pivots, rest);
        rest.forEach((amount, at) => {
          totals[at]! += amount;
          passOn(play, nodes[at]!, amount, visits);
        });
        break;
      }
    } else if (feedback.some((node) => visits[node]! > 0)) {
      const rows = this.reduced();
      const arriving = feedback.map((node) => visits[node]!);
      const units = denseVisits(rows, eliminateDense(rows), arriving);
      this.budget.spend(rows.length ** 3 / 300);
      feedback.forEach((node, k) => passOn(play, node, (totals[this.local[node]!] = units[k]!), visits));
      flow(true);
    }
    for (let at = 0; at < nodes.length; at++) visits[nodes[at]!] = totals[at]!;
  }

  /** For each feedback position: its chance of coming next to each of them, or of leaving, and the gains until then. */
  private reduced(): Float64Array[] {
    const { nodes, local, feedback, width } = this;
    const { graph, picks, values } = this.play;
    const { first, target, chance, gain, gains, players } = graph;
    const feedsBack = this.play.components.feedback;
    const size = feedback.length;
    const rows = (this.rows = this.rows?.fill(0) ?? new Float64Array(nodes.length * width));
    this.budget.spend((this.moves * (size + 1 + players)) / 200);
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at]!;
      const row = at * width;
      const pick = picks[node]!;
      const shift = graph.shift[node]!;
      const end = pick < 0 ? first[node + 1]! : pick + 1;
      for (let j = 0; j < width; j += 4) {
        let a = 0;
        let b = 0;
        let c = 0;
        let d = 0;
        for (let move = pick < 0 ? first[node]! : pick; move < end; move++) {
          const to = target[move]!;
          const share = pick < 0 ? chance[move + shift]! : 1;
          const place = local[to]!;
          if (j === 0 && gain[move] !== 0)
            for (let player = 0; player < players; player++)
              rows[row + size + 1 + player]! += share * gains[gain[move]! + player]!;
          if (place >= 0 && feedsBack[to] === 0) {
            const from = place * width + j;
            a += share * rows[from]!;
            b += share * rows[from + 1]!;
            c += share * rows[from + 2]!;
            d += share * rows[from + 3]!;
          } else if (j === 0 && place >= 0) rows[row + (size === 1 ? 0 : feedback.indexOf(to))]! += share;
          else if (j === 0) {
            rows[row + size]! += share;
            for (let player = 0; player < players; player++)
              rows[row + size + 1 + player]! += share * values[to * players + player]!;
          }
        }
        rows[row + j]! += a;
        rows[row + j + 1]! += b;
        rows[row + j + 2]! += c;
        rows[row + j + 3]! += d;
      }
    }
    return feedback.map((node) => rows.subarray(local[node]! * width, (local[node]! + 1) * width));
  }

  private eliminated(): Pivot[] | undefined {
    const { nodes, local, budget } = this;
    const { graph } = this.play;
    const { first, target } = graph;
    const forEachMove = (at: number, visit: (to: number, chance: number) => void): void => {
      const node = nodes[at]!;
      const pick = this.play.picks[node]!;
      if (pick >= 0) visit(local[target[pick]!]!, 1);
      else
        for (let move = first[node]!; move < first[node + 1]!; move++)
          visit(local[target[move]!]!, chanceOf(graph, node, move));
    };
    return eliminateSparse(nodes.length, forEachMove, (sums) => budget.spend(sums / 50));
  }

  private evaluateBy(pivots: readonly Pivot[]): void {
    const { nodes, play } = this;
    const { players } = play.graph;
    for (const node of nodes) play.values.fill(0, node * players, (node + 1) * players);
    // With the cycle's own values at zero, one move is worth its gains and whatever lies outside.
    for (let player = 0; player < players; player++) {
      const worth = Float64Array.from(nodes, (node) => expectedWorth(play, node, player));
      sparseValues(pivots, worth);
      nodes.forEach((node, at) => (play.values[node * players + player] = worth[at]!));
    }
  }

  /** Gauss and Seidel's method. */
  private iterate(): boolean {
    const { play, nodes } = this;
    if (stuckIn(this, () => false).length > 0) return false;
    const [{ values }, { players }] = [play, play.graph];
    const moved = new Float64Array(players);
    const largest = new Float64Array(players);
    let round = this.eliminates ? QUICK_ROUNDS : 0;
    do {
      if (round++ === QUICK_ROUNDS && this.eliminates !== false) {
        const pivots = this.eliminated();
        this.eliminates = pivots !== undefined;
        if (pivots) return (this.evaluateBy(pivots), true);
      }
      this.budget.spend(this.moves / 50);
      moved.fill(0);
      for (const node of nodes)
        for (let player = 0; player < players; player++) {
          const value = expectedWorth(play, node, player);
          moved[player] = Math.max(moved[player]!, Math.abs(value - values[node * players + player]!));
          largest[player] = Math.max(largest[player]!, Math.abs(value));
          values[node * players + player] = value;
        }
    } while (moved.some((change, player) => change > SETTLED * largest[player]!));
    return true;
  }
}

/**
 * The positions from which the play never leaves a cycle. Where it can, it gets one out of that by changing its pick to
 * a move that is `allowed`.
 */
export function stuckIn({ play, nodes, local }: Cycle, allowed: (node: number, move: number) => boolean): number[] {
  const [{ first, target }, { picks }] = [play.graph, play];
  const into = Array.from(nodes, (): [node: number, move: number][] => []);
  const [free, freed, offers] = [new Uint8Array(nodes.length), [] as number[], [] as [node: number, move: number][]];
  const reach = (node: number, move: number): void => {
    if (free[local[node]!]) return;
    if (picks[node]! >= 0 && picks[node] !== move) {
      if (allowed(node, move)) offers.push([node, move]);
      return;
    }
    free[local[node]!] = 1;
    freed.push(node);
  };
  for (const node of nodes) {
    for (let move = first[node]!; move < first[node + 1]!; move++) {
      if (chanceOf(play.graph, node, move) === 0) continue;
      if (local[target[move]!]! < 0) reach(node, move);
      else into[local[target[move]!]!]!.push([node, move]);
    }
  }
  for (let offer = 0; ; offer++) {
    for (let node = freed.pop(); node !== undefined; node = freed.pop())
      for (const [from, move] of into[local[node]!]!) reach(from, move);
    if (offer === offers.length) return [...nodes].filter((node) => !free[local[node]!]);
    const [node, move] = offers[offer]!;
    if (!free[local[node]!]) reach(node, (picks[node] = move));
  }
}

/** Calls one of two things for each component, in order or from the start of the game. */
export function forEachComponent(
  play: Play,
  budget: Budget,
  forward: boolean,
  lone: (node: number) => void,
  cyclic: (cycle: Cycle) => void,
): void {
  const { order, starts, feedback } = play.components;
  const local = new Int32Array(play.graph.size).fill(-1);
  for (let count = 0; count < starts.length - 1; count++) {
    const at = forward ? starts.length - 2 - count : count;
    const start = starts[at]!;
    if (starts[at + 1] === start + 1 && !feedback[order[start]!]) lone(order[start]!);
    else {
      const cycle = new Cycle(play, order.subarray(start, starts[at + 1]), local, budget);
      cyclic(cycle);
      for (const node of cycle.nodes) local[node] = -1;
    }
  }
}

/** How often each position is expected to come up in one trial. */
export function visitsUnder(play: Play, budget: Budget): Float64Array {
  const visits = new Float64Array(play.graph.size);
  visits[1] = 1;
  const lone = (node: number): void => passOn(play, node, visits[node]!, visits);
  forEachComponent(play, budget, true, lone, (cycle) => cycle.drain(visits));
  return visits;
}

const makes = ({ graph, picks }: Play, node: number, move: number): boolean =>
  picks[node]! < 0 ? chanceOf(graph, node, move) > 0 : picks[node] === move;

/** Which positions can come up at all, however seldom. */
export const reachedUnder = (play: Play): Uint8Array =>
  reachable(play.graph, 1, (node, move) => makes(play, node, move));

/** Only the moves that some play can come to make. */
export function movesMade(play: Play): Links {
  const reached = reachedUnder(play);
  return subgraph(play.graph, (node, move) => reached[node] === 1 && makes(play, node, move));
}
