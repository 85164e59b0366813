// A quick, seeded share of the hunt, and each program that it has found.
import { expect, test } from "vitest";
import { analyseWithSheet } from "../support/agreement.js";
import { chancesIn, faultOf, run } from "../support/results.js";
import { shrunk } from "./edits.js";
import { examined } from "./examine.js";
import { hunt } from "./hunt.js";

test("random programs agree with the reference", async () => {
  const finds: string[] = [];
  const tally = await hunt("1", 150, (find) => finds.push(find));
  expect(finds).toEqual([]);
  expect(Math.min(tally.faulting, tally.replayed, tally.enumerated)).toBeGreaterThan(20);
});

test("a find is shrunk to the lines that matter", async () => {
  // The reference plays this, but the compiler refuses a number as a condition.
  const specimen = {
    text: "a = d6 + 2\nrepeat 2 {\nb = a * 3\nif b + 1 { a = 1 }\n}\noutput a",
    sheet: "",
    valid: true,
  };
  const outcome = await examined(specimen, "1");
  const { text } = await shrunk(specimen, "1", (outcome as { fault: string }).fault);
  expect(text.length).toBeLessThan(30);
  expect(text).toContain("if ");
});

test.each([
  ['output sum(1d(["A", 2])) == 2', "faulting"],
  ['output max([d(["A", 2])]) == 2', "faulting"],
  ['x = least(each in [1, "Routs"] by d2)\nask lost = mean(x)', "faulting"],
  ["repeat 1 { break }\noutput d2", "enumerated"],
  [
    "x = record(c: d2)\ninput u = record(a: 1, b: 2) in [record(a: 1, b: 2), record(a: 3, b: 4)]\noutput u.a + x.c\ncompare u",
    "enumerated",
  ],
])("%j", async (text, outcome) => {
  for (const seed of ["1", "22"]) expect(await examined({ text, sheet: "", valid: true }, seed)).toBe(outcome);
});

test("a choice that is revealed is still hidden from whoever chooses at the same time", async () => {
  const text = `player "Blue" wants most goal
    player "Green" wants least goal plays "Habit"
    hid, guess = reveal(choose("Green", 1..2, habit: d2)), choose("Blue", 1..2)
    goal = hid == guess
    ask found = chance(goal)`;
  expect((await run(text)).figures.found!.exact!.value).toBe(0.5);
  expect((await examined({ text, sheet: "" }, "1")).fault).toBeUndefined();
});

test("a comprehension's choices are made at once though a player is careless", async () => {
  const text = `player "Red" wants most goal plays "Careless"
    player "Blue" wants least goal
    picks = [choose(side, 1..3) for side in ["Red", "Blue"]]
    goal = picks[1] == picks[2]
    ask met = chance(goal)`;
  expect((await run(text)).figures.met!.exact!.value).toBeCloseTo(1 / 3, 12);
  expect(
    (await run(text.replace('["Red", "Blue"]', "sides").replace("picks =", 'sides = ["Red", "Blue"]\npicks ='))).figures
      .met!.exact!.value,
  ).toBeCloseTo(1 / 3, 12);
});

test("a number is never among a cell's keywords", async () => {
  const text = 'data troops from "troops.csv"\noutput 1 in troops[1].keywords';
  await expect(analyseWithSheet(text, "name,keywords\nLevy,Shield\n", {})).rejects.toThrow("can never match");
});

test("a list that is copied to fewer rows than it might seem to need does not write over the counts", async () => {
  const text = "dice = pool(2d2)\nlow = d2\noutput ones = count(bag(dice) in low..1)";
  expect(await examined({ text, sheet: "", valid: true }, "1")).toBe("enumerated");
  // Half the time the range is empty. Otherwise it counts the ones of two coins.
  expect(chancesIn(await run(text))).toBe("0: 5/8, 1: 1/4, 2: 1/8");
});

test("a huge modifier is added to each die, and not taken from the target", async () => {
  expect(chancesIn(await run("output count(d2 + 4503599627370496 > -1/2)"))).toBe("1");
});

test.each(["[d2, 3] + 9007199254740989 < 2", "[9007199254740989, 0, 1] + 3 <= 1"])(
  "a modifier that takes an item past the limit is a fault: %s",
  async (counted) => {
    expect((await faultOf(`output count(${counted})`)).code).toBe("overflow");
  },
);

test.each([
  // Only the Levy's 0 is what its cell held already.
  ["u = record(troops[d3], marks: 1)\noutput u == record(u, hits: 0)", "false: 2/3, true: 1/3"],
  ["u = troops[d3]\nif d2 == 1 { u = record(u, hits: 0) }\noutput u.hits", "0: 2/3, 1: 1/12, 2: 1/12, 5: 1/6"],
])("a field is set in a column that has dice in other rows: %j", async (lines, answer) => {
  const sheet = "name,hits\nLevy,0\nKnights,d2\nOgre,5\n";
  expect(chancesIn(await analyseWithSheet(`data troops from "t.csv"\n${lines}`, sheet, { trials: 2000 }))).toBe(answer);
});

test("a record has its fields whether a habit or best play chose it", async () => {
  const text = `player "Red" wants most marks
player "Green" wants most marks plays "Habit"
force = [record(marks: d2), record(marks: 3)]
taken = choose(d(["Red", "Green"]), force, habit: force[1])
output marks = taken.marks`;
  // Red takes the 3, and Green the die.
  expect(chancesIn(await run(text))).toBe("1: 1/4, 2: 1/4, 3: 1/2");
});

test.each([
  ["a practised player", 'player "A" wants most x plays "Practised"\noutput x = choose(1..2)'],
  [
    "a list that grows for ever",
    'player "A" wants most n\nxs, n = [], 0\nrepeat 900000 {\nxs += [1]\nn += choose(1..2) * d2 * (sum(xs) mod 2)\n}\noutput n',
  ],
  ["too many positions", 'player "A" wants most x\na, b = d300, d300\noutput x = choose([a * b mod 7, a mod b])'],
])("a game with %s is skipped", async (_, text) => {
  expect(await examined({ text, sheet: "" }, "1")).toBe("refused");
});
