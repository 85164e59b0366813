// Plans for every stage, worked backward from the end. Where roots come round again, it takes turns between working out
// what the plans come to and bettering them (Shapley, 1953; Pollatschek and Avi-Itzhak, 1969).
import { Budget } from "../../exact/budget.js";
import { componentNumbers, type Components } from "../../math/graph.js";
import { forBoth, otherThan, SIDES, type Both, type Side } from "../../math/sides.js";
import { Unsolvable } from "../best-play.js";
import { Cycle, forEachComponent, stuckIn } from "../cycles.js";
import { backUp, type Play } from "../play.js";
import type { Graph } from "../graph.js";
import { bestReply, planBy, spreadOf, type Plan, type Stage } from "./stage.js";
import { Unfolding } from "./unfold.js";

/** Gives the plans for a stage. Where it is handed the `present` ones and cannot better them, it gives those back. */
export type Planner = (stage: Stage, root: number, present?: Both<Plan>) => Both<Plan>;

/** Working plans out in full is quick but can go round in circles, so after so many rounds it is left off. */
const [ROUNDS_IN_FULL, MOST_ROUNDS] = [40, 3000];

export class MixedPlay implements Play {
  readonly graph: Graph;
  readonly picks: Int32Array;
  readonly values: Float64Array;
  /** For each root that has a decision. */
  readonly plans: Both<Plan>[] = [];
  /** The largest spread of worths in any stage, to each side. A goal's range is no less. */
  readonly ranges = [0, 0];

  constructor(
    readonly unfolding: Unfolding,
    readonly components: Components,
    private readonly planner: Planner,
    private readonly budget: Budget,
  ) {
    const { graph } = unfolding;
    this.graph = { ...graph, chance: graph.chance.slice(0, graph.first[graph.size]) };
    this.picks = new Int32Array(graph.size).fill(-1);
    this.values = new Float64Array(graph.size * graph.players);
    forEachComponent(
      this,
      budget,
      false,
      (root) => this.improve(root),
      (cycle) => this.settle(cycle),
    );
  }

  /** The stage that starts at a root, by the values as they stand. */
  stageAt(root: number): Stage {
    const { roots, sides, sequences, graph } = this.unfolding;
    const { first, target, chance, gain, gains, players } = graph;
    const [start, end] = [first[root]!, first[root + 1]!];
    const worthsTo = (player: number): Float64Array =>
      chance
        .subarray(start, end)
        .map((_, at) => gains[gain[start + at]! + player]! + this.values[target[start + at]! * players + player]!);
    return {
      decisions: roots[root]!.turns ?? [[], []],
      sequences: forBoth((side) => sequences[side].subarray(start, end)),
      weights: chance.subarray(start, end),
      worths: forBoth((side) => worthsTo(sides[side] ?? sides[0]!)),
    };
  }

  /** The roots at which a side could keep the game going for ever against the other's plans, and lose nothing by it. */
  standOffs(side: Side): number[] {
    const { first, target } = this.graph;
    const { order, starts, feedback } = this.components;
    const componentOf = componentNumbers(this.components);
    const cyclic = new Set([...order].filter((root) => feedback[root]).map((root) => componentOf[root]!));
    const lingering = new Set([...cyclic].flatMap((at) => [...order.subarray(starts[at], starts[at + 1])]));
    const stays = (root: number): boolean => {
      const stage = this.stageAt(root);
      const against = this.plans[root]?.[otherThan(side)] ?? planBy([]);
      const toll = this.ranges[side] || 1;
      const tolled = stage.worths[side].map(
        (worth, at) => worth - (lingering.has(target[first[root]! + at]!) ? 0 : toll),
      );
      const [free, paying] = [stage, { ...stage, worths: forBoth(() => tolled) }].map(
        (each) => bestReply(each, side, against).values[0]!,
      );
      return paying! >= free! - 1e-9 * toll;
    };
    for (let size = -1; size !== lingering.size;) {
      size = lingering.size;
      for (const root of lingering) if (!stays(root)) lingering.delete(root);
    }
    return [...lingering];
  }

  private adopt(root: number, plans: Both<Plan>): void {
    const { graph, sequences } = this.unfolding;
    this.plans[root] = plans;
    for (let end = graph.first[root]!; end < graph.first[root + 1]!; end++)
      this.graph.chance[end] = graph.chance[end]! * plans[0][sequences[0][end]!]! * plans[1][sequences[1][end]!]!;
  }

  /** Says whether the plans changed. */
  private improve(root: number, present = this.plans[root]): boolean {
    if (this.unfolding.roots[root]!.turns) {
      const stage = this.stageAt(root);
      for (const side of SIDES) this.ranges[side] = Math.max(this.ranges[side]!, spreadOf(stage.worths[side]).spread);
      this.adopt(root, this.planner(stage, root, present));
    }
    backUp(this, root);
    return this.plans[root] !== present;
  }

  private settle(cycle: Cycle): void {
    const deciding = [...cycle.nodes].filter((root) => this.unfolding.roots[root]!.turns);
    const evaluated = (): boolean => stuckIn(cycle, () => false).length === 0 && cycle.evaluate();
    const fail = (why: Unsolvable["why"]): Unsolvable => {
      const roots = (deciding.length > 0 ? deciding : [...cycle.nodes]).map((root) => this.unfolding.roots[root]!);
      return new Unsolvable(
        why,
        roots.flatMap(({ turns, odds }) => turns?.flat().map(({ node }) => node) ?? odds[0]![0]),
      );
    };
    // Even plans take every way out that there is.
    for (const root of deciding)
      this.adopt(
        root,
        forBoth((side) => planBy(this.unfolding.roots[root]!.turns![side])),
      );
    if (!evaluated()) throw fail("endless");
    for (let round = 0, inFull = true; ; round++) {
      this.budget.spend(cycle.moves / 10 + 20 * deciding.length);
      const changed = cycle.nodes.reduce((some, root) => this.improve(root) || some, false);
      if (!changed && inFull) break;
      inFull = (round < ROUNDS_IN_FULL || !changed) && evaluated();
      if (!inFull && (!changed || round > MOST_ROUNDS))
        throw fail(this.unfolding.sides.length > 1 ? "unsettled" : "unbounded");
    }
    // Options that tie are still mixed as they were at the start. Fresh plans are simpler, and will do if the game ends.
    const settled = deciding.map((root) => this.plans[root]!);
    for (const root of deciding) this.adopt(root, this.planner(this.stageAt(root), root));
    if (evaluated()) return;
    deciding.forEach((root, at) => this.adopt(root, settled[at]!));
    evaluated();
  }
}
