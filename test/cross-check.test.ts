import { afterEach, describe, expect, test, vi } from "vitest";
import { analyse } from "../src/browser.js";
import { gcd, quotient } from "../src/math/fraction.js";
import { wilson } from "../src/math/intervals.js";
import { Stream } from "../src/simulate/stream.js";

/** Tampers with the random numbers under the simulator. */
function plant(bias: (buffer: Uint16Array) => void) {
  // oxlint-disable-next-line unbound-method -- it is called with its own stream below.
  const refill = Stream.prototype.refill;
  vi.spyOn(Stream.prototype, "refill").mockImplementation(function (this: Stream) {
    refill.call(this);
    bias(this.buffer);
  });
}

afterEach(() => void vi.restoreAllMocks());

describe("planted biases are caught in a million trials", () => {
  const loaded = (every: number) => (buffer: Uint16Array) => {
    for (let at = 0; at < buffer.length; at += every) buffer[at] = 65_000;
  };
  const cases: [string, string, (buffer: Uint16Array) => void][] = [
    ["a d6 that shows 6 a third of a point too often", "output x = d6\nask six = chance(x == 6)", loaded(256)],
    [
      "a bag whose last token comes a third of a point too often",
      'cup = bag("Red": 9, "Blue": 5, "Black": 1)\noutput x = draw(cup)',
      loaded(256),
    ],
    [
      "a d100 that leans high, though no one face stands out",
      "output x = d100",
      (buffer) => buffer.forEach((n, at) => at % 64 === 0 && (buffer[at] = n | 0x8000)),
    ],
    [
      "two fair dice that match one time in a hundred too often",
      "output x = d6 - d6",
      (buffer) => buffer.forEach((n, at) => at % 200 === 0 && (buffer[at + 1] = n)),
    ],
    ["a bias that shows only in how often a given holds", "a = d6\noutput x = d2 given a == 6", loaded(128)],
  ];
  test.each(cases)("%s", async (_, source, bias) => {
    expect((await analyse(source)).outputs.x!.agree).toBe(true);
    plant(bias);
    const result = await analyse(source);
    expect(result.outputs.x!.agree).toBe(false);
    expect(Object.values(result.figures).filter(({ agree }) => agree !== false)).toEqual([]);
    expect(result.warnings.join()).toContain("disagree");
  });

  test("in the cells of a sweep", async () => {
    plant(loaded(64));
    const { questions } = await analyse("input n = 6 in 2..6\nask top = chance(d(n) == n)\nsweep top over n");
    expect(questions[0]!.kind === "sweep" && questions[0]!.cases.map(({ figures }) => figures.top!.agree)).toEqual(
      Array(5).fill(false),
    );
  });
});

test("95% intervals hold the true value about 95% of the time", async () => {
  const source =
    "x = 2d6\nask high = chance(x >= 10)\nask average = mean(x)\nask spread = sd(x)\nask ratio = mean(x) / chance(x >= 7)";
  const truth = { high: 1 / 6, average: 7, spread: Math.sqrt(35 / 6), ratio: 12 };
  const held = { high: 0, average: 0, spread: 0, ratio: 0 };
  for (let seed = 0; seed < 400; seed++) {
    const { figures } = await analyse(source, { seed, trials: 2000, engine: "simulate" });
    for (const name of ["high", "average", "spread", "ratio"] as const)
      held[name] += Number(
        figures[name]!.simulated!.low! <= truth[name] && truth[name] <= figures[name]!.simulated!.high!,
      );
  }
  // 380 are expected, with a deviation of 4.4.
  for (const count of Object.values(held)) expect(Math.abs(count - 380)).toBeLessThan(15);
});

test("a percentile's interval brackets it, and a mode has none", async () => {
  const { figures } = await analyse("ask middle = median(d1000)\nask usual = mode(2d6)", { trials: 10_000 });
  const { low, high } = figures.middle!.simulated!;
  // The median of 10,000 has a deviation of 5 faces.
  expect(high! - low!).toBeGreaterThan(12);
  expect(high! - low!).toBeLessThan(28);
  expect(figures.usual!.simulated).toEqual({ value: 7, low: null, high: null });
});

test("Wilson's interval matches Newcombe's worked example (1998)", () => {
  expect(wilson(81, 263).low).toBeCloseTo(0.2553, 4);
  expect(wilson(81, 263).high).toBeCloseTo(0.3662, 4);
});

test("long numbers are reduced and divided without loss", () => {
  const [common, a, b] = [7n ** 300n * 11n, 2n ** 900n * 5n, 3n ** 700n * 13n];
  expect(gcd(common * a, common * b)).toBe(common);
  expect(quotient(3n * 10n ** 400n, 4n * 10n ** 400n)).toBe(0.75);
  expect(quotient(1n, 10n ** 300n) / 1e-300).toBeCloseTo(1, 14);
});
