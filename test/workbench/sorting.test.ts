import { expect, test } from "vitest";
import { isNewerCopy } from "../../src/workbench/sheets/newer-copy.js";
import { readingsOf } from "../../src/workbench/worker/sorting.js";
import { cellsOf, workbook } from "../support/table-files.js";

const likeliest = async (text: string) =>
  (await readingsOf({ kind: "sort", file: "sheet.csv", bytes: new TextEncoder().encode(text), taken: [] })).likeliest;

test.each([
  "Unit,Dice,To hit,Save\nLevy,1,5,6\nSpears,2,4,5\nGuard,3,4,4\nKnights,4,3,3",
  "Dice,Unit,To hit\n1,Levy,5\n2,Spears,4\n3,Guard,4\n4,Knights,3",
  "ID,Unit,Cost\n1,Levy,5\n2,Spears,8\n3,Guard,12\n4,Knights,30",
  "Unit,Attack roll,Cost\nLevy,1,5\nSpears,2,8\nGuard,3,12\nKnights,4,30",
  "Weapon,Range,Cost\nPistol,1-6,4\nRifle,7-12,9\nCannon,13-20,30",
  "Unit,Dice\nLevy,1\nSpears,2\nGuard,3\nKnights,4",
])("a roster is never taken for roll tables unasked: %j", async (text) => {
  expect(await likeliest(text)).toMatch(/either|roster/);
});

test.each([
  "1-4 Miss\n5-6 Hit",
  "1 Miss\n2 Miss\n3 Graze\n4 Hit",
  "d4,Effect,Loss\n1,Hold,0\n2,Hold,1\n3,Fall back,1\n4,Rout,2",
  "Score,Effect,Loss\n1-3,Hold,0\n4-6,Rout,2",
  "Effect,2d6\nHold,2-7\nRout,8-12",
  "Roll,1:1,2:1,3:1\n1,AE,AR,DR\n2,AR,DR,DR\n3,DR,DR,DE\n4,DR,DE,DE",
])("a plain roll table needs no question: %j", async (text) => {
  expect(await likeliest(text)).toBe("tables");
});

test.each(["Unit,Cost,To hit\nLevy,4,5+\nKnights,16,3+", "Unit,Count\nLevy,6\nKnights,2"])(
  "a workbook with a roster and a roll table gives both: %j",
  async (units) => {
    const bytes = workbook({ Units: cellsOf(units), Morale: cellsOf("d6,Result\n1-4,Hold\n5-6,Rout") });
    const { roster } = await readingsOf({ kind: "sort", file: "game.xlsx", bytes, taken: [] });
    expect(roster!.sheets.map(({ title, grid }) => [title, grid.rows[1]![0]])).toEqual([["Units", "Knights"]]);
    expect(roster!.beside!.typed.map(({ title }) => title)).toEqual(["Morale"]);
  },
);

test("a newer copy is told by most of its headings", () => {
  expect(isNewerCopy(["Unit", "Cost", "To hit"], ["unit", "To-hit", "Cost", "Save"])).toBe(true);
  expect(isNewerCopy(["Name", "Cost", "Attacks", "Damage"], ["Name", "Cost", "Wounds", "Save"])).toBe(false);
});
