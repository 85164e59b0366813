// A card that mixes its options, or goes by what has happened, as sentences or a table to roll on.
import { sum } from "simple-statistics";
import type { StrategyCard } from "../../result/players.js";
import type { PlainValue, Result } from "../../result/result.js";
import { listed, thousands } from "../../source/words.js";
import { folded, tableOf, valueCell, type TableBlock } from "../blocks.js";
import { distinct, grouped } from "../data/rows.js";
import { shareText } from "../text/numbers.js";
import { joined, valueText } from "../text/values.js";
import { dieFor, rollsFor, type Die } from "./die.js";
import { compareValues, isMix, namesOf, shareOf } from "./positions.js";
import { optionsText, optionText, valuesText } from "./sentences.js";

type Row = StrategyCard["positions"][number];

const [MOST_SENTENCES, MOST_OPEN, MOST_LIKELIEST] = [6, 200, 20];
/** A story with one thing in it. Any other may be the start of a longer one, so "when" would not be true of it. */
const ONE_SIGHT = /^(?!nothing else$)(?!.*(?:;|, then |\(case ))/;

interface Part {
  readonly option: PlainValue;
  readonly share: number;
  readonly roll?: string;
}

function partsOf({ best, shares = [1] }: Row, { sides }: Die): Part[] {
  return rollsFor(shares, sides).map((roll, at) => ({ option: best[at]!, share: shares[at]!, roll }));
}

const onDie = (row: Row, die: Die): Part[] => partsOf(row, die).filter(({ roll }) => roll !== undefined);

const aDie = ({ sides }: Die): string => `${sides === 8 ? "an" : "a"} d${sides}`;

/** Upwards, so that it stays a bound. */
const tenthsUp = (share: number): string => (Math.max(1, Math.ceil(share * 1000 - 1e-6)) / 10).toFixed(1);

/** The shares of `rough` mixes are not worth a decimal. */
function mixShareText(share: number, rough: boolean): string {
  if (!rough || share === 0 || share === 1) return shareText(share);
  return share < 0.01 ? "<1%" : share > 0.99 ? ">99%" : shareText(share, 0);
}

function dieText(rows: readonly Row[], die: Die): string {
  const lost = rows.flatMap((row) => partsOf(row, die).filter(({ roll }) => roll === undefined));
  const options = distinct(lost.map(({ option }) => option));
  const most = lost.reduce((found, { share }) => Math.max(found, share), 0);
  return joined(
    rows.some((row) => onDie(row, die).length > 1) && "Roll in secret, and afresh each time.",
    die.error > 0 && `The rolls are rounded, and miss no share by more than ${tenthsUp(die.error)} points.`,
    lost.length > 0 &&
      `Rounding leaves ${optionsText(options, "and")} off the die ${rows.length > 1 ? "in some positions, " : ""}where the share is ${tenthsUp(most)}% or less.`,
  );
}

function orderText(row: Row, die: Die, rough: boolean): string {
  const parts = onDie(row, die);
  if (parts.length === 1) return `choose ${optionText(parts[0]!.option)}`;
  const rolls = parts.map(
    ({ option, roll, share }) => `${optionText(option)} on ${roll} (${mixShareText(share, rough)})`,
  );
  return `roll ${aDie(die)}: choose ${listed(rolls, "or", Infinity)}`;
}

/** Undefined where a table is easier to read. The rows are in order. */
function sentencesFor(
  card: StrategyCard,
  rows: readonly Row[],
  result: Result,
  order: (row: Row) => string,
): string[] | undefined {
  const names = namesOf(card, result);
  if (names.length === 0) return [`Each time, ${order(rows[0]!)}.`];
  if (card.story && !rows.every(({ values }) => ONE_SIGHT.test(String(values.at(-1))))) return undefined;
  const groups = names.length === 1 && !card.story ? grouped(rows, order) : rows.map((row) => [row]);
  if (groups.length > MOST_SENTENCES) return undefined;
  return groups.map((group) => {
    const conditions = names.map(({ phrase }, at) => {
      const [some, all] = [group, rows].map((each) => distinct(each.map(({ values }) => values[at]!)));
      return card.story && at === names.length - 1 ? valueText(some![0]!) : `${phrase} is ${valuesText(some!, all!)}`;
    });
    return `When ${conditions.join(" and ")}, ${order(group[0]!)}.`;
  });
}

function storyNote({ story, positions }: StrategyCard): string | undefined {
  return (
    story &&
    joined(
      "“What has happened” is what the player has seen, in order. It may leave out what is not needed to tell the rows apart.",
      story === "likeliest" && "Not every way of coming here is listed.",
      positions.some(({ values }) => String(values.at(-1)).includes("(case ")) &&
        "Cases differ in something that the player saw but that has no name: give it one, and the card can tell them apart.",
    )
  );
}

export function mixedCard(
  card: StrategyCard,
  id: string,
  result: Result,
  rough: boolean,
): { sentences: string[]; tables: TableBlock[] } {
  const { positions, count } = card;
  const die = dieFor(positions.map(({ shares = [1] }) => shares));
  const [names, mixes] = [namesOf(card, result), positions.some(isMix)];
  const table = (name: string, title: string, rows: readonly Row[]): TableBlock => {
    const cells = rows.map((row) => {
      const [parts, often] = [onDie(row, die), shareOf(row.times, card)];
      const rolls = parts.map(({ option, roll }) => valueText(option) + (parts.length > 1 ? ` on ${roll}` : ""));
      return [
        ...row.values.map((value) => valueCell({ value })),
        rolls.join("; "),
        ...(mixes ? [parts.length > 1 ? parts.map(({ share }) => mixShareText(share, rough)).join("; ") : ""] : []),
        { value: often, text: mixShareText(often, rough) },
      ];
    });
    const headings = [
      ...names.map((each) => each.title),
      ...(mixes ? [`Choose, on ${aDie(die)}`, "Shares"] : ["Choose"]),
      "Share of decisions",
    ];
    return tableOf(name, title, headings, cells, { note: joined(dieText(rows, die), storyNote(card)) || undefined });
  };

  const whole = positions.length === count;
  // Short stories come first, as they do in play.
  const sortKey = ({ values }: Row): readonly PlainValue[] =>
    card.story ? values.toSpliced(-1, 0, String(values.at(-1)).split(/;|, then | was | chose /).length) : values;
  const inOrder = positions.toSorted((a, b) => compareValues(sortKey(a), sortKey(b)));
  const every = whole && card.story !== "likeliest";
  const all = table(`${id} positions`, every ? "What to choose" : "The positions listed", whole ? inOrder : positions);
  const said = every ? sentencesFor(card, inOrder, result, (row) => orderText(row, die, rough)) : undefined;
  if (said) return { sentences: [...said, dieText(positions, die)].filter(Boolean), tables: [folded(all)] };
  const hangs = joined(
    `What to choose depends on ${listed(names.map(({ phrase }) => phrase))}.`,
    mixes && `Where there are faces, roll ${aDie(die)} in secret.`,
  );
  if (whole && count <= MOST_OPEN) return { sentences: [hangs], tables: [all] };
  const likeliest = positions.slice(0, MOST_LIKELIEST);
  const covered = shareText(shareOf(sum(likeliest.map(({ times }) => times)), card));
  return {
    sentences: [
      hangs,
      `The ${likeliest.length} likeliest of its ${thousands(count)} positions cover ${covered} of these decisions.`,
    ],
    tables: [table(id, "The likeliest positions", likeliest), folded(all)],
  };
}
