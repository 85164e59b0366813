// One `choose` as the page and the terminal both tell it.
import { sum } from "simple-statistics";
import { goalBlur } from "../../result/basis.js";
import type { ChoiceResult, PlayerResult, StrategyCard } from "../../result/players.js";
import type { PlainValue, Result } from "../../result/result.js";
import { nameSetBetween } from "../../source/name-set.js";
import { capitalised, listed, thousands } from "../../source/words.js";
import { folded, tableOf, valueCell, type TableBlock } from "../blocks.js";
import { includesValue } from "../data/rows.js";
import { numberText, shareText } from "../text/numbers.js";
import { joined, keyOf } from "../text/values.js";
import { worthText } from "./goals.js";
import { cardGrids, cardRows, eitherText, tieNote } from "./grids.js";
import { mixedCard } from "./mixes.js";
import { bestInAll, isMix, itemised, nameOf, namesOf, ordinal, shareOf } from "./positions.js";
import { bestText, cardSentences, optionsText, optionText, valuesText } from "./sentences.js";
import { isWhole, oneWay } from "./verdict.js";

const [MOST_LIKELIEST, MOST_PLAIN] = [20, 60];

export interface CardView {
  /** Which of a rule's uses it is for, where there are several. */
  readonly use?: string;
  readonly sentences: readonly string[];
  readonly tables: readonly TableBlock[];
  readonly notes: readonly string[];
}

export interface ChoiceView {
  readonly title: string;
  /** Its line, for the terminal. */
  readonly place: string;
  readonly cards: readonly CardView[];
  readonly remarks: readonly string[];
}

interface Subject {
  readonly name: string;
  readonly player: PlayerResult;
  readonly result: Result;
}

function positionTable(card: StrategyCard, most: number, id: string, { player, result }: Subject): TableBlock {
  const positions = card.positions.slice(0, most);
  const rows = positions.map(({ values, best, times, margin = 0 }) => [
    ...values.map((value) => valueCell({ value })),
    eitherText(best),
    { value: shareOf(times, card), text: shareText(shareOf(times, card)) },
    margin > 0 ? { value: margin, text: worthText(margin, player, " pts") } : "",
  ]);
  const title = rows.length === card.count ? "Every position, likeliest first" : "The likeliest positions";
  const headings = [
    ...namesOf(card, result).map((name) => name.title),
    "Choose",
    "Share of decisions",
    "Next best loses",
  ];
  return tableOf(id, title, headings, rows, { note: tieNote(positions) });
}

function knownText(card: StrategyCard, { result }: Subject): string {
  const known = card.knows.map((each) => nameOf(each, result).phrase);
  if (card.unseen) {
    const unseen = card.unseen.map((each) => nameOf(each, result).phrase);
    return joined(
      known.length > 0 && `What the player knows here includes ${listed(known)}.`,
      unseen.length > 0 && `The player does not see ${listed(unseen, "or")} here.`,
    );
  }
  const includes = known.length > 0 ? `, including ${listed(known)},` : ",";
  return `The player is taken to know all that has happened so far${includes} and no roll to come.`;
}

/** A card that goes by names alone, and has no mix. */
function plainCard(
  card: StrategyCard,
  choice: ChoiceResult,
  id: string,
  subject: Subject,
): Pick<CardView, "sentences" | "tables"> {
  const whole = isWhole(card)
    ? itemised({ names: namesOf(card, subject.result), positions: card.positions })
    : undefined;
  const { margin } = card.positions[0]!;
  const cost =
    card.count === 1 && margin ? [`On average the next best loses ${worthText(margin, subject.player)}.`] : [];
  const always = whole ? bestInAll(whole.positions) : [];
  const rule = always.length > 0 ? [`Always choose ${bestText(always)}.`, ...cost] : whole && cardSentences(whole);
  const listing = choice.options.map(({ value }) => value);
  const grids = whole && cardGrids(whole, id, listing);
  const rows = whole && !rule && !grids ? cardRows(whole, id) : undefined;
  const drawn = rows ? [rows] : rule && whole!.names.length > 2 && grids?.length !== 2 ? [] : (grids ?? []);
  const most = card.count <= MOST_PLAIN ? card.count : MOST_LIKELIEST;
  const likeliest = rule || drawn.length > 0 ? undefined : positionTable(card, most, id, subject);
  const covered = shareOf(sum(card.positions.slice(0, most).map(({ times }) => times)), card);
  const hangs = `${card.unseen ? "What to choose" : "The best option"} depends on ${listed((likeliest ? namesOf(card, subject.result) : whole!.names).map(({ phrase }) => phrase))}.`;
  const partial = `The ${most} likeliest of its ${thousands(card.count)} positions cover ${shareText(covered)} of these decisions.`;
  const all = folded(positionTable(card, Infinity, `${id} positions`, subject));
  return {
    sentences: rule ?? [hangs, ...(likeliest && most < card.count ? [partial] : [])],
    tables: [...drawn, ...(likeliest ? [likeliest] : []), ...(likeliest && most >= card.count ? [] : [all])],
  };
}

function cardView(card: StrategyCard, choice: ChoiceResult, id: string, subject: Subject): CardView {
  const { player, result } = subject;
  const rough = goalBlur(result) > 0;
  const { sentences, tables } =
    rough || card.story || card.positions.some(isMix)
      ? mixedCard(card, id, result, rough)
      : plainCard(card, choice, id, subject);
  const kept = player.secrecy
    ? "this player has followed its strategy so far"
    : "every choice so far has been a best one";
  const provisos = [
    ...(card.offPath ? [] : [`as long as ${kept}`]),
    ...(card.forced ? ["wherever the rules leave a choice to make"] : []),
  ];
  return {
    use: card.use && `The ${ordinal(card.use.at)} of the ${card.use.of} times that the rules call for this choice`,
    sentences: [...sentences, ...(provisos.length > 0 ? [`The card holds ${provisos.join(", and ")}.`] : [])],
    tables,
    notes: [knownText(card, subject)].filter(Boolean),
  };
}

/** Whole numbers that run on are given as a range. */
function someOptionsText(options: readonly PlainValue[], joiner: string): string {
  const runs = options.every((option, at) => Number.isInteger(option) && option === Number(options[0]) + at);
  return runs && options.length > 2 ? valuesText(options, options) : optionsText(options, joiner);
}

/** Nothing where no trial comes to it. */
function frequencyText({ options }: ChoiceResult): string | undefined {
  const taken = options.filter(({ times }) => times > 0);
  const total = sum(taken.map(({ times }) => times));
  const shares = taken.map(({ value, times }) => `${optionText(value)} (${shareText(times / total)})`);
  const often = numberText(total) === "1" ? "once" : `${numberText(total)} times`;
  return total > 0 ? `It comes up ${often} in an average trial, and goes to ${listed(shares, "or", 8)}.` : undefined;
}

/** With secrets the solver finds one best way to play, which says nothing of the options that it leaves out. */
function secretRemarksOn(choice: ChoiceResult, result: Result): string[] {
  const { unused, cards } = choice;
  if (cards.length === 0) return ["A player who follows this strategy only ever has one option here."];
  const often = frequencyText(choice);
  return [
    unused.length > 0 &&
      `Never taken in this strategy: ${someOptionsText(unused, "and")}. An option that it leaves out may still be as good.`,
    often === undefined
      ? "It comes up only if the other side strays from its own strategy."
      : oneWay(choice).length === 0 && goalBlur(result) === 0 && often,
  ].filter((remark) => remark !== false);
}

function remarksOn(choice: ChoiceResult): string[] {
  const { options, unused, cards } = choice;
  if (cards.length === 0)
    return [options.length === 0 ? "Best play never comes to it." : "Under best play there is only ever one option."];
  const spare = options
    .filter(({ value, times }) => times === 0 && !includesValue(unused, value))
    .map(({ value }) => value);
  const [one, often] = [oneWay(choice), frequencyText(choice)];
  const carded = new Set(cards.flatMap(({ positions }) => positions.flatMap(({ best }) => best.map(keyOf))));
  const never = unused.filter((option) => !carded.has(keyOf(option)));
  const elsewhere = unused.filter((option) => carded.has(keyOf(option)));
  const anywhere = cards.every(({ offPath }) => offPath) ? " is never wrong" : "";
  return [
    one.length > 1 && `Under best play ${optionsText(one, "and")} are always as good as each other.`,
    one.length === 1 && `Under best play this choice always goes one way: ${optionText(one[0]!)}${anywhere}.`,
    never.length > 0 && `Never best, in any position that best play comes to: ${someOptionsText(never, "and")}.`,
    elsewhere.length > 0 &&
      `Best only in positions that best play never comes to: ${someOptionsText(elsewhere, "and")}.`,
    spare.length > 0 &&
      `Not taken in these figures, only because of how ties are broken: ${someOptionsText(spare, "and")}.`,
    often === undefined ? "It comes up only if an earlier tie goes another way." : one.length === 0 && often,
  ].filter((remark) => remark !== false);
}

/** Where a choice is, and what to call the name that it sets. */
export function choiceSource({ line, file, text }: ChoiceResult, result: Result): { place: string; sets?: string } {
  const source = result.sources.find((each) => each.name === file);
  const written = source?.text.split(/\r\n?|\n/)[line - 1]?.trim() ?? text;
  // Where a line has the same choice twice, there is no telling which this is.
  const [before = "", after, ...again] = written.split(text.split("\n")[0]!);
  const set = after === undefined || again.length > 0 ? undefined : nameSetBetween(before, after);
  const place = `${source === result.sources[0] ? "" : `${file} `}line ${line}`;
  return { place, sets: set && nameOf(set, result).title };
}

/** Two choices of one player may have the same title, and are then numbered in the order of the rules. */
export function titleAmong(
  choice: ChoiceResult,
  { choices }: PlayerResult,
  titleFor: (each: ChoiceResult) => string,
): string {
  const title = titleFor(choice);
  const alike = choices.filter((other) => titleFor(other) === title);
  return alike.length > 1 ? `${title} (${ordinal(alike.indexOf(choice) + 1)} of ${alike.length})` : title;
}

function solvedTitle(choice: ChoiceResult, result: Result): string {
  const { sets } = choiceSource(choice, result);
  const among = someOptionsText(
    choice.options.map(({ value }) => value),
    "or",
  );
  if (sets !== undefined) return capitalised(`${sets}: ${among || "not reached"}`);
  return among === "" ? "A choice that is not reached" : `Choosing ${among}`;
}

export function choiceView(choice: ChoiceResult, subject: Subject): ChoiceView {
  const { line, cards } = choice;
  const { name, player, result } = subject;
  const { place } = choiceSource(choice, result);
  return {
    title: titleAmong(choice, player, (each) => solvedTitle(each, result)),
    place,
    cards: cards.map((card) => cardView(card, choice, `${name} line ${line}`, subject)),
    remarks: player.secrecy ? secretRemarksOn(choice, result) : remarksOn(choice),
  };
}
