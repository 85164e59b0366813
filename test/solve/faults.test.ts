import { describe, expect, test } from "vitest";
import { renderReport } from "../../src/browser.js";
import { faultOf, run } from "../support/results.js";

const ONE = 'player "Red" wants most score\n';
const TWO = `${ONE}player "Blue" wants least score\n`;
const PICK = "rule pick() { return choose([1, 2]) }\n";
const SHOWN = "\noutput shown = score";

test.each([
  ["no player", "score = choose([1, 2])", 1, /no player to make this choice/],
  ["an unknown player", `${ONE}score = choose("Rde", [1, 2])`, 2, /no player called "Rde"/],
  ["one that is worked out", `${TWO}who = d(["Red", "Green"])\nscore = choose(who, [1, 2])`, 4, /Green/],
  ["no word of which player", `${TWO}score = choose([1, 2])`, 3, /which player chooses: Red or Blue/],
  ["nothing to choose", `${ONE}most = d2\nscore = choose(2..most)`, 3, /nothing to choose from/],
  ["options with no list", `${ONE}score = choose("Stand", "Run") == "Run"`, 2, /choose\(\["Stand", "Run"\]\)/],
  ["a choice in a figure", `${ONE}score = d6\nask a = mean(choose([1, 2]))`, 3, /cannot stand in a figure/],
  ["through a rule", `${ONE}${PICK}score = d6\nask a = mean(pick())`, 2, /cannot stand in a figure/],
  [
    "in a figure's given",
    `${ONE}${PICK}score = d6\nask a = mean(score given pick() == 1)`,
    2,
    /cannot stand in a figure/,
  ],
  ["in a goal", 'player "Red" wants most choose([1, 2])\nscore = d6', 1, /cannot stand in a figure, goal/],
  [
    "in a goal, through a rule",
    `player "Red" wants most pick()\n${PICK}score = d6`,
    2,
    /cannot stand in a figure, goal/,
  ],
  ["in split", `${ONE}${PICK}score = d6\nsplit mean(score) by pick()`, 2, /cannot stand in a figure/],
  ["in matrix", `${ONE}${PICK}score = d6\nmatrix pick() by score, score`, 2, /cannot stand in a figure/],
  ["in tabulate", `${ONE}score = d6\ntabulate choose([1, 2]) on d6`, 3, /cannot stand in a figure/],
  ["in an input", `${ONE}input n = choose([1, 2])\nscore = d6 + n`, 2, /cannot stand in a figure/],
  ["dice before it", `${ONE}score = d6 == choose(1..6)`, 2, /d6 can be thrown before/],
  ["counted dice before it", `${ONE}score = count(3d6 >= choose(1..6))`, 2, /3d6 can be thrown before/],
  ["a draw before it", `${ONE}cup = bag([1, 2])\nscore = draw(cup) == choose(1..2)`, 3, /can be thrown before/],
  [
    "a flip before it",
    `${ONE}score = 0\nif flip(1/2) and choose([true, false]) { score = 1 }`,
    3,
    /can be thrown before/,
  ],
  [
    "dice in a rule before it",
    `${ONE}rule hit() { return d6 }\nscore = hit() == choose(1..6)`,
    3,
    /can be thrown before/,
  ],

  ["a goal with given", 'player "Red" wants most score given score > 1\nscore = choose([1, 2])', 1, /given/],
  [
    "a goal on an output with given",
    `player "Red" wants most part\nscore = choose([1, 2])\noutput part = score given d2 == 1`,
    1,
    /every trial/,
  ],
  [
    "a goal that grows",
    `${ONE}score = 0\nwhile choose(["Stop", "On"]) == "On" { score += d6 }`,
    3,
    /"Red" can grow without limit/,
  ],
  ["a game with no end", `${ONE}score = 0\nwhile score < 5 { score = choose([1, 2]) }`, 3, /can never end/],
])("%s is a fault", async (_, text, line, words) => {
  const fault = await faultOf(text + SHOWN);
  expect([fault.line, fault.message]).toEqual([line, expect.stringMatching(words)]);
});

test.each([
  ["score = choose(1..6) >= d6", "1"],
  ["score = choose(pool(2d2))", "7/4"],
  ["score = (choose([1, 2]))d4", "5"],
  ["score = if choose([true, false]) then d4 else d6", "7/2"],
  ["roll = d2\nscore = if roll == 1 then d6 else choose([1, 2])", "11/4"],
  ["score = 0\nif d2 == 1 { score = choose([1, 2]) }", "1"],
  ["score = 0\nfor face in pool(2d2) { score += choose([face, 1]) }", "3"],
  ["score = 0\nwhile score < 3 and choose([true, false]) { score += d1 }", "3"],
  ["rule better(roll) { return choose([roll, 3]) }\nscore = better(d4)", "13/4"],
  ["rule again() { roll = d4\nreturn choose([roll, 3]) }\nscore = again()", "13/4"],
  [`${PICK}score = d2 == pick()`, "1"],
])("what the player sees is no fault in %j", async (text, best) => {
  expect((await run(ONE + text + SHOWN)).players!.Red!.best.fraction?.replace(/\/1$/, "")).toBe(best);
});

/** Each in turn may stop, or pass with a chance that the game ends for nothing. Stopping pays the next player best. */
const ROUND = (last: string): string => `player "A" wants most a
player "B" wants most b
player "C" wants most c
a, b, c = 0, 0, 0
while true {
  if choose("A", ["Stop", "Pass"]) == "Stop" {\na, b, c = 1, 0, 3\nbreak\n}
  if choose("B", ["Stop", "Pass"]) == "Stop" {\na, b, c = 3, 1, 0\nbreak\n}
  if choose("C", ["Stop", "Pass"]) == "Stop" {\na, b, c = 0, 3, 1\nbreak\n}
  ${last}
}
output won = a`;

describe("games that go round", () => {
  test("policies that never settle", async () => {
    expect((await faultOf(ROUND("if d100 == 1 { break }"))).reason).toMatch(/never settles/);
  });

  test("each would rather wait", async () => {
    const { reason } = await faultOf(`${TWO}score = 0
while true {
  if choose("Red", ["Attack", "Wait"]) == "Attack" {\nscore = -1\nbreak\n}
  if choose("Blue", ["Attack", "Wait"]) == "Attack" {\nscore = 1\nbreak\n}
}${SHOWN}`);
    expect(reason).toMatch(/would each rather wait/);
  });

  test("a first-listed tie that would never end is passed over", async () => {
    const result = await run(`${ONE}while choose(["Wait", "Go"]) == "Wait" { }\nscore = d6${SHOWN}`);
    expect(result.players!.Red!.best.fraction).toBe("7/2");
  });

  const WAIT = 'while choose("Red", ["Wait", "Go"]) == "Wait" { }\n';
  test.each([
    ["a loss that comes after", `${ONE}${WAIT}score = -d6`],
    ["a gain that would be thrown away", `${ONE}score = 3 + d6\n${WAIT}score = d6`],
    ["a fixed cost", `${ONE}score = d6\n${WAIT}score -= 1`],
    [
      "a score that is worked out at the end",
      `${ONE}left = 3\nwhile left == 3 { if choose([0, 1]) == 1 { left -= d2 } }\nscore = 10 + left`,
    ],
    ["a fight that comes later", `${ONE}score = 0\n${WAIT}score -= choose([1, 2])`],
    ["dice on the way round", `${ONE}score = 0\nwhile choose([0, 1]) == 0 { while d2 == 1 { } }\nscore -= d2`],
    [
      "an enemy who can only wait too",
      `${TWO}score = 0\nwhile choose("Blue", [1, 2]) > 0 and choose("Red", [0, 1]) == 0 { }\nscore -= d2`,
    ],
  ])("one who would rather wait for ever is not made to move: %s", async (_, text) => {
    expect((await faultOf(text + SHOWN)).reason).toMatch(/^"Red" can keep this game from ending/);
  });

  test.each([
    ["waiting costs", `${ONE}score = 0\nwhile choose([0, 1]) == 0 { score -= 1 }\nscore -= d6`, "-7/2"],
    ["time runs out", `${ONE}score = 0\nwhile choose([0, 1]) == 0 and d100 > 1 { }\nscore -= d6`, "-7/2"],
    ["the loss came before", `${ONE}lost = d6\n${WAIT}score = -lost`, "-7/2"],
    [
      "the enemy would end it",
      `${TWO}score = 0\nwhile choose("Blue", [0, 1]) == 0 and choose("Red", [0, 1]) == 0 { }\nscore -= d2`,
      "-3/2",
    ],
  ])("a loss stands where %s", async (_, text, best) => {
    expect((await run(text + SHOWN)).players!.Red!.best.fraction).toBe(best);
  });
});

describe("options that all but tie", () => {
  const either = (first: string, second: string): string =>
    `if choose([1, 2]) == 1 { score = ${first} } else { score = ${second} }`;
  test.each([
    ["two tiny chances", either("20d6 == 120", "19d6 == 114"), `1/${6n ** 19n}`],
    ["two near certainties", either("24d6 > 24", "25d6 > 25"), `${6n ** 25n - 1n}/${6n ** 25n}`],
    ["a hair on an even chance", either("d2 == 1", "d2 == 1 or 25d6 == 25"), `${6n ** 25n + 1n}/${2n * 6n ** 25n}`],
    ["a small sum beside a great one", `${either("d4", "d6")}\nscore += 100000000000000`, "200000000000007/2"],
    [
      "tiny chances after going round",
      `repeat { pick = choose([20, 19]) } until d2 == 1\nscore = count((pick)d6 < 6) == 0`,
      `1/${6n ** 19n}`,
    ],
  ])("are told apart: %s", async (_, text, best) => {
    expect((await run(ONE + text + SHOWN)).players!.Red!.best.fraction).toBe(best);
  });
});

describe("ties", () => {
  const TIED = `${ONE}score = if choose(["Sure", "Wild"]) == "Sure" then 2 else d3\n`;

  test("are warned of where they move a figure", async () => {
    const { warnings } = await run(`${TIED}ask average = mean(score)\nask top = chance(score == 3)`);
    expect(warnings).toEqual([expect.stringContaining('Taking the last would move "top".')]);
  });

  test("or another player's goal", async () => {
    const { warnings } = await run(
      `player "Blue" wants score == 3\n${TIED.replace("choose(", 'choose("Red", ')}${SHOWN}`,
    );
    expect(warnings).toEqual([expect.stringContaining('the goal of "Blue"')]);
  });

  test("and not where nothing moves", async () => {
    expect((await run(`${TIED}ask average = mean(score)`)).warnings).toEqual([]);
  });

  test("leave the answer where the other way meets a fault", async () => {
    const { figures, warnings } = await run(`${TIED}ask share = mean(1 / (3 - score))`);
    expect([figures.share!.exact!.value, warnings]).toEqual([1, [expect.stringMatching(/last meets a fault.*zero/)]]);
  });
});

test("careless play that has no answer leaves best play its own", async () => {
  // Only against a careless D does going round carry a risk small enough to keep the others changing their minds.
  const text = `player "D" wants most calm\ncalm = 0\n${ROUND('if choose("D", 1..20) == 20 {\ncalm = 1\nbreak\n}')}`;
  const result = await run(text);
  expect([result.players!.D!.careless, result.players!.A!.careless === null]).toEqual([null, false]);
  expect(result.warnings).toContainEqual(expect.stringMatching(/Careless play by "D" has no answer.*never settles/));
  expect(/NaN|undefined/.exec(await renderReport(result))?.[0]).toBeUndefined();
});

test("too many positions are refused with their number, and more effort solves them", async () => {
  const text = `${ONE}a, b = d60, d60\nscore = choose([a * b mod 7, (a + b) mod 7])${SHOWN}`;
  expect((await faultOf(text, { effort: 0.001, engine: "exact" })).message).toMatch(
    /more than 1,1\d\d positions[^]*Shrink it, raise --effort.*as a rule/,
  );
  expect((await run(text)).players!.Red!.best.fraction).toBeDefined();
});
