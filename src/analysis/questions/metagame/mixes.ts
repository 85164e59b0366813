// The best mixes of a two-sided, zero-sum game, by linear programming.
import { extent, max, min, sum } from "simple-statistics";
import { solve } from "yalps";
import { exactOrder, withinRounding, type Bounded } from "../../../result/basis.js";

export type Matrix<Cell = number> = readonly (readonly Cell[])[];

export interface BestMix {
  readonly shares: readonly number[];
  /** Each pick's largest share in any mix that is as good. */
  readonly most: readonly number[];
}

/** The solver rounds its answers to its precision, so the weights are made large. */
const [PRECISION, BUDGET] = [1e-9, 1e4];
/** As shares of the gap between the game's best and worst payoffs: a tie, and the most that a checked answer is out. */
const [TIE, SLACK] = [1e-11, 1e-8];
/** Enough to break a tie between mixes in one pick's favour. */
const NUDGE = 1e-6;

export const transposed = <Cell>(matrix: Matrix<Cell>): Cell[][] =>
  matrix[0]!.map((_, column) => matrix.map((row) => row[column]!));

/** What a mix of the rows comes to in each column. */
export const mixed = (matrix: Matrix, shares: readonly number[]): number[] =>
  matrix[0]!.map((_, column) => sum(matrix.map((row, at) => (shares[at] ? shares[at] * row[column]! : 0))));

/**
 * The mix of some rows whose worst loss is least. With positive losses, that is the most weight that can be put on the
 * rows while no column passes a budget.
 */
function safest(losses: Matrix, picks: readonly number[], favoured?: number): number[] | undefined {
  const { status, variables } = solve<number, number>(
    {
      direction: "maximize",
      objective: -1,
      constraints: losses[0]!.map((_, column) => [column, { max: BUDGET }] as const),
      variables: picks.map((pick) => [pick, [[-1, pick === favoured ? 1 + NUDGE : 1], ...losses[pick]!.entries()]]),
    },
    { precision: PRECISION, maxPivots: 100_000 },
  );
  if (status !== "optimal") return undefined;
  const weights = new Map(variables.filter(([, weight]) => weight > BUDGET * TIE));
  const total = sum([...weights.values()]);
  return losses.map((_, pick) => (weights.get(pick) ?? 0) / total);
}

function withRivals(losses: Matrix, shares: readonly number[], reply: readonly number[]): BestMix {
  const worst = max(mixed(losses, shares));
  // A best mix holds only best answers to the other side's.
  const picks = mixed(transposed(losses), reply).flatMap((loss, pick) => (loss <= worst + SLACK ? [pick] : []));
  const most = [...shares];
  for (const pick of picks) {
    if (max([...losses[pick]!]) <= worst + TIE) {
      most[pick] = 1;
      continue;
    }
    const rival = safest(losses, picks, pick);
    if (!rival || max(mixed(losses, rival)) > worst + TIE) continue;
    for (const other of picks) if (rival[other]! > most[other]! + SLACK) most[other] = rival[other]!;
  }
  return { shares, most };
}

/**
 * For the side that picks a row and wants the payoff high, and for the other. Each keeps to its `picks`. The two mixes
 * prove each other, and there is no answer if they fail to.
 */
export function bestMixes(
  payoffs: Matrix,
  picks: readonly [readonly number[], readonly number[]],
  seeksRivals = true,
): [BestMix, BestMix] | undefined {
  const kept = picks[0].map((row) => picks[1].map((column) => payoffs[row]![column]!));
  const [low, high] = extent(kept.flat());
  const scaled = kept.map((row) => row.map((cell) => (withinRounding(low, high) ? 0 : (cell - low) / (high - low))));
  const ours = scaled.map((row) => row.map((cell) => 2 - cell));
  const theirs = transposed(scaled).map((row) => row.map((cell) => 1 + cell));
  const [first, second] = [ours, theirs].map((losses) => safest(losses, [...losses.keys()]));
  if (!first || !second) return undefined;
  if (!(max(mixed(transposed(scaled), second)) - min(mixed(scaled, first)) <= SLACK)) return undefined;
  const inFull = ({ shares, most }: BestMix, among: readonly number[], length: number): BestMix => {
    const spread = (part: readonly number[]): number[] =>
      Array.from({ length }, (_, at) => part[among.indexOf(at)] ?? 0);
    return { shares: spread(shares), most: spread(most) };
  };
  const best = seeksRivals ? withRivals : (_: Matrix, shares: readonly number[]): BestMix => ({ shares, most: shares });
  return [
    inFull(best(ours, first, second), picks[0], payoffs.length),
    inFull(best(theirs, second, first), picks[1], payoffs[0]!.length),
  ];
}

/** Picks that are better or worse whatever the other side does, by more than noise could explain. */
export interface Dominance {
  /** For each pick, an unbeaten one that beats it, if any does. */
  readonly beatenBy: readonly (number | undefined)[];
  readonly alwaysRight: readonly number[];
}

/** `way` is 1 if the side that picks a row wants the payoff high, and -1 if low. */
export function dominanceIn(rows: Matrix<Bounded>, way: 1 | -1): Dominance {
  const lead = (ours: Bounded, theirs: Bounded): number => {
    const [upper, lower] = way > 0 ? [ours.low, theirs.high] : [theirs.low, ours.high];
    return Number.isFinite(upper.value - lower.value) ? exactOrder(upper, lower) : -1;
  };
  const leads = (pick: number, other: number, by: number): boolean =>
    rows[pick]!.every((payoff, reply) => lead(payoff, rows[other]![reply]!) >= by);
  // A pick can be beaten only by one that does better against the first reply.
  const order = [...rows.keys()].sort((a, b) => way * (rows[b]![0]!.value - rows[a]![0]!.value));
  return {
    beatenBy: rows.map((_, pick) => order.find((other) => leads(other, pick, 1))),
    alwaysRight: [...rows.keys()].filter((pick) => order.every((other) => other === pick || leads(pick, other, 0))),
  };
}
