// The reference's account of who sees what, and the brute force that rests on it, against values known or worked out by hand.
import { expect, test } from "vitest";
import { gameTreeOf, goalOf, scenarioOf } from "../support/brute-force.js";
import { KNOWN_SECRETS } from "../support/known-secrets.js";

test.each(KNOWN_SECRETS)("%s", async (_, value, text) => {
  expect(goalOf(gameTreeOf(await scenarioOf(text), 1000)!, 0)).toBeCloseTo(value, 8);
});

test("a careless player picks evenly, and the other makes the most of it", async () => {
  const text = `player "Red" wants most x\nplayer "Blue" wants least x
a, b = choose("Red", 1..2), choose("Blue", 1..2)\nx = [[3, 0], [0, 1]][a][b]`;
  const tree = gameTreeOf(await scenarioOf(text), 10)!;
  expect(goalOf(tree, 0)).toBeCloseTo(3 / 4, 8);
  expect(goalOf(tree, 0, 0)).toBeCloseTo(1 / 2, 8);
  expect(goalOf(tree, 1, 1)).toBeCloseTo(3 / 2, 8);
});

test("goals that are not opposed have no value", async () => {
  const text = 'player "Red" wants most x\nplayer "Blue" wants most x\nx = choose("Red", 1..2) * choose("Blue", 1..2)';
  expect(goalOf(gameTreeOf(await scenarioOf(text), 10)!, 0)).toBeUndefined();
});
