import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { analyseFile, type AnalyseOptions, type Result } from "../src/index.js";

const FOLDER = fileURLToPath(new URL("../analyses/examples", import.meta.url));
const FACES = [1, 2, 3, 4, 5, 6];

const run = (name: string, options: AnalyseOptions = {}): Promise<Result> =>
  analyseFile(join(FOLDER, `${name}.odds`), { trials: 20000, threads: 1, ...options });

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
const upTo = (last: number): number[] => Array.from({ length: last + 1 }, (_, index) => index);
const choose = (n: number, k: number): number => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
const binomial = (n: number, k: number, p: number): number => choose(n, k) * p ** k * (1 - p) ** (n - k);

/** Every way that some dice can fall, each as likely as the next. */
const throwsOf = (dice: number, faces = FACES): number[][] =>
  dice === 0 ? [[]] : throwsOf(dice - 1, faces).flatMap((rest) => faces.map((face) => [face, ...rest]));

function remembered(work: (...state: number[]) => number): (...state: number[]) => number {
  const known = new Map<string, number>();
  return (...state) => {
    const key = state.join();
    if (!known.has(key)) known.set(key, work(...state));
    return known.get(key)!;
  };
}

function riskWin(attackers: number, defenders: number): number {
  const highestFirst = (dice: number[]): number[] => dice.toSorted((a, b) => b - a);
  const win = remembered((ours, theirs): number => {
    if (ours === 0 || theirs === 0) return Number(theirs === 0);
    const attacks = throwsOf(Math.min(ours, 3)).map(highestFirst);
    const defences = throwsOf(Math.min(theirs, 2)).map(highestFirst);
    const pairs = Math.min(ours, theirs, 2);
    let total = 0;
    for (const attack of attacks)
      for (const defence of defences) {
        const kills = upTo(pairs - 1).filter((pair) => attack[pair]! > defence[pair]!).length;
        total += win(ours - (pairs - kills), theirs - kills);
      }
    return total / (attacks.length * defences.length);
  });
  return win(attackers, defenders);
}

function assaultWin(militiaFirst: boolean): number {
  const win = remembered((militia, guards, enemy): number => {
    if (militia + guards <= 0) return 0;
    if (enemy <= 0) return 1;
    let won = 0;
    let decisive = 0;
    for (const weakHits of upTo(militia))
      for (const strongHits of upTo(guards))
        for (const losses of upTo(enemy)) {
          // A round in which everyone misses changes nothing, so it is left out of the reckoning.
          if (weakHits + strongHits + losses === 0) continue;
          const chance =
            binomial(militia, weakHits, 1 / 6) * binomial(guards, strongHits, 1 / 2) * binomial(enemy, losses, 1 / 3);
          const militiaLost = militiaFirst ? Math.min(losses, militia) : Math.max(losses - guards, 0);
          won += chance * win(militia - militiaLost, guards - (losses - militiaLost), enemy - weakHits - strongHits);
          decisive += chance;
        }
    return won / decisive;
  });
  return win(3, 2, 4);
}

/** Counts hands of 5 from 10 left, 14 centre, 10 right and 4 wild cards. */
function everySector(): number {
  let hands = 0;
  for (const left of upTo(5))
    for (const centre of upTo(5 - left))
      for (const right of upTo(5 - left - centre)) {
        const wild = 5 - left - centre - right;
        if (Math.sign(left) + Math.sign(centre) + Math.sign(right) + wild >= 3)
          hands += choose(10, left) * choose(14, centre) * choose(10, right) * choose(4, wild);
      }
  return hands / choose(38, 5);
}

/** In 36ths: a steady unit passes on 2 to 7 (21); a shaken one rallies on 2 to 6 (15) and stays on 7 or 8 (11). */
function moraleHolds(turns: number): number {
  let [steady, shaken] = [1, 0];
  for (let turn = 0; turn < turns; turn++)
    [steady, shaken] = [(21 * steady + 15 * shaken) / 36, (15 * steady + 11 * shaken) / 36];
  return steady + shaken;
}

function opposed(test: (margin: number) => boolean): number {
  const defences = throwsOf(4, [0, 0, 0, 1, 1, 2]).map(sum);
  const share = (hits: number): number => defences.filter((blocks) => test(hits - blocks)).length / defences.length;
  return sum(upTo(5).map((hits) => binomial(5, hits, 1 / 2) * share(hits)));
}

/** The survivors of each of many skirmishes, played with a seeded Lehmer generator. */
function skirmishSurvivors(battles: number): number[] {
  let seed = 20260;
  const random = (): number => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const shotAt = (side: number[], shooters: number): number[] => {
    const wounds = [...side];
    for (let shot = 0; shot < shooters; shot++) if (random() < 0.5) wounds[Math.floor(random() * side.length)]!--;
    return wounds.filter((left) => left > 0);
  };
  return Array.from({ length: battles }, () => {
    let red = Array.from({ length: 30 }, () => 2);
    let blue = [...red];
    while (red.length > 0 && blue.length > 0) [red, blue] = [shotAt(red, blue.length), shotAt(blue, red.length)];
    return red.length + blue.length;
  });
}

/** What an attack is worth from here on, to one who may stop before any round. */
function breakOffWorth(attackers: number, defenders: number, prize: number): number {
  const worth = remembered((ours, theirs): number => {
    if (ours === 0) return 0;
    if (theirs === 0) return ours + prize;
    let [total, decisive] = [0, 0];
    for (const hits of upTo(ours))
      for (const losses of upTo(theirs)) {
        if (hits + losses === 0) continue;
        const chance = binomial(ours, hits, 1 / 3) * binomial(theirs, losses, 1 / 3);
        total += chance * worth(Math.max(0, ours - losses), Math.max(0, theirs - hits));
        decisive += chance;
      }
    return Math.max(ours, total / decisive);
  });
  return worth(attackers, defenders) - attackers;
}

function rerolledDamage(shots: number, tokens: number): number {
  if (shots === 0) return 0;
  const kept = rerolledDamage(shots - 1, tokens);
  const rerolled = tokens > 0 ? 3.5 + rerolledDamage(shots - 1, tokens - 1) : 0;
  return sum(FACES.map((face) => Math.max(face + kept, rerolled))) / 6;
}

/** `pick` is handed the chance of winning for each way to share a round's losses, from fewest infantry lost to most. */
function groundTaken(pick: (chances: number[]) => number): number {
  const win = remembered((infantry, aircraft, enemy): number => {
    if (infantry === 0 || enemy <= 0) return Number(infantry > 0);
    let [won, decisive] = [0, 0];
    for (const weakHits of upTo(infantry))
      for (const strongHits of upTo(aircraft))
        for (const losses of upTo(enemy)) {
          if (weakHits + strongHits + losses === 0) continue;
          const chance =
            binomial(infantry, weakHits, 1 / 6) *
            binomial(aircraft, strongHits, 1 / 2) *
            binomial(enemy, losses, 1 / 3);
          const shares = upTo(Math.min(losses, infantry))
            .filter((onFoot) => losses - onFoot <= aircraft)
            .map((onFoot) => win(infantry - onFoot, aircraft - (losses - onFoot), enemy - weakHits - strongHits));
          if (shares.length > 0) won += chance * pick(shares);
          decisive += chance;
        }
    return won / decisive;
  });
  return win(3, 2, 4);
}

// It hits at once or after rerolling a 1, then wounds, then is not saved.
const SHOT_KILLS = (4 / 6 + (1 / 6) * (4 / 6)) * (3 / 6) * (4 / 6);

type Recipe = [name: string, inputs: Record<string, number | string>, figures: Record<string, number>];

const RECIPES: Recipe[] = [
  ["risk-battle", {}, { conquers: riskWin(6, 4) }],
  ["risk-battle", { attackers: 1, defenders: 1 }, { conquers: 15 / 36, cost: 0 }],
  ["simultaneous-fire", {}, { attack_wins: assaultWin(true) }],
  ["simultaneous-fire", { lose_first: "guards" }, { attack_wins: assaultWin(false) }],
  ["hit-wound-save", {}, { average: 10 * SHOT_KILLS, any_casualty: 1 - (1 - SHOT_KILLS) ** 10 }],
  // Read off the 3:1 column, then the 1:1 column.
  ["odds-table", {}, { cleared: 4 / 6 }],
  ["odds-table", { terrain: -2 }, { cleared: 2 / 6 }],
  // The last of the four French and two End chits must be an End. A chit moves unless it follows both Ends.
  ["chit-pull", {}, { all_french: 2 / 6, average: 7 * (2 / 3) }],
  ["card-deck", {}, { every_sector: everySector() }],
  // A 6, then 2 or more. The mean m satisfies m = 3.5 + m / 6.
  ["exploding-dice", {}, { pierces: (1 / 6) * (5 / 6), average_roll: 4.2 }],
  // The note's claim that a d4 beats a d6 against armour of 6.
  ["exploding-dice", { sides: 4, armour: 6 }, { pierces: (1 / 4) * (3 / 4) }],
  ["exploding-dice", { sides: 6, armour: 6 }, { pierces: 1 / 6 }],
  ["morale", {}, { holds: moraleHolds(4) }],
  ["opposed-pools", {}, { attacker_wins: opposed((margin) => margin > 0), tied: opposed((margin) => margin === 0) }],
  ["break-off", {}, { average: breakOffWorth(5, 3, 3) }],
  ["break-off", { attackers: 4, defenders: 4, prize: 10 }, { average: breakOffWorth(4, 4, 10) }],
  ["reroll-token", {}, { average: rerolledDamage(4, 1), without: 14 }],
  // One die, thrown again on 3 or less: half the time it averages 5, and otherwise 3.5.
  ["reroll-token", { shots: 1 }, { average: 4.25, gain: 0.75 }],
  ["reroll-token", { shots: 6, tokens: 3 }, { average: rerolledDamage(6, 3) }],
  ["casualty-order", {}, { takes: groundTaken((chances) => Math.max(...chances)) }],
  ["casualty-order", { order: "infantry first" }, { takes: groundTaken((chances) => chances.at(-1)!) }],
  ["casualty-order", { order: "aircraft first" }, { takes: groundTaken((chances) => chances[0]!) }],
  // These come from linear programs solved with SciPy: one for each position, and one for each set of counters.
  ["secret-orders", {}, { lead: 1.483153652945658 }],
  ["secret-orders", { red: 3 }, { lead: 0 }],
  ["dummy-counters", {}, { average: 757 / 101, without: 9 }],
  ["dummy-counters", { dummies: 1 }, { average: 25 / 3 }],
];

describe("the cookbook", () => {
  it.each(RECIPES)("%s with %j has the right exact figures, and the engines agree", async (name, inputs, figures) => {
    const result = await run(name, { inputs });
    for (const [figure, wanted] of Object.entries(figures)) {
      expect(result.figures[figure]?.exact?.value, figure).toBeTypeOf("number");
      expect(result.figures[figure]?.exact?.value, figure).toBeCloseTo(wanted, 9);
    }
    const cases = result.questions.flatMap((question) =>
      question.kind === "sweep" || question.kind === "compare" ? question.cases.map((one) => one.figures) : [],
    );
    expect(cases.length).toBeGreaterThan(1);
    for (const group of [result.outputs, result.figures, ...cases])
      for (const [key, { agree }] of Object.entries(group)) expect(agree, key).toBe(true);
    expect(result.warnings).toEqual([]);
  });

  it("best-list finds the most dice on the best scores, with and without the Light Horse", async () => {
    /** The chance of 7 hits from some dice on 4+, and some others. */
    const falls = (even: number, others: number, p: number): number =>
      sum(
        upTo(even).flatMap((a) =>
          upTo(others).map((b) => (a + b >= 7 ? binomial(even, a, 1 / 2) * binomial(others, b, p) : 0)),
        ),
      );
    const { questions } = await run("best-list", { engine: "exact" });
    const tops = questions.map((each) => each.kind === "best" && each.best[0]!.figures["falls"]?.exact?.value);
    expect(tops).toEqual([expect.closeTo(falls(9, 6, 2 / 3), 9), expect.closeTo(falls(15, 2, 1 / 3), 9)]);
  });

  it("skirmish is even, and leaves as many survivors as a separate simulation", async () => {
    const result = await run("skirmish", { engine: "simulate" });
    const survivors = skirmishSurvivors(20000);
    const mean = sum(survivors) / survivors.length;
    const variance = sum(survivors.map((left) => (left - mean) ** 2)) / survivors.length;
    const simulated = (figure: string): number => Number(result.figures[figure]?.simulated?.value);

    // Each bound is four standard errors. The sides share equally the battles that anyone survives.
    expect(Math.abs(simulated("survivors") - mean)).toBeLessThan(4 * Math.sqrt((2 * variance) / 20000));
    const decided = survivors.filter((left) => left > 0).length / survivors.length;
    expect(Math.abs(simulated("red_wins") - decided / 2)).toBeLessThan(4 * Math.sqrt(0.25 / 20000));
  });
});
