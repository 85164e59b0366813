import { allPractised } from "../../compile/index.js";
import type { Enumeration } from "../../exact/enumerate.js";
import type { ExactTally } from "../../exact/tally.js";
import type { Program, Skill } from "../../ir/program.js";
import { inPlainSight } from "../../ir/rewrite.js";
import type { PracticeResult } from "../../result/players.js";
import { explain, type Explained } from "../../solve/explain.js";
import { hasChoices } from "../../solve/search.js";
import { hidesFromAChooser } from "../../solve/secrets/in-play.js";
import { MixedSolution } from "../../solve/secrets/solution.js";
import { Solution } from "../../solve/solve.js";
import { fault, hasCode } from "../../source/fault.js";

export interface Solved {
  /** With best play in the place of every choice. */
  readonly program: Program;
  /** The solver's own odds, for whatever the exact engine gives up on. */
  readonly tallies: readonly (ExactTally | null)[];
  /** Those odds as a whole enumeration, where the exact engine could only repeat them slowly. */
  readonly enumeration?: Enumeration;
  readonly explained?: Explained;
  /** Where its mixes stop short of best play: by how much, as a share of the goal's range. */
  readonly roughness?: number;
  readonly ms: number;
}

/** The program must have a choice in it. Secrets that no chooser needs to know are done without. */
export const solutionOf = (program: Program, effort: number): Solution | MixedSolution =>
  hidesFromAChooser(program)
    ? new MixedSolution(program, effort)
    : new Solution(program.game!.secrets ? { ...program, steps: inPlainSight(program.steps) } : program, effort);

/** Solves a program's choices, if it has any. Unless it is to be `simulated`, a large game's policy may not be needed. */
export function solved(program: Program, effort: number, explains = false, simulated = true): Solved {
  if (!hasChoices(program)) return { program, tallies: [], ms: 0 };
  const started = performance.now();
  const solution = solutionOf(program, effort);
  const [tallies, explained] = [solution.tallies(), explains ? explain(solution, effort) : undefined];
  const whole = solution.large && tallies.every((tally, at) => tally ?? program.tallies[at]!.simulatedOnly);
  const enumeration = whole ? { tallies, faultsRuledOut: solution.explorer.machine.meetsEveryFault } : undefined;
  const needed = simulated || !enumeration?.faultsRuledOut;
  const played = needed ? solution.played() : program;
  const roughness = solution instanceof MixedSolution && solution.roughness > 1e-9 ? solution.roughness : undefined;
  return { program: played, roughness, tallies, enumeration, explained, ms: performance.now() - started };
}

/** Solves a game, or else gives the program in which its players are to practise. `compile` makes it with other skills. */
export function solvedOrOpen<T>(
  program: Program,
  compile: (skills: readonly Skill[]) => Program,
  mayPractise: boolean,
  solve: (program: Program) => T,
): { readonly solved: T } | { readonly open: Program; readonly because: PracticeResult["because"] } {
  const { players = [] } = program.game ?? {};
  const keen = players.find(({ plays }) => plays === "practised");
  if (keen && hasChoices(program)) {
    if (mayPractise) return { open: program, because: "asked" };
    const reason = `"${keen.name}" plays "Practised", which has no exact odds.`;
    throw fault(keen.span, reason, 'Let the simulator run too, or have the player play "Best".', "needs practice");
  }
  try {
    return { solved: solve(program) };
  } catch (error) {
    const because = hasCode(error, "needs practice") ? "too large" : hasCode(error, "has no proof") && "no proof";
    if (!mayPractise || !because) throw error;
    return { open: compile(allPractised(players.map(({ plays }) => plays))), because };
  }
}
