// What is said to a designer who has taken a player's seat, in the terminal and the workbench alike.
import type { Asked, Played } from "../../result/played.js";
import { plural } from "../../source/words.js";
import { ordinal } from "../players/positions.js";
import { worthText } from "../players/goals.js";
import { setText, worthTexts } from "./play.js";

export const askingText = ({ player, sets }: Asked): string =>
  `${player}, your choice${sets === undefined ? "" : ` of ${setText(sets)}`}:`;

/** What the worths are, and one for each option. */
export function hintOf({ options, shows, wants }: Asked, { worthsBy }: Played): { about: string; worths: string[] } {
  const known = options.flatMap(({ worth }) => worth ?? []);
  if (known.length < options.length)
    return {
      about: "There is no hint here: best play seldom or never comes this way, or a hint would give away a secret.",
      worths: [],
    };
  const basis =
    worthsBy === "best"
      ? "Solved, by what you know and with best play from here on"
      : "A practised player's estimate, not proved";
  const measure = `the goal's ${shows === "chance" ? "chance" : "average"} with each option`;
  return {
    about: `${basis}: ${measure}. ${wants === "most" ? "Higher" : "Lower"} is better.`,
    worths: worthTexts(known, shows, worthsBy !== "best"),
  };
}

/** The seated player's dearest choices, under a heading. Nothing where no seat was taken, or it had no choice. */
export function slipLines({ slips, goals = [], events, worthsBy }: Played): string[] {
  const own = events.filter(({ by, options = [] }) => by === "you" && options.length !== 1);
  const goal = goals.find(({ player }) => player === own[0]?.what);
  if (!slips || !goal) return [];
  const proved = worthsBy === "best";
  const rated = own.filter(({ options = [] }) => options.length > 0).length;
  const unrated =
    rated < own.length
      ? [`${plural(own.length - rated, "choice was", "choices were")} not judged, as there was no hint to go by.`]
      : [];
  if (slips.length === 0) {
    const verdict = proved
      ? "No choice of yours cost anything."
      : "A practised player found no better option than yours.";
    return ["Your choices", ...(rated > 0 ? [verdict] : []), ...unrated];
  }
  return [
    `The choices that cost you most${proved ? "" : ", by a practised player's estimate"}`,
    ...slips.map(({ turn, line, taken, better, cost }) => {
      const gap = proved ? worthText(cost, goal) : `about ${worthText(Number(cost.toPrecision(2)), goal)}`;
      return `Your ${ordinal(turn)} choice, at line ${line}: you took ${taken}, and ${better} was better by ${gap}.`;
    }),
    ...unrated,
  ];
}
