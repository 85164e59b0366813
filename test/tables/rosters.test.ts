// Data sheets, such as rosters, in the forms that designers keep them.
import { describe, expect, it } from "vitest";
import { mergedSheet, messageOf, sheetIn, workbook } from "../support/table-files.js";

const HEADER = "Unit,Cost,Save\n";
const BODY = "Levy,4,6+\nKnights,16,3+\n";
const READ = "unit|cost|save: Levy|4|6; Knights|16|3";

describe("a data sheet", () => {
  it.each([
    ["a total", `${HEADER}${BODY}Total,20,`, READ],
    ["a title and a note", `Army list, second draft\n\n${HEADER}${BODY}\nCosts may change.`, READ],
    ["a repeated header", `${HEADER}Levy,4,6+\n${HEADER}Knights,16,3+`, READ],
    ["a row of groups", `,Points,Defence\n\n${HEADER}${BODY}`, READ],
    ["no heading for the names", `,Cost,Save\n${BODY}`, READ.replace("unit", "name")],
    ["columns lined up with spaces", "Unit     Cost  Save\nLevy     4     6+\nKnights  16    3+", READ],
    ["a record with no numbers", `${HEADER}A,1,2\n\nB,n/a,-\nC,3,4`, "unit|cost|save: A|1|2; B|n/a|-; C|3|4"],
    ["only words", "Unit,Type\nLevy,foot\nKnights,horse", "unit|type: Levy|foot; Knights|horse"],
    [
      "units",
      'Unit,Move,Cost\nLevy,6",$4\nBows,5 in,6\nOgre,2D6”,$9',
      "unit|move|cost: Levy|6|4; Bows|5|6; Ogre|<2d6>|9",
    ],
    ["names like amounts", "Gun,Cost,Save\n75mm,12 pts,2 hits\n88mm,1 pt,-", "gun|cost|save: 75mm|12|2 hits; 88mm|1|-"],
    ["codes like dice", "Unit,Class,Cost\nLevy,D2,4\nGuard,A1,9", "unit|class|cost: Levy|D2|4; Guard|A1|9"],
    [
      "a gap in lined-up columns",
      "Unit  Range  Save\nLevy         6+\nBows  24     5+",
      'unit|range|save: Levy|""|6; Bows|24|5',
    ],
    [
      "headings in two tiers",
      "Unit,Melee,,Fire,\n,Dice,Hit,Dice,Hit\nLevy,1,5+,2,6+",
      "unit|melee_dice|melee_hit|fire_dice|fire_hit: Levy|1|5|2|6",
    ],
    ["merged cells", mergedSheet(`${HEADER}Levy,4,6+\nBows,5,`, "C2:C3"), "unit|cost|save: Levy|4|6; Bows|5|6"],
    ["troops called Average", `${HEADER}${BODY}Average,9,5+`, `${READ}; Average|9|5`],
    ["an export's row numbers", ",Name,Cost\n0,Levy,4\n1,Bows,5", "name|column_2|cost: Levy|0|4; Bows|1|5"],
    [
      "columns with no heading",
      "Unit,,Cost,,Save\nLevy,a,4,b,6+\nBows,c,5,d,5+",
      "unit|column_2|cost|column_4|save: Levy|a|4|b|6; Bows|c|5|d|5",
    ],
    [
      "marks on numbers",
      'Unit|Move|Save|Hits\nLevy|20+"|4+*|D6†\nBows|6"*|3+**|2*\nOgre|8"+|5++|2+M',
      "unit|move|save|hits: Levy|20|4|<d6>; Bows|6|3|2; Ogre|8|5++|2+M",
    ],
    [
      "layout tables round it",
      "<table><tr><td>Logo</td><td>Home</td></tr><tr><td>Menu</td><td><table><tr><td><h2>Army</h2><table><tr><td>Unit<td>Cost<td>Save<tr><td>Levy<td>4<td>6+<tr><td>Knights<td>16<td>3+</table></td></tr></table></td></tr></table>",
      READ,
    ],
    [
      "a table inside one of its cells",
      "<table><tr><td>Unit<td>Cost<td>Kit<tr><td>Levy<td>4<td><table><tr><td>Pike<td>Cap</table><tr><td>Bows<td>5<td>Bow</table>",
      "unit|cost|kit: Levy|4|Pike Cap; Bows|5|Bow",
    ],
    ["dates", "Unit,Cost,Added\nLevy,4,2024-03-01", "unit|cost|added: Levy|4|2024-03-01"],
  ])("is read with %s", async (_, text, read) => {
    expect(await sheetIn(text)).toEqual({ read, warnings: [] });
  });

  it.each([
    [`Army list,v2,draft\n${HEADER}${BODY}`, 't.csv:1: "Army list v2 draft" is taken as a heading'],
    [`Author,Bob\nVersion,2\n\n${HEADER}${BODY}`, "above line 4 are taken as a preamble"],
    [`${HEADER}Levy,4,6+\nSubtotal,4,\nKnights,16,3+`, 't.csv:3: "Subtotal 4" is taken as a heading'],
    [`${HEADER}${BODY}Army total,20,`, 't.csv:4: "Army total 20" is taken as a heading'],
    [`${HEADER}${BODY}Average,10,4.5`, 't.csv:4: "Average 10 4.5" is taken as a heading'],
    [`${HEADER}Foot,,\n${BODY}`, 't.csv:2: "Foot" is taken as a heading'],
    [`${HEADER},pts,roll\n${BODY}`, 't.csv:2: "pts roll" is taken as a heading'],
    [`${HEADER}${BODY}\nPoints limit,500,`, 't.csv:5: "Points limit 500" is taken as a heading'],
  ])("warns of a line left out: %j", async (text, warning) => {
    expect(await sheetIn(text)).toEqual({ read: READ, warnings: [expect.stringContaining(warning)] });
  });

  it.each([
    [BODY, "t.csv:1: This sheet has no header"],
    [`${HEADER}Levy,4,5,6+`, "t.csv:2: This row has 4 cells, but the header has 3"],
    ["Unit;Cost\nLevy;1.250", 't.csv:2: "1.250" under "Cost" could be 1250 or 1.25'],
    [`${HEADER}${BODY}\nWeapon,Range,AP\nBow,12,0`, "several tables"],
    ["Unit  Cost  Save\nHeavy cavalry  16  3+\nLevy  6+", "t.csv:3: This row has 2 cells, but the header has 3"],
    [mergedSheet(`${HEADER}Levy,4,6+\n,5,5+`, "A2:A3"), 't.csv:3: This row has nothing under "Unit"'],
    [HEADER, "No records were found"],
  ])("refuses %j", async (text, message) => {
    expect(await messageOf(sheetIn(text))).toContain(message);
  });

  it("leaves a column of two units as labels", async () => {
    expect(await sheetIn('Unit,Move\nLevy,6"\nBows,15 cm')).toEqual({
      read: 'unit|move: Levy|6"; Bows|15 cm',
      warnings: [expect.stringContaining('t.csv:3: "Move" has both 6" and 15 cm')],
    });
  });

  it("is picked from a workbook by its sheet", async () => {
    const book = workbook({
      Red: [
        ["Unit", "Cost"],
        ["Levy", "4"],
      ],
      Blue: [
        ["Unit", "Cost"],
        ["Ogres", "14"],
      ],
    });
    expect((await sheetIn(book, "blue")).read).toBe("unit|cost: Ogres|14");
    expect(await messageOf(sheetIn(book))).toContain('"Red" and "Blue"');
  });
});

it("keeps a row with no name, and warns of it", async () => {
  const { read, warnings } = await sheetIn("Unit,Cost\nLevy,4\n,3");
  expect(read).toBe("unit|cost: Levy|4; Line 3|3");
  expect(warnings.join()).toContain('t.csv:3: This row has nothing under "Unit"');
});

it("numbers repeated headings from the left, and says so", async () => {
  expect(await sheetIn("Unit,Range,Range,Range 2\nLevy,1,2,3")).toEqual({
    read: "unit|range|range_3|range_2: Levy|1|2|3",
    warnings: ['t.csv:1: 2 columns are headed "Range". From the left, they are the fields range and range_3.'],
  });
});
