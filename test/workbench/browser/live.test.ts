import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { linkTo, readLink } from "../../../src/workbench/documents/link.js";
import { folderWith, oddsmith } from "../../support/command.js";
import { fromMenu, workbench, figure, press, source, state, visit, VOLLEY, write } from "./support.js";

test("an edit changes the odds, and a fault is underlined while the last result stays up", async () => {
  const { page } = await workbench();
  await write(page, VOLLEY.replace("else 4", "else 6"));
  await figure(page).toBe("30.6%");
  await write(page, VOLLEY.replace("hits > 0", "hist > 0"));
  await state(page, "fault");
  expect(await page.locator(".cm-lintRange-error").textContent()).toBe("hist");
  expect(await page.locator(".fault").textContent()).toMatch(/Line 7.*hits.*out of date/);
  await figure(page).toBe("30.6%");
  await write(page, VOLLEY);
  await state(page, "done");
  expect(await page.locator(".cm-lintRange-error, .fault:visible, .part.old").count()).toBe(0);
});

test("a slider, a switch and a menu work by keyboard, and the report is the command line's", async () => {
  const { page, folder } = await workbench();
  await page.getByRole("slider", { name: "Dice" }).press("ArrowRight");
  await figure(page).toBe("87.5%");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await figure(page).toBe("70.4%");
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  await figure(page).toBe("87.5%");
  const download = await fromMenu(page, "Report");
  oddsmith(["run", "volley.odds", "--set", "dice=3", "--set", "cover=true", "--set", "troops=Guard"], folder);
  expect(readFileSync(await download.path(), "utf8")).toBe(readFileSync(join(folder, "reports/volley.html"), "utf8"));
});

test("sliders give percentages and fractions exactly, and a list is typed", async () => {
  const { page } = await workbench();
  const inputs = "input p = 10% in 0%..100% step 5%\ninput k = 1 in 0..2 step 1/3\ninput xs = [1]";
  await write(page, `${inputs}\nask hit = chance(flip(p * k / sum(xs)))`);
  await figure(page).toBe("10.0%");
  await page.getByRole("slider", { name: "P" }).press("ArrowRight");
  await page.getByRole("slider", { name: "K" }).press("ArrowRight");
  await figure(page).toBe("20.0%");
  expect(await page.getByLabel("Type a value for k").inputValue()).toBe("4/3");
  await page.getByLabel("Xs").fill("1, 3");
  await page.keyboard.press("Enter");
  await figure(page).toBe("5.0%");
});

test("a setting that no longer fits is dropped, and the others stay", async () => {
  const { page } = await workbench();
  await page.getByRole("switch").check();
  await page.getByRole("slider").fill("6");
  await figure(page).toBe("91.2%");
  await write(page, VOLLEY.replace("1..6", "1..3"));
  await figure(page).toBe("55.6%");
  expect(await page.locator(".notices").textContent()).toContain("dice cannot be 6");
});

test("an edit cancels a run that would take hours, and an endless loop is a fault", async () => {
  const { page } = await workbench();
  await write(page, "x = 0\nrepeat 900000 { x = (x * 7 + d100) mod 1000003 }\nask big = chance(x > 5)");
  await page.locator("#output-hits").waitFor({ state: "detached" });
  await page.locator(".status", { hasText: "outputs and figures" }).waitFor();
  expect(await page.locator(".report").textContent()).not.toContain("not worked out");
  await write(page, "x = 0\nwhile x >= 0 { x = d6 }\noutput x");
  await state(page, "fault");
  await write(page, VOLLEY);
  await state(page, "done");
  await figure(page).toBe("75.0%");
});

test("a rule too large to enumerate gets an estimate first, and follows its sliders", async () => {
  const { page } = await workbench();
  const loop = "x = 0\nrepeat 900000 { x = (x * 7 + d100) mod 1000003 }";
  await write(page, `input sure = 0 in 0..1\n${loop}\nask big = chance(x < 2000000 * sure)`);
  await page.getByText("This is a first estimate").waitFor();
  await figure(page).toMatch(/^(<[\d.]+%|not seen \(few played\))$/);
  await page.getByRole("slider").fill("1");
  await figure(page).toMatch(/^(>[\d.]+%|every trial \(few played\))$/);
});

test("a fault in a question that a slider brings on is still found", async () => {
  const { page } = await workbench();
  await write(page, "input a = 2 in 1..2\ninput b = 0 in 0..1\nask m = mean(d6 / (a - b))\nsweep m over b");
  await state(page, "done");
  await page.getByRole("slider").first().fill("1");
  await state(page, "fault");
});

test("pasted cells and a dropped file become table blocks", async () => {
  const { page } = await workbench({ permissions: ["clipboard-read", "clipboard-write"] });
  await write(page, " ");
  await page.evaluate(() => navigator.clipboard.writeText("d6\tResult\n1-4\tMiss\n5-6\tHit\n"));
  await page.keyboard.press("ControlOrMeta+v");
  await source(page).toMatch(/table results on d6 \{\s+1\.\.4: "Miss"\s+5\.\.6: "Hit"\s+\}/);
  await expect.poll(() => page.locator("#output-result").textContent()).toContain("66.7%");
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(["2d6,Losses\n2-7,0\n8-12,1\n"], "losses.csv"));
    return dropped;
  });
  await page.locator(".cm-content").dispatchEvent("drop", { dataTransfer, clientX: 300, clientY: 600 });
  await source(page).toContain("table losses on 2d6");
  await state(page, "done");
});

test("a pinned result lies under the next, and charts have tooltips", async () => {
  const { page } = await workbench();
  await state(page, "done");
  await press(page, "Pin");
  await page.getByRole("slider").fill("3");
  await state(page, "done");
  expect(await page.locator("#changes").textContent()).toMatch(/“Dice” from 2 to 3.*Any hit\s*75\.0%\s*87\.5%/s);
  expect(await page.locator("#changes-in-outputs svg").first().textContent()).toMatch(/Before.*Now/s);
  const mark = page.locator("#output-hits svg path[aria-label]").first();
  await mark.scrollIntoViewIfNeeded();
  await page.waitForTimeout(200);
  await mark.hover({ force: true });
  await expect.poll(() => page.getByRole("tooltip").textContent()).toContain("12.5%");
  expect(await page.locator("#changes-in-questions svg").count()).toBe(0);
  await page.getByRole("switch").check();
  await page.locator('#changes-in-questions [aria-label="Before, Dice 1: 50.0%"]').waitFor({ state: "attached" });
  await page.locator('#changes-in-questions [aria-label="Now, Dice 1: 33.3%"]').waitFor({ state: "attached" });
  await press(page, "Unpin");
  await page.locator("#changes").waitFor({ state: "detached" });
});

test("a trial is played roll by roll", async () => {
  const { page } = await workbench();
  await write(page, "a = d6\nb = d6\noutput total = a + b");
  await press(page, "Play a trial");
  await page.locator("#output-total").waitFor();
  await page.getByLabel("Fix the dice").fill("6, 5");
  await page.keyboard.press("Enter");
  await state(page, "done");
  await expect.poll(() => page.locator(".steps .roll").allTextContents()).toEqual(["line 1d6 → 6"]);
  await press(page, "Next roll");
  expect(await page.locator(".pointed").textContent()).toBe("b = d6");
  expect(await page.locator(".steps .end").textContent()).toContain("total: 11");
});

test("a track is charted, and a trial tells its lines before its rolls", async () => {
  const { page } = await workbench();
  await write(page, 'total = 0\nrepeat 2 {\n  track total = total + d6\n  say "Now {total}."\n}');
  await state(page, "done");
  await page.locator("#track-total svg").waitFor();
  expect(await page.locator("#track-total .answer").textContent()).toContain("averages 3.5 at turn 1 and 7 at turn 2");
  await press(page, "Play a trial");
  await page.getByLabel("Fix the dice").fill("6, 5");
  await page.keyboard.press("Enter");
  const told = () => page.locator(".steps li span").allTextContents();
  await expect.poll(told).toEqual(["Now 6."]);
  await press(page, "Next line");
  expect(await told()).toEqual(["Now 6.", "Now 11."]);
  await page.getByLabel("Show the rolls").check();
  expect((await told()).filter((line) => !line.includes("="))).toEqual(["d6 → 6", "Now 6.", "d6 → 5", "Now 11."]);
});

test("the editor completes names, and a designer's text stays text", async () => {
  const { page } = await workbench();
  const text = "<img src=x>";
  await write(page, `title "${text}"\nnote "${text}"\ninput side = "${text}" in ["${text}"] "${text}"\noutput sid`);
  await page.keyboard.press("Control+Space");
  await expect.poll(() => page.locator(".cm-tooltip-autocomplete li").first().textContent()).toBe("side");
  await page.keyboard.type("e");
  await state(page, "done");
  expect(await page.locator(".report h1").textContent()).toBe(text);
  expect(await page.locator("img[src]").count()).toBe(0);
});

test("it fits a tablet, in the dark", async () => {
  const { page } = await workbench({ viewport: { width: 768, height: 1024 }, colorScheme: "dark", hasTouch: true });
  await press(page, "Reference");
  await page.getByText("count(5d6 >= 4)").waitFor();
  await page.locator(".cm-content").press("Escape");
  await page.locator(".drawer").waitFor({ state: "hidden" });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(768);
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(25, 28, 32)");
});

test("the offline file works alone, from the run's inputs, seed and sheets", async () => {
  const folder = folderWith({
    "in/rule.odds": 'use "lib.odds"\ninput bonus = 0 in 0..3\nask hit = chance(hits() + bonus >= 3)\n',
    "in/lib.odds": 'table hits on d6 from "hits.csv"\n',
    "in/hits.csv": "d6,Hits\n1-3,0\n4-5,1\n6,2\n",
  });
  oddsmith(["run", "in/rule.odds", "--interactive", "--set", "bonus=1", "--seed", "9", "--trials", "5000"], folder);
  rmSync(join(folder, "in"), { recursive: true });
  const page = await visit(pathToFileURL(join(folder, "reports", "rule.html")).href, { offline: true });
  await figure(page).toBe("16.7%");
  await page.getByRole("slider").fill("2");
  await figure(page).toBe("50.0%");
  await state(page, "done");
  expect(await page.locator("#repeat").textContent()).toContain("5,000 trials from seed 9");
});

test("a player's card and choices are shown, and effort is offered, kept and used", async () => {
  const { page } = await workbench();
  const game = (sides: number) =>
    `player "Red" wants most score\nscore = d${sides}\nsay "It is {score}."\nif choose(["Keep", "Throw"]) == "Throw" { score = d${sides} }\nask average = mean(score)`;
  await write(page, game(6));
  await figure(page).toBe("4.25");
  expect(await page.locator(".strategy").textContent()).toContain("Choose “Keep” when score is 4 or more.");
  for (const word of ["player", "wants", "most", "choose"])
    expect(await page.locator(".cm-line span").getByText(word, { exact: true }).count()).toBe(1);
  await press(page, "Play a trial");
  await page.locator(".steps .say").waitFor();
  await press(page, "To the end");
  expect(await page.locator(".steps .choice").textContent()).toMatch(/Red chooses.*3\.5 with Throw/);

  // An effort far below 1 makes a small game too large, and the exact engine alone never practises.
  const settings = { effort: 0.0001, engine: "exact" } as const;
  const linked = { name: "big.odds", home: "big.odds", text: game(1000), inputs: {}, ...settings };
  await page.goto(new URL(linkTo(linked), page.url()).href);
  await page.locator("#player-red", { hasText: "practises because the game is too large to solve" }).waitFor();
  await write(page, "place = 0\nrepeat 100 { place = abs(place + d20 - 10) }\nask average = mean(place)");
  await press(page, "Try with effort × 1");
  await write(page, game(1000));
  await figure(page).toBe("625.5");
  await page.getByLabel("Effort").selectOption("10");
  await expect.poll(() => page.locator("#repeat pre").first().textContent()).toContain("--effort 10");
  await expect.poll(() => readLink(new URL(page.url()).hash).effort).toBe(10);
  await page.reload();
  await figure(page).toBe("625.5");
  expect(await page.getByLabel("Effort").inputValue()).toBe("10");
});
