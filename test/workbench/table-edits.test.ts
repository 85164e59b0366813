import fc from "fast-check";
import { expect, test } from "vitest";
import type { Die } from "../../src/workbench/protocol/worker-messages.js";
import { withoutRow, withRollsTyped } from "../../src/workbench/tables/bands.js";
import { troubleIn } from "../../src/workbench/tables/mends.js";
import { withPasted } from "../../src/workbench/tables/pasting.js";
import { refitted } from "../../src/workbench/tables/refit.js";
import { readingsOf } from "../../src/workbench/worker/sorting.js";
import { worked } from "../../src/workbench/worker/typed-table.js";
import { cellsOf, workbook } from "../support/table-files.js";
import { rowsIn, rowsText, typed } from "../support/typed-tables.js";

const upTo = (count: number): number[] => Array.from({ length: count }, (_, at) => at + 1);
const dieOf = (rolls: number[]): Die =>
  [...new Set(rolls)]
    .sort((a, b) => a - b)
    .map((roll) => ({ roll, chance: rolls.filter((each) => each === roll).length / rolls.length }));
const pairs = (join: (a: number, b: number) => number): Die =>
  dieOf(upTo(6).flatMap((a) => upTo(6).map((b) => join(a, b))));
const [D6, D100, TWO_D6, D66] = [dieOf(upTo(6)), dieOf(upTo(100)), pairs((a, b) => a + b), pairs((a, b) => 10 * a + b)];

test.each([
  [D6, "1=a; 2=b; 3-5=c; 6=d", 0, "1-3", "1-3=a; 4–5=c; 6=d"],
  [D6, "1=a; 2=b; 3-5=c; 6=d", 3, "2+", "1=a; 2+=d"],
  [D6, "1-3=a; 4-6=b", 0, "1", "1=a; 2–6=b"],
  [D6, "1-2=a; 3-5=b; 6=c", 1, "4", "1–3=a; 4=b; 5–6=c"],
  [D6, "1-6=a", 0, "1-2", "1-2=a; 3–6="],
  [D6, "1-6=a; =b", 1, "3", "1–2=a; 3=b; 4–6=a"],
  [D6, "1, 6=a; 2-5=b", 1, "2-6", "1=a; 2-6=b"],
  [D6, "1-3=a; 4-6=b", 0, "4-1", "4-1=a; 4-6=b"],
  [D66, "11-13=a; 14-66=b", 0, "11-16", "11-16=a; 21–66=b"],
  [D100, "01-50=a; 51-00=b", 0, "01-60", "01-60=a; 61–100=b"],
  [TWO_D6, "4 or less=a; 5-10=b; 11+=c", 1, "2-12", "2-12=b"],
])("typed rolls move the other rows: case %#", (die, before, at, text, after) => {
  expect(rowsText(withRollsTyped(rowsIn(before), die, at, text).rows)).toBe(after);
});

test("whatever band is typed, or row removed, every roll keeps just one row", () => {
  const edit = fc.tuple(fc.nat(), fc.integer({ min: 2, max: 12 }), fc.nat(5), fc.boolean());
  fc.assert(
    fc.property(fc.array(edit), (edits) => {
      let rows: readonly { rolls: string; result: string }[] = rowsIn("2-4=a; 5=b; 6-9=c; 10+=d");
      for (const [row, from, more, removes] of edits) {
        const at = row % rows.length;
        const typedIn = withRollsTyped(rows, TWO_D6, at, `${from}-${from + more}`).rows;
        rows = removes && rows.length > 1 ? withoutRow(rows, TWO_D6, at) : typedIn;
        rows = rows.map(({ rolls }) => ({ rolls, result: "x" }));
        expect(troubleIn("2d6", rows, TWO_D6)).toBeUndefined();
      }
    }),
  );
});

test.each([
  // 6, 24 and 6 ways in 36.
  [TWO_D6, "2-4=a; 5-9=b; 10-12=c", D6, "1=a; 2–5=b; 6=c"],
  [TWO_D6, "2-4=a; 5-9=b; 10+=c", D66, "11–16=a; 21–56=b; 61 or more=c"],
  [D100, "1-28=a; 29-72=b; 73-100=c", TWO_D6, "2–5=a; 6–8=b; 9–12=c"],
  [D100, "1=a; 2=b; 3-100=c", D6, "1=a; 2=b; 3–6=c"],
])("bands are refitted to the nearest chances: case %#", (old, before, die, after) => {
  expect(rowsText(refitted(rowsIn(before), old, die))).toBe(after);
});

test.each([
  [1, "result", "x\r\ny\r\n", "1-2=a; 3-4=x; 5-6=y"],
  [0, "result", "Result\n1 hit\n2 hits", "1-2=1 hit; 3-4=2 hits; 5-6=c"],
  [2, "result", "x\ny", "1-2=a; 3-4=b; 5-6=x; =y"],
  [0, "result", "0\n0\n1\n1\n2\n3", "1=0; 2=0; 3=1; 4=1; 5=2; 6=3"],
  [0, "rolls", "1\n2-6", "1=a; 2-6=b"],
  [0, "rolls", "Roll\tResult\n1-3\tx\n4-5\ty", "1-3=x; 4-5=y; 6=c"],
  [0, "result", "1-4 Miss\n5-6 Hit", "1-4=Miss; 5-6=Hit"],
  [0, "rolls", "Flat\nd6\tResult\n1-6\tx", ""],
] as const)("pasted cells fill the rows, but a whole table does not: case %#", (at, column, text, after) => {
  expect(rowsText(withPasted(rowsIn("1-2=a; 3-4=b; 5-6=c"), D6, at, column, text))).toBe(after);
});

test.each([
  ["d6+d8", "2-12=1", "d6+d8 can roll 13–14, which has no row."],
  ["d6", "1-4=1; 4-6=2", "Rows 1 and 2 both have 4."],
  ["d6", "1-3=1; 4-6=03:01:00", expect.stringMatching(/^Row 2: .*Write it another way\.$/)],
  ["d6", "1-6=2d0", expect.stringMatching(/Change its rows or its roll\.$/)],
  ["2d6 # old", "2-12=1", expect.stringContaining("is no roll")],
  ["luck", "1-6=1", expect.stringContaining("“luck” is no roll")],
])("trouble on %s with %s is told in the screen's words", async (roll, rows, reason) => {
  expect((await worked(typed("Losses", roll, rows), "Losses")).trouble!.reason).toEqual(reason);
});

test("a workbook's gap comes through beside its roster, and any other fault comes with text to mend", async () => {
  const sorted = (table: string, others = {}) =>
    readingsOf({ kind: "sort", file: "a.xlsx", bytes: workbook({ ...others, Morale: cellsOf(table) }), taken: [] });
  const both = await sorted("d6,Result\n1-2,Hold\n5-6,Rout", {
    Units: cellsOf("Unit,Cost,Hit\nLevy,4,5+\nGuard,9,3+"),
  });
  expect(both.roster!.beside!.typed).toEqual([typed("Morale", "d6", "1–2=Hold; 5–6=Rout")]);
  const { text, fault } = await sorted("d6,Result\n1-2,Hold\n3-x,Waver\n5-6,Rout");
  expect(text!.split("\n")[fault!.line! - 1]).toBe("3-x\tWaver");
});
