// Pools, hands and dice that are far too large to list, with answers from closed forms.
import { expect, test } from "vitest";
import { faultOf, run } from "../support/results.js";

const sumOver = (from: number, to: number, term: (at: number) => number): number =>
  Array.from({ length: to - from + 1 }, (_, at) => term(from + at)).reduce((a, b) => a + b);
const choose = (n: number, k: number): number => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
/** The mean of the highest of so many dice. */
const highest = (count: number, sides: number): number =>
  sumOver(1, sides, (face) => 1 - ((face - 1) / sides) ** count);

const DICE = "dice = pool(20d12)";
const RANKS = "deck = bag(1..52)\nhand = draw(deck, 13)";

test.each([
  ["", "max([d1000 for i in 1..30])", highest(30, 1000)],
  ["xs = []\nrepeat 25 { xs += [d20] }", "sorted(xs)[1] - min(xs)", 2 * highest(25, 20) - 21],
  ["", "sum(sorted([d20, d20, d20, d20, d20, d20, d20, d20])[3..6])", 42],
  [
    "",
    "max(pool(9d20, 9d12))",
    sumOver(1, 20, (face) => 1 - ((face - 1) / 20) ** 9 * Math.min(1, (face - 1) / 12) ** 9),
  ],
  ["", "count(pool(30d4, 30d6, 30d8, 30d10, 30d12) >= 4)", 30 * sumOver(2, 6, (half) => 1 - 3 / (2 * half))],
  ["", "sum(pool(9d4, 9d6, 9d8, 9d10, 9d12))", 9 * sumOver(2, 6, (half) => half + 0.5)],
  [DICE, "sum(dice[2..len(dice) - 1])", 18 * 6.5],
  [DICE, "sum([face for face in 1..12 if face in dice])", 78 * (1 - (11 / 12) ** 20)],
  [DICE, "len([x for x in dice if count(dice == x) == 1])", 20 * (11 / 12) ** 19],
  [DICE, "count(sets(dice) == 2)", 12 * choose(20, 2) * (1 / 12) ** 2 * (11 / 12) ** 18],
  [DICE, "count(dice == max(dice))", sumOver(1, 12, (face) => (20 / 12) * (face / 12) ** 19)],
  [`${DICE}\nhits = 0\nfor x in dice { if x > 9 { hits += d4 } }`, "hits", 5 * 2.5],
  ["a, b = pool(10d10), pool(8d10)", "len([x for x in a if x not in b])", 10 * 0.9 ** 8],
  ["a, b = pool(9d8), pool(9d8)\nnet = 0\nfor i in 1..9 { net += (a[i] > b[i]) - (a[i] < b[i]) }", "net", 0],
  ["", "len(without([1, 2, 3], pool(20d10)))", 3 * 0.9 ** 20],
  ["rule throw(n) { return pool((n)d12) }", "max(throw(20))", highest(20, 12)],
  ["dice = if d2 == 1 then pool(20d12) else pool(21d12)", "max(dice)", (highest(20, 12) + highest(21, 12)) / 2],
  [RANKS, "len(sets([ceil(card / 4) for card in hand]))", 13 * (1 - choose(48, 13) / choose(52, 13))],
  [DICE, "max(1 - count(dice == 1), 0) + min(count(dice == 2), 1) + 3 * (3 in dice)", 4 - 3 * (11 / 12) ** 20],
  // Each count is settled at its own face, so twelve of them make one total and not 5^12 states.
  [
    "deck = bag([ceil(i / 4) for i in 1..52])\nhand = draw(deck, 26)",
    Array.from({ length: 12 }, (_, at) => `max(count(hand == ${at + 1}) - 3, 0)`).join(" + "),
    (12 * choose(48, 22)) / choose(52, 26),
  ],
  [
    "dice = pool(20d12)\npushed = d3 == 1\nif pushed { dice = pool(21d12) }",
    "(if pushed then count(dice == 1) else 2 * len(dice))",
    21 / 12 / 3 + 80 / 3,
  ],
  [`${RANKS}\nother = draw(deck, 13)`, "max(hand + other)", (26 * 53) / 27],
  ["table t on d1000000000 { 1..250000000: 4\n250000001+: 0 }", "t()", 1],
  ["", "count(10d1000000000 > 900000000)", 1],
  ["bonus = d6", "d1000000 / 4 + bonus > 125000.5", 0.500012],
  ["", "d1000000 > d1000000", (1 - 1e-6) / 2],
  ["", "d1000000 <= 1000 * d6", 0.0035],
  ["", "2d1000000 <= 1000000", choose(1e6, 2) / 1e12],
  ["", "3d1000000 <= 1000000", choose(1e6, 3) / 1e18],
  ["a, b = d1000000, d500000", "(a - 100000 > b) + 2 * (b == a)", 0.65 - 5e-7 + 2e-6],
  ["a, b, c = d100000, d100000, d100000", "a + b < c", choose(1e5, 3) / 1e15],
  ["a, b = d200, d200", "(a > b) + (a + b > 200)", 199 / 400 + 201 / 400],
  ["a, b = d200, d200", "(a > b) * a", sumOver(1, 200, (face) => (face * (face - 1)) / 200 ** 2)],
  ["a = d200\nb = d200\na = 100", "a > b", 99 / 200],
])("%j, then the mean of %s", async (rule, value, wanted) => {
  const { exact } = (await run(`${rule}\nask answer = mean(${value})`, { trials: 500 })).figures.answer!;
  expect(exact?.fraction).toBeDefined();
  expect(exact!.value).toBeCloseTo(wanted, 9);
});

test("a loop through a pool may always leave on its first turn", async () => {
  const rule = "dice = pool(3d6)\nfound = 0\nfor i in 1..2 {\nfound = max(dice)\nbreak\n}\nask answer = mean(found)";
  expect((await run(rule)).figures.answer!.exact!.value).toBeCloseTo(highest(3, 6), 12);
});

test("a copy of a list that is being built stays as it was", async () => {
  const rule = "x = d2\nxs, before = [], []\nrepeat 3 {\nbefore = xs\nxs += [x]\n}\nask answer = mean(len(before))";
  expect((await run(rule)).figures.answer!.exact!.fraction).toBe("2");
});

test("a fault in a loop that no trial reaches is not reported, and one that a rare trial reaches is", async () => {
  const rule = (guard: string): string =>
    `dice = pool(4d6)\ntotal = 0\nif ${guard} { for x in dice { total += 60 / (x - 1) } }\noutput total`;
  expect((await run(rule("min(dice) > 1"))).outputs.total!.exact).not.toBeNull();
  expect((await faultOf(rule("max(dice) == 1"), { engine: "exact" })).message).toContain("by zero");
});

// Of two dice, the first is the lower 15 times in 36.
test.each([
  ["the positions that both have", "1..min(len(dice), len(ranked))"],
  ["its own positions", "1..len(dice)"],
  ["two positions", "1..2"],
])("a list is compared with its sorted copy over %s", async (_, positions) => {
  for (const made of ["[d6, d6]", "[d6 for i in 1..2]"]) {
    const source = `dice = ${made}
ranked = sorted(dice)
moved_up = 0
for i in ${positions} { moved_up += dice[i] < ranked[i] }
ask f = mean(moved_up)`;
    expect((await run(source, { engine: "exact" })).figures.f!.exact!.fraction).toBe("5/12");
  }
});
