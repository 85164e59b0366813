// Rosters are edited in the page, replaced by newer copies, and switched to and from roll tables.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { folderWith, oddsmith } from "../../support/command.js";
import { serve } from "../../support/serve.js";
import { cellsOf, workbook } from "../../support/table-files.js";
import { CLIPBOARD, drop, figure, paste, press, source, state, visit } from "./support.js";

const ARMY = "Unit,To hit,Notes\nLevy,4+,=cheap\nKnights,2+,Lance\n";
const ASK = 'ask hits = chance(d6 >= units["Levy"].to_hit)\n';
const rule = (file: string) => `data units from "${file}"\n${ASK}`;
const cell = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });

async function editing(files: Parameters<typeof folderWith>[0]) {
  const folder = folderWith(files);
  const page = await visit(await serve(folder, ["rule.odds", "--port", "0"]), CLIPBOARD);
  await figure(page).toBe("50.0%");
  await press(page, "Edit rosters");
  return { page, folder };
}

test("typing, pasting and rows move the report, can be undone, and are kept", async () => {
  const { page } = await editing({ "rule.odds": rule("army.csv"), "army.csv": ARMY });
  await cell(page, "Unit, row 2").click();
  await page.keyboard.press("Tab");
  await page.keyboard.type("6+");
  await figure(page).toBe("16.7%");
  await page.keyboard.press("ControlOrMeta+z");
  await figure(page).toBe("50.0%");
  await press(page, "Redo");
  await figure(page).toBe("16.7%");
  await cell(page, "Unit, row 2").click();
  await paste(page, "Levy\t3+\r\nGuard\t3+\r\nScouts\t5+\r\n");
  await figure(page).toBe("66.7%");
  await page.keyboard.press("ArrowDown");
  await press(page, "Remove row");
  await press(page, "Add row");
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download CSV")]);
  expect(readFileSync(await file.path(), "utf8")).toBe(
    "\uFEFFUnit,To hit,Notes\r\nLevy,3+,\u200B=cheap\r\nScouts,5+,\r\n",
  );
  for (const _ of ["add", "remove"]) await press(page, "Undo");
  expect(await cell(page, "Notes, row 3").inputValue()).toBe("Lance");
  await page.reload();
  await figure(page).toBe("66.7%");
});

test("a workbook is left as it is, and its edit is saved as a copy", async () => {
  const book = workbook({ Units: cellsOf("Unit,To hit\nLevy,4"), Plans: cellsOf("Plot,Turn\nAmbush,4") });
  const { page, folder } = await editing({ "rule.odds": rule("army.xlsx#Units"), "army.xlsx": book });
  await cell(page, "To hit, row 2").fill("6");
  await source(page).toContain('from "army-Units.csv"');
  await figure(page).toBe("16.7%");
  await press(page, "Save");
  await page.getByText("Saved", { exact: true }).waitFor();
  expect(readFileSync(join(folder, "army.xlsx")).equals(Buffer.from(book))).toBe(true);
  const run = oddsmith(["run", "rule.odds", "--engine", "exact", "--json"], folder);
  expect(run.json().figures.hits.exact.fraction).toBe("1/6");
});

test("a long roster that a used file reads is edited with few rows drawn", async () => {
  const rows = Array.from({ length: 3000 }, (_, at) => `Unit ${at},3+\n`).join("");
  const { page } = await editing({
    "rule.odds": `use "lib.odds"\n${ASK}`,
    "lib.odds": 'data units from "army.csv"\n',
    "army.csv": `Unit,To hit\n${rows}Levy,4+\n`,
  });
  await cell(page, "Unit, row 2").click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("6+");
  await figure(page).toBe("16.7%");
  expect(await cell(page, "Unit, row 3001").inputValue()).toBe("Unit 2999");
  expect(await page.locator(".sheet-cells [role=row]").count()).toBeLessThan(60);
});

test("a newer copy under another name can replace a roster, be taken back, or be added", async () => {
  const { page } = await editing({ "rule.odds": rule("army.csv"), "army.csv": ARMY });
  const newer = { "army (1).csv": ARMY.replace("4+", "6+") };
  await drop(page, newer);
  await press(page, "Replace units");
  await figure(page).toBe("16.7%");
  await expect.poll(() => cell(page, "To hit, row 2").inputValue()).toBe("6+");
  await press(page, "Put the earlier back");
  await figure(page).toBe("50.0%");
  await drop(page, { "foes.csv": ARMY });
  await press(page, "Add it as another");
  await source(page).toContain('data foes from "foes.csv"');
});

test("a roster that an analysis already reads can be made a roll table", async () => {
  const text = 'data counts from "counts.csv"\nask even = chance(d2 == 1)\n';
  const { page } = await editing({ "rule.odds": text, "counts.csv": "Unit,Count\nLevy,6\nKnights,2\n" });
  await press(page, "Make it a roll table");
  await source(page).toMatch(/^table \w+ on d8/);
  await source(page).not.toContain("data counts");
  await state(page, "done");
});

test("a table is switched to a roster and back, and a file with both gives both", async () => {
  const page = await visit(await serve(folderWith()));
  await page.getByText("Cookbook", { exact: true }).waitFor();
  await drop(page, { "bands.csv": "Score,Loss\n1-3,0\n4-6,2\n" });
  await press(page, "It is a roster");
  await source(page).toContain('data bands from "bands.csv"');
  await press(page, "It is a roll table");
  await page.locator('.tables-screen[data-state="done"]').waitFor();
  const units = "# Units\n\n|Unit|Hit|\n|-|-|\n|Levy|4+|\n|Guard|3+|\n";
  await drop(page, { "game.md": `${units}\n# Morale\n\n|d6|Loss|\n|-|-|\n|1-4|0|\n|5-6|3|\n` });
  await source(page).toMatch(/data units from "game.md#Units"[^]*table morale on d6/);
  await state(page, "done");
});
