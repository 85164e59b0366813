// What is said of secrets: faults, warnings, names and the telling of a trial.
import { describe, expect, test } from "vitest";
import { hasSection } from "../../src/report/players/shown.js";
import { playerView } from "../../src/report/players/view.js";
import { eventText } from "../../src/report/text/play.js";
import { measurementsOf } from "../../src/result/measurements/index.js";
import { nameSetBetween } from "../../src/source/name-set.js";
import { gameTreeOf, goalOf, scenarioOf } from "../support/brute-force.js";
import { played } from "../support/playing.js";
import { faultOf, run } from "../support/results.js";

const game = (lines: string): string =>
  `${lines}\nplayer "Red" wants won\nplayer "Blue" wants not won\nask value = chance(won)`;

describe("seen by, among choices made at once", () => {
  const plan = (seer: string): string =>
    `rule plan(side) {\nsecret mine = choose(side, 1..2) seen by ${seer}\nreturn reveal(mine)\n}\n`;
  const TWO = 'r, b = plan("Red"), plan("Blue")\nwon = r == b';
  const LOOPED = 'xs = [plan(side) for side in ["Red", "Blue"]]\nwon = xs[1] == xs[2]';

  test.each([TWO, LOOPED])("is refused where a later chooser would see it: %j", async (lines) => {
    for (const engine of ["both", "exact", "simulate"] as const) {
      const error = await faultOf(game(plan('"Blue"') + lines), { engine });
      expect([error.line, error.reason]).toEqual([2, expect.stringContaining('seen by "Blue"')]);
    }
  });

  test.each([
    ["side", TWO],
    ["side", LOOPED],
    ['"Red"', TWO],
  ])("agrees with the reference when seen by %s: %j", async (seer, lines) => {
    const text = game(plan(seer) + lines);
    expect(goalOf(gameTreeOf(await scenarioOf(text), 100)!, 0)).toBeCloseTo(0.5, 8);
    expect((await run(text)).figures["value"]!.exact!.value).toBeCloseTo(0.5, 8);
  });
});

describe("a leak", () => {
  const GUESS = 'won = choose("Red", 1..2) == x';

  test.each([
    [`rule hide() {\nsecret v = d2\nreturn v\n}\nx = hide()\n${GUESS}`, 'the secret "v" of line 2'],
    [`rule more(v) {\nw = v + 1\nreturn w\n}\nsecret x = d2\ny = more(x)\n${GUESS}`, 'the secret "x" of line 5'],
  ])("does not offer to reveal a name that cannot be written there: %j", async (lines, reason) => {
    const { message } = await faultOf(game(lines));
    expect(message).toContain(reason);
    expect(message).not.toContain("on a line before");
  });

  test("blames the test that a choice stands under, and not its options", async () => {
    const { reason } = await faultOf(game('secret x = d2\nsecret won = x == 1 and choose("Red", 1..x + 1) == 1'));
    expect(reason).toContain("Whether this choice comes up");
  });
});

test("a name that is set only to show something is no slip", async () => {
  const text = (value: string): string => game(`secret plan = d3\n${value}\nwon = choose("Red", 1..3) == plan`);
  const slips = async (value: string): Promise<number> =>
    (await run(text(value))).warnings.filter((warning) => warning.includes("nothing reads")).length;
  expect(await slips("plans = reveal(plan == 2)")).toBe(0);
  expect(await slips('secret plans = plan > 1 seen by "Red"')).toBe(0);
  expect(await slips("plans = 2")).toBe(1);
});

test.each([
  ["r, b = ", ", choose(1..2)", "r"],
  ['r, b = choose("a, {b", [1, 2]), ', "  # last", "b"],
  ["secret plan = ", ' seen by "Red"', "plan"],
  ["if x { output a = ", " }", "a"],
  ["r, b = ", "", undefined],
  ["r, b = max(1, ", "), 2", undefined],
  ["r, b = 1, ", " + 1", undefined],
  ["x == ", "", undefined],
])("between %j and %j a choice sets %s", (before, after, name) => expect(nameSetBetween(before, after)).toBe(name));

describe("a player's section", () => {
  test("names choices made at once by what they set, and lists only the file's own names", async () => {
    const { players } = await run(
      game(
        'r, b = choose("Red", 1..2), choose("Blue", 1..2)\nn = sum([choose(side, 1..2) for side in ["Red", "Blue"]])\nwon = (r + b + n) mod 2 == 0',
      ),
    );
    const { secrecy, choices } = players!["Blue"]!;
    expect([secrecy!.own[0]!.name, secrecy!.unseen[0]!.name]).toEqual(["b", "r"]);
    const names = choices.flatMap(({ cards }) => cards.flatMap(({ knows, unseen = [] }) => [...knows, ...unseen]));
    expect(new Set(names)).toEqual(new Set(["r", "b", "side"]));
  });

  test("calls a sure win sure, no unplayed option never best, and leaves out a bystander", async () => {
    const result = await run(
      'secret x = d3\nwon = choose("Red", 1..3) == x\nplayer "Red" wants most won\nplayer "Blue" wants least won',
    );
    const { Red: red, Blue: blue } = result.players!;
    expect(red!.secrecy!.ifAllSeen).toEqual({ value: 1, fraction: "1" });
    expect(playerView("Red", red!, result).worth!.text).toContain("the goal would be 100%");
    const measured = [...measurementsOf(result).values()].map(({ name }) => name.what);
    expect(measured).toContain("Red's options that are never taken in the strategy found");
    expect([red!, blue!].map((player) => hasSection(player, result))).toEqual([true, false]);
  });
});

test("a trial tells each secret once, with all who know it", async () => {
  const text = game(
    'secret x = d6 seen by "Blue"\nsecret y = x + 1\nsecret y += x\nreveal x\nwon = choose("Red", 1..2) == y',
  );
  const { events } = await played(text, ["3"]);
  const told = events.filter(({ line }) => line < 5).map((event) => eventText(event, event.file).text);
  expect(told).toEqual([
    "d6 → 3",
    "Only Blue sees that “x” is 3.",
    "Only Blue sees that “y” is 4.",
    "Only Blue sees that “what is added to y” is 3.",
    "y = 7",
    "Revealed: “x” is 3.",
  ]);
});
