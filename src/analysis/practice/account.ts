// What a report says of each practised player: the ladder, how far to trust it, and what good players do.
import { SETS } from "../../math/intervals.js";
import type { Allowance } from "../../practice/bout.js";
import type { ChoiceResult, Estimate, PlayerResult, PracticeResult } from "../../result/players.js";
import type { PlainValue } from "../../result/result.js";
import { skillToUse, stalls, type Foothold } from "./ladder.js";
import { gain, scaled, type Scores, type Squad } from "./squad.js";

export type Account = Required<Pick<PlayerResult, "ladder" | "exploitable">> & {
  readonly practice: Omit<PracticeResult, "because">;
  /** By their places in the layout, as a later run may have moved them in the file. */
  readonly choices: readonly (Omit<ChoiceResult, "line" | "file" | "text"> & { readonly at: number })[];
  readonly stalls: boolean;
};

/** Practising on takes this share of a whole practice against opponents who stand still. It starts at the pace of half way through, so as to find new ideas. */
const PRACTISING_ON = 1 / 4;
const [MOST_LISTED, MOST_SWAPS, MOST_HABITS_TRIED] = [40, 3, 8];
/** An option that is taken less often than this, of the times that it is offered, counts as unused. */
const SELDOM = 1 / 200;

function totalled<T>(maps: readonly ReadonlyMap<string, T>[], count: (item: T) => number): [string, number][] {
  const totals = new Map<string, number>();
  for (const [key, item] of maps.flatMap((map) => [...map])) totals.set(key, (totals.get(key) ?? 0) + count(item));
  return [...totals];
}

async function choicesOf(squad: Squad, top: Foothold, study: Scores, whole: Allowance): Promise<Account["choices"]> {
  const { player } = top;
  const games = study.reduce((sum, outcome) => sum + outcome.games, 0);
  const found: Account["choices"][number][] = [];
  for (const [at, choice] of squad.game.layout.choices.entries()) {
    const studied = study.map((outcome) => outcome.studied![player]![at]!);
    const [times, differs] = (["times", "differs"] as const).map((part) =>
      studied.reduce((sum, each) => sum + each[part], 0),
    ) as [number, number];
    if (times === 0) continue;
    const options = studied.map((each) => each.options);
    const offered = new Map(totalled(options, (counts) => counts.offered));
    const taken = totalled(options, (counts) => counts.taken);
    const least = taken.map(([, count]) => count).sort((a, b) => b - a)[MOST_LISTED - 1] ?? 0;
    const listed = taken.filter(([, count]) => count >= least).slice(0, MOST_LISTED);
    const swaps = totalled(
      studied.map((each) => each.swaps),
      (count) => count,
    )
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_SWAPS)
      .map(([pair, count]) => {
        const [habit, practised] = JSON.parse(pair) as [PlainValue, PlainValue];
        return { habit, practised, share: count / times };
      });
    const tried = choice.habit && found.length < MOST_HABITS_TRIED;
    const kept = tried && differs > 0 ? await squad.match(whole, { habitAt: [player, at] }) : top.scores;
    found.push({
      at,
      times: times / games,
      options: listed.map(([name, count]) => ({ value: JSON.parse(name) as PlainValue, times: count / games })),
      unused: listed
        .filter(([name, count]) => (count + 1) / offered.get(name)! < SELDOM)
        .map(([name]) => JSON.parse(name) as PlainValue),
      cards: [],
      habit:
        tried && !stalls(kept) ? { differs: differs / times, loses: gain(player, top.scores, kept), swaps } : undefined,
    });
  }
  return found;
}

/** More practice that makes a player worse shows only that there was nothing to gain. */
const notBelowZero = ({ value, low, high }: Estimate): Estimate => ({
  value: Math.max(0, value),
  low: Math.max(0, low),
  high: Math.max(0, high, high - value),
});

export async function accountsOf(
  squad: Squad,
  ladders: readonly (readonly Foothold[] | undefined)[],
): Promise<(Account | undefined)[]> {
  const whole = squad.allowance();
  const accounts = ladders.map((): Account | undefined => undefined);
  const study = await squad.match(scaled(whole, 1 / 2), { studies: true });
  for (const [done, player] of squad.learners.entries()) {
    const ladder = ladders[player]!;
    const [top, before] = [ladder.at(-1)!, ladder.at(-2)];
    const others = squad.learners.filter((other) => other !== player);
    const alone = others.length === 0;
    const practising = alone ? [player] : others;
    const { judges } = await squad.practised(
      practising,
      scaled(squad.allowance(practising.length), 2 * PRACTISING_ON),
      1 / 2,
      1,
      `on ${player}`,
    );
    const later = await squad.match(whole, { judges });
    const careless = ladder.find(({ plays }) => plays === "careless");
    const span = gain(player, top.scores, ladder[0]!.scores).value;
    const climb = before?.plays === "practised" ? gain(player, top.scores, before.scores) : undefined;
    accounts[player] = {
      ladder: ladder.map(({ plays, games, scores }) => ({ plays, games, ...squad.goal(player, scores) })),
      exploitable: notBelowZero(alone ? gain(player, later, top.scores) : gain(player, top.scores, later)),
      practice: {
        sets: SETS,
        games: squad.games,
        uses: skillToUse(squad, ladder),
        learnt: !stalls(top.scores) && (!careless || squad.mixes || gain(player, top.scores, careless.scores).low > 0),
        mixes: squad.mixes || undefined,
        climbing: climb !== undefined && climb.low > 0 && climb.value > span / 100,
        testedBy: alone ? "self" : "opponents",
      },
      choices: await choicesOf(squad, top, study, whole),
      stalls: top.scores.some(({ stalled }) => stalled > 0),
    };
    squad.options.report?.(0.8 + (0.2 * (done + 1)) / squad.learners.length);
  }
  return accounts;
}
