// How a `price` over armies is shown: the price list, what it leaves unmended, and the metagame before and after.
import type { ArmyMetagameResult, ArmyPriceResult } from "../../../result/armies.js";
import type { Result } from "../../../result/result.js";
import { listed, plural } from "../../../source/words.js";
import { tableOf, type ReportBlock, type TableBlock } from "../../blocks.js";
import { averageFigureText, intervalText } from "../../text/figures.js";
import { figurePhrase, inputText, inputTitle, joined, own, titleOf, valueText } from "../../text/values.js";
import { rosterTable } from "../roster/price.js";
import { briefOf, type Finding, type QuestionView } from "../view.js";
import { listsTable } from "./lists.js";
import { gameBlocks, gameFindings } from "./metagame.js";
import { fearGist, fearTexts, playedCell, searchText, takenText, unitsTaken, type Game } from "./sentences.js";
import { priceList, stillWrongText, worthAnswer, worthCharts, worthGist } from "./worth.js";

const gamesOf = ({ figure: name, before, after }: ArmyPriceResult): [Game, Game] => [
  { ...before, name },
  { ...after, name },
];

const moves = ({ prices }: ArmyPriceResult): boolean => Object.values(prices).some(({ was, now }) => was !== now);

/** A `metagame` of the same file that has already told how things stand at the old prices. */
export function toldBefore(price: ArmyPriceResult, { questions }: Result): ArmyMetagameResult | undefined {
  const wanted = JSON.stringify([price.with, price.before.figure, price.before.sides]);
  return questions
    .filter((question) => question.kind === "metagame" && "armies" in question)
    .find((question) => JSON.stringify([question.with, question.figure, question.sides]) === wanted);
}

function pairsText({ pairs }: ArmyPriceResult): string {
  const texts = pairs.map(
    ({ units, gain }) => `${units.map(valueText).join(" with ")} (by ${intervalText("percent", gain)})`,
  );
  return texts.length > 0
    ? `Worth more together than apart: ${listed(texts)}. A list of half each plays as if it had that much more to spend, which a price for each unit cannot allow for.`
    : "";
}

function unmended(question: ArmyPriceResult, result: Result): Finding {
  const [[, after], moved] = [gamesOf(question), moves(question)];
  const game = moved
    ? [...fearTexts(after, result), takenText(after, result)]
    : ["No price moves, so the lists that good players bring stay as they are."];
  return {
    title: `What the ${moved ? "new " : ""}prices leave unmended`,
    texts: [...game, stillWrongText(question), pairsText(question)].filter(Boolean),
    gist: joined(
      moved ? `The list to fear at the new prices: ${fearGist(after, result).replace("For", "for")}` : game[0],
      stillWrongText(question),
      question.pairs.length > 0 && "Some units are worth more together than apart.",
    ),
    proviso: moved ? joined("These lists are at the new prices.", searchText(after, result)) : undefined,
  };
}

function priceFindings(question: ArmyPriceResult, result: Result): Finding[] {
  const table = priceList(question);
  return [
    ...(toldBefore(question, result) ? [] : gameFindings(gamesOf(question)[0], result)),
    {
      title: "The price list",
      texts: [worthAnswer(question)],
      gist: worthGist(question),
      blocks: [table, ...worthCharts(question)],
      brief: briefOf(table, "lrrrrl"),
    },
    unmended(question, result),
  ];
}

function beforeAndAfter(question: ArmyPriceResult, result: Result): TableBlock {
  const games = gamesOf(question);
  const ofSides = ([0, 1] as const).flatMap((at) => {
    const sides = games.map((game) => game.sides[at]);
    const { input } = sides[0]!;
    const who = inputTitle(input, result);
    return [
      [`${who}: most played list`, ...sides.map(({ mix }) => inputText(input, mix[0]!.value, result))],
      [`${who}: a dominant list`, ...sides.map(({ dominant }) => (dominant ? "yes" : "none shown"))],
      ...(["always", "never"] as const).map((how) => [
        `${who}: ${how} taken`,
        ...sides.map((side) => unitsTaken(side, how).join(", ") || "none shown"),
      ]),
    ];
  });
  const figure = [titleOf(question.figure, games[0].figure), ...games.map((game) => averageFigureText(game.figure))];
  return tableOf("before and after", "Before and after", ["What", "Old prices", "New prices"], [figure, ...ofSides]);
}

function sharesTable(question: ArmyPriceResult, result: Result): TableBlock {
  const columns = ([0, 1] as const).flatMap((at) =>
    gamesOf(question).map((game, after) => ({ game, side: game.sides[at], when: after ? "after" : "before" })),
  );
  const rows = question.units.map((unit) => [
    valueText(unit),
    ...columns.map(({ game, side }) => {
      const { share } = own(side.units, unit)!;
      return playedCell(share, game);
    }),
  ]);
  const headings = columns.map(({ side, when }) => `${inputTitle(side.input, result)}, ${when}`);
  const note = "A unit with no share may still be as good as those that are played.";
  return tableOf("shares of points", "Each unit's share of the points spent", ["Unit", ...headings], rows, { note });
}

function priceBlocks(question: ArmyPriceResult, result: Result): ReportBlock[] {
  const [before, after] = gamesOf(question);
  const changes = (): ReportBlock[] => [
    beforeAndAfter(question, result),
    listsTable(after, result, "lists at new prices", "What good players bring at the new prices"),
    sharesTable(question, result),
  ];
  return [
    ...(toldBefore(question, result) ? [] : gameBlocks(before, result)),
    ...(moves(question) ? changes() : []),
    rosterTable(question),
  ];
}

export const armyPriceView: QuestionView<ArmyPriceResult> = {
  title: ({ roster }) => `Fair prices for “${titleOf(roster.name)}”, in mixed armies`,
  answer: ({ figure, before, matchUps }) =>
    `A unit's worth is the price at which trading it for equal points of other units leaves ${figurePhrase(figure, before.figure)} unchanged. The worths rest on ${plural(matchUps, "match-up")} between varied lists.`,
  findings: priceFindings,
  blocks: priceBlocks,
};
