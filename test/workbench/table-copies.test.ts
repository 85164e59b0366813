import { expect, test } from "vitest";
import type { TypedTable } from "../../src/workbench/protocol/worker-messages.js";
import { recognised } from "../../src/workbench/screens/recognising.js";
import { compared } from "../../src/workbench/worker/comparing.js";
import { readingsOf } from "../../src/workbench/worker/sorting.js";
import { folderWith, oddsmith } from "../support/command.js";
import { typed } from "../support/typed-tables.js";

const singly = (count: number, from = 1): string =>
  Array.from({ length: count }, (_, at) => `${from + at}=${from + at}`).join("; ");

const FLAT = typed("Flat", "d100", "1–33=2; 34–66=4; 67–100=6");
const BELL = typed("Bell curve", "3d6", "7 or less=2; 8–13=4; 14 or more=6");
const MORALE = typed("Morale", "2d6", "2=Rout; 3–6=Fall back, shaken; 7–11=Hold; 12=Charge!");
const EVENTS = typed("Events", "d66", "11–26=Rain; 31=Fog; 32–66=Clear");

const CASES: TypedTable[][] = [
  [FLAT],
  [MORALE],
  [FLAT, BELL],
  [MORALE, EVENTS, BELL],
  [typed("2d6", "2d6", singly(11, 2)), typed("d12", "d12", singly(12))],
  [typed("d60", "d60", singly(60))],
  [typed("Big", "d410", singly(410))],
  [typed("One row", "d6", "1–6=Hit")],
  [typed("1", "d6", "1–3=0; 4–6=1"), typed("2", "d6", "1–2=0; 3–6=1")],
  [typed("Hit & run *v2* #", "d6", "1, 6=-1; 2–5=+1"), typed("Was d8, now 2d6.", "2d6", "2–7=1.5; 8–12=2d4")],
  [
    typed('"Old" table; mine', "d6", '1–2=1-2; 3=a|b; 4=6" move; 5==A1; 6=-'),
    typed("Total", "d4", "1–3=Total; 4=Mean"),
  ],
  [typed("Swing", "d6-d6", "-5 to -1=Lose; 0=Draw; 1–5=Win"), typed("Fate", "4df", "-1 or less=0; 0 or more=1")],
  [typed("Best", "max(d6, d8)", "1–4=0; 5–8=1"), typed("Kept", "3d6kh2", "2–8=0; 9–12=1")],
  [typed("Product", "d6*d6", "1–10=0; 12–36=1"), typed("Hits", "count(3d6 >= 4)", "0=0; 1–3=1")],
  [typed("Rare", "10d6", "10=Doom; 11=Woe; 12–60=Fine"), typed("Again", "d6", "1=Roll again; 2–4=Miss; 5–6=Hit")],
];

async function readBack(text: string): Promise<unknown> {
  expect(recognised(text).is).toBe("sheet");
  const bytes = new TextEncoder().encode(text);
  const read = await readingsOf({ kind: "sort", file: "roster.txt", bytes, pasted: true, taken: [] });
  return { as: read.likeliest, fault: read.fault, tables: read.tables?.typed, warnings: read.tables?.warnings };
}

test.each(CASES.map((tables) => [tables.map(({ title }) => title).join(" and "), tables] as const))(
  "every copy of %s is read back as the same tables",
  async (_, tables) => {
    const { copies, tables: worked } = await compared(tables);
    // As a word processor gives it back: no blank lines, and each note hard against the next title.
    const retyped = copies.cells.replaceAll("\r\n\r\n", "\r\nMean 4.02, spread 1.64\r\n");
    for (const text of [copies.cells, copies.markdown, copies.html, retyped])
      expect.soft(await readBack(text)).toEqual({ as: "tables", tables, warnings: [] });
    for (const text of [worked[0]!.copies!.cells, worked[0]!.copies!.html])
      expect.soft(await readBack(text)).toEqual({ as: "tables", tables: [tables[0]], warnings: [] });
  },
);

test("a table that follows a copy's figures is still read", async () => {
  const { cells } = (await compared([FLAT, BELL])).copies;
  expect(await readBack(`${cells}\nExtra\nd6\tResult\n1-6\t3\n`)).toMatchObject({
    tables: [FLAT, BELL, typed("Extra", "d6", "1–6=3")],
  });
});

test("the table command shows a saved copy by its tables' names and dice", async () => {
  const [one, two] = [await compared([MORALE]), await compared([FLAT, BELL])];
  const folder = folderWith({ "one.md": one.copies.markdown, "two.tsv": two.copies.cells });
  const shown = (file: string): string => oddsmith(["table", file, "--engine", "exact"], folder).stdout;
  expect(shown("one.md")).toMatch(/Morale, read as a table on 2d6[^]*Hold +55\.6%/);
  // 3d6 rolls 8 to 13 in 146 ways of 216.
  expect(shown("two.tsv")).toMatch(/Flat +Bell curve[^]*\n *4 +33\.0%\D+67\.6%/);
});

test.each(["1–6=Roll again", "1–2=Reroll; 3–6=Roll again", "1–6=Roll again; 7=Hit"])(
  "a table that only ever rolls again is told so in its own terms: %s",
  async (rows) => {
    const { tables } = await compared([typed("Events", "d6", rows)]);
    expect(tables[0]!.trouble?.reason).toMatch(/^Every roll says to roll again/);
  },
);
