// The solver turns to generated code only in a large game, so here small random games are made to use it from the start.
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Machine } from "../../src/ir/machine/machine.js";
import type { Program } from "../../src/ir/program.js";
import { Explorer } from "../../src/solve/explorer.js";
import { GameMachine } from "../../src/solve/machine.js";
import { hasChoices } from "../../src/solve/search.js";
import { Solution } from "../../src/solve/solve.js";
import { OddsError } from "../../src/source/fault.js";
import { compiled } from "../support/compile.js";
import { printProgram } from "../support/print-program.js";
import { gameFrom } from "../support/random-games.js";
import { tapes } from "../support/random-programs.js";

const GAMES = process.env.ODDSMITH_LONG ? 2000 : 60;

/** Every position, its moves and what it is worth, or the fault. */
function outcomeOf(program: Program): object | string {
  try {
    const { play, explorer } = new Solution(program, 0.02);
    const { menu, menus, cutOff, bytes } = explorer;
    return { graph: play.graph, values: play.values, menu, menus: menus.values, cutOff, bytes };
  } catch (error) {
    if (error instanceof OddsError) return error.message;
    throw error;
  }
}

function generatedOutcomeOf(program: Program): object | string {
  vi.spyOn(GameMachine.prototype, "run").mockImplementation(function (this: GameMachine, from) {
    const { machine } = this as unknown as { machine: Machine };
    if (this.runs++ === 0) machine.speedUp();
    this.interpreter.begin();
    return machine.run(from, this.slots);
  });
  // oxlint-disable-next-line unbound-method -- it is called on its explorer below.
  const { explore } = Explorer.prototype;
  vi.spyOn(Explorer.prototype, "explore").mockImplementation(function (this: Explorer, most) {
    this.speedUp();
    explore.call(this, most);
  });
  try {
    return outcomeOf(program);
  } finally {
    vi.restoreAllMocks();
  }
}

test.each([
  ["a die with no highest face", 'if choose("A", ["Go", "Stay"]) == "Go" { t = d6! } else { t = 4 }'],
  [
    "a bag and a list",
    'b = bag([1, 2, 2, 5])\nh = []\nrepeat 3 { if choose("A", [0, 1]) == 1 { h += [draw(b)] } }\nt = sum(h) mod 4',
  ],
  ["fractions that add up", 't = 0\nrepeat 3 { c = choose("A", 1..2)\nif d2 == c { t += d3 / 2 } }'],
  ["a choice with no options", 'n = d3\nt = choose("A", [i for i in 1..3 if i > n])'],
])("generated code agrees on %s", async (_, rules) => {
  const program = await compiled(`player "A" wants most t\n${rules}\noutput t`);
  expect(generatedOutcomeOf(program)).toEqual(outcomeOf(program));
});

test("generated code finds the same positions and faults as the interpreter", async () => {
  let solved = 0;
  for (const tape of fc.sample(tapes, { seed: 1, numRuns: GAMES })) {
    const program = await compiled(printProgram(gameFrom(tape, false))).catch(() => undefined);
    if (!program || !hasChoices(program)) continue;
    const interpreted = outcomeOf(program);
    expect(generatedOutcomeOf(program)).toEqual(interpreted);
    solved += Number(typeof interpreted !== "string");
  }
  expect(solved).toBeGreaterThan(GAMES / 3);
});
