// A report is for a playtester, who never saw the file.
import { describe, expect, test } from "vitest";
import { analyse } from "../../src/browser.js";
import { renderReport } from "../../src/report/html/render.js";
import { exportedBlocks } from "../../src/report/export.js";
import { cellText } from "../../src/report/blocks.js";
import { inWords } from "../../src/report/text/formulas.js";
import { designerSpeak, linksOf } from "../support/pages.js";

const captions = (name: string) => ({ red_left: "Red survivors" })[name];

test.each([
  ['chance(winner == "Red")', "chance that winner is Red"],
  ["mean(red_left given foe_dice >= 3)", "average of ‘Red survivors’, when foe dice is at least 3"],
  ["a and b or c", "(a and b) or c"],
  ["a and (b or c)", "a and (b or c)"],
  ["not (a and b)", "not (a and b)"],
  ["a - (b - c) * 2", "a − (b − c) × 2"],
  ["a - (b + c)", "a − (b + c)"],
  ["mean(a) / mean(b)", "(average of a) ÷ (average of b)"],
  ['not "Bow" in unit.keywords', "Bow is not among unit keywords"],
  ["count((foe_dice)d6 > 1)", "count where (foe dice)d6 is above 1"],
  ["wins over red_left in 1..3 with cover = true", "wins, averaged over ‘Red survivors’ at 1 to 3, with cover at yes"],
  ["Hits (per turn", "Hits (per turn"],
])("%s is put into words", (formula, words) => expect(inWords(formula, captions)).toBe(words));

const RULES = `input stand_points = 10 in 5..15 "Loss points that it takes to remove one whole stand"
input troop_type = "Levy" in ["Levy", "Guard", "Mob", "Line"] "Troops"
input the_split = [1, 2] in [[1, 2], [2, 1], [3, 0], [0, 3]] "Split"
player "Red" wants most hit_count
bonus = if troop_type == "Guard" then 3 else if troop_type == "Line" then 2 else if troop_type == "Levy" then 1 else 0
picks = [choose("Red", [0, 1]) for i in 1..2]
output hit_count = d6 + bonus + sum(picks) + the_split[1] "Hits"
output big_hits = hit_count given hit_count > 5 "Big hits"
ask cheap = chance(hit_count * 2 > stand_points) with stand_points = 5 "A stand falls"
sweep mean(hit_count) over troop_type
sweep chance(hit_count >= 7) over the_split given the_split[1] != 3 with stand_points = 7
split mean(hit_count) by hit_count mod 2 == 0
expect mean(hit_count) > 100 "Plenty of hits"
`;

describe("a report on rules with names and formulas in them", async () => {
  const result = await analyse(RULES, { trials: 2000 });
  const page = await renderReport(result);

  test("shows none of them", async () => {
    expect(designerSpeak(page)).toEqual([]);
    expect(designerSpeak(await renderReport(result, { handout: true }))).toEqual([]);
  });

  test("opens with a line for each question, the missed target first", () => {
    const findings = /<ul class="findings">[^]*?<\/ul>/.exec(page)![0];
    expect(linksOf(findings)).toEqual(["question-4", "player-red", "question-1", "question-2", "question-3"]);
    expect(findings).toContain("Only where item 1 of ‘Split’ is not 3");
    expect(page.indexOf(findings)).toBeLessThan(page.indexOf('class="figures"'));
  });

  test("is long, so it has contents that all lead somewhere, and folds its tables", async () => {
    for (const each of [page, await renderReport(result, { handout: true })]) {
      expect(each).toContain('aria-label="Contents"');
      for (const id of linksOf(each)) expect(each).toContain(`<section id="${id}">`);
      expect(each).not.toContain("<figcaption>Table: ");
    }
  });

  test("sorts named choices by their figure", () => {
    const table = exportedBlocks(result).find(({ kind, name }) => kind === "table" && name.startsWith("sweep-mean"))!;
    expect(table.rows.map(([troops]) => cellText(troops))).toEqual(["Guard", "Line", "Levy", "Mob"]);
  });
});

test("being simulated is no warning, and a small group is not given a bound", async () => {
  const game = `xs = [d100 for i in 1..30]
total = 0
for x in xs {
  if d(x) > len([y for y in xs if y < x]) { total += 1 }
  track lead = total "Lead"
}
split chance(total >= 0) by total "By the total"`;
  const result = await analyse(game, { trials: 3000, effort: 0.01 });
  expect(result.warnings).not.toEqual([]);
  const page = await renderReport(result);
  expect(page).not.toContain('class="warnings"');
  expect(page).toContain("every trial (few played)");
  expect(page).not.toMatch(/&gt;(?:[1-8]?\d|9[0-8])(?:\.\d+)?%|99\.999/);
});

test("in the contents, a note's heading stands for one section, but not for the first of several", async () => {
  const outputs = (...names: string[]): string => names.map((name) => `output ${name} = d6 "${name}"\n`).join("");
  const rules = `note "## Shooting"\n${outputs("Hits")}note "## Melee"\n${outputs("Ours", "Theirs", "Spare")}`;
  const contents = /<nav class="contents"[^]*?<\/nav>/.exec(
    await renderReport(await analyse(rules, { trials: 100 })),
  )![0];
  const titles = [...contents.matchAll(/<a [^>]*>([^<]*)/g)].map(([, title]) => title);
  expect(titles.slice(0, 5)).toEqual(["Shooting", "Melee", "Ours", "Theirs", "Spare"]);
});

test("a changed input's number does not run into the count of what moved", async () => {
  const run = (dice: number) => analyse(`input dice = ${dice}\nask total = mean((dice)d6)`, { engine: "exact" });
  const page = await renderReport(await run(7), { earlier: await run(5) });
  expect(page).toMatch(/1 figure moved\. The set-up changed: .* from 5 to 7\.</);
});

test("an exported difference has no stray digits", async () => {
  const rules = "input sides = 4\nask low = chance(d20 <= sides + 1)\ncompare sides in [4, 5]";
  const run = (sides: number) => analyse(rules, { engine: "exact", inputs: { sides } });
  const values = exportedBlocks(await run(5), await run(4))
    .flatMap((block) => (block.kind === "table" ? block.rows.flat() : []))
    .filter((cell) => cellText(cell).startsWith("+5.0"))
    .map((cell) => typeof cell === "object" && cell.value);
  expect(values).toEqual([0.05, 0.05]);
});
