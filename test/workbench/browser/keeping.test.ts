// Nothing that a designer typed or set is lost, and the page never says that it is kept when it is not.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fromMenu, figure, press, source, state, VOLLEY, workbench, write } from "./support.js";

test("a draft that a second tab takes up and edits is still there for the first", async () => {
  const { page, origin } = await workbench();
  await write(page, "output first = d6");
  const second = await page.context().newPage();
  await second.goto(origin);
  await second.getByRole("button", { name: /volley\.odds\s*Edited/ }).click();
  await write(second, "output second = d6");
  await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(2);
  await page.reload();
  await source(page).toContain("first");
  await press(second, "Open…");
  await expect
    .poll(() => second.locator(".card span").allTextContents())
    .toEqual(expect.arrayContaining(["output first = d6", "output second = d6"]));
});

test("Save offers to write in the controls' values, and says so if it does not", async () => {
  const { page, file } = await workbench();
  await page.getByRole("slider").fill("5");
  await page.getByLabel("Troops").selectOption({ label: "Guard" });
  await press(page, "Save");
  await press(page, "Save without them");
  await page.getByText("Saved, but not the controls' values").waitFor();
  await page.getByRole("switch").check();
  await press(page, "Save");
  await press(page, "Write them in");
  await page.getByText("Saved", { exact: true }).waitFor();
  expect(readFileSync(file, "utf8")).toBe(
    VOLLEY.replace("= 2", "= 5").replace("= false", "= true").replace('= "Line"', '= "Guard"'),
  );
});

test("a refused value goes back to the one before it", async () => {
  const { page } = await workbench();
  await page.getByRole("slider").fill("3");
  await figure(page).toBe("87.5%");
  await page.getByLabel("Type a value for dice").fill("60");
  await page.keyboard.press("Enter");
  await page.getByText("It is back at 3.").waitFor();
  await state(page, "done");
  expect(await page.getByLabel("Type a value for dice").inputValue()).toBe("3");
  await figure(page).toBe("87.5%");
});

test("a download keeps the pinned comparison, which speaks in captions and names another study", async () => {
  const { page } = await workbench();
  await state(page, "done");
  await press(page, "Pin");
  await write(page, VOLLEY.replace("Volley", "Harder").replace("else 4", "else 6"));
  await figure(page).toBe("30.6%");
  const download = await fromMenu(page, "Report");
  const html = readFileSync(await download.path(), "utf8");
  for (const words of ["This is set against “Volley”", "Hits is 2", "Any hit (Dice = 1)"])
    expect(html).toContain(words);
});

test("a refused name stays to be mended, a subfolder's file is listed, and a deleted file is not called saved", async () => {
  const { page, folder } = await workbench();
  mkdirSync(join(folder, "army"));
  await press(page, "Save as…");
  for (const [name, why] of [
    ["what?", "cannot have ?"],
    ["long".repeat(80), "too long"],
    ["navy/ships", "no folder called navy"],
  ]) {
    await page.getByLabel("File name").fill(name!);
    await page.keyboard.press("Enter");
    await page.getByRole("alert").getByText(why!).waitFor();
    expect(await page.getByLabel("File name").inputValue()).toBe(`${name}.odds`);
  }
  await page.getByLabel("File name").fill("army/foot");
  await page.keyboard.press("Enter");
  await page.getByText("foot.odds", { exact: true }).waitFor();
  await press(page, "Open…");
  await page.getByRole("button", { name: "army/foot.odds" }).click();
  await page.getByText("Saved", { exact: true }).waitFor();
  rmSync(join(folder, "army"), { recursive: true });
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await page.getByText("Edited; draft kept").waitFor();
});

test("an old tab names the folder that is served now", async () => {
  const { page } = await workbench();
  await page.route("**/api/shelves", async (route) =>
    route.fulfill({ json: { ...(await (await route.fetch()).json()), folder: { name: "other", key: "other" } } }),
  );
  await press(page, "Save");
  await page.getByRole("dialog", { name: "Save in the folder “other”" }).waitFor();
});

test("new analyses get names of their own", async () => {
  const { page } = await workbench();
  for (const name of ["my-rule.odds", "my-rule-2.odds"]) {
    await press(page, "Open…");
    await press(page, "Start a new analysis");
    await page.locator(".editor-screen .file").getByText(name, { exact: true }).waitFor();
    await write(page, "output x = d6");
  }
});

test("a block typed key by key is indented, and Enter takes no word unasked", async () => {
  const { page } = await workbench();
  await write(page, " ");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("no = 1\nif d6 > 3 {\nx = no");
  await page.keyboard.type("\n} else {\nx = no", { delay: 60 });
  await page.keyboard.press("Control+Space");
  await page.locator(".cm-tooltip-autocomplete").waitFor();
  await page.keyboard.type("\n}\noutput x", { delay: 120 });
  expect((await page.locator(".cm-line").allTextContents()).join("\n")).toBe(
    "no = 1\nif d6 > 3 {\n  x = no\n} else {\n  x = no\n}\noutput x",
  );
});

test("a click straight after fixing the dice counts, all six draws show, and the trial speaks in captions", async () => {
  const { page } = await workbench();
  await write(page, 'cup = bag("Red": 9, "Blue": 9)\noutput reds = count(draw(cup, 6) == "Red") "Red tokens"');
  await state(page, "done");
  await press(page, "Play a trial");
  await page.locator(".steps .end").waitFor();
  const box = page.getByLabel("Fix the dice");
  await box.fill("Red, Blue, Red, Blue, Blue, Blue");
  await press(page, "To the end");
  await expect.poll(() => page.locator(".steps .end").textContent()).toContain("Red tokens: 2");
  expect(await box.evaluate((each) => each.scrollWidth <= each.clientWidth)).toBe(true);
  expect(await page.locator(".steps").textContent()).not.toMatch(/line 2|reds/);
});

test("controls that alone have moved outlast the tab, follow the file, and leave no draft once they are back", async () => {
  const { page, origin, file } = await workbench();
  await page.getByRole("slider").fill("3");
  await page.getByLabel("Effort").selectOption("10");
  const next = await page.context().newPage();
  await page.close();
  writeFileSync(file, VOLLEY.replace("else 4", "else 6"));
  await next.goto(origin);
  await next.getByRole("button", { name: /Volley, Dice: 3/ }).click();
  // 1 − (5/6)³
  await figure(next).toBe("42.1%");
  expect(await next.getByLabel("Effort").inputValue()).toBe("10");
  await next.getByLabel("Effort").selectOption("1");
  await next.getByRole("slider").fill("2");
  await next.getByText("Saved", { exact: true }).waitFor();
  expect(await next.evaluate(() => localStorage.length)).toBe(0);
});

test("controls are kept for an analysis that has no file, and when Save leaves them out", async () => {
  const { page } = await workbench();
  await page.getByRole("switch").check();
  await press(page, "Save");
  await press(page, "Save without them");
  await press(page, "Open…");
  await press(page, "Start a new analysis");
  await page.getByRole("slider").first().fill("1");
  await press(page, "Open…");
  await expect
    .poll(() => page.locator(".card span").allTextContents())
    .toEqual(["Dice rolled: 1", "Volley, In cover: yes"]);
});
