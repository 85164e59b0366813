import type { Page } from "playwright-core";
import { expect, test } from "vitest";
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
  VOLLEY,
  workbench,
  write,
} from "./support.js";

const box = (page: Page) => page.locator(".takes-tables");
const hint = (page: Page) => expect.poll(() => page.locator(".paste-box small").textContent());
const drafts = (page: Page) => page.locator(".card.draft:visible");

async function pasteOnFirstScreen(page: Page, text: string): Promise<void> {
  if (!(await page.locator(".front").isVisible())) await press(page, "Oddsmith");
  await box(page).click();
  await paste(page, text);
}

test("pasted rules open in the editor, sound or not, and are kept as drafts", async () => {
  const page = await visit(singleFile().address, CLIPBOARD);
  await pasteOnFirstScreen(page, `Try this:\n\n\`\`\`odds\n${VOLLEY}\`\`\`\n`);
  await figure(page).toBe("75.0%");
  await pasteOnFirstScreen(page, "2d6");
  await source(page).toContain("output 2d6");
  await state(page, "done");
  await pasteOnFirstScreen(page, "output [highest 3 of 4d6]");
  await page.getByText("Write 4d6kh3").first().waitFor();
  await pasteOnFirstScreen(page, "1-2: 0\n4-6: 1");
  await press(page, "Open it as rules");
  await source(page).toContain("4-6: 1");
  await press(page, "Oddsmith");
  await expect.poll(() => drafts(page).count()).toBe(4);
  expect(await box(page).inputValue()).toBe("");
  await drop(page, { "volley.odds.txt": VOLLEY });
  await figure(page).toBe("75.0%");
});

test("a copied link opens after a trip through mail, or in two pieces, and a piece alone is called cut short", async () => {
  const { page } = await workbench(CLIPBOARD);
  await page.getByRole("slider").fill("3");
  await press(page, "Copy link");
  await page.getByText("Link copied.").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const other = await visit(singleFile().address, CLIPBOARD);
  await pasteOnFirstScreen(other, `Jo wrote:\n> See (${link.match(/.{1,60}/g)!.join("\n> ")}).\n> Thanks`);
  await figure(other).toBe("87.5%");
  await pasteOnFirstScreen(other, link.slice(0, 150));
  await other.locator(".notices").getByText("cut short").waitFor();
  await paste(other, link.slice(150));
  await hint(other).toContain("This is a link");
  await press(other, "Read it");
  await other.locator(".editor-screen").waitFor();
  await figure(other).toBe("87.5%");
  await figure(await visit(`${link}).`)).toBe("87.5%");
});

test("the box says what typed text will become, and waits to be told to go on", async () => {
  const page = await visit(singleFile().address);
  await box(page).pressSequentially("odds");
  await hint(page).toContain("such as 2d6");
  await box(page).fill("2d6");
  await hint(page).toContain("This is a roll");
  await box(page).fill("1-4 Miss\n5-6 Hit");
  await hint(page).toContain("Roll tables are compared");
  await press(page, "Start a new analysis");
  await press(page, "Oddsmith");
  await box(page).press("Control+Enter");
  await page.locator(".tables-screen").getByText("66.7%").first().waitFor();
});

test("drafts are folded, told apart, and seen at once in another tab", async () => {
  const { page, origin } = await workbench();
  const watcher = await page.context().newPage();
  await watcher.goto(origin);
  await box(watcher).fill("half typed");
  for (const sides of [4, 6, 8, 10, 12]) {
    await press(page, "Oddsmith");
    await press(page, "Start a new analysis");
    await write(page, `title "Sides"\noutput d${sides}`);
  }
  await watcher.getByText("1 older draft").waitFor();
  expect(await drafts(watcher).count()).toBe(4);
  expect(await box(watcher).evaluate((each) => each === document.activeElement)).toBe(true);

  const second = await page.context().newPage();
  await second.goto(origin);
  await drafts(second).first().click();
  await write(second, 'title "Sides"\noutput d20');
  await watcher.getByText("2 older drafts").click();
  await expect
    .poll(() => watcher.locator(".card .version").allTextContents())
    .toEqual(["Newest of 2 versions. Has “output d20”", "Older version. Has “output d12”"]);
  await drafts(watcher).last().click();
  await source(watcher).toContain("output d4");
});

test("each recipe's card asks the question that it answers", async () => {
  const page = await visit(singleFile().address);
  const cards = page.locator("section", { hasText: "Cookbook" }).locator(".card");
  await cards.first().waitFor();
  for (const words of await cards.allTextContents()) expect(words).toMatch(/\?$/);
  await page.getByText("How many armies are enough to take a territory?").click();
  await source(page).toContain("Risk: fighting for a territory");
});
