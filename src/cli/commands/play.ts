import { check } from "../../analysis/analyse.js";
import { storytellerOf } from "../../analysis/play.js";
import { diskReader } from "../../node/files.js";
import { openAnalysis } from "../../node/library.js";
import { ThreadPool } from "../../node/thread-pool.js";
import { eventText, goalLines, isGame, isStory, showsSecrets } from "../../report/text/play.js";
import { slipLines } from "../../report/text/seat.js";
import type { Played, PlayEvent } from "../../result/played.js";
import { fault, OddsError } from "../../source/fault.js";
import { printable } from "../../source/words.js";
import { optionsOf, type Flags } from "../flags.js";
import { filesMeant } from "../paths.js";
import { stoppingAtPauses } from "../status.js";
import { bold, columns, dim, prepareWidths, print, printJson, warn, withProgress } from "../terminal/console.js";
import { Seat } from "../terminal/seat.js";

const indented = (text: string): string => `  ${printable(text)}`;

function storyLines(events: readonly PlayEvent[], played: Played): string[] {
  const secrets = showsSecrets(played);
  return events
    .filter((event) => isStory(event, played))
    .map((event) => {
      const { text } = eventText(event, event.file, played, secrets);
      return event.kind === "roll" ? dim(`    ${text}`) : indented(text);
    });
}

function stepLines(events: readonly PlayEvent[], mainFile: string, secrets: boolean): string[] {
  const rows = events.map((event) => eventText(event, mainFile, undefined, secrets));
  return columns(rows.map(({ place }) => [place])).map((place, at) => {
    const [text, { kind }] = [printable(rows[at]!.text), events[at]!];
    const told = kind === "roll" || kind === "choice" ? bold(text) : kind === "say" ? `“${text}”` : `  ${text}`;
    return dim(place.padEnd(Math.max(12, place.length + 2))) + told;
  });
}

function endLines(played: Played): string[] {
  const ends = played.outputs.map(({ name, caption, value }) => [caption ?? name, value ?? "not counted this time"]);
  const [title, ...slips] = slipLines(played);
  return [
    "",
    bold("The trial ends"),
    ...columns(ends),
    ...goalLines(played).map(indented),
    ...(title === undefined ? [] : ["", bold(title), ...slips.map(indented)]),
  ];
}

export async function main([target]: string[], flags: Flags): Promise<void> {
  const [path, other] = filesMeant(target!);
  if (other) throw fault(undefined, `play tells one analysis, and ${target} holds several.`);
  const { file, id } = openAnalysis(path!);
  const options = optionsOf(flags);
  const checked = await check(file, { id, reader: diskReader() }, options);
  const rolls = flags.rolls
    ?.match(/\s*"[^"]*"\s*(?=,|$)|[^,]+/g)
    ?.map((roll) => roll.trim().replace(/^"(.*)"$/, "$1"))
    .filter((roll) => roll !== "");
  const helpers = new ThreadPool(options.threads);
  // The seed picks the trial, and every trial has the same players.
  const tell = await withProgress((onProgress) =>
    storytellerOf(checked, { seed: "1", as: flags.as, helpers, whilePausing: stoppingAtPauses, onProgress }),
  ).finally(() => helpers.close());
  await prepareWidths(file.source.text);
  for (const warning of checked.warnings) warn(warning);

  const [picks, mainFile] = [[] as number[], file.source.name];
  const trial = { seed: flags.seed ?? "1", rolls, picks, withSteps: Boolean(flags.steps ?? flags.json) };
  const show = (lines: readonly string[]): void => {
    if (!flags.json && lines.length > 0) print(lines.join("\n"));
  };
  let [played, told] = [tell(trial), 0];
  const asStory = !flags.steps && (played.says ?? isGame(played));
  const catchUp = (): void => {
    const fresh = played.events.slice(told);
    told = played.events.length;
    show(asStory ? storyLines(fresh, played) : stepLines(fresh, mainFile, showsSecrets(played)));
  };
  show([bold(checked.title ?? mainFile), ""]);
  catchUp();
  const seat = played.asking && new Seat(mainFile, flags.json === true);
  while (played.asking) {
    const pick = await seat!.pick(played.asking, played);
    if (pick === undefined) break;
    picks.push(pick);
    played = tell(trial);
    catchUp();
  }
  seat?.leave();

  for (const warning of played.warnings) warn(warning);
  if (asStory && !seat) {
    if (!played.events.some((event) => isStory(event, played))) show(["  Nothing is said in this trial."]);
    show(["", dim(`For every ${isGame(played) ? "step" : "roll"}, add --steps.`)]);
  }
  if (played.fault) throw new OddsError(played.fault);
  if (flags.json) return printJson(played);
  show(played.asking ? ["", "You left before the trial ended."] : endLines(played));
}
