// Settles in fractions what floats cannot: whether options that look alike really tie.
import { TooLarge } from "../exact/budget.js";
import { NeedsFloats } from "../exact/states/weights.js";
import { add, bitLength, compare, fraction, multiply, type Fraction } from "../math/fraction.js";
import type { Play } from "./play.js";
import type { ExactMove } from "./explorer.js";

/** In sums of short fractions. Past it, floats decide. */
const MOST_WORK = 60_000;
const ZERO = fraction(0n);

export class Referee {
  /** What each position is worth to each player, or null where play from it may go round a cycle. */
  private readonly values = new Map<number, Fraction[] | null>();
  private work = 0;

  constructor(
    private readonly play: Play,
    private readonly movesAt: (node: number) => readonly ExactMove[],
  ) {}

  get hasTime(): boolean {
    return this.work <= MOST_WORK;
  }

  /** The best of some moves, all of whose positions are solved already. */
  best(node: number, moves: readonly number[]): readonly number[] {
    const { first, owner } = this.play.graph;
    try {
      const all = this.movesAt(node);
      const some = moves.map((move) => all[move - first[node]!]!);
      if (!some.every(({ to }) => this.valued(to))) return moves;
      const worths = some.map((move) => this.worth(move, owner[node]!));
      const most = worths.reduce((a, b) => (compare(b, a) > 0 ? b : a));
      return moves.filter((_, at) => compare(worths[at]!, most) === 0);
    } catch (error) {
      if (!(error instanceof TooLarge || error instanceof NeedsFloats)) throw error;
      this.work = Infinity;
      return moves;
    }
  }

  private worth({ to, gains }: ExactMove, player: number): Fraction {
    const value = this.values.get(to)![player]!;
    this.work += 1 + (bitLength(value.bottom) / 100) ** 2;
    if (this.work > MOST_WORK) throw new TooLarge();
    return add(gains[player]!, value);
  }

  private valued(start: number): boolean {
    const [{ values }, { picks, graph, components }] = [this, this.play];
    const path: { node: number; moves: readonly ExactMove[]; done: number }[] = [];
    const enter = (node: number): void => {
      if (components.feedback[node]) return void values.set(node, null);
      const [all, pick] = [this.movesAt(node), picks[node]!];
      if ((this.work += all.length) > MOST_WORK) throw new TooLarge();
      const moves = pick < 0 ? all : [{ ...all[pick - graph.first[node]!]!, chance: fraction(1n) }];
      path.push({ node, moves, done: 0 });
    };
    if (!values.has(start)) enter(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const { node, moves } = top;
      const next = moves[top.done]?.to;
      if (next !== undefined && !values.has(next)) enter(next);
      else if (next !== undefined && values.get(next)) top.done++;
      else {
        const sum = (_: unknown, player: number): Fraction =>
          moves.reduce((total, move) => add(total, multiply(move.chance, this.worth(move, player))), ZERO);
        values.set(node, next === undefined ? Array.from({ length: graph.players }, sum) : null);
        path.pop();
      }
    }
    return values.get(start) !== null;
  }
}
