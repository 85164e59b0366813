// How a `metagame` over armies is shown: the list to fear, and the units that are always or never taken.
import type { ArmyMetagameResult } from "../../../result/armies.js";
import type { Result } from "../../../result/result.js";
import { aside, type ReportBlock } from "../../blocks.js";
import { averageFigureText } from "../../text/figures.js";
import { figurePhrase } from "../../text/values.js";
import { howToRead, payoffBlocks } from "../metagame.js";
import { briefOf, type Finding, type QuestionView } from "../view.js";
import { listsTable, shareCharts, unitsTable } from "./lists.js";
import { fearGist, fearTexts, isArmy, searchText, takenClaims, takenText, type Game } from "./sentences.js";

/** Past this many lists a side, a grid's labels cannot be read. */
const MOST_IN_GRID = 12;

export const gameFindings = (game: Game, result: Result): Finding[] => [
  {
    title: "The list to fear",
    texts: fearTexts(game, result),
    gist: fearGist(game, result),
    proviso: searchText(game, result),
  },
  { title: "Units that are always or never taken", texts: [takenText(game, result)], gist: takenClaims(game, result) },
];

export function gameBlocks(game: Game, result: Result): ReportBlock[] {
  const most = Math.max(...game.sides.map(({ mix }) => mix.length));
  return [
    aside(howToRead(game.sides, result)),
    listsTable(game, result),
    ...shareCharts(game, result),
    ...game.sides.filter(isArmy).map((side) => unitsTable(game, side, result)),
    ...(most > 1 && most <= MOST_IN_GRID ? payoffBlocks(game, result) : []),
  ];
}

export const armyMetagameView: QuestionView<ArmyMetagameResult> = {
  title: () => "What players will bring",
  answer: ({ name, figure, complete }) =>
    `When both sides pick as well as ${complete && figure.exact ? "they can" : "the search could"}, ${figurePhrase(name, figure)} is ${averageFigureText(figure)}.`,
  findings: gameFindings,
  blocks: gameBlocks,
  brief: (question, result) => briefOf(listsTable(question, result), "llrlr"),
};
