// The goal of one player under each way of playing, against the same opponents.
import type { Allowance } from "../../practice/bout.js";
import type { Rung } from "../../result/players.js";
import { gain, type Judges, type Scores, type Squad } from "./squad.js";

/** The players after some of their practice, and how they then did against each other. */
export interface Stage {
  readonly games: number;
  readonly judges: Judges;
  readonly scores: Scores;
}

/** A rung, with the matches behind it. */
export interface Foothold extends Pick<Rung, "plays" | "games"> {
  readonly player: number;
  readonly scores: Scores;
}

/** The games that end say little of a way of playing under which many do not. */
export const stalls = (scores: Scores): boolean => scores.some(({ stalled, games }) => stalled > games / 100);

export async function ladderOf(
  squad: Squad,
  player: number,
  stages: readonly Stage[],
  whole: Allowance,
): Promise<Foothold[]> {
  const ladder: Foothold[] = [];
  const last = stages.at(-1)!;
  const choices = squad.game.layout.choices.filter((_, at) => last.scores.some(({ met }) => met[player]![at]));
  const habitual = choices.length > 0 && choices.every(({ habit }) => habit);
  for (const plays of habitual ? (["careless", "habit"] as const) : (["careless"] as const)) {
    const scores = await squad.match(whole, { ways: new Map([[player, plays]]) });
    if (!stalls(scores)) ladder.push({ player, plays, scores });
  }
  for (const stage of stages) {
    const judges = last.judges.map((others, set) => others.with(player, stage.judges[set]![player]));
    const known = stage === last || squad.learners.length === 1;
    const scores = known ? stage.scores : await squad.match(whole, { judges });
    if (stage === last || !stalls(scores)) ladder.push({ player, plays: "practised", games: stage.games, scores });
  }
  return ladder;
}

/**
 * Practised play, unless it did no better than a simpler way. Where opponents practise too, that must be beyond doubt, as
 * they have not had the chance to punish the simpler way.
 */
export function skillToUse({ learners, mixes }: Squad, ladder: readonly Foothold[]): Rung["plays"] {
  const top = ladder.at(-1)!;
  if (!top.scores.some(({ met }) => met[top.player]!.includes(true))) return "practised";
  // Against a good mix any option in it does as well, but a player who kept to one way would soon be read.
  if (mixes && !stalls(top.scores)) return "practised";
  const leads = ladder
    .filter(({ plays }) => plays !== "practised")
    .map(({ plays, scores }) => ({ plays, lead: gain(top.player, scores, top.scores) }))
    .filter(({ lead }) => stalls(top.scores) || (learners.length > 1 ? lead.low : lead.value) >= 0);
  // Of two that did equally well, the later is the habit.
  return leads.toSorted((a, b) => a.lead.value - b.lead.value).at(-1)?.plays ?? "practised";
}
