import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { linkTo } from "../../../src/workbench/documents/link.js";
import { folderWith, oddsmith, ROOT } from "../../support/command.js";
import { serve } from "../../support/serve.js";
import { workbench, figure, press, source, state, visit, VOLLEY, write } from "./support.js";

const EDITED = VOLLEY.replace("else 4", "else 6");
const onDisk = (path: string) => readFileSync(path, "utf8");

test("the first screen offers the cookbook and a new analysis, which saves under a name", async () => {
  const folder = folderWith();
  const page = await visit(await serve(folder));
  await page.getByTitle("from-spreadsheets.odds").press("Enter");
  await state(page, "done");
  await page.goBack();
  await press(page, "Start a new analysis");
  await figure(page).toBe("80.2%");
  await page.keyboard.press("ControlOrMeta+s");
  await page.getByLabel("File name").waitFor();
  await page.keyboard.type("first");
  await page.keyboard.press("Enter");
  await page.getByText("Saved", { exact: true }).waitFor();
  expect(onDisk(join(folder, "first.odds"))).toContain('title "My rule"');
});

test("a draft survives a reload, and saving it writes the file", async () => {
  const { page, file } = await workbench();
  await write(page, EDITED);
  await page.reload();
  await figure(page).toBe("30.6%");
  expect(onDisk(file)).toBe(VOLLEY);
  await press(page, "Save");
  await page.getByText("Saved", { exact: true }).waitFor();
  expect(onDisk(file)).toBe(EDITED);
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("a file changed on disk is replaced only on request", async () => {
  const { page, file, folder } = await workbench();
  await write(page, EDITED);
  writeFileSync(file, "output theirs = d6\n");
  await press(page, "Save");
  await page.getByRole("dialog", { name: "volley.odds has changed on disk" }).waitFor();
  await press(page, "Open the file on disk");
  await source(page).toContain("theirs");
  await press(page, "Open the draft");
  await source(page).toContain("else 6");
  await press(page, "Save");
  await press(page, "Save under another name");
  await page.getByLabel("File name").fill("mine");
  await page.keyboard.press("Enter");
  await page.getByText("Saved", { exact: true }).waitFor();
  expect([onDisk(file), onDisk(join(folder, "mine.odds"))]).toEqual(["output theirs = d6\n", EDITED]);
  writeFileSync(join(folder, "mine.odds"), "# changed again");
  await press(page, "Save");
  await press(page, "Replace the file");
  await expect.poll(() => onDisk(join(folder, "mine.odds"))).toBe(EDITED);
});

test("a link restores the analysis and its inputs in another browser", async () => {
  const { page } = await workbench();
  await write(page, EDITED);
  await page.getByRole("slider").fill("1");
  await press(page, "Copy link");
  const other = await visit(await page.evaluate(() => location.href));
  await figure(other).toBe("16.7%");
  expect(await other.getByRole("slider").inputValue()).toBe("1");
});

test("a stored link and a stored draft each open with their inputs", async () => {
  const stored = (name: string) => onDisk(join(ROOT, "test", "stored", name)).trim();
  const { origin } = new URL(await serve(folderWith()));
  // Three dice all miss one time in eight.
  await figure(await visit(`${origin}/${stored("link-v1.txt")}`)).toBe("87.5%");
  const items = Object.entries<string>(JSON.parse(stored("draft-format-1.json")));
  const localStorage = items.map(([name, value]) => ({ name, value }));
  const page = await visit(origin, { storageState: { cookies: [], origins: [{ origin, localStorage }] } });
  await page.getByRole("button", { name: /^mêlée\.odds/ }).click();
  await figure(page).toBe("87.5%");
});

test("opening a link to the same file, and editing that, loses no draft", async () => {
  const { page, origin } = await workbench();
  await write(page, EDITED);
  const text = "ask six = chance(d6 == 6)";
  await page.goto(`${origin}/${linkTo({ name: "volley.odds", home: "folder/volley.odds", text, inputs: {} })}`);
  await figure(page).toBe("16.7%");
  await write(page, "ask one = chance(d4 == 1)");
  await press(page, "Open…");
  const drafts = page.getByRole("button", { name: /volley\.odds\s*Edited/ });
  await expect.poll(() => drafts.count()).toBe(2);
  await drafts.last().click();
  await figure(page).toBe("30.6%");
});

test("two tabs on one draft both keep their edits", async () => {
  const { page, origin } = await workbench();
  await write(page, EDITED);
  const second = await page.context().newPage();
  await second.goto(origin);
  await second.getByRole("button", { name: /volley\.odds\s*Edited/ }).click();
  await write(second, "output second = d6");
  await write(page, "output first = d6");
  await second.reload();
  await page.reload();
  await source(second).toContain("second");
  await source(page).toContain("first");
});

test("a reload shows the last edit, even if the address moves on as it begins", async () => {
  const { page } = await workbench();
  await write(page, EDITED);
  await page.waitForURL(/#v1=/);
  // The address is held back, as it is for a moment after each key, and catches up once the reload has begun.
  await page.evaluate(() => {
    const replace = history.replaceState.bind(history);
    history.replaceState = (state) => replace(state, "");
    addEventListener("beforeunload", () => replace(history.state, "", "#later"));
  });
  await write(page, "output latest = d6");
  await page.reload();
  await source(page).toContain("latest");
  await press(page, "Open…");
  await page.reload();
  await page.getByRole("button", { name: /volley\.odds\s*Edited/ }).waitFor();
});

test("with no room for drafts, an edit outlasts a reload and the first screen", async () => {
  const { page, file } = await workbench();
  await page.evaluate(() => {
    for (let size = 2 ** 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(String(key), "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  const warnings: string[] = [];
  page.on("dialog", (dialog) => warnings.push(dialog.type()) && void dialog.accept());
  await write(page, EDITED);
  await page.reload();
  expect(warnings).toEqual(["beforeunload"]);
  await source(page).toContain("else 6");
  await page.getByText("Not saved", { exact: true }).waitFor();
  await press(page, "Open…");
  await page.getByRole("button", { name: /Only this tab has it/ }).click();
  await press(page, "Save");
  await page.getByText("Saved", { exact: true }).waitFor();
  expect(onDisk(file)).toBe(EDITED);
  expect(await page.locator(".notices").textContent()).toBe("");
});

test("the text of a deleted file becomes a draft, and can be saved again", async () => {
  const { page, file } = await workbench();
  rmSync(file);
  await press(page, "Save");
  await press(page, "Cancel");
  await page.getByText("Edited; draft kept").waitFor();
  await press(page, "Save");
  await press(page, "Save it again");
  await page.getByText("Saved", { exact: true }).waitFor();
  expect(onDisk(file)).toBe(VOLLEY);
});

test("a recipe is saved with its sheets", async () => {
  const folder = folderWith();
  const page = await visit(await serve(folder, ["from-spreadsheets", "--port", "0"]));
  await state(page, "done");
  await press(page, "Save");
  await page.getByLabel("File name").press("Enter");
  await page.getByText("Saved", { exact: true }).waitFor();
  await state(page, "done");
  expect(oddsmith(["check", "from-spreadsheets.odds"], folder).status).toBe(0);
});

test("a saved copy still finds the shipped rules that it uses", async () => {
  const folder = folderWith();
  const page = await visit(await serve(folder, ["mission-bid", "--port", "0"]));
  await source(page).toContain("fortunes-of-war.odds");
  await press(page, "Save");
  await page.getByLabel("File name").press("Enter");
  await page.getByText("Saved", { exact: true }).waitFor();
  await page.locator("#figures:not(.old) b").first().waitFor();
  expect(oddsmith(["check", "mission-bid.odds"], folder).status).toBe(0);
});

test("coming back to the page notices a changed sheet, and a changed analysis", async () => {
  const { page, folder, file } = await workbench();
  writeFileSync(join(folder, "hits.csv"), "d6,Hits\n1-3,0\n4-6,1\n");
  await write(page, 'table hits on d6 from "hits.csv"\nask hit = chance(hits() > 0)');
  await press(page, "Save");
  await page.getByText("Saved", { exact: true }).waitFor();
  await state(page, "done");
  writeFileSync(join(folder, "hits.csv"), "d6,Hits\n1-5,0\n6,1\n");
  writeFileSync(file, VOLLEY);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await figure(page).toBe("16.7%");
  await press(page, "Open the file on disk");
  await figure(page).toBe("75.0%");
});
