// Which players get a section.
import type { PlayerResult } from "../../result/players.js";
import type { Result } from "../../result/result.js";

/** One who makes no choice with these inputs, and whose goal a chooser's section gives already, has nothing to add. */
export const hasSection = ({ best, choices, goal }: PlayerResult, { players = {} }: Result): boolean =>
  !best ||
  choices.length > 0 ||
  !Object.values(players).some((other) => other.choices.length > 0 && other.goal === goal);
