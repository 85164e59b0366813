// Games too large to keep a position for every throw, against recurrences written here.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { OVER } from "../../src/solve/graph.js";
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

/** The first player's chance at Pig, by value iteration. A careless player holds on the toss of a coin. */
function pig(target: number, careless: number): number {
  const key = (turn: number, mine: number, yours: number): number => (turn * target + mine) * target + yours;
  const wins = new Float64Array(2 * target * target);
  const improve = (turn: number, mine: number, yours: number): void => {
    const held = (stake: number): number => 1 - wins[key(1 - turn, yours, mine + stake)]!;
    const worths = Array<number>(target + 6).fill(1);
    for (let stake = target - mine - 1; stake >= 0; stake--) {
      const roll = (held(0) + total(worths.slice(stake + 2, stake + 7))) / 6;
      worths[stake] = stake === 0 ? roll : turn === careless ? (roll + held(stake)) / 2 : Math.max(roll, held(stake));
    }
    wins[key(turn, mine, yours)] = worths[0]!;
  };
  for (let sum = 2 * target - 2; sum >= 0; sum--)
    for (let a = Math.max(0, sum - target + 1); a <= Math.min(sum, target - 1); a++)
      for (let round = 0; round < 100; round++) improve(round % 2, round % 2 ? sum - a : a, round % 2 ? a : sum - a);
  return wins[0]!;
}

test("a large game lends its memory to careless play, and still has its best play and its positions", async () => {
  const solution = await solved(bench("pig").replace("target = 100", "target = 40"));
  const careless = (player: number): number => solution.withCareless(player, (play) => solution.goalUnder(play, 0));
  expect(careless(0)).toBeCloseTo(pig(40, 0), 10);
  expect(careless(1)).toBeCloseTo(pig(40, 1), 10);
  expect(valueOf(solution)).toBeCloseTo(pig(40, -1), 10);
  expect(solution.visits[OVER]).toBeCloseTo(1, 10);
  const { explorer } = solution;
  for (let node = 2; node < explorer.size; node += 997) {
    explorer.load(node);
    expect(explorer.find(explorer.place[node]!, explorer.machine.slots)).toBe(node);
  }
});

test("each of six players earns their own share of a cycle, and of what follows it", async () => {
  const players = [1, 2, 3, 4, 5, 6];
  const solution = await solved(`${players.map((n) => `player "P${n}" wants most s${n}\ns${n} = 0`).join("\n")}
while d7 < 7 {
  s1 += choose("P1", [1, 2])
  face = d6
  ${players.map((n) => `if face == ${n} { s${n} += ${n} }`).join("\n")}
}
s6 += choose("P6", [10, 20])
${players.map((n) => `s${n} += ${100 * n}`).join("\n")}
`);
  // There are six rounds on average, so each face comes up once.
  [113, 202, 303, 404, 505, 626].forEach((goal, player) =>
    expect(solution.goalUnder(solution.play, player)).toBeCloseTo(goal, 9),
  );
});

test("a move with more ways to go than a game may have is refused", async () => {
  const text = `player "You" wants most score
choice = choose([1, 2])
a, b, c, e, f = d100, d100, d100, d100, d100
score = max(a * choice, b) * max(c, e) - f * a + b * c * e
`;
  await expect(solved(text, 0.05)).rejects.toThrow(/too large to solve/);
});
