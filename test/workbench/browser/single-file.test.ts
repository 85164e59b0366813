import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { launch } from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { folderWith, oddsmith, ROOT } from "../../support/command.js";
import { launch as launchChromium, onPath } from "./chromium.mjs";
import { COPIED, putOnClipboard } from "./clipboard.js";
import { CLIPBOARD, drop, figure, press, saveAs, singleFile, source, state, visit, VOLLEY, write } from "./support.js";

test("it is under 4 MB, and with no network saves a recipe with its sheets, and opens it again", async () => {
  const { path, address } = singleFile();
  expect(statSync(path).size).toBeLessThan(4e6);
  const page = await visit(address, { offline: true });
  await page.getByTitle("from-spreadsheets.odds").click();
  await state(page, "done");
  const [folder, saved] = [folderWith(), [] as string[]];
  page.on(
    "download",
    (file) => void file.saveAs(join(folder, file.suggestedFilename())).then(() => saved.push(file.suggestedFilename())),
  );
  await press(page, "Save");
  await page.getByLabel("File name").press("Enter");
  await expect.poll(() => saved.toSorted()).toEqual(["combat-results.csv", "from-spreadsheets.odds", "roster.csv"]);
  expect(oddsmith(["check", "from-spreadsheets.odds"], folder).status).toBe(0);
  await page.goto(address);
  await page.locator("section", { hasText: "Your analyses" }).locator(".card").click();
  await page.getByText("Saved", { exact: true }).waitFor();
  await state(page, "done");

  const fresh = await visit(address, { offline: true });
  const [chooser] = await Promise.all([fresh.waitForEvent("filechooser"), press(fresh, "Open a file…")]);
  await chooser.setFiles(saved.map((name) => join(folder, name)));
  await state(fresh, "done");
  await fresh.reload();
  await state(fresh, "done");
});

test("from a static host's subfolder it opens a stored link, and a study that uses another", async () => {
  const html = readFileSync(singleFile().path);
  const server = createServer(({ url }, response) =>
    response.writeHead(url === "/game/oddsmith.html" ? 200 : 404).end(html),
  );
  await new Promise<void>((done) => server.listen(0, "127.0.0.1", done));
  onTestFinished(() => void server.close());
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/game/oddsmith.html`;
  const page = await visit(address + readFileSync(join(ROOT, "test/stored/link-v1.txt"), "utf8").trim());
  await figure(page).toBe("87.5%");
  await press(page, "Open…");
  await page.getByTitle("mission-bid.odds").click();
  await page.locator("#figures:not(.old) b").first().waitFor();
  await page.reload();
  await source(page).toContain("fortunes-of-war.odds");
});

test("an analysis that was saved in the browser in format 1 opens whole, and so does a copy of it", async () => {
  const page = await visit(singleFile().address);
  const stored: Record<string, string> = JSON.parse(
    readFileSync(join(ROOT, "test/stored/saved-format-1.json"), "utf8"),
  );
  await page.evaluate((items) => Object.assign(localStorage, items) && undefined, stored);
  await page.reload();
  await page.getByRole("button", { name: /^Mêlée/ }).click();
  // Its used file reads its roster, where Knights hit on 3+.
  await figure(page).toBe("66.7%");
  await saveAs(page, "copy");
  await page.reload();
  await figure(page).toBe("66.7%");
});

test("with no WebAssembly it still checks by simulation, and says what that means for the seed", async () => {
  const browser = await launchChromium(["--js-flags=--jitless"]);
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(singleFile().address);
  await press(page, "Start a new analysis");
  await write(page, "output roll = 2d6");
  await page.locator("#output-roll").waitFor();
  await page.getByText("Up to date, and checked by simulation").waitFor();
  expect(await page.locator(".live .report").textContent()).toContain("this seed gives other trials");
});

test("where its script cannot run, the page says what it needs", async () => {
  const { address } = singleFile();
  await (await visit(address, { javaScriptEnabled: false })).getByText("The workbench needs JavaScript").waitFor();
  expect(await (await visit(address)).getByText("The workbench needs JavaScript").count()).toBe(0);
});

test("a missing sheet is asked for, and a draft keeps it once it is dropped", async () => {
  const page = await visit(singleFile().address, CLIPBOARD);
  await press(page, "Start a new analysis");
  await write(page, `${VOLLEY}\ndata units from "army.csv"`);
  await expect.poll(() => page.locator(".fault").textContent()).toContain("Drop that file on the page");
  await drop(page, { "army.csv": "Unit,Cost\nLevy,4\nKnights,16\n" });
  await state(page, "done");
  await press(page, "Open…");
  await page.getByRole("button", { name: /my-rule\.odds\s*Edited/ }).click();
  await state(page, "done");
});

test("in Firefox it compares what a spreadsheet copied, runs both engines and keeps a draft", async () => {
  const browser = await launch({
    browser: "firefox",
    executablePath: onPath("FIREFOX", ["firefox-esr", "firefox"]),
    extraPrefsFirefox: { "dom.events.testing.asyncClipboard": true },
  });
  onTestFinished(() => browser.close());
  const [page, errors] = [await browser.newPage(), [] as unknown[]];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(60_000);
  await page.goto(singleFile().address);
  const text = (selector: string) =>
    expect.poll(() => page.$$eval(selector, (all) => all.map((each) => each.textContent).join(" | ")));
  await page.locator(".takes-tables").click();
  await page.evaluate(putOnClipboard, COPIED);
  await page.keyboard.down("Control");
  await page.keyboard.press("v");
  await page.keyboard.up("Control");
  await text(".summary").toBe("Mean 4.02, spread 1.64 | Mean 4, spread 1.10");
  await page.reload();
  await text(".summary").toContain("Mean 4.02");
  await page.locator(".tables-screen .bar .primary").click();
  await text(".live .status").toBe("Up to date, and checked by simulation");
  await page.locator(".editor-screen .brand").click();
  await page.locator('[title="from-spreadsheets.odds"]').click();
  await text(".live h1").not.toContain("Flat");
  await text(".live .status").toBe("Up to date, and checked by simulation");
  expect(errors).toEqual([]);
});
