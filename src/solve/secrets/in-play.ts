// Which choices secrets bear on. A game in which they bear on none is solved like any other.
import { liveAtChoices, NOTHING_AHEAD, overlaps } from "../../ir/liveness.js";
import { sliced } from "../../ir/passes/dead-steps.js";
import type { Choose, Game, Program } from "../../ir/program.js";
import { inPlainSight } from "../../ir/rewrite.js";
import { allSteps } from "../../ir/walk.js";
import { bearingOnGoals } from "../machine.js";

export interface InPlay {
  /** Whether the chooser may not know something that still bears on the goals. */
  readonly blind: boolean;
  /** Whether any player may not, or will not see this choice. */
  readonly matters: boolean;
}

/** The slots that the player who makes a choice may not know. */
export function hiddenAt(
  { secrets = new Map<number, number>(), player, slot }: Choose,
  { players }: Game,
): Set<number> {
  const chooser = player.op === "value" ? 1 << (player.value as number) : 2 ** players.length - 1;
  return new Set([...secrets].flatMap(([other, known]) => (other !== slot && chooser & ~known ? other : [])));
}

/** By the slot of each choice. */
export function secretsInPlay({ steps, game }: Program): Map<number, InPlay> {
  if (!game?.secrets) return new Map();
  const plain = inPlainSight(steps);
  const ahead = { ...NOTHING_AHEAD, after: new Set(game.players.map(({ goal }) => goal)) };
  const needed = [...liveAtChoices(sliced(plain, bearingOnGoals(plain, game)), ahead)];
  const choices = allSteps(steps).filter((step) => step.do === "choose");
  return new Map(
    choices.map((choice) => {
      const live = needed.find(([step]) => step.do === "choose" && step.slot === choice.slot)?.[1] ?? new Set<number>();
      const matters = [choice.slot, ...live].some((slot) => choice.secrets?.has(slot));
      return [choice.slot, { blind: overlaps(hiddenAt(choice, game), live), matters }];
    }),
  );
}

export const hidesFromAChooser = (program: Program): boolean =>
  [...secretsInPlay(program).values()].some(({ blind }) => blind);
