// Both engines against the reference, on programs that are all about pools, hands and lists of rolls.
// ODDSMITH_LONG=1 tries many more, and ODDSMITH_SEED picks other ones.
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { answerFor, disagreement } from "../support/agreement.js";
import { printProgram } from "../support/print-program.js";
import { poolsFrom } from "../support/random-pools.js";
import { tapes } from "../support/random-programs.js";

/** The rewrites that have been made since it was last cleared, and a way to note one that gives something. */
const { made, noting } = vi.hoisted(() => {
  const made = new Set<string>();
  const noting =
    (name, rewrite) =>
    (...args) => {
      const steps = rewrite(...args);
      if (steps) made.add(name);
      return steps;
    };
  return { made, noting };
});

vi.mock(import("../../src/simulate/wasm/generate.js"), async (original) =>
  (await import("../support/back-ends.js")).switchable(await original()),
);
vi.mock(import("../../src/exact/lists/readers.js"), async (original) => {
  const real = await original();
  const asAdded = noting("as added", real.withReadingsFolded);
  return {
    ...real,
    withReadingsFolded: (fold, ...rest) => (fold.way === "as added" ? asAdded : real.withReadingsFolded)(fold, ...rest),
  };
});
vi.mock(import("../../src/exact/lists/fold-loop.js"), async (original) => ({
  foldedLoop: noting("loop", (await original()).foldedLoop),
}));
vi.mock(import("../../src/exact/lists/builders.js"), async (original) => {
  const real = await original();
  return { ...real, withDeckMapped: noting("deck mapped", real.withDeckMapped) };
});
vi.mock(import("../../src/exact/lists/spell-out.js"), async (original) => {
  const real = await original();
  return { ...real, askedInBranches: noting("in branches", real.askedInBranches) };
});
vi.mock(import("../../src/exact/lists/totals.js"), async (original) => {
  const real = await original();
  return { ...real, settledAtItsFace: noting("one face", real.settledAtItsFace) };
});
vi.mock(import("../../src/exact/dice/pool.js"), async (original) => {
  const real = await original();
  return { ...real, listHandful: noting("listed", real.listHandful) };
});
vi.mock(import("../../src/exact/dice/sums.js"), async (original) => {
  const real = await original();
  return { ...real, spreadOfRanges: noting("ranges", real.spreadOfRanges) };
});
// Two dice that are truly wide have too many rolls for the reference.
vi.mock(import("../../src/exact/dice/rolls.js"), async (original) => ({ ...(await original()), MANY_SIDES: 10 }));
vi.mock(import("../../src/exact/passes/face-ranges.js"), async (original) => {
  const [real, { allSteps }] = [await original(), await import("../../src/ir/walk.js")];
  const withFacesRanged: typeof real.withFacesRanged = (...args) => {
    const steps = real.withFacesRanged(...args);
    // Dice that are joined are ranged in one block.
    for (const step of allSteps(steps))
      if (
        step.do === "block" &&
        step.fused?.by === "ranges" &&
        step.body.filter((each) => each.do === "roll").length > 1
      )
        made.add("joined");
    return steps;
  };
  return { ...real, withFacesRanged };
});
vi.mock(import("../../src/exact/faces/sweep.js"), async (original) => {
  const real = await original();
  const sweep = (pass, sources, reader) => {
    made.add(reader.rising ? "rising" : "falling");
    if (sources.length > 1) made.add(reader.inTurn ?? "at once");
    for (const { sizes, kinds } of sources) if ((sizes ?? kinds).length > 1) made.add(sizes ? "hands" : "mixed dice");
    return real.sweep(pass, sources, reader);
  };
  return { ...real, sweep };
});

const PROGRAMS = process.env.ODDSMITH_LONG ? 4000 : 250;
const SEED = Number(process.env.ODDSMITH_SEED ?? 1);
const MOST_PATHS = 1000;

const FORMS = ["xo", "min2", "dF", "cs>", "pool(", "sets(", "longest_run(", "without("];
const REWRITES = ["as added", "loop", "deck mapped", "in branches", "one face", "listed", "ranges", "joined"];
const SWEEPS = ["rising", "falling", "forwards", "backwards", "at once", "hands", "mixed dice"];

test(`both engines agree with the reference on ${PROGRAMS} programs about pools`, { timeout: 3_600_000 }, async () => {
  const seen = { faulting: 0, sound: 0, forms: new Set<string>() };
  await fc.assert(
    fc.asyncProperty(tapes, async (tape) => {
      const program = poolsFrom(tape);
      const answer = await answerFor(program, MOST_PATHS);
      fc.pre(answer !== undefined);
      made.clear();
      expect(await disagreement(program, answer), printProgram(program)).toBeUndefined();
      seen[answer.faultChance > 0 ? "faulting" : "sound"]++;
      if (answer.faultChance === 0)
        for (const form of [...FORMS.filter((form) => printProgram(program).includes(form)), ...made])
          seen.forms.add(form);
    }),
    { seed: SEED, numRuns: PROGRAMS, endOnFailure: true },
  );
  expect(seen.faulting).toBeGreaterThan(PROGRAMS / 40);
  expect(seen.sound).toBeGreaterThan(PROGRAMS / 2);
  expect([...FORMS, ...REWRITES, ...SWEEPS].filter((form) => !seen.forms.has(form))).toEqual([]);
});
