// The linear algebra of one component under fixed play: what each position is worth, and how often it is visited.
import { Budget } from "../exact/budget.js";
import { Spares } from "../ir/arrays.js";
import {
  denseVisits,
  eliminateDense,
  eliminateSparse,
  sparseValues,
  sparseVisits,
  type Pivot,
} from "../math/elimination.js";
import { chanceOf } from "./graph.js";
import { backUp, expectedWorth, passOn, type Play } from "./play.js";

/** With a larger feedback set, or more sums than this, a component is gone round until it settles. */
const [MOST_FEEDBACK, MOST_SUMS] = [40, 4e7];
/** One that has not settled after so many rounds is slow to leave, and is solved by elimination if that fits. */
const QUICK_ROUNDS = 100;
const SETTLED = 1e-15;

/** Room for a number at each position of a cycle. `arrived` is all zeros between uses. */
interface Scratch {
  readonly arrived: Float64Array;
  readonly totals: Float64Array;
}

/** A component with a cycle in it. */
export class Cycle {
  readonly nodes: Int32Array;
  readonly feedback: number[] = [];
  readonly moves: number;
  /** Whether it is solved outright, which keeps the digits of small values beside large ones. */
  readonly direct: boolean;
  private eliminates?: boolean;

  /** It runs from `start` up to `end` in the components' order. All the cycles of a game share one `scratch`. */
  constructor(
    readonly play: Play,
    private readonly start: number,
    end: number,
    private readonly scratch: Scratch,
    private readonly budget: Budget,
  ) {
    const { first } = play.graph;
    const { order, feedback } = play.components;
    let moves = 0;
    for (let at = start; at < end; at++) {
      const node = order[at]!;
      moves += first[node + 1]! - first[node]!;
      if (feedback[node] !== 0) this.feedback.push(node);
    }
    this.nodes = order.subarray(start, end);
    this.moves = moves;
    this.direct =
      this.feedback.length <= 4 || (this.feedback.length <= MOST_FEEDBACK && this.feedback.length * moves <= MOST_SUMS);
  }

  /** Where a position is among its own. One that it leads out to comes earlier in the order, and so is below zero. */
  local(node: number): number {
    return this.play.components.rank[node]! - this.start;
  }

  /** Works out every value, unless the play might never leave. */
  evaluate(): boolean {
    if (!this.evaluateFeedback()) return false;
    for (const node of this.nodes) if (this.play.components.feedback[node] === 0) backUp(this.play, node);
    return true;
  }

  /** The same for the feedback set alone. The other values follow from those, by one `backUp` each, in order. */
  evaluateFeedback(): boolean {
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
    return true;
  }

  /** Turns the chance that has arrived at each position into its expected visits, and passes that on. */
  drain(visits: Float64Array): void {
    const { play, nodes, feedback } = this;
    const totals = this.scratch.totals.fill(0, 0, nodes.length);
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
      feedback.forEach((node, k) => passOn(play, node, (totals[this.local(node)] = units[k]!), visits));
      flow(true);
    }
    for (let at = 0; at < nodes.length; at++) visits[nodes[at]!] = totals[at]!;
  }

  /** For each feedback position: its chance of coming next to each of them, or of leaving, and the gains until then. */
  private reduced(): Float64Array[] {
    const { feedback, scratch } = this;
    this.budget.spend((this.moves * (feedback.length + 1 + this.play.graph.players)) / 200);
    return feedback.map((source) => {
      const row = this.followedFrom(source);
      feedback.forEach((node, k) => {
        row[k] = scratch.arrived[this.local(node)]!;
        scratch.arrived[this.local(node)] = 0;
      });
      return row;
    });
  }

  /**
   * Follows the chance from a feedback position until it leaves or comes to one, where it stays in `scratch`. Gives the
   * rest of that position's row. Play passes most positions by, and those cost next to nothing here.
   */
  private followedFrom(source: number): Float64Array {
    const { nodes, start } = this;
    const { arrived } = this.scratch;
    const { graph, picks, values } = this.play;
    const { first, target, chance, odds, gain, gains, players } = graph;
    const { rank, feedback: feedsBack } = this.play.components;
    const leaves = this.feedback.length;
    const row = new Float64Array(leaves + 1 + players);
    for (let at = this.local(source); at >= 0; at--) {
      const node = nodes[at]!;
      const amount = node === source ? 1 : feedsBack[node] === 0 ? arrived[at]! : 0;
      if (amount === 0) continue;
      if (node !== source) arrived[at] = 0;
      const pick = picks[node]!;
      const end = pick < 0 ? first[node + 1]! : pick + 1;
      const shift = odds[node]! - first[node]!;
      for (let move = pick < 0 ? first[node]! : pick; move < end; move++) {
        const share = pick < 0 ? amount * chance[move + shift]! : amount;
        const to = target[move]!;
        const place = rank[to]! - start;
        const earned = gain[move]!;
        if (place >= 0) arrived[place]! += share;
        else row[leaves]! += share;
        if (place >= 0 && earned === 0) continue;
        for (let player = 0; player < players; player++)
          row[leaves + 1 + player]! +=
            share * (gains[earned + player]! + (place < 0 ? values[to * players + player]! : 0));
      }
    }
    return row;
  }

  private eliminated(): Pivot[] | undefined {
    const { nodes, budget } = this;
    const { graph } = this.play;
    const { first, target } = graph;
    const forEachMove = (at: number, visit: (to: number, chance: number) => void): void => {
      const node = nodes[at]!;
      const pick = this.play.picks[node]!;
      if (pick >= 0) visit(this.local(target[pick]!), 1);
      else
        for (let move = first[node]!; move < first[node + 1]!; move++)
          visit(this.local(target[move]!), chanceOf(graph, node, move));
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
export function stuckIn(cycle: Cycle, allowed: (node: number, move: number) => boolean): number[] {
  const { play, nodes } = cycle;
  const [{ first, target }, { picks }] = [play.graph, play];
  const into = Array.from(nodes, (): [node: number, move: number][] => []);
  const [free, freed, offers] = [new Uint8Array(nodes.length), [] as number[], [] as [node: number, move: number][]];
  const reach = (node: number, move: number): void => {
    if (free[cycle.local(node)]) return;
    if (picks[node]! >= 0 && picks[node] !== move) {
      if (allowed(node, move)) offers.push([node, move]);
      return;
    }
    free[cycle.local(node)] = 1;
    freed.push(node);
  };
  for (const node of nodes) {
    for (let move = first[node]!; move < first[node + 1]!; move++) {
      if (chanceOf(play.graph, node, move) === 0) continue;
      if (cycle.local(target[move]!) < 0) reach(node, move);
      else into[cycle.local(target[move]!)]!.push([node, move]);
    }
  }
  for (let offer = 0; ; offer++) {
    for (let node = freed.pop(); node !== undefined; node = freed.pop())
      for (const [from, move] of into[cycle.local(node)]!) reach(from, move);
    if (offer === offers.length) return [...nodes].filter((node) => !free[cycle.local(node)]);
    const [node, move] = offers[offer]!;
    if (!free[cycle.local(node)]) reach(node, (picks[node] = move));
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
  const { order, starts, feedback, largest } = play.components;
  const scratch = { arrived: new Float64Array(largest), totals: new Float64Array(largest) };
  for (let count = 0; count < starts.length - 1; count++) {
    const at = forward ? starts.length - 2 - count : count;
    const start = starts[at]!;
    if (starts[at + 1] === start + 1 && !feedback[order[start]!]) lone(order[start]!);
    else cyclic(new Cycle(play, start, starts[at + 1]!, scratch, budget));
  }
}

/** How often each position is expected to come up in one trial. */
export function visitsUnder(play: Play, budget: Budget, spares = new Spares()): Float64Array {
  const visits = spares.take(Float64Array, play.graph.size);
  visits[1] = 1;
  const lone = (node: number): void => passOn(play, node, visits[node]!, visits);
  forEachComponent(play, budget, true, lone, (cycle) => cycle.drain(visits));
  return visits;
}
