import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Download, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { folderWith, oddsmith } from "../../support/command.js";
import { serve } from "../../support/serve.js";
import { launch } from "./chromium.mjs";

export const VOLLEY = `title "Volley"
input dice = 2 in 1..6 "Dice"
input cover = false "In cover"
input troops = "Line" in ["Line", "Guard"] "Troops"
need = (if troops == "Guard" then 3 else 4) + cover
output hits = count((dice)d6 >= need) "Hits"
ask any = chance(hits > 0) "Any hit"
sweep any over dice
`;

let browser: Browser;
beforeAll(async () => {
  browser = await launch();
});
afterAll(() => browser.close());

/** A page in a new profile. Any error in its console, or request to another address, fails the test. */
export async function visit(address: string, options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext({ viewport: { width: 1360, height: 860 }, ...options });
  context.setDefaultTimeout(60_000);
  const errors: string[] = [];
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  context.on("weberror", (error) => errors.push(String(error.error())));
  context.on(
    "request",
    (sent) => /^(file:|blob:|data:|http:\/\/127\.0\.0\.1:)/.test(sent.url()) || errors.push(sent.url()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

export const state = (page: Page, name: string) => page.locator(`.live[data-state="${name}"]`).waitFor();
export const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).last().click();
export const figure = (page: Page) => expect.poll(() => page.locator(".figures b").first().textContent());
export const source = (page: Page) => expect.poll(() => page.locator(".cm-content").innerText());

export async function fromMenu(page: Page, name: string): Promise<Download> {
  await press(page, "Download");
  return (await Promise.all([page.waitForEvent("download"), press(page, name)]))[0];
}

export async function write(page: Page, text: string): Promise<void> {
  await page.locator(".cm-content").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export async function saveAs(page: Page, name: string, ...answers: string[]): Promise<void> {
  await press(page, "Save as…");
  await page.getByLabel("File name").fill(name);
  await page.keyboard.press("Enter");
  for (const answer of answers) await press(page, answer);
  await page.locator(".editor-screen .file", { hasText: `${name}.oddsSaved` }).waitFor();
}

/** The workbench, open on a file of its own. */
export async function workbench(options: BrowserContextOptions = {}) {
  const folder = folderWith({ "volley.odds": VOLLEY });
  const address = await serve(folder, ["volley.odds", "--port", "0"]);
  const page = await visit(address, options);
  await figure(page).toBe("75.0%");
  return { page, folder, file: join(folder, "volley.odds"), origin: new URL(address).origin };
}

export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

export async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+v");
}

export async function drop(page: Page, files: Record<string, string>): Promise<void> {
  const dataTransfer = await page.evaluateHandle((named) => {
    const dropped = new DataTransfer();
    for (const [name, text] of Object.entries(named)) dropped.items.add(new File([text], name));
    return dropped;
  }, files);
  await page.locator("body").dispatchEvent("drop", { dataTransfer, clientX: 300, clientY: 800 });
}

export function singleFile(): { path: string; address: string } {
  const folder = folderWith();
  oddsmith(["page", "--out", "site"], folder);
  const path = join(folder, "site", "oddsmith.html");
  return { path, address: pathToFileURL(path).href };
}
