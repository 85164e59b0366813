// A result flattened to named values, so that two can be compared. It may be from any release.
import { Z_95 } from "../../math/intervals.js";
import { fold } from "../../source/words.js";
import { goalBlur, PROVED, reachOf, SIMULATED, UNPROVED } from "../basis.js";
import type { PlayerResult } from "../players.js";
import type { Result, TrackResult } from "../result.js";
import { ofFigure, ofFigures, ofOutputs } from "./figures.js";
import { AS_WRITTEN, partName, phrase, plainName, type Measurement, type Wording } from "./measurement.js";
import { ofQuestion } from "./questions.js";

/** A mean stands for a turn's numbers, whose every row would swamp the list. */
function ofTrack(words: Wording, key: string, track: TrackResult): Measurement[] {
  const name = partName(words, key, track);
  const measurements = track.turns.flatMap(({ reached, mean, output }, at) => {
    const turn = plainName(` at turn ${at + 1}`);
    const average = mean?.shows === "chance" ? name : { what: `mean ${key}`, title: `${name.title}, on average,` };
    return [
      ...ofFigure(phrase`${{ ...name, title: `${name.title}: the game is` }} still going${turn}`, reached),
      ...(mean
        ? ofFigure(phrase`${average}${turn}`, mean)
        : ofOutputs(words, { [key]: { ...output, caption: track.caption } }, turn)),
    ];
  });
  return measurements.map((each) => ({ ...each, section: `${name.title}, turn by turn` }));
}

function ofPlayer(who: string, player: PlayerResult, blur: number | undefined): Measurement[] {
  const [top, { shows }] = [player.ladder?.at(-1), player];
  if (top) {
    const [name, error] = [phrase`${who}'s goal under practised play`, reachOf(top.value, top) / Z_95];
    return [{ name, value: top.value, shows, error, basis: SIMULATED }];
  }
  if (!player.best) return [];
  const goals = (["best", "careless"] as const).flatMap((play): Measurement | [] => {
    if (!player[play]) return [];
    const { value, fraction } = player[play];
    const basis = fraction === undefined ? { ...UNPROVED, blur } : PROVED;
    return { name: phrase`${who}'s goal under ${play} play`, value, shows, error: 0, basis, fraction };
  });
  // Lines move as a file is edited, so the choices are taken together.
  const unused = player.choices.flatMap((choice) => choice.unused.map(String));
  const which = player.secrecy ? "never taken in the strategy found" : "never best";
  return [...goals, { name: phrase`${who}'s options that are ${which}`, value: unused.join(", ") || "none", error: 0 }];
}

export function measurementsOf(result: Result, words = AS_WRITTEN): Map<string, Measurement> {
  const { figures, outputs, tracks = {}, players = {}, questions } = result;
  const blur = goalBlur(result) || undefined;
  const all = [
    ...Object.entries(tracks).flatMap(([name, track]) => ofTrack(words, name, track)),
    ...Object.entries(players).flatMap(([name, player]) => ofPlayer(name, player, blur)),
    ...questions.flatMap((question) => {
      const section = words.question(question);
      return ofQuestion(words, question, result).map((each): Measurement => ({ ...each, section }));
    }),
    ...ofFigures(words, figures, "").map((each): Measurement => ({ ...each, headline: true })),
    ...ofOutputs(words, outputs, ""),
  ];
  const byName = new Map<string, Measurement>();
  for (const each of all) {
    // Two questions may measure the same thing, which then has a place in the grids of both.
    const key = fold(each.name.what);
    byName.set(key, { ...each, cells: [...(byName.get(key)?.cells ?? []), ...(each.cells ?? [])] });
  }
  return byName;
}
