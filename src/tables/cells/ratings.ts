// A keyword with a number or dice after it, as `Rapid Fire 2`, `Deadly (D3)` or `Anti-Beast 4+`.
import { fold } from "../../source/words.js";
import { diceIn } from "./cells.js";
import { measured } from "./units.js";

export interface Rated {
  readonly name: string;
  /** As written, less its brackets. It is empty where there is none, and need not be a number. */
  readonly rating: string;
}

/** A rating opens with a bracket, a colon, a number, a die or a lone X. */
const START = /\s*[([:=]|\s+(?:[-+–−]\s*)?(?:\d|[dw]\d|d%|x$)|(?<=\p{L}{2})[-+–−]?\d|(?<=\p{L})[-+–−]d\d/iu;

export function rated(entry: string): Rated {
  const at = entry.search(START);
  if (at <= 0) return { name: entry, rating: "" };
  const rest = entry.slice(at).replace(/^\s*[:=]\s*|^\s+[-–]\s+/, " ");
  return { name: entry.slice(0, at), rating: rest.replace(/^\s*[([]([^()[\]]*)[)\]]$/, " $1").trim() };
}

/** Each way to ask for an entry: whole, by its name alone, or with its rating set off in another way. */
export function spellingsOf(entry: string): string[] {
  const { name, rating } = rated(entry);
  return rating === "" ? [entry] : [entry, name, `${name} ${rating}`, `${name} (${rating})`, `${name}(${rating})`];
}

/** The number or dice that an entry is rated at, in the language's own notation. Nothing where it has none, or one that could be read two ways. */
export function amountOf(entry: string): string | undefined {
  const { name, rating } = rated(entry);
  // The dash of Blast-3 may be a hyphen or a minus.
  if (/^[-–]/.test(entry.slice(name.length))) return undefined;
  const amount = measured(rating)?.amount ?? fold(rating).replace(/(?<=^\d+) ?\+$/, "");
  return /^[-+]?\d{1,9}(?:\.\d{1,2})?%?$/.test(amount) ? amount.replace("+", "") : diceIn(amount);
}
