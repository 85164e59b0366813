import type { Result } from "../../result/result.js";
import { thousands } from "../../source/words.js";
import { restsOnPractice } from "./practice.js";

/** Says how many trials were played where that was fewer than usual, and why. */
export function cutText(result: Result, { fewest, most }: NonNullable<Result["trialsCut"]>): string {
  const why = restsOnPractice(result) ? "Trials of practised play are slow" : "These trials are slow to play";
  const count = fewest === most ? thousands(most) : `from ${thousands(fewest)} to ${thousands(most)}`;
  return `${why}, so fewer were played than usual: ${count} for each set-up. The margins allow for that.`;
}
