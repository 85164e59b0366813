// Games with secrets must be worth what a brute force over the reference finds. ODDSMITH_LONG=1 tries many more, and
// ODDSMITH_SEED picks other ones.
import { expect, test } from "vitest";
import { gameTreeOf, goalOf, scenarioOf } from "../support/brute-force.js";
import { KNOWN_SECRETS } from "../support/known-secrets.js";
import { secretGameFor } from "../support/random-secrets.js";
import { secretSlips } from "../support/secret-slips.js";

const [GAMES, PATHS] = process.env.ODDSMITH_LONG ? [2000, 120] : [30, 50];
const SEED = process.env.ODDSMITH_SEED ?? "1";

test.each(KNOWN_SECRETS)("%s", async (_, __, text) => {
  expect(await secretSlips(text, gameTreeOf(await scenarioOf(text), 1000)!)).toEqual([]);
});

test(`best play agrees with a brute force on ${GAMES} games`, { timeout: 3_600_000 }, async () => {
  let [games, mattering] = [0, 0];
  for (let at = 0; games < GAMES; at++) {
    const text = secretGameFor(`${SEED}/${at}`, PATHS);
    const tree = gameTreeOf(await scenarioOf(text), 5 * PATHS);
    const goal = tree && goalOf(tree, 0);
    if (!tree || goal === undefined) continue;
    games++;
    expect(await secretSlips(text, tree), text).toEqual([]);
    const open = text.replace(/^secret | seen by .*/gm, "");
    if (Math.abs(goalOf(gameTreeOf(await scenarioOf(open), 5 * PATHS)!, 0)! - goal) > 1e-6) mattering++;
  }
  // Games that are worth the same with their secrets open would prove little.
  expect(mattering).toBeGreaterThan(GAMES / 5);
});
