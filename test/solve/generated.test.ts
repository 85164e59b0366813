// The solver turns to generated code only in a large game, so here small random games are made to use it from the start.
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Machine } from "../../src/ir/machine/machine.js";
import type { Program } from "../../src/ir/program.js";
import { GameMachine } from "../../src/solve/machine.js";
import { hasChoices } from "../../src/solve/search.js";
import { Solution } from "../../src/solve/solve.js";
import { OddsError } from "../../src/source/fault.js";
import { compiled } from "../support/compile.js";
import { printProgram } from "../support/print-program.js";
import { gameFrom } from "../support/random-games.js";
import { tapes } from "../support/random-programs.js";

const GAMES = process.env.ODDSMITH_LONG ? 2000 : 60;

/** What every position is worth, or the fault. */
function outcomeOf(program: Program): Float64Array | string {
  try {
    return new Solution(program, 0.02).play.values;
  } catch (error) {
    if (error instanceof OddsError) return error.message;
    throw error;
  }
}

test("generated code finds the same positions and faults as the interpreter", async () => {
  let solved = 0;
  for (const tape of fc.sample(tapes, { seed: 1, numRuns: GAMES })) {
    const program = await compiled(printProgram(gameFrom(tape, false))).catch(() => undefined);
    if (!program || !hasChoices(program)) continue;
    const interpreted = outcomeOf(program);
    const spy = vi.spyOn(GameMachine.prototype, "run").mockImplementation(function (this: GameMachine, from) {
      const { machine } = this as unknown as { machine: Machine };
      if (this.runs++ === 0) machine.speedUp();
      this.interpreter.begin();
      return machine.run(from, this.slots);
    });
    expect(outcomeOf(program)).toEqual(interpreted);
    spy.mockRestore();
    solved += Number(typeof interpreted !== "string");
  }
  expect(solved).toBeGreaterThan(GAMES / 3);
});
