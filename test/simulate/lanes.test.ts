import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { analyse } from "../../src/browser.js";
import { Simulator } from "../../src/simulate/simulator.js";
import { compiled } from "../support/compile.js";
import { describe as written } from "../../src/ir/values.js";
import { luckFrom, TrialRunner } from "../../src/simulate/trial.js";

const bench = join(import.meta.dirname, "..", "bench", "simulate");
const WORKLOADS = readdirSync(bench).map((name) => readFileSync(join(bench, name), "utf8"));

test.each([
  ...WORKLOADS,
  "output 4d6ro1kh3 + d8! + 3d6rr<3 + 5d10dl(d2) + 4d4kl2 + 9d6dh3 + count(23d6! >= 7) + d(d6 + 1)!",
  'output pool(4d(["Hit", 2, "Miss", 0, 2, "Hit"]))\noutput count((d9)d(["a", "b", 1]) in ["a", 1])',
  "a, b = d20 - 10, d6\noutput a / b\noutput ys = [floor(a / b), ceil(a / b), round(a / b), a mod b, b mod -4, abs(a)]",
  "x = d6 / 4\nif flip(d6 / 7) { x = x / 3 + 1 }\noutput x\noutput clamp(x, 1 / 2, 5 / 4) > 0.75\noutput 1 / (x - 5)",
  "deck = bag(1..52)\nhand = draw(deck, 5)\noutput sorted(hand)[2..3]\noutput 7 in deck\ndeck[hand[1]] += 2\noutput draw(deck) + deck[9]",
  'cup = bag("a": d3, 2: 4, "b": 1)\nx = draw(cup, d4)\ncup["c"] = d2\noutput x\noutput ys = [t for t in cup if t != 2]\noutput count(cup == "a")',
  "cup = bag([d20 for i in 1..d6])\nx = draw(cup)\noutput ys = [t for t in cup]",
  "xs = []\nrepeat d12 { xs += [d6] }\nxs = [0] + xs\nxs[d(len(xs))] = 9\noutput ys = [min(xs), max(xs), sum(xs), xs[d(len(xs))]]",
  "xs = if d2 == 1 then [1, d6] else 2..d9 step 2\nxs = xs + xs\noutput xs == [2, 2]\noutput sum([x / 2 for x in xs])",
  'table t(a, b) on 2d6 + a clamp by a / b {\ncolumns: "1:6", "1:1", "3:2"\n3..5: [1, 2], [0], []\n6+: [3], [4, 5, 6], [7]\n}\noutput t(d6, d6)',
  "table t(x) on x {\n0..2: 1 / 3\n3..900: 7\n901+: 2\n}\noutput t(d1000) + t(d4 / 2)\noutput d3000 mod 7 + d(d3000)",
  "rule first(n) {\nfor i in 1..n {\nif d6 == 1 { continue }\nfor j in 1..3 { if d6 == 6 { return i * j } }\nif d6 == 2 { break }\n}\nreturn 0\n}\noutput first(d20)",
  "f = [record(hp: 2, hit: 3), record(hp: d3, hit: 5)]\nrepeat 3 {\nfor u in f { u.hp -= d6 >= u.hit }\nf = [u for u in f if u.hp > 0]\n}\noutput ys = [u.hp for u in f]",
  "rule cut(xs) {\nif d2 == 1 { xs = xs[2..len(xs)] + [d9] }\nreturn xs\n}\na = [d6, d6]\nb = a\nrepeat d4 { a, b = cut(b), cut(a) }\nc = cut(a)\noutput ys = a + c\nb += [1]\noutput b",
  "a = [d6]\nrepeat d4 {\nold = a\nfor x in a { a += [x + len(old)] }\nif d2 == 1 { a = old }\n}\noutput ys = [sum(a), len(a)]",
  "xs = [d4 for i in 1..d9]\nrepeat d3 { xs = without(xs, pool((d4 - 1)d4)) }\noutput sum([i * xs[i] for i in 1..len(xs)])\noutput without([1, 2, 1], [d4 / 2])",
  'xs = [d(["a", "b", 2]) for i in 1..4]\nif d2 == 1 { xs = without(xs, ["b", 2, "b"]) }\noutput xs',
  // Fractions that outgrow a lane on the way.
  "a, b = d100, d100\nx = a * 7 / (b * 9) + b / (a + 200) - 1 / 977\noutput x > 1\noutput ys = [floor(x), ceil(x), round(x), floor(abs(x - 2))]",
  "best, at = -1, 0\nfor i in 1..d5 {\nx = min(1, d50 * 5 / (36 * d30)) + d9 / 101\nif x > best { best, at = x, i }\n}\noutput at\noutput floor(1000 / best)",
  // Lists of fractions that each have their own bottom.
  "xs = [d9 / d9 for i in 1..d6]\nxs[1] = d4 / 3\nxs += [1 / d7]\noutput max(xs)\noutput min(xs)\noutput xs[d(len(xs))]",
  "xs = if d2 == 1 then [1 / d6, 2] else [d6]\nys = xs + [d3 / d5] + xs\noutput ys[d(len(ys))]\noutput len(ys)",
  "xs = [d9 / d9 for i in 1..d7 - 1]\nys = sorted(xs)\noutput floor(100 * sum(xs))\noutput count(xs >= 1)\noutput 1 / 2 in xs\noutput zs = [floor(20 * y) for y in ys]",
  // Totals and ties that fit only in their lowest terms.
  "xs = [d9 / (d6 * 360) for i in 1..12]\noutput floor(1000 * sum(xs))\noutput xs[1] >= sum(xs) / 12",
  "rule f(n, m) { return n * 977 / (m * 1013) * 0.851 + n * 31 / (m * 37) }\nk = d3\noutput f(k, k * d2) >= f(d2, 2)\noutput f(k, k) == f(d2, 2)",
  "a, b = d4, d4\nxs = [a * 300 / (b * 300) * (b * 200) / (a * 100 * i) for i in 1..d3]\noutput xs[d(len(xs))]",
  // Matching sets and straights.
  "dice = pool((d9 - 1)d6)\noutput sets(dice)\noutput longest_run(dice)\noutput sets(pool(3d4))[1]",
  'xs = [d7 - 4 for i in 1..d12]\noutput longest_run(xs)\noutput sets([x / 2 for x in xs])[1]\noutput sets([d(["a", "b", 1]) for x in xs])[1]',
  "output longest_run([32767, d2 - 32767, -32767, 0])\noutput sets([d([-32768, -32767]) for i in 1..d5])",
  // Dice that add dice.
  "output count((d5)d6x >= 5)\noutput 3d6x + 2d10x>=9 + (d3)d4xo + 3d6ro1x=1\noutput d6x",
  "output pool((d4 - 1)d6x)\noutput 4d6xkh3\noutput 3d4xodl1\noutput count(3d6xkl2 > 2)\noutput 2d(d3 + 1)xo",
  // Records within records, on dice, and sought in lists.
  "a = record(gun: record(ammo: 2, at: record(x: d2)), hp: 3)\nb = a\nrepeat d3 { a.gun.ammo -= d2 - 1 }\nb.gun.at.x = d2\noutput a == b\noutput a.gun.ammo + b.gun.at.x",
  "f = [record(hp: d2, at: d2) for i in 1..d4]\nside = record(units: f, vp: 0)\nside.units[1].hp += d2\nx = d(side.units)\noutput x.hp + 10 * x.at\noutput x in f",
  "f = [record(hp: d2, at: d2) for i in 1..d6]\ng = [record(hp: d2, at: 1) for i in 1..d3 - 1]\noutput ys = [u.hp + 2 * u.at for u in without(f, g)]",
  // Bags of records, lists and fractions.
  'deck = bag([record(suit: s, rank: r) for s in ["a", "b"] for r in 0..2])\nhand = draw(deck, d3)\nc = draw(deck)\ndeck[hand[1]] += 1\noutput ys = [x.rank for x in hand]\noutput c.suit\noutput draw(deck).rank + len(deck)',
  "f = [record(hp: d3, id: i) for i in 1..d4]\ncup = bag(f)\nspare = cup\na = draw(cup)\ncup = if d2 == 1 or len(cup) == 0 then spare else cup\noutput a == draw(cup)\noutput a.hp + 10 * a.id",
  "deck = bag([[s, r] for s in 1..2 for r in 1..3])\ngone = []\nrepeat 9 {\nif len(deck) == 0 { deck, gone = bag(gone), [] }\ngone += [draw(deck)]\n}\noutput ys = [c[1] * 10 + c[2] for c in gone]",
  'cup = bag(0.5: 3, 1: 2, 1.5: 1)\ntags = bag("a": 1, "b": 2)\noutput draw(cup) * d6\noutput draw(tags)\noutput sum(draw(cup, 2))',
  // Units that hold lists, and are taken out in place.
  "f = [record(hp: d3, marks: [d2], share: d3 / d3, flag: 0) for i in 1..5]\nrepeat 4 {\nif len(f) == 0 { break }\nk = most(i in 1..len(f) by f[i].hp)\nf[k].marks += [d6]\nf[d(len(f))].hp -= d2\nf = [u for u in f if u.hp > 0]\n}\noutput ys = [sum(u.marks) + u.flag for u in f]\noutput zs = [floor(6 * u.share) for u in f]",
  // What a test shows holds only on its own way, and not once the ways have met.
  "x = d9 - 5\na, b, c, e = 9, 9, 9, 9\nif x > 0 { a = min(x, 1) } else { a = max(x, 0) + min(x, -1) }\nif x >= 2 and x < 4 { b = clamp(x, 2, 3) + (x == 2) + (x == 3) } else { b = abs(x) }\nif x <= -2 or x > 2 { c = abs(x) } else { c = (x == -1) + (x == 2) }\nif x > 1 or d2 == 1 { e = abs(x) }\noutput ys = [a, b, c, e, abs(x)]",
  "rule f(x) {\nif x <= 0 { return 7 }\nreturn 12 / x\n}\nx, t = d9 - 5, 0\nt = f(x) + abs(x)\nrepeat d4 {\nt += abs(x)\nif x < 1 { break }\nt += max(x, 0)\n}\nif x > 0 { x -= 3 }\noutput t + abs(x)",
  // The greatest of a list, asked for again and again while the list is read by position.
  "ys = []\nrepeat 2 {\nxs = [d4 / d3 for i in 1..d5]\nys += [[i for i in 1..len(xs) if xs[i] == max(xs) or xs[i] * len(xs) < sum(xs)][1] + d2]\n}\noutput ys",
  // Lists of lists.
  "sides = [[d6, d6], [d6]]\nrepeat 4 {\ns = d2\nsides[s] = sides[s] + [d6]\nsides[3 - s][1] += 1\n}\noutput sides[1]\noutput sum(sides[d2])",
  "grid = [[d3 / 2 for x in 1..3] for y in 1..6]\ngrid[d6][d3] = 7\ngrid = [grid[6]] + grid\noutput grid[d7]\noutput grid[d7][d3]",
  "a = [[1, 2], [3], []]\nb = if d2 == 1 then a else [[d6]]\nrepeat d3 { b += [pool((d3)d4)] }\nb[1] = b[len(b)]\noutput b[d(len(b))]\noutput len(b[1])",
  "ps = [[d2, d2] for i in 1..d6]\np = [d2, d2]\nqs = without(ps, [p, [1, d2]])\noutput p in ps\noutput p in [[1, 2], [2], []]\noutput ys = [q[1] + 2 * q[2] for q in qs]",
  "ps = [[i, d4 / d4] for i in 1..d5]\nps[1] = [d2 / 3]\nps += [[7, 1 / d3, 2]]\np = ps[d(len(ps))]\noutput p[len(p)]\noutput p == [2, 1]\noutput len(without(ps, [[2, 1], p]))",
  "xs = [d2 / d2 for i in 1..d6]\nys = without(xs, [1, 1 / d2])\noutput zs = [floor(2 * y) for y in ys]\noutput xs == ys",
  'sides = [[["a"], []], [[], ["b", "a"], []]]\nrepeat d6 {\ns = d2\nsides[s][d2] += [d(["a", "c"])]\nif d4 == 1 { sides[3 - s] = sides[s] }\n}\noutput sides[d2][d2]\noutput sides[1] == sides[2]\noutput held = ["a"] in sides[d2]',
  "cube = [[[d2 for x in 1..d2] for y in 1..d3] for z in 1..6]\ncube[d6] = cube[d6]\ncube = without(cube, [[[1]], [[2]]]) + [[[5]]]\nflat = cube[d(len(cube))]\noutput flat[len(flat)]",
  "ps = sorted([[d2, d3 / d2] for i in 1..d6] + [[1], [], [2, 1, 1]])\noutput ys = [len(ps[k]) for k in 1..4]\np = ps[1]\noutput p[2]",
  'ps = sorted([[d(i) + 6 * (i mod 3), "a", i] for i in 1..3])\noutput ys = [p[3] for p in ps]',
  // Short lists that are read only at fixed positions, and some that only look so.
  "ps = [[d3, d3 - 1] for i in 1..d5]\np = ps[d(len(ps))]\nx, y = p\noutput x + 10 * y\noutput p in [[1, 0], [1], [2, 2], []]\noutput p != ps[1]\noutput p in ps[1..1]",
  'ps = [[d2], [d2, 0], [d2, 0, "a"], []]\np, q = ps[d4], ps[d4]\noutput len(p)\noutput p == q\noutput if len(p) == 3 then p[3] else 0',
  "ps = [[i, d6 / d4] for i in 1..d6]\nps[1] = [0, 1 / 2]\nps += [[d3, 2]]\noutput most(p in ps by p[2])[1]\noutput len([p for p in ps if p[2] > 1])",
  "f = [record(at: [d2, d2], hp: 2) for i in 1..4]\nrepeat 3 {\nk = d4\nif [f[k].at[1] + 1, 1] not in [u.at for u in f] { f[k].at = [f[k].at[1] + 1, 1] }\n}\noutput ys = [u.at[1] for u in f]",
  "xs = [d4 for i in 1..d2 - 1]\nps = [if len(xs) > 0 then [xs[1], 1] else [0, 0], [d2, 2]]\noutput ps[d2][1]",
  "table t(x) on x {\n1: [1, 2]\n2: [3]\n}\nps = [[t(d2), t(d2)] for i in 1..2]\noutput len(ps[d2][1])",
  // Numbers that are too large for a lane, where the results are not.
  "best, at = 99999, 0\nfor i in 1..d5 {\nx = if d6 == 1 then 1000000 else d20\nif x < best { best, at = x, i }\n}\noutput at\noutput min(best, 50)",
  "a, b = 10000 * d6 + 1000 * d9 / 6 - 100 * d6, 10000 * d6\noutput a > b\noutput floor(a / 1000)",
  // Dice that are thrown again on faces known only in play, and a record as an output.
  "n = d5\noutput 2d6rr<(n) + 3d6x>(n)\noutput count(2d(n + 1)x >= 2)\noutput pool(2d6ro1x>=(n mod 2 + 5))[1]",
  'r = record(a: d3, b: d(["x", 0]), c: 4)\nr.a -= 1\noutput r',
  // Records that are compared whole, and that hold lists.
  "f = [record(hp: d2, at: [d2, 1]) for i in 1..4]\nf[d4].at = [2, d2]\nx = f[d4]\noutput len([u for u in f if u != x])\noutput x == f[1]\noutput x.at",
  "x = 0\nfor i in 1..30 { x += d(i) }\nrepeat { x -= d100 } until x < 0\noutput x * d20\noutput ys = [x, d100]",
])("the lanes count just what the interpreter does, given the same throws: %j", async (source) => {
  for (const shared of [false, true]) {
    const program = await compiled(source);
    const simulator = new Simulator(program, shared);
    simulator.seed("1");
    simulator.play(480);
    simulator.take();
    expect([...simulator.used]).toEqual(["lanes"]);
    const [witness, runner] = [simulator.witness("lanes"), new TrialRunner(program)];
    for (let group = 0; group < 60; group++) {
      const { trials, histograms } = witness(`${group}`);
      const recorded: string[] = [];
      for (const thrown of trials)
        runner.play(luckFrom(thrown, undefined!), (step, value) => {
          if (step.do === "record") recorded.push(`${step.tally}: ${written(value, program.labels)}`);
        });
      const counted = histograms.flatMap(({ values, counts }, tally) =>
        values.flatMap((value, at) => Array(counts[at]).fill(`${tally}: ${written(value, program.labels)}`)),
      );
      expect(counted.toSorted((a, b) => a.localeCompare(b))).toEqual(recorded.toSorted((a, b) => a.localeCompare(b)));
    }
  }
});

test.each([
  [
    "seldom",
    "a = d100\nb = d100\noutput first = a == 100\noutput x = if a == 100 and b > 95 then a * b * d20 > 0 else false",
    0.0005,
  ],
  ["often", "a = d100\noutput first = a == 100\noutput x = a * a * 10 > 90000", 0.06],
  [
    "after a draw",
    "cup = bag(1..100)\na = draw(cup)\noutput first = a == 100\noutput x = flip(50%) and a * (a == 100) * 400 > draw(cup)",
    0.005,
  ],
  [
    "after drawing a record",
    "cup = bag([record(n: n) for n in 1..100])\na = draw(cup).n\noutput first = a == 100\noutput x = d2 == 1 and a * (a == 100) * 400 > draw(cup).n",
    0.005,
  ],
])("trials that outgrow the lanes %s are neither lost nor counted twice", async (_, source, chance) => {
  const trials = 400_000;
  const { outputs } = await analyse(source, { engine: "simulate", trials });
  for (const [name, wanted] of [
    ["first", 0.01],
    ["x", chance],
  ] as const) {
    const { counted, rows } = outputs[name]!.simulated!;
    expect(counted).toBe(1);
    expect(Math.abs(rows[1]!.count - trials * wanted)).toBeLessThan(4.5 * Math.sqrt(trials * wanted));
  }
});

test("a divisor that has gone below zero leaves the lanes, and gives the right answer", async () => {
  const source = "left = 1\nwhile d4 == 1 { left -= 2 }\nask below = chance(6 / left < 0)";
  const { figures } = await analyse(source, { engine: "simulate", trials: 100_000 });
  expect(Math.abs((figures.below!.simulated!.value as number) - 1 / 4)).toBeLessThan(0.007);
});

test("how a batch is cut into calls makes no difference, though some groups bail out", async () => {
  const program = await compiled("a = d1000\noutput if a == 1000 then a * d1000 else a mod 7");
  const [whole, cut] = [[20_003], [8, 16, 4000, 15_976, 3]].map((calls) => {
    const simulator = new Simulator(program, false);
    simulator.seed("1");
    for (const trials of calls) simulator.play(trials);
    return simulator.take();
  });
  expect(cut).toEqual(whole);
  expect(whole![0]!.counts.reduce((a, b) => a + b)).toBe(20_003);
});

test("more distinct values than the table holds are all counted", async () => {
  const { outputs } = await analyse("output x = [d200, d200]", { engine: "simulate", trials: 2_000_000 });
  expect([outputs.x!.simulated!.rows.length, outputs.x!.simulated!.counted]).toEqual([40_000, 1]);
});

test.each([40_000, -40_000, 32_768])("%i, which is too large for a lane, stays whole in a list", async (large) => {
  const source = `xs = [${large} for i in 1..d3]\noutput x = xs[1]\noutput least = min(xs)`;
  const { outputs } = await analyse(source, { engine: "simulate", trials: 100 });
  for (const name of ["x", "least"]) expect(outputs[name]!.simulated!.rows).toMatchObject([{ value: large }]);
});

test.each([
  ["for i in 1..40000 {\nlate = i > 35000\nif d30000 == 1 { break }\n}", (1 - 1 / 30_000) ** 35_000],
  ["for i in 30001..36000 {\nlate = i > 35000\nif d5000 == 1 { break }\n}", (1 - 1 / 5000) ** 5000],
  ["for i in -36000..-30001 {\nlate = i > -31001\nif d5000 == 1 { break }\n}", (1 - 1 / 5000) ** 5000],
])("a loop may count past what a lane holds: %j", async (loop, chance) => {
  const trials = 2000;
  const { outputs } = await analyse(`${loop}\noutput late`, { engine: "simulate", trials });
  const late = outputs.late!.simulated!.rows[1]?.count ?? 0;
  expect(Math.abs(late - trials * chance)).toBeLessThan(4.5 * Math.sqrt(trials * chance * (1 - chance)));
});

test.each([
  ["ps = [[d2, 1 / (d200 - 1)], [1, 1]]\noutput ps[d2][1]", /zero/],
  ["ps = [[d2, 1], [1]]\noutput ps[1 + (d200 == 1)][2]", /position|item/],
  ["ps = [[d2, 1], [1]]\na, b = ps[1 + (d200 == 1)]\noutput a", /2 names/],
  ["x = d6\nwhile x > 0 { x += 60d6 }\noutput x", /steps/],
  ["output 2d6x>=(min(6, d200))", /never end/],
  ["output (d2 - 1)d6rr<=(if d200 == 1 then 6 else 2)", /never end/],
  ["output longest_run([d6, 2 / (1 + 2 * (d200 == 1))])", /whole number/],
])("a fault is not lost on the lanes: %j", async (source, words) => {
  await expect(analyse(source, { engine: "simulate", trials: 10_000 })).rejects.toThrow(words);
});
