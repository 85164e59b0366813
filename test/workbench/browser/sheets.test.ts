import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readLink } from "../../../src/workbench/documents/link.js";
import { folderWith, oddsmith, ROOT } from "../../support/command.js";
import { serve } from "../../support/serve.js";
import { cellsOf, sheetIn, workbook } from "../../support/table-files.js";
import {
  CLIPBOARD,
  drop,
  figure,
  paste,
  press,
  singleFile,
  source,
  state,
  visit,
  workbench,
  write,
} from "./support.js";

const ROSTER = "Unit,Cost (pts),To hit\nLevy,4,5+\nKnights,16,3+\n";

test("a dropped roster becomes data with a hint of its fields, and is saved beside the analysis", async () => {
  const folder = folderWith({ "troops.csv": "Unit,Cost\nOther,1\n" });
  const page = await visit(await serve(folder));
  await page.getByText("Cookbook", { exact: true }).waitFor();
  await drop(page, { "troops.csv": ROSTER });
  await press(page, "Use it in an analysis");
  await source(page).toMatch(/data troops from "troops.csv"\s+# The fields of troops are unit, cost_pts and to_hit/);
  await state(page, "done");
  await press(page, "Save");
  await page.getByLabel("File name").press("Enter");
  await press(page, "Replace the folder's");
  await page.getByText("Saved", { exact: true }).waitFor();
  expect(readFileSync(join(folder, "troops.csv"), "utf8")).toBe(ROSTER);
  expect(oddsmith(["check", "my-rule.odds"], folder).status).toBe(0);
});

test("a sheet with a Count column is asked about", async () => {
  const { page } = await workbench(CLIPBOARD);
  await page.keyboard.press("ControlOrMeta+End");
  for (const [choice, made] of [
    ["A roster", 'data units from "roster.tsv"'],
    ["A roll table", "table results on d8"],
  ]) {
    await paste(page, "Unit\tCount\nLevy\t6\nKnights\t2\n");
    await press(page, choice!);
    await source(page).toContain(made);
  }
  await state(page, "done");
});

test("a table pasted inside a line or another table goes beside it, and a note takes it as text", async () => {
  const { page } = await workbench(CLIPBOARD);
  await write(page, 'table old on d2 {\n1: 0\n2: 1\n}\nnote "Our table\n"\nask one = chance(old() == 1)');
  for (const [line, made] of [
    ["2: 1", "results on"],
    ["ask one", "results_2 on"],
  ]) {
    await page
      .locator(".cm-line", { hasText: line })
      .first()
      .click({ position: { x: 20, y: 8 } });
    await paste(page, "1-4 Miss\n5-6 Hit");
    await source(page).toContain(`table ${made} d6`);
    await state(page, "done");
  }
  await page.locator(".cm-line", { hasText: "Our table" }).click();
  await paste(page, "\n1. First\n2. Second");
  await source(page).toContain("2. Second");
  await figure(page).toBe("50.0%");
});

test("a workbook with a large part is read in the served page", async () => {
  const { page } = await workbench();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Add a table…")]);
  await chooser.setFiles(join(ROOT, "test/cases/files/shaded-cells.xlsx"));
  await source(page).toContain('"Kill"');
});

test("a link carries sheets and used files to another workbench, and says what is too large", async () => {
  const { page, folder } = await workbench(CLIPBOARD);
  writeFileSync(
    join(folder, "lib.odds"),
    'data units from "army.csv"\nrule hit(name) { return d6 >= units[name].to_hit }',
  );
  writeFileSync(join(folder, "army.csv"), ROSTER);
  await write(page, 'use "lib.odds"\nask hits = chance(hit("Knights"))');
  await figure(page).toBe("66.7%");
  await press(page, "Copy link");
  await page
    .getByText("It carries army.csv and lib.odds")
    .or(page.getByText("It carries lib.odds and army.csv"))
    .waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const other = await visit(singleFile().address, CLIPBOARD);
  await other.locator(".takes-tables:visible").click();
  await paste(other, link);
  await figure(other).toBe("66.7%");
  writeFileSync(join(folder, "army.csv"), ROSTER + "Spearmen,5,4+\n".repeat(30_000));
  await press(page, "Copy link");
  await page.getByText("It leaves out army.csv, too large").waitFor();
});

test("a link carries only the sheet of a workbook that is read", async () => {
  const { page, folder } = await workbench(CLIPBOARD);
  writeFileSync(
    join(folder, "army.xlsx"),
    workbook({ Units: cellsOf("Unit,Hit\nKnights,3"), Plans: cellsOf("Plot,Turn\nAmbush,4") }),
  );
  await write(page, 'data units from "army.xlsx#Units"\nask hits = chance(d6 >= units["Knights"].hit)');
  await figure(page).toBe("66.7%");
  await press(page, "Copy link");
  await page.getByText("It carries army.xlsx").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const carried = Buffer.from(readLink(new URL(link).hash).attached!["army.xlsx"]!, "base64");
  expect((await sheetIn(carried)).read).toBe("unit|hit: Knights|3");
  await figure(await visit(singleFile().address + new URL(link).hash)).toBe("66.7%");
});
