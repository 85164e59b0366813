// `sensitivity`, against figures that can be worked out by hand.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { analyseFile } from "../../src/index.js";
import { exportedBlocks } from "../../src/report/export.js";
import { viewOf } from "../../src/report/questions/index.js";
import { against } from "../../src/result/against.js";
import type { SensitivityResult } from "../../src/result/sensitivity.js";
import { faultOf } from "../support/results.js";

const folder = mkdtempSync(join(tmpdir(), "oddsmith-sensitivity-"));
writeFileSync(join(folder, "units.csv"), "name,cost\nLevy,2\nGuard,5\nKnight,9\n");
afterAll(() => rmSync(folder, { recursive: true }));

/** A file must record something besides its questions. */
const whole = (text: string): string => `${text}\noutput roll = d6`;
const UNITS = 'data units from "units.csv"\ninput ours = "Guard" in units\n';

async function asked(text: string, options = {}) {
  const path = join(folder, "rule.odds");
  writeFileSync(path, whole(text));
  const result = await analyseFile(path, { engine: "exact", trials: 2000, threads: 1, ...options });
  const question = result.questions[0] as SensitivityResult;
  const tried = Object.fromEntries(question.rows.map((row) => [row.input, row.tried.map(({ value }) => value)]));
  return { ...question, result, tried, answer: viewOf(question).answer(question, result) };
}

describe("sensitivity", () => {
  it.each([
    ["3 in 1..6", [2, 4]],
    ["1 in 1..6", [2]],
    ["6 in 1..6", [5]],
    ["75% in 25%..100% step 25%", [0.5, 1]],
    ["0 in -1..1 step 1/2", [-0.5, 0.5]],
    ["500 in 0..1000000", [499, 501]],
    ["4 in [1, 4, 9, 16]", [1, 9, 16]],
    ["true", [false]],
    ["3", [2, 4]],
    ["50%", [0.49, 0.51]],
    ["1.5", [1.4, 1.6]],
  ])("moves an input of %s to %j", async (declared, values) => {
    const { tried, rows } = await asked(`input x = ${declared}\nsensitivity mean(2 * x)`);
    expect(tried).toEqual({ x: values });
    const all = [rows[0]!.present, ...values].map(Number);
    expect(rows[0]!.swing).toBeCloseTo(2 * (Math.max(...all) - Math.min(...all)), 12);
  });

  it("ranks by the first figure, and charts each in its own order", async () => {
    const { rows, answer, result } = await asked(`input a = 2 in 0..5\ninput b = 2 in 0..5\ninput idle = false
ask one = mean(d6 + a + 3 * b)\nask two = mean(d6 - 2 * a)\nsensitivity one, two`);
    expect(rows.map(({ input, swing }) => [input, swing])).toEqual([
      ["b", 6],
      ["a", 2],
      ["idle", 0],
    ]);
    expect(answer).toContain("“B” matters most to “One”, taking it from 8.5 at 1 to 14.5 at 3.");
    expect(answer).toContain("“A” matters most to “Two”, taking it from −2.5 at 3 to 1.5 at 1.");
    const charts = exportedBlocks(result).filter(
      ({ kind, name }) => kind === "chart" && name.startsWith("sensitivity"),
    );
    expect(charts.map(({ title }) => title)).toEqual(
      ["One", "Two"].map((title) => `Which inputs matter most — ${title}`),
    );
  });

  it("counts the present setting where it is the peak, and calls a tie a tie", async () => {
    const { rows, answer } = await asked(
      "input a = 0 in -1..1\ninput b = 0 in -1..1\nsensitivity mean(5 - a * a - b * b)",
    );
    expect(rows.map(({ swing }) => swing)).toEqual([1, 1]);
    expect(answer).toMatch(/“A” and “B” matter most to .*, equally/);
  });

  it("moves records and fields, from where with puts them", async () => {
    const plain = await asked(`${UNITS}sensitivity mean(ours.cost) over ours.cost, ours`);
    expect(plain.rows.map(({ input, swing }) => [input, swing])).toEqual([
      ["ours", 7],
      ["ours.cost", 2],
    ]);
    const set = await asked(
      `${UNITS}sensitivity mean(ours.cost) over ours.cost in 0..40 step 10, ours with ours.cost = 20`,
    );
    expect(set.tried).toEqual({ "ours.cost": [10, 30], ours: ["Levy", "Knight"] });
    expect(set.rows.map(({ swing }) => swing)).toEqual([20, 0]);
  });

  it("says what it could not try", async () => {
    const { tried, leftOut } =
      await asked(`input pulls = 2\ninput side = "Red"\ninput cap = 3 in 1..6\ninput used = 3 in 1..cap
cup = bag([1, 2])\ntotal = 0\nrepeat pulls { total += draw(cup) }\nsensitivity mean(total + used)`);
    expect(tried).toEqual({ pulls: [1], used: [2], cap: [4] });
    expect(leftOut.map(({ input, value }) => [input, value])).toEqual([
      ["pulls", 3],
      ["side", undefined],
      ["cap", 2],
    ]);
  });

  it("does not rank what only noise sets apart", async () => {
    const inputs = "input a = 0 in -1..1\ninput b = 0 in -1..1\ninput idle = 0 in -1..1\n";
    for (const seed of ["1", "2", "3"]) {
      const options = { engine: "simulate", seed };
      const { rows, answer } = await asked(`${inputs}sensitivity chance(d6 + a + b >= 4)`, options);
      expect(answer).toMatch(/cannot rank it against “[AB]”\. The changes tried in “Idle” make no clear difference/);
      expect(rows[0]!.margin!.low).toBeLessThan(1 / 3);
      expect(rows[0]!.margin!.high).toBeGreaterThan(1 / 3);
      expect((await asked(`${inputs}sensitivity chance(d6 >= 4)`, options)).answer).toContain("by more than the noise");
    }
  });

  it("passes over a value at which the figure has none", async () => {
    const { rows } = await asked("input a = 5 in 1..6\nx = d6\nsensitivity mean(x given x > a)");
    expect(rows[0]!.swing).toBe(0.5);
  });

  it("shows what moved since an earlier result", async () => {
    const [before, after] = [
      await asked("input a = 1 in 1..2\nask m = mean(a)\nsensitivity m"),
      await asked("input a = 1 in 1..2\nask m = mean(a * a)\nsensitivity m"),
    ];
    expect(JSON.stringify(against(before.result, after.result))).toContain("m at a = 2");
  });

  it.each([
    ["sensitivity mean(d6)", "needs an input that it can move"],
    ['input side = "Red"\nsensitivity mean(d6) over side', "side cannot be moved"],
    ["input a = 1\nsensitivity mean(a) over a, a", "named twice"],
    ["input a = 1\nsensitivity mean(a) over b", 'no input called "b"'],
    ["input a = 1\nsensitivity mean(a) given a > 0", "one input at a time"],
    ['input a = 1\nsensitivity mode(if d6 > a then "Won" else "Lost")', "is a label"],
    ["input a = 1 in 0..2\nsensitivity mean(d(a))", "with a = 0"],
  ])("refuses %j", async (text, reason) => {
    expect((await faultOf(whole(text))).reason).toContain(reason);
  });
});
