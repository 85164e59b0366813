// The helpers here are stand-ins that answer when told to, so that each order of events can be tried.
import { describe, expect, test } from "vitest";
import { analyseTree } from "../../src/analysis/analyse.js";
import { doJobs, type Helpers, type Job } from "../../src/analysis/run/jobs.js";
import { Queue } from "../../src/analysis/run/queue.js";
import { pause } from "../../src/analysis/run/schedule.js";
import { makeSource } from "../../src/source/span.js";
import { parseFile } from "../../src/syntax/parse.js";

const reader = () => Promise.reject(new Error("no files"));
const run = (text: string, helpers?: Helpers, options = {}) =>
  analyseTree(parseFile(makeSource("a.odds", text)), { id: "", reader, helpers }, { trials: 2000, ...options });

/** Cramped helpers get every enumeration. These hold it until `ready`. */
function holding(threads: number, ready: () => boolean): Helpers {
  return {
    threads,
    cramped: true,
    async run(jobs: readonly Job[]) {
      while (jobs.some(({ kind }) => kind === "enumerate") && !ready()) await pause();
      return doJobs(jobs);
    },
  };
}

/** Long enough for a small simulation to end. */
function late(): () => boolean {
  let turns = 0;
  return () => ++turns > 500;
}

describe("the engines side by side", () => {
  test("the simulation ends while the enumeration is still under way, and the result is the same", async () => {
    const text = "output total = 3d6\nask six = chance(d6 == 6)";
    let done = 0;
    const helped = await run(
      text,
      holding(2, () => done > 0.89),
      { onProgress: (progress: { done: number }) => (done = progress.done) },
    );
    expect(helped.figures.six!.exact!.fraction).toBe("1/6");
    expect({ ...helped, timing: 0 }).toEqual({ ...(await run(text)), timing: 0 });
  });

  test.each([1, 2, 4])(
    "the exact engine's fault is told though the simulator met another first (%i)",
    async (threads) => {
      const text = "rare = 1 / (d100 * d100 * d100 - 1)\noutput x = rare + [1, 2][d6]";
      await expect(run(text, undefined, { engine: "simulate" })).rejects.not.toThrow(/zero/);
      await expect(run(text, holding(threads, late()))).rejects.toThrow(/zero/);
    },
  );

  test("a fault in the enumeration ends a simulation that would take for ever", async () => {
    const text = "n = 0\nrepeat 12 { n += d100 == 1 }\noutput x = 1 / (12 - n)";
    await expect(
      run(
        text,
        holding(2, () => true),
        { trials: 1e11 },
      ),
    ).rejects.toThrow(/zero/);
  });

  test("a signal ends the wait for an enumeration", async () => {
    const [controller, ready] = [new AbortController(), late()];
    const helpers = { ...holding(2, ready), run: () => (controller.abort(), new Promise<never>(() => {})) };
    await expect(run("output d6", helpers, { signal: controller.signal })).rejects.toMatchObject({
      name: "AbortError",
    });
  });
});

test("a queue takes in results in order, and keeps the earliest fault", () => {
  const finished: number[] = [];
  const queue = new Queue({
    count: 5,
    programs: "one",
    jobAt: () => undefined as never,
    finish: (at) => void finished.push(at),
  });
  while (queue.waiting > 0) queue.take();
  queue.give(3, { fault: { reason: "Later." } });
  queue.give(1, { histograms: [] });
  queue.give(2, { fault: { reason: "Earlier." } });
  expect([finished, queue.over]).toEqual([[], false]);
  queue.give(0, { histograms: [] });
  expect([finished, queue.over]).toEqual([[0, 1], true]);
  expect(queue.failure!.error).toMatchObject({ reason: "Earlier." });
});

test("a question's case with the headline's own inputs is not played again", async () => {
  const text = "input n = 2 in 1..3\noutput total = (n)d6";
  const [alone, compared] = [await run(text), await run(`${text}\ncompare n`)];
  expect(compared.crossCheck!.distributions).toBe(3);
  expect(compared.questions[0]).toMatchObject({ cases: [{}, { outputs: alone.outputs }, {}] });
});

describe("a set-up that one question has played", () => {
  const text = "input n = 2 in 1..4\nask hit = chance(d6 <= n)\nask far = chance(d6 <= n + 1)\n";
  const sweep = "sweep hit over n\n";

  test("is not played again for the same figure, and gives the same answer as if it were", async () => {
    const expectation = "expect hit < 60% over n";
    const [both, alone] = [await run(text + sweep + expectation), await run(text + expectation)];
    // Two figures in the headline, and one in each of three other set-ups.
    expect(both.crossCheck!.distributions).toBe(2 + 3);
    expect({ ...both.questions[1], line: 0 }).toEqual({ ...alone.questions[0], line: 0 });
  });

  test("is played again for another figure", async () => {
    const { crossCheck } = await run(`${text + sweep}sweep far over n`);
    expect(crossCheck!.distributions).toBe(2 + 3 + 3);
  });

  test("is played again where it had less of the exact engine's budget", async () => {
    const { crossCheck } = await run(`${text.replace("1..4", "1..6")}${sweep}sweep hit over n in 1..3`);
    expect(crossCheck!.distributions).toBe(2 + 5 + 2);
  });
});

test("threads keep to their own programs, and share one only when none is left to begin", () => {
  const ends = [3, 3, 3, 4, 8, 8, 8, 8];
  const queue = new Queue({
    count: 8,
    programs: "mixed",
    endOfProgram: (index) => ends[index]!,
    jobAt: () => undefined as never,
    finish: () => {},
  });
  const taken: number[][] = [[], []];
  for (let turn = 0; queue.waiting > 0; turn++) taken[turn % 2]!.push(queue.take(taken[turn % 2]!.at(-1)));
  expect(taken).toEqual([
    [0, 1, 2, 6],
    [3, 4, 5, 7],
  ]);
});
