// The cells of a large sweep share one program, what it has worked out, and one search for faults.
import { expect, test } from "vitest";
import { analyse } from "../../src/browser.js";

const DUEL = `input red = 2 in 1..9
input blue = 2 in 1..9
input needs = 4 in 2..6
rule strike() { return if d6 >= needs then 1 else 0 }
r = red
b = blue
while r > 0 and b > 0 {
  if strike() == 1 { b -= 1 } else { r -= 1 }
}
ask wins = chance(b == 0)
`;

/** The chance of \`blue\` hits before \`red\` misses. */
const race = (red: number, blue: number, hit: number): number =>
  blue === 0 ? 1 : red === 0 ? 0 : hit * race(red, blue - 1, hit) + (1 - hit) * race(red - 1, blue, hit);

test("no cell takes another's odds, though a rule within it reads a swept number", async () => {
  const sweep = "sweep wins over red in 1..9, needs in 2..6";
  const { cases } = (await analyse(DUEL + sweep, { engine: "exact" })).questions[0];
  expect(cases).toHaveLength(45);
  for (const { inputs, figures } of cases)
    expect(figures.wins.exact.value).toBeCloseTo(race(inputs.red, 2, (7 - inputs.needs) / 6), 12);
});

test("a rare fault in one cell is met and placed, though no figure depends on it", async () => {
  const slip = "spoils = 6 / (if red == 7 and blue == 8 and b == 8 then 0 else 1)\n";
  const sweep = "sweep chance(d6 > red) over red in 1..9, blue in 1..9";
  await expect(analyse(DUEL + slip + sweep, { engine: "both", trials: 1 })).rejects.toThrow(/red = 7, blue = 8/);
});
