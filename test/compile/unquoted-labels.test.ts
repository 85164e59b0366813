import { expect, test } from "vitest";
import { faultOf, run } from "../support/results.js";

const SIDES = "red, blue = d6, d6\n";

test.each([
  ["a bag's tokens", "cup = bag(Red: 4, Blue: 4)\nask a = chance(draw(cup) == Red)"],
  ["tokens that are their own counts", "cup = bag(red: red, blue: blue)\nask a = chance(draw(cup) == red)"],
  ["tokens that are looked up", "cup = bag(Red: 4, Blue: 4)\nx = draw(cup)\nask a = mean(cup[Red])"],
  ["the arms of an if", "won = if red > blue then Red else Blue\nask a = chance(won == Red)"],
  ["one arm, beside a label", 'won = if red > blue then Red else "Blue"\nask a = chance(won != Red)'],
  ["a name's values", "if red > blue { won = Red } else { won = Blue }\nask a = chance(won == Blue)"],
  [
    "a rule's answers",
    "rule won(a, b) { if a > b { return RED } else { return BLUE } }\noutput x = won(red, blue) == RED",
  ],
  ["a die's faces", "first = d([Red, Blue])\nask a = chance(first in [Red] or first == Blue)"],
])("labels with no quotes are refused as %s", async (_, text) => {
  const fault = await faultOf(SIDES + text);
  expect(fault.line).toBe(2);
  expect(fault.message).toMatch(/put it in quotes each time: "(red|blue)"/i);
});

// Of the 36 throws, red is higher in 15 and level in 6.
test.each([
  ["labels in quotes", 'won = if red > blue then "Red" else "Blue"\nask a = chance(won == "Red")', "5/12"],
  ["names spelt as they were set", "top = if red > blue then red else blue\nask a = chance(top == red)", "7/12"],
  ["capitals that are also ranked", "top = if Red > Blue then Red else Blue\nask a = chance(top == Red)", "7/12"],
  ["capitals that are only matched", "ask a = chance(Red == Blue)", "1/6"],
  ["capitals that are never matched", "ask a = chance(max([Red, Blue]) == 1)", "1/36"],
  ["a copy of one name", "x = RED\nask a = chance(x == RED)", "1"],
])("%s still run", async (_, text, fraction) => {
  const { figures } = await run(SIDES + text, { engine: "exact" });
  expect(figures.a.exact.fraction).toBe(fraction);
});
