// Each rule can fault in only one way, on one throw in many, so every engine must give the very same words and place.
import { expect, test, vi } from "vitest";
import { analyse, type OddsError } from "../../src/browser.js";
import { BACK_ENDS, playedBy } from "../support/back-ends.js";

vi.mock(import("../../src/simulate/wasm/generate.js"), async (original) =>
  (await import("../support/back-ends.js")).switchable(await original()),
);

const faultOf = (source: string, engine: "exact" | "simulate") =>
  analyse(`slip = d100 == 1\n${source}`, { engine, trials: 5000 }).then(
    () => undefined,
    (error: OddsError) => [error.message, error.line, error.column],
  );

test.each([
  ["output 7 / (1 - slip)", "divides 7 by zero"],
  ["output 7 / 2 / (1 - slip) > 1", "divides 7/2 by zero"],
  ["output 7 mod (1 - slip)", "divides 7 by zero"],
  ["output floor(7 / (1 - slip))", "divides 7 by zero"],
  ["output clamp(3, 2 + 9 * slip, 5)", "above the high end"],
  ['x = if slip then "Rout" else 2\noutput x + 1', 'the label "Rout"'],
  ["output (1 - 2 * slip)d6", "cannot be negative"],
  ["output (1 + slip / 2)d6", "must be a whole number"],
  ["output d(6 - 6 * slip)", "at least one face"],
  ["output d(6 - 5 * slip)!", "explode for ever"],
  ["output 3d6kh(1 - 2 * slip)", "cannot be negative"],
  ["output flip((1 + 2 * slip) / 2)", "this one is 3/2"],
  ["x = 0\nrepeat 1 - 2 * slip { x += 1 }\noutput x", "cannot be negative"],
  ["xs = [d6, d6]\noutput xs[2 + slip]", "Position 3 is outside"],
  ["xs = [d6, d6]\nxs[1 - slip] = 4\noutput sum(xs)", "Position 0 is outside"],
  ["output max([x for x in [1, 2] if not slip])", "empty list"],
  ["a, b = if slip then [1, 2, 3] else [1, 2]\noutput a + b", "2 names to set"],
  ["cup = bag(1: 1 - slip)\noutput draw(cup)", "it is empty"],
  ["deck = bag(1..52)\noutput len(draw(deck, 5 + 48 * slip))", "holds only 52"],
  ["deck = bag([record(n: 1), record(n: 2)])\nx = draw(deck, 1 + slip)\noutput draw(deck).n", "it is empty"],
  ["deck = bag([record(n: 1), record(n: 2)])\noutput len(draw(deck, 2 + slip))", "holds only 2"],
  ["deck = bag([record(n: 1), record(n: 2)])\noutput len(draw(deck, 1 - 2 * slip))", "cannot be negative"],
  // Lists that are equally long but for the slip.
  [
    "a, b, t = [1], [2], 0\nrepeat 3 {\na += [d2]\nif not slip { b += [1] }\nfor i in 1..len(a) { t += a[i] * b[i] }\n}\noutput t",
    "Position 2 is outside",
  ],
  [
    "a, b, t = [1], [2], 0\nrepeat 3 {\nfor i in 1..len(a) { t += a[i] * b[i] }\na += [d2]\nif slip { continue }\nb += [1]\n}\noutput t",
    "Position 2 is outside",
  ],
  [
    "a, b, c, t = [1], [2], [3], 0\nrepeat 4 {\nfor i in 1..len(a) { t += a[i] * b[i] }\na += [d2]\nb = c + [1]\nif not slip { c += [1] }\n}\noutput t",
    "Position 3 is outside",
  ],
  [
    "a, t = [1, 2], 0\nrepeat 3 {\nt += d2\nfor i in 1..len(a) {\nt += a[i]\nif slip { a = [x for x in a if x < 2] }\n}\n}\noutput t",
    "Position 2 is outside",
  ],
  ['cup = bag("a": 1, "b": 1)\ncup["a"] -= 2 * slip\noutput draw(cup)', "cannot be negative"],
  ['cup = bag("a": 1 - 2 * slip, "b": 1)\noutput draw(cup)', "cannot be negative"],
  ["table t(x) on x {\n1..3: 1\n5..6: 2\n}\noutput t(3 + slip)", "no row for 4"],
  ['table t(a) on d2 by a / 2 {\ncolumns: "1:1", "2:1"\n1..2: 1, 2\n}\noutput t(2 - slip)', "Odds of 1:2"],
])("both back ends word the fault in %j as the exact engine does", async (source, words) => {
  const wanted = await faultOf(source, "exact");
  expect(wanted?.[0]).toContain(words);
  for (const backEnd of BACK_ENDS)
    expect(await playedBy(backEnd, () => faultOf(source, "simulate"))).toEqual({
      result: wanted,
      inLanes: backEnd === "lanes",
    });
});

test.each(BACK_ENDS)("a loop that never ends is stopped in the %s", async (backEnd) => {
  const { result } = await playedBy(backEnd, () => faultOf("x = 0\nwhile slip { x = 1 - x }\noutput x", "simulate"));
  expect(result).toEqual([expect.stringContaining("this loop may never end"), 3, 1]);
});
