// Only play that ends is solved for. That is not best play if someone can keep the game going, and loses by ending it.
import { Budget, FULL_BUDGET, TooLarge } from "../exact/budget.js";
import { effectsOf, effectsOfAll, overlaps } from "../ir/liveness.js";
import { constant, inSlot, set, when, ZERO, type Program, type Step } from "../ir/program.js";
import { withBlocks } from "../ir/steps.js";
import { allSteps } from "../ir/walk.js";
import { componentsOf } from "../math/graph.js";
import { OddsError } from "../source/fault.js";
import { BestPlay, Unsolvable } from "./best-play.js";
import { circlesOf, NO_CIRCLE } from "./circles.js";
import type { Explorer } from "./explorer.js";
import { NOBODY } from "./graph.js";

/** The closing steps that only work out the score: those that roll nothing, change nothing, and follow from no such step. */
function scoringOf(body: readonly Step[], tail: readonly Step[], { game }: Program): Step[] {
  const [earlier, unknown] = [effectsOfAll(body).writes, new Set<number>()];
  return tail.filter((step) => {
    const { chance, reads, writes } = effectsOf(step);
    if (game!.players.some(({ goal }) => writes.has(goal))) return true;
    if (!chance && !overlaps(writes, earlier) && !overlaps(reads, unknown)) return true;
    for (const slot of writes) if (!earlier.has(slot)) unknown.add(slot);
    return false;
  });
}

/** Before each choice, its player may call time, and the trial then closes with `ending`. The new slot says whether. */
function withTimeCalled(
  program: Program,
  body: readonly Step[],
  tail: readonly Step[],
  ending: readonly Step[],
): Program {
  const slot = program.slots.length;
  const label =
    allSteps(program.steps).reduce((most, step) => ("label" in step ? Math.max(most, step.label) : most), 0) + 1;
  const offered = (steps: readonly Step[]): Step[] =>
    steps.flatMap((step): Step[] =>
      step.do === "choose"
        ? [{ ...step, slot, options: constant([0, 1]) }, when(inSlot(slot), [{ do: "leave", label }]), step]
        : [withBlocks(step, offered)],
    );
  const steps: Step[] = [
    { do: "block", label, body: [...offered(body), set(slot, ZERO)] },
    when(inSlot(slot), ending, tail),
  ];
  return { ...program, slots: [...program.slots, "single"], steps };
}

/** The positions in a circle at which a player would gain if time were called, and can keep the game going until it is. */
function waitersIn(explorer: Explorer, slot: number, budget: Budget): number[] {
  const { graph } = explorer;
  const { first, owner, gains, players } = graph;
  const [target, gain] = [graph.target.slice(0, first[graph.size]), graph.gain.slice(0, first[graph.size])];
  const calls = [...Array(graph.size).keys()].filter((node) => {
    const stop = owner[node] === NOBODY ? undefined : explorer.stopOf(node);
    return stop?.kind === "choice" && stop.step.slot === slot;
  });
  // Nobody really may call time, so the game is solved as if both options went on.
  for (const move of calls.map((node) => first[node]!))
    [target[move + 1], gain[move + 1]] = [target[move]!, gain[move]!];
  const real = { ...graph, target, gain };
  const play = new BestPlay(real, componentsOf(real), budget);
  const gaining = calls.filter((node) => {
    const [move, player] = [first[node]! + 1, owner[node]!];
    const called = gains[graph.gain[move]! + player]! + play.values[graph.target[move]! * players + player]!;
    return called > play.worth(move, player) + play.tolerance(player, called);
  });
  const inside = (circles?: Int32Array): number[] => gaining.filter((node) => circles && circles[node] !== NO_CIRCLE);
  const waiters = new Set(inside(circlesOf(play)).map((node) => owner[node]!));
  return inside(circlesOf(play, (player) => waiters.has(player)));
}

/**
 * Where a player would rather wait for ever, if anywhere. Waiting is worth what the goal would be if time were called,
 * whether or not the events after the last choice would then still take place.
 */
export function whoWouldWait(
  program: Program,
  own: Explorer,
  play: BestPlay,
  explored: (program: Program) => Explorer,
  effort: number,
): [Explorer, number[]] | undefined {
  const circles = circlesOf(play);
  if (!circles) return undefined;
  const { body, tail } = own.machine;
  const scoring = scoringOf(body, tail, program);
  let judged = false;
  for (const ending of scoring.length < tail.length ? [scoring, tail] : [tail]) {
    try {
      const explorer = explored(withTimeCalled(program, body, tail, ending));
      const waiters = waitersIn(explorer, program.slots.length, new Budget(FULL_BUDGET * effort));
      if (waiters.length > 0) return [explorer, waiters];
      judged = true;
    } catch (error) {
      // Lines that were written for a finished game may fail on one that is cut short.
      if (![OddsError, TooLarge, Unsolvable].some((kind) => error instanceof kind)) throw error;
    }
  }
  const choices = [...circles.keys()].filter((node) => circles[node] !== NO_CIRCLE && play.picks[node]! >= 0);
  return judged ? undefined : [own, choices];
}
