// Whether a player has a real decision, and what good play is worth.
import { goalBlur, lostToBestReply } from "../../result/basis.js";
import type { ChoiceResult, GoalValue, PlayerResult, StrategyCard } from "../../result/players.js";
import type { PlainValue, Result } from "../../result/result.js";
import { listed } from "../../source/words.js";
import { finerText, toldApart } from "../text/numbers.js";
import { joined, resultTitle, valueText } from "../text/values.js";
import { goalGap, goalValueText, solvedGapText, worthText } from "./goals.js";
import { bestInAll, isMix, nameOf } from "./positions.js";

export const isWhole = ({ positions, count }: StrategyCard): boolean => positions.length === count;

const mixes = ({ cards }: Pick<ChoiceResult, "cards">): boolean => cards.some(({ positions }) => positions.some(isMix));

/** The options that a choice's cards offer in every one of their positions. Those of a mix are not each on offer. */
export const oneWay = ({ cards }: ChoiceResult): PlainValue[] =>
  cards.every(isWhole) && !mixes({ cards }) ? bestInAll(cards.flatMap(({ positions }) => positions)) : [];

/** Whether only one option is ever best where best play comes, whatever the rest of the cards say. */
const oneWayInPlay = ({ options, unused }: ChoiceResult): boolean => options.length - unused.length === 1;

const gainOf = (player: PlayerResult, result: Result): number =>
  player.best && player.careless ? goalGap(player.best, player.careless, player, result) : NaN;

/** Whether another solved player chooses too, and so could make use of knowing how this one plays. */
export const isOpposed = ({ players = {} }: Result): boolean =>
  Object.values(players).filter(({ best, choices }) => best && choices.length > 0).length > 1;

/** Best, then careless if that has an answer. */
export const goalsOf = ({ best, careless }: PlayerResult): GoalValue[] =>
  [best, careless].filter((goal) => goal !== null);

export function goalTexts(player: PlayerResult, result: Result): string[] {
  return toldApart<GoalValue>(
    goalsOf(player),
    (goal) => goalValueText(goal, player, result),
    ({ value }, digits) => (goalBlur(result) > 0 ? undefined : finerText(value, player.shows === "chance", digits)),
    (a, b) => a !== b && gainOf(player, result) !== 0,
  );
}

export function goalText({ goal, wants, shows }: PlayerResult, result: Result): string {
  const plain = /^[\p{L}_][\p{L}\p{N}_]*$/u.test(goal);
  const what = `“${plain ? nameOf(goal, result).title : resultTitle(goal, result)}”`;
  const aim = shows === "chance" ? "chance of" : "average of";
  return `The goal is the ${wants === "most" ? "highest" : "lowest"} ${aim} ${what}.`;
}

function verdictOn(open: readonly ChoiceResult[], secrets: boolean): string {
  const subject = open.length === 1 ? "the choice" : "each choice";
  if (open.every((choice) => oneWay(choice).length > 0))
    return `Not a real decision, once the answer is known: ${subject} ${secrets ? "can always go" : "always goes"} one way.`;
  // With secrets the cards show one best way to play, and another may need no mix, or no change.
  if (open.some(mixes)) return "Best play, as found here, mixes its options.";
  if (secrets) return "Best play, as found here, goes by what the player knows, and needs no die.";
  return open.every((choice) => oneWayInPlay(choice) || oneWay(choice).length > 0)
    ? "The best option changes with the position, though not among the positions that best play comes to from this start."
    : "A real decision: the best option changes with the position.";
}

export function playerAnswer(player: PlayerResult, result: Result): string {
  const [[best, careless], gain] = [goalTexts(player, result), gainOf(player, result)];
  const [open, fixed] = [player.choices.filter(({ cards }) => cards.length > 0), fixedWays(result)];
  const goal = joined(goalText(player, result), fixed.length > 0 && `This player knows that ${listed(fixed)}.`);
  if (player.choices.length === 0)
    return `This player has no choice to make with the inputs as they stand. ${goal} It comes to ${best}.`;
  if (open.length === 0) return `No decision: best play never leaves a choice to make. ${goal} It comes to ${best}.`;
  if (!player.careless) return `${goal} Best play gives ${best}. What careless play gives could not be worked out.`;
  if (gain === 0 && player.secrecy && isOpposed(result))
    return `Picking evenly at random does ${goalBlur(result) > 0 ? "about " : ""}as well as any way of playing. The choice may still matter, as an opponent may punish a player who can be read. ${goal} It is ${best}.`;
  if (gain === 0) return `Not a real decision: careless play does just as well. ${goal} It is ${best} either way.`;
  const both = `${goal} Best play gives ${best} and careless play ${careless}`;
  if (gain < 0)
    return `Being known to play carelessly would pay, because the others then choose differently. ${both}, which is better by ${worthText(gain, player)}.`;
  const verdict = verdictOn(open, player.secrecy !== undefined);
  return `${verdict} ${both}, so good play is worth ${solvedGapText(gain, player, result)}.`;
}

/** The other players who keep to a habit or pick carelessly, as "“Blue” keeps to the habit". */
const fixedWays = ({ players = {} }: Result): string[] =>
  Object.entries(players).flatMap(([name, { plays }]) =>
    plays === "habit" || plays === "careless"
      ? `“${valueText(name)}” ${plays === "habit" ? "keeps to the habit" : "picks carelessly"}`
      : [],
  );

export function carelessText(result: Result): string {
  const fixed = fixedWays(result);
  const others = Object.keys(result.players ?? {}).length - 1 - fixed.length;
  const rest = others > 0 ? `, while the ${fixed.length > 0 ? "rest" : "others"} play their best against that` : "";
  return joined(`Careless play picks evenly at random${rest}.`, fixed.length > 0 && `Either way, ${listed(fixed)}.`);
}

/** What a solved player's cards are good against, in a game with secrets and an opponent. */
export function replyText(player: PlayerResult, result: Result): string | undefined {
  if (!player.secrecy || !isOpposed(result) || player.choices.length === 0) return undefined;
  const lost = lostToBestReply(player);
  return joined(
    lost > 0
      ? `The strategy cards below stop just short of best play, and are not proved: an opponent who had read them, and made the best reply, would gain about ${worthText(Number(lost.toPrecision(2)), player)}.`
      : "An opponent gains nothing by studying the strategy cards below, as long as the player keeps to their shares.",
    "They make no attempt to punish a weak opponent. What another option loses is measured against the other side's strategy.",
  );
}
