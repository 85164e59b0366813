// The shipped analyses, against published figures, closed forms and brute force written without the language.
import { describe, expect, it } from "vitest";
import { analyseFile } from "../src/index.js";
import { withoutQuestions } from "./support/shipped.js";

type Result = Awaited<ReturnType<typeof analyseFile>>;
type Question = Result["questions"][number];
type Inputs = Record<string, number | string | boolean>;
type Chances = Map<number, number>;

const SLOW = { timeout: 120_000 };
const results = new Map<string, Promise<Result>>();

function exact(name: string, inputs: Inputs = {}): Promise<Result> {
  const key = JSON.stringify([name, inputs]);
  const result = results.get(key) ?? analyseFile(`analyses/${name}.odds`, { inputs, engine: "exact", threads: 1 });
  results.set(key, result);
  return result;
}

const pathOf = withoutQuestions();
const figuresOnly = (name: string, inputs: Inputs): Promise<Result> =>
  analyseFile(pathOf(name), { inputs, engine: "exact", threads: 1 });

function expectFractions({ figures }: Pick<Result, "figures">, expected: Record<string, string>): void {
  const found = Object.keys(expected).map((name) => [name, figures[name]?.exact?.fraction]);
  expect(Object.fromEntries(found)).toEqual(expected);
}

function expectValues({ figures }: Pick<Result, "figures">, expected: Record<string, number>): void {
  for (const [name, value] of Object.entries(expected)) {
    expect(figures[name]?.exact?.value, name).toBeTypeOf("number");
    expect(figures[name]?.exact?.value, name).toBeCloseTo(value, 10);
  }
}

function sweepCases({ questions }: Result, index = 0) {
  const cases = questions.filter((question) => question.kind === "sweep")[index]?.cases ?? [];
  expect(cases.length).toBeGreaterThan(1);
  return cases;
}

function asked<Kind extends Question["kind"]>({ questions }: Result, kind: Kind): Extract<Question, { kind: Kind }> {
  return questions.find((question): question is Extract<Question, { kind: Kind }> => question.kind === kind)!;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, next) => total + next, 0);
const range = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, at) => from + at);
const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

function fraction(top: number, bottom: number): string {
  const common = gcd(top, bottom);
  return bottom === common ? `${top / common}` : `${top / common}/${bottom / common}`;
}

describe("every shipped analysis", SLOW, () => {
  const names =
    "jovian-wars jovian-campaign stand-removal loss-points ww2-losses melee fortunes-of-war mission-bid".split(" ");

  it.each(names)("%s runs in both engines, which agree, and captions all that it shows", async (name) => {
    const result = await analyseFile(`analyses/${name}.odds`, { engine: "both", trials: 5000, threads: 1 });
    expect(result.warnings).toEqual([]);
    expect(result.crossCheck.failed).toBe(0);
    for (const [key, shown] of [...Object.entries(result.outputs), ...Object.entries(result.figures)]) {
      expect(shown.agree, key).not.toBe(false);
      expect(shown.exact, key).not.toBeNull();
      expect(shown.caption, key).toBeTruthy();
    }
    expect(result.inputDetails.filter((input) => !input.caption)).toEqual([]);
    expect(result.questions.filter((question) => !question.caption)).toEqual([]);
  });
});

describe("jovian-wars", SLOW, () => {
  const winners = { red_wins: "3/5", blue_wins: "1/3", nobody_wins: "1/15", red_if_won: "15/7" };

  it("gives the known figures when the winner's colour ends the retreat", async () => {
    const expected = { ...winners, mean_red: "20211/10010", mean_blue: "1081/910", three_two: "14/715" };
    expectFractions(await exact("jovian-wars"), expected);
  });

  it("gives the known figures when drawing goes on until Black", async () => {
    const expected = { ...winners, mean_red: "39/14", mean_blue: "43/22", three_two: "1/65" };
    expectFractions(await figuresOnly("jovian-wars", { retreat: "until black" }), expected);
  });

  it("gives Red its share of the bag at every force size", async () => {
    for (const { inputs, figures } of sweepCases(await exact("jovian-wars"))) {
      const [red, blue] = [Number(inputs["red"]), Number(inputs["blue"])];
      expectFractions({ figures }, { red_wins: fraction(red, red + blue + 1) });
    }
  });

  it("needs 18 Red units for a 75% chance, since 18 of 24 tokens are then red", async () => {
    expect(asked(await exact("jovian-wars"), "find").answers).toMatchObject([{ value: 18, certain: true }]);
  });

  it("puts the battle on a d100, each result within a face of its share of the orders", async () => {
    const names = orders(9, 5, 1).map((order) => {
      const { winner, red, blue } = battle(order, false, true);
      const held = winner === "Red" ? red : blue;
      return winner === "Nobody" ? "Zone left empty" : `${winner} holds with ${held > 3 ? "4+" : held}`;
    });
    const { rows } = asked(await exact("jovian-wars"), "tabulate").columns[0]!;
    expect(sum(rows.map(({ from, to }) => to - from + 1))).toBe(100);
    for (const { from, to, value } of rows) {
      const faces = (100 * names.filter((name) => name === value).length) / names.length;
      expect(Math.abs(to - from + 1 - faces)).toBeLessThan(1);
    }
  });

  /** Every distinct order of the tokens, all equally likely. K is black. */
  function orders(red: number, blue: number, black: number): string[] {
    if (red + blue + black === 0) return [""];
    return [
      ...(red > 0 ? orders(red - 1, blue, black).map((rest) => `R${rest}`) : []),
      ...(blue > 0 ? orders(red, blue - 1, black).map((rest) => `B${rest}`) : []),
      ...(black > 0 ? orders(red, blue, black - 1).map((rest) => `K${rest}`) : []),
    ];
  }

  function battle(order: string, untilBlack: boolean, freeZone: boolean) {
    const drawn = order.slice(0, order.indexOf("K"));
    const runs = drawn.match(/R+|B+/g) ?? [];
    const held = runs[0]?.length ?? 0;
    const loserRuns = runs.filter((_, at) => (untilBlack ? at % 2 === 1 : at === 1));
    const fled = freeZone ? loserRuns.join("").length : 0;
    if (drawn.startsWith("R")) return { winner: "Red", red: held, blue: fled, upset: fled > held };
    return { winner: drawn === "" ? "Nobody" : "Blue", red: fled, blue: held, upset: fled > held };
  }

  function shares(values: readonly unknown[]): Record<string, string> {
    const counts = new Map<string, number>();
    for (const key of values.map(String)) counts.set(key, (counts.get(key) ?? 0) + 1);
    return Object.fromEntries([...counts].map(([key, count]) => [key, fraction(count, values.length)]));
  }

  it.each([
    { red: 9, blue: 5, black: 1, retreat: "ends it", free_zone: true },
    { red: 9, blue: 5, black: 1, retreat: "until black", free_zone: true },
    { red: 1, blue: 1, black: 1, retreat: "ends it", free_zone: true },
    { red: 2, blue: 7, black: 2, retreat: "ends it", free_zone: true },
    { red: 4, blue: 4, black: 3, retreat: "until black", free_zone: true },
    { red: 30, blue: 1, black: 1, retreat: "until black", free_zone: true },
    { red: 6, blue: 3, black: 1, retreat: "ends it", free_zone: false },
    { red: 3, blue: 5, black: 2, retreat: "until black", free_zone: false },
  ])("matches every order of $red Red, $blue Blue, $black Black ($retreat, free zone $free_zone)", async (inputs) => {
    const result = await figuresOnly("jovian-wars", inputs);
    const battles = orders(inputs.red, inputs.blue, inputs.black).map((order) =>
      battle(order, inputs.retreat === "until black", inputs.free_zone),
    );
    const rows = (name: string) =>
      Object.fromEntries(result.outputs[name]!.exact!.rows.map((row) => [String(row.value), row.fraction]));
    const mean = (side: "red" | "blue", winner: string) => {
      const won = battles.filter((one) => one.winner === winner);
      return fraction(sum(won.map((one) => one[side])), won.length);
    };

    expect(rows("winner")).toEqual(shares(battles.map(({ winner }) => winner)));
    expect(rows("red_left")).toEqual(shares(battles.map(({ red }) => red)));
    expect(rows("blue_left")).toEqual(shares(battles.map(({ blue }) => blue)));
    expect(rows("both_left")).toEqual(shares(battles.map(({ red, blue }) => [red, blue])));
    expect(rows("destroyed")).toEqual(shares(battles.map(({ red, blue }) => inputs.red + inputs.blue - red - blue)));
    expectFractions(result, {
      loser_keeps_more: fraction(battles.filter(({ upset }) => upset).length, battles.length),
      red_if_won: mean("red", "Red"),
      red_if_beaten: mean("red", "Blue"),
      blue_if_won: mean("blue", "Blue"),
      blue_if_beaten: mean("blue", "Red"),
    });
  });
});

describe("stand-removal", SLOW, () => {
  /** Rolling again for a missing type is the same as sharing its weight among the others. */
  function expected(weights: number[], stands: number[], removals: number, score: (left: number[]) => number): number {
    const live = weights.map((weight, type) => (stands[type]! > 0 ? weight : 0));
    if (removals === 0 || sum(live) === 0) return score(stands);
    const without = (type: number) => stands.map((count, at) => (at === type ? count - 1 : count));
    const parts = live.map((weight, type) => weight && weight * expected(weights, without(type), removals - 1, score));
    return sum(parts) / sum(live);
  }

  it.each([
    { removal: "flat", weights: [25, 25, 25, 25], stands: [2, 2, 2, 2], removals: 4 },
    { removal: "weighted", weights: [40, 30, 20, 10], stands: [2, 2, 2, 2], removals: 4 },
    { removal: "weighted", weights: [40, 30, 20, 10], stands: [3, 0, 1, 2], removals: 5 },
    { removal: "weighted", weights: [40, 30, 20, 10], stands: [1, 1, 0, 1], removals: 6 },
  ])("removes $removals of $stands on the $removal table", async ({ removal, weights, stands, removals }) => {
    const [untrained = 0, archers = 0, men_at_arms = 0, knights = 0] = stands;
    const result = await figuresOnly("stand-removal", { removal, removals, untrained, archers, men_at_arms, knights });
    const mean = (score: (left: number[]) => number) => expected(weights, stands, removals, score);
    expect(result.outputs["picked"]?.exact?.rows.map((row) => row.fraction)).toEqual(
      weights.map((weight) => fraction(weight, 100)),
    );
    expectValues(result, {
      mean_untrained: mean((left) => left[0]!),
      mean_archers: mean((left) => left[1]!),
      mean_men_at_arms: mean((left) => left[2]!),
      mean_knights: mean((left) => left[3]!),
      intact: mean((left) => Number(left[3] === knights)),
    });
  });
});

describe("loss-points", SLOW, () => {
  it("gives the known figures for seven markers on five stands", async () => {
    expectFractions(await exact("loss-points"), {
      blow_up_flat: "17/50",
      blow_up_bell: "3/20",
      twice_flat: "289/2500",
      twice_bell: "9/400",
      per_marker_flat: "201/50",
      per_marker_bell: "4",
    });
  });

  it("fits the flat table with the least movement", async () => {
    const tables = range(1, 98).flatMap((low) => range(low + 1, 99).map((high) => ({ low, high })));
    // Only the top band is a disaster, and the mean is in hundredths of a point.
    const good = tables.filter(({ low, high }) => 100 - high <= 10 && 7 * (600 - 2 * low - 2 * high) >= 2700);
    const moved = ({ low, high }: { low: number; high: number }): number => Math.abs(low - 33) + Math.abs(high - 66);
    const { met, rows } = asked(await exact("loss-points"), "fit");
    const fitted = { low: rows[0]!.to, high: rows[1]!.to };
    expect(met).toBe(true);
    expect(good).toContainEqual(fitted);
    expect(moved(fitted)).toBe(Math.min(...good.map(moved)));
  });

  it("carries spare points over from bound to bound", async () => {
    for (const { inputs, figures } of sweepCases(await exact("loss-points"))) {
      const bands = inputs["losses"] === "flat" ? [0.33, 0.33, 0.34] : [0.15, 0.7, 0.15];
      // lasts[n] is the mean number of bounds needed to take n more points.
      const lasts = [0];
      for (const needed of range(1, 50)) {
        const after = (band: number) => lasts[Math.max(0, needed - 2 * (band + 1) * Number(inputs["markers"]))]!;
        lasts.push(1 + sum(bands.map((chance, band) => chance * after(band))));
      }
      expectValues({ figures }, { lasts: lasts[50]! });
    }
  });
});

describe("ww2-losses", SLOW, () => {
  it("gives the lucky escape its band", async () => {
    expectFractions(await exact("ww2-losses"), { escape_flat: "33/100", escape_bell: "1/10" });
  });

  it("costs 0.33 + 1.68m flat and 0.1 + 1.9m on the bell curve, and nothing with no markers", async () => {
    for (const { inputs, figures } of sweepCases(await exact("ww2-losses"))) {
      const markers = Number(inputs["markers"]);
      const average = inputs["losses"] === "flat" ? 0.33 + 1.68 * markers : 0.1 + 1.9 * markers;
      expectValues({ figures }, { average: markers === 0 ? 0 : average });
    }
  });

  it("destroys on the top band at four markers, and on the middle band too from five", async () => {
    for (const { inputs, figures } of sweepCases(await exact("ww2-losses"))) {
      const markers = Number(inputs["markers"]);
      const [top, topTwo] = inputs["losses"] === "flat" ? [0.34, 0.67] : [0.1, 0.9];
      expectValues({ figures }, { destroyed: markers < 4 ? 0 : markers === 4 ? top : topTwo });
    }
  });
});

describe("melee", SLOW, () => {
  function firstWins(ours: number, theirs: number): number {
    const margins = range(1, 10).flatMap((x) => range(1, 10).map((y) => x * ours - y * theirs));
    return margins.filter((margin) => margin > 0).length / margins.filter((margin) => margin !== 0).length;
  }

  it("has 12 boxes for A, 3 ties and 85 for B at multipliers 1 to 3", async () => {
    const result = await exact("melee");
    expect(result.questions.find((question) => question.kind === "matrix")?.boxes).toEqual({ A: 12, Tie: 3, B: 85 });
    expectFractions(result, { a_multiplier: "1", b_multiplier: "3", b_wins: "85/97", tie: "3/100" });
    expect(asked(result, "tabulate").columns[0]?.rows).toEqual([
      { from: 1, to: 12, value: "A" },
      { from: 13, to: 100, value: "B" },
    ]);
  });

  it("leaves to the dice the variance within each pair of forces", async () => {
    const chances = range(1, 6).flatMap((a) => range(1, 6).map((b) => firstWins(a, b)));
    // By symmetry A wins half of all these melees, so the whole variance is 1/4.
    const share = sum(chances.map((p) => p * (1 - p))) / 36 / 0.25;
    expect(asked(await exact("melee"), "luck").dice).toBeCloseTo(share, 10);
  });

  it("sets the three forms side by side for 4 stands against 8", async () => {
    for (const { inputs, figures } of sweepCases(await exact("melee"))) {
      const lost = Number(inputs["b_lost"]);
      const [ours, theirs] = [3 + lost, 9 - lost];
      expectValues(
        { figures },
        {
          a_wins: firstWins(ours, theirs),
          older_a_wins: firstWins(ours * 8, theirs * 4),
          casualties_a_wins: Number(lost > 1),
        },
      );
    }
  });

  it("agrees with the older form only for equal forces", async () => {
    for (const { inputs, figures } of sweepCases(await exact("melee"), 1)) {
      const [a, b] = [Number(inputs["a"]), Number(inputs["b"])];
      expectValues({ figures }, { gap: firstWins(a, b) - 0.5 });
      expect(figures["gap"]?.exact?.value === 0).toBe(a === b);
    }
  });
});

/** The points that a 100-point unit of four elements fields, with the default values of each result. */
function unitPoints(modifier: number): Chances {
  const casualties = [1, 20, 150, 500, 625].map((ways, left): [number, number] => [20 * left, ways / 6 ** 4]);
  const chances: Chances = new Map();
  for (const roll of range(1 + modifier, 6 + modifier)) {
    const plain = [0, 100, NaN, 80, 100, 100, 120, 200, 200][roll]!;
    for (const [points, chance] of roll === 2 ? casualties : [[plain, 1] as const])
      chances.set(points, (chances.get(points) ?? 0) + chance / 6);
  }
  return chances;
}

function forcePoints(units: number, modifier: number): Chances {
  if (units === 0) return new Map([[0, 1]]);
  const total: Chances = new Map();
  const unit = unitPoints(modifier);
  for (const [rest, p] of forcePoints(units - 1, modifier))
    for (const [points, q] of unit) total.set(rest + points, (total.get(rest + points) ?? 0) + p * q);
  return total;
}

const meanOf = (chances: Chances, score: (value: number) => number): number =>
  sum([...chances].map(([value, chance]) => chance * score(value)));

describe("fortunes-of-war", SLOW, () => {
  it.each([
    ["Incompetent", -1, { Destroyed: 1, "Not available": 1, Casualties: 1, Understrength: 1, "As listed": 2 }],
    ["Ordinary", 0, { "Not available": 1, Casualties: 1, Understrength: 1, "As listed": 2, Upgraded: 1 }],
    ["Good", 1, { Casualties: 1, Understrength: 1, "As listed": 2, Upgraded: 1, Reinforced: 1 }],
    ["Exceptional", 2, { Understrength: 1, "As listed": 2, Upgraded: 1, Reinforced: 2 }],
  ])("gives each result and the points fielded under %s leaders", async (leader, modifier, faces) => {
    const result = await figuresOnly("fortunes-of-war", { leader });
    const rows = result.outputs["result"]!.exact!.rows;
    expect(Object.fromEntries(rows.map((row) => [row.value, row.fraction]))).toEqual(
      Object.fromEntries(Object.entries(faces).map(([name, count]) => [name, fraction(count, 6)])),
    );
    const force = forcePoints(4, modifier);
    expectValues(result, {
      paid: 400,
      mean_fielded: meanOf(force, (points) => points),
      short: meanOf(force, (points) => Number(points < 400)),
    });
  });

  it("takes the value of each result from the inputs", async () => {
    expectFractions(await exact("fortunes-of-war"), { value: "17/18", value_no_refund: "7/9" });
    const result = await figuresOnly("fortunes-of-war", { penalty: 0, shortfall: 0.25, upgrade: 0.25, refund: 0 });
    // Over the 24 rolls of the four leaders: 3 casualties, 4 understrength, 8 as listed, 3 upgraded, 3 reinforced.
    expectValues(result, { value_mixed: (3 * (5 / 6) + 4 * 0.75 + 8 + 3 * 1.25 + 3 * 2) / 24 });
  });
});

describe("mission-bid", SLOW, () => {
  const totals = range(1, 6).flatMap((first) => range(1, 6).map((second) => first + second));

  /** Against an estimate of four units. */
  function success(bid: number, error: number): number {
    const ours = forcePoints(bid, 0);
    const against = range(4 - error, 4 + error).map((size) =>
      meanOf(forcePoints(size, 0), (enemy) =>
        meanOf(ours, (points) => totals.filter((roll) => points * roll > enemy * 7).length / 36),
      ),
    );
    return sum(against) / against.length;
  }

  it.each([0, 2])("finds the lowest safe bid when the estimate may be out by %i", async (error) => {
    const { value, tried } = asked(await exact("mission-bid", error === 2 ? {} : { error }), "find").answers[0]!;
    const chances = new Map(range(1, 14).map((bid) => [bid, success(bid, error)]));
    expect(value).toBe(range(1, 14).find((bid) => chances.get(bid)! >= 0.75));
    for (const each of tried) expectValues(each, { success: chances.get(Number(each.value))! });
  });

  it("gives the mission to the lowest of the bids", async () => {
    const successes = new Map(range(4, 8).map((bid) => [bid, success(bid, 2)]));
    for (const { inputs, figures } of sweepCases(await exact("mission-bid"))) {
      const allAtLeast = (bid: number) => ((9 - bid) / 5) ** Number(inputs["players"]);
      const lowest = new Map(range(4, 8).map((bid) => [bid, allAtLeast(bid) - allAtLeast(bid + 1)]));
      expectValues(
        { figures },
        { mean_lowest: meanOf(lowest, (bid) => bid), success: meanOf(lowest, (bid) => successes.get(bid)!) },
      );
    }
  });

  // From a linear program over each player's bids by estimate, solved with SciPy. Equal estimates are even by symmetry.
  it("gives each estimate its sealed bid, and says what a better one is worth", async () => {
    const result = await exact("mission-bid");
    expect(asked(result, "split").groups.map(({ value }) => value)).toEqual(range(1, 7));
    for (const [at, group] of asked(result, "split").groups.entries())
      expectValues(group, { mean_bid: [3, 3, 4, 5, 6, 6, 7][at]! });
    const chances = [0.5552724340502776, 0.5, 0.45591694151556683];
    for (const each of sweepCases(result, 1))
      expect(each.figures["red_chance"]?.exact?.value).toBeCloseTo(chances[Number(each.inputs["red_error"])]!, 8);
  });
});

describe("a roster priced one against one", SLOW, () => {
  /** Cost, dice, to hit, armour, wounds and keywords, copied from the two sheets. */
  const ROSTER: Record<string, readonly [number, number, number, number, number, string]> = {
    Levy: [6, 2, 4, 0, 2, ""],
    Archers: [7, 3, 4, 0, 2, "missile"],
    Crossbowmen: [12, 2, 3, 1, 2, "missile pierce"],
    Spearmen: [8, 2, 3, 0, 3, "brace shield"],
    Pikemen: [13, 3, 4, 0, 3, "brace"],
    "Men-at-arms": [12, 3, 3, 1, 3, "shield"],
    "Light Horse": [12, 2, 3, 0, 2, "missile mounted"],
    Sergeants: [16, 2, 3, 1, 3, "brace mounted"],
    Knights: [16, 3, 3, 2, 3, "pierce mounted shield"],
    Ogres: [14, 3, 3, 0, 5, "pierce large"],
  };
  const choose = (n: number, k: number): number => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
  const sizes = (cost: number): Chances =>
    new Map([
      [Math.floor(32 / cost), 1 - (32 % cost) / cost],
      [Math.floor(32 / cost) + 1, (32 % cost) / cost],
    ]);
  const has = (unit: string, word: string): number => Number(ROSTER[unit]![5].includes(word));

  function wounds(ours: string, size: number, theirs: string): Chances {
    const extra = has(ours, "mounted") * (1 - has(theirs, "brace")) + has(theirs, "mounted") * has(ours, "brace");
    const cover = has(ours, "missile") * (has(theirs, "shield") - has(theirs, "large"));
    const need = ROSTER[ours]![2] + Math.max(0, ROSTER[theirs]![3] - has(ours, "pierce")) + cover;
    const [n, p] = [size * (ROSTER[ours]![1] + extra), (7 - Math.max(2, Math.min(6, need))) / 6];
    return new Map(range(0, n).map((k) => [k, choose(n, k) * p ** k * (1 - p) ** (n - k)]));
  }

  function duel(ours: string, theirs: string, costOf = (unit: string) => ROSTER[unit]![0]): number {
    return meanOf(sizes(costOf(ours)), (n) =>
      meanOf(sizes(costOf(theirs)), (m) => {
        const taken = wounds(theirs, m, ours);
        return meanOf(wounds(ours, n, theirs), (dealt) =>
          meanOf(taken, (lost) => (1 + Math.sign(dealt * n * ROSTER[ours]![4] - lost * m * ROSTER[theirs]![4])) / 2),
        );
      }),
    );
  }

  it("starts out of balance, and its new prices meet the same target by the binomial sums", async () => {
    const result = await analyseFile("test/bench/duels/roster-balance.odds", { engine: "exact", threads: 1 });
    for (const { inputs, figures } of sweepCases(result))
      expectValues({ figures }, { wins: duel(String(inputs["attacker"]), String(inputs["defender"])) });
    expect(asked(result, "expect").holds).toBe(false);
    const [{ prices }, units] = [asked(result, "price"), Object.keys(ROSTER)];
    for (const unit of units) {
      const duels = units
        .filter((other) => other !== unit)
        .map((other) => duel(unit, other, (each) => prices[each]!.now));
      expect(prices[unit]!.fieldNow).toBeCloseTo(sum(duels) / 9, 10);
      expect(Math.abs(sum(duels) / 9 - 0.5)).toBeLessThan(0.15);
    }
    const [l, c, r] = [duel("Knights", "Spearmen"), duel("Levy", "Pikemen"), duel("Archers", "Crossbowmen")];
    expectValues(result, { battle: l * c * r + l * c * (1 - r) + l * (1 - c) * r + (1 - l) * c * r });
  });
});

describe("roster-balance", SLOW, () => {
  /** Cost, dice, wounds and prey, copied from the sheet. */
  const ROSTER: Record<string, readonly [number, number, number, string]> = {
    Levy: [10, 2, 2, "Archers"],
    Spearmen: [15, 3, 3, "Knights"],
    Archers: [15, 3, 3, "Ogres"],
    Knights: [20, 4, 4, "Levy"],
    Ogres: [20, 6, 6, "Spearmen"],
  };
  const choose = (n: number, k: number): number => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
  const unitsOf = (list: unknown): string[] =>
    String(list)
      .split(", ")
      .flatMap((entry) => Array<string>(parseInt(entry) || 1).fill(entry.replace(/^\d+ /, "")));
  const wounds = (force: string[]): number => sum(force.map((unit) => ROSTER[unit]![2]));

  function hits(force: string[], foes: string[]): Chances {
    const prey = (unit: string): number => foes.filter((foe) => foe === ROSTER[unit]![3]).length;
    const n = Math.round(
      sum(force.map((unit) => ROSTER[unit]![1] * (2 * foes.length + prey(unit)))) / (2 * foes.length),
    );
    return new Map(range(0, n).map((k) => [k, (choose(n, k) * 2 ** (n - k)) / 3 ** n]));
  }

  const battle = (red: string[], blue: string[]): number =>
    meanOf(hits(red, blue), (dealt) =>
      meanOf(hits(blue, red), (lost) => (1 + Math.sign(dealt * wounds(red) - lost * wounds(blue))) / 2),
    );

  it("finds that only the Ogres are too cheap, and meets its target once they are mended", async () => {
    const result = await exact("examples/roster-balance");
    const { prices, before, after } = result.questions.find((each) => each.kind === "price" && "armies" in each)!;
    expect(before.sides[0]).toMatchObject({ dominant: true, units: { Ogres: { taken: "always" } } });
    expect(Object.values(prices).map(({ now }) => now)).toEqual([10, 15, 15, 20, 30]);
    expect(after.sides[0].dominant).toBe(false);
    for (const { value, counter } of after.sides[0].mix)
      expect(counter.figure.exact?.value).toBeCloseTo(battle(unitsOf(value), unitsOf(counter.value)), 10);
    expect(asked(result, "expect")).toMatchObject({ holds: true, certain: true });
  });

  it("misses that target at the printed price", async () => {
    const { misses } = asked(await exact("examples/roster-balance", { new_cost: 20 }), "expect");
    expect(misses.map(({ inputs }) => inputs["red"])).toContain("3 Ogres");
    for (const miss of misses)
      expectValues(miss, { wins: battle(unitsOf(miss.inputs["red"]), unitsOf(miss.inputs["blue"])) });
  });
});
