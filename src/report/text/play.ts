import type { Played, PlayEvent } from "../../result/played.js";
import { baseName } from "../../source/span.js";
import { listed } from "../../source/words.js";
import { finerText, minused, numberText, percentText, toldApart } from "./numbers.js";

const MOST_OPTIONS = 20;

type EventText = Record<"place" | "text", string>;

/** Whether the file has players. */
export const isGame = ({ goals, asking, events }: Played): boolean =>
  (goals ?? asking) !== undefined || events.some(({ kind }) => kind === "choice");

/** Whether anything in this trial shows that the game has secrets. */
export const showsSecrets = ({ events }: Played): boolean =>
  events.some(({ kind, share }) => kind === "show" || share !== undefined);

/** What is told even when the steps are not. A game's rolls are part of its story. */
export const isStory = ({ kind }: PlayEvent, played: Played): boolean =>
  kind === "say" || kind === "choice" || kind === "show" || (kind === "roll" && isGame(played));

export const setText = (name: string): string => `“${name.replace(/(?<=[^_])_(?=[^_])/g, " ")}”`;

/** Its file is named only where it is not the analysis itself. */
export const placeText = ({ file, line }: Pick<PlayEvent, "file" | "line">, mainFile: string): string =>
  `${file === mainFile ? "" : `${baseName(file)} `}line ${line}`;

/** Proved worths that differ are made to look different, while an estimate keeps to the digits that mean something. */
export function worthTexts(worths: readonly number[], shows: PlayEvent["shows"], rough: boolean): string[] {
  const chance = shows === "chance";
  const estimate = (worth: number): string =>
    chance ? `${Math.round(100 * worth)}%` : numberText(Number(worth.toFixed(Math.abs(worth) < 100 ? 2 : 0)));
  if (rough) return worths.map((worth) => `about ${estimate(worth)}`);
  return toldApart(
    worths,
    (worth) => (chance ? percentText(Math.min(1, worth)) : numberText(worth)),
    (worth, digits) => finerText(worth, chance, digits),
    (a, b) => Math.abs(a - b) > 1e-10 * Math.max(Math.abs(a), Math.abs(b)),
  );
}

const HOW = { careless: ", at random", habit: ", by habit", practised: ", from practice", best: "", you: "" } as const;

function choiceText(event: PlayEvent, story?: Played, secrets = false): string {
  const { what, value, options = [], shows, by = "best", sets, share } = event;
  // A label says what it is, and a number does not.
  const taken = sets === undefined || /^\p{L}/u.test(value) ? value : `${value} for ${setText(sets)}`;
  if (options.length === 1) return `${what} has only one option: ${taken}.`;
  const chooses = `${what} chooses ${taken}${HOW[by]}${share === undefined ? "" : `, as it does here ${percentText(share, 0)} of the time`}.`;
  // At the table, worths are given only as a hint.
  const seated = (story?.asking ?? story?.slips) !== undefined;
  if (options.length === 0 || seated || !(by === "best" || (by === "practised" && !story))) return chooses;
  const texts = worthTexts(
    options.map(({ worth }) => worth),
    shows,
    by !== "best",
  );
  const worths = listed(
    options.map(({ option }, at) => `${texts[at]} with ${option}`),
    "and",
    MOST_OPTIONS,
  );
  const measure = shows === "chance" ? "chance" : "average";
  const goal = secrets ? `By what ${what} knows, the goal's` : "The goal's";
  return `${chooses} ${by === "best" ? `${goal} ${measure} is` : `It puts the goal's ${measure} at`} ${worths}.`;
}

function showText({ what, value, to }: PlayEvent): string {
  const is = `${setText(what)} is ${value}.`;
  if (!to) return `Revealed: ${is}`;
  return to.length === 0 ? `Nobody sees that ${is}` : `Only ${listed(to)} ${to.length > 1 ? "see" : "sees"} that ${is}`;
}

/** One step of a trial in words. As part of a `story`, a choice is told more briefly. */
export function eventText(event: PlayEvent, mainFile: string, story?: Played, secrets = false): EventText {
  const { kind, what, value, throws } = event;
  const place = placeText(event, mainFile);
  if (kind === "say") return { place, text: value };
  if (kind === "choice") return { place, text: choiceText(event, story, secrets) };
  if (kind === "show") return { place, text: showText(event) };
  if (kind !== "roll") return { place, text: `${what} = ${value}` };
  if (!throws) return { place, text: `${what} → ${value}` };
  return { place, text: `${what}: rolled ${throws.join(", ") || "no dice"} → ${value}` };
}

/** The same, with captions in place of names and line numbers where the file has them. */
export function captionedText(event: PlayEvent, mainFile: string, played: Played, asStory: boolean): EventText {
  const { place, text } = eventText(event, mainFile, asStory ? played : undefined, showsSecrets(played));
  const own = event.file === mainFile ? (played.captions ?? []) : [];
  const named = event.kind === "set" ? own.find(({ name }) => name === event.what) : undefined;
  const ofLine = own.find(({ line }) => line === event.line);
  return named ? { place: named.caption, text: `is ${event.value}` } : { place: ofLine?.caption ?? place, text };
}

/** How each player's goal came out. */
export const goalLines = ({ goals = [] }: Played): string[] =>
  goals.map(({ player, goal, wants, shows, value }) =>
    shows === "chance"
      ? `${player} wanted ${wants === "most" ? "" : "to avoid "}“${goal}”, and it ${/^(?:yes|true)$/.test(value) ? "came true" : "did not come true"}.`
      : `${player} wanted the ${wants} “${goal}”, and it came to ${minused(value)}.`,
  );
