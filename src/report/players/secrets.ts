// What a player knows in a game with secrets, and what that is worth.
import { reachOf } from "../../result/basis.js";
import type { Estimate, GoalValue, PlayerResult, SecrecyResult, SecretResult } from "../../result/players.js";
import type { Result } from "../../result/result.js";
import { listed } from "../../source/words.js";
import { tableOf, type TableBlock } from "../blocks.js";
import { joined } from "../text/values.js";
import { goalGap, goalValueText, solvedGapText } from "./goals.js";
import { estimateText } from "./ladder.js";
import { nameOf } from "./positions.js";
import { gapText, roughText } from "./skill.js";

type Goal = GoalValue | Estimate;

const isEstimate = (goal: Goal): goal is Estimate => "low" in goal;

export function knowledgeText(name: string, player: PlayerResult, secrecy: SecrecyResult, result: Result): string {
  const { own, unseen } = secrecy;
  const kept = (some: readonly SecretResult[]): SecretResult[] => some.filter(({ shown }) => shown !== "at once");
  const called = (some: readonly SecretResult[], joiner = "and"): string =>
    listed([...new Set(some.map((secret) => `“${nameOf(secret.name, result).title}”`))], joiner, 12);
  // One name may be set in several places, and be seen in only some of them.
  const among = (some: readonly SecretResult[], secret: SecretResult): boolean =>
    kept(some).some((other) => other.name === secret.name);
  const perhaps = kept(unseen).filter((secret) => secret.knownTo.includes(name) || among(own, secret));
  const [sure, hidden] = [own, unseen].map((some) => kept(some).filter((secret) => !among(perhaps, secret)));
  const all = [...own, ...unseen];
  const revealed = all.filter(({ shown }) => shown === "revealed");
  const never = kept(all).filter((secret) => !among(revealed, secret));
  const [later, unknown] = [hidden!.filter((s) => among(revealed, s)), hidden!.filter((s) => among(never, s))];
  const atOnce = all.some(({ shown }) => shown === "at once");
  return joined(
    player.practice
      ? "This player goes by the present values of the names that it may see."
      : player.best !== null && "This player knows the rules and all that is open, and forgets nothing.",
    sure!.length > 0 && `It sees ${called(sure!)} in secret.`,
    unknown.length > 0 && `It does not see ${called(unknown, "or")}.`,
    later.length > 0 && `It sees ${called(later)} only when revealed.`,
    perhaps.length > 0 && `It is not always shown ${called(perhaps, "or")}.`,
    atOnce && "Choices that are made at once are made in secret, and shown together.",
    never.length > 0 && `Never revealed: ${called(never)}.`,
  ).replace(/^It /, "This player ");
}

/** How much better the first goal is than the second. Two practices are apart, so their margins add in quadrature. */
function estimatedGap(a: Estimate, b: Estimate, { wants }: PlayerResult): Estimate {
  const value = (a.value - b.value) * (wants === "most" ? 1 : -1);
  const reach = Math.hypot(reachOf(a.value, a), reachOf(b.value, b));
  return { value, low: value - reach, high: value + reach };
}

/** What it is worth to have the first goal in place of the second, to follow the name of what makes the difference. */
function worthOf(a: Goal, b: Goal, player: PlayerResult, result: Result): { text: string; nil: boolean } {
  if (isEstimate(a) && isEstimate(b)) {
    const gap = estimatedGap(a, b, player);
    if (gap.low > 0 || gap.high < 0)
      return { text: `${gap.low > 0 ? "is worth" : "costs it"} ${gapText(gap, player)}`, nil: false };
    return { text: `has no clear worth, though the margin allows up to ${roughText(gap.high, player)}`, nil: true };
  }
  const gap = goalGap(a, b, player, result);
  if (gap === 0) return { text: "is worth nothing that can be measured", nil: true };
  return { text: `${gap > 0 ? "is worth" : "costs it"} ${solvedGapText(gap, player, result)}`, nil: false };
}

export interface SecretWorth {
  readonly text: string;
  readonly table: TableBlock;
}

export function secretWorth(name: string, player: PlayerResult, result: Result): SecretWorth | undefined {
  const { ifOpen, ifAllSeen } = player.secrecy ?? {};
  if (ifOpen === undefined && ifAllSeen === undefined) return undefined;
  const written = player.best ?? player.ladder?.findLast(({ plays }) => plays === player.practice?.uses);
  const shown = (goal: Goal): string =>
    isEstimate(goal) ? estimateText(goal, player) : goalValueText(goal, player, result);
  const told = (goal: Goal | null, supposing: string, subject: string, gains: boolean): string => {
    if (!goal) return `What the goal would be if ${supposing} could not be worked out.`;
    const would = `If ${supposing}, the goal would be ${shown(goal)}`;
    if (!written) return `${would}.`;
    const { text, nil } = gains ? worthOf(goal, written, player, result) : worthOf(written, goal, player, result);
    return joined(
      `${would}, against ${shown(written)} as written. So ${subject} ${text}.`,
      nil && `A secret can matter only while ${gains ? "this" : "another"} player still has a choice to make.`,
    );
  };
  const text = joined(
    ifOpen !== undefined && told(ifOpen, "the others saw all that this player sees and does", "its secrecy", false),
    ifAllSeen !== undefined && told(ifAllSeen, "nothing were hidden from this player", "seeing everything", true),
  );
  const games = [
    ["As written", written],
    ["If its secrets were open", ifOpen],
    ["If it saw everything", ifAllSeen],
  ] as const;
  const rows = games.flatMap(([game, goal]) => (goal ? [[game, { value: goal.value, text: shown(goal) }]] : []));
  const headings = ["Game", player.shows === "chance" ? "Chance" : "Average"];
  const title = "The goal with and without secrets";
  return { text, table: tableOf(`${name} secrets`, title, headings, rows, { note: text, look: "folded" }) };
}
