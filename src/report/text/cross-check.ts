import type { Result } from "../../result/result.js";
import { plural, thousands } from "../../source/words.js";
import { restsOnPractice } from "./practice.js";

export function crossCheckText(result: Result): string {
  const { crossCheck, replayed, engine } = result;
  const { distributions, tests, failed } = crossCheck;
  const extent = `${plural(tests, "test")} on ${plural(distributions, "distribution")}`;
  if (failed > 0) {
    return `The simulation and the exact odds disagree: ${thousands(failed)} failed, of ${extent}. Do not rely on these results.`;
  }
  if (replayed?.agree === false)
    return "A trial came out differently when it was replayed from the rules as written. Do not rely on these results.";
  const practised = restsOnPractice(result);
  if (distributions > 0)
    return `The simulation agrees with the exact odds (${extent}).${practised ? " Practised play has none to be checked against." : ""}`;
  const alone = {
    exact: "Only the exact odds were worked out",
    simulate: "Only the simulation was run",
    both: practised
      ? "Practised play has no exact odds to be checked against"
      : result.simulatedOnly
        ? "The game can go too many ways for exact odds, so it was simulated"
        : "Nothing here has both exact and simulated odds",
  }[engine];
  if (!replayed?.trials) return `Not cross-checked. ${alone}.`;
  return `${alone}. As a check, ${plural(replayed.trials, "trial was", "trials were")} replayed throw for throw from the rules as written, and came out the same.`;
}
