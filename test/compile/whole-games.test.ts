import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyseFile } from "../../src/index.js";
import { printProgram } from "../../src/ir/print.js";
import { folderWith, oddsmith } from "../support/command.js";
import { compiled } from "../support/compile.js";

const FILES = {
  "troops.csv": `Unit,Cost,Wounds,Damage,Save,Keywords
Levy,4,1,1,-,
Spearmen,8,2,d3,5+,"Shield, Brace"
Knights,22,3,2d3,3+,Shield; Charge
88 Flak,30,1,4,-,Charge
`,
  "armies.csv": 'Army,Troops\nHorde,"6 Levy, Spearmen"\nElite,2× Knights; Levy x1\n',
  "arms.csv": "Arm,Unit name,Cost\nFoot,Pikes,10\nFoot,Bows,12\n",
};
const DATA = 'data troops from "troops.csv"\n';
const folder = (source: string) => folderWith({ ...FILES, "a.odds": DATA + source });
const run = (source: string, inputs = {}) =>
  analyseFile(join(folder(source), "a.odds"), { trials: 3000, threads: 1, inputs });
const FORCE = 'force = army("Levy, Spearmen, Knights", troops)\n';
const WOUNDS = "sum([u.wounds for u in force])";

describe("both engines give the mean worked out by hand", () => {
  test.each([
    ["a copy leaves the original", "a = record(n: d6)\nb = a\nb.n += 10\nx = b.n - a.n", "10"],
    ["a field set on one path", 'u = troops["Knights"]\nif d2 == 1 { u.wounds = 0 }\nx = u.wounds', "3/2"],
    ["a random row, then a field", "u = troops[d3]\nbefore = u.cost\nu.cost += 1\nx = u.cost + before", "71/3"],
    ["fields swapped at once", "a = record(p: d2, q: 10)\na.p, a.q = a.q, a.p\nx = a.p - a.q", "17/2"],
    ["a list in a field", "a = record(xs: [1, d2])\na.xs += [5]\na.xs[1] = 0\nx = sum(a.xs)", "13/2"],
    ["lists in a list's fields", "f = [record(xs: []), record(xs: [1])]\nf[d2].xs += [2]\nx = len(f[2].xs)", "3/2"],
    ["a record in a field", "a = record(gun: record(ammo: d4))\nif d2 == 1 { a.gun.ammo -= 1 }\nx = a.gun.ammo", "2"],
    ["a label in a field", 'a = record(mood: "Calm")\nif d3 == 1 { a.mood = "Shaken" }\nx = a.mood == "Shaken"', "1/3"],
    [
      "a row takes out a changed copy of it",
      'f = [record(u, wounds: 10 + d2) for u in troops]\nx = sum([u.cost for u in without(f, [troops["Knights"]])])',
      "42",
    ],
    [
      "a changed copy takes out its row",
      "u = record(troops[d2], wounds: 9)\nx = sum([v.cost for v in without(troops, [u])])",
      "58",
    ],
    [
      "a row takes out an unchanged copy before a changed one",
      'f = army("2 Knights", troops)\nf[1].wounds -= d2\nx = without(f, [troops["Knights"]])[1].wounds',
      "3/2",
    ],
    [
      "a changed copy takes out no other changed copy",
      'f = [record(troops["Levy"], wounds: 5)]\nx = len(without(f, [record(troops["Levy"], wounds: 4 + d2)]))',
      "1/2",
    ],
    ...[4, 5, 6].map((depth) => {
      const within = (unit: string) => `${"record(part: ".repeat(depth)}${unit}${")".repeat(depth)}`;
      return [
        `equal records ${depth} deep, beside a list of pairs`,
        `side = ${within('record(troops["Knights"], wounds: d2)')}\nps = [[d2, d2], [d2, 1]]\n` +
          `x = 10 * (side == ${within('record(troops["Knights"], wounds: 1)')}) + ps[d2][1]`,
        "13/2",
      ];
    }),
    ["a copy's dice still roll", 'u = record(troops["Knights"], m: d2)\nx = u.m + count(u.damage == 3)', "13/6"],
    ["dice until they are set", 'u = troops["Knights"]\nif d2 == 1 { u.damage = 10 }\nx = u.damage', "7"],
    [
      "a list that starts empty",
      `force = []\nfor u in troops { if d2 == 1 { force += [record(u, wounds: 2)] } }\nx = ${WOUNDS}`,
      "4",
    ],
    ["a loop sets its list", `${FORCE}for u in force { u.wounds -= d2 }\nx = ${WOUNDS}`, "3/2"],
    ["a loop that breaks", `${FORCE}for u in force {\nu.wounds = 0\nif d2 == 1 { break }\n}\nx = ${WOUNDS}`, "13/4"],
    [
      "a loop in a loop",
      "g = [[record(n: 1)], [record(n: 2), record(n: 3)]]\nfor f in g { for u in f { u.n += d2 } }\nx = sum([u.n for f in g for u in f])",
      "21/2",
    ],
    [
      "a loop in a rule",
      `rule hit(f) {\nfor u in f { u.wounds -= flip(50%) }\nreturn f\n}\n${FORCE}force = hit(force)\nx = ${WOUNDS}`,
      "9/2",
    ],
    ["a record found by name", `${FORCE}force["Knights"].wounds -= d2\nx = force["Knights"].wounds`, "3/2"],
    [
      "a wounded unit keeps its name",
      `${FORCE}force[d3].wounds = 0\nx = count([u for u in force if u.wounds == 0] == "Levy")`,
      "1/3",
    ],
    [
      "and is still its row",
      `${FORCE}force[1].wounds = d6\nx = force[1] == troops["Levy"] and "Knights" in force`,
      "1",
    ],
    ["copies are equal by their fields", "x = record(a: d2, b: 1) == record(b: 1, a: d2)", "1/2"],
    [
      "a bag of copies",
      "cup = bag([record(u, m: u.cost) for u in troops])\nu = draw(cup)\nu.m += 1\nx = u.m + u.wounds",
      "75/4",
    ],
    ["a die of copies", "x = d([record(n: 1), record(n: d2)]).n", "5/4"],
    ["a name that was a number", "u = d6\ny = u\nu = record(n: 1)\nu.n += y\nx = u.n", "9/2"],
    ["a slice of varying length", "xs = [1, 2, 4, 8]\nx = sum(xs[2..d4])", "11/2"],
    ["a slice of records", `${FORCE}force[3].wounds = d2\nforce = force[2..3]\nx = ${WOUNDS}`, "7/2"],
    ["a count over joined lists", "a, b = pool(2d6), pool(3d6)\nx = count(a + b >= 5)", "5/3"],
    ["a list grown twelve times", "xs = []\nrepeat 12 { xs += [d6] }\nx = count(xs == 6)", "2"],
    [
      "continue goes to until's test",
      "x = 0\nn = 0\nrepeat {\nn += 1\nif d2 == 1 { continue }\nx += 1\n} until n == 3",
      "3/2",
    ],
    [
      "continue in an inner loop",
      "x = 0\nfor i in 1..2 {\nfor j in 1..3 {\nif j == d3 { continue }\nx += 1\n}\nx += 10\n}",
      "24",
    ],
    [
      "nothing after a continue that is always taken",
      'xs = [1, 2]\nfor i in pool(1d2) {\nif "Shield" in record(troops[3], cost: i).keywords { continue }\nxs += [7]\n}\nx = len(xs) + d2',
      "7/2",
    ],
    ["a keyword of a random row", 'x = "charge" in troops[d4].keywords', "1/2"],
    ["a random keyword", 'x = d(["Shield", "Brace"]) in troops[d4].keywords', "3/8"],
    [
      "a keyword handed to a rule",
      'rule has(u, word) { return word in u.keywords }\nx = has(troops[d4], "Brace")',
      "1/4",
    ],
    ["how many keywords", "x = len(troops[d4].keywords)", "5/4"],
    ["a test for a dash", 'u = troops[d4]\nx = u.save != "-" and d6 >= u.save', "1/4"],
    ["a name that starts with a number", 'x = sum([u.cost for u in army("88 Flak, 2 88 Flak", troops)])', "90"],
    ["an army of one kind", 'x = len(army("2 Spearmen", troops) + army("Knights x3", troops))', "5"],
    [
      "a keyword gained",
      'u = troops[d4]\nu = record(u, keywords: [word for word in u.keywords])\nu.keywords += ["Shaken"]\nx = len(u.keywords)',
      "9/4",
    ],
    [
      "a list in a field, by position",
      "s = record(f: [record(n: 1), record(n: 2)])\nfor at in 1..len(s.f) { s.f[at].n += d2 }\nx = s.f[2].n",
      "7/2",
    ],
    ["a random army", 'data armies from "armies.csv"\nx = len(army(armies[d2].troops, troops))', "5"],
    ["names in another column", 'data arms from "arms.csv" by unit_name\nx = arms["Bows"].cost', "12"],
  ])("%s", async (_, source, fraction) => {
    const { figures, warnings } = await run(`${source}\nask m = mean(x)`);
    expect([figures.m!.exact?.fraction, figures.m!.agree, warnings]).toEqual([fraction, true, []]);
  });
});

test.each([
  ['u = troops["Levy"]\nu.wonds = 0\noutput u', /:3:.*no field "wonds".*"wounds"/],
  [`${FORCE}force[4].wounds = 0\noutput len(force)`, /Position 4 is outside force/],
  [`${FORCE}force[d4].cost = 0\noutput len(force)`, /Position 4 is outside force/],
  ["output record(troops[d6], marks: 1).marks", /Position [56] is outside troops/],
  ["for u in troops { u.wounds = 0 }\noutput d6", /sheet, which never changes/],
  ["for u in [record(n: 1)] { u.n = 0 }\noutput d6", /has no name/],
  [`${FORCE}for u in force {\nu.wounds = 0\nforce = []\n}\noutput len(force)`, /:5:.*cannot also assign "force"/],
  [`${FORCE}for u in force {\nu = force[1]\nu.wounds = 0\n}\noutput len(force)`, /cannot also assign "u"/],
  ["rule hurt(u) {\nu.wounds -= 1\nreturn d6\n}\noutput hurt(troops[1])", /:3:.*copy.*return it/],
  [
    `${FORCE}hit = [u for u in force if d2 == 1]\nfor u in hit { u.wounds = 0 }\noutput ${WOUNDS}`,
    /"hit", which is a copy/,
  ],
  [`${FORCE}repeat 2 {\nv = force[d3]\nv.wounds -= 1\n}\noutput ${WOUNDS}`, /:5:.*copy.*force\[at\] = v/],
  ["f = [record(a: 1), record(a: 1, b: 2)]\noutput f[d2].b", /Only some of the records/],
  ["a = record(n: 1)\na.n = [1]\noutput a.n", /holds a number, so it cannot be set to a list/],
  ["xs = [1]\nxs += 2\noutput xs", /To add one item, write \[2\]/],
  ["xs = [1, 2]\noutput xs[2..d3]", /Position 3 is outside/],
  ["xs = [1, 2]\nxs -= [2]\noutput xs", /Keep the others: xs = \[x for x in xs if/],
  ["xs = [1, 2]\nxs[1..2] = [0, 0]\noutput xs", /for at in 1\.\.2 \{ xs\[at\]/],
  ["xs = [1, 2]\noutput xs[2..]", /xs\[2\.\.len\(xs\)\]/],
  [`${FORCE}force += troops[1]\noutput force`, /write \[troops\[1\]\]\.$/],
  ["u = record(n = 1)\noutput u.n", /takes a colon/],
  ['f = [record(name: "Bob", n: 1)]\nf["Bob"].n = 0\noutput f[1].n', /no sheet has no name.*unit\.name ==/],
  ['f = [record(name: "Bob", n: 1)]\noutput f["Bob"].n', /no sheet has no name/],
  ['u = troops[d4]\nu.keywords += ["Shaken"]\noutput u.keywords', /Make it a list first/],
  ['output "Shield" in troops[2]', /is a record of troops.*Name one of its fields/],
  ['output len(army("Levy (2)", troops))', /write a count as in "2 Levy"/],
  ["s = record(f: troops)\nfor u in s.f { u.cost = 0 }\noutput s.f", /for at in 1\.\.len\(s\.f\) \{ s\.f\[at\]/],
  [`${FORCE}for u in force[1..2] { u.cost = 0 }\noutput force`, /for at in 1\.\.2 \{ force\[at\]/],
  [`${FORCE}for u in force + force { u.cost = 0 }\noutput force`, /holds only copies/],
  [`${FORCE}for u in force { u.cost = 0 }\nu.wounds = 0\noutput ${WOUNDS}`, /:4:.*copy from "force"/],
  ['output "Shield" in [troops[d4].keywords]', /tests the whole cell/],
  [
    `rule hurt(u) { return record(u, wounds: 0) }\n${FORCE}for u in force { u = hurt(u) }\noutput ${WOUNDS}`,
    /copy from "force"/,
  ],
  ["continue\noutput d6", /only works inside a loop/],
  ['output len(army("2 Knigts", troops))', /no record called "Knigts".*"Knights"/],
  ['output troops[d4].keywords == "Brace"', /only one of several keywords/],
  ['output "Sheild" in troops[1].keywords', /No row of .* has "Sheild" under "Keywords"/],
  ['data arms from "arms.csv"\noutput arms["Bows"].cost', /by unit_name/],
  ['data arms from "arms.csv" by name\noutput arms[1].cost', /no column "name"/],
])("refuses %j", async (source, message) => {
  await expect(run(source)).rejects.toThrow(message);
});

test.each([
  ['output troops[d4].keywords == "Charge"', /tests the whole cell/],
  ['output "Shield" in [u.keywords for u in troops]', /tests the whole cell/],
  ["u = record(troops[3], wonds: 0)\noutput u.wounds", /"wonds", which nothing reads.*"wounds"/],
  ['data arms from "arms.csv"\noutput arms[d2].cost', /repeats itself.*by unit_name/],
])("warns of %j", async (source, warning) => {
  expect((await run(source)).warnings).toEqual([expect.stringMatching(warning)]);
});

test("a copy is reported by its name, and a record of one's own by its fields", async () => {
  const { outputs } = await run(
    'u = troops["Levy"]\nu.wounds = d6\noutput u\noutput own = record(n: d2 - 1, ok: true)',
  );
  expect(outputs.u!.exact!.rows.map(({ value }) => value)).toEqual(["Levy"]);
  expect(outputs.own!.exact!.rows.map(({ value }) => value)).toEqual([
    "record(n: 0, ok: true)",
    "record(n: 1, ok: true)",
  ]);
});

test("every turn of a short counted loop is tracked by both engines", async () => {
  const { tracks, crossCheck } = await run("n = 0\nrepeat 3 {\nn += 2\ntrack n\n}");
  expect(tracks!.n!.turns.map(({ mean }) => [mean!.exact!.value, mean!.simulated!.value])).toEqual([
    [2, 2],
    [4, 4],
    [6, 6],
  ]);
  expect(crossCheck.failed).toBe(0);
});

test("play tells a copy's name and what has changed", () => {
  const { stdout } = oddsmith(["play", "a.odds"], folder('u = troops["Knights"]\nu.wounds -= 1\noutput u.wounds'));
  expect(stdout).toContain("Knights (wounds: 2)");
});

test("an input with a field set takes its row out of a list", async () => {
  const source = 'input unit = "Knights" in troops\nask x = mean(sum([u.cost for u in without(troops, [unit])]))';
  expect((await run(source, { "unit.cost": 50 })).figures.x!.exact!.value).toBe(4 + 8 + 30);
});

test("a field of an input's own record can be set from outside", async () => {
  const { figures } = await run("input hero = record(wounds: 3)\nask m = mean(d(hero.wounds))", { "hero.wounds": 5 });
  expect(figures.m!.exact!.value).toBe(3);
});

test("a field that never changes is no part of a trial's state", async () => {
  const source =
    "f = [record(hit: 4, hp: 7), record(hit: 5, hp: 8)]\nfor u in f { u.hp -= d6 >= u.hit }\noutput f[1].hp";
  const stored = printProgram(await compiled(source)).match(/= \[.*\]$/gm);
  expect(stored).toEqual(["= [7, 8]"]);
});
