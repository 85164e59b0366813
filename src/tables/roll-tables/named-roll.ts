// The roll that a table's header, or the text above it, names.
import { byStart } from "../../math/band.js";
import { fold, shortened } from "../../source/words.js";
import { faultAt, type Diagnostics } from "../diagnostics.js";
import { cellAt } from "../grid.js";
import { mentionsRoll, namesFrom } from "../locate/keys.js";
import type { NormalisedTable } from "../locate/normalise.js";
import {
  askFor,
  chooseRoll,
  impliedRoll,
  isFormula,
  rollsInHeader,
  rollsNamedIn,
  type PlacedBand,
  type TableRoll,
} from "./roll.js";

export interface NamedRolls {
  readonly rolls: readonly TableRoll[];
  /** The header cell or line that names them. */
  readonly text: string;
  /** Whether only the number of dice is given, as in "2D" or "roll two dice". */
  readonly sidesAssumed?: boolean;
}

const CALLS_FOR_ROLL = /(?:\b(?:roll|throw)(?:s|ed|ing)?\b[^.;]{0,25}?|\b(?:on|use|using) (?:an? )?|dice: ?|\()$/;
const PICKS_DICE =
  /\b(?:take|keep|pick|use|choose|drop|discard)\w* (?:the )?(?:\w+ )?(?:high|low|best|worst|better|worse)|\b(?:highest|lowest|best|worst) of\b|\((?:highest|lowest|best|worst)\)|with (?:dis)?advantage|\bexploding\b|d\d+\W{1,3}(?:explod|re-?roll(?:ing)? (?:all |any )?(?:\d|ones|double)|keep \d|drop \d|doubled|halved)|\b(?:high|low|best|worst)\w* \w+ of \d*d\d|\btwice and (?:add|sum|total)|d\d+ ?[/÷] ?\d+\b/i;

const isSentence = (text: string): boolean => text.endsWith(".") || text.split(" ").length > 8;

/** In a sentence, dice may be a distance or a loss: "A unit that fails flees d6 inches." */
export function namesInPassing(text: string): boolean {
  if (!isSentence(text)) return false;
  const words = fold(text.slice(0, 2000));
  const dice = [...words.matchAll(/\b\d*[dw](?:\d|%)|\bpercentile\b|\b\w+-sided\b/g)];
  return !dice.some(({ index }) => CALLS_FOR_ROLL.test(words.slice(0, index)));
}

function diceCounted(text: string, inHeader: boolean): TableRoll[] {
  const words = fold(text)
    .replace(/\btwo\b/, "2")
    .replace(/\bthree\b/, "3");
  const form = inHeader ? /^([1-9])d$|\b([2-9]) dice\b/ : /(?:\b(?:roll|throw) |\()([2-9]) dice\b/;
  const [, short, long] = form.exec(words) ?? [];
  return (short ?? long) ? rollsNamedIn(`${short ?? long}d6`) : [];
}

/** The dice named in the header, or else in the nearest text above that gives a roll. */
export function rollsNamed({ header, above }: NormalisedTable): NamedRolls | undefined {
  const corner = cellAt(header, 0);
  const found: NamedRolls[] = [
    ...[corner, ...above.filter((text) => !namesInPassing(text))].map((text) => ({ text, rolls: rollsInHeader(text) })),
    ...[corner, ...above].map((text, at) => ({ text, rolls: diceCounted(text, at === 0), sidesAssumed: true })),
  ];
  const [nearest, ...farther] = found.filter(({ rolls }) => rolls.length > 0);
  if (!nearest || nearest.text === corner || !isSentence(nearest.text)) return nearest;
  // Under the title "Morale (2d6)", "Roll d6 for the distance fled." need not be the table's roll.
  const titled = farther.find(({ text, sidesAssumed }) => !isSentence(text) && !sidesAssumed)?.rolls ?? [];
  const rivals = titled.filter(({ text }) => !nearest.rolls.some((roll) => roll.text.startsWith(text)));
  return { ...nearest, rolls: [...nearest.rolls, ...rivals] };
}

function rollAsNamed(
  table: NormalisedTable,
  named: NamedRolls,
  bands: readonly PlacedBand[],
  diagnostics: Diagnostics,
): TableRoll {
  const [row, quoted] = [table.header ?? table.rows[0], `"${shortened(named.text, 80)}"`];
  if (/d\d+ ?(?:[x×*]|by) ?\d*d\d/i.test(named.text) && !isFormula(fold(named.text)))
    throw faultAt(
      row,
      `${quoted} names two rolls, which could be multiplied, or pick a row and a column.`,
      `Give the rows' roll ${diagnostics.rollGiven}. An analysis takes the columns' after by.`,
    );
  const roll = chooseRoll(named.rolls, bands, diagnostics);
  const inHeader = named.text === cellAt(table.header, 0);
  if (roll.totals && PICKS_DICE.test(named.text))
    throw faultAt(
      row,
      `${quoted} is more than a plain ${roll.text}.`,
      `Give the roll ${diagnostics.rollGiven}, as 2d6kh1 for the higher of two.`,
    );
  if (named.sidesAssumed)
    diagnostics.warn(row, `${quoted} does not say which dice, so it is taken to be ${roll.text}.`);
  if (inHeader && /[\d%] ?[-+] ?(?![dw]\d)\p{L}/iu.test(named.text))
    diagnostics.warn(row, `${quoted} is read as ${roll.text} with no modifier.`);
  return roll;
}

/** The roll of a table for which none was asked. Dice named in passing count only where the rows are just their totals. */
export function ownRoll(
  table: NormalisedTable,
  named: NamedRolls | undefined,
  bands: readonly PlacedBand[],
  diagnostics: Diagnostics,
): TableRoll {
  if (named) return rollAsNamed(table, named, bands, diagnostics);
  const sorted = bands.toSorted(byStart);
  const mentioned = [...table.above, ...(table.earlier ?? [])].flatMap(rollsNamedIn);
  const fitting = mentioned.find(
    ({ totals }) => totals?.[0]!.from === sorted[0]!.from && totals.at(-1)!.to === sorted.at(-1)!.to,
  );
  if (fitting) return fitting;
  const [roll, corner] = [impliedRoll(bands, diagnostics), cellAt(table.header, 0)];
  const saysRolls = mentionsRoll(corner) || namesFrom(corner) || corner.includes("%");
  if (mentioned.length > 0)
    diagnostics.warn(
      table.header ?? table.rows[0],
      `The text above mentions ${mentioned[0]!.text}, but the rows fit ${roll.text}, which is used. ${askFor(diagnostics)}`,
    );
  else if (!table.isCase && /\p{L}/u.test(corner) && !saysRolls)
    diagnostics.warn(
      table.header,
      `No die is named, so the numbers under "${corner}" are taken as rolls of ${roll.text}.`,
    );
  return roll;
}
