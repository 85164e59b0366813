// Learning from one game: temporal differences on the positions after each choice, as in Tesauro's TD-Gammon (1995).
import type { Judge } from "./judge.js";
import { Network } from "./network.js";

/** One choice that was made. Amounts count from the start of the game. */
export interface Lesson {
  /** Where its position is kept in the judge. The two are equal where the game was over. */
  readonly from: number;
  readonly to: number;
  /** What had been earned by then, and what the best option was judged to come to. */
  readonly earned: number;
  readonly best: number;
  /** The greatest novelty on offer. */
  readonly novelty: number;
  /** Whether the option was taken only to see what comes of it. What follows then says nothing of the choices before. */
  readonly tried: boolean;
}

export class Pupil {
  /** How long its steps are, from 0 to 1. */
  pace = 1;
  /** How far a choice is judged by what followed, and not by what the next position seemed worth. */
  lambda = 1;
  /** Whether each choice is judged only by what the game came to, however it went on. */
  literal = false;
  /** Where it mixes its options, how little it keeps to the best. It is a share of a game's usual luck. */
  warmth = 1;
  private readonly lessons: Lesson[] = [];

  constructor(private readonly judge: Judge) {}

  /** Where the next position is to be kept. */
  get used(): number {
    return this.lessons.at(-1)?.to ?? 0;
  }

  note(lesson: Lesson): void {
    this.lessons.push(lesson);
    // A very long game is learnt from in parts.
    if (!Network.hasRoom(lesson.to)) this.learn(this.lessons.pop()!.best, lesson.novelty);
  }

  /** Goes back through the game from what it came to. */
  learn(outcome: number, noveltyAhead = 0): void {
    let [target, novelty] = [outcome, noveltyAhead];
    for (let lesson; (lesson = this.lessons.pop()); novelty = lesson.novelty) {
      const { from, to, earned, best, tried } = lesson;
      const worth = from === to ? earned : earned + this.judge.learn(from, to, target - earned, novelty, this.pace);
      if (!this.literal) target = tried ? Math.max(best, worth) : this.lambda * target + (1 - this.lambda) * best;
    }
  }
}
