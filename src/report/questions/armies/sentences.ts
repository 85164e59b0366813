// A metagame over armies in words. Each claim rests on the field of the result that proves it, and a search is called one.
import type { ArmyMetagame, ArmySide, ArmyUnit } from "../../../result/armies.js";
import { reachOf } from "../../../result/basis.js";
import type { Estimate } from "../../../result/players.js";
import type { PlainValue, Result } from "../../../result/result.js";
import { capitalised, listed, plural, thousands } from "../../../source/words.js";
import type { TableCell } from "../../blocks.js";
import { averageFigureText } from "../../text/figures.js";
import { differenceText, marginText, shareText } from "../../text/numbers.js";
import { figurePhrase, inputPhrase, inputText, joined, valueText } from "../../text/values.js";

/** A metagame, with the name of its figure. */
export type Game = ArmyMetagame & { readonly name: string };

export const isArmy = ({ units }: ArmySide): boolean => Object.keys(units).length > 0;

export const nounOf = (side: ArmySide): string => (isArmy(side) ? "list" : "pick");

export const rivalOf = ({ sides }: Game, side: ArmySide): ArmySide => sides[sides[0] === side ? 1 : 0];

/** A list has commas of its own, so a sentence quotes it. */
const pickPhrase = ({ input }: ArmySide, value: PlainValue, result: Result): string =>
  `“${inputText(input, value, result)}”`;

/** A share of a simulated game is too rough for decimals. */
export const playedCell = (share: number, game: Game): TableCell => ({
  value: share,
  text: playedText(share, game),
  margin: game.figure.exact ? undefined : Infinity,
});

export const playedText = (share: number, { figure }: Game): string => shareText(share, figure.exact ? 1 : 0);

/** How a list fares beside a side's own mix. "Points" alone would be taken for an army's. */
export function gainText(gain: Estimate, { figure }: Game): string {
  const [{ value, low, high }, reach, ofChances] = [gain, reachOf(gain.value, gain), figure.shows !== "number"];
  if (value === 0 && reach === 0) return "does just as well";
  if (reach >= Number.MAX_SAFE_INTEGER) return "shows no clear gain or loss";
  const size = differenceText(value, ofChances, " percentage points");
  const margin = reach > 0 ? ` ${marginText(reach, ofChances, "")}` : "";
  if (low <= 0 && high >= 0) return `shows no clear gain or loss (${size}${margin})`;
  return `${value > 0 ? "gains" : "loses"} ${size.replace(/[+−]/, "")}${margin}`;
}

function standingText(game: Game, side: ArmySide, result: Result): string {
  const [{ mix, dominant, lists }, noun] = [side, nounOf(side)];
  const top = pickPhrase(side, mix[0]!.value, result);
  if (lists === 1) return `the only ${isArmy(side) ? "full list" : "pick"} is ${top}.`;
  const opening = `the ${noun} to fear is ${top}.`;
  if (dominant) {
    const proved = game.complete && game.figure.exact;
    const others = proved
      ? `every other ${isArmy(side) ? "full list" : "pick"} does`
      : "the best others found do clearly";
    return `${opening} It is dominant: ${others} worse against a good opponent.`;
  }
  if (mix.length === 1) return `${opening} It is not shown to be dominant, as others may do as well.`;
  const share = `${game.figure.exact ? "" : "roughly "}${playedText(mix[0]!.share, game)}`;
  return `${opening} It is not shown to be dominant: one good mix has ${plural(mix.length, noun)}, and brings this in ${share} of games.`;
}

function counterText(game: Game, side: ArmySide, result: Result): string {
  const [{ value, counter }, rival] = [side.mix[0]!, rivalOf(game, side)];
  if (game.alike && counter.value === value) return "The best counter found is the same list";
  const whose = game.alike ? "" : ` for ${inputPhrase(rival.input, result)}`;
  return `The best counter found${whose} is ${pickPhrase(rival, counter.value, result)}`;
}

/** The most played list of each side, and its counter, in a paragraph for each. Two sides that agree share one. */
export function fearTexts(game: Game, result: Result): string[] {
  const told = game.sides
    .toSorted((a, b) => Number(isArmy(b)) - Number(isArmy(a)))
    .map((side) => ({
      who: inputPhrase(side.input, result),
      claim: `${standingText(game, side, result)} ${counterText(game, side, result)}`,
      outcome: averageFigureText(side.mix[0]!.counter.figure),
    }));
  const [one, other, figure] = [told[0]!, told[1]!, figurePhrase(game.name, game.figure)];
  if (!game.alike || one.claim !== other.claim)
    return told.map(({ who, claim, outcome }) => `For ${who}, ${claim}, and then ${figure} is ${outcome}.`);
  const outcome =
    one.outcome === other.outcome
      ? one.outcome
      : `${one.outcome} if ${other.who} has the counter, or ${other.outcome} if ${one.who} has it`;
  return [`For either side, ${one.claim}, and then ${figure} is ${outcome}.`];
}

/** The same in a line. */
export function fearGist(game: Game, result: Result): string {
  const told = game.sides.filter(isArmy).map((side) => {
    const { value, counter } = side.mix[0]!;
    const reply =
      game.alike && counter.value === value ? "itself" : pickPhrase(rivalOf(game, side), counter.value, result);
    const claim = `${pickPhrase(side, value, result)}${side.dominant ? ", which is dominant" : ""}; its best counter found is ${reply}.`;
    return { who: inputPhrase(side.input, result), claim };
  });
  if (told.length === 2 && told[0]!.claim === told[1]!.claim) return `For either side, it is ${told[0]!.claim}`;
  return told.map(({ who, claim }) => `For ${who}, it is ${claim}`).join(" ");
}

export const unitsTaken = ({ units }: ArmySide, how: ArmyUnit["taken"]): string[] =>
  Object.entries(units).flatMap(([name, { taken }]) => (taken === how ? valueText(name) : []));

/** Only from `taken`: a unit that is merely left out of a mix may be as good as those in it. */
export function takenClaims({ sides }: Game, result: Result): string {
  const claims = (["always", "never"] as const).flatMap((how) => {
    const units = sides.map((side) => unitsTaken(side, how));
    const both = units[0]!.filter((unit) => units[1]!.includes(unit));
    const alone = sides.map(
      ({ input }, at) => [inputPhrase(input, result), units[at]!.filter((unit) => !both.includes(unit))] as const,
    );
    return [[how === "always" ? "both sides" : "either side", both] as const, ...alone]
      .filter(([, names]) => names.length > 0)
      .map(([who, names]) => `${capitalised(how)} taken by ${who}: ${listed(names, "and", Infinity)}.`);
  });
  return claims.join(" ") || "No unit is shown to be always or never taken.";
}

export function takenText(game: Game, result: Result): string {
  const any = game.sides.some(({ units }) => Object.values(units).some(({ taken }) => taken));
  return joined(
    takenClaims(game, result),
    any && "In each case, the best list found that does otherwise fares clearly worse.",
  );
}

/** How far the search went, and what the best list outside each mix gains. */
export function searchText(game: Game, result: Result): string {
  const { sides, complete, tried, figure } = game;
  const challenges = sides.flatMap((side) => {
    const { challenger, input } = side;
    if (!challenger || (complete && challenger.gains.low <= 0)) return [];
    const pick = pickPhrase(side, challenger.value, result);
    const claim = `switching to the best other ${nounOf(side)} found, ${pick}, ${gainText(challenger.gains, game)}`;
    return { who: inputPhrase(input, result), claim };
  });
  const same = challenges.length === 2 && challenges[0]!.claim === challenges[1]!.claim;
  const told = same ? [{ ...challenges[0]!, who: "either side" }] : challenges;
  const counts = sides.map((side, at) => {
    const [{ lists, input }, count] = [side, tried[at]!];
    const all = lists === null ? "too many to count" : lists > count ? thousands(lists) : undefined;
    return `${plural(count, nounOf(side))}${all ? ` (of ${all})` : ""} for ${inputPhrase(input, result)}`;
  });
  return joined(
    complete
      ? `Every full list${sides.every(isArmy) ? "" : " and every pick"} was tried against the other side's mix.`
      : `This was a search, so better lists may exist. It tried ${listed(counts)}.`,
    ...told.map(({ who, claim }) => `For ${who}, ${claim}.`),
    !figure.exact && "The figures are simulated, so other mixes may be as good.",
  );
}
