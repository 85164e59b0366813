// The measurements of the questions that pick winners and prices: `find best`, `metagame` and `price`.
import { Z_95 } from "../../math/intervals.js";
import type { ArmyMetagame, ArmyMetagameResult, ArmyPriceResult, BestResult } from "../armies.js";
import { reachOf, SIMULATED, UNPROVED } from "../basis.js";
import type { MetagameResult } from "../metagame.js";
import type { PriceResult } from "../price.js";
import type { Inputs, PlainValue } from "../result.js";
import { ofFigure } from "./figures.js";
import {
  inputPlace,
  inQuestion,
  phrase,
  settingName,
  type Measurement,
  type Name,
  type Wording,
} from "./measurement.js";

/** A list is the same list whatever the order of its sheet's rows. */
const inOrder = (pick: string): string => pick.split(", ").toSorted().join(", ");

/** Which came first. Exact ties are all winners, and simulated ones may have come in any order. */
function ofWinner(name: Name, level: readonly Name[], exact: boolean): Measurement[] {
  const winners = exact ? level : level.slice(0, 1);
  if (winners.length === 0) return [];
  const value = winners.map(({ what }) => inOrder(what)).toSorted();
  const text = winners.map(({ title }) => title).join(" or ");
  const rivals = exact ? [] : level.map(({ what }) => inOrder(what));
  return [{ name, value: value.join(" or "), text, rivals, error: 0, headline: true }];
}

export function ofBest(words: Wording, question: BestResult): Measurement[] {
  const { text, searched, best, complete } = question;
  const pick = (inputs: Inputs): Name =>
    searched.length === 1
      ? inputPlace(words, searched[0]!, inputs[searched[0]!]!).value
      : settingName(words, searched, inputs);
  const level = best.filter(({ rank }) => rank === 1);
  const exact = level.every(({ figures }) => Object.values(figures).every((figure) => figure.exact));
  const winner = inQuestion(words, question, `the best in ${text}`, complete ? "the best" : "the best found");
  const picks = level.map(({ inputs }) => pick(inputs));
  const tops = Object.entries(best[0]?.figures ?? {}).flatMap(([name, figure]) => {
    const title = `“${words.part(name, figure)}” at its best`;
    return ofFigure(inQuestion(words, question, `${name} at its best in ${text}`, title), figure);
  });
  return [...ofWinner(winner, picks, exact), ...tops];
}

/** The figure under the two mixes, and for each pair of picks. */
function ofPayoffs(words: Wording, question: MetagameResult | ArmyMetagameResult): Measurement[] {
  const { text, name, figure, sides, payoffs } = question;
  const title = `“${words.part(name, figure)}”`;
  const whole = inQuestion(words, question, `${name} in ${text}`, title);
  const grid = { ...whole, title: `${title} for each pair of picks` };
  const pairs = payoffs.flatMap((row, first) =>
    row.flatMap((payoff, second) => {
      const down = inputPlace(words, sides[0].input, sides[0].mix[first]?.value ?? "?");
      const across = inputPlace(words, sides[1].input, sides[1].mix[second]?.value ?? "?");
      const pair = phrase`${whole} for ${down.value} against ${across.value}`;
      return ofFigure(pair, payoff, { cells: [{ grid, down, across }], incidental: "armies" in question });
    }),
  );
  return [...ofFigure(inQuestion(words, question, text, `${title} when both pick well`), figure), ...pairs];
}

export function ofMetagame(words: Wording, question: MetagameResult): Measurement[] {
  const { text, sides } = question;
  // A share is a measurement only where it is the one answer.
  const shares = sides
    .filter(({ several }) => several === false)
    .flatMap(({ input, mix }) => {
      const side = `“${words.input(input)}”`;
      const rowOf = inQuestion(words, question, `${input} in ${text}`, `the mix for ${side}`);
      return mix.map(({ value, share }): Measurement => {
        const title = `how often ${side} is ${words.value(value, input)}`;
        const name = inQuestion(words, question, `share of ${String(value)} for ${rowOf.what}`, title);
        return { name, value: share, shows: "percent", error: 0, rowOf, outOf: 1 };
      });
    });
  return [...ofPayoffs(words, question), ...shares];
}

/** Each side's most played list. The shares of a simulated game are rough, so any list in its mix might have led. */
function ofFeared(
  words: Wording,
  question: ArmyMetagameResult | ArmyPriceResult,
  { sides, figure }: ArmyMetagame,
): Measurement[] {
  return sides.flatMap(({ input, mix, challenger }) => {
    const exact = figure.exact !== null;
    const level: { value: PlainValue }[] = mix.filter(({ share }) => !exact || mix[0]!.share - share < 1e-9);
    if (!exact && challenger && challenger.gains.high >= 0) level.push(challenger);
    const title = `the list to fear for “${words.input(input)}”`;
    const name = inQuestion(words, question, `the list to fear for ${input} in ${question.text}`, title);
    const picks = level.map(({ value }) => inputPlace(words, input, value).value);
    return ofWinner(name, picks, exact);
  });
}

export const ofArmyMetagame = (words: Wording, question: ArmyMetagameResult): Measurement[] => [
  ...ofFeared(words, question, question),
  ...ofPayoffs(words, question),
];

export function ofArmyPrice(words: Wording, question: ArmyPriceResult): Measurement[] {
  const worths = Object.entries(question.prices).flatMap(([unit, { worth }]) => {
    const name = inQuestion(words, question, `worth of ${unit} in ${question.text}`, `the worth of ${unit}`);
    return worth ? { name, value: worth.value, error: reachOf(worth.value, worth) / Z_95 } : [];
  });
  return [...ofFeared(words, question, question.before), ...worths];
}

export function ofPrice(words: Wording, question: PriceResult): Measurement[] {
  const { text, prices, known, exact, over, matchUps } = question;
  if (!known) return [];
  // Noise can tip a price either way, and with it all that is measured at that price.
  const tipped = exact ? 0 : Infinity;
  const chance = (name: Name, value: number | null, margin: number | undefined, least = 0): Measurement => ({
    name,
    value,
    shows: "chance",
    error: Math.max(least, (margin ?? 0) / Z_95),
    basis: margin === undefined ? UNPROVED : SIMULATED,
  });
  const units = Object.entries(prices).flatMap(([unit, price]): Measurement[] => {
    const field = (when: string, at: string): Name =>
      inQuestion(words, question, `field of ${unit} ${when} ${text}`, `${unit} against the field, at the ${at} prices`);
    const name = inQuestion(words, question, `price of ${unit} in ${text}`, `the fair price of ${unit}`);
    return [
      { name, value: price.now, error: tipped },
      chance(field("before", "listed"), price.fieldWas, price.marginWas),
      chance(field("after", "fair"), price.fieldNow, price.marginNow, tipped),
    ];
  });
  const grid = inQuestion(words, question, `match-up in ${text}`, "the score at the fair prices");
  const pairs = matchUps.flatMap(({ inputs, value, margin }) => {
    const [down, across] = over.map(({ name }) => inputPlace(words, name, inputs[name] ?? "?"));
    if (!down || !across) return [];
    const name = phrase`${grid} for ${down.value} against ${across.value}`;
    return { ...chance(name, value, margin, tipped), cells: [{ grid, down, across }] };
  });
  return [...units, ...pairs];
}
