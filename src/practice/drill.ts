// How each learner goes about the next practice game. Early on they try much and copy the habit, and later they settle down.
import type { Players } from "./players.js";

/** The first so much of practice leans on the habit. More than a little would tie the player to it. */
const GUIDED = 0.04;
/** Where several learn, the share of games in which one keeps to the habit. */
const VARIED = 0.2;
/** The chance of trying any option, and of a curious game, at the start. */
const [TRYING, CURIOUS] = [0.2, 0.1];
/** Any colder, and players who mix chase each other in circles so wide that their average is easy to beat. */
const WARMTH = 0.08;

/** `share` is how much of the whole practice is still to come, from 1 to 0. */
export function drill({ seats, stream }: Players, learners: readonly number[], habits: boolean, share: number): void {
  const left = Math.max(0, share);
  const flip = (chance: number): boolean => stream.below(4096) < 4096 * chance;
  // Players who only ever meet each other settle into ways that anyone else would punish.
  const varied = learners.length > 1 && flip(VARIED) ? stream.below(learners.length) : -1;
  learners.forEach((player, at) => {
    const seat = seats[player]!;
    const { judge } = seat;
    const pupil = seat.pupil!;
    // One who never gets anywhere plays at random, and takes each rare success to heart.
    const lost = judge.stuck && (left > 0.4 || !judge.varies);
    if (habits && (at === varied || flip((left - 1 + GUIDED) / GUIDED))) seat.way = "habit";
    else if (lost && flip(judge.varies ? 0.8 : 1)) seat.way = judge.remembers && flip(0.3) ? "curious" : "careless";
    else seat.way = judge.remembers && flip(CURIOUS * (0.2 + left)) ? "curious" : "judge";
    seat.tries = seat.way === "curious" ? 0 : 4096 * (0.01 + TRYING * left);
    pupil.literal = lost && seat.way !== "curious";
    pupil.pace = lost ? 1 : 0.004 + left * left;
    pupil.warmth = WARMTH + 0.1 * left * left;
    // The better the next position is known, the less need there is to go by the luck of the whole game.
    pupil.lambda = judge.remembers ? 0.1 + 0.8 * left ** 3 : 0.7 + 0.2 * left;
  });
}
