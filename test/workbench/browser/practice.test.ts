import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { linkTo } from "../../../src/workbench/documents/link.js";
import { folderWith, oddsmith } from "../../support/command.js";
import { press, singleFile, state, visit, workbench, write } from "./support.js";

const RACE = `input target = 30 in 20..40 "Target"
player "Red" wants banked >= target plays "Practised"
banked = 0
repeat 4 {
  stake = 0
  repeat {
    face = d6
    stake = if face == 1 then 0 else stake + face
    say "The stake is {stake}."
  } until face == 1 or choose(["Roll", "Hold"], habit: "Hold") == "Hold"
  banked += stake
}
ask wins = chance(banked >= target) "Red wins"
`;
const EFFORT = 0.2;

const link = (): string => linkTo({ name: "race.odds", home: "race.odds", text: RACE, inputs: {}, effort: EFFORT });

/** Gives a way to ask whether the page has shown practice, or a fault, since it was last asked. */
async function watch(page: Page): Promise<() => Promise<string[]>> {
  const seen = await page.evaluateHandle(() => {
    const found = new Set<string>();
    new MutationObserver(() => {
      if (
        document.querySelector(".ladders meter") ??
        document.querySelector(".steps")?.textContent.includes("practising")
      )
        found.add("practice");
      if (document.querySelector('.live[data-state="fault"]')) found.add("fault");
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
    return found;
  });
  return () => seen.evaluate((found) => [...found].filter((each) => found.delete(each)));
}

test("players practise once, for the report, a new caption and a seat at the table", async () => {
  const { page } = await workbench();
  const shown = await watch(page);
  await page.goto(new URL(link(), page.url()).href);
  await page.locator("#player-red svg").waitFor();
  await state(page, "done");
  expect(await shown()).toEqual(["practice"]);
  expect(await page.locator("#player-red .answer").textContent()).toContain("Skill matters here.");

  await write(page, `${RACE.replace("Red wins", "Red gets there")}ask average = mean(banked)`);
  await page.locator(".figures dt", { hasText: "Red gets there" }).waitFor();
  await state(page, "done");
  await press(page, "Play a trial");
  await page.getByLabel("Take a seat").selectOption("Red");
  await page.getByLabel("Fix the dice").fill("2, 1, 1, 1");
  await page.keyboard.press("Enter");
  await expect.poll(() => page.locator(".steps li span").allTextContents()).toEqual(["d6 → 2", "The stake is 2."]);
  await press(page, "Hint");
  expect(await page.locator(".asking").textContent()).toMatch(/Roll about \d+%.*estimate, not proved/);
  await page.getByRole("button", { name: /^Hold/ }).click();
  const end = expect.poll(async () => (await page.locator(".steps .end").allTextContents()).join());
  await end.toMatch(/and it did not come true.*you took Hold, and Roll was better/);
  expect(await shown()).toEqual([]);
});

test("players practise in the one-file workbench and in an interactive report", async () => {
  const page = await visit(new URL(link(), singleFile().address).href);
  await page.locator("#player-red svg").waitFor();
  expect(await page.locator(".warnings").count()).toBe(0);

  const folder = folderWith({ "race.odds": RACE });
  oddsmith(["run", "race.odds", "--interactive", "--effort", String(EFFORT)], folder);
  const report = await visit(pathToFileURL(join(folder, "reports", "race.html")).href);
  const shown = await watch(report);
  await report.getByRole("slider").fill("20");
  await report.locator("#figures", { hasText: "Target: 20" }).waitFor();
  await state(report, "done");
  expect(await shown()).toEqual(["practice"]);
  expect(await report.locator(".warnings").count()).toBe(0);
});
