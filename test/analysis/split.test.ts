// `split` and named versions, against counts of dice made by hand.
import { describe, expect, it } from "vitest";
import { analyse, type Result } from "../../src/index.js";
import { viewOf } from "../../src/report/questions/index.js";
import { reportSections } from "../../src/report/sections/index.js";
import { against } from "../../src/result/against.js";

const run = (source: string, options = {}): Promise<Result> =>
  analyse(source, { trials: 4000, threads: 1, ...options });

function asked<Kind extends "split" | "compare">({ questions }: Result, kind: Kind) {
  return questions.find((each): each is Extract<typeof each, { kind: Kind }> => each.kind === kind)!;
}

const answer = (result: Result): string => viewOf(result.questions[0]!).answer(result.questions[0]!, result);
const fractions = (result: Result, name: string) =>
  asked(result, "split").groups.map(({ figures }) => figures[name]?.exact?.fraction ?? figures[name]?.exact?.value);

const TWO_DICE = "a, b = d4, d4\nask wins = chance(a + b >= 6)\n";

describe("split", () => {
  it("gives each group's chance and figures, and cross-checks them", async () => {
    const result = await run(
      `${TWO_DICE}ask high = mean(b given b > a)\nsplit wins, high, high - wins, median(a + b) by a`,
    );
    const { groups } = asked(result, "split");
    expect(groups.map(({ value, chance, fraction }) => [value, chance, fraction])).toEqual(
      [1, 2, 3, 4].map((value) => [value, 0.25, "1/4"]),
    );
    expect(fractions(result, "wins")).toEqual(["0", "1/4", "1/2", "3/4"]);
    expect(fractions(result, "high")).toEqual(["3", "7/2", "4", null]);
    expect(fractions(result, "high - wins")).toEqual(["3", "13/4", "7/2", null]);
    expect(fractions(result, "median(a + b)")).toEqual(["3", "4", "5", "6"]);
    expect(groups.map(({ figures }) => figures.wins!.agree)).toEqual([true, true, true, true]);
    expect(answer(result)).toContain("“Wins” rises from 0% when “A” is 1 to 75.0% when it is 4.");
  });

  it("gives margins that hold the truth, where it is simulated", async () => {
    const result = await run(`${TWO_DICE}split mean(b), mean(b) / mean(a) by a`, { engine: "simulate" });
    for (const { value, chance, margin, figures } of asked(result, "split").groups) {
      expect(Math.abs(chance - 0.25)).toBeLessThan(margin!.high - margin!.low);
      for (const [name, truth] of [
        ["mean(b)", 2.5],
        ["mean(b) / mean(a)", 2.5 / Number(value)],
      ] as const) {
        const { value: seen, low, high } = figures[name]!.simulated!;
        expect(Math.abs(Number(seen) - truth)).toBeLessThan(high! - low!);
        expect(high! - low!).toBeLessThan(0.3);
      }
    }
  });

  it("counts a group that only a late batch meets", async () => {
    const result = await run("x = d1000\nask top = mean(x)\nsplit top by x == 1000", { engine: "simulate" });
    expect(asked(result, "split").groups[1]!.figures.top!.simulated!.value).toBe(1000);
  });

  it("takes the usual clauses, and a figure's own", async () => {
    const result = await run(
      "input n = 1 in 1..3\ninput k = 0 in 0..9\na = d2\nask m = mean(a * n + k)\nask top = m with n = 3\n" +
        "split m, top by a over n given n < 3 with k = 5",
    );
    const found = asked(result, "split").cases.map(({ groups }) =>
      groups.map(({ figures }) => [figures.m!.exact!.value, figures.top!.exact!.value].join("/")),
    );
    expect(found).toEqual([
      ["6/8", "7/11"],
      ["7/8", "9/11"],
    ]);
  });

  it("goes by labels, bags, pairs and records, and keeps an output's condition", async () => {
    const values = async (lines: string) =>
      asked(await run(TWO_DICE + lines), "split").groups.map(({ value }) => value);
    expect(await values('split wins by if a > 1 then "Late" else "Early"')).toEqual(["Late", "Early"]);
    expect(await values("cup = bag(1: 1, 2: 1)\nx = draw(cup)\nsplit wins by cup")).toEqual([[1], [2]]);
    expect(await values("split wins by [a > 2, min(b, 1)]")).toEqual([
      [false, 1],
      [true, 1],
    ]);
    expect(await values("output big = a given a > 2\nsplit wins by big")).toEqual([3, 4]);
    const force = "force = [record(wounds: 1), record(wounds: 1)]\nforce[min(a, 2)].wounds = 0\n";
    expect(await values(`${force}split wins by force[1].wounds`)).toEqual([0, 1]);
    expect(await values(`${force}split wins by force[1]`)).toHaveLength(2);
  });

  it("leaves out a thin endless tail, and refuses too many groups", async () => {
    const result = await run("n = 1\nwhile d2 == 1 { n += 1 }\nask m = mean(n + d6)\nsplit m by n");
    const { groups, cases } = asked(result, "split");
    expect(result.warnings).toEqual([]);
    for (const { value, figures } of groups) expect(figures.m!.exact!.value).toBeCloseTo(Number(value) + 3.5, 5);
    expect(cases[0]!.leftOut).toBeCloseTo(2 ** -groups.length, 10);
    for (const engine of ["exact", "simulate"])
      for (const die of ["d500", "d50000"])
        await expect(run(`x = ${die}\nask m = mean(x)\nsplit m by x`, { engine })).rejects.toThrow(/too many groups/);
  });

  it("takes the mean of more values than an output may have", async () => {
    const result = await run("a = d2\nask m = mean(a * d1000000)\nsplit m by a", {
      engine: "simulate",
      trials: 150_000,
    });
    const means = asked(result, "split").groups.map(({ figures }) => Number(figures.m!.simulated!.value) / 1e6);
    expect(means).toEqual([expect.closeTo(0.5, 1), expect.closeTo(1, 1)]);
  });

  it("does not say again that a result is simulated only", async () => {
    const asks = [1, 2, 3, 4, 5, 6].map((n) => `ask m${n} = mean(x + ${n})`).join("\n");
    const { warnings } = await run(`output x = d1000000000\noutput low = x mod 2 == 0\n${asks}\nsplit m1 by low`, {
      trials: 100,
    });
    expect(warnings).toEqual([expect.stringMatching(/^Every result is simulated only:/)]);
  });

  describe("of a figure with a set-up of its own", () => {
    const SIDES = "input sides = 2 in 1..6\nx = d(sides)\ny = d6\nask high = mean(y + x given x > 2) with sides = 4\n";

    it("plays that set-up once for all its splits", async () => {
      const result = await run(`${SIDES}split mean(y) by x with sides = 3\nsplit mean(y) by y > 4 with sides = 3`);
      const [first, second] = result.questions.map((question) => question.kind === "split" && question.cases[0]!);
      expect(second.groups.map(({ fraction }) => fraction)).toEqual(["2/3", "1/3"]);
      expect(second.figures).toEqual(first.figures);
      const alone = await run(`${SIDES}split mean(y) by x with sides = 3`);
      expect(result.replayed.trials).toBe(alone.replayed.trials);
    });

    it("takes the groups from that set-up", async () => {
      const result = await run(`${SIDES}split high by x`);
      expect(asked(result, "split").groups.map(({ fraction }) => fraction)).toEqual(["1/4", "1/4", "1/4", "1/4"]);
      expect(fractions(result, "high")).toEqual([null, null, "13/2", "15/2"]);
      expect(answer(result)).toContain("The trials are played with “Sides” set to 4.");
    });

    it.each(["split high, mean(y) by x", "ask all = mean(y) over sides in [3, 4]\nsplit all by x"])(
      "refuses set-ups whose groups differ: %j",
      async (lines) => {
        for (const engine of ["exact", "simulate"])
          await expect(run(SIDES + lines, { engine })).rejects.toThrow("no one set of groups");
      },
    );

    it.each(["exact", "simulate"])("allows set-ups whose groups are alike, by the %s engine", async (engine) => {
      const result = await run(`${SIDES}split high, mean(x) by y`, { engine });
      expect(asked(result, "split").groups.map(({ value }) => value)).toEqual([1, 2, 3, 4, 5, 6]);
    });
  });

  it("keeps a certain figure certain where its groups are only simulated", async () => {
    const result = await run("n = d1000000000\nx = d6\nask sure = chance(x > 0)\nsplit sure by n mod 2");
    expect(asked(result, "split").groups.map(({ margin }) => margin !== undefined)).toEqual([true, true]);
    expect(fractions(result, "sure")).toEqual(["1", "1"]);
  });

  it("calls a lone group certain under mixes, which have no fractions", async () => {
    const players = 'player "Red" wants r == b\nplayer "Blue" wants r != b\n';
    const result = await run(`${players}r, b = choose("Red", 1..2), choose("Blue", 1..2)\nsplit mean(r) by r > 0`);
    expect(asked(result, "split").groups).toMatchObject([{ fraction: "1" }]);
  });

  it("may open with a bracket, and leaves a rule of that name alone", async () => {
    const rule = "rule split(cup) { return draw(cup) }\nspare = bag(1: 2)\nsplit(spare)\n";
    for (const before of ["", rule])
      expect(fractions(await run(`${before}${TWO_DICE}split (1 - wins) by a > 2`), "(1 - wins)")).toEqual([
        "7/8",
        "3/8",
      ]);
  });

  it("says how much of each group had ended before the turn that it goes by", async () => {
    // A total of 2 after two turns is one roll of 2, which ends it (1/2), or two rolls of 1 (1/4).
    const result = await run(
      "total = 0\nwhile total < 2 {\n total += d2\n track total\n}\nask m = mean(total)\nsplit m by after(total, 2)",
    );
    const found = asked(result, "split").groups.map(({ value, chance, ended }) => [value, chance, ended![0]!.share]);
    expect(found).toEqual([
      [2, 0.75, expect.closeTo(2 / 3, 12)],
      [3, 0.25, 0],
    ]);
    expect(answer(result)).toContain("50.0% had already ended before turn 2");
  });

  it("says what moved in each group", async () => {
    const [before, after] = await Promise.all(
      [6, 8].map((n) => run(`${TWO_DICE.replace("6", String(n))}split wins by a`)),
    );
    expect(against(before!, after!).changes).toContainEqual(
      expect.objectContaining({ what: "wins when a is 4", before: 0.75, after: 0.25 }),
    );
  });

  it.each([
    ["split wins", /Expected "by"/],
    ["split wins by a, b", /by \[a, b\]/],
    ["split a by b", /mean\(…\) or chance/],
    ["split wins by c", /Nothing is called "c"/],
    ["split wins by a given b > 1", /inside the figure/],
  ])("refuses %s", (line, words) => expect(run(TWO_DICE + line)).rejects.toThrow(words));
});

describe("named versions", () => {
  const VOLLEY = "input dice = 3 in 1..6\ninput need = 5 in 2..6\nask any_hit = chance(count((dice)d6 >= need) >= 1)\n";
  const TWO = 'compare {\n  "As printed":\n  "Better": dice = 2, need = 4\n}';

  it("go by name in the sentence, the tables and what moved", async () => {
    const result = await run(`${VOLLEY}output (dice)d6\n${TWO}`);
    expect(answer(result)).toBe("“Any hit” is 70.4% in “As printed” and 75.0% in “Better”.");
    const blocks = reportSections(result).flatMap((section) => section.blocks);
    const headings = blocks.flatMap((block) => (block.kind === "table" ? [block.headings] : []));
    expect(headings).toContainEqual(["Figure", "As printed", "Better", "Change"]);
    expect(JSON.stringify(blocks)).not.toMatch(/named version/i);
    const edited = await run(VOLLEY + TWO.replace("dice = 2", "dice = 1"));
    expect(against(result, edited).changes).toMatchObject([{ what: "any_hit in “Better”", before: 0.75, after: 0.5 }]);
  });

  it("fit on a line, and take clauses", async () => {
    const result = await run(`${VOLLEY}compare { "A":, "B": dice = dice - 2 } over need in [4, 6] "Two"`);
    const found = asked(result, "compare").cases.map(
      ({ name, figures }) => `${name} ${figures.any_hit!.exact!.fraction}`,
    );
    expect(found).toEqual(["A 7/8", "B 1/2", "A 91/216", "B 1/6"]);
  });

  it("warn of an idle input and of a misspelt label", async () => {
    const { warnings } = await run(
      'input idle = 1\ninput ground = "Woods"\nask x = chance(ground == "Woods")\n' +
        'compare { "Wood":, "B": idle = 2, ground = "Wodos" }',
    );
    expect(warnings).toEqual([expect.stringContaining("varies idle"), expect.stringContaining('"Wodos"')]);
  });

  it.each([
    ['compare { "A":, "a": dice = 2 }', /already a version called "a"/],
    ['compare { "A": dice = 2 }', /only one/],
    ['compare { "A":, "B": dise = 2 }', /Did you mean "dice"/],
    ['compare { "A":, "B": dice = 9 }', /6/],
    ['compare { "A":, "B": dice = 2 } with dice = 1', /set twice/],
    ["compare { A: dice = 2 }", /double quotes/],
    ['compare {\n"A":\n"B": dice = 2', /never closed/],
  ])("refuse %s", (line, words) => expect(run(VOLLEY + line)).rejects.toThrow(words));
});
