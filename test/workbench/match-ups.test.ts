import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { analyseFile } from "../../src/index.js";
import { makeSource } from "../../src/source/span.js";
import { parseFile } from "../../src/syntax/parse.js";
import { rulesOf, troubleWith } from "../../src/workbench/match-ups/analysis.js";
import { formIn, withForm, withoutForm } from "../../src/workbench/match-ups/form.js";
import { ALWAYS, EXAMPLE, guessed, needOf, stepOf } from "../../src/workbench/match-ups/guess.js";
import { gridOf } from "../../src/workbench/match-ups/placing.js";
import { unusedKeywords } from "../../src/workbench/match-ups/sheets.js";
import { csvOf } from "../../src/workbench/sheets/grid.js";
import { folderWith } from "../support/command.js";

const grid = (text: string) => {
  const [headings, ...rows] = text.split("\n").map((line) => line.split("|"));
  return { headings, rows };
};
const SHEETS = {
  attacker: grid(`Weapon|A|BS|S|AP|D|Pts|Keywords
Rifle|2|3+|4|-1|1|10|Rapid Fire 1
Flamer|D6|N/A|5|0|1|15|Torrent
Cannon|1|4+|9|-3|D6|40|Heavy, Lethal Hits, Sustained Hits D3`),
  target: grid(`Target|T|Sv|Invuln|W|Models|Points
Guard|3|5+|-|1|10|60
Elite|5|2+|4+|3|2|100
Beast|8|-|-|8|1|120`),
};
const FILES = { attacker: "attackers.csv", target: "targets.csv" };
const keyword = (name: string) => ({ of: "attacker", column: "Keywords", keyword: name });

async function run(form, inputs = {}, sheets = SHEETS) {
  expect(troubleWith(form, sheets)).toBeUndefined();
  const files = { "attackers.csv": csvOf(sheets.attacker), "targets.csv": csvOf(sheets.target) };
  const folder = folderWith({ ...files, "a.odds": withForm(rulesOf(form, sheets), form) });
  const result = await analyseFile(join(folder, "a.odds"), { engine: "exact", threads: 1, inputs });
  expect(result.warnings).toEqual([]);
  return result;
}

async function damage(change, attacker, target, more = {}) {
  const form = guessed(FILES, SHEETS);
  change(form);
  return (await run(form, { attacker, target, ...more })).figures.average_damage.exact.value;
}

it.each([false, true])("every input, output, figure and question has a caption, where fight is %s", (fight) => {
  const sheets = { attacker: EXAMPLE, target: EXAMPLE };
  const form = { ...guessed({ attacker: "units.csv" }, sheets), fight };
  form.dice.tweaks.push({ is: "modifier", sign: "+", amount: "1", when: "Charging", unless: false });
  const rules = rulesOf(form, sheets);
  const shown = parseFile(makeSource("", rules))
    .items.filter(({ kind }) => ["input", "output", "ask", "question"].includes(kind))
    .map((item) => item.question ?? item);
  expect(shown.length).toBeGreaterThan(8);
  expect(shown.filter(({ caption }) => !caption)).toEqual([]);
  expect(withoutForm(withForm(rules, form))).toBe(rules);
});

describe("the guessed form", () => {
  it("gives every pair the damage that is worked out by hand", async () => {
    const { cases } = (await run(guessed(FILES, SHEETS))).questions[0];
    const found = Object.fromEntries(
      cases.map(({ inputs, figures }) => [`${inputs.attacker} ${inputs.target}`, figures.average_damage.exact.value]),
    );
    // Attacks, then the chances to hit, to wound and of a failed save, then the damage that is not wasted.
    const wanted = {
      "Rifle Guard": 2 * (4 / 6) * (4 / 6) * (5 / 6),
      "Rifle Elite": 2 * (4 / 6) * (2 / 6) * (2 / 6),
      "Rifle Beast": 2 * (4 / 6) * (1 / 6),
      "Flamer Guard": 3.5 * (4 / 6) * (4 / 6),
      "Flamer Elite": 3.5 * (3 / 6) * (1 / 6),
      "Flamer Beast": 3.5 * (2 / 6),
      "Cannon Guard": (3 / 6) * (5 / 6),
      "Cannon Elite": (3 / 6) * (4 / 6) * (3 / 6) * (15 / 6),
      "Cannon Beast": (3 / 6) * (4 / 6) * 3.5,
    };
    expect(Object.keys(found)).toEqual(Object.keys(wanted));
    for (const [pair, value] of Object.entries(wanted)) expect(found[pair], pair).toBeCloseTo(value, 12);
  });

  it("gives kills and value for the points", async () => {
    const { figures } = await run(guessed(FILES, SHEETS), { attacker: "Cannon", target: "Elite" });
    expect(figures.average_kills.exact.value).toBeCloseTo((1 / 6) * (4 / 6), 12);
    expect(figures.value.exact.value).toBeCloseTo((((1 / 6) * 2.5) / 6) * 100 * (100 / 40), 12);
  });

  it("takes columns in which no row has a number", async () => {
    const roster = grid("Unit|Attacks|To hit|Save|Invuln|AP\nLevy|3|5+|-|-|\nGuard|2|4+|-||");
    const sheets = { attacker: roster, target: roster };
    const { figures } = await run(guessed({ attacker: "attackers.csv" }, sheets), {}, sheets);
    expect(figures.average_damage.exact.value).toBe(1);
  });

  it("lists the keywords that no step uses", () => {
    const form = guessed(FILES, SHEETS);
    form.dice.tweaks.push({ ...ALWAYS, is: "modifier", sign: "+", amount: keyword("Rapid Fire") });
    expect(unusedKeywords(form, SHEETS)).toEqual(["Heavy", "Lethal Hits", "Sustained Hits", "Torrent"]);
    expect(rulesOf(form, SHEETS)).toContain("Torrent");
    expect(rulesOf(guessed(FILES, SHEETS), SHEETS)).not.toContain("Torrent");
  });
});

describe("a step", () => {
  const rifle = (hit: number) => 2 * hit * (4 / 6) * (5 / 6);
  const natural = { ...ALWAYS, is: "natural", way: ">=", face: "6", amount: "1" };
  const onHit =
    (...tweaks) =>
    (form) =>
      form.steps[0].tweaks.push(...tweaks);

  it.each([
    ["rerolls failures", [{ is: "reroll", what: "failures", amount: "1" }], 8 / 9],
    ["rerolls ones", [{ is: "reroll", what: "low", amount: "1" }], 4 / 6 + 4 / 36],
    ["rerolls successes", [{ is: "reroll", what: "successes", amount: "1" }], 4 / 9],
    ["takes a modifier", [{ is: "modifier", sign: "-", amount: "2" }], 2 / 6],
    [
      "always fails on a 1",
      [
        { is: "modifier", sign: "+", amount: "3" },
        { ...natural, way: "<=", face: "1", effect: "fails" },
      ],
      5 / 6,
    ],
    [
      "always succeeds on a 6",
      [
        { is: "modifier", sign: "-", amount: "5" },
        { ...natural, effect: "succeeds" },
      ],
      1 / 6,
    ],
    ["scores more on a 6", [{ ...natural, effect: "scores more", amount: "2" }], 1],
    [
      "ignores a keyword that the attacker lacks",
      [{ is: "modifier", sign: "+", amount: "1", when: keyword("Heavy") }],
      4 / 6,
    ],
    ["goes by its absence", [{ is: "modifier", sign: "+", amount: "1", when: keyword("Heavy"), unless: true }], 5 / 6],
  ])("%s", async (_, tweaks, hit) => {
    const all = tweaks.map((tweak) => ({ ...ALWAYS, ...tweak }));
    expect(await damage(onHit(...all), "Rifle", "Guard")).toBeCloseTo(rifle(hit), 12);
  });

  it("changes under a switch", async () => {
    const cover = onHit({ is: "modifier", sign: "-", amount: "1", when: "In cover", unless: false });
    expect(await damage(cover, "Rifle", "Guard")).toBeCloseTo(rifle(4 / 6), 12);
    expect(await damage(cover, "Rifle", "Guard", { in_cover: true })).toBeCloseTo(rifle(3 / 6), 12);
  });

  it("skips the next step, or all that follow", async () => {
    const skip = (effect) => onHit({ ...natural, effect });
    expect(await damage(skip("skips the next step"), "Rifle", "Elite")).toBeCloseTo(2 * (1 / 6 + 3 / 18) * (2 / 6), 12);
    expect(await damage(skip("skips every later step"), "Rifle", "Elite")).toBeCloseTo(2 * (1 / 6 + 3 / 54), 12);
  });

  it("reads a keyword's rating, as a number or as dice", async () => {
    const rapid = (form) =>
      form.dice.tweaks.push({ ...ALWAYS, is: "modifier", sign: "+", amount: keyword("Rapid Fire") });
    expect(await damage(rapid, "Rifle", "Guard")).toBeCloseTo(1.5 * rifle(4 / 6), 12);
    const sustained = onHit({ ...natural, effect: "scores more", amount: keyword("Sustained Hits") });
    expect(await damage(sustained, "Cannon", "Guard")).toBeCloseTo((3 / 6 + 2 / 6) * (5 / 6), 12);
  });

  const only =
    (need, more = {}) =>
    (form) =>
      (form.steps = [{ ...stepOf("Hit", "attacker", need), ...more }]);
  const toughness = { of: "target", column: "T" };

  it.each([
    ["rolls under", only({ is: "amount", amount: toughness, blank: "fails" }, { way: "<=", die: "d10" }), 3 / 10],
    ["rolls two dice", only({ is: "amount", amount: "8+", blank: "fails" }, { die: "2D6" }), 15 / 36],
    // One d6 is at least 4 above another in 3 throws of 36, and at least 3 above in 6.
    ["is opposed", only({ is: "opposed", theirs: toughness, ties: "fails" }), 3 / 36],
    ["wins ties", only({ is: "opposed", theirs: toughness, ties: "succeeds" }), 6 / 36],
    ["goes by a difference", only(needOf("difference", SHEETS, "attacker")), 4 / 6],
    [
      "goes by a chart",
      only({
        ...needOf("chart", SHEETS, "attacker"),
        cells: [
          ["", "1-2", "3+"],
          ["1-3", "2", "-"],
          ["4-5", "3+", "6+"],
        ],
      }),
      1 / 6,
    ],
  ])("%s", async (_, change, chance) => {
    expect(await damage(change, "Rifle", "Guard")).toBeCloseTo(2 * chance, 12);
  });
});

describe("damage", () => {
  const twoHitsOf = (amount, more) => (form) => {
    form.steps = [];
    Object.assign(form.damage, { amount, ...more });
  };

  it.each([
    ["is lost beyond a model's wounds", twoHitsOf("2", {}), 3],
    ["spills over", twoHitsOf("2", { spills: true }), 4],
    ["stops when the target is destroyed", twoHitsOf("5", { spills: true }), 6],
    ["does not where the models are endless", twoHitsOf("5", { spills: true, models: null }), 10],
    [
      "is rerolled",
      twoHitsOf("D3", { spills: true, tweaks: [{ ...ALWAYS, is: "reroll", what: "low", amount: "1" }] }),
      14 / 3,
    ],
    ["has a floor", twoHitsOf("1", { tweaks: [{ ...ALWAYS, is: "modifier", sign: "-", amount: "1" }] }), 2],
  ])("%s", async (_, change, wanted) => {
    expect(await damage(change, "Rifle", "Elite")).toBeCloseTo(wanted, 12);
  });
});

it("fights to the finish, and prices like units alike", async () => {
  const roster = grid("Unit|Cost|To hit\nLevy|4|5+\nGuard|4|4+\nOld guard|2|4+");
  const form = { ...guessed({ attacker: "attackers.csv" }, { attacker: roster, target: roster }), fight: true };
  const result = await run(form, { attacker: "Guard", target: "Levy" }, { attacker: roster, target: roster });
  // In a round the Guard alone hit a third of the time, both a sixth, and neither a third.
  const undecided = (1 / 3) ** 12;
  expect(result.figures.wins.exact.value).toBeCloseTo(
    ((1 / 3 + 1 / 12) / (2 / 3)) * (1 - undecided) + undecided / 2,
    12,
  );
  const { prices } = result.questions[1];
  expect(prices["Old guard"].now).toBe(prices.Guard.now);
});

describe("the stored form", () => {
  const sheets = { attacker: EXAMPLE, target: EXAMPLE };
  const form = guessed({ attacker: "attackers.csv" }, sheets);
  const text = withForm(rulesOf(form, sheets), form);

  it("comes back from its rules, whatever their line ends", () => {
    expect(formIn(text.replaceAll("\n", "\r\n"))).toEqual(form);
  });

  it("opens as it was saved in format 1", async () => {
    const read = (name: string) => readFileSync(join(import.meta.dirname, "..", "stored", "match-ups-1", name), "utf8");
    const roster = gridOf(read("units.csv"));
    const stored = { ...formIn(read("match-ups.odds")), files: { attacker: "attackers.csv" } };
    const { figures } = await run(stored, {}, { attacker: roster, target: roster });
    // Eight Levy hit on 4 with their bonus, and the Spearmen save half. Only six can die.
    const ways = [1, 8, 28, 56, 70, 56, 28, 8, 1];
    const mean = ways.reduce((sum, count, k) => sum + (Math.min(k, 6) * count * 3 ** (8 - k)) / 4 ** 8, 0);
    expect(figures.average_damage.exact.value).toBeCloseTo(mean, 12);
  });

  it("does not once they have been edited", () => {
    expect(formIn(text.replace("d6", "d8"))).toBeUndefined();
  });
});

it("keeps a designer's words as text, and says what is amiss in the form's own", async () => {
  const odd = grid(`Unit|Shots {x}|To hit|Tags\nA "B"|2|4+|*Bold* {attacker} <b>\nC|1|5+|`);
  const sheets = { attacker: odd, target: odd };
  const form = guessed({ attacker: "attackers.csv" }, sheets);
  form.dice.amount = { of: "attacker", column: "Shots {x}" };
  form.steps[0].name = "if";
  form.steps[0].tweaks.push({ is: "modifier", sign: "+", amount: "1", when: 'The "d6" switch', unless: false });
  expect((await run(form, {}, sheets)).figures.average_damage.exact.value).toBe(1);
  form.damage.amount = "lots";
  expect(troubleWith(form, sheets)).toBe("Damage needs a number or dice, such as 3 or 2D6+1, not “lots”.");
  form.dice.amount = { of: "attacker", column: "Gone" };
  expect(troubleWith(form, sheets)).toContain("no column “Gone”");
  const twins = grid("Unit|S|S*\nA|1|2");
  const both = { attacker: twins, target: twins };
  expect(troubleWith(guessed({ attacker: "a.csv" }, both), both)).toContain("both called “S*”");
});
