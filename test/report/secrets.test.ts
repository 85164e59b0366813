import { expect, test } from "vitest";
import { cellText } from "../../src/report/blocks.js";
import { exportedBlocks } from "../../src/report/export.js";
import { dieFor, facesFor, rollsFor } from "../../src/report/players/die.js";
import { mixedCard } from "../../src/report/players/mixes.js";
import { playerView } from "../../src/report/players/view.js";
import { figureTexts, momentText, shortFigureText } from "../../src/report/text/figures.js";
import { chanceText } from "../../src/report/text/numbers.js";
import { eventText } from "../../src/report/text/play.js";
import { roughNote } from "../../src/report/text/practice.js";
import { exactFigure, isProof, outputBasis } from "../../src/result/basis.js";
import type { PlayerResult, StrategyCard } from "../../src/result/players.js";
import type { FigureResult, Result } from "../../src/result/result.js";
import { run } from "../support/results.js";

/** Against an attack on the north p of the time, the defender allows min(1 − p, 3p). That is greatest at p = 1/4. */
const gates = (north = 3): string => `player "Attacker" wants most loot
player "Defender" wants least loot
gate, guard = choose("Attacker", ["North", "South"]), choose("Defender", ["North", "South"])
loot = if gate == guard then 0 else if gate == "North" then ${north} else 1
output loot`;

const solved = (text: string): Promise<Result> => run(text, { engine: "exact" });
const viewOf = (result: Result, name: string, changes: Partial<PlayerResult> = {}) => {
  const player = { ...result.players![name]!, ...changes };
  return playerView(name, player, { ...result, players: { ...result.players, [name]: player } });
};

test.each([
  [[[1 / 3, 2 / 3]], 6, 0],
  [[[0.3, 0.7]], 10, 0],
  [[[0.25, 0.75]], 20, 0],
  [[[3 / 8, 5 / 8]], 8, 0],
  [[[0.336, 0.664]], 6, 0.336 - 1 / 3],
  [[[0.437, 0.563]], 100, 0.003],
  // Thirds and quarters share only the d12.
  [[[1 / 3, 2 / 3], [0.25, 0.75], [1]], 12, 0],
])("the die for %j is a d%i", (mixes, sides, error) => {
  expect(dieFor(mixes)).toEqual({ sides, error: expect.closeTo(error, 9) as number });
});

test("every face is used once", () => {
  expect(facesFor([0.335, 0.334, 0.331], 100)).toEqual([34, 33, 33]);
  expect(rollsFor([1 / 2, 0.001, 1 / 3 - 0.001, 1 / 6], 6)).toEqual(["1–3", undefined, "4–5", "6"]);
});

test("a mix has a die, and is never called a tie", async () => {
  const result = await solved(gates());
  const view = viewOf(result, "Attacker");
  expect(view.choices[0]!.cards[0]!.sentences.slice(0, 2)).toEqual([
    "Each time, roll a d20: choose “North” on 1–5 (25.0%) or “South” on 6–20 (75.0%).",
    "Roll in secret, and afresh each time.",
  ]);
  expect(JSON.stringify(view)).not.toMatch(
    /\btie\b|never wrong|one way|as good as each|Never best|Not a real|all that has/,
  );
  // An even pick is met in the north, and gains 1 half the time. An attack that is seen is always met.
  expect(view.answer).toContain("Best play gives 0.75 and careless play 0.5, so good play is worth 0.25.");
  expect(view.worth!.text).toContain("would be 0, against 0.75 as written. So its secrecy is worth 0.75.");
  expect(view.knowledge).toContain("Choices that are made at once are made in secret");
  expect(view.trust).toContain("gains nothing");
  const table = exportedBlocks(result).find(({ name }) => name === "defender-line-3-positions");
  expect(table?.kind === "table" && table.rows[0]!.map(cellText)[0]).toBe("North on 1–15; South on 16–20");
});

test("an even mix is still a decision", async () => {
  expect(viewOf(await solved(gates(1)), "Attacker").answer).toMatch(/^Picking evenly at random does as well/);
});

test("an option that is left out is not called worse", async () => {
  const view = viewOf(
    await solved(`player "Scout" wants road != trap\nsecret trap = d3\nroad = choose(1..3)`),
    "Scout",
  );
  expect(view.choices[0]!.remarks.join(" ")).toMatch(/^Never taken in this strategy: .*may still be as good\.$/);
  expect(view.knowledge).toContain("It does not see “trap”. Never revealed: “trap”.");
  expect(view.worth!.text).toContain("against 66.7% as written. So seeing everything is worth 33.3 points.");
});

test("a row that hangs on what was revealed names it", async () => {
  const text = `player "Hunter" wants search == lair
secret lair = d2
secret rumour = if d3 <= 2 then lair else d2
reveal rumour
search = choose(1..2)`;
  const view = viewOf(await solved(text), "Hunter");
  expect(view.choices[0]!.cards[0]!.sentences.slice(0, 2)).toEqual([
    "When rumour was 1, choose 1.",
    "When rumour was 2, choose 2.",
  ]);
  expect(view.knowledge).toContain("It sees “rumour” only when revealed. Never revealed: “lair”.");
});

test("a secret made after the other side's last choice is worth nothing", async () => {
  const text = `player "Red" wants most score
player "Blue" wants least score
wall = choose("Blue", 1..2)
secret plan = choose("Red", 1..2)
more = choose("Red", 0..1)
score = plan + wall + more`;
  expect(viewOf(await solved(text), "Red").worth!.text).toMatch(/is worth nothing.*still has a choice to make\.$/);
});

test("an option that is rounded off the die is named", async () => {
  const positions = [{ values: [], best: ["Hold", "Bluff"], shares: [0.997, 0.003], times: 1 }];
  const card: StrategyCard = { knows: [], names: [], offPath: false, forced: false, times: 1, count: 1, positions };
  expect(mixedCard(card, "card", await solved(gates()), false).sentences).toEqual([
    "Each time, choose “Hold”.",
    "The rolls are rounded, and miss no share by more than 0.3 points. Rounding leaves “Bluff” off the die where the share is 0.3% or less.",
  ]);
});

test("a practised player who mixes is not said to have shown skill by a flat ladder", async () => {
  const result = await solved(gates());
  const rung = { value: 0.75, low: 0.72, high: 0.78 };
  const { secrecy } = result.players!.Attacker!;
  const practised: Partial<PlayerResult> = {
    best: null,
    ladder: [
      { ...rung, plays: "careless" },
      { ...rung, plays: "practised", games: 100 },
    ],
    practice: {
      because: "asked",
      sets: 4,
      games: 100,
      uses: "practised",
      learnt: true,
      mixes: true,
      climbing: false,
      testedBy: "opponents",
    },
  };
  const ifOpen = { value: 0.25, low: 0.21, high: 0.29 };
  const view = viewOf(result, "Attacker", { ...practised, secrecy: { ...secrecy!, ifOpen } });
  expect(view.answer).toMatch(/^Practice has not shown whether skill matters.*ladder may be flat/);
  // Margins of 0.03 and 0.04 make one of 0.05.
  expect(view.worth!.text).toContain("is worth about 0.5 (0.45 to 0.55).");
  expect(viewOf(result, "Attacker", { ...practised, secrecy: { ...secrecy!, ifOpen: null } }).worth!.text).toMatch(
    /could not be worked out\.$/,
  );
});

test("rough mixes show fewer digits, and prove nothing", async () => {
  // This blurs a chance by 0.3 points, and a number near 12 by 0.036.
  const roughness = 1e-4;
  const rough = (shows: FigureResult["shows"], value: number) => ({ ...exactFigure(shows, { value }), roughness });
  expect(shortFigureText(rough("chance", 0.48642))).toBe("about 49%");
  expect(shortFigureText(rough("chance", 0))).toBe("about 0%");
  expect(shortFigureText(rough("number", 12.3456))).toBe("about 12.3");
  expect(figureTexts([rough("chance", 0.4861), rough("chance", 0.4862)])).toEqual(["about 49%", "about 49%"]);
  expect(shortFigureText({ ...rough("chance", 0.48642), roughness: 1e-8 })).toBe("48.6%");

  const result = await solved(gates());
  const loot = { ...result.outputs.loot!, roughness: 1e-3 };
  expect(isProof(outputBasis(loot))).toBe(false);
  expect(chanceText(0.1875, outputBasis(loot), 2)).toBe("about 19%");
  expect(momentText(loot, "mean")).toMatch(/^about 0\.[78]$/);
  expect([roughNote(result), roughNote({ ...result, outputs: { loot } })]).toEqual([
    undefined,
    expect.stringContaining("not proved"),
  ]);

  const view = viewOf(result, "Attacker", {
    best: { value: 0.75432 },
    exploitable: { value: 0.002, low: 0.002, high: 0.002 },
  });
  expect(view.answer).toContain("Best play gives about 0.75 ");
  expect(view.trust).toMatch(/not proved.*would gain about 0\.002\./);
});

test("with secrets, a choice's worths are by what its player knows", () => {
  const options = [
    { option: "Left", worth: 0.25 },
    { option: "Right", worth: 0.75 },
  ];
  const event = { kind: "choice", file: "a", line: 1, what: "Red", value: "Right", shows: "chance", options } as const;
  expect(eventText(event, "a", undefined, true).text).toBe(
    "Red chooses Right. By what Red knows, the goal's chance is 25.0% with Left and 75.0% with Right.",
  );
});
