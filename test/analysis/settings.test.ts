// Inputs that are set in several places at once, and conditions on figures that are not plain numbers.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { analyse as analyseAlone } from "../../src/browser.js";
import { analyse, analyseFile } from "../../src/index.js";
import { folderWith } from "../support/command.js";

const UNITS = 'data units from "u.csv"\ninput att = "Knights" in units\nask v = chance(d6 >= att.hit) / att.cost\n';

async function run(source: string, options: object = {}) {
  const folder = folderWith({ "a.odds": source, "u.csv": "Name,Cost,Hit\nKnights,10,3\nArchers,5,4\nMob,2,6\n" });
  return JSON.parse(
    JSON.stringify(await analyseFile(join(folder, "a.odds"), { engine: "exact", threads: 1, ...options })),
  );
}

const valuesOf = ({ answers }: { answers: { value: number }[] }) => answers.map(({ value }) => value);
const sweptOf = ({ cases }: { cases: { figures: { v: { exact: { fraction: string } } } }[] }) =>
  cases.map(({ figures }) => figures.v.exact.fraction);

describe("a field that is set", () => {
  test("stays with its own record", async () => {
    const { questions } = await run(
      `${UNITS}ask rival = v with att = "Archers"\nfind largest att.cost in 1..40 where v >= rival`,
    );
    expect(valuesOf(questions[0])).toEqual([6]);
    expect(sweptOf((await run(`${UNITS}sweep v over att`, { inputs: { "att.cost": 1 } })).questions[0])).toEqual([
      "2/3",
      "1/10",
      "1/12",
    ]);
  });

  test("is set for every record within one question, in either order", async () => {
    const { questions } = await run(`${UNITS}sweep v over att with att.cost = 1\nsweep v over att.cost in 1..2, att`);
    expect(sweptOf(questions[0])).toEqual(["2/3", "1/2", "1/6"]);
    expect(sweptOf(questions[1])).toEqual(["2/3", "1/2", "1/6", "1/3", "1/4", "1/12"]);
  });
});

test("a range follows the input that it reads", async () => {
  const source =
    "input a = 2 in 1..4\ninput c = 1 in 1..a\nask m = mean(c)\nask both = m over a, c\nfind largest c where m > 0 over a";
  const { figures, questions } = await run(source);
  expect([figures.both.exact.value, valuesOf(questions[0])]).toEqual([2, [1, 2, 3, 4]]);
  expect((await run(source, { inputs: { c: 4, a: 4 } })).figures.m.exact.value).toBe(4);
  await expect(run("input a = 2 in 1..4\ninput b = a * 2 in 1..4\noutput b", { inputs: { a: 4 } })).rejects.toThrow(
    "b cannot be 8",
  );
});

test("lists of labels and records need no quotes", async () => {
  const source =
    'data units from "u.csv"\ninput team = [units[1]]\ninput side = ["A", "B"]\nask cost = mean(sum([u.cost for u in team]) * len(side))';
  expect((await run(source, { inputs: { team: "Mob, Archers", side: "A,B,A" } })).figures.cost.exact.value).toBe(21);
  await expect(analyse("input n = 1\noutput n", { inputs: { n: {} as never } })).rejects.toThrow("a number, a boolean");
});

test("a target about what never happens is missed, denied or not", async () => {
  const { questions } = await run("x = d6\noutput o = x given x > 6\nexpect mean(o) <= 3\nexpect not mean(o) > 3");
  expect(questions.map(({ holds }: { holds: boolean }) => holds)).toEqual([false, false]);
});

test.each(["expect a over a", "ask ok = chance(d6 <= a) >= 50% over a\nexpect ok"])(
  "a number is no condition in %s",
  async (lines) => {
    await expect(run(`input a = 2 in 1..4\noutput d6\n${lines}`)).rejects.toThrow("yes/no condition");
  },
);

test("a simulation decides a named condition under other inputs", async () => {
  const source = "input a = 4 in 1..4\nask ok = chance(d6 <= a) >= 60%\nask fewer = ok with a = 3\nexpect fewer";
  expect((await run(source, { engine: "simulate", trials: 5000 })).questions[0]).toMatchObject({
    holds: false,
    certain: true,
  });
});

test("fit moves the edges of open rows as far as the dice reach", async () => {
  const { questions } = await run(
    "table u(k) on d6 + k clamp {\n2 or less: 0\n3..4: 1\n5+: 2\n}\nask n = mean(u(0))\nfit u where n <= 0.5",
  );
  expect(questions[0]).toMatchObject({
    met: true,
    rows: [
      { from: 1, to: 4 },
      { from: 5, to: 5 },
      { from: 6, to: 6 },
    ],
  });
});

test("with no threads, a signal stops a run in the middle of a batch", async () => {
  const reports: number[] = [];
  const controller = new AbortController();
  const onProgress = ({ done }: { done: number }) => {
    if (reports.push(done) === 1) setTimeout(() => controller.abort());
  };
  // A batch is billions of rolls, so the run's first pause comes long before one ends, on any machine.
  const options = { engine: "simulate", trials: 1e6, signal: controller.signal, onProgress } as const;
  await expect(analyseAlone("x = 0\nrepeat 100000 { x += d6 }\noutput x", options)).rejects.toThrow(/abort/i);
  expect(reports).toEqual([0]);
});
