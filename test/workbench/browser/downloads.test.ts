import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync, zipSync } from "fflate";
import type { Download, Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { folderWith, oddsmith } from "../../support/command.js";
import { serve } from "../../support/serve.js";
import { CLIPBOARD, figure, fromMenu, press, singleFile, source, state, visit, workbench, write } from "./support.js";

/** It names files beside it, below it and above it. */
const STUDY = {
  "study/raid.odds": `title "Raid"
use "rules/shoot.odds"
data units from "../units.csv"
input dice = 2 in 1..6 "Dice"
output hits = shoot(dice, units["Bows"].need) "Hits"
ask any = chance(hits > 0) "Any hit"
`,
  "study/rules/shoot.odds": "rule shoot(n, need) { return count((n)d6 >= need) }\n",
  "units.csv": "Unit,Need,Secret plan\nBows,4,flank at dawn\nSlings,5,\n",
};

const textOf = async (download: Download) => readFileSync(await download.path(), "utf8");

async function kept(download: Download): Promise<string> {
  const path = join(folderWith(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

async function pick(page: Page, path: string): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open a file…")]);
  await chooser.setFiles(path);
}

const taken = async (page: Page, within: Locator, name: string) =>
  (await Promise.all([page.waitForEvent("download"), within.getByRole("button", { name }).first().click()]))[0];

async function setDice(page: Page, dice: number): Promise<void> {
  await page.getByRole("slider", { name: "Dice" }).fill(String(dice));
  await figure(page).toBe(`${(100 - 100 / 2 ** dice).toFixed(1)}%`);
  await state(page, "done");
}

test("the served workbench gives each form, and its analysis opens whole in the single file", async () => {
  const page = await visit(await serve(folderWith(STUDY), ["--port", "0"]));
  await page.locator(".card", { hasText: "Raid" }).click();
  await setDice(page, 3);
  const [report, handout] = [await fromMenu(page, "Report"), await fromMenu(page, "Handout")];
  expect(await textOf(report)).toMatch(/87\.5%[^]*Cross-check/);
  expect(await textOf(handout)).toContain("87.5%");
  expect(await textOf(handout)).not.toMatch(/Cross-check|flank at dawn|<button|data-takeable/);
  const served = await visit(pathToFileURL(await kept(await fromMenu(page, "Offline page"))).href, { offline: true });
  await setDice(served, 1);

  const zip = await kept(await fromMenu(page, "Analysis"));
  const parts = Object.entries(unzipSync(readFileSync(zip))).map(([path, bytes]) => [path, strFromU8(bytes)]);
  const unzipped = folderWith(Object.fromEntries(parts));
  const main = parts.find(([path]) => path!.endsWith("raid.odds"))![0]!;
  expect(oddsmith(["check", main], unzipped).status).toBe(0);

  const single = await visit(singleFile().address, { offline: true });
  await pick(single, zip);
  await figure(single).toBe("87.5%");
  await source(single).toContain('use "rules/shoot.odds"');
  await single.reload();
  await setDice(single, 2);

  const path = await kept(await fromMenu(single, "Offline page"));
  expect(readFileSync(path).length).toBeLessThan(2e6);
  const offline = await visit(pathToFileURL(path).href, { offline: true });
  await figure(offline).toBe("75.0%");
  expect(await textOf(await taken(offline, offline.locator("#output-hits"), "CSV"))).toMatch(/^0,0\.25,/m);
  await setDice(offline, 1);
  expect(await textOf(await fromMenu(offline, "Report"))).toContain("50.0%");
  expect(await textOf(await fromMenu(offline, "Report"))).not.toContain("flank at dawn");
});

test("Match-ups opens again as its form, and a zip that is cut short says so", async () => {
  const { address } = singleFile();
  const page = await visit(address);
  await press(page, "Match-ups");
  await state(page, "done");
  const zip = await kept(await fromMenu(page, "Analysis"));
  const fresh = await visit(address);
  const cut = join(folderWith(), "cut.zip");
  writeFileSync(cut, readFileSync(zip).subarray(0, 300));
  await pick(fresh, cut);
  await fresh.getByText("cut.zip is damaged").waitFor();
  await pick(fresh, zip);
  await fresh.getByText("Roster: example-units.csv").waitFor();
  await state(fresh, "done");
});

test("compared tables give a report and a chart's image, and open again as tables", async () => {
  const { address } = singleFile();
  const page = await visit(address);
  await press(page, "Compare tables");
  await press(page, "Start from this die");
  expect(await textOf(await fromMenu(page, "Report"))).toMatch(/16\.67%[^]*oddsmith run /);
  expect((await taken(page, page.locator(".report"), "Image")).suggestedFilename()).toMatch(/\.png$/);
  const zip = await kept(await fromMenu(page, "Analysis"));
  const fresh = await visit(address);
  await pick(fresh, zip);
  await fresh.locator('.tables-screen[data-state="done"] .table-card').waitFor();
});

test("a zip made by hand opens, though its rules are in an old encoding", async () => {
  const text = 'title "Бой у моста: пехота стреляет по коннице, пока та не отступит"\noutput x = d6';
  // In Windows-1251, the letters from А to я are the last 64 bytes.
  const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0) - (letter > "~" ? 0x350 : 0));
  const folder = folderWith({ "mine.zip": zipSync({ "mine/bridge.odds": bytes }) });
  const page = await visit(singleFile().address);
  await pick(page, join(folder, "mine.zip"));
  await source(page).toContain("Бой у моста");
});

test("with a fault the analysis still downloads, and a report that is out of date does not", async () => {
  const { page } = await workbench();
  await write(page, "output x = 2d6 +");
  await state(page, "fault");
  const parts = unzipSync(readFileSync(await (await fromMenu(page, "Analysis")).path()));
  expect(strFromU8(parts["volley.odds"]!)).toBe("output x = 2d6 +");
  await press(page, "Download");
  await press(page, "Report");
  await page.getByText("Mend the fault first").waitFor();
});

test("a table is copied and saved with plain numbers, and a chart as an image with room for its title", async () => {
  const { page } = await workbench(CLIPBOARD);
  await write(page, 'output x = d(["=A1", "=A1", "=A1", "1/2"]) "Fate"\noutput big = 1000 * d2 "Big"');
  await page.locator("#output-big:not(.old) svg").first().waitFor();
  await state(page, "done");
  await page.locator("#output-x").getByRole("button", { name: "Copy" }).click();
  const [text, html] = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    return Promise.all(["text/plain", "text/html"].map(async (type) => (await item!.getType(type)).text()));
  });
  expect(text).toMatch(/^\u200B=A1\t0\.75\t\u200B3\/4\t0\.7\d{1,4}\t0\.000\d{1,2}\r?$/m);
  expect(html).toContain("<td>\u200B=A1</td><td>0.75</td>");
  expect(await textOf(await taken(page, page.locator("#output-big"), "CSV"))).toMatch(/^2000,0\.5,/m);

  const chart = page.locator("#output-big .chart").first();
  const png = readFileSync(await (await taken(page, chart, "Image")).path());
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  expect(png.readUInt32BE(20) / 2).toBeGreaterThan(Number(await chart.locator("svg").getAttribute("height")) + 40);
});

test("a finding leads to its section and leaves the address alone", async () => {
  const { page } = await workbench({ viewport: { width: 1360, height: 500 } });
  await state(page, "done");
  const address = page.url();
  await page.locator(".findings a").last().click();
  await expect.poll(async () => (await page.locator("#question-1").boundingBox())!.y).toBeLessThan(250);
  expect([page.url(), page.context().pages().length]).toEqual([address, 1]);
  expect(address).toContain("#v1=");
});
