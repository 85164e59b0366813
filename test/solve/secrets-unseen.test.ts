// Changing a secret never changes the choice of a player who cannot know it, whether solved or practised.
import { describe, expect, test } from "vitest";
import { check } from "../../src/analysis/analyse.js";
import { storytellerOf } from "../../src/analysis/play.js";
import { hostWith, treeOf } from "../support/agreement.js";

const SEEDS = Array.from({ length: 25 }, (_, at) => `${at}`);
const GUESS = 'guess = choose("Blue", 1..3)';

/** In each, the first roll is a d3 that Blue cannot know, and would gain by knowing. */
const GAMES = [
  [
    "a choice made at once",
    `secret roll = d3 seen by "Red"\nspot, guess = choose("Red", [roll, roll]), choose("Blue", 1..3)`,
  ],
  ["a die that nobody sees", `secret spot = d3\n${GUESS}`],
  ["a die that the other player sees", `secret spot = d3 seen by "Red"\n${GUESS}`],
  ["a value worked out from a secret", `secret roll = d3\nsecret spot = roll mod 3 + 1\n${GUESS}`],
  ["a field", `unit = record(front: 1, rear: 1)\nsecret unit.rear = d3\n${GUESS}\nspot = unit.rear`],
  [
    "an item beside one's own",
    `hands = [1, 1]\nfor turn in 1..2 {\nsecret hands[turn] = d3 seen by ["Red", "Blue"][turn]\n}\n${GUESS}\nspot = hands[1]`,
  ],
  ["a viewer who is worked out", `turn = 1\nsecret spot = d3 seen by ["Red", "Blue"][turn]\n${GUESS}`],
  [
    "a rule called in secret",
    `rule hide() {\nroll = d3\nif roll == 1 { return 3 }\nreturn roll - 1\n}\nsecret spot = hide()\n${GUESS}`,
  ],
  ["a secret that is revealed just after", `secret spot = d3\n${GUESS}\nreveal spot`],
  ["a name that is set in secret again", `spot = 1\nreveal spot\nsecret spot = d3\n${GUESS}`],
  ["a running total", `secret spot = 0\nsecret spot += d3\n${GUESS}`],
  ["a second try", `secret spot = d3\nguess = 1\nrepeat 2 { ${GUESS} }`],
  ["a secret choice", `secret roll = d3 seen by "Red"\nsecret spot = choose("Red", [roll, roll])\n${GUESS}`],
] as const;

/** The seeds for which Blue's choices go by the first roll. */
async function swayed(lines: string, plays: string): Promise<string[]> {
  const text = `player "Red" wants not hit plays "${plays}"\nplayer "Blue" wants hit plays "${plays}"\n${lines}\nhit = guess == spot`;
  const tell = await storytellerOf(await check(treeOf(text), hostWith(""), { effort: 0.02 }), { seed: "1" });
  return SEEDS.filter((seed) => {
    const choices = ["1", "2", "3"].map((roll) => {
      const { events, fault } = tell({ seed, rolls: [roll] });
      const taken = events.filter(({ kind, what }) => kind === "choice" && what === "Blue").map(({ value }) => value);
      expect(fault).toBeUndefined();
      expect(taken).not.toEqual([]);
      return taken.join();
    });
    return new Set(choices).size > 1;
  });
}

describe.each(["Best", "Practised"])("%s", (plays) => {
  // Practice takes a second or so for each game, so only ODDSMITH_LONG=1 has it try them all.
  const games = GAMES.filter((_, at) => plays === "Best" || process.env.ODDSMITH_LONG || at % 5 === 0);
  test.each(games)("%s sways nobody, until it is open", async (_, lines) => {
    expect(await swayed(lines, plays)).toEqual([]);
    expect((await swayed(lines.replace(/secret | seen by .*/g, ""), plays)).length).toBeGreaterThan(SEEDS.length / 2);
  });
});
