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
import { expectedWorth, passOn, type Play } from "./play.js";

/** With a larger feedback set, or more sums than this, a component is gone round until it settles. */
const [MOST_FEEDBACK, MOST_SUMS] = [40, 4e7];
/** One that has not settled after so many rounds is slow to leave, and is solved by elimination if that fits. */
const QUICK_ROUNDS = 100;
const SETTLED = 1e-15;
const NO_ROWS: Float64Array = new Float64Array(0);

/** A component with a cycle in it. */
export class Cycle {
  readonly nodes: Int32Array;
  readonly feedback: number[] = [];
  readonly moves: number;
  /** Whether it is solved outright, which keeps the digits of small values beside large ones. */
  readonly direct: boolean;
  /** The length of a row in `reduced`, which is padded so that rows can be summed four entries at a time. */
  private readonly width: number;
  private eliminates?: boolean;

  /** It runs from `start` up to `end` in the components' order. All the cycles of a game share one `scratch`. */
  constructor(
    readonly play: Play,
    private readonly start: number,
    end: number,
    private readonly scratch: { rows: Float64Array },
    private readonly budget: Budget,
  ) {
    const { first, players } = play.graph;
    const { order, feedback } = play.components;
    let moves = 0;
    for (let at = start; at < end; at++) {
      const node = order[at]!;
      moves += first[node + 1]! - first[node]!;
      if (feedback[node] !== 0) this.feedback.push(node);
    }
    this.nodes = order.subarray(start, end);
    this.moves = moves;
    this.width = (this.feedback.length + players + 4) & ~3;
    this.direct =
      this.feedback.length <= 4 || (this.feedback.length <= MOST_FEEDBACK && this.feedback.length * moves <= MOST_SUMS);
  }

  /** Where a position is among its own. One that it leads out to comes earlier in the order, and so is below zero. */
  local(node: number): number {
    return this.play.components.rank[node]! - this.start;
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
    for (let player = 0; player < players; player += 2) this.substitute(player, Math.min(player + 1, players - 1));
    return true;
  }

  /** Gives the other positions their values to two players, from those of the feedback set. */
  private substitute(one: number, other: number): void {
    const { nodes, feedback, width } = this;
    const { values, graph } = this.play;
    const { rows } = this.scratch;
    const { players } = graph;
    const size = feedback.length;
    const known: number[] = [];
    for (const node of feedback) known.push(values[node * players + one]!, values[node * players + other]!);
    for (let at = 0, row = 1; at < nodes.length; at++, row += width) {
      let ones = rows[row + one]!;
      let others = rows[row + other]!;
      for (let k = 0; k < size; k++) {
        const share = rows[row + players + k]!;
        ones += share * known[2 * k]!;
        others += share * known[2 * k + 1]!;
      }
      const to = nodes[at]! * players;
      values[to + one] = ones;
      values[to + other] = others;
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
      feedback.forEach((node, k) => passOn(play, node, (totals[this.local(node)] = units[k]!), visits));
      flow(true);
    }
    for (let at = 0; at < nodes.length; at++) visits[nodes[at]!] = totals[at]!;
  }

  /**
   * For each feedback position: its chance of coming next to each of them, or of leaving, and the gains until then.
   * On the way it leaves such a row for every position in `scratch`, with the leaving and the gains first.
   */
  private reduced(): Float64Array[] {
    const { nodes, start, feedback, width, scratch } = this;
    const { graph, picks, values } = this.play;
    const { first, target, chance, odds, gain, gains, players } = graph;
    const { rank, feedback: feedsBack } = this.play.components;
    const [size, count] = [feedback.length, nodes.length];
    this.budget.spend((this.moves * (size + 1 + players)) / 200);
    if (scratch.rows.length < (count + size) * width) scratch.rows = new Float64Array(2 * (count + size) * width);
    const { rows } = scratch;
    // A move to a feedback position ends there, so its row says just that. What it leads to goes after all the others.
    feedback.forEach((node, k) => {
      for (let j = 0; j < width; j++) rows[this.local(node) * width + j] = Number(j === 1 + players + k);
    });
    for (let j = 0; j < width; j += 4) {
      // These four entries are the leaving and the first three players, or else later players and feedback positions.
      const wanted = players - j;
      for (let at = 0, extra = count; at < count; at++) {
        const node = nodes[at]!;
        const pick = picks[node]!;
        const end = pick < 0 ? first[node + 1]! : pick + 1;
        const shift = odds[node]! - first[node]!;
        let a = 0;
        let b = 0;
        let c = 0;
        let d = 0;
        for (let move = pick < 0 ? first[node]! : pick; move < end; move++) {
          const share = pick < 0 ? chance[move + shift]! : 1;
          const to = target[move]!;
          const place = rank[to]! - start;
          if (place >= 0) {
            const from = place * width + j;
            a += share * rows[from]!;
            b += share * rows[from + 1]!;
            c += share * rows[from + 2]!;
            d += share * rows[from + 3]!;
          } else if (wanted >= 0) {
            const from = to * players + j;
            a += j === 0 ? share : share * values[from - 1]!;
            if (wanted > 0) b += share * values[from]!;
            if (wanted > 1) c += share * values[from + 1]!;
            if (wanted > 2) d += share * values[from + 2]!;
          }
          const earned = gain[move]!;
          if (earned === 0 || wanted < 0) continue;
          if (j > 0) a += share * gains[earned + j - 1]!;
          if (wanted > 0) b += share * gains[earned + j]!;
          if (wanted > 1) c += share * gains[earned + j + 1]!;
          if (wanted > 2) d += share * gains[earned + j + 2]!;
        }
        const row = (feedsBack[node] === 0 ? at : extra++) * width + j;
        rows[row] = a;
        rows[row + 1] = b;
        rows[row + 2] = c;
        rows[row + 3] = d;
      }
    }
    return feedback.map((_, k) => {
      const row = (count + k) * width;
      const own = new Float64Array(size + 1 + players);
      for (let j = 0; j < own.length; j++) own[j] = rows[row + (j < size ? 1 + players + j : j - size)]!;
      return own;
    });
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
  const { order, starts, feedback } = play.components;
  const scratch = { rows: NO_ROWS };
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
