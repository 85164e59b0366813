// One player's section, as the page and the terminal both tell it.
import type { PlayerResult } from "../../result/players.js";
import type { Result } from "../../result/result.js";
import { tableOf, type ChartBlock, type TableBlock } from "../blocks.js";
import { printedFraction } from "../sections/figures.js";
import { PRACTISED } from "../text/practice.js";
import { choiceView, type ChoiceView } from "./cards.js";
import { ladderChart, ladderTable } from "./ladder.js";
import { habitTable, learntView } from "./learnt.js";
import { knowledgeText, secretWorth, type SecretWorth } from "./secrets.js";
import { plainAnswer, skillAnswer, trustText } from "./skill.js";
import { carelessText, goalsOf, goalText, goalTexts, playerAnswer, replyText } from "./verdict.js";

export interface PlayerView {
  /** "best play", "practised play" and so on. */
  readonly play: string;
  readonly answer: string;
  readonly terms?: string;
  /** The goal under each way of playing. */
  readonly goals: readonly (ChartBlock | TableBlock)[];
  /** In a game with secrets. */
  readonly knowledge?: string;
  readonly worth?: SecretWorth;
  readonly trust?: string;
  readonly habits?: TableBlock;
  readonly choices: readonly ChoiceView[];
}

function solvedView(name: string, player: PlayerResult, result: Result): PlayerView {
  const texts = goalTexts(player, result);
  const rows = goalsOf(player).map(({ value, fraction }, at) => [
    at === 0 ? "Best" : "Careless",
    { value, text: texts[at]! },
    printedFraction(fraction),
  ]);
  const headings = ["Play", player.shows === "chance" ? "Chance" : "Average", "Fraction"];
  const note = goalText(player, result);
  return {
    play: "best play",
    answer: playerAnswer(player, result),
    terms: carelessText(result),
    goals: [tableOf(`${name} goal`, "The goal under best and careless play", headings, rows, { note, look: "folded" })],
    trust: replyText(player, result),
    choices: player.choices.map((choice) => choiceView(choice, { name, player, result })),
  };
}

function playView(name: string, player: PlayerResult, result: Result): PlayerView {
  const { best, plays, practice, ladder = [], choices } = player;
  if (best) return solvedView(name, player, result);
  if (!practice || choices.length === 0) {
    const play = plays === "careless" ? "careless play" : plays === "habit" ? "play by habit" : "no choices";
    const answer = practice ? skillAnswer(player, practice, result) : plainAnswer(player, result);
    return { play, answer, goals: [], choices: [] };
  }
  // What a player does is no lesson unless it learnt something, and is the one that the figures use.
  const good = practice.learnt && practice.uses === "practised";
  return {
    play: PRACTISED,
    answer: skillAnswer(player, practice, result),
    goals: [ladderChart(name, player, ladder), ladderTable(name, player, ladder)],
    trust: trustText(player, practice),
    habits: good ? habitTable(name, player, result) : undefined,
    choices: good ? choices.map((choice) => learntView(choice, name, player, result)) : [],
  };
}

export function playerView(name: string, player: PlayerResult, result: Result): PlayerView {
  return {
    ...playView(name, player, result),
    knowledge: player.secrecy && knowledgeText(name, player, player.secrecy, result),
    worth: secretWorth(name, player, result),
  };
}
