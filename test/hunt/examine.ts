// Everything that one program can be checked for against the reference, short of a whole analysis.
import { check } from "../../src/analysis/analyse.js";
import { playersOf } from "../../src/analysis/players.js";
import { matches } from "../../src/analysis/replay/bridge.js";
import { Replays } from "../../src/analysis/replay/replays.js";
import { solved } from "../../src/analysis/run/solving.js";
import { Scenario } from "../../src/analysis/scenario.js";
import { load } from "../../src/compile/index.js";
import { splitsIn } from "../support/turn-slips.js";
import { enumerate } from "../../src/exact/enumerate.js";
import type { ExactTally } from "../../src/exact/tally.js";
import type { Program } from "../../src/ir/program.js";
import { describe } from "../../src/ir/values.js";
import { verify } from "../../src/ir/verify.js";
import type { Measure } from "../../src/reference/trial.js";
import { Simulator } from "../../src/simulate/simulator.js";
import { hasCode, OddsError } from "../../src/source/fault.js";
import type { Output } from "../../src/syntax/tree.js";
import { analyseWithSheet, asResult, hostWith, treeOf } from "../support/agreement.js";
import { gameTreeOf, type GameTree } from "../support/brute-force.js";
import { everyPath, rationalOf, type Enumerated } from "../support/oracle.js";
import { goalSlips } from "../support/secret-slips.js";

export interface Specimen {
  readonly text: string;
  /** What every file that it names holds. */
  readonly sheet: string;
  /** Whether it was made to be valid, so that only a fault that its trials meet may stop it. */
  readonly valid?: boolean;
}

/** How far a program got. Only "refused" ones were compared with nothing. */
export type Outcome = "refused" | "faulting" | "replayed" | "enumerated" | { readonly fault: string };

const [MOST_PATHS, WORK, REPLAYS] = [200, 100_000, 8];

/** Refusals that go by the text or by what a name may hold, and so need no trial to meet them. */
const STATIC =
  /copy|out of date|old record or the new|never ends?|changes nothing|could be|cannot mix|must be the same|may not have been set|A habit may roll/;
/** The faults in play of which the reference knows nothing: the limits, the solver's, and a label where only a number was foreseen. */
const NOT_THE_REFERENCES =
  /limit|position in a list must be a whole number, but is "|needs a number, but in |has no record for|would rather|without limit|settle|keep the game/;

function attempt<T>(work: () => T): T | OddsError {
  try {
    return work();
  } catch (error) {
    return asResult(error);
  }
}

function tallySlip(
  exact: ExactTally,
  tally: number,
  program: Program,
  recorded: Output | Measure,
  { paths }: Enumerated,
): string | undefined {
  const { name, display } = program.tallies[tally]!;
  const counted = paths.filter(({ records }) => records.has(recorded));
  const share = counted.reduce((sum, { chance }) => sum + chance.float, 0);
  if (Math.abs(share - exact.counted) > 1e-9) return `"${name}" is counted with chance ${exact.counted}, not ${share}`;
  if (exact.moments) {
    const mean =
      counted.reduce((sum, { chance, records }) => sum + chance.float * rationalOf(records.get(recorded)!).float, 0) /
      share;
    const found =
      typeof exact.moments.mean === "number"
        ? exact.moments.mean
        : Number(exact.moments.mean.top) / Number(exact.moments.mean.bottom);
    return Math.abs(found - mean) > 1e-9 * Math.max(1, Math.abs(mean))
      ? `"${name}" has the mean ${found}, not ${mean}`
      : undefined;
  }
  const owed = [...exact.chances];
  for (const { chance, records } of counted) {
    const at = exact.values.findIndex((value) => matches(records.get(recorded)!, value, display, program.labels));
    if (at < 0 && chance.float / share > 1e-9) return `"${name}" lacks a value that the reference has`;
    if (at >= 0) owed[at]! -= chance.float / share;
  }
  const odd = owed.findIndex((left) => Math.abs(left) > 1e-9);
  return odd < 0 ? undefined : `"${name}" has the wrong chance of ${describe(exact.values[odd]!, program.labels)}`;
}

/** Nothing for a file with no players, too many paths, or a fault on some path. */
function soundGame(scenario: Scenario): GameTree | undefined {
  const tree = playersOf(scenario).length > 0 ? attempt(() => gameTreeOf(scenario, MOST_PATHS)) : undefined;
  return tree instanceof OddsError ? undefined : tree;
}

export async function examine({ text, sheet, valid }: Specimen, seed: string): Promise<Outcome> {
  const tree = attempt(() => treeOf(text));
  const plan = tree instanceof OddsError ? tree : await check(tree, hostWith(sheet), {}).catch(asResult);
  if (plan instanceof OddsError) {
    if (!valid || tree instanceof OddsError || STATIC.test(plan.reason) || NOT_THE_REFERENCES.test(plan.reason))
      return "refused";
    const book = await load(tree, "", hostWith(sheet).reader, new Map());
    const written = new Scenario(book, { inputs: new Map() });
    const oracle = everyPath(
      written,
      splitsIn(tree).flatMap(({ by, of }) => [by, of]),
      MOST_PATHS,
    );
    if (!oracle && !soundGame(written)) return "refused";
    return oracle?.mayFault ? "faulting" : { fault: `a sound program is refused: ${plan.reason}` };
  }
  // The last question's last set-up has other inputs than the file's.
  const scenario = (seed.length % 2 === 0 && plan.questions.at(-1)?.scenarios.at(-1)) || plan.base;
  // Practice takes seconds, and leaves no exact odds to compare.
  const skills = attempt(() => scenario.compiler.skills);
  if (skills instanceof OddsError || skills.includes("practised")) return "refused";
  const recorded = [...plan.outputs, ...plan.formulas.measures];
  const oracle = everyPath(scenario, plan.formulas.measures, MOST_PATHS);
  const stopped = (error: OddsError): Outcome =>
    oracle && !oracle.mayFault && !NOT_THE_REFERENCES.test(error.reason) && (valid || !STATIC.test(error.reason))
      ? { fault: `a sound program is refused: ${error.reason}` }
      : "faulting";

  const program = attempt(() => solved(scenario.compiler.trial(recorded), 0.02).program);
  if (hasCode(program, "needs practice")) return "refused";
  if (program instanceof OddsError) return scenario === plan.base ? stopped(program) : "faulting";
  verify(program);
  const enumeration = oracle && attempt(() => enumerate(program, WORK));
  if (enumeration instanceof OddsError) return stopped(enumeration);
  if (oracle && oracle.faultChance > 1e-9 && enumeration?.faultsRuledOut)
    return { fault: "the exact engine misses a fault" };
  for (const [tally, exact] of oracle && !oracle.mayFault ? (enumeration?.tallies ?? []).entries() : []) {
    const slip = exact && tallySlip(exact, tally, program, recorded[tally], oracle!);
    if (slip) return { fault: `the exact engine: ${slip}` };
  }

  const simulator = new Simulator(program, seed.length % 3 === 0);
  const played = attempt(() => {
    simulator.seed(seed);
    simulator.play(8);
    simulator.take();
  });
  if (played instanceof OddsError) return stopped(played);
  let mismatch: string | undefined;
  const replays = new Replays((warning) => (mismatch = warning));
  const backEnds = [...new Set([...simulator.used, "script" as const])].map(
    (backEnd) => () => simulator.witness(backEnd),
  );
  replays.check({ scenario, program, recorded, backEnds, seed }, REPLAYS * backEnds.length);
  if (mismatch) return { fault: mismatch.replace(/^\S+: | This is a fault.*/g, "") };
  // A game with secrets has many ways to play best, so only its goals can be compared.
  const game = !oracle && scenario === plan.base && soundGame(scenario);
  const result = game && (await analyseWithSheet(text, sheet, { engine: "exact" }).catch(asResult));
  const [slip] = result && !(result instanceof OddsError) ? goalSlips(result, game) : [];
  if (slip) return { fault: `the solver: ${slip}` };
  return enumeration?.tallies.some(Boolean) && !oracle!.mayFault ? "enumerated" : "replayed";
}

/** An error that is no fault in the rules is a find as well. */
export const examined = (specimen: Specimen, seed: string): Promise<Outcome> =>
  examine(specimen, seed).catch((error: Error) => ({ fault: `an internal error: ${error.message}` }));
