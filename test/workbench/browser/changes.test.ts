import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { folderWith, oddsmith } from "../../support/command.js";
import { drop, figure, fromMenu, press, state, visit, VOLLEY, workbench, write } from "./support.js";

const MORALE = 'title "Morale"\noutput hits = d6 "Hits"\nask holds = chance(hits > 2) "Holds"\n';

async function downloaded(page: Page): Promise<string> {
  await state(page, "done");
  const download = await fromMenu(page, "Report");
  return readFileSync(await download.path(), "utf8");
}

test("a pin follows into a version of its study, and into no other", async () => {
  const { page } = await workbench();
  await state(page, "done");
  await press(page, "Pin");
  await write(page, MORALE);
  await page.getByText("so it is not compared with this").waitFor();
  expect(await downloaded(page)).not.toMatch(/What changed|Volley/);

  await drop(page, { "harder.odds": VOLLEY.replace("Volley", "Harder").replace("else 4", "else 6") });
  await figure(page).toBe("30.6%");
  expect(await downloaded(page)).toMatch(/What changed.*Any hit.*75\.0%.*30\.6%/s);

  await drop(page, { "morale.odds": MORALE });
  await page.getByText("so it is unpinned").waitFor();
  expect(await downloaded(page)).not.toMatch(/What changed|Volley/);
  expect(await page.locator("#changes").count()).toBe(0);
  await page.getByRole("button", { name: "Pin", exact: true }).waitFor();
});

test("an interactive page goes on comparing with the other file as its inputs move", async () => {
  const grid = `${VOLLEY}sweep any over dice, cover\n`;
  const folder = folderWith({ "old.odds": grid, "new.odds": grid.replace("else 4", "else 5") });
  oddsmith(["run", "new", "--against", "old", "--interactive", "--trials", "1000"], folder);
  const page = await visit(pathToFileURL(join(folder, "reports", "new.html")).href);
  const changes = () => expect.poll(() => page.locator("#changes").textContent());
  await changes().toMatch(/Any hit\s*75\.0%\s*55\.6%/);
  await page.getByRole("slider").fill("1");
  await changes().toMatch(/“Dice” from 2 to 1.*Any hit\s*75\.0%\s*33\.3%/s);
  await page
    .locator('[aria-label="Dice 1, In cover no: from 50.0% to 33.3% (−16.7 points)"]')
    .waitFor({ state: "attached" });
  await press(page, "Unpin");
  await page.locator("#changes").waitFor({ state: "detached" });
});
