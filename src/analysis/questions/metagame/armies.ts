// A metagame over army lists. A search finds the lists that are played, their counters, and the best that can be done with and
// without each unit. Only then is anything measured, on fresh trials.
import { probit, sum } from "simple-statistics";
import { Z_95 } from "../../../math/intervals.js";
import { forBoth, otherThan, SIDES, type Both, type Side } from "../../../math/sides.js";
import type { ArmyMetagame, ArmySide, ArmyUnit } from "../../../result/armies.js";
import { bounded, figureInterval, reachOf, withinRounding } from "../../../result/basis.js";
import type { Estimate } from "../../../result/players.js";
import type { FigureResult, PlainValue } from "../../../result/result.js";
import { fault } from "../../../source/fault.js";
import { memo } from "../../../source/memo.js";
import type { Span } from "../../../source/span.js";
import type { Question, QuestionOf } from "../../../syntax/tree.js";
import type { Runner } from "../../run/runner.js";
import type { Scenario } from "../../scenario.js";
import { Arena } from "../../search/arena.js";
import { keyOf, type Ranking } from "../../search/best-of.js";
import { armiesIn, factorsOf, type Choice, type Factor, type Point } from "../../search/factors.js";
import { Lists } from "../../search/lists.js";
import type { Asked, Subject } from "../question.js";
import { DoubleOracle, pairOf, type Mix } from "./double-oracle.js";

/** What each part may cost at an effort of 1. See `Arena`. */
const [MIXES, MIXES_EXACTLY, COUNTERS, UNITS, RIVALRY, FINALS] = [1.2e10, 2.4e10, 1.5e9, 2.5e9, 1.2e9, 3e9];
/** The lists next best to one that is always played, which must all be worse for it to be called dominant. */
const RIVALS = 3;
/** A search can miss a slightly better list, so a loss must pass this share of the figure's scale to count. */
const SLIGHT = 0.02;
/** Margins that back a claim are widened, so that a fair roster is accused in about one run of a hundred. */
const CLAIM_RISK = 0.01;

/** What a side's searches found. */
interface Found {
  readonly rivals: readonly Choice[];
  /** By a unit's row: whether every played list has it or none does, and the best list that does otherwise. */
  readonly otherwise: ReadonlyMap<
    number,
    { readonly always: boolean; readonly choice: Choice; readonly complete: boolean }
  >;
}

/** One side's share of what a part may cost. */
const budgetIn = (arena: Arena, whole: number): number => arena.within(whole * arena.effort) / (arena.exact ? 1 : 2);

async function countersTo(oracle: DoubleOracle, side: Side, mix: Mix): Promise<Choice[]> {
  const counters: Choice[] = [];
  for (const { choice, share } of mix) {
    const budget = (budgetIn(oracle.arena, COUNTERS) * (share + 1 / mix.length)) / 2;
    counters.push((await oracle.reply(otherThan(side), [{ choice, share: 1 }], budget)).ranked[0]!.point[0]!);
  }
  return counters;
}

async function foundFor(oracle: DoubleOracle, side: Side, mixes: Both<Mix>, reply: Ranking): Promise<Found> {
  const { arena, stream } = oracle;
  const [mix, other, factor] = [mixes[side], otherThan(side), arena.factors[side]!];
  const unplayed = ({ ranked }: Ranking): Choice[] =>
    ranked.map(({ point }) => point[0]!).filter((choice) => !mix.some((own) => own.choice.join() === choice.join()));
  const others = unplayed(reply);
  const otherwise = new Map<number, { always: boolean; choice: Choice; complete: boolean }>();
  const rows = [...(factor instanceof Lists ? factor.armies.costs.keys() : [])].filter(
    (row) => new Set(mix.map(({ choice }) => choice[row]! > 0)).size === 1,
  );
  for (const row of rows) {
    const always = mix[0]!.choice[row]! > 0;
    const differs = (choice: Choice): boolean => choice[row]! > 0 !== always;
    const lists = (factor as Lists).demanding(row, !always, mix[0]!.choice, stream);
    if (!lists) continue;
    const known = [
      ...others.filter(differs).slice(0, 3),
      ...oracle.proved[side].filter(differs),
      ...mix.map(({ choice }) => lists.near(choice.with(row, always ? 0 : 1), stream)),
    ];
    const seen = reply.complete && arena.exact && !always;
    if (seen && !others.some(differs)) continue;
    const ranking = seen
      ? undefined
      : await oracle.reply(side, mixes[other], budgetIn(arena, UNITS) / rows.length, lists, known);
    otherwise.set(row, { always, choice: ranking?.ranked[0]!.point[0] ?? known[0]!, complete: seen });
  }
  // Those searches may have turned up a better reply.
  const last = reply.complete ? reply : await oracle.reply(side, mixes[other], budgetIn(arena, RIVALRY));
  return { rivals: unplayed(last).slice(0, mix.length === 1 ? RIVALS : 1), otherwise };
}

/** Reads fresh figures for the pairs that were asked for. */
class Finals {
  private readonly points = new Map<string, Point>();
  private readonly figures = new Map<string, FigureResult>();

  constructor(
    private readonly oracle: DoubleOracle,
    private readonly mixes: Both<Mix>,
  ) {}

  want(point: Point): void {
    this.points.set(keyOf(point), point);
  }

  wantAgainstMix(side: Side, choice: Choice): void {
    for (const other of this.mixes[otherThan(side)]) this.want(pairOf(side, choice, other.choice));
  }

  async play(): Promise<void> {
    const [{ arena }, points] = [this.oracle, [...this.points.values()]];
    // Exact figures need trials only to check them.
    const budget = (FINALS * arena.effort) / (arena.exact ? 20 : 1);
    (await arena.figures(points, budget)).forEach((figure, at) => {
      if (typeof (figure.exact ?? figure.simulated)?.value !== "number") throw this.oracle.noValue(points[at]);
      this.figures.set(keyOf(points[at]!), figure);
    });
  }

  figure(point: Point): FigureResult {
    return this.figures.get(keyOf(point))!;
  }

  /** The figure when one side plays a mix of its own, against the other's best. Each pair has its own trials. */
  under(side: Side, mix: Mix): Estimate {
    const cells = mix.flatMap((own) =>
      this.mixes[otherThan(side)].map((other) => {
        const figure = this.figure(pairOf(side, own.choice, other.choice));
        const { value } = bounded(figure, 1);
        const weight = own.share * other.share;
        return {
          figure,
          part: weight * value,
          reach: figure.exact ? 0 : weight * reachOf(value, figureInterval(figure)),
        };
      }),
    );
    const value = sum(cells.map(({ part }) => part));
    // The same players play every pair, so the luck of their practice does not cancel.
    const reaches = cells.map(({ reach }) => reach);
    const reach = Math.min(
      Number.MAX_SAFE_INTEGER,
      cells.some(({ figure }) => figure.practised) ? sum(reaches) : Math.hypot(...reaches),
    );
    return { value, low: value - reach, high: value + reach };
  }

  /** What a side gains by one list over its own mix. The margin is widened by `stretch`. */
  gain(side: Side, choice: Choice, stretch = 1): Estimate {
    const [one, usual] = [this.under(side, [{ choice, share: 1 }]), this.under(side, this.mixes[side])];
    const value = withinRounding(one.value, usual.value) ? 0 : (side === 0 ? 1 : -1) * (one.value - usual.value);
    const reach = stretch * Math.hypot(one.high - one.value, usual.high - usual.value);
    return { value, low: value - reach, high: value + reach };
  }
}

const negated = ({ value, low, high }: Estimate): Estimate => ({ value: 0 - value, low: 0 - high, high: 0 - low });

async function solved(arena: Arena, span: Span, report: (done: number) => void): Promise<ArmyMetagame> {
  const oracle = new DoubleOracle(arena, span);
  const budget = arena.exact ? MIXES_EXACTLY * arena.effort : arena.within(MIXES * arena.effort);
  const { mixes, replies } = await oracle.solve(budget, (done) => report(0.6 * Math.min(1, done)));
  const counters = [await countersTo(oracle, 0, mixes[0]), await countersTo(oracle, 1, mixes[1])] as const;
  const found = [await foundFor(oracle, 0, mixes, replies[0]), await foundFor(oracle, 1, mixes, replies[1])] as const;
  report(0.8);
  const finals = new Finals(oracle, mixes);
  for (const side of SIDES) {
    const { rivals, otherwise } = found[side];
    mixes[side].forEach(({ choice }, at) => finals.want(pairOf(side, choice, counters[side][at]!)));
    for (const { choice } of [...mixes[side], ...otherwise.values()]) finals.wantAgainstMix(side, choice);
    for (const choice of rivals) finals.wantAgainstMix(side, choice);
  }
  await finals.play();

  const payoffs = mixes[0].map((ours) => mixes[1].map((theirs) => finals.figure([ours.choice, theirs.choice])));
  const [{ value, low, high }, all] = [finals.under(0, mixes[0]), payoffs.flat()];
  const { shows, caption, formula, given, practised } = all[0]!;
  const exact = all.every((each) => each.exact);
  const about = {
    agree: null,
    shows: shows === "yesno" ? ("chance" as const) : shows,
    caption,
    formula,
    given,
    practised,
  };
  const figure =
    all.length === 1
      ? all[0]!
      : { ...about, exact: exact ? { value } : null, simulated: exact ? null : { value, low, high } };
  const countered = (side: Side, at: number): FigureResult =>
    finals.figure(pairOf(side, mixes[side][at]!.choice, counters[side][at]!));
  const sizes = SIDES.flatMap((side) => mixes[side].map((_, at) => Math.abs(bounded(countered(side, at), 1).value)));
  const scale = about.shows === "number" ? Math.max(...sizes) : 1;
  const claims = sum(found.map(({ otherwise }) => otherwise.size + 1));
  const stretch = probit(1 - CLAIM_RISK / claims) / Z_95;
  const written = (side: Side, choice: Choice): PlainValue =>
    arena.start.compiler.plain(arena.factors[side]!.settings(choice)[0]![1]);

  // While a better reply is left, the best mixes may lie elsewhere, and so a loss must pass what that reply gains.
  const unsettled = Math.max(
    0,
    ...SIDES.flatMap((side) => found[side].rivals.map((each) => finals.gain(side, each).value)),
  );

  const isWorse = (side: Side, choice: Choice, proved: boolean): boolean =>
    finals.gain(side, choice, stretch).high < -unsettled - (proved ? 0 : SLIGHT * scale);
  const takenBy = (side: Side, row: number): ArmyUnit["taken"] => {
    const other = found[side].otherwise.get(row);
    return other && isWorse(side, other.choice, other.complete) ? (other.always ? "always" : "never") : undefined;
  };
  // Where the sides play much the same lists, a claim that holds for only one of them is the search's bad luck.
  const shared = mixes[0].flatMap((ours) =>
    mixes[1].map((theirs) => (ours.choice.join() === theirs.choice.join() ? Math.min(ours.share, theirs.share) : 0)),
  );
  const mirrored = oracle.alike && !arena.exact && sum(shared) > 0.5;

  const sides = forBoth((side): ArmySide => {
    const [factor, mix, { rivals, otherwise }] = [arena.factors[side]!, mixes[side], found[side]];
    const armies = factor instanceof Lists ? factor.armies : undefined;
    const points = (row: number): number =>
      sum(mix.map(({ choice, share }) => share * choice[row]! * armies!.costs[row]!));
    const spent = sum((armies?.costs ?? []).map((_, row) => points(row)));
    const units = (armies?.names ?? []).map((name, row): [string, ArmyUnit] => {
      const other = otherwise.get(row);
      const taken = mirrored && takenBy(0, row) !== takenBy(1, row) ? undefined : takenBy(side, row);
      const instead = other && { list: written(side, other.choice), loses: negated(finals.gain(side, other.choice)) };
      return [name, { cost: armies!.costs[row]!, share: points(row) / spent, taken, otherwise: instead }];
    });
    return {
      input: factor.names[0]!,
      lists: factor.count,
      mix: mix.map(({ choice, share }, at) => ({
        value: written(side, choice),
        share,
        counter: {
          value: written(otherThan(side), counters[side][at]!),
          figure: countered(side, at),
        },
      })),
      units: Object.fromEntries(units),
      challenger: rivals[0] && { value: written(side, rivals[0]), gains: finals.gain(side, rivals[0]) },
      dominant: mix.length === 1 && rivals.length > 0 && rivals.every((choice) => isWorse(side, choice, arena.exact)),
    };
  });
  const complete =
    replies.every((reply) => reply.complete) &&
    sides.every(({ challenger }) => !arena.exact || (challenger?.gains.value ?? 0) <= 1e-9 * scale);
  return {
    value,
    figure,
    sides,
    alike: oracle.alike,
    payoffs,
    complete,
    tried: forBoth((side) => oracle.tried[side].size),
  };
}

/** The two factors of a question over armies, or `undefined` if neither of its inputs is one. */
export function armyFactors(question: Question, start: Scenario): Factor[] | undefined {
  const { over, given, span, kind } = question;
  if (over.length !== 2 || !over.some((axis) => armiesIn(axis, start))) return undefined;
  if (given)
    throw fault(
      given.span,
      `Over armies, ${kind} takes no given.`,
      "Limit the lists with a rule, as in armies(units.cost, 300, legal).",
    );
  const factors = factorsOf(over, question, start);
  if (factors.length === 2) return factors;
  throw fault(span, "The picks are secret, so neither side's can depend on the other's.");
}

const remembered = memo<Runner, string, Promise<ArmyMetagame>>();

/** A `price` often follows a `metagame` of the same armies, and then shares its search. */
export function armyMetagame(
  runner: Runner,
  arena: Arena,
  span: Span,
  report: (done: number) => void,
): Promise<ArmyMetagame> {
  const { start, figure, factors } = arena;
  const pairs = factors.reduce((product, { count }) => product * (count ?? Infinity), 1);
  const key = JSON.stringify([start.key, figure.name.key, factors.map(({ names, count }) => [names, count])]);
  return remembered(runner, key, () =>
    arena.search(pairs, MIXES_EXACTLY * arena.effort, () => solved(arena, span, report)),
  );
}

export function askArmyMetagame(
  question: QuestionOf<"metagame">,
  { base, formulas }: Subject,
): Asked<"metagame"> | undefined {
  const start = base.under(question);
  const factors = armyFactors(question, start);
  if (!factors) return undefined;
  const figure = formulas.figure(question.figure);
  return {
    scenarios: [start],
    over: [],
    async answer(runner) {
      const arena = new Arena(runner, figure, start, factors, question.span);
      const found = await armyMetagame(runner, arena, question.figure.span, (done) =>
        runner.progress.beginPart(done, 1),
      );
      return { armies: true, name: figure.name.text, ...found, practised: found.figure.practised };
    },
  };
}
