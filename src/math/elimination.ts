// Solves an absorbing Markov chain in floats by eliminating one state at a time. Nothing is subtracted, so no digits
// are lost (Grassmann, Taksar and Heyman, 1985).

/**
 * Eliminates in place. Each row holds a state's weights of moving to every state, then of leaving, then any rewards.
 * Gives each state's pivot, its weight of going anywhere but back to itself, which is 0 if the chain can stay for ever.
 */
export function eliminateDense(rows: readonly Float64Array[], spend?: (sums: number) => void): number[] {
  const size = rows.length;
  return rows.map((row, k) => {
    let pivot = row[size]!;
    for (let j = k + 1; j < size; j++) pivot += row[j]!;
    for (let i = k + 1; i < size; i++) {
      const other = rows[i]!;
      const share = other[k]! / pivot;
      if (share === 0) continue;
      spend?.(size - k);
      for (let j = k + 1; j < row.length; j++) other[j]! += share * row[j]!;
    }
    return pivot;
  });
}

/** Turns the chance that arrives at each state into its expected visits, in place, once the rows are eliminated. */
export function denseVisits(rows: readonly Float64Array[], pivots: readonly number[], visits: number[]): number[] {
  rows.forEach((row, k) => {
    for (let i = k + 1; i < rows.length; i++) visits[i]! += (visits[k]! * row[i]!) / pivots[k]!;
  });
  for (let k = rows.length - 1; k >= 0; k--) {
    for (let i = k + 1; i < rows.length; i++) visits[k]! += visits[i]! * rows[i]![k]!;
    visits[k]! /= pivots[k]!;
  }
  return visits;
}

/** The most links between states that may be held, which bounds the memory. */
const MOST_LINKS = 4e6;

/** A state as it was when it was eliminated. Its links are to and from those eliminated later. */
export interface Pivot {
  readonly at: number;
  readonly to: ReadonlyMap<number, number>;
  readonly from: readonly (readonly [at: number, chance: number])[];
  /** Its chance of going anywhere but to itself. */
  readonly onward: number;
}

/**
 * Eliminates the states with the fewest neighbours first (Markowitz, 1957), or gives `undefined` if the links grow too
 * many. A move to −1 leaves the chain, which must be sure to happen.
 */
export function eliminateSparse(
  size: number,
  forEachMove: (from: number, visit: (to: number, chance: number) => void) => void,
  spend: (sums: number) => void,
): Pivot[] | undefined {
  if (4 * size > MOST_LINKS) return undefined;
  const outs = Array.from({ length: size }, () => new Map<number, number>());
  const ins = outs.map(() => new Set<number>());
  const leaving = new Float64Array(size);
  const pivots: Pivot[] = [];
  let links = 3 * size;
  let sums = 0;
  const link = (from: number, to: number, chance: number): void => {
    if (to < 0) leaving[from]! += chance;
    if (to < 0 || from === to) return;
    const before = outs[from]!.get(to);
    outs[from]!.set(to, (before ?? 0) + chance);
    if (before !== undefined) return;
    ins[to]!.add(from);
    links++;
  };
  for (let at = 0; at < size && links <= MOST_LINKS; at++) forEachMove(at, (to, chance) => link(at, to, chance));
  const takeOut = (at: number): void => {
    const [to, from] = [outs[at]!, [...ins[at]!].map((other) => [other, outs[other]!.get(at)!] as const)];
    const onward = [...to.values()].reduce((sum, chance) => sum + chance, leaving[at]!);
    for (const next of to.keys()) ins[next]!.delete(at);
    for (const [other, chance] of from) {
      outs[other]!.delete(at);
      leaving[other]! += (chance / onward) * leaving[at]!;
      for (const [next, later] of to) link(other, next, (chance / onward) * later);
    }
    pivots.push({ at, to, from, onward });
  };
  let waiting = [...outs.keys()];
  for (let allowed = 1; waiting.length > 0; allowed *= 1.25) {
    const kept: number[] = [];
    for (const at of waiting) {
      const cost = ins[at]!.size * outs[at]!.size;
      if (cost > allowed) kept.push(at);
      else if (links + cost > MOST_LINKS || (sums += cost) > 10 * MOST_LINKS) return undefined;
      else takeOut(at);
    }
    waiting = kept;
  }
  spend(links + sums);
  return pivots;
}

/** Turns each state's reward for one move into its expected reward until the chain is left, in place. */
export function sparseValues(pivots: readonly Pivot[], worth: Float64Array): void {
  for (const { at, from, onward } of pivots)
    for (const [other, chance] of from) worth[other]! += (chance / onward) * worth[at]!;
  for (const { at, to, onward } of pivots.toReversed()) {
    for (const [next, chance] of to) worth[at]! += chance * worth[next]!;
    worth[at]! /= onward;
  }
}

/** Turns the chance that arrives at each state into its expected visits, in place. */
export function sparseVisits(pivots: readonly Pivot[], visits: Float64Array): void {
  for (const { at, to, onward } of pivots)
    for (const [next, chance] of to) visits[next]! += (chance / onward) * visits[at]!;
  for (const { at, from, onward } of pivots.toReversed())
    visits[at] = from.reduce((sum, [other, chance]) => sum + chance * visits[other]!, visits[at]!) / onward;
}
