// The exact engine, the simulator and a naive enumerator must agree on small programs made at random.
// ODDSMITH_LONG=1 tries many more, and ODDSMITH_SEED picks other ones.
import fc from "fast-check";
import { expect, test } from "vitest";
import { disagreement } from "./support/agreement.js";
import { enumerateNaively } from "./support/naive-enumerator.js";
import { printProgram } from "./support/print-program.js";
import { programFrom, tapes } from "./support/random-programs.js";

const PROGRAMS = process.env.ODDSMITH_LONG ? 4000 : 250;
const SEED = Number(process.env.ODDSMITH_SEED ?? 1);
const MOST_PATHS = 300;

test(`both engines agree with a naive enumerator on ${PROGRAMS} programs`, { timeout: 3_600_000 }, async () => {
  const seen = { faulting: 0, random: 0 };
  await fc.assert(
    fc.asyncProperty(tapes, async (tape) => {
      const program = programFrom(tape);
      const naive = enumerateNaively(program, MOST_PATHS);
      fc.pre(naive !== undefined);
      if (naive.faultChance > 0) seen.faulting++;
      else if ([...naive.outputs.values()].some((chances) => chances.size > 1)) seen.random++;
      const text = printProgram(program);
      expect(await disagreement(text, naive), text).toBeUndefined();
    }),
    { seed: SEED, numRuns: PROGRAMS },
  );
  // Programs that nearly all faulted, or had no chance in them, would prove little.
  expect(seen.faulting).toBeGreaterThan(PROGRAMS / 20);
  expect(seen.random).toBeGreaterThan(PROGRAMS / 4);
});
