import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { analyseFile } from "../../src/index.js";

const ROSTER = join(import.meta.dirname, "..", "bench", "armies", "fair.odds");

async function twentySeeds(dice) {
  const found = [];
  for (let seed = 1; seed <= 20; seed++) {
    const options = {
      inputs: { knight_dice: dice },
      seed: `${seed}`,
      engine: "simulate",
      effort: 0.01,
      trials: 10_000,
      threads: 1,
    };
    found.push((await analyseFile(ROSTER, options)).questions[0]);
  }
  return found;
}

describe("a search under noise", { timeout: 600_000 }, () => {
  it("accuses a fair roster in at most one seed of twenty", async () => {
    const accused = (await twentySeeds(12)).filter(
      ({ prices, before, pairs }) =>
        pairs.length > 0 ||
        Object.values(prices).some(({ was, now }) => was !== now) ||
        before.sides.some(({ dominant, units }) => dominant || Object.values(units).some(({ taken }) => taken)),
    );
    expect(accused.length).toBeLessThanOrEqual(1);
  });

  it("finds a unit that is 20% too cheap in at least nineteen", async () => {
    // Fifteen dice at 5 points each.
    const found = (await twentySeeds(15)).filter(
      ({ prices: { Knights } }) => Knights.now > 60 && Knights.worth.low <= 75 && Knights.worth.high >= 75,
    );
    expect(found.length).toBeGreaterThanOrEqual(19);
  });
});
