// What is said of searches and armies. Results are made by hand where a case is hard to bring about.
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { summaryOf } from "../../src/cli/terminal/summary.js";
import { analyseFile, renderReport } from "../../src/index.js";
import { cellText } from "../../src/report/blocks.js";
import { exportedBlocks, tableCsv } from "../../src/report/export.js";
import { fearTexts, searchText, takenText, type Game } from "../../src/report/questions/armies/sentences.js";
import { priceList, stillWrongText, worthAnswer } from "../../src/report/questions/armies/worth.js";
import { answerText, findingsOf, leadSections, viewOf } from "../../src/report/questions/index.js";
import type { ArmyPrice, ArmyPriceResult, ArmySide, BestResult } from "../../src/result/armies.js";
import { exactFigure, simulatedFigure } from "../../src/result/basis.js";
import type { FigureResult } from "../../src/result/result.js";
import { folderWith } from "../support/command.js";
import { run } from "../support/results.js";

const result = await run('input red = 1 "Attacker"\ninput blue = 1 "Defender"\nask x = chance(d6 > red + blue)');
const around = (value: number, reach: number) => ({ value, low: value - reach, high: value + reach });
const chance = (value: number): FigureResult => exactFigure("chance", { value });
const rough = (value: number): FigureResult => simulatedFigure("chance", value, around(value, 0.002));
const ASKED = { text: "", over: [], with: {} };

const pick = (value: string, share: number, counter: string, figure: FigureResult) => ({
  value,
  share,
  counter: { value: counter, figure },
});
const side = (input: string, more: Partial<ArmySide> = {}): ArmySide => ({
  input,
  lists: 900,
  mix: [pick("5 Spears", 1, "4 Bows", chance(input === "red" ? 0.45 : 0.55))],
  units: { Spears: { cost: 20, share: 1 }, Bows: { cost: 25, share: 0 } },
  dominant: false,
  ...more,
});
const game = (red: Partial<ArmySide> = {}, blue: Partial<ArmySide> = {}, more: Partial<Game> = {}): Game => ({
  name: "wins",
  value: 0.5,
  figure: chance(0.5),
  sides: [side("red", red), side("blue", blue)],
  alike: true,
  payoffs: [[chance(0.5)]],
  complete: true,
  tried: [900, 900],
  ...more,
});

describe("a metagame over armies", () => {
  it("speaks once for sides that agree, and calls no lone list dominant unproved", () => {
    expect(fearTexts(game(), result)).toEqual([
      "For either side, the list to fear is “5 Spears”. It is not shown to be dominant, as others may do as well. The best counter found is “4 Bows”, and then “Wins” is 45.0% if “Defender” has the counter, or 55.0% if “Attacker” has it.",
    ]);
  });

  it("claims every other list only of an exact and complete search", () => {
    const said = (more: Partial<Game>) => fearTexts(game({ dominant: true }, {}, more), result);
    expect(said({})[0]).toContain("It is dominant: every other full list does worse");
    expect(said({})[1]).toMatch(/^For “Defender”.*not shown to be dominant/);
    for (const more of [{ complete: false }, { figure: rough(0.5) }])
      expect(said(more)[0]).toContain("the best others found do clearly worse");
  });

  it("calls what is no army a pick, and puts it last", () => {
    const ground = { units: {}, mix: [pick("Woods", 0.7, "4 Bows", chance(0.3)), pick("Hill", 0.3, "", chance(0.2))] };
    expect(fearTexts(game(ground, {}, { alike: false }), result)[1]).toBe(
      "For “Attacker”, the pick to fear is “Woods”. It is not shown to be dominant: one good mix has 2 picks, and brings this in 70.0% of games. The best counter found for “Defender” is “4 Bows”, and then “Wins” is 30.0%.",
    );
  });

  it("never calls a unit that is merely absent never taken", () => {
    expect(takenText(game(), result)).toBe("No unit is shown to be always or never taken.");
    const Spears = { cost: 20, share: 1, taken: "always" } as const;
    const both = game({ units: { Spears } }, { units: { Spears, Bows: { cost: 25, share: 0, taken: "never" } } });
    expect(takenText(both, result)).toMatch(
      /^Always taken by both sides: Spears\. Never taken by “Defender”: Bows\. In/,
    );
  });

  it("gives each opening finding its set-up, and says that it rests on practice", () => {
    const question = {
      ...ASKED,
      ...game(),
      kind: "metagame",
      armies: true,
      practised: true,
      with: { red: 2 },
    } as const;
    const page = leadSections(question, result)
      .flatMap(({ blocks }) => blocks)
      .map((block) => (block.kind === "html" ? block.html : ""));
    expect(page.join("").match(/<h2>|With “Attacker” set to 2|rests on practised play/g)).toEqual(
      [1, 2].flatMap(() => ["<h2>", "With “Attacker” set to 2", "rests on practised play"]),
    );
  });

  it("says how far it searched, and what the best other list gains in the figure's own terms", () => {
    const red = { lists: null, challenger: { value: "Giant", gains: around(0.03, 0.01) } };
    const blue = { challenger: { value: "Giant", gains: around(-0.005, 0.01) } };
    const cut = { complete: false, tried: [1200, 80] } as const;
    expect(searchText(game(red, blue, cut), result)).toBe(
      "This was a search, so better lists may exist. It tried 1,200 lists (of too many to count) for “Attacker” and 80 lists (of 900) for “Defender”. " +
        "For “Attacker”, switching to the best other list found, “Giant”, gains 3.0 percentage points ± 1. " +
        "For “Defender”, switching to the best other list found, “Giant”, shows no clear gain or loss (−0.50 percentage points ± 1).",
    );
    const figure = exactFigure("number", { value: 2 });
    expect(searchText(game(red, blue, { ...cut, figure }), result)).toContain("gains 0.03 ± 0.01.");
  });
});

describe("prices over armies", () => {
  const priced = (others: Record<string, ArmyPrice>): ArmyPriceResult => ({
    ...ASKED,
    kind: "price",
    armies: true,
    figure: "wins",
    units: ["Levy", ...Object.keys(others)],
    keeping: "Levy",
    range: { from: 5, to: 100 },
    prices: { Levy: { was: 10, now: 10, worth: around(10, 0) }, ...others },
    pairs: [],
    matchUps: 500,
    before: game(),
    after: game(),
    complete: true,
    roster: { name: "units", headings: [], rows: [] },
  });
  const SCALE = "The scale is set by Levy, held at 10.";

  it("says what a unit plays like", () => {
    expect(worthAnswer(priced({ Berserkers: { was: 65, now: 50, worth: around(50.2, 3.6) } }))).toBe(
      `Berserkers cost 65, and play like 50 ± 4: lower the price to 50. ${SCALE}`,
    );
  });

  it("does not round a wrong price into its margin", () => {
    const question = priced({ Giant: { was: 50, now: 50, worth: around(52.3, 2.1) } });
    expect(worthAnswer(question)).toContain("Giant costs 50, and plays like 52.3 ± 2.1: no price on offer is nearer.");
    expect(stillWrongText(question)).toMatch(/^The steps between prices are too coarse for Giant/);
  });

  it("says where the range of prices runs out", () => {
    expect(stillWrongText(priced({ Giant: { was: 80, now: 100, worth: around(140, 5) } }))).toBe(
      "The range of prices, 5 to 100, runs out for Giant (priced at 100, worth 140 ± 5).",
    );
  });

  it("calls no unit fair whose worth is not known", () => {
    const Medic = { was: 20, now: 20, worth: null };
    expect(worthAnswer(priced({ Medic }))).toMatch(/^The games could not tell what any unit is worth beside Levy/);
    const question = priced({ Medic, Bows: { was: 25, now: 25, worth: around(26, 2) } });
    expect(worthAnswer(question)).toBe(
      `No unit that could be measured is clearly mispriced, so no price moves. The games could not tell the worth of Medic. ${SCALE}`,
    );
    expect(priceList(question).rows[1]!.map(cellText)).toEqual(["Medic", "20", "", "20", "–", "Could not tell"]);
  });

  it("speaks of no new prices where none moves, and names pairs", () => {
    const pairs = [{ units: ["Levy", "Bows"], gain: around(0.12, 0.02) }] as const;
    const question = { ...priced({ Bows: { was: 25, now: 25, worth: around(26, 2) } }), pairs };
    const { title, texts } = findingsOf(question, result).at(-1)!;
    expect(title).toBe("What the prices leave unmended");
    expect(texts).toEqual([
      "No price moves, so the lists that good players bring stay as they are.",
      expect.stringContaining("Worth more together than apart: Levy with Bows (by 10.0% to 14.0%)."),
    ]);
  });
});

describe("find best", () => {
  it("ranks exact ties together", async () => {
    const found = await run(
      'input a = 1 in 1..2 "Dice"\ninput b = 1 in 1..2 "Damage"\nask harm = mean(a * b * d3)\nfind best a, b for least harm given a + b > 2',
    );
    expect(answerText(found.questions[0]!, found)).toMatch(
      /^The lowest for “Harm” is 4, with Dice = \d, Damage = \d\. 1 other setting does just as well\. Every setting that meets the condition was tried, 3 in all\.$/,
    );
  });

  it("claims no winner within the margins, and says how far it searched", () => {
    const best = [0.601, 0.6, 0.5].map((value, at) => ({
      rank: at < 2 ? 1 : 3,
      inputs: { red: at + 1 },
      figures: { wins: rough(value) },
    }));
    const searched = { searched: ["red"], best, complete: false, tried: 40, settings: 5000 };
    const question: BestResult = { ...ASKED, kind: "best", name: "wins", wants: "most", ...searched };
    expect(answerText(question, result)).toBe(
      "The highest found for “Wins” is about 60.1% (59.9% to 60.3%), with Attacker = 1. 1 other setting cannot be told apart from it. The search tried 40 of the 5,000 settings, so a better one may exist.",
    );
    const { rows, note } = viewOf(question).brief!(question, result)!;
    expect(rows.map(([rank]) => cellText(rank!))).toEqual(["Rank", "1=", "1=", "3"]);
    expect(note).toContain("their order may be luck");
  });
});

it.each(["", "metagame wins over red, blue"])(
  "opens with the findings, once, and exports the lists: %s",
  async (more) => {
    // Only power counts, so the second unit is worth three Levy.
    const folder = folderWith({
      "units.csv": "Unit,Cost,Power\nLevy,10,1\n=Spears,20,3\nGiant,50,5\n",
      "muster.odds": `data units from "units.csv"
input red = "Levy" in armies(units.cost, 200)
input blue = "Levy" in armies(units.cost, 200)
a, b = sum([u.power for u in red]), sum([u.power for u in blue])
ask wins = chance(flip(a / (a + b))) "Red wins the day"
price units.cost in 5..100 step 5 keeping "Levy" for wins over red, blue
${more}`,
    });
    const found = await analyseFile(join(folder, "muster.odds"), { engine: "exact", threads: 1 });
    const order = ["The list to fear", "Units that are always", "The price list", "What the new prices leave unmended"];
    const parts = new RegExp([...order, "<dt>Red wins the day", "  Red wins the day  "].join("|"), "g");
    const pages = [await renderReport(found), await renderReport(found, { handout: true }), await summaryOf(found)];
    for (const page of pages) {
      // The list of findings and the contents only point to these parts.
      const body = page.replace(/<ul class="findings">[^]*?<\/ul>|<nav class="contents"[^]*?<\/nav>/g, "");
      const seen = body.match(parts)!.filter((part, at, all) => order.includes(part) || at === all.length - 1);
      expect(seen).toEqual([...order, expect.stringContaining("Red wins the day")]);
    }
    const files = new Map(
      exportedBlocks(found).flatMap((block) => (block.kind === "table" ? [[block.name, tableCsv(block)]] : [])),
    );
    expect(files.get("priced-units")).toContain("Levy,10,1\r\n\u200B=Spears,30,3\r\nGiant,50,5");
    expect(files.get("lists")).toContain("Red,10 =Spears,1,10 =Spears,0.5");
    expect(files.has("lists-at-new-prices")).toBe(true);
  },
);
