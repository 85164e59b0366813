import type { BrowserContextOptions, Page } from "playwright-core";
import { expect, test } from "vitest";
import { cellsOf, workbook } from "../../support/table-files.js";
import { CLIPBOARD, paste, press, singleFile, visit } from "./support.js";

const box = (page: Page, label: string) => page.getByLabel(label, { exact: true }).first();
const worked = (page: Page) => page.locator('.tables-screen[data-state="done"]').waitFor();
/** Each card as its title, its roll, and its rows' cells. */
const cards = (page: Page) =>
  page
    .locator(".table-card")
    .evaluateAll((all) => all.map((card) => [...card.querySelectorAll("input")].map(({ value }) => value).join("|")));
const shown = (page: Page) => expect.poll(() => cards(page));

async function comparing(text: string, options: BrowserContextOptions = {}): Promise<Page> {
  const page = await visit(singleFile().address, { ...CLIPBOARD, ...options });
  await page.locator(".takes-tables:visible").click();
  await paste(page, text);
  await worked(page);
  await press(page, "Close this notice");
  return page;
}

const [FLAT, MORALE] = ["Flat|d100|1–50|2|51–100|4", "Morale|2d6|2|Rout|3–9|Hold|10 or more|Charge"];
const BOTH = "Flat\nd100\tLoss\n1-50\t2\n51-00\t4\n\nMorale\n2d6\tResult\n2\tRout\n3-9\tHold\n10+\tCharge\n";

test("each Copy button's text, and its HTML, pastes back as the same tables", async () => {
  const page = await comparing(BOTH);
  await press(page, "Copy for a spreadsheet");
  await box(page, "Result of row 1").click();
  await page.keyboard.press("ControlOrMeta+v");
  await shown(page).toEqual([FLAT, MORALE, FLAT, MORALE]);
  await press(page, "Undo");
  await press(page, "Copy for a rulebook");
  await page.getByText("Copied the tables").waitFor();
  const pasteAfresh = async (): Promise<void> => {
    await press(page, "Oddsmith");
    await page.locator(".front .takes-tables").click();
    await page.keyboard.press("ControlOrMeta+v");
  };
  await pasteAfresh();
  await shown(page).toEqual([FLAT, MORALE]);
  await page.locator(".table-card").last().getByRole("button", { name: "Copy", exact: true }).click();
  await page.getByText("Copied “Morale”").waitFor();
  await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    await navigator.clipboard.write([new ClipboardItem({ "text/html": await item!.getType("text/html") })]);
  });
  await pasteAfresh();
  await shown(page).toEqual([MORALE]);
});

test("a band absorbs rows, a column fills them, a new die refits them, and every step is undone and redone", async () => {
  const page = await visit(singleFile().address, CLIPBOARD);
  await press(page, "Compare tables");
  const steps: string[][] = [[]];
  const step = async (...expected: unknown[]): Promise<void> => {
    await shown(page).toEqual(expected);
    await worked(page);
    steps.push(await cards(page));
  };
  const type = async (label: string, text: string): Promise<void> => {
    await box(page, label).selectText();
    await page.keyboard.type(text);
  };
  await press(page, "Start from this die");
  await step(expect.stringMatching(/^2d6\|2d6\|2\|2\|3\|3\|.*\|12\|12$/));
  await type("Rolls of row 1", "2-4");
  await step(expect.stringMatching(/^2d6\|2d6\|2-4\|2\|5\|5\|/));
  await type("Rolls of row 9", "9-12\n");
  await step("2d6|2d6|2-4|2|5|5|6|6|7|7|8|8|9-12|12");
  await type("Rolls of row 2", "5-9");
  await page.keyboard.press("Tab");
  await step("2d6|2d6|2-4|2|5-9|5|10–12|12");
  await box(page, "Result of row 1").click();
  await paste(page, "Rout\r\nHold\r\nCharge\r\n");
  await step("2d6|2d6|2-4|Rout|5-9|Hold|10–12|Charge");
  await type("Title", "Nerve");
  await step("Nerve|2d6|2-4|Rout|5-9|Hold|10–12|Charge");
  await type("Roll", "d12");
  await step("Nerve|d12|2-4|Rout|5-9|Hold|10–12|Charge");
  await press(page, "Refit the bands");
  await step("Nerve|d12|1–2|Rout|3–10|Hold|11–12|Charge");
  const { x, y, width } = (await page.locator(".strip").boundingBox())!;
  await page.getByRole("slider").first().hover();
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y, { steps: 8 });
  await page.mouse.up();
  const dragged = "Nerve|d12|1–6|Rout|7–10|Hold|11–12|Charge";
  await step(dragged);
  await press(page, "Duplicate");
  await step(dragged, dragged.replace("Nerve", "Nerve, changed"));
  await box(page, "Remove this table").click();
  await step("Nerve, changed|d12|1–6|Rout|7–10|Hold|11–12|Charge");
  await box(page, "Remove row 2").click();
  await step("Nerve, changed|d12|1–10|Rout|11–12|Charge");
  await press(page, "Add a row");
  await step("Nerve, changed|d12|1–5|Rout|6–10|Rout|11–12|Charge");
  for (const [at, before] of steps.slice(0, -1).reverse().entries()) {
    await (at % 2 === 0 ? press(page, "Undo") : page.keyboard.press("ControlOrMeta+z"));
    await shown(page).toEqual(before);
  }
  for (const [at, after] of steps.slice(1).entries()) {
    await (at % 2 === 0 ? press(page, "Redo") : page.keyboard.press("ControlOrMeta+Shift+z"));
    await shown(page).toEqual(after);
  }
});

test("a removed table is put back once", async () => {
  const page = await comparing(BOTH);
  await box(page, "Remove this table").click();
  await page.getByRole("button", { name: "Put it back" }).evaluate((button: HTMLElement) => {
    button.click();
    button.click();
  });
  expect(await cards(page)).toEqual([FLAT, MORALE]);
  expect(await page.getByText("Put it back").count()).toBe(0);
});

test("on a phone, no handle of some narrow bands covers another, and a finger drags the one that it touches", async () => {
  const phone = { viewport: { width: 400, height: 800 }, hasTouch: true, isMobile: true };
  const page = await comparing("d100\tResult\n1\ta\n2\tb\n3\tc\n4-98\td\n99\te\n100\tf\n", phone);
  const boxes = await Promise.all(
    (await page.getByRole("slider").all()).map(async (each) => (await each.boundingBox())!),
  );
  const covering = boxes.filter((a) =>
    boxes.some((b) => a !== b && Math.abs(a.x - b.x) < a.width && Math.abs(a.y - b.y) < a.height),
  );
  expect([boxes.length, covering]).toEqual([5, []]);
  const [{ x, y, width }, strip] = [boxes[2]!, (await page.locator(".strip").boundingBox())!];
  const touch = await page.context().newCDPSession(page);
  const at = (moved: number) => [{ x: x + width / 2 + moved * strip.width, y: y + width / 2 }];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (const moved of [0.1, 0.2])
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(moved) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await shown(page).toEqual([expect.stringContaining("|2|b|3–23|c|24–98|d|")]);
});

test("a workbook's overlap and gap are mended on the screen, under the table's own name", async () => {
  const page = await visit(singleFile().address);
  await press(page, "Compare tables");
  const choosing = page.waitForEvent("filechooser");
  await press(page, "Choose files…");
  const buffer = Buffer.from(workbook({ Nerve: cellsOf("2d6,Result\n2-5,Rout\n5-7,Hold\n10-12,Charge") }));
  await (await choosing).setFiles({ name: "game.xlsx", mimeType: "application/octet-stream", buffer });
  await expect.poll(() => page.locator(".remarks").textContent()).toMatch(/Rows 1 and 2 both have 5\. “Nerve”/);
  await press(page, "Give 5 to row 2 (Hold)");
  await press(page, "Give 8–9 to row 2 (Hold)");
  await shown(page).toEqual(["Nerve|2d6|2–4|Rout|5–9|Hold|10–12|Charge"]);
  await page.locator(".tables-screen .report svg").first().waitFor();
});
