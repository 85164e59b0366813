// A fault planted in any stage is caught by an ordinary run of a game that has no exact odds.
import { afterEach, expect, test, vi } from "vitest";
import { analyse } from "../../src/browser.js";
import { statusOf } from "../../src/cli/status.js";
import { summaryOf } from "../../src/cli/terminal/summary.js";
import { playedBy } from "../support/back-ends.js";

const { planted, faulty, harder, without } = vi.hoisted(() => {
  const planted = { stage: "" };
  return {
    planted,
    faulty:
      (stage, sound, wrong) =>
      (...args) =>
        (planted.stage === stage ? wrong : sound)(...args),
    /** A roll that counts the dice above its target, where it should count those that equal it too. */
    harder: (roll) => (roll.read.test === ">=" ? { ...roll, read: { ...roll.read, test: ">" } } : roll),
    /** A program that has lost the steps which set something on one line. */
    without: (program, isLost) => {
      const keep = (steps) =>
        steps
          .filter((step) => !(step.tell && isLost(step.tell)))
          .map((step) => ({
            ...step,
            ...Object.fromEntries(
              ["yes", "no", "body"].filter((part) => step[part]).map((part) => [part, keep(step[part])]),
            ),
          }));
      return { ...program, steps: keep(program.steps) };
    },
  };
});

vi.mock(import("../../src/simulate/wasm/generate.js"), async (original) =>
  (await import("../support/back-ends.js")).switchable(await original()),
);
vi.mock(import("../../src/compile/lower/assignment.js"), async (original) => {
  const real = await original();
  const forgetsOldValue = (cx, line) =>
    real.lowerAssignment(cx, line.targets[0].name.key === "shaken" ? { ...line, operator: "=" } : line);
  return { ...real, lowerAssignment: faulty("lowering", real.lowerAssignment, forgetsOldValue) };
});
vi.mock(import("../../src/ir/passes/split-records.js"), async (original) => {
  const { name, run } = (await original()).SPLIT_RECORDS;
  const losesField = (program) =>
    without(run(program), ({ name, span }) => name === "unit.nerve" && span.source.text.startsWith(name, span.start));
  return { ...(await original()), SPLIT_RECORDS: { name, run: faulty("record splitting", run, losesField) } };
});
vi.mock(import("../../src/ir/passes/dead-steps.js"), async (original) => {
  const real = await original();
  const dropsLiveStep = (program) =>
    without(
      real.DEAD_STEPS.run(program),
      ({ name, span }) => name === "shaken" && span.source.text[span.start + 7] === "+",
    );
  return { ...real, DEAD_STEPS: { name: "dead steps", run: faulty("a pass", real.DEAD_STEPS.run, dropsLiveStep) } };
});
vi.mock(import("../../src/simulate/wasm/rolls.js"), async (original) => {
  const real = await original();
  const wrong = (lanes, random, terms, roll) => real.writeLaneRoll(lanes, random, terms, harder(roll));
  return { ...real, writeLaneRoll: faulty("lanes", real.writeLaneRoll, wrong) };
});
vi.mock(import("../../src/simulate/js/write-chance.js"), async (original) => {
  const real = await original();
  return {
    ...real,
    writeRoll: faulty("JavaScript", real.writeRoll, (code, roll) => real.writeRoll(code, harder(roll))),
  };
});

afterEach(() => void (planted.stage = ""));

const GAME = `input size = 6 in 4..8
red = [record(wounds: 4, nerve: 7) for at in 1..size]
blue = red
shaken = 0
repeat 6 {
  for unit in red {
    if unit.wounds > 0 { blue[d(size)].wounds -= count(3d6 >= 5) }
    if 2d6 > unit.nerve {
      unit.nerve -= 1
      shaken += unit.nerve < 6
    }
  }
  for unit in blue { if unit.wounds > 0 { red[d(size)].wounds -= count(3d6 >= 5) } }
}
output score = sum([unit.wounds for unit in red]) - sum([unit.wounds for unit in blue]) - shaken
ask wins = chance(score > 0)
`;
const played = async (stage: string, more = "") => {
  planted.stage = stage;
  const run = () => analyse(GAME + more, { name: "game.odds", trials: 2000, effort: 0.01 });
  return (await playedBy(stage === "JavaScript" ? stage : "lanes", run)).result;
};

test("a sound run replays 50 trials or more, and says so", async () => {
  const result = await played("");
  expect(result.crossCheck.distributions).toBe(0);
  expect(result.replayed).toEqual({ trials: expect.toSatisfy((trials) => trials >= 50), agree: true });
  expect(await summaryOf(result)).toContain("replayed throw for throw");
  expect(await statusOf(result)).toBe(0);
});

test("a question's other set-ups are replayed too", async () => {
  expect((await played("", "sweep wins over size")).replayed!.trials).toBeGreaterThan(
    (await played("")).replayed!.trials,
  );
});

test("the exact engine alone still has its program replayed", async () => {
  expect((await analyse("output 2d6", { engine: "exact" })).replayed!.trials).toBeGreaterThanOrEqual(50);
});

test("a trial too long to follow is left out, and the run goes on", async () => {
  const { replayed } = await analyse("n = 0\nrepeat 3000000 { n += d2 }\noutput n > 0", {
    trials: 1,
    engine: "simulate",
  });
  expect(replayed).toEqual({ trials: 0, agree: true });
});

test.each([
  ["lowering", 10],
  ["record splitting", 10],
  ["a pass", 15],
  ["lanes", "\\d+"],
  ["JavaScript", "\\d+"],
])("a fault in %s is caught, with a line", async (stage, line) => {
  const result = await played(stage);
  expect(result.replayed!.agree).toBe(false);
  expect(result.warnings).toContainEqual(
    expect.stringMatching(new RegExp(`^game.odds:${line}: a trial came out differently`)),
  );
  expect(await statusOf(result)).toBe(3);
});
