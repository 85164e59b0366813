import { expect, test } from "vitest";
import { analyse } from "../../src/index.js";
import { tableOf, type TableCell } from "../../src/report/blocks.js";
import { exportedBlocks } from "../../src/report/export.js";
import { plainCells } from "../../src/report/plain-cells.js";

const column = (...cells: TableCell[]) =>
  plainCells(
    tableOf(
      "t",
      "T",
      ["Wins"],
      cells.map((cell) => [cell]),
    ),
  );

test("an estimate is rounded to its margin, which gets a column, and an exact number keeps its digits", () => {
  expect(
    column(
      { value: 0.123456789, text: "about 12%", margin: 0.00431 },
      { value: 1234.5678, text: "about 1,200", margin: 101 },
      { value: 1 / 3, text: "33.3%" },
      { value: 0.99987654, text: "about 100%", margin: Infinity },
    ),
  ).toEqual([
    ["Wins", "Wins: margin"],
    ["0.1235", "0.0044"],
    ["1230", "110"],
    ["0.3333333333333333", "0"],
    ["0.999877", ""],
  ]);
});

test("no table of a simulated run has more digits than it can support, or lacks its margins", async () => {
  const source = `input n = 2 in 1..3
a = d3
b = (n)d2
for turn in 1..2 { track ahead = b + turn > a + 2 }
output total = a + b
output both = [a, b]
ask high = chance(total > 4)
ask average = mean(total)
sweep high over n
compare n in [1, 3]
split high by a
matrix total by a, b
tabulate total on d20`;
  const result = await analyse(source, { engine: "simulate", trials: 1003 });
  const tables = exportedBlocks(result).flatMap((block) => (block.kind === "table" ? [plainCells(block)] : []));
  const estimated = tables.filter((cells) => cells.flat().some((cell) => /^\d+\.\d+$/.test(cell)));
  expect(estimated.length).toBeGreaterThan(9);
  expect(estimated.flat(2).filter((cell) => /\.\d{7}/.test(cell))).toEqual([]);
  expect(estimated.map(([headings]) => headings!.join()).filter((line) => !/margin|95%/i.test(line))).toEqual([]);
});
