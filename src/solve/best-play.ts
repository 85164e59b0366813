// Backward induction over the components, and policy iteration within each (Howard, 1960; Hoffman and Karp, 1966).
import { Budget } from "../exact/budget.js";
import { Spares } from "../ir/arrays.js";
import type { Components } from "../math/graph.js";
import { Cycle, forEachComponent, stuckIn } from "./cycles.js";
import { backUp, type Play } from "./play.js";
import type { ExactMove } from "./explorer.js";
import { NOBODY, type Graph } from "./graph.js";
import { Referee } from "./referee.js";

/** Why a game has no best play, at one of its positions. */
export class Unsolvable extends Error {
  constructor(
    readonly why: "endless" | "unbounded" | "unsettled" | "waiting" | "stalling",
    readonly nodes: readonly number[],
  ) {
    super(why);
  }
}

export interface Manner {
  /** A player who picks evenly at random. */
  readonly careless?: number;
  /** Whether a tie goes to the last option, not the first. */
  readonly lastOfTies?: boolean;
  /** The picks to start from, where they are likely to be near the best. */
  readonly guess?: Int32Array;
  /** What each position with no moves is worth, if not nothing. */
  readonly ends?: (node: number) => number;
  /** With these, near ties are settled exactly. */
  readonly exactMoves?: (node: number) => readonly ExactMove[];
}

const TIE = 1e-12;
/** All the players improve at once for so many rounds, which is quicker but need not settle. */
const [ROUNDS_TOGETHER, MOST_ROUNDS, MOST_TIE_BREAKS] = [12, 300, 4];
const EVERYONE = -1;

export class BestPlay implements Play {
  readonly picks: Int32Array;
  readonly values: Float64Array;
  tiesInCycles = false;
  /** Marks the moves that tie for the best. Most positions have none, and memory that is not written is not taken up. */
  private readonly ties: Uint8Array;
  private readonly largestGain: number[];
  /** For each player, whether a small value may hold the rounding of large ones. */
  private readonly blurred: boolean[];
  private readonly referee?: Referee;
  /** Whether the last improvement met two options that are as good as each other. */
  private tied = false;
  /** A cycle's picks as a round began. */
  private readonly before: Int32Array;

  constructor(
    readonly graph: Graph,
    readonly components: Components,
    budget: Budget,
    private readonly manner: Manner = {},
    spares = new Spares(),
  ) {
    const { size, players, gains, first, owner } = graph;
    this.values = spares.take(Float64Array, size * players);
    const picks = (this.picks = spares.take(Int32Array, size));
    this.largestGain = Array.from({ length: players }, (_, player) =>
      gains.reduce((most, gain, at) => (at % players === player ? Math.max(most, Math.abs(gain)) : most), 0),
    );
    const signed = (player: number, sign: number): boolean =>
      gains.some((gain, at) => at % players === player && gain * sign > 0);
    this.blurred = this.largestGain.map((_, player) => signed(player, 1) && signed(player, -1));
    this.before = new Int32Array(components.largest);
    this.ties = new Uint8Array(first[size]!);
    this.referee = manner.exactMoves && new Referee(this, manner.exactMoves);
    const { careless = NOBODY, guess, lastOfTies } = manner;
    for (let node = 0; node < size; node++)
      if (owner[node] === NOBODY || owner[node] === careless) picks[node] = -1;
      else picks[node] = guess ? guess[node]! : lastOfTies ? first[node + 1]! - 1 : first[node]!;
    const lone = (node: number): void => {
      if (this.picks[node]! >= 0) this.pickBest(node);
      if (manner.ends && first[node] === first[node + 1]) this.values[node * players] = manner.ends(node);
      else backUp(this, node);
    };
    forEachComponent(this, budget, false, lone, (cycle) => {
      if (!cycle.direct) this.blurred.fill(true);
      this.settle(cycle);
      // Nothing asks which moves tie against a careless player.
      if (this.tied && careless === NOBODY) this.markTies(cycle);
    });
  }

  /** What a move is worth to a player, from there on. */
  worth(move: number, player: number): number {
    const { gains, gain, target, players } = this.graph;
    return gains[gain[move]! + player]! + this.values[target[move]! * players + player]!;
  }

  /** Whether a move of a player's position is the best, or tied for it. */
  isBest(node: number, move: number): boolean {
    return move === this.picks[node] || this.ties[move] === 1;
  }

  /** The least that a move can be worth to a position's player, and still tie for the best. */
  private threshold(node: number): number {
    const { first, owner } = this.graph;
    let best = -Infinity;
    for (let move = first[node]!; move < first[node + 1]!; move++)
      best = Math.max(best, this.worth(move, owner[node]!));
    return best - this.tolerance(owner[node]!, best);
  }

  tolerance(player: number, value: number): number {
    const size = Math.abs(value);
    return TIE * (this.blurred[player] && this.largestGain[player]! > size ? this.largestGain[player]! : size);
  }

  /** Picks the move of a position that is in no cycle. */
  private pickBest(node: number): void {
    const { first, owner, target, gain } = this.graph;
    const threshold = this.threshold(node);
    const pick = this.preferred(node, threshold);
    let plain = true;
    for (let move = first[node]!; move < first[node + 1]!; move++) {
      if (move === pick || this.worth(move, owner[node]!) < threshold) continue;
      this.ties[move] = 1;
      plain &&= target[move] === target[pick] && gain[move] === gain[pick];
    }
    this.picks[node] = pick;
    if (plain || threshold === 0 || !this.referee?.hasTime) return;
    const near: number[] = [];
    for (let move = first[node]!; move < first[node + 1]!; move++) if (this.isBest(node, move)) near.push(move);
    const best = this.referee.best(node, near);
    for (const move of near) this.ties[move] = Number(best.includes(move));
    this.picks[node] = best.at(this.manner.lastOfTies ? -1 : 0)!;
  }

  private markTies({ nodes }: Cycle): void {
    const { first, owner } = this.graph;
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at]!;
      if (this.picks[node]! < 0) continue;
      const threshold = this.threshold(node);
      for (let move = first[node]!, marked = 0; move < first[node + 1]!; move++) {
        if (this.worth(move, owner[node]!) < threshold) continue;
        if (move !== this.picks[node]) this.ties[move] = 1;
        this.tiesInCycles ||= ++marked > 1;
      }
    }
  }

  private preferred(node: number, threshold: number): number {
    const { first, owner } = this.graph;
    const step = this.manner.lastOfTies ? -1 : 1;
    let move = step < 0 ? first[node + 1]! - 1 : first[node]!;
    while (this.worth(move, owner[node]!) < threshold) move += step;
    return move;
  }

  /** Changes each pick of a player that can be bettered, and says whether any could. It fills in the values as it goes. */
  private improve({ nodes }: Cycle, player: number): boolean {
    const { picks, values } = this;
    const { owner, first, target, gain, gains, players } = this.graph;
    const { feedback } = this.components;
    let changed = false;
    this.tied = false;
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at]!;
      const pick = picks[node]!;
      if (pick >= 0 && (player === EVERYONE || owner[node] === player)) {
        const mover = owner[node]!;
        let own = 0;
        let other = -Infinity;
        for (let move = first[node]!, end = first[node + 1]!; move < end; move++) {
          const worth = gains[gain[move]! + mover]! + values[target[move]! * players + mover]!;
          if (move === pick) own = worth;
          else if (worth > other) other = worth;
        }
        const best = own > other ? own : other;
        const threshold = best - this.tolerance(mover, best);
        if (own < threshold) {
          picks[node] = this.preferred(node, threshold);
          changed = true;
        } else if (other >= threshold) this.tied = true;
      }
      // After a change the feedback set moves too, so that later positions see the gain in this same round.
      if (changed || feedback[node] === 0) backUp(this, node);
    }
    return changed;
  }

  private settle(cycle: Cycle): void {
    const [{ nodes }, { picks, graph }] = [cycle, this];
    if (!cycle.evaluateFeedback()) {
      const stuck = stuckIn(cycle, () => true);
      if (stuck.length > 0 || !cycle.evaluateFeedback())
        throw new Unsolvable("endless", stuck.length > 0 ? stuck : [...nodes]);
    }
    const { before } = this;
    let [together, tieBreaks] = [true, 0];
    for (let round = 0; round < MOST_ROUNDS + 2 * cycle.feedback.length; round++) {
      together &&= round < ROUNDS_TOGETHER && graph.players > 1;
      for (let at = 0; at < nodes.length; at++) before[at] = picks[nodes[at]!]!;
      // Otherwise a player changes only once all those after have answered.
      const movers =
        together || graph.players === 1
          ? [EVERYONE]
          : Array.from({ length: graph.players }, (_, at) => graph.players - 1 - at);
      const mover = movers.find((player) => this.improve(cycle, player));
      if (mover === undefined) {
        if (movers.length > 1) this.improve(cycle, EVERYONE);
        if (!this.tied) return;
        if (tieBreaks++ === MOST_TIE_BREAKS || !this.breakTies(cycle, before)) return this.refuseWaiting(cycle);
      }
      if (cycle.evaluateFeedback()) continue;
      if (together) {
        nodes.forEach((node, at) => (picks[node] = before[at]!));
        together = false;
      } else {
        // A player gains by going round for ever only if that goal grows each time. Another player may still stop it.
        const stuck = stuckIn(cycle, (node) => graph.players > 1 && graph.owner[node] !== mover);
        const changed = stuck.filter((node) => picks[node] !== before[cycle.local(node)]);
        if (stuck.length > 0) throw new Unsolvable("unbounded", [...changed, ...stuck]);
      }
      cycle.evaluateFeedback();
    }
    throw new Unsolvable("unsettled", [...nodes]);
  }

  private tiesIn(cycle: Cycle): (node: number, move: number) => boolean {
    const thresholds = Float64Array.from(cycle.nodes, (node) => (this.picks[node]! >= 0 ? this.threshold(node) : 0));
    return (node, move) => this.worth(move, this.graph.owner[node]!) >= thresholds[cycle.local(node)]!;
  }

  /** Takes the first of each tie, unless that would never end. Says whether any pick is then new. */
  private breakTies(cycle: Cycle, before: Int32Array): boolean {
    const [{ nodes }, { picks }] = [cycle, this];
    const differs = (): boolean => nodes.some((node, at) => picks[node] !== before[at]);
    for (const node of nodes) if (picks[node]! >= 0) picks[node] = this.preferred(node, this.threshold(node));
    if (differs()) stuckIn(cycle, this.tiesIn(cycle));
    return differs();
  }

  /** A player must not be made to move only so that the game ends, while another is allowed to wait for that. */
  private refuseWaiting(cycle: Cycle): void {
    const [{ nodes }, { picks }, { first, target, owner, players }] = [cycle, this, this.graph];
    if (players === 1) return;
    const [isBest, lingers] = [this.tiesIn(cycle), new Uint8Array(nodes.length).fill(1)];
    const movesOf = (node: number): number[] =>
      Array.from({ length: first[node + 1]! - first[node]! }, (_, at) => first[node]! + at);
    const stays = (move: number): boolean => lingers[cycle.local(target[move]!)] === 1;
    const canStay = (node: number): boolean =>
      picks[node]! < 0 ? movesOf(node).every(stays) : movesOf(node).some((move) => isBest(node, move) && stays(move));
    for (let changed = true; changed;) {
      changed = false;
      for (const node of nodes)
        if (lingers[cycle.local(node)] && !canStay(node)) [lingers[cycle.local(node)], changed] = [0, true];
    }
    const waiting = [...nodes].filter((node) => lingers[cycle.local(node)] && picks[node]! >= 0);
    for (const mover of waiting.filter((node) => !stays(picks[node]!)).slice(0, 100)) {
      const [player, near] = [owner[mover]!, new Set([mover])];
      for (const node of near)
        for (const move of movesOf(node))
          if (stays(move) && (picks[node]! < 0 || isBest(node, move))) near.add(target[move]!);
      const own = this.values[mover * players + player]!;
      const others = [...near].filter((node) => picks[node]! >= 0 && owner[node] !== player);
      const exits = others.flatMap((node) => movesOf(node).flatMap((move) => (stays(move) ? [] : { node, move })));
      const wouldGain = exits.find(({ move }) => this.worth(move, player) > own + this.tolerance(player, own));
      if (wouldGain && !exits.some(({ node, move }) => isBest(node, move)))
        throw new Unsolvable("waiting", [mover, wouldGain.node]);
    }
  }
}
