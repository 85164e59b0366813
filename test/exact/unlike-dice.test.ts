// Two pools of dice of several sizes, which cancel each other.
import { describe, expect, test } from "vitest";
import { faultOf, run } from "../support/results.js";

const exactMean = async (rule: string, value = "left") =>
  (await run(`${rule}\nask answer = mean(${value})`, { trials: 200 })).figures.answer!.exact;

const BY_FACE = "left = 0\nfor face in 1..12 { left += max(0, count(a == face) - count(b == face)) }";
const BY_RULE = "rule cancel(xs, ys) { return without(xs, ys) }\nleft = len(cancel(a, b))";
const blocking = (test: string): string =>
  `used = 0\nfor x in a { if used < len(b) and b[used + 1] ${test} x { used += 1 } }\nleft = len(a) - used`;

// The fractions are Icepool 2.2.2's.
describe("ten a side", () => {
  const A = "a = pool(2d4, 2d6, 2d8, 2d10, 2d12)";
  const POOLS = `${A}\nb = pool(d4, 3d6, 2d8, 3d10, d12)`;
  const LISTS =
    "a = [d4, d4, d6, d6, d8, d8, d10, d10, d12, d12]\nb = [d(n) for n in [4, 6, 6, 6, 8, 8, 10, 10, 10, 12]]";

  test.each([
    [`${POOLS}\n${BY_RULE}`, "107611548391013389/22015062835200000"],
    [`${LISTS}\n${BY_FACE}`, "107611548391013389/22015062835200000"],
    [`${POOLS}\n${blocking(">=")}`, "11608225903464593/6522981580800000"],
    [`${POOLS}\nleft = count(a > b)`, "17007958066911997/4892236185600000"],
    [`${POOLS}\nleft = len([x for x in a if x not in b])`, "1208079059/368640000"],
    [
      `${A}\nb = pool(2d4 + 1, 2d6 + 1, 2d8, 2d10, 2d12)\nleft = len(without(a, b))`,
      "356628577580756399/70448201072640000",
    ],
  ])("%j", async (rule, fraction) => {
    expect((await exactMean(rule))?.fraction).toBe(fraction);
  });
});

describe("a few a side, against every roll", () => {
  const upTo = (sides: number): number[] => Array.from({ length: sides }, (_, at) => at + 1);
  const rollsOf = (dice: number[][]): number[][] =>
    dice
      .reduce<number[][]>((rolls, die) => rolls.flatMap((roll) => die.map((face) => [...roll, face])), [[]])
      .map((roll) => roll.filter((face) => face > 0).sort((x, y) => y - x));
  /** The dice of `a` that are left once each of `b` has taken the highest that it can. */
  const leftBy = (takes: (y: number, x: number) => boolean) => (a: number[], b: number[]) =>
    b.reduce((left, y) => left.filter((_, at) => at !== left.findIndex((x) => takes(y, x))), a);
  const unmatched = leftBy((y, x) => y === x);

  const B = ["b = pool(d3, d5)", rollsOf([upTo(3), upTo(5)])] as const;
  describe.each([
    ["pool(d2, 2d3, d5)", [upTo(2), upTo(3), upTo(3), upTo(5)]],
    ["pool(2d2 + 2, d3ro1, d4)", [[3, 4], [3, 4], [1, 2, 3, 2, 2, 2, 3, 3, 3], upTo(4)]],
    ["pool(d([1, 1, 2, 2, 5]), d([1, 2, 4, 4]), d2)", [[1, 1, 2, 2, 5], [1, 2, 4, 4], upTo(2)]],
    ["sorted([x for x in [d2, d4, d5] if x > 1])", [2, 4, 5].map((sides) => upTo(sides).with(0, 0))],
  ])("%s", (pool, dice) => {
    test.each<[string, (a: number[], b: number[]) => number]>([
      [BY_FACE, (a, b) => unmatched(a, b).length],
      ["left = max(without(a, b) + [0])", (a, b) => unmatched(a, b)[0] ?? 0],
      [blocking(">="), (a, b) => leftBy((y, x) => y >= x)(a, b).length],
      [blocking(">"), (a, b) => leftBy((y, x) => y > x)(a, b).length],
    ])("%j", async (reading, left) => {
      const all = rollsOf(dice).flatMap((a) => B[1].map((b) => left(a, b)));
      const [rule, mean] = [`a = ${pool}\n${B[0]}\n${reading}`, all.reduce((x, y) => x + y) / all.length];
      expect((await exactMean(rule))!.value).toBeCloseTo(mean, 12);
      // A die with no end has the same worked out in floats.
      expect((await exactMean(rule, "left + min(d2!, 1)"))!.value).toBeCloseTo(mean + 1, 10);
    });
  });
});

test("a loop that runs past the last die of the other pool is a fault", async () => {
  const rule =
    "a, b = pool(d4, 2d6), pool(d4, d6)\nused = 0\nfor x in a { if b[used + 1] >= x { used += 1 } }\noutput used";
  expect((await faultOf(rule, { engine: "exact" })).message).toMatch(/\b3\b/);
});
