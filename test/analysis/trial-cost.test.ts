import { expect, test } from "vitest";
import { roundTrials } from "../../src/analysis/run/trial-cost.js";
import { summaryOf } from "../../src/cli/terminal/summary.js";
import { analyse, renderReport } from "../../src/index.js";
import { repeatCommand } from "../../src/report/sections/appendix.js";

/** Each turn is counted, though eight trials at once make light of it. The mean is 3.5 a turn. */
const long = (turns: number | string): string => `x = 0\nrepeat ${turns} { x += d6 }\nask average = mean(x)\n`;
const SIMULATED = { engine: "simulate", threads: 1 } as const;

test("a number of trials is rounded down to 1, 2 or 5 of a power of ten, and is 1,000 at least", () => {
  expect([0, 999, 1999.9, 2000, 49_999, 50_000, 999_999, 1e6].map(roundTrials)).toEqual([
    1000, 1000, 1000, 2000, 20_000, 50_000, 500_000, 1e6,
  ]);
});

test("cheap trials are not cut", async () => {
  const result = await analyse(long(3), SIMULATED);
  expect([result.trials, result.trialsCut]).toEqual([1_000_000, undefined]);
  expect(repeatCommand(result)).not.toContain("--trials");
});

test("dear trials are cut, and all that tells of the run gives the number that was played", async () => {
  const source = `${long(2000)}output high = x > 7000`;
  const result = await analyse(source, { engine: "simulate", threads: 2 });
  const { trials } = result;
  expect(trials).toBeLessThan(1_000_000);
  expect(result.outputs.high!.simulated!.rows.reduce((sum, { count }) => sum + count, 0)).toBe(trials);
  // The margin is that of so many trials: a d6 has a variance of 35/12.
  const { low, high } = result.figures.average!.simulated!;
  expect((high! - low!) / 2 / (1.96 * Math.sqrt((2000 * 35) / 12 / trials))).toBeCloseTo(1, 0);
  const said = `Simulated with ${trials.toLocaleString("en-GB")} trials`;
  expect(await summaryOf(result)).toContain(said);
  expect(await renderReport(result)).toContain(said);
  expect(repeatCommand(result)).toContain(`--trials ${trials}`);
  expect((await analyse(source, { ...SIMULATED, trials })).figures).toEqual(result.figures);
});

test("the whole run's cost counts, and each set-up goes by its own", async () => {
  const source = `input n = 600 in 1..600\n${long("n")}`;
  const sweep = "sweep average over n in [1, 2, 3, 4, 5, 6, 7, 8, 9, 600]";
  const result = await analyse(source + sweep, SIMULATED);
  // Alone, a million of these trials would be within the budget.
  expect(result.trials).toBeLessThanOrEqual(200_000);
  expect(result.trialsCut).toEqual({ fewest: result.trials, most: 1_000_000 });
  // With that flag, the short games would have fewer trials than they had.
  expect(repeatCommand(result)).not.toContain("--trials");
});

test("a number that is asked for is played, however dear", async () => {
  const result = await analyse(`${long(40_000)}output high = x > 0`, { ...SIMULATED, trials: 24_000 });
  expect([result.outputs.high!.simulated!.rows[0]!.count, result.trialsCut]).toEqual([24_000, undefined]);
});
