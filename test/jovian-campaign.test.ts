// The campaign study, against a dynamic program that uses neither the language nor a bag.
import { expect, test } from "vitest";
import { analyseFile } from "../src/index.js";
import { withoutQuestions } from "./support/shipped.js";

const SLOW = { timeout: 120_000 };
const DEFAULTS = { red: 7, callisto: 1, europa: 2, ganymede: 4, prize: 10, supply: 3 };
const pathOf = withoutQuestions();

const upTo = (last: number) => Array.from({ length: last + 1 }, (_, at) => at);
const falling = (from: number, steps: number): number => (steps === 0 ? 1 : from * falling(from - 1, steps - 1));

/** The chance that the draw opens with just `held` of the winner's tokens, and then just `fled` of the loser's. */
function opens(winners: number, losers: number, held: number, fled: number): number {
  const enders = fled === 0 ? 1 : 1 + winners - held;
  return (falling(winners, held) * falling(losers, fled) * enders) / falling(winners + losers + 1, held + fled + 1);
}

/** What an attack is worth, by the units on each side. `again` gives what Red makes of a second battle's worth. */
function attackWorths({ red, prize, supply }: typeof DEFAULTS, again: (worth: number) => number, most = 5): number[][] {
  const worthOf = (reds: number, blues: number, last: boolean): number => {
    let worth = -supply - reds;
    for (const r of upTo(reds).slice(1))
      for (const b of upTo(blues)) {
        worth += opens(reds, blues, r, b) * (r + prize);
        if (b > 0) worth += opens(blues, reds, b, r) * (r + (last ? 0 : again(worthOf(r, b, true))));
      }
    return worth;
  };
  return upTo(red).map((reds) => upTo(most).map((blues) => (reds === 0 ? 0 : worthOf(reds, blues, false))));
}

function campaign(setUp: typeof DEFAULTS, again: (worth: number) => number) {
  const [{ red, callisto, europa, ganymede }, worths] = [setUp, attackWorths(setUp, again)];
  const scored = (a: number, b: number, c: number) => ({
    score: worths[a]![callisto]! + worths[b]![europa]! + worths[c]![ganymede]!,
    keptBack: red - a - b - c,
  });
  const plans = upTo(red).flatMap((a) => upTo(red - a).flatMap((b) => upTo(red - a - b).map((c) => scored(a, b, c))));
  const [a, b, c] = [0, 1, 2].map((odd) => Math.floor((red + odd) / 3));
  return { best: plans.reduce((x, y) => (y.score > x.score ? y : x)), even: scored(a!, b!, c!) };
}

test("the battle's closed form gives the known chance of holding with 3 while 2 retreat", () => {
  expect(opens(9, 5, 3, 2)).toBeCloseTo(14 / 715, 14);
});

test.each([{}, { red: 5, callisto: 3, europa: 1, ganymede: 5, prize: 20, supply: 0 }, { red: 7, prize: 6, supply: 1 }])(
  "with %j, each plan scores what the dynamic program says",
  SLOW,
  async (inputs) => {
    const setUp = { ...DEFAULTS, ...inputs };
    const [wise, always, never] = [(worth: number) => Math.max(worth, 0), (worth: number) => worth, () => 0].map(
      (again) => campaign(setUp, again),
    );
    const { figures } = await analyseFile(pathOf("jovian-campaign"), { inputs, engine: "exact", threads: 1 });
    for (const [name, value] of Object.entries({
      mean_score: wise!.best.score,
      kept_back: wise!.best.keptBack,
      best_score: wise!.best.score,
      split_score: wise!.even.score,
      stubborn_score: always!.best.score,
      plain_score: always!.even.score,
      timid_score: never!.best.score,
    }))
      expect(figures[name]?.exact?.value, name).toBeCloseTo(value, 10);
  },
);

/** Every way to divide some units into three forces, largest first. */
const divisions = (units: number): number[][] =>
  upTo(units)
    .flatMap((a) => upTo(a).map((b) => [a, b, units - a - b]))
    .filter(([, b, c]) => c! >= 0 && c! <= b!);

test.each([{}, { red: 5, ganymede: 1 }, { red: 4, ganymede: 1, prize: 20, supply: 0 }])(
  "with %j, no other secret split does better for either side",
  SLOW,
  async (inputs) => {
    const setUp = { ...DEFAULTS, ...inputs };
    const { questions } = await analyseFile("analyses/jovian-campaign.odds", { inputs, engine: "exact", threads: 1 });
    const [reds, blues] = questions.flatMap((question) => (question.kind === "split" ? [question.groups] : []));
    const worths = attackWorths(setUp, (worth) => Math.max(worth, 0), setUp.callisto + setUp.europa + setUp.ganymede);
    const zone = (r: number, b: number): number => (r > 0 && b === 0 ? setUp.prize : worths[r]![b]!);
    // Each force meets each garrison one time in three.
    const score = (red: number[], blue: number[]): number =>
      red.flatMap((r) => blue.map((b) => zone(r, b) / 3)).reduce((a, b) => a + b);
    const against = (mix: typeof reds, scoreOf: (split: number[]) => number): number =>
      mix!.reduce((total, { value, chance }) => total + chance * scoreOf(value as number[]), 0);

    const redsBest = Math.max(...divisions(setUp.red).map((red) => against(blues, (blue) => score(red, blue))));
    const bluesBest = Math.min(
      ...divisions(setUp.callisto + setUp.europa + setUp.ganymede).map((blue) =>
        against(reds, (red) => score(red, blue)),
      ),
    );
    expect(redsBest).toBeCloseTo(bluesBest, 8);
    for (const { figures } of reds!) expect(figures["mean_score"]?.exact?.value).toBeCloseTo(redsBest, 8);
  },
);
