import { describe, expect, it } from "vitest";
import { faultOn, fullLists, inWords, POWER, ROSTER, runOn, total, type Roster } from "../support/army-lists.js";

const DUEL = `a, b = strength(red), strength(blue)
ask wins = chance(flip(a * a / (a * a + b * b)))`;
const sides = (limit: string): string =>
  ["red", "blue"].map((side) => `input ${side} = "4 Grunts" in armies(units.cost, ${limit})`).join("\n");
const SUM = "rule strength(force) { return sum([u.power for u in force]) }";

describe("lists that hang on another searched input", () => {
  it("are those of each value of a rule's input", async () => {
    const { questions } = await runOn(
      ROSTER,
      `input cap = 2 in 0..2
rule legal(force) { return count(force == "Walker") <= cap }
input red = "Grunts" in armies(units.cost, 100, legal)
${POWER}
find best red, cap for power given cap == 0`,
    );
    const most = Math.max(...fullLists(ROSTER, 100, (counts) => counts[3] === 0).map((each) => total(ROSTER, each, 2)));
    expect(questions[0].best[0].figures.power.exact.value).toBe(most);
  });

  it("are those of each limit, however it is worked out", async () => {
    const { questions } = await runOn(
      ROSTER,
      `input half = 50 in 10..50 step 10
limit = 2 * half
input red = "Grunts" in armies(units.cost, limit)
${POWER}
find best red, half for power given half <= 20`,
    );
    expect(questions[0].best[0].inputs).toEqual({ red: "Walker", half: 20 });
  });

  it("refuses a setting under which a fixed army is over its limit", async () => {
    const source = `input points = 100 in 20..100 step 10
input red = "5 Grunts" in armies(units.cost, points)
${POWER}
find best points for least power`;
    expect(await faultOn(ROSTER, source)).toMatch(/it costs 50, and the limit is [234]0/);
  });
});

it("sets a limit before the army that it limits, whichever is declared first", async () => {
  const source = `input red = "Grunts" in armies(units.cost, limit)\ninput limit = 100\n${POWER}`;
  const { figures } = await runOn(ROSTER, source, { inputs: { red: "12 Grunts", limit: 120 } });
  expect(figures.power.exact.value).toBe(24);
});

it("sets only full lists within the limit against a unit that is never taken", async () => {
  const source = `${SUM}\n${sides("90")}\n${DUEL}\nmetagame wins over red, blue`;
  const { questions } = await runOn(ROSTER, source, { engine: "simulate", effort: 0.01, trials: 2000 });
  const full = fullLists(ROSTER, 90).map((counts) => inWords(ROSTER, counts));
  const others = Object.values(questions[0].sides[0].units).filter(({ share, otherwise }) => share === 0 && otherwise);
  expect(others.length).toBeGreaterThan(0);
  for (const { otherwise } of others) expect(full).toContain(otherwise.list);
});

it("measures worth where the rule fixes the number of units", async () => {
  const source = `${SUM}\nrule legal(force) { return len(force) in 3..4 }\n${sides("100, legal")}\n${DUEL}
price units.cost in 5..90 for wins over red, blue`;
  const { prices } = (await runOn(ROSTER, source, { effort: 0.02 })).questions[0];
  expect(prices.Walker.worth.value).toBeGreaterThan(prices.Bows.worth.value);
  expect(prices.Bows.worth.value).toBeGreaterThan(prices.Spears.worth.value);
});

it("finds units that are good only together, names no other pair, and does not make them cheaper", async () => {
  const roster: Roster = [
    ["Grunts", 10, 2],
    ["Spears", 20, 4],
    ["Bows", 25, 5],
    ["Spotter", 30, 1],
    ["Mortar", 40, 2],
  ];
  const source = `rule strength(f) { return sum([u.power for u in f]) + 16 * min(count(f == "Spotter"), count(f == "Mortar")) }
${sides("210")}\n${DUEL}\nprice units.cost in 5..90 step 5 for wins over red, blue`;
  const { pairs, before, prices } = (await runOn(roster, source, { effort: 0.05 })).questions[0];
  expect(pairs.map(({ units }) => units)).toEqual([["Spotter", "Mortar"]]);
  expect(before.sides[0].mix.map(({ value }) => value)).toEqual(["3 Spotter, 3 Mortar"]);
  expect([prices.Spotter.now >= 30, prices.Mortar.now >= 40]).toEqual([true, true]);
});

it("searches with practised players", async () => {
  const source = `${SUM}\n${sides("40")}
player "Red" wants won plays "Practised"
won = strength(red) + (if choose(["Bold", "Safe"]) == "Bold" then d12 else 1) > strength(blue) + d12
ask wins = chance(won)
find best red for wins`;
  const { best } = (await runOn(ROSTER, source, { engine: "both", effort: 0.01, trials: 4000 })).questions[0];
  expect(best[0].inputs.red).toBe("Walker");
  // Bold, with a lead of 5, loses only where Blue's die is 5 or more above Red's: 28 throws of 144.
  expect(best[0].figures.wins.simulated.value).toBeCloseTo(116 / 144, 1);
});
