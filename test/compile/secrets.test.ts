// Secrets: what leaks and what does not, and the words that are used for them. Each answer is plain from its game.
import { describe, expect, test } from "vitest";
import { faultOf, run } from "../support/results.js";

const GUESS = 'won = choose("Red", 1..2) == x';

/** The players go last, so that a case's own lines count from 1. */
const game = (lines: string): string =>
  `${lines}\nplayer "Red" wants most won\nplayer "Blue" wants least won\nask value = mean(won)`;

async function expectFault(text: string, line: number, words: readonly string[]): Promise<void> {
  const error = await faultOf(game(text));
  expect(error.line).toBe(line);
  for (const each of words) expect(error.message).toContain(each);
}

async function expectValue(text: string, value: number): Promise<void> {
  expect((await run(game(text))).figures["value"]?.exact?.value).toBeCloseTo(value, 8);
}

describe("a leak is refused", () => {
  test.each([
    ["y = x + 1", '"y" is open', "write secret y = …"],
    ["x = x + 1", '"x" is a secret', "start this line with secret too"],
    ["xs[x] = 1", '"xs[x]" is open', "write secret xs[x] = …"],
    ["cup[x] += 1", '"cup[x]" is open', "reveal x on a line before"],
    ["y = record(gun: x)", "This value is open", "start the line with secret"],
    ["for each in [x, 1] { y = 1 }", "This value is open", "move it into a rule"],
    ["if x == 1 { y = 1 }", "This test is open", "put reveal(…) round"],
    ["while x == 3 { y = 1 }", "This test is open", "move this into a rule"],
    ["repeat x { y = 1 }", "The number of this loop's turns", "move this into a rule"],
    ["for each in 1..x { y = 1 }", "The number of this loop's turns", "reveal x"],
    ["y = (x)d6", "This roll is open", "starts with secret"],
    ["y = x == 1 and d6 > 3", "This roll is open", "starts with secret"],
    ['y = choose(["Red", "Blue"][x], 1..2)', "Who makes this choice", "reveal x"],
    ['secret y = d2 seen by ["Red", "Blue"][x]', "Who sees this", "Go by something that is open"],
    ['y = choose("Red", 1..x)', 'which "Red" does not know', "seen by"],
    ['y = choose("Red", [record(at: 1), record(at: 2)][1..x])', "What there is to choose", "places or names"],
    ['secret y = if x == 1 then choose("Red", 1..2) else 0', "Whether this choice comes up", "seen by"],
  ])("%s", (line, reason, mend) =>
    expectFault(`xs, cup = [0, 0], bag(1..2)\nsecret x = d2 seen by "Blue"\n${line}\n${GUESS}`, 3, [reason, mend]),
  );

  test.each([
    ["what a bag holds", `cup = bag(1..2)\nsecret x = draw(cup)\ny = cup[1]\n${GUESS}`, 3, '"cup"'],
    ["the length of a list", `secret x = d2\nsecret xs = 1..x\ny = len(xs)\n${GUESS}`, 3, '"xs"'],
    ["an item that was not revealed", `secret xs = [d2, d2]\nreveal xs[1]\nx = xs[2]\n${GUESS}`, 3, '"xs"'],
    ["a field", `u = record(gun: 0)\nsecret u.gun = d2\nx = u.gun\n${GUESS}`, 3, "u.gun"],
    ["a rule's answer", `rule hide() {\nsecret v = d2\nreturn v\n}\nx = hide()\n${GUESS}`, 5, "write secret x"],
    ["a name in a rule", `rule more(v) {\nw = v + 1\nreturn w\n}\nsecret x = d2\ny = more(x)\n${GUESS}`, 2, '"w"'],
    ["a loop's next turn", `repeat 2 {\nsecret x = d2\n${GUESS}\n}`, 3, '"won"'],
    ["a secret that is set again", `secret x = d2\nreveal x\nsecret x = d2\ny = x\n${GUESS}`, 4, '"y"'],
    ["a secret that may not be revealed", `secret x = d2\nif d2 == 1 { reveal x }\ny = x\n${GUESS}`, 3, '"y"'],
    [
      "the other player's hand, found in play",
      `hands, won = [0, 0], 0\nsecret hands[1] = d2 seen by "Red"\nsecret hands[2] = d2 seen by "Blue"
for turn in 1..2 { won += choose(["Red", "Blue"][turn], 1..hands[3 - turn]) }`,
      4,
      "does not know",
    ],
  ])("%s", (_, text, line, words) => expectFault(text, line, [words]));

  test("a habit", async () => {
    const text = 'player "Red" wants won plays "Habit"\nsecret x = d2\nwon = choose(1..2, habit: x) == x\noutput won';
    const error = await faultOf(text);
    expect([error.line, error.message]).toEqual([3, expect.stringContaining("This habit depends")]);
  });
});

describe("what is harmless gives nothing away", () => {
  test.each([
    "secret y = x + 1",
    "secret x = 3 - x",
    "output y = x",
    'say "It is {x}"',
    "secret y = (x)d6",
    'secret y = choose("Blue", 1..x)',
    "rule more(v) {\nif v == 1 { return 2 }\nreturn 3\n}\nsecret y = more(x)",
    "rule peek(v) {\nreveal v\nreturn 0\n}\nsecret y = peek(x)",
    "u = record(at: 1, gun: 0)\nsecret u.gun = x\nif u.at == 1 { u.at = 2 }",
    "us = [record(at: 1, gun: false), record(at: 2, gun: false)]\nsecret us[x].gun = true\ny = [u.at for u in us]",
    "cup = bag(1..2)\nsecret y = draw(cup)\nleft = len(cup)",
  ])("%s", (lines) => expectValue(`secret x = d2 seen by "Blue"\n${lines}\n${GUESS}`, 1 / 2));

  test("after the last choice, everything may be read", () =>
    expectValue('secret x = d2\nguess = choose("Red", 1..2)\nwon = 0\nif guess == x { won = (x)d1 }', 1));
});

describe("what is shown is known", () => {
  test.each([
    ['secret x = d2 seen by "Red"', 1],
    ['secret x = d2 seen by "Blue", "Red"', 1],
    ['secret x = d2 seen by ["Red"]', 1],
    ['secret x = d2\nsecret x = x seen by "Red"', 1],
    ['secret x = choose("Red", 1..2)', 1],
    ['secret x = choose("Blue", 1..2)', 1 / 2],
    ["secret x = d2\nreveal x\ny = x", 1],
    ["secret x = d2\ny = reveal(x == 1)", 1],
    ["secret x = d2\nif d2 == 1 { reveal x }", 3 / 4],
    ["secret xs = [d2, d2]\nreveal xs[1]\nx = xs[1]", 1],
    ["secret xs = [d2, d2]\nreveal xs[1]\nsecret x = xs[2]", 1 / 2],
    ["secret u = record(gun: d2, crew: d2)\nreveal u.gun\nx = u.gun", 1],
    ["cup = bag(1..2)\nsecret x = draw(cup)\nother = draw(cup)", 1],
    ["secret x = d2\ncup = bag(1..3)\nsecret y = draw(cup, x)", 1],
  ])("%j", (lines, value) => expectValue(`${lines}\n${GUESS}`, value));
});

describe("choices in one statement", () => {
  const PICK = "rule pick(side) { return choose(side, 1..2) }\n";
  test.each([
    ['a, b = choose("Red", 1..2), choose("Blue", 1..2)\nwon = a == b', 1 / 2],
    ['won = choose("Red", 1..2) == choose("Blue", 1..2)', 1 / 2],
    ['won = 0\nif choose("Red", 1..2) == choose("Blue", 1..2) { won = 1 }', 1 / 2],
    ['a, b = [choose(side, 1..2) for side in ["Red", "Blue"]]\nwon = a == b', 1 / 2],
    [`${PICK}a, b = pick("Red"), pick("Blue")\nwon = a == b`, 1 / 2],
    [
      'rule go() {\nr = d2\nreturn r, choose("Red", 1..2)\n}\na, b = go(), choose("Blue", 1..2)\nwon = a[1] == b',
      1 / 2,
    ],
  ])("are made at once: %j", expectValue);

  test.each([
    ['a = choose("Red", 1..2)\nb = choose("Blue", 1..2)\nwon = a == b', 0],
    // Blue is offered Red's number and its opposite.
    ['won = choose("Blue", [n * sign for n in [choose("Red", 1..2)] for sign in [1, -1]])', -1],
    [`${PICK}rule both() {\na = pick("Red")\nreturn a, pick("Blue")\n}\na, b = both()\nwon = a == b`, 0],
  ])("or else in turn: %j", expectValue);
});

describe("the words are not reserved", () => {
  test.each([
    ["secret, reveal, seen = 1, 2, 3\nsecret += reveal\nwon = secret + seen", 6],
    ['secret, seen = 1, 3\nsecret secret = secret + seen seen by "Red"\nreveal secret\nwon = secret', 4],
    ['reveal = 2\nsecret won = reveal seen by "Red"', 2],
    ["secret, reveal = 7, true\na = secret mod 4\nb = reveal and true\nwon = a + b", 4],
    ["secret = [1, 2]\nsecret[1] = 5\nreveal = record(a: 1)\nreveal.a = 2\nwon = secret[1] + reveal.a", 7],
    ["rule reveal(x) { return x + 1 }\nrule secret(x) { return 2 * x }\nwon = reveal(1) + secret(2)", 6],
    ["rule seen(by) { return by }\nwon = seen(3)", 3],
  ])("%j", expectValue);
});

describe("a slip is refused with its mend", () => {
  test.each([
    ["secret y", "Write secret hand = draw(deck, 3)"],
    ["secret if x == 1 { y = 2 }", "put them in a rule"],
    ["y = secret d3", "secret goes at the start of the line"],
    ['y = d3 seen by "Red"', "Start the line with secret"],
    ['secret y = d3 seen "Red"', 'Write seen by "Red"'],
    ["secret y = d3 seen by Red", 'put it in quotes: "Red"'],
    ['secret y = d3 seen by "Rde"', 'Did you mean "Red"'],
    ['secret y = d3 seen by "Red" and "Blue"', "listed with commas"],
    ["secret y = d3 seen by 1", "a name in quotes"],
    ['secret y = d3 seen by d(["Red", "Blue"])', "Give it a name on a line before"],
    ["secret y = reveal(x)", "Reveal it on a line before"],
    ["reveal", "Name the secret"],
    ["reveal x == 1", "found = reveal(road == ambush)"],
    ["reveal x and x", "List the names with commas"],
    ['reveal x to "Red"', 'secret plan = plan seen by "Red"'],
    ["y = reveal x", "needs brackets"],
    ["reveal y", "read before it is set"],
  ])("%s", (line, mend) => expectFault(`secret x = d2\n${line}\n${GUESS}`, 2, [mend]));
});
