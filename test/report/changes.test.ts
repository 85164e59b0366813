import { expect, test } from "vitest";
import { cellText, type ChartBlock, type ReportBlock } from "../../src/report/blocks.js";
import { changeSections } from "../../src/report/changes/index.js";
import { withOnlyFindings } from "../../src/report/changes/packing.js";
import type { Mark } from "../../src/report/charts/plot.js";
import { renderReport } from "../../src/report/html/render.js";
import { against } from "../../src/result/against.js";
import type { Result } from "../../src/result/result.js";
import { sameStudy } from "../../src/result/same-study.js";
import { analyseWithSheet } from "../support/agreement.js";

const exact = (text: string, sheet = ""): Promise<Result> => analyseWithSheet(text, sheet, { engine: "exact" });
const simulated = (text: string, seed = 1): Promise<Result> =>
  analyseWithSheet(text, "", { engine: "simulate", trials: 4000, seed });

const blocksOf = (before: Result, now: Result): ReportBlock[] =>
  changeSections(before, now).flatMap(({ blocks }) => blocks);

const rowsOf = (before: Result, now: Result, name = "changes"): string[][] =>
  blocksOf(before, now).flatMap((block) =>
    block.kind === "table" && block.name === name ? block.rows.map((row) => row.map(cellText)) : [],
  );

/** A map's labels row by row, and whether each box is more red than blue. */
function mapsOf(before: Result, now: Result): { texts: string[][]; red: boolean[][] }[] {
  const maps = blocksOf(before, now).filter((block): block is ChartBlock => block.kind === "chart");
  return maps
    .filter(({ alternative }) => alternative.startsWith("Map"))
    .map(({ spec }) => {
      const [boxes, labels] = (spec as unknown as { layer: { data: { values: Mark[] } }[] }).layer;
      const [texts, red] = [[] as string[][], [] as boolean[][]];
      labels!.data.values.forEach(({ x, y, text }, at) => {
        const { colour } = boxes!.data.values[at]!;
        (texts[y!] ??= [])[x] = text!;
        (red[y!] ??= [])[x] = parseInt(colour.slice(1, 3), 16) > parseInt(colour.slice(5), 16) + 10;
      });
      return { texts, red };
    });
}

const GRID = `input skill = 1 in 1..2 "Skill"\ninput cover = 1 in 1..3 "Cover"\n`;
const shots = (need: string, question = "sweep hit over skill, cover"): string =>
  `${GRID}ask hit = chance(d10 <= ${need}) "Hit"\n${question}`;
const [OLD, NEW] = ["4 + skill", "6 + skill - cover"];

test.each([
  "sweep hit over skill, cover",
  "compare cover over skill",
  "metagame hit over skill, cover",
  "expect hit > 0 over skill, cover",
])("%s gives a map of signed differences, red where they fell", async (question) => {
  const [map, ...more] = mapsOf(await exact(shots(OLD, question)), await exact(shots(NEW, question)));
  const row = ["+10.0", "0", "−10.0"];
  expect([map!.texts, map!.red[0], more]).toEqual([[row, row], [false, false, true], []]);
});

test("a box that only noise moved is not shown as a change, and a new seed alone moves nothing", async () => {
  const before = await simulated(shots(OLD));
  const [map] = mapsOf(before, await simulated(shots(NEW), 2));
  expect(map!.texts.map((row) => row.map((text) => text[0]).join(""))).toEqual(["+?−", "+?−"]);
  const again = await simulated(shots(OLD), 2);
  expect([mapsOf(before, again), rowsOf(before, again)]).toEqual([[], []]);
  expect(rowsOf(before, again, "changes within noise").length).toBeGreaterThan(4);
});

test("a matrix whose boxes swap results has changed, though its counts have not", async () => {
  const game = (sign: string) =>
    exact(`a = d2\nb = d2\noutput score = if a ${sign} b then 3 else 0\nmatrix score by a, b`);
  expect(mapsOf(await game(">"), await game("<"))[0]!.texts).toEqual([
    ["0", "+3"],
    ["−3", "0"],
  ]);
});

test("a page holds every change, however many, in captions", async () => {
  const sums = (bonus: number) =>
    exact(`input a_1 = 1 in 1..21 "Ours"\ninput b_1 = 1 in 1..21 "Theirs"
ask t_1 = mean(d2 + a_1 + b_1 + ${bonus}) "Total"\nsweep t_1 over a_1, b_1`);
  const [earlier, now] = [await sums(0), await sums(1)];
  const rows = rowsOf(earlier, now);
  expect([rows.length, rows.at(-1)]).toEqual([21 * 21 + 1, ["Total (Ours = 21; Theirs = 21)", "43.5", "44.5", "+1"]]);
  expect(await renderReport(now, { earlier, handout: true })).toContain("Total (Ours = 21; Theirs = 21)");
});

test("two comparisons whose versions share names are both compared", async () => {
  const versions = (bonus: number) =>
    exact(`input n = 1\nask p = chance(d10 <= n + (if n < 3 then ${bonus} else 0))
compare { "A": n = 1, "B": n = 2 } "Low"\ncompare { "A": n = 5, "B": n = 6 } "High"`);
  expect(rowsOf(await versions(0), await versions(1))).toContainEqual([
    "P in “B” (Low)",
    "20.0%",
    "30.0%",
    "+10.0 points",
  ]);
});

const armies = (question: string): string => `data troops from "troops.csv"
input red = "2 Foot" in armies(troops.cost, 2) "Red's list"\ninput blue = "2 Foot" in armies(troops.cost, 2) "Blue's list"
ask wins = chance(d20 + sum([u.power for u in red]) > 10 + sum([u.power for u in blue])) "Red wins"\n${question}`;
const roster = (horse: number): string => `Name,Cost,Power,Notes\nFoot,1,2,Spoiler\nHorse,2,${horse},Spoiler\n`;

test.each([
  ["find best red for wins", "the best"],
  ["metagame wins over red, blue", "the list to fear for “Red's list”"],
])("%s says which list has taken the lead", async (question, words) => {
  const [before, now] = [await exact(armies(question), roster(3)), await exact(armies(question), roster(5))];
  expect(rowsOf(before, now)).toContainEqual([expect.stringContaining(words), "2 Foot", "Horse", ""]);
  expect(against(before, now)).toMatchObject({ added: [], removed: [] });
});

test("winners that a simulation cannot tell apart change places only by noise", async () => {
  const level = "input n = 1 in 1..6\nask p = chance(d100 + d(n + 1) * 0 > 50)\nfind best n for p";
  const [before, ...others] = await Promise.all([1, 2, 3, 4].map((seed) => simulated(level, seed)));
  const swaps = others.flatMap((now) =>
    against(before!, now).changes.filter(({ what }) => what.startsWith("the best")),
  );
  expect(new Set(swaps.map(({ noise }) => noise))).toEqual(new Set([true]));
});

test("pages for others hold nothing of the earlier rules or of unread columns", async () => {
  const text = armies('price troops.cost in 1..2 keeping "Foot" for wins over red, blue');
  const [earlier, now] = [await exact(`# Spoiler\n${text}`, roster(3)), await exact(text, roster(5))];
  const handout = await renderReport(now, { earlier, handout: true });
  expect(handout).toContain("the list to fear for “Red");
  expect(JSON.stringify(earlier)).toContain("Spoiler");
  expect(handout + JSON.stringify(withOnlyFindings(earlier))).not.toContain("Spoiler");
  expect(handout).not.toContain("for wins over");
});

test("a study is known by its names, its title and its units", async () => {
  const study = (title: string, rest: string, sheet = "") =>
    exact(`title "${title}"\noutput hits = d6\n${rest}`, sheet);
  const volley = await study("Volley", "input dice = 1\nask any = chance(hits > dice)");
  const melee = await study("Melee", "input blows = 1\nask kills = mean(hits * blows)");
  expect(sameStudy(volley, await study("Volley", ""))).toBe(true);
  expect(sameStudy(volley, await study("Volley 2", "input dice = 2\nask any = chance(hits > dice)"))).toBe(true);
  expect(sameStudy(volley, await exact('title "Volley"\noutput morale = d6'))).toBe(false);
  const withUnit = (unit: string) => study("Match-ups", 'data troops from "troops.csv"', `Name,Cost\n${unit},1\n`);
  expect(sameStudy(await withUnit("Foot"), await withUnit("Tank"))).toBe(false);
  expect(changeSections(volley, melee)).toEqual([]);
  expect(changeSections({ ...volley, chosen: true }, melee)).not.toEqual([]);
});
