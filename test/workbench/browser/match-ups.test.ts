import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { CLIPBOARD, drop, fromMenu, paste, press, singleFile, source, visit } from "./support.js";

const rows = (count: number, row: (at: number) => unknown[]): string =>
  Array.from({ length: count }, (_, at) => row(at).join()).join("\n");
const WEAPONS = `Weapon,Range,A,BS,S,AP,D,Keywords
${rows(20, (at) => [`Gun ${at + 1}`, '24"', ["2", "D6", "1", "4"][at % 4], `${3 + (at % 3)}+`, 4 + (at % 7), -(at % 4), ["1", "2", "D3"][at % 3], ["Rapid Fire 1", "", "Heavy"][at % 3]])}`;
const TARGETS = `Target,T,Sv,W,Models
${rows(8, (at) => [`Foe ${at + 1}`, 3 + at, `${5 - (at % 4)}+`, 1 + at, Math.max(1, 10 - 2 * at)])}`;

const cell = (page: Page, attacker: string, target: string) =>
  page.locator(`.match-ups-screen svg [aria-label^="Attacker ${attacker}, Target ${target}:"]`).first();
const shown = (page: Page, attacker: string, target: string) =>
  expect.poll(async () => (await cell(page, attacker, target).getAttribute("aria-label"))!.split(": ")[1], {
    timeout: 90_000,
  });
const done = (page: Page) => page.locator('.match-ups-screen .live[data-state="done"]').waitFor({ timeout: 110_000 });

test("twenty weapons and eight targets become a heat map that can be handed out", async () => {
  const page = await visit(singleFile().address);
  await drop(page, { "targets.csv": TARGETS, "weapons.csv": WEAPONS });
  // Two shots, that hit on 3+, wound on 3+, and are saved on 5+: 2 × 2/3 × 2/3 × 2/3.
  await shown(page, "Gun 1", "Foe 1").toMatch(/^0\.59/);
  expect(await page.locator(".unused").textContent()).toContain("Heavy and Rapid Fire");
  await done(page);
  const download = await fromMenu(page, "Report");
  const report = readFileSync(await download.path(), "utf8");
  expect(report).toContain("Attacker Gun 20, Target Foe 8");
  expect(report).toContain("How an attack is made");
});

test("a form is changed, kept, linked, saved and handed over as rules", async () => {
  const page = await visit(singleFile().address, CLIPBOARD);
  await press(page, "Match-ups");
  // Eight attacks that hit on 5+, against a save of 6+.
  await shown(page, "Levy", "Levy").toBe("2.22");
  await page.getByRole("listitem", { name: "Hit" }).getByRole("button", { name: "+ Modifier" }).click();
  await shown(page, "Levy", "Levy").toBe("3.33");
  await cell(page, "Knights", "Ogres").click({ force: true });
  await page.getByRole("heading", { name: "Knights against Ogres" }).waitFor();

  await page.getByText("Show and edit").first().click();
  await page.getByLabel("Models, row 2").first().fill("4");
  await shown(page, "Levy", "Knights").toBe("0.667");
  await page.reload();
  await shown(page, "Levy", "Knights").toBe("0.667");

  await press(page, "Copy link");
  await page.getByText("Link copied.").waitFor();
  const other = await visit(await page.evaluate(() => navigator.clipboard.readText()));
  await shown(other, "Levy", "Knights").toBe("0.667");

  await press(other, "Save");
  await other.keyboard.press("Enter");
  await other.locator(".match-ups-screen .file", { hasText: "Saved" }).waitFor();
  await press(other, "Oddsmith");
  await other
    .getByRole("button", { name: /^Match-ups match-ups\.odds/ })
    .first()
    .click();
  await shown(other, "Levy", "Knights").toBe("0.667");
  await press(other, "Open as rules");
  await source(other).toContain("rule attack(attacker, target, shooters, lost)");
});

test("a pasted roster becomes a balance report with one tick, which needs no scrolling", async () => {
  const page = await visit(singleFile().address, CLIPBOARD);
  await page.locator(".takes-tables").click();
  await paste(page, "Unit\tAttacks\tHit\tWounds\nLevy\t1\t6+\t1\nOgre\t1\t4+\t1\n");
  const tick = page.getByLabel("Is the roster balanced?");
  expect((await tick.boundingBox())!.y).toBeLessThan(400);
  await tick.check();
  await page.getByRole("heading", { name: "Every unit against every other" }).waitFor();
  // Of the 7/12 of rounds that end it, the Ogre wins 5/12 and tosses for 1/12.
  await expect
    .poll(async () =>
      Math.abs(
        parseFloat(/[\d.]+%/.exec((await cell(page, "Ogre", "Levy").getAttribute("aria-label"))!)![0]) -
          (100 * 5.5) / 7,
      ),
    )
    .toBeLessThan(2.5);
});
