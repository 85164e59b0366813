// Each player's part of the result.
import type { ExactTally } from "../exact/tally.js";
import { MOST_CHOICES } from "../practice/players.js";
import { blurOf } from "../result/basis.js";
import type { PlayerResult } from "../result/players.js";
import type { Result } from "../result/result.js";
import type { GoalOdds, OtherTies } from "../solve/explain.js";
import { OddsError } from "../source/fault.js";
import { baseName, placeOf, textOf } from "../source/span.js";
import { fold, listed, thousands } from "../source/words.js";
import type { PlayerItem } from "../syntax/tree.js";
import { asFormula, statisticOf, type Read } from "./figures/evaluate.js";
import { Findings } from "./figures/findings.js";
import type { Figure } from "./figures/formula.js";
import { compareAmounts, floatOf, isAmount, type Quantity } from "./figures/quantity.js";
import { exactStatistic } from "./figures/statistics.js";
import { goalValue } from "./goal-value.js";
import type { Entry } from "./run/workload.js";
import { Scenario } from "./scenario.js";

export const playersOf = ({ book }: Scenario): PlayerItem[] =>
  book.main.file.items.filter((item) => item.kind === "player");

/** Both engines follow one policy, so only the solver's own value can show that the policy was written down wrongly. */
function straysFromSolver({ value, tally }: GoalOdds): boolean {
  const [mean, spread] = (["mean", "sd"] as const).map((is) => tally && exactStatistic({ is }, tally));
  if (!isAmount(mean) || !isAmount(spread)) return false;
  return Math.abs(floatOf(mean) - value) > 1e-5 * Math.max(1, Math.abs(value), floatOf(spread));
}

/** The figures and goals that would differ if each tie went to the last option. */
function movedByTies(ties: OtherTies, findings: Findings, figures: readonly Figure[], base: Scenario): string[] {
  const { goals, first, last } = ties;
  const { wanted, explained } = findings.workload.open(base);
  const recorded = [...wanted.keys()];
  const under =
    (odds: readonly (ExactTally | null)[]): Read =>
    (measured, at) => {
      const exact = at.key === base.key ? odds[recorded.indexOf(measured.measure)] : undefined;
      return exact ? exactStatistic(statisticOf(measured, at), exact, findings.naming(measured, at)) : undefined;
    };
  // Two sets of mixes that each fall a little short of best play differ by more than that.
  const blur = explained!.roughness === undefined ? 0 : Math.max(1e-7, blurOf(explained!));
  const differ = (a: Quantity | undefined, b: Quantity | undefined): boolean =>
    isAmount(a) && isAmount(b)
      ? compareAmounts(floatOf(a), floatOf(b)) !== 0 &&
        Math.abs(floatOf(a) - floatOf(b)) > Math.max(1e-11, blur * Math.max(1, Math.abs(floatOf(a))))
      : a !== undefined && b !== undefined && a !== b;

  const ofFigures = figures.filter((figure) => {
    const formula = asFormula(figure);
    return differ(findings.exact(formula, base, under(first)), findings.exact(formula, base, under(last)));
  });
  const ofGoals = playersOf(base).filter((_, at) => differ(goals[at], explained!.players[at]!.best.value));
  return [...ofFigures.map(({ name }) => `"${name.text}"`), ...ofGoals.map(({ name }) => `the goal of "${name.text}"`)];
}

function practisedPlayer(entry: Entry, at: number, warn: (text: string) => void): Partial<PlayerResult> {
  const { accounts, layout, because: cause } = entry.practised!;
  const { stalls, choices, practice, ...account } = accounts![at]!;
  const { name } = entry.game!.players[at]!;
  const wrote = playersOf(entry.scenario)[at]!.plays;
  const own = wrote && fold(String(entry.scenario.compiler.plain(entry.scenario.compiler.fixed(wrote, "A skill"))));
  const because = cause === "asked" && (!own || own === "best") ? "others" : cause;
  if (stalls)
    warn(
      `Under practised play some games run past ${thousands(MOST_CHOICES)} choices, so a player may have learnt to stall. From then on everyone picks carelessly. Limit the number of turns, or give waiting a cost.`,
    );
  if (practice.uses !== "practised")
    warn(
      `Practice did not beat ${practice.uses === "habit" ? "the habit" : "careless play"} for "${name}", so every figure has that player ${practice.uses === "habit" ? "keep to the habit" : "pick carelessly"}.`,
    );
  return {
    ...account,
    practice: { ...practice, because },
    choices: choices.map(({ at: place, ...choice }) => {
      const { span } = layout.choices[place]!;
      const file = baseName(span.source.name);
      return { line: placeOf(span).line, file, text: textOf(span), ...choice };
    }),
  };
}

/** Gives `undefined` where the trial makes no choice, and no player is given a skill. */
export function playerResults(findings: Findings, figures: readonly Figure[], base: Scenario): Result["players"] {
  const { runner, workload } = findings;
  const entry = workload.open(base);
  const { explained, game, practised } = entry;
  if (!game || (!explained && game.players.every(({ plays }) => plays === "best"))) return undefined;
  const otherTies = explained?.otherTies;
  const mixes = explained?.roughness !== undefined;
  const warnOfTies = (effect: string): void =>
    runner.warnings.add(
      mixes
        ? `There is more than one best way to play, and these figures are for one of them. Another ${effect} To settle it, add a small tie-breaker to the goal.`
        : `Some options tie for best, and the first listed is taken. Taking the last ${effect} To settle it, add a small tie-breaker to the goal, or list the options in the order that players would prefer.`,
    );
  if (otherTies instanceof OddsError) warnOfTies(`meets a fault: ${otherTies.reason}`);
  else if (otherTies) {
    const moved = movedByTies(otherTies, findings, figures, base);
    if (moved.length > 0) warnOfTies(`would move ${listed(moved)}.`);
  }
  const entries = playersOf(base).map(({ name, wants = "most", goal }, at): [string, PlayerResult] => {
    const { plays, yesno } = game.players[at]!;
    const shows = yesno ? "chance" : "number";
    const plain: PlayerResult = {
      goal: textOf(goal.span),
      wants,
      shows,
      plays,
      best: null,
      careless: null,
      choices: [],
      secrecy: entry.secrecy?.[at],
    };
    if (practised?.accounts?.[at])
      return [name.text, { ...plain, ...practisedPlayer(entry, at, (text) => runner.warnings.add(text)) }];
    if (!explained || plays !== "best") return [name.text, plain];
    const { best, careless, choices, exploitable: lost } = explained.players[at]!;
    if (careless instanceof OddsError)
      runner.warnings.add(`Careless play by "${name.text}" has no answer, though best play has. ${careless.reason}`);
    if ([best, careless].some((odds) => !(odds instanceof OddsError) && straysFromSolver(odds)))
      runner.warnings.add(
        `The solver and the exact engine disagree about the goal of "${name.text}". This is a fault in Oddsmith: do not rely on this game's figures, and please report it.`,
      );
    const values = { best: goalValue(best), careless: careless instanceof OddsError ? null : goalValue(careless) };
    const exploitable = lost === undefined ? undefined : { value: lost, low: lost, high: lost };
    return [name.text, { ...plain, ...values, choices, exploitable }];
  });
  return Object.fromEntries(entries);
}
