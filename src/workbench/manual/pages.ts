// The manual as the page receives it, and the search of it.
import { fold } from "../../source/words.js";
import type { Attached } from "../protocol/analysis.js";

export interface ManualExample {
  readonly text: string;
  readonly attached?: Attached;
}

export interface ManualPage {
  /** Its file's name, less the ending. A place in the manual is this, and then perhaps `#` and a heading's anchor. */
  readonly name: string;
  readonly title: string;
  readonly html: string;
  readonly examples: readonly ManualExample[];
}

/** A heading, and the text from there to the next. */
export interface Passage {
  readonly place: string;
  readonly page: string;
  readonly heading: string;
  readonly text: string;
}

const MOST_FOUND = 40;
const [BEFORE, AFTER] = [60, 140];
/** In mentions, of which only so many count, or the longest passage would always win. */
const [HEADING_WORTH, PHRASE_WORTH, MOST_COUNTED] = [20, 6, 5];

/** Without a plural's ending, so that "rerolls" finds "reroll". */
export const wordsOf = (query: string): string[] =>
  (fold(query).match(/\S+/g) ?? []).map((word) => word.replace(/(?<=\p{L}{3})s$/u, ""));

/** The passages that have every word, best first, each cut down to the part about the first. */
export function searched(passages: readonly Passage[], query: string): Passage[] {
  const words = wordsOf(query);
  const scored = passages.flatMap((passage) => {
    const [heading, text] = [fold(passage.heading), fold(passage.text)];
    const worths = words.map(
      (word) => (heading.includes(word) ? HEADING_WORTH : 0) + Math.min(MOST_COUNTED, text.split(word).length - 1),
    );
    if (worths.includes(0)) return [];
    const phrase = text.indexOf(fold(query.trim()));
    const at = phrase < 0 ? text.indexOf(words[0]!) : phrase;
    const cut = passage.text.slice(Math.max(0, at - BEFORE), Math.max(0, at) + AFTER);
    const shown = (at > BEFORE ? cut.replace(/^\S*/, "…") : cut).replace(/\S*$/, "…");
    const score = worths.reduce((a, b) => a + b, phrase < 0 ? 0 : PHRASE_WORTH);
    return { passage: { ...passage, text: shown }, score };
  });
  return scored
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_FOUND)
    .map(({ passage }) => passage);
}
