import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyseFile } from "../../src/index.js";
import { folderWith } from "../support/command.js";

const FILES = {
  "units.csv": "Unit,Cost,Wounds,Damage,Keywords\nWalker,20,4,d3,Tough 2\nLt. Dan,10,1,1,\nLevy,5,2,1,\n",
  "ragged.csv": "S/T,1-2,3,4+\n1-2,4+,6+,-\n3,3+,4+,7+\n4+,Auto,N/A,4+\n",
  "skill.csv": "Skill,Roll needed\n1,6+\n2,5+\n3,4+\n4,3+\n5,2+\n",
  "plain.csv": "Weight,1,2,3\n1,4,5,N\n2,3,4,5\n3,2,3,4\n",
};
const DATA = 'data units from "units.csv"\ninput foe = "Walker" in units\n';

const run = (source: string, inputs = {}) =>
  analyseFile(join(folderWith({ ...FILES, "a.odds": DATA + source }), "a.odds"), { trials: 500, threads: 1, inputs });

async function figure(source: string, inputs = {}): Promise<string | undefined> {
  const { figures, warnings } = await run(source, inputs);
  expect(warnings).toEqual([]);
  return figures.m!.exact?.fraction;
}

describe("a cell that is set", () => {
  test.each([
    ['ask m = mean(units[d3].wounds) with units["lt. dan"].wounds = 6', "4"],
    ["ask m = mean(foe.wounds) with units[1].wounds = 9", "9"],
    ['ask m = mean(foe.wounds * 10 + units[1].wounds) with units["Walker"].wounds = 2, foe.wounds = 7', "72"],
    ['ask m = mean(foe.wounds + foe.cost) with units["Walker"].wounds = 2, foe.cost = 7', "9"],
    ['ask m = mean(foe.wounds) with units["Walker"].wounds = units["Walker"].wounds + 1', "5"],
    ["ask m = mean(foe.wounds) with foe.wounds = foe.wounds + 1", "5"],
    ['ask m = mean(units[d2].damage) with units["Walker"].damage = 5', "3"],
    ['u = units[d2]\nu.wounds -= 1\nask m = mean(u.wounds) with units["Walker"].wounds = 9', "4"],
    ['ask m = mean(rating(units[d3].keywords, "Tough")) with units["Levy"].keywords = "Tough 4"', "2"],
  ])("%j is %s", async (source, mean) => {
    expect(await figure(source)).toBe(mean);
  });

  test.each([
    [{ 'units["Walker"].wounds': 6 }, "8"],
    [{ "Units[walker].Wounds": "6+" }, "8"],
    [{ "units[Walker].keywords": "Tough 5" }, "9"],
  ])("from outside, as %j", async (inputs, mean) => {
    const { figures } = await run('ask m = mean(foe.wounds + rating(foe.keywords, "Tough"))', inputs);
    expect(figures.m!.exact?.fraction).toBe(mean);
  });

  test("is the price that an army pays", async () => {
    const army = 'input red = "Levy" in armies(units.cost, 20)\nask hurt = mean(sum([u.wounds for u in red]))\n';
    const best = async (clause: string) => JSON.stringify((await run(`${army}find best ${clause}`)).questions[0]);
    expect(await best("red for hurt")).not.toContain("5 Walker");
    expect(await best('red for hurt with units["Walker"].cost = 4')).toContain("5 Walker");
    expect(await best('red, units["Walker"].cost in [4, 20] for hurt')).toContain("5 Walker");
  });

  test.each([
    ['with units["Waker"].wounds = 1', /no record called "Waker".*"Walker"/],
    ['with units["Walker"].wonds = 1', /no field "wonds".*"wounds"/],
    ['with unit["Walker"].wounds = 1', /no data sheet called "unit".*"units"/],
    ["with units[4].wounds = 1", /places are 1 to 3/],
    ['with units["Walker"].unit = "Levy"', /names the records/],
    ['with units["Walker"].wounds = 1, units[1].wounds = 2', /set twice/],
    ['with units["Walker"] = 1', /a dot and the name of a field/],
  ])("is refused %s", async (clause, message) => {
    await expect(run(`ask m = mean(foe.wounds) ${clause}`)).rejects.toThrow(message);
  });
});

describe("a chart", () => {
  const from = (file: string): string => `table need(a, b) on a by b clamp from "${file}.csv"\n`;
  const INLINE = 'table need(a, b) on a by b clamp {\ncolumns: 1, 2\n1: 4+, "-"\n2+: 3+, 5+ # best\n}\n';

  test.each([
    [`${from("ragged")}ask m = chance(d6 >= need(d3, 3))`, "5/18"],
    [`${from("ragged")}ask m = chance(d6 >= need(3, 9))`, "0"],
    [`${from("ragged")}ask m = chance(need(9, d3) == "Auto")`, "2/3"],
    [`${from("plain")}ask m = mean(need(2, 3))`, "5"],
    ['table need(skill) on skill from "skill.csv"\nask m = chance(d6 >= need(2))', "1/3"],
    [`${INLINE}ask m = mean(need(d2, 1) + need(7, 2))`, "17/2"],
  ])("%j is %s", async (source, value) => {
    expect(await figure(source)).toBe(value);
  });

  test.each([
    [`${from("ragged")}output d6 >= need(4, 3)`, /needs a number, but got the label "N\/A"/],
    [`${INLINE}output d6 >= need(d2, 2)`, /needs a number, but got the label "-"/],
    [`${INLINE.replace('"-"', "-")}output need(1, 1)`, /Write "-"/],
  ])("refuses %j", async (source, message) => {
    await expect(run(source)).rejects.toThrow(message);
  });
});

test.each([
  ["cup = bag(1: 1, 4: 2)\nx = 2d(cup)\nask m = mean(x + len(cup))", "9"],
  ["cup = bag(1: 1, 2: 1)\nx = draw(cup)\nask m = chance(d(cup) == x)", "0"],
  ['red = bag("hit": 1, "miss": 2)\nrule hits(n) { return count((n)d(red) == "hit") }\nask m = mean(hits(d2))', "1/2"],
  ["cup = bag(1: 1, 2: 1)\nask m = mean(2d(cup)kh1)", "7/4"],
])("a bag is a die's faces: %j is %s", async (source, value) => {
  expect(await figure(source)).toBe(value);
});
