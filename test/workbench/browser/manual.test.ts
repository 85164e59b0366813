import { expect, test } from "vitest";
import { press, singleFile, source, state, visit, workbench, write } from "./support.js";

test("with no network the manual is searched and followed, and an example opens with its sheet", async () => {
  const page = await visit(singleFile().address, { offline: true });
  await press(page, "Tutorial");
  const manual = page.getByRole("dialog", { name: "Manual" });
  await manual.getByRole("heading", { name: "Tutorial", level: 1 }).waitFor();
  await page.getByLabel("Search the manual").fill("exploding");
  await manual.locator(".found mark").first().waitFor();
  await page.getByLabel("Search the manual").fill("zzzz");
  await manual.getByText("Nothing in the manual").waitFor();
  await page.getByLabel("Search the manual").fill("using another file");
  await manual.locator(".found a").first().click();
  expect((await manual.getByRole("heading", { name: "Using another file" }).boundingBox())!.y).toBeLessThan(200);
  await manual.locator('.reading a[data-place^="choices"]').first().click();
  await manual.getByRole("heading", { name: "Choices", level: 1 }).waitFor();
  await press(page, "Back");
  await manual.locator(".example", { hasText: 'data units from "roster.csv"' }).first().getByRole("button").click();
  await source(page).toContain('data units from "roster.csv"');
  await state(page, "done");

  await press(page, "Manual");
  await manual.getByRole("heading", { name: "The rules language", level: 1 }).waitFor();
  expect(await manual.locator(".reading").evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(1000);
  await page.reload();
  await state(page, "done");
});

test("a fault that points to a page of the manual opens it, and so does the reference", async () => {
  const { page } = await workbench();
  await write(page, "output [highest 3 of 4d6]");
  await state(page, "fault");
  expect(await page.locator(".live .fault").innerText()).not.toContain("docs/");
  await press(page, "Open the manual");
  await page.getByRole("heading", { name: "Coming from AnyDice" }).waitFor();
  await page.keyboard.press("Escape");
  await press(page, "Reference");
  await page.getByText("hits = shot(4)").waitFor();
  await press(page, "Secrets in the manual");
  await page.getByRole("heading", { name: "Secrets", level: 1 }).waitFor();
});
