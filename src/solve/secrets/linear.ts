// A side's best plan for a small stage, by linear programming (von Stengel, 1996).
import { solve } from "yalps";
import { otherThan, type Side } from "../../math/sides.js";
import { planBy, sequenceCount, spreadOf, type Plan, type Stage } from "./stage.js";

/** The library rounds its answers to its precision, so a plan's chances are made large. */
const [PRECISION, CERTAIN] = [1e-9, 1e6];
/** Each limit is eased by a little, and no two by the same, as the library can go round in circles where many meet. */
const EASE = 1e-8;
/** Enough to break a tie between plans, and too little to pass over a better one. */
const NUDGE = 1e-7;
const GOLDEN = (1 + Math.sqrt(5)) / 2;

/**
 * The plan is to make the most of what it is sure to get. Each of the other side's decisions has a variable for that,
 * which can be no more than what any of its options leaves. Among equal plans it `leans` to early options (1) or late (−1).
 */
export function safestPlan(stage: Stage, side: Side, leans: number): Plan | undefined {
  const [ours, theirs] = [stage.decisions[side], stage.decisions[otherThan(side)]];
  const [size, replies] = [sequenceCount(ours), sequenceCount(theirs)];
  const [start, objective] = [replies + ours.length, -1];
  const columns = Array.from({ length: size + theirs.length + 1 }, () => new Map<number, number>());
  const put = (column: number, row: number, amount: number): void =>
    void columns[column]!.set(row, (columns[column]!.get(row) ?? 0) + amount);

  // Worths are moved into the range from 0 to 1, as the library's variables cannot be negative.
  const { low, spread } = spreadOf(stage.worths[side]);
  stage.weights.forEach((weight, end) => {
    const worth = spread > 0 ? (stage.worths[side][end]! - low) / spread : 0;
    put(stage.sequences[side][end]!, stage.sequences[otherThan(side)][end]!, -weight * worth);
  });
  theirs.forEach(({ parent, first, count }, at) => {
    put(size + at, parent, -1);
    for (let option = first; option < first + count; option++) put(size + at, option, 1);
  });
  put(size + theirs.length, 0, 1);
  put(size + theirs.length, objective, 1);
  // A decision's options need not be made to add up to their parent: no worth is negative, so more is never worse.
  put(0, start, 1);
  ours.forEach(({ parent, first, count }, at) => {
    put(parent, replies + at, -1);
    for (let option = first; option < first + count; option++) {
      put(option, replies + at, 1);
      const rank = leans > 0 ? first + count - option : option - first + 1;
      put(option, objective, Math.abs(leans) * NUDGE * (rank + ((option * GOLDEN) % 1) / 2));
    }
  });

  const { status, variables } = solve<number, number>(
    {
      direction: "maximize",
      objective,
      constraints: Array.from(
        { length: start + 1 },
        (_, row) => [row, { max: row === start ? CERTAIN : EASE * (1 + ((row * GOLDEN) % 1)) }] as const,
      ),
      variables: columns.entries(),
    },
    { precision: PRECISION, maxPivots: 50 + 4 * (size + replies) },
  );
  if (status !== "optimal") return undefined;
  const amounts = new Float64Array(size);
  for (const [column, amount] of variables) if (column < size && amount > CERTAIN * 1e-10) amounts[column] = amount;
  return planBy(ours, amounts);
}
