// Lists of dice that are thrown again, held to the reference on every path.
import { expect, test } from "vitest";
import { examined } from "../hunt/examine.js";

const THROWN = "sides = [2, 4, 3]\ndice = [d(n) for n in sides]\n";

test.each([
  `${THROWN}again = [if dice[i] > 1 then dice[i] else d(sides[i]) for i in 1..3]\noutput count(again >= 3)`,
  `${THROWN}t = 0\nfor i in 1..3 {\nif dice[i] == 3 { break }\nt += i * (dice[i] == 1) * d2\n}\noutput t`,
  `${THROWN}t = 0\nfor i in 1..2 { t += i * dice[i] + d2 }\noutput t`,
  `${THROWN}t = 0\nfor i in 2..3 { t += i * dice[i] + d2 }\noutput t`,
  "dice = [d3 for i in 1..3]\nkeep = max(dice)\ndice = [if x == keep then x else d3 for x in dice]\noutput sorted(dice)",
  "dice = [d3 for i in 1..3]\nlow = min(dice)\nmore = [d2 + x for x in dice if x > low]\noutput sorted(more)",
  "n = d3\noutput sorted([if i > n then 0 else d3 for i in 1..4 if i != n])",
])("%j", async (text) => {
  expect(await examined({ text, sheet: "", valid: true }, "1")).toBe("enumerated");
});

test("a loop that goes past the end of a list of dice still faults", async () => {
  const text = `${THROWN}t = 0\nfor i in 1..4 { t += dice[i] * d2 }\noutput t`;
  expect(await examined({ text, sheet: "", valid: true }, "1")).toBe("faulting");
});
