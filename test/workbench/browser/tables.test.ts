import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { COPIED, putOnClipboard } from "./clipboard.js";
import { CLIPBOARD, drop, paste, press, singleFile, source, state, visit, write } from "./support.js";

const summaries = (page: Page) => expect.poll(() => page.locator(".summary").allTextContents());
const values = (page: Page, label: string) =>
  page.getByLabel(label, { exact: true }).evaluateAll((boxes) => boxes.map((box) => (box as HTMLInputElement).value));
const worked = (page: Page) => page.locator('.tables-screen[data-state="done"]').waitFor();
const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

async function flatAndBell(): Promise<Page> {
  const page = await visit(singleFile().address, CLIPBOARD);
  await page.locator(".takes-tables:visible").click();
  await page.evaluate(putOnClipboard, COPIED);
  await page.keyboard.press("ControlOrMeta+v");
  // 2 × 0.33 + 4 × 0.33 + 6 × 0.34, and the root of 4 × 0.3.
  await summaries(page).toEqual(["Mean 4.02, spread 1.64", "Mean 4, spread 1.10"]);
  return page;
}

test("two tables from a spreadsheet stand side by side, and go on to a spreadsheet, a rulebook or an analysis", async () => {
  const page = await flatAndBell();
  expect(await values(page, "Title")).toEqual(["Flat", "Bell curve"]);
  await press(page, "Copy for a spreadsheet");
  expect(await clipboard(page)).toMatch(
    /^Flat\r?\nd100\tResult\tChance\r?\n1–33\t2\t33\.0%[^]*\n4\t33\.0%\t70\.0%\t37\.0/,
  );
  await press(page, "Copy for a rulebook");
  expect(await clipboard(page)).toContain("| 16–85 | 4 | 70.0% |");
  await press(page, "Use in an analysis");
  await source(page).toContain("table bell_curve on d100");
  await state(page, "done");
});

test("the chart follows an edited cell and a dragged edge, and a narrowed band leaves no gap", async () => {
  const page = await flatAndBell();
  await page.getByLabel("Result of row 3").first().fill("10");
  await summaries(page).toContainEqual(expect.stringContaining("Mean 5.38"));
  const [strip, edge] = [page.locator(".strip").first(), page.getByRole("slider").first()];
  const { x, y, width } = (await strip.boundingBox())!;
  await edge.hover();
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y, { steps: 6 });
  await page.mouse.up();
  await page.locator('.tables-screen [aria-label*="Flat"][aria-label*="50.0%"]').first().waitFor({ state: "attached" });
  await worked(page);
  await edge.press("ArrowLeft");
  expect([await values(page, "Rolls of row 1"), await values(page, "Rolls of row 2")]).toEqual([
    ["1–49", "1–15"],
    ["50–66", "16–85"],
  ]);
  await page.getByLabel("Rolls of row 2").first().fill("55-66");
  await expect.poll(() => values(page, "Rolls of row 1")).toEqual(["1–54", "1–15"]);
  await page.reload();
  await expect.poll(() => values(page, "Rolls of row 2")).toEqual(["55-66", "16–85"]);
});

test("dice and dropped files join the comparison, and rows come and go without a gap", async () => {
  const page = await visit(singleFile().address, CLIPBOARD);
  await press(page, "Compare tables");
  await page.getByLabel("Die").fill("2d6");
  await page.keyboard.press("Enter");
  await drop(page, { "green.csv": "d6,Loss\n1-4,0\n5-6,3\n", "guard.csv": "d6,Loss\n1-2,0\n3-6,3\n" });
  await summaries(page).toEqual(["Mean 7, spread 2.42", "Mean 1, spread 1.41", "Mean 2, spread 1.41"]);
  await press(page, "Add a row");
  await worked(page);
  expect((await values(page, "Rolls of row 3")).at(-1)).toBe("5–6");
  await page.getByLabel("Remove row 1", { exact: true }).last().click();
  await summaries(page).toContainEqual("Mean 3, spread 0");
});

test("a refused paste is mended in place, and rulebook rows with spaces are read", async () => {
  const page = await visit(singleFile().address, CLIPBOARD);
  await page.locator(".takes-tables:visible").click();
  await paste(page, "2-5 Rout\n7-9 Hold\n");
  const alert = page.getByRole("dialog").getByRole("alert");
  expect(await alert.textContent()).toMatch(/Which dice.*in the box for the roll/);
  await page.getByLabel("The roll", { exact: true }).fill("d8+1");
  await press(page, "Read it again");
  await expect.poll(() => alert.textContent()).toContain("6, which has no row");
  await page.getByLabel("The table").fill("2-6 Rout\n7-9 Hold\n");
  await press(page, "Read it again");
  await expect
    .poll(() => page.locator(".table-card tbody td:nth-child(3)").allTextContents())
    .toEqual(["62.5%", "37.5%"]);
});

test("a die stands for itself, however many values it has", async () => {
  const page = await visit(singleFile().address);
  await press(page, "Compare tables");
  for (const die of ["3d6", "4d6", "d1000", "d100"]) {
    await page.getByLabel("Die").fill(die);
    await page.keyboard.press("Enter");
  }
  await summaries(page).toEqual([10.5, 14, 500.5, 50.5].map((mean) => expect.stringContaining(`Mean ${mean},`)));
  await page.getByLabel("Roll", { exact: true }).nth(2).fill("d200");
  await summaries(page).toContainEqual(expect.stringContaining("Mean 100.5,"));
  expect(await values(page, "Title")).toEqual(["3d6", "4d6", "d200", "d100"]);
  await press(page, "Add a row");
  expect(await values(page, "Rolls of row 1")).toEqual(["3", "4", "1–100"]);
  await page.getByLabel("Result of row 1", { exact: true }).last().fill("7");
  await summaries(page).toContainEqual("Mean 7, spread 0");
});

test("typed text outlasts a closed dialog and the tab, with its mends, until it is a table", async () => {
  const { address } = singleFile();
  const first = await visit(address);
  await first.locator(".takes-tables").fill("1-2 Rout\n4-6 Hold");
  await first.keyboard.press("Control+Enter");
  await first.getByRole("dialog").waitFor();
  await first.keyboard.press("Escape");
  expect(await first.locator(".takes-tables").inputValue()).toBe("1-2 Rout\n4-6 Hold");
  await press(first, "Read it");
  await first.getByLabel("The table").fill("1-3 Rout\n4-6 Hold");
  await press(first, "Cancel");
  const page = await first.context().newPage();
  await first.close();
  await page.goto(address);
  await press(page, "Read it");
  await expect.poll(() => values(page, "Rolls of row 1")).toEqual(["1–3"]);
  expect(await page.locator(".takes-tables").inputValue()).toBe("");
});

test("a paste leaves what was typed in the box before it", async () => {
  const page = await visit(singleFile().address, CLIPBOARD);
  await page.locator(".takes-tables").fill("1-2 Half typed");
  await paste(page, "1-4 Miss\r\n5-6 Hit\r\n");
  await expect.poll(() => values(page, "Rolls of row 1")).toEqual(["1–4"]);
  expect(await page.locator(".takes-tables").inputValue()).toBe("1-2 Half typed");
});

test("mends that were made in the editor's dialog are kept, and count when it turns out to be a roster", async () => {
  const page = await visit(singleFile().address, CLIPBOARD);
  await press(page, "Start a new analysis");
  await write(page, "\n");
  const roster = "Weapon\tRange\tCost\nPistol\t1-6\t4\nRifle\t3-24\t9\n";
  await paste(page, roster);
  await page.getByLabel("The table").fill(roster.replace("Pistol", "Sling"));
  await press(page, "Cancel");
  await press(page, "Go back to it");
  await expect.poll(() => page.getByLabel("The table").inputValue()).toContain("Sling");
  await page.getByLabel("The table").fill(roster.replace("Pistol", "Bow"));
  await press(page, "It is a roster");
  await source(page).toContain('units["Bow"]');
});
