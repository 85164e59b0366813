// Games too large to keep a position for every throw, against recurrences written here.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Solution } from "../../src/solve/solve.js";
import { compiled } from "../support/compile.js";

const solved = async (text: string, effort = 1): Promise<Solution> => new Solution(await compiled(text), effort);
const valueOf = (solution: Solution): number => solution.goalUnder(solution.play, 0);
const bench = (name: string): string => readFileSync(new URL(`../bench/choices/${name}.odds`, import.meta.url), "utf8");
const total = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);

/** The chance of each number of hits, from dice that hit on so many faces each. */
const hitsOf = (dice: readonly number[]): number[] =>
  dice.reduce((odds, on) => [...odds, 0].map((p, k) => p * (1 - on / 6) + ((odds[k - 1] ?? 0) * on) / 6), [1]);

const [HITS_ON, COSTS, FORCE, GUARD] = [[1, 2, 4], [2, 5, 7], [5, 4, 3], 11] as const;

/** What the survivors of a fight to the end cost, less 3 for each defender left. The defenders hit on 2. */
function survivors(): number {
  const known = new Map<string, number>();
  const worth = (force: readonly number[], guard: number, owed: number): number => {
    const key = String([force, guard, owed]);
    if (!known.has(key)) known.set(key, workedOut(force, guard, owed));
    return known.get(key)!;
  };
  const workedOut = (force: readonly number[], guard: number, owed: number): number => {
    if (owed > 0 && total(force) > 0)
      return Math.max(...force.flatMap((n, kind) => (n > 0 ? worth(force.with(kind, n - 1), guard, owed - 1) : [])));
    if (total(force) === 0 || guard === 0) return total(force.map((n, kind) => n * COSTS[kind]!)) - 3 * guard;
    const hits = hitsOf(force.flatMap((n, kind) => Array<number>(n).fill(HITS_ON[kind]!)));
    const losses = hitsOf(Array<number>(guard).fill(2));
    const moved = hits.flatMap((p, h) =>
      losses.map((q, l) => h + l && p * q * worth(force, Math.max(0, guard - h), l)),
    );
    return total(moved) / (1 - hits[0]! * losses[0]!);
  };
  return worth(FORCE, GUARD, 0);
}

const battle = (dice: string): string => `player "You" wants most left
rule fire(dice, on) { return count((dice)d6 <= on) }
a, b, c, guard = ${FORCE.join(", ")}, ${GUARD}
while a + b + c > 0 and guard > 0 {
  ${dice}
  guard = max(0, guard - hits)
  repeat min(losses, a + b + c) {
    have = [a, b, c]
    lose = choose([i for i in 1..3 if have[i] > 0])
    if lose == 1 { a -= 1 } else if lose == 2 { b -= 1 } else { c -= 1 }
  }
}
left = 2 * a + 5 * b + 7 * c - 3 * guard
`;

const WAYS = {
  "in one sum": "hits = count((a)d6 <= 1) + count((b)d6 <= 2) + count((c)d6 <= 4)\nlosses = count((guard)d6 <= 2)",
  "by a rule": "losses = fire(guard, 2)\nhits = fire(a, 1) + fire(b, 2) + fire(c, 4)",
  "under tests": `hits = 0
    if a > 0 { hits += fire(a, 1) }
    losses = fire(guard, 2)
    if b > 0 { hits += fire(b, 2) }
    if c > 0 { hits += fire(c, 4) }`,
  "die by die": `hits, losses = 0, 0
    repeat a { if d6 <= 1 { hits += 1 } }
    repeat b { if d6 <= 2 { hits += 1 } }
    repeat c { if d6 <= 4 { hits += 1 } }
    repeat guard { if d6 <= 2 { losses += 1 } }`,
};

test.each(Object.entries(WAYS))("a battle rolled %s keeps no position between its dice", async (_, dice) => {
  const solution = await solved(battle(dice));
  expect(valueOf(solution)).toBeCloseTo(survivors(), 10);
  // For each pair of forces: a throw, an end, and a choice for each number of losses.
  expect(solution.explorer.size).toBeLessThan(6 * 5 * 4 * (GUARD + 1) * (GUARD + 2));
});

test("what is earned between two dice is kept, and a near tie behind them is settled in fractions", async () => {
  const solution = await solved(`player "You" wants most score
score = 0
way = choose(["Plain", "Lucky"])
if way == "Plain" { score = 7 } else {
  first = d6
  score += first
  second = d6
  score += second
  if first + second == 12 { score += 1 / 1000000000000 }
}
`);
  expect(valueOf(solution)).toBeCloseTo(7, 10);
  const choice = solution.play.graph.target[solution.play.graph.first[1]!]!;
  expect(solution.play.picks[choice]! - solution.play.graph.first[choice]!).toBe(1);
});

test("positions that lead into the same run of dice still share it", async () => {
  const solution = await solved(`player "You" wants most score
power = 2 * choose(1..500)
${"power = (power + d20) mod 100\n".repeat(6)}score = power mod 2
`);
  expect(valueOf(solution)).toBeCloseTo(1 / 2, 10);
  // Followed apart, the 500 would take about 2,500,000 runs.
  expect(solution.explorer.machine.runs).toBeLessThan(300_000);
});

test("21 units against 20 come to what big-battle.c prints", async () => {
  expect(valueOf(await solved(bench("big-battle")))).toBeCloseTo(9.276426619636, 10);
});

test("Pig to 40, whose positions are numbered afresh, comes to what pig.c prints", async () => {
  const solution = await solved(`${bench("pig").replace("target = 100", "target = 40")}\noutput turn == "First"`);
  expect(solution.explorer.size).toBeGreaterThan(100_000);
  expect(valueOf(solution)).toBeCloseTo(0.544694393482, 10);
  const { values, chances } = solution.tallies()[0]!;
  expect(chances[values.indexOf(1)]).toBeCloseTo(0.544694393482, 10);
});

test("a move with more ways to go than a game may have is refused", async () => {
  const text = `player "You" wants most score
choice = choose([1, 2])
a, b, c, e, f = d100, d100, d100, d100, d100
score = max(a * choice, b) * max(c, e) - f * a + b * c * e
`;
  await expect(solved(text, 0.05)).rejects.toThrow(/too large to solve/);
});
