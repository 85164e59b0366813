// Whether skill matters to a player whose play is not solved, and how far to trust what it learnt.
import type { Estimate, PlayerResult, PracticeResult, Rung } from "../../result/players.js";
import type { Result } from "../../result/result.js";
import { listed, plural } from "../../source/words.js";
import { joined } from "../text/values.js";
import { worthText } from "./goals.js";
import { estimateText } from "./ladder.js";
import { goalText } from "./verdict.js";

const WAYS = { careless: "careless play", habit: "the habit", practised: "practised play" } as const;

const BECAUSE: Readonly<Record<PracticeResult["because"], string>> = {
  asked: "This player practises because the file asks for that.",
  "too large": "This player practises because the game is too large to solve.",
  "no proof":
    "This player practises because, with secrets, best play can be proved only for one chooser, or for two whose goals are opposed.",
  others: "This player practises because another does, which leaves no best play to prove.",
};

/** The size of an estimated gap, to two figures. */
export const roughText = (gap: number, player: PlayerResult, unit?: string): string =>
  worthText(Number(gap.toPrecision(2)), player, unit).replace(/\.0\b/, "");

/** "about 4.3 points (2.1 to 6.5)", for a gap whose interval lies to one side of 0. */
export function gapText({ value, low, high }: Estimate, player: PlayerResult): string {
  const [least, most] = [Math.abs(low), Math.abs(high)].sort((a, b) => a - b);
  return `about ${roughText(value, player)} (${roughText(least!, player, "")} to ${roughText(most!, player, "")})`;
}

/** For a player with nothing solved and nothing learnt. */
export function plainAnswer(player: PlayerResult, result: Result): string {
  const how =
    player.plays === "careless"
      ? "This player picks evenly at random at every choice, and makes no attempt at its goal."
      : player.plays === "habit"
        ? "This player keeps to the habit written at each choice, whether or not that serves its goal."
        : "No decision: this player never has a choice to make.";
  return `${how} ${goalText(player, result)}`;
}

export function skillAnswer(player: PlayerResult, practice: PracticeResult, result: Result): string {
  const { ladder = [], wants, choices } = player;
  const [careless, habit, top] = (["careless", "habit", "practised"] as const).map((way) =>
    ladder.findLast(({ plays }) => plays === way),
  );
  const goal = goalText(player, result);
  if (!top || choices.length === 0)
    return `No decision was seen: this player had no choice in the games played. ${goal}`;
  const beats = (a: Rung | undefined, b: Rung | undefined): boolean =>
    a !== undefined && b !== undefined && (wants === "most" ? a.low > b.high : a.high < b.low);
  // A player who mixes counts as having learnt without a test.
  const tested = practice.mixes ? beats(top, careless) : practice.learnt && careless;
  const matters = tested || beats(habit, careless) || beats(top, habit);
  const levels = [top, habit, careless].flatMap((rung) =>
    rung ? `${estimateText(rung, player)} with ${WAYS[rung.plays]}` : [],
  );
  const fallback = practice.uses === "habit" ? "keep to the habit" : "pick carelessly";
  return joined(
    matters ? "Skill matters here." : "Practice has not shown whether skill matters here.",
    goal,
    `It is ${listed(levels)}.`,
    !careless && "Too many careless games never end for careless play to be measured.",
    practice.mixes &&
      "Against opponents who mix well, a poor way of playing may do as well as a good one, so the ladder may be flat however much skill matters.",
    !practice.learnt &&
      (!careless || practice.mixes
        ? "This player failed to learn the game."
        : `Practice did not clearly beat careless play, so ${matters ? "" : "either the choices matter little, or "}this player failed to learn the game.`),
    practice.uses !== "practised"
      ? `Practice did not beat ${WAYS[practice.uses]}, so every figure has this player ${fallback}.`
      : habit &&
          (beats(top, habit)
            ? `Practice beats the habit by about ${roughText(top.value - habit.value, player)}.`
            : beats(habit, top)
              ? `Against these opponents, who have not learnt to answer it, the habit does better by about ${roughText(top.value - habit.value, player)}.`
              : practice.mixes
                ? "The ladder does not tell practised play from the habit."
                : "The margins are too wide to tell practised play from the habit."),
  );
}

function testText(player: PlayerResult, { testedBy }: PracticeResult): string | undefined {
  const { exploitable } = player;
  if (!exploitable) return undefined;
  const most = exploitable.high > 0 ? `, though the margin allows up to ${roughText(exploitable.high, player)}` : "";
  if (testedBy === "self")
    return exploitable.low > 0
      ? `When it practises on, it gains ${gapText(exploitable, player)}, so there is better play than these figures show.`
      : `When it practises on, it makes no clear gain${most}.`;
  return exploitable.low > 0
    ? `When only its opponents practise on, it loses ${gapText(exploitable, player)}, so its play has weaknesses that can be found.`
    : `When only its opponents practise on, it suffers no clear loss${most}.`;
}

export function trustText(player: PlayerResult, practice: PracticeResult): string {
  const { because, sets, games, climbing, uses } = practice;
  return joined(
    // The test is of what was learnt, and says nothing of a habit that has taken its place.
    uses === "practised" && testText(player, practice),
    practice.mixes &&
      "This player mixes its options. The ladder, and what a habit costs, are measured against opponents who keep to their own mixes: one who could read a habit might punish it.",
    climbing && "The ladder is still climbing, so the figures may yet move with more effort.",
    BECAUSE[because],
    `The margins allow for the differences among ${plural(sets, "set")} of players, who each practised apart for about ${plural(games, "game")}.`,
    "A person may still find a better way to play.",
  );
}
