// Best play in a game with secrets, for one chooser or for two whose goals are opposed.
import { TooLarge } from "../../exact/budget.js";
import type { ExactTally } from "../../exact/tally.js";
import { overlaps } from "../../ir/liveness.js";
import type { Advice, Advised } from "../../ir/policy.js";
import type { Choose, Program } from "../../ir/program.js";
import type { List } from "../../ir/values.js";
import { componentsOf, type Components } from "../../math/graph.js";
import { forBoth, otherThan, SIDES, type Side } from "../../math/sides.js";
import { fault, OddsError } from "../../source/fault.js";
import { listed } from "../../source/words.js";
import { visitsUnder } from "../cycles.js";
import { reachedUnder } from "../play.js";
import { NOBODY } from "../graph.js";
import type { ChoiceStop } from "../machine.js";
import { Search } from "../search.js";
import { hiddenAt } from "./in-play.js";
import { safestPlan } from "./linear.js";
import { MixedPlay, type Planner } from "./mixed-play.js";
import { areOpposed } from "./opposed.js";
import { learntPlans } from "./regret.js";
import { bestReply, gapOf, planBy, regretOf, sequenceCount, type Plan } from "./stage.js";
import { Tracker } from "./tracker.js";
import { sharesAt, worthsIn } from "./turns.js";
import { Unfolding } from "./unfold.js";

/** As shares of a goal's range: the gap that counts as none, and the most that a large game may be left with. */
export const [EXACT, ROUGH] = [1e-11, 1e-3];
/** A stage with more sequences than this, of both sides, is not given to the linear program. */
const MOST_SEQUENCES = 400;
/** In endings gone over: the work after which a rough answer will do, and that after which there is none. */
const [ENOUGH_WORK, MOST_WORK] = [3e6, 2e9];
/** The exact engine would take long to repeat the odds of a game with more endings than this. */
const MANY_ENDINGS = 100_000;

/** At an effort of 1. */
const HISTORIES = 500_000;

export class MixedSolution extends Search {
  readonly unfolding: Unfolding;
  readonly play: MixedPlay;
  /** For each side, what the best reply to it gains. */
  readonly exploitable: readonly number[];
  private readonly components: Components;
  private visitsFound?: Float64Array;

  constructor(program: Program, effort: number) {
    super(program, effort);
    const { graph } = this.explorer;
    const sides = [...new Set(graph.owner.subarray(0, graph.size))]
      .filter((owner) => owner !== NOBODY)
      .sort((a, b) => a - b);
    if (sides.length > 2 || (sides.length === 2 && !areOpposed(graph, sides[0]!, sides[1]!)))
      throw this.unproved(sides);
    this.unfolding = this.withinLimits(
      () => new Unfolding(this.explorer, sides.length > 0 ? sides : [0], HISTORIES * effort),
    );
    this.components = componentsOf(this.unfolding.graph);
    this.play = this.leaning(1);
    this.refuseStandOffs();
    this.exploitable = sides.length < 2 ? [0] : SIDES.map((side) => this.lostToBestReply(side));
    if (this.roughness > ROUGH) throw this.tooLarge();
  }

  /** How far the plans may be from best play, as a share of the goal's range. */
  get roughness(): number {
    return Math.max(...this.exploitable.map((lost, side) => (lost > 0 ? lost / this.play.ranges[side]! : 0)));
  }

  get large(): boolean {
    return this.play.graph.chance.length > MANY_ENDINGS;
  }

  get visits(): Float64Array {
    return (this.visitsFound ??= this.withinLimits(() => visitsUnder(this.play, this.freshBudget())));
  }

  /** Best play. Of equally good plans it takes one that leans to early options (1) or to late ones (−1). */
  leaning(leans: 1 | -1): MixedPlay {
    const { first, size } = this.unfolding.graph;
    const isDone = (small: boolean) => (gap: number, rounds: number) => {
      const work = (rounds * first[size]!) / this.effort;
      if (work > MOST_WORK && gap > ROUGH / 2) throw new TooLarge();
      return gap <= EXACT || work > MOST_WORK || (work > ENOUGH_WORK * (small ? 40 : 1) && gap <= ROUGH / 4);
    };
    return this.planned((stage, _, present) => {
      const sizes = stage.decisions.map(sequenceCount);
      const small = sizes[0]! + sizes[1]! <= MOST_SEQUENCES;
      if (present && gapOf(stage, present) <= (small || sizes.includes(1) ? EXACT / 100 : ROUGH / 4)) return present;
      if (sizes.includes(1))
        return forBoth((side) => bestReply(stage, side, planBy(stage.decisions[otherThan(side)]), leans < 0).plan);
      for (const nudge of small ? [leans, 0] : []) {
        const [ours, theirs] = forBoth((side) => safestPlan(stage, side, nudge));
        const gap = ours && theirs ? gapOf(stage, [ours, theirs]) : Infinity;
        if (gap <= EXACT) return present && gapOf(stage, present) <= 2 * gap ? present : [ours!, theirs!];
      }
      return learntPlans(stage, leans, isDone(small));
    });
  }

  /** One side keeps to some plans, and the other makes the best reply to them. */
  replyingTo(side: Side, planAt: (root: number) => Plan): MixedPlay {
    const other = otherThan(side);
    return this.planned((stage, root, present) => {
      const kept = planAt(root);
      if (present?.[side].every((chance, at) => chance === kept[at]) && regretOf(stage, other, present) <= EXACT / 100)
        return present;
      const { plan } = bestReply(stage, other, kept);
      return side === 0 ? [kept, plan] : [plan, kept];
    });
  }

  /** One side picks evenly from its list of options, in which a value may stand more than once. */
  careless(side: Side): MixedPlay {
    return this.replyingTo(side, (root) => {
      const turns = this.unfolding.roots[root]!.turns![side];
      return planBy(turns, [1, ...turns.flatMap(({ places }) => places.map(({ length }) => length))]);
    });
  }

  played(play = this.play): Program {
    return new Tracker(this.program, play).played();
  }

  tallies(play = this.play): (ExactTally | null)[] {
    const visits = play === this.play ? this.visits : this.withinLimits(() => visitsUnder(play, this.freshBudget()));
    const [reached, { rootAt }] = [reachedUnder(play), this.unfolding];
    return this.talliesAtEnd((node) =>
      rootAt[node]! > 0 && reached[rootAt[node]!] ? visits[rootAt[node]!] : undefined,
    );
  }

  advised(): Advised {
    const { play, unfolding, game } = this;
    const tracker = new Tracker(this.program, play);
    const advice = (step: Choose, player: number, slots: List, luck: () => number): Advice => {
      const side = unfolding.sides.indexOf(player) as Side;
      const found = tracker.turnIn(side, slots);
      if (!found) return { pick: 0, worths: [] };
      const { root, turn } = found;
      const shares = sharesAt(turn, play.plans[root]![side]);
      let left = luck();
      const taken = Math.max(
        0,
        shares.findIndex((share) => (left -= share) < 0),
      );
      const byPlace = <T>(of: readonly T[]): T[] =>
        turn.places.reduce<T[]>((all, places, at) => (places.forEach((place) => (all[place] = of[at]!)), all), []);
      // A hint must not give away a secret score.
      const totals = new Set(this.explorer.machine.weights.get(step.slot)!.keys());
      const worths =
        turn.earned || overlaps(totals, hiddenAt(step, game)) ? undefined : worthsIn(play, root, side)(turn);
      const [{ sign }, banked] = [game.players[player]!, this.banked(step, player, slots)];
      const inAll = worths ? byPlace(worths.map((worth) => sign * (banked + worth) + 0)) : [];
      return { pick: turn.places[taken]![0]!, worths: inAll, share: shares[taken] };
    };
    return { program: tracker.tracking(), advice };
  }

  private planned(planner: Planner): MixedPlay {
    return this.withinLimits(() => new MixedPlay(this.unfolding, this.components, planner, this.freshBudget()));
  }

  /** This works from the finished plans alone, and so checks whatever found them. */
  private lostToBestReply(side: Side): number {
    const [{ play }, player] = [this, this.unfolding.sides[side]!];
    const punished = this.replyingTo(side, (root) => play.plans[root]![side]);
    const lost = play.values[play.graph.players + player]! - punished.values[play.graph.players + player]!;
    return lost > 1e-13 * play.ranges[side]! ? lost : 0;
  }

  /** Only play that ends is solved for, which is no answer if someone need not let it end. */
  private refuseStandOffs(): void {
    const reached = reachedUnder(this.play);
    this.unfolding.sides.forEach((player, side) => {
      const roots = this.play.standOffs(side as Side).filter((root) => reached[root]);
      const turn = roots.map((root) => this.unfolding.roots[root]!.turns?.[side as Side][0]).find(Boolean);
      if (!turn) return;
      throw fault(
        (this.explorer.stopOf(turn.node) as ChoiceStop).step.span,
        `"${this.game.players[player]!.name}" can keep this game from ending, and loses nothing by that. So there is no telling how it ends under best play.`,
        "Limit the number of turns, or give waiting a cost.",
      );
    });
  }

  private unproved(sides: readonly number[]): OddsError {
    const names = listed(sides.map((player) => `"${this.game.players[player]!.name}"`));
    const trouble = sides.length > 2 ? `${names} all choose` : `the goals of ${names} are not opposed`;
    return fault(
      this.first.span,
      `With secrets, best play can be proved only for one player who chooses, or two whose goals are opposed. Here ${trouble}.`,
      "Let the simulator run too, and the players will practise. Or have one want the most of something, and the other the least.",
      "has no proof",
    );
  }

  private tooLarge(): OddsError {
    return fault(
      this.first.span,
      "This game is too large to solve: while its secrets last, it can go too many ways.",
      `Reveal them sooner, shrink it, or raise --effort above ${this.effort}.`,
      "needs practice",
    );
  }

  private withinLimits<T>(work: () => T): T {
    return this.guarded(() => {
      try {
        return work();
      } catch (error) {
        throw error instanceof TooLarge ? this.tooLarge() : error;
      }
    });
  }
}
