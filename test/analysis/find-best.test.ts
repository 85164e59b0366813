// `find best`, against trying every setting.
import { expect, test } from "vitest";
import type { Result } from "../../src/index.js";
import { faultOn, fullLists, inWords, POWER, ROSTER, runOn, total } from "../support/army-lists.js";

type Scored = readonly [inputs: Record<string, unknown>, score: number];

const RED = 'input red = "Grunts" in armies(units.cost, 85)';
const LISTS = fullLists(ROSTER, 85);

/** Settings that tie may come in any order, so each is checked by its own score. */
function expectRanked({ questions: [found] }: Result, all: readonly Scored[], sign = 1): void {
  if (found?.kind !== "best") throw new Error("There is no find best here.");
  const scores = all.map(([, score]) => score).toSorted((a, b) => sign * (b - a));
  const scoreOf = new Map(all.map(([inputs, score]) => [JSON.stringify(inputs), score]));
  expect([found.complete, found.tried]).toEqual([true, all.length]);
  expect(new Set(found.best.map(({ inputs }) => JSON.stringify(inputs))).size).toBe(Math.min(10, all.length));
  found.best.forEach(({ inputs, figures, rank }, at) => {
    expect(scoreOf.get(JSON.stringify(inputs))).toBe(scores[at]);
    expect(Object.values(figures)[0]?.exact?.value).toBeCloseTo(scores[at]!, 10);
    expect(rank).toBe(scores.indexOf(scores[at]!) + 1);
  });
}

const byPower = (lists = LISTS): Scored[] =>
  lists.map((each) => [{ red: inWords(ROSTER, each) }, total(ROSTER, each, 2)]);

test.each([
  ["power", 1],
  ["least power", -1],
])("lists are ranked for %s, and ties share a rank", async (goal, sign) => {
  expectRanked(await runOn(ROSTER, `${RED}\n${POWER}\nfind best red for ${goal}`), byPower(), sign);
});

test("given leaves lists out", async () => {
  const result = await runOn(ROSTER, `${RED}\n${POWER}\nfind best red for power given "Walker" not in red`);
  expectRanked(result, byPower(LISTS.filter(([, , , walkers]) => walkers === 0)));
});

test("with moves the limit, even below the list that the file starts with", async () => {
  const source = `input points = 85 in 20..85\ninput red = "2 Walker" in armies(units.cost, points)\n${POWER}`;
  expectRanked(
    await runOn(ROSTER, `${source}\nfind best red for power with points = 50`),
    byPower(fullLists(ROSTER, 50)),
  );
});

test("an army is searched together with a label and a number", async () => {
  const source = `${RED}\ninput order = "Hold" in ["Hold", "Charge"]\ninput drums = 0 in 0..2
each = if order == "Charge" then 2 * count(red == "Spears") else count(red == "Bows")
ask harm = mean(sum([u.power for u in red]) + each * drums - 3 * drums)\nfind best red, order, drums for harm`;
  const all = LISTS.flatMap((counts) =>
    ["Hold", "Charge"].flatMap((order) =>
      [0, 1, 2].map((drums): Scored => [
        { red: inWords(ROSTER, counts), order, drums },
        total(ROSTER, counts, 2) + ((order === "Charge" ? 2 * counts[1]! : counts[2]!) - 3) * drums,
      ]),
    ),
  );
  expectRanked(await runOn(ROSTER, source), all);
});

test("units that are good only together are found together", async () => {
  const roster = [...ROSTER, ["Gun", 20, 0], ["Spotter", 10, 0]] as const;
  const source = `${RED}\nteams = min(count(red == "Gun"), count(red == "Spotter"))
ask harm = mean(sum([u.power for u in red]) + teams * 2d10)\nfind best red for harm`;
  const all = fullLists(roster, 85).map((counts): Scored => [
    { red: inWords(roster, counts) },
    total(roster, counts, 2) + 11 * Math.min(counts[4]!, counts[5]!),
  ]);
  expectRanked(await runOn(roster, source), all);
});

test.each([
  ["find best red for power given len(red) > 20", "No combination of inputs meets"],
  ["find best red, red for power", "red is set twice"],
  ["find best red", "find best red for wins"],
  ["find best red for power over red", "takes no over"],
])("%s is refused", async (question, said) => {
  expect(await faultOn(ROSTER, `${RED}\n${POWER}\n${question}`)).toContain(said);
});

test("a few simulated settings all go to the finals, however seldom their figure is counted", async () => {
  const rules = "input sides = 4 in [4, 12, 8]\nx = d(sides)\n";
  const options = { engine: "simulate", trials: 40_000 } as const;
  const { questions } = await runOn(
    ROSTER,
    `${rules}ask top = mean(x given d100 == 1)\nfind best sides for top`,
    options,
  );
  expect(questions[0]).toMatchObject({ complete: true, best: [12, 8, 4].map((sides) => ({ inputs: { sides } })) });
  await expect(
    runOn(ROSTER, `${rules}ask top = mean(x given x > 12)\nfind best sides for top`, options),
  ).rejects.toThrow("had none in any setting");
});
