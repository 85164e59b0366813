// What an `armies` input can be, and how a list is read and written.
import { describe, expect, test } from "vitest";
import type { Result } from "../../src/index.js";
import { faultOn, fullLists, inWords, POWER, ROSTER, runOn, type Counts, type Roster } from "../support/army-lists.js";

const RED = 'input red = "Grunts" in armies(units.cost, 100)';
const ruled = (rule: string, start = "2 Spears"): string =>
  `rule legal(f) { return ${rule} }\ninput red = "${start}" in armies(units.cost, 85, legal)`;

function swept({ questions: [question] }: Result): string[] {
  return question?.kind === "sweep" ? question.cases.map(({ inputs }) => inputs["red"] as string) : [];
}

async function expectLists(roster: Roster, source: string, wanted: Counts[], inputs = {}): Promise<void> {
  expect(wanted.length).toBeGreaterThan(2);
  const found = swept(await runOn(roster, `${POWER}\n${source}`, { inputs }));
  expect(found.toSorted()).toEqual(wanted.map((counts) => inWords(roster, counts)).toSorted());
}

describe("the full lists are those found by brute force", () => {
  test.each<[string, string, (counts: Counts) => boolean]>([
    ["true", "Grunts", () => true],
    ['count(f == "Grunts") >= 2 * count(f == "Walker")', "Grunts", ([grunts, , , walkers]) => grunts! >= 2 * walkers!],
    ['count(f == "Spears") >= 2', "2 Spears", ([, spears]) => spears! >= 2],
    ["len(f) == 3", "3 Grunts", (counts) => counts.reduce((a, b) => a + b) === 3],
    ['count(f == "Bows") / len(f) <= 25%', "Grunts", (counts) => 4 * counts[2]! <= counts.reduce((a, b) => a + b)],
    ['f[1] == "Grunts"', "Grunts", ([grunts]) => grunts! > 0],
  ])("under the rule %s", (rule, start, legal) =>
    expectLists(ROSTER, `${ruled(rule, start)}\nsweep power over red`, fullLists(ROSTER, 85, legal)),
  );

  test("at costs that floats cannot hold", () => {
    const roster = ROSTER.map(([name, , power], row) => [name, [0.1, 0.2, 0.35, 0.7][row]!, power] as const);
    const source = 'input red = "7 Grunts" in armies(units.cost, 0.7)\nsweep power over red';
    return expectLists(roster, source, fullLists(roster, 0.7));
  });

  test("where the limit and the rule read inputs", () => {
    const source = `input size = 3 in 1..5\ninput cap = 2 in 0..2\npoints = 20 * size
rule legal(f) { return count(f == "Bows") <= cap }
input red = "Grunts" in armies(units.cost, points, legal)\nsweep power over red with cap = 1`;
    return expectLists(
      ROSTER,
      source,
      fullLists(ROSTER, 80, ([, , bows]) => bows! <= 1),
      { size: 4 },
    );
  });

  test("at a price that is set as an input's field", () => {
    const source = `input unit = "Walker" in units\n${RED}\nsweep power over red with unit.cost = 60`;
    return expectLists(ROSTER, source, fullLists(ROSTER.with(3, ["Walker", 60, 13]), 100));
  });
});

describe("a list in words", () => {
  const ODD: Roster = [
    ["Guards", 10, 1],
    ["Old", 10, 10],
    ["Guards, Old", 10, 100],
    ["Pounder", 10, 1000],
    ["2 Pounder", 10, 10_000],
    ["Levy (bow, sling)", 10, 100_000],
  ];
  const IRREGULAR: Roster = [
    ["Spearmen", 10, 1],
    ["Battery", 10, 10],
  ];

  test.each<[Roster, string, string, number]>([
    [ROSTER, "walker, 2 GRUNTS", "2 Grunts, Walker", 17],
    [ROSTER, "2 Walkers; 1 grunt", "Grunts, 2 Walker", 28],
    [ROSTER, "Bows x2, Bows, 0 Spears", "3 Bows", 18],
    [IRREGULAR, "Spearman, 2 batteries", "Spearmen, 2 Battery", 21],
    [ODD, "2 guards, old", "2 Guards, Old", 200],
    [ODD, "Old, Guards", "1 × Guards, 1 × Old", 11],
    [ODD, "2 Pounder", "2 Pounder", 10_000],
    [ODD, "3 2 Pounder", "3 × 2 Pounder", 30_000],
    [ODD, "Pounder, Pounder", "2 × Pounder", 2000],
    [ODD, "2 Levy (bow, sling), Old", "Old, 2 Levy (bow, sling)", 200_010],
  ])("%# is read, and written so that it reads back", async (roster, typed, shown, power) => {
    const source = `input red = "${roster[0]![0]}" in armies(units.cost, 100)\n${POWER}`;
    for (const red of [typed, shown]) {
      const { inputs, figures, warnings } = await runOn(roster, source, { inputs: { red } });
      expect([inputs["red"], figures["power"]?.exact?.value, warnings]).toEqual([shown, power, []]);
    }
  });

  test("is set by with, and listed in a sweep", async () => {
    const result = await runOn(
      ROSTER,
      `${RED}\n${POWER}\nask other = power with red = "2 Walkers"\nsweep power over red in ["bows, 2 grunts", "Spears"]`,
    );
    expect(result.figures["other"]?.exact?.value).toBe(26);
    expect(swept(result)).toEqual(["2 Grunts, Bows", "Spears"]);
  });

  test("is not guessed at where a plural could be read in two ways", async () => {
    const source = `input red = "2 Pounders" in armies(units.cost, 100)\n${POWER}`;
    expect(await faultOn(ODD, source)).toContain('no record called "Pounders"');
  });
});

describe("a fault says why", () => {
  test.each([
    [RED, "3 Walker", "it costs 120, and the limit is 100"],
    [RED, "2 Waker", 'Did you mean "Walker"?'],
    [RED, "-2 Grunts", 'write a count as in "2 Grunts"'],
    [RED, "1.5 Grunts", 'write a count as in "2 Grunts"'],
    [RED, "2 Grunts and 2 Bows", "Put commas between the units"],
    [ruled('len(f) <= 5 and count(f == "Spears") >= 2'), "Spears", 'as it needs count(f == "Spears") >= 2'],
    [ruled("len(red) <= 5"), "Spears", 'The rule "legal" reads red'],
    [ruled("len(f) <= d6"), "Spears", "cannot hang on chance"],
    [RED.replace("100", "5"), "Grunts", "5 points buy no unit at all"],
    [RED.replace("100", "50..100"), "Grunts", "An army's limit is a number"],
    [RED.replace("units.cost", "units"), "Grunts", "needs a sheet and its column of prices"],
    [RED.replace("cost", "cots"), "Grunts", 'Did you mean "cost"?'],
    [`${RED}\nsweep power over red in ["Bows", "5 Bows"]`, "Grunts", "it costs 125"],
    [`${RED}\nsweep power over red in ["Bows, Grunts", "Grunts, Bows"]`, "Grunts", "listed twice"],
  ])("%s, set to %s", async (source, red, said) => {
    expect(await faultOn(ROSTER, `${POWER}\n${source}`, { inputs: { red } })).toContain(said);
  });

  test.each([
    [0, 'row 4 holds "0"'],
    [-5, 'row 4 holds "-5"'],
    ["", "row 4 is empty"],
    ["free", 'row 4 holds "free"'],
  ])("a cost of %j", async (cost, said) => {
    const message = await faultOn(ROSTER.with(2, ["Bows", cost, 6]), `${RED}\n${POWER}`);
    expect(message).toContain("Every unit needs a price above 0");
    expect(message).toContain(said);
  });
});
