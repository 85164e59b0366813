// Text that could be taken to ask another question than the one that was meant.
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyseFile } from "../../src/index.js";
import { chancesIn, faultOf, run } from "../support/results.js";

describe("after, in a trial that never reached its line", () => {
  const LOOP = "n = 0\nwhile d6 > 2 {\n n += 1\n track gold = n\n}\n";
  test.each([
    "ask x = mean(after(gold, 1))",
    "output x = after(gold, 1)",
    "ask x = chance(n > 1 given after(gold, 1) == 1)",
    "ask x = mean(n)\nsplit x by after(gold, 1)",
  ])("is a fault in %j", async (line) => {
    for (const engine of ["exact", "simulate"] as const)
      expect((await faultOf(LOOP + line, { engine })).mend).toContain("given reached(gold, 1)");
  });

  test.each([
    ["mean(if reached(gold, 1) then after(gold, 1) else 4)", 2 / 3 + 4 / 3],
    ["mean(after(gold, 2) given reached(gold, 1))", 1 / 3 + 4 / 3],
    ["chance(n == 0 or after(gold, 2) == 1)", 1 / 3 + 2 / 9],
  ])("is guarded in %s", async (measure, value) => {
    expect((await run(`${LOOP}ask x = ${measure}`)).figures.x!.exact!.value).toBeCloseTo(value, 9);
  });
});

describe("a row that says to roll again", () => {
  test.each(["Roll again", "Re-roll", "REROLL!", "Roll again on this table", "Ignore and roll again"])(
    "%s",
    async (words) => {
      const result = await run(`table t on d4 {\n1: 10\n2, 3: d2\n4: "${words}"\n}\noutput t()`);
      expect(chancesIn(result)).toBe("1: 1/3, 2: 1/3, 10: 1/3");
      expect(result.warnings).toEqual([expect.stringContaining("is rolled again")]);
    },
  );

  test("keeps its column, though that was rolled for", async () => {
    const table = 'table t on d2 by d2 {\ncolumns: "1", "2"\n1: "A", "B"\n2: "Roll again", "B"\n}';
    expect(chancesIn(await run(`${table}\noutput t()`))).toBe('"A": 1/2, "B": 1/2');
  });

  test("is left to an analysis that names it, as the key of another table", async () => {
    const tables = 'table t on d2 {\n1: "A"\n2: "Reroll"\n}\ntable worth(x) on x {\n"A": 1\n"Reroll": 5\n}';
    expect(chancesIn(await run(`${tables}\noutput worth(t())`))).toBe("1: 1/2, 5: 1/2");
  });

  test.each([
    ['table t(roll) on roll {\n1: "A"\n2: "Roll again"\n}\noutput t(d2)', "is handed its roll"],
    ['table t on d2 {\n1: "A"\n2: "Roll twice"\n}\noutput t() == "A"', "calls for more rolls"],
    ['table t on d2 {\n1..2: "Roll again"\n}\noutput t()', "never end"],
  ])("is a fault in %j", async (text, words) => {
    expect((await faultOf(text)).message).toContain(words);
  });
});

describe("a count times a roll", () => {
  const warningsOf = async (line: string) =>
    (await run(`table harm on d2 {\n1: 1\n2: d3\n}\nhits = count(3d6 > 3)\n${line}`)).warnings.join();
  test.each([
    ["output hits * D3", "(hits)d3"],
    ["output d6 * (hits + 1)", "(hits + 1)d6"],
    ["output hits * (d3 + 1)", "sum([(d3 + 1) for each in 1..hits])"],
    [`output (${"hits + ".repeat(12)}1) * harm()`, `1..(${"hits + ".repeat(12)}1)])`],
    ["output hits * harm()", "sum([harm() for each in 1..hits])"],
  ])("is doubted in %s", async (line, mend) => expect(await warningsOf(line)).toContain(mend));

  test.each([
    "output 10 * d6 + hits",
    "each = d3\noutput hits * each",
    "output d6 * d6 + hits",
    "output (hits > 0) * d6",
    // These only read what was rolled before.
    "unit = record(left: 9 - d6)\noutput unit.left * hits",
    "rule standing(left) { return ceil(left / 2) }\nleft = d6\noutput standing(left) * hits",
  ])("is not in %j", async (line) => expect(await warningsOf(line)).toBe(""));
});

test.each([
  ["shots = 2\noutput shots d6", "(shots)d6"],
  ["unit = record(shots: 2)\noutput count(unit.shots D6 > 3)", "(unit.shots)D6"],
  ["output (1 + 2) d6", "(1 + 2)d6"],
  ["output 3 d6", "write 3d6"],
  ["output 6d6>=5f1", "count(dice >= 5) - count(dice == 1)"],
  ["output 6d10cs>7df<2", "count(dice > 7) - count(dice <= 2)"],
  ["rule f(a) {\n if a > 3 { result: 2d6 }\n return 0\n}", "return 2d6"],
  ["output count(3d6 + 1d8 >= 4)", "pool(3d6, 1d8)"],
  ["d6x = 2", "Choose another name"],
])("%j is told to write %s", async (text, mend) => {
  expect((await faultOf(text)).mend).toContain(mend);
});

describe("a pasted AnyDice function", () => {
  // The means are worked by hand: 1/20 × 9 + 5/20 × 4.5; 5 × 1/3; and 1/6 × 3 + 5/6 × 1.
  test.each([
    [
      "function: attack ROLL:n against ARMOUR:n {\n if ROLL = 20 { result: 2d8 }\n if ROLL >= ARMOUR { result: d8 }\n result: 0\n}",
      "attack(d20, 15)",
      "63/40",
    ],
    ["function: hits ROLL:s {\n result: ROLL >= 5\n}", "hits(pool(5d6))", "5/3"],
    ["function: luck A:n { \\ a six \\\n X: 1\n if A > 5 & A { X: X + 2 }\n result: X }", "luck(d6)", "4/3"],
  ])("is translated whole: %j", async (text, call, mean) => {
    const { mend } = await faultOf(`${text}\noutput [f d6]`);
    const rule = mend!.slice(mend!.indexOf("\nrule"));
    expect((await run(`${rule}\nask x = mean(${call})`)).figures.x!.exact!.fraction).toBe(mean);
  });

  test.each([
    "function: f A { result: A + A }",
    "function: f A:n { X: d6\n result: X + X }",
    "function: f A:n { result: A / 2 }",
    "function: f A:n { if A > 1 { result: A } }",
    "function: f A:s { result: 1@A }",
  ])("has no translation: %j", async (text) => {
    expect((await faultOf(text)).mend).toContain("no direct translation");
  });
});

test.each([
  ["x = 0\nrepeat 3 {\n  if d6 > 3 {\n    x += 1\n  x += 2\n}\noutput x", 3, 5],
  ["x = 0\nrepeat 3 {\n\tif d6 > 3 { x += 1\n\tx += 2\n}\noutput x", 3, 4],
  ["x = 0\nrepeat {\n  if d6 > 3 {\n    x += 1\n} until x > 2\noutput x", 3, 5],
  ["x = 0\nif d2 == 1 {\n  if d6 > 3 {\n    x += 1\n} else {\n  x = 5\n}\noutput x", 3, 5],
  ["x = 0\nrepeat 3 {\n  if d6 > 3 {\n    x += 1\n  }\noutput x", 2, 6],
])("the missing brace of %j is found by its indentation", async (text, line, before) => {
  const error = await faultOf(text);
  expect([error.line, error.mend]).toEqual([line, expect.stringContaining(`before line ${before}.`)]);
});

describe("a number from a cell", () => {
  const analysed = (owners: string, text: string) => {
    const folder = mkdtempSync(join(tmpdir(), "oddsmith-"));
    writeFileSync(join(folder, "owners.csv"), owners);
    writeFileSync(join(folder, "guns.csv"), "name,owner\nSling,2\nPike,30\n");
    writeFileSync(join(folder, "a.odds"), `data owners from "owners.csv"\ndata guns from "guns.csv"\n${text}`);
    return analyseFile(join(folder, "a.odds"), { trials: 100, threads: 1 });
  };
  test.each([
    ["output owners[guns[d2].owner].wounds", "7: 1/2, 9: 1/2"],
    ["id = guns[1].owner\noutput owners[id].wounds", "7"],
    ["force = [u for u in owners]\nforce[guns[1].owner].wounds = 0\noutput force[3].wounds", "0"],
    ["output owners[2].wounds", "1"],
  ])("names a record that is named by a number: %j", async (text, chances) => {
    expect(chancesIn(await analysed("id,wounds\n030,9\n001,1\n002,7\n", text))).toBe(chances);
  });

  test("is not taken as a place in a sheet that has ids of its own", async () => {
    const asked = analysed("name,id,wounds\nOgre,30,9\nElf,1,1\nOrc,2,7\n", "output owners[guns[1].owner].wounds");
    await expect(asked).rejects.toThrow("by id");
  });
});
