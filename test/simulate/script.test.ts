// The JavaScript back end, against the exact engine, on what it writes in ways of its own.
import { expect, test, vi } from "vitest";
import { analyse } from "../../src/browser.js";
import { OPERATIONS } from "../../src/ir/operations.js";
import { ScriptSimulator } from "../../src/simulate/js/generate.js";
import { playedBy } from "../support/back-ends.js";
import { compiled } from "../support/compile.js";

vi.mock(import("../../src/simulate/wasm/generate.js"), async (original) =>
  (await import("../support/back-ends.js")).switchable(await original()),
);

const ORDINARY = [
  // Lists
  "xs = [d3, d3]\nxs += [len(xs), xs[1]]\nxs = xs + xs\noutput xs\noutput ys = sorted(xs + (d2..7 step 3))\noutput 3 in xs",
  "xs = [d4, d4, 9]\nxs = [xs[2], xs[1]] + xs\nxs = if d2 == 1 then [0] + xs else xs\noutput xs\noutput count(xs in [xs[2], 9])",
  "xs = [d2, d2]\na, b = if d2 == 1 then xs else [d2, 2]\noutput xs == [a, b]\noutput ys = d3..-2 step -2",
  // Lists of lists, which must not share their rows
  "g = [[0, 0], [0, 0, 0]]\nold = g\nrepeat 2 {\nold = g\nrow = g[1]\ng[d2][d2] += 1\n}\noutput ys = g[1] + g[2] + old[1] + old[2] + row",
  "g = [[d2], [3, 4]]\ng = g + g\ng[1] = g[d2]\ng[2][1] = 9\ng[4] += [d2]\ng = [g[4], g[1]] + g\ng[1][1] = 7\noutput ys = [sum(r) for r in g]",
  "f = [record(hurt: [1, 2]), record(hurt: [2])]\nrepeat 2 {\nfor u in f {\nu.hurt[d(len(u.hurt))] -= 1\nu.hurt = [w for w in u.hurt if w > 0]\n}\nf = [u for u in f if len(u.hurt) > 0]\n}\noutput ys = [sum(u.hurt) for u in f]",
  // Bags and decks
  'cup = bag("a": d3, d2: d2, 2: 1)\ncup["c"] = d2 - 1\nx = draw(cup)\noutput ys = [t for t in cup]\noutput count(cup == "a") + (x in cup)',
  "deck = bag(1..30)\nkept = deck\ncard = draw(deck)\ndeck[card mod 3 + 29] += 2\noutput draw(deck)\noutput len(deck) + kept[card] + deck[31]",
  "deck = bag(1..26)\ndeck[1] = 40\noutput x = sum(draw(deck, 2))",
  "cup = bag([d30, d30])\nother = cup\nother[15] += 1\ncup[0] = 1\noutput draw(other)\noutput ys = [t for t in cup]",
  "deck = bag([[rank, suit] for rank in 1..3 for suit in 1..2])\nhand = draw(deck, 2)\nhand[1][1] = 9\noutput ys = hand[1] + hand[2] + draw(deck)",
  // Dice
  "output pool((d4 - 1)d4)\noutput (d4)d6kl2\noutput ys = pool((d3 + 5)d3dh(d2))\noutput count(pool((d3)d4) > pool(2d4))",
  'output pool((d3)d(["Hit", 2, "Miss", 0, "Hit"]))\noutput 2d([1, 1, 3])!\noutput 2d([1, 2, 5])rr1',
  "n = d3 + 2\noutput 2d(n)!\noutput 2d(n)rr<(d3)\noutput 3d(n)ro(d2)!kh2\noutput d(n * 2500) > 5000",
  // Fractions
  "x = d6 / 4\nif flip(d6 / 7) { x = x / (d2 - 3) + 1 / 2 }\noutput x\noutput ys = [floor(x), ceil(x), round(x), x == 1 / 4, x <= 0]",
  "x = d6 / 3 - 1\noutput abs(x) + min(x, 1 / 3) * max(x, 0) - clamp(x, -1 / 2, d2 / 4)\noutput flip(abs(x))",
  "xs = [d4 / 2, d3 / 3]\noutput sum(xs)\noutput count(xs >= 2 / 3)\ncup = bag(1: d2, 2: 1)\noutput count(cup < 3 / 2)",
  'table t(a, b) on d2 by a / b {\ncolumns: "1:6", "1:1", "3:2"\n1..2: 10, 20, 30\n}\noutput t(d6, d6)',
  // Recording
  'output ys = [if d2 == 1 then "Red" else "Blue", d100 * 100000]\noutput d50 * 1099511627776 - d3',
];

const RARE = [
  "x = 1 / 3\nrepeat 60 { x = x * 7 / 7 + 1 / 5 }\noutput x + d2",
  "x = (4503599627370495 + d2) / 4503599627370497\noutput x < 4503599627370496 / 4503599627370497\noutput round(x)",
  "xs = [d2 * 3000000000, d2, 5]\noutput sorted(xs)\noutput min(xs) + max(xs[1], 4000000000)",
  "xs = sorted((1..50) + [d50])\noutput xs[20]\ncup = bag((1..90) + [d2])\noutput cup[1]\noutput ys = 1..d12",
  "g = [[d2], [3]]\noutput before = g\ng[1][1] = 7\noutput g\ncup = bag(g)\ng[2][1] = 8\noutput draw(cup)",
  "g = [[[1, 2], [3]], [[4]]]\nold = g\ng[1][d2][1] = 9\noutput g\noutput old",
  "output ys = [d200, d200]",
];

test.each([...ORDINARY, ...RARE])("it agrees with the exact engine on %j", async (source) => {
  const { result } = await playedBy("JavaScript", () => analyse(source, { trials: 30_000 }));
  for (const [name, { agree }] of Object.entries(result.outputs)) expect([name, agree]).toEqual([name, true]);
});

test("a long program is written in parts, which pass on their dice and what they keep from turn to turn", async () => {
  const rolls = Array.from({ length: 110 }, () => "if d6 >= 2 { total += kept } else { kept = 1 - kept }").join("\n");
  const stage = `repeat 2 {\n${rolls}\ntotal = total mod 3\n}`;
  const source = `total, kept = 0, 1\nrepeat 2 {\n${stage}\nif d2 == 1 { total += 1 }\n${stage}\n}\noutput total`;
  expect(new ScriptSimulator(await compiled(source), false).text).toContain("function part1");
  const { result } = await playedBy("JavaScript", () => analyse(source, { trials: 3000 }));
  expect([result.outputs.total!.agree, result.replayed.agree, result.replayed.trials > 0]).toEqual([true, true, true]);
});

test.each(ORDINARY)("it needs no shared operation to play %j", async (source) => {
  const program = await compiled(source);
  const spies = Object.entries(OPERATIONS).map(([op, definition]) => [op, vi.spyOn(definition, "work")] as const);
  const simulator = new ScriptSimulator(program, false);
  vi.clearAllMocks();
  simulator.seed("1");
  simulator.play(200);
  const called = spies.filter(([, spy]) => spy.mock.calls.length > 0).map(([op]) => op);
  vi.restoreAllMocks();
  expect(called).toEqual([]);
});

test("a batch does not depend on those before it, though it has more values than the table holds", async () => {
  const program = await compiled("output ys = [d250, d250]\noutput d100 / d100");
  const [fresh, used] = [["1"], ["2", "1"]].map((keys) => {
    const simulator = new ScriptSimulator(program, false);
    return keys.map((key) => (simulator.seed(key), simulator.play(100_000), simulator.take())).at(-1)!;
  });
  expect(JSON.stringify(used)).toBe(JSON.stringify(fresh));
  expect(fresh!.map(({ counts }) => counts.reduce((a, b) => a + b))).toEqual([100_000, 100_000]);
});
