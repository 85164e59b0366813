// All that can be checked from the text alone, before any input has a value. Lowering relies on these checks, and itself
// checks only what depends on a set-up: kinds, and values that are known before any trial.
import { fault } from "../../source/fault.js";
import { fold } from "../../source/words.js";
import type { Text } from "../../syntax/tree.js";
import { isPlayed } from "../../syntax/walk.js";
import type { Rulebook } from "../rulebook.js";
import { refuseLostChanges } from "./lost-changes.js";
import { refuseUnknownNames } from "./names.js";
import { idleInputs, misspeltFields, misspeltSettings } from "./slips.js";
import { refuseStaleLoops } from "./stale-loops.js";
import { checkStatements } from "./statements.js";
import { checkTable } from "./tables.js";
import { refuseUnquotedLabels } from "./unquoted-labels.js";

const MOST_PLAYERS = 100;

function refuseRepeats(names: readonly Text[], what: string, mend: string): void {
  const keys = new Set<string>();
  for (const { text, span } of names)
    if (keys.size === keys.add(fold(text)).size) throw fault(span, `There is already ${what} called "${text}".`, mend);
}

/** Throws the first fault, or else gives the warnings. */
export function checkText(book: Rulebook): string[] {
  const { main, callables } = book;
  const { items } = main.file;
  for (const { item, module } of callables) {
    if (item.kind === "table") checkTable(item);
    else checkStatements(item.body, module, item);
    refuseUnknownNames(book, module, item);
  }
  const outputs = items.filter((item) => item.kind === "output").map(({ name }) => name);
  refuseRepeats(outputs, "an output", "Give each its own name, as in output later = ….");
  const players = items.filter((item) => item.kind === "player").map(({ name }) => name);
  refuseRepeats(players, "a player", "Give each player one goal. To weigh two things, add them up.");
  if (players.length > MOST_PLAYERS)
    throw fault(players.at(-1)!.span, `There are more than ${MOST_PLAYERS} players, which is the limit.`);
  const secondTitle = items.filter((item) => item.kind === "title")[1];
  if (secondTitle)
    throw fault(
      secondTitle.span,
      "This file already has a title.",
      'For a heading within the report, write note "## …".',
    );
  const played = items.filter(isPlayed);
  checkStatements(played, main);
  for (const item of played) refuseUnknownNames(book, main, item);
  book.modules.forEach(refuseUnquotedLabels);
  refuseLostChanges(book);
  refuseStaleLoops(book);
  return [...misspeltSettings(book), ...misspeltFields(book), ...idleInputs(book)];
}
