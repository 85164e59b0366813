// A loop as an absorbing Markov chain: find its states, order them, and let the chance flow through once.
import { ONWARD, type Execute } from "../../ir/interpret.js";
import { ValueIndex } from "../../ir/value-index.js";
import { itemsIn, type List, type Value } from "../../ir/values.js";
import { componentNumbers, componentsOf, linksOf } from "../../math/graph.js";
import { fault } from "../../source/fault.js";
import type { Span } from "../../source/span.js";
import { UNRESOLVED, type Exits, type Outcomes, type Pass, type States } from "../states/states.js";
import { solveInFloats, solveInFractions, type CycleState, type Flows } from "./cycle.js";

export interface Turn<W> {
  readonly span: Span;
  /** Takes one turn from the state in the pass's slots, and calls `arrive` with each way that it ends in them. */
  readonly take: (arrive: (label: number, weight: W) => void) => void;
  /** The slots that matter after a turn that ends by a label. Those going ONWARD take another. */
  readonly layoutOf: (label: number) => readonly number[];
  /** The slots that steer the loop, leaving out counters that it only adds to. */
  readonly steering: readonly number[];
  /** Words for the state in the pass's slots. */
  readonly describe: () => string;
}

/**
 * A turn that is some plain steps, one set of outcomes, and more plain steps. Its ways go straight to the chain, which
 * merges them, so a body with one roll or draw in it needs no set of states of its own.
 */
export function takeTurn<W>(
  { slots, weights, budget }: Pass<W>,
  /** The slots that the steps after the outcomes may read or change. */
  carried: readonly number[],
  outcomesOf: () => Outcomes<W>,
  before?: Execute,
  after?: Execute,
): Turn<W>["take"] {
  const saved: Value[] = [];
  return (arrive) => {
    const left = before ? before(slots) : ONWARD;
    if (left !== ONWARD) return arrive(left, weights.one);
    for (let at = 0; at < carried.length; at++) saved[at] = slots[carried[at]!]!;
    const { endings } = outcomesOf();
    for (let ending = 0; ending < endings.length; ending++) {
      const { label, layout, rows, weights: chances } = endings[ending]!;
      budget.foresee(rows.length);
      for (let outcome = 0; outcome < rows.length; outcome++) {
        for (let at = 0; at < carried.length; at++) slots[carried[at]!] = saved[at]!;
        for (let at = 0; at < layout.length; at++) slots[layout[at]!] = rows[outcome]![at]!;
        arrive(label === ONWARD && after ? after(slots) : label, chances[outcome]!);
      }
    }
  };
}

export interface Node<W> {
  /** ONWARD for a state at the head of the loop; else the label by which it has left. */
  readonly label: number;
  readonly row: List;
  weight: W;
  targets: Node<W>[];
  chances: W[];
  /** Its number in order of expansion, its strongly connected component, and its place in that. Each is −1 until known. */
  number: number;
  component: number;
  place: number;
}

/** A search this deep is most likely following a count with no end. */
const DEEPEST = 4000;
const FEW_STATES = 50;

export class Chain<W> {
  protected readonly nodes: Node<W>[] = [];
  private readonly byLabel = new Map<
    number,
    { readonly index: ValueIndex; readonly layout: readonly number[]; readonly nodes: Node<W>[] }
  >();
  /** Strongly connected components, those nearest the end first. */
  private components: Node<W>[][] = [];
  private readonly expanded: Node<W>[] = [];
  protected total: W;
  protected unresolved = 0;

  constructor(
    protected readonly pass: Pass<W>,
    protected readonly turn: Turn<W>,
    protected readonly entry: States<W>,
  ) {
    this.total = entry.total;
  }

  /**
   * Finds every state. Says "counting" where a counter grows round a cycle, or comes to have more than so many values
   * for each state of the rest; and "deep" where the search was given up.
   */
  explore(mostCounts: number): "finite" | "counting" | "deep" {
    try {
      return this.search(mostCounts);
    } finally {
      // An endless loop among the states found so far is a fault, even if the search was given up.
      this.findComponents();
    }
  }

  private search(mostCounts: number): ReturnType<Chain<W>["explore"]> {
    const { entry, expanded } = this;
    const starts = entry.weights.map((weight, state) => {
      entry.load(state);
      return Object.assign(this.nodeOf(ONWARD), { weight });
    });
    const counted = this.turn.steering.length < this.turn.layoutOf(ONWARD).length;
    const [steerings, onPath] = [new ValueIndex(), [] as boolean[]];
    const path: { node: Node<W>; next: number; steering: number }[] = [];
    const paced = this.pass.budget.pacer();
    const enter = (node: Node<W>): boolean => {
      this.load(node);
      const steering = counted ? steerings.numberOf(this.pass.slots, this.turn.steering) : 0;
      const found = expanded.length;
      if (counted && (onPath[steering] || found > FEW_STATES + mostCounts * steerings.rows.length)) return false;
      onPath[steering] = true;
      paced(this.byLabel.get(ONWARD)!.nodes.length - found, () => this.expand(node));
      node.number = expanded.push(node) - 1;
      path.push({ node, next: 0, steering });
      return true;
    };
    for (const start of starts) {
      if (start.number < 0) enter(start);
      for (let step = path.at(-1); step; step = path.at(-1)) {
        const target = step.node.targets[step.next++];
        if (!target) onPath[path.pop()!.steering] = false;
        else if (target.label === ONWARD && target.number < 0) {
          if (path.length > DEEPEST) return "deep";
          if (!enter(target)) return "counting";
        }
      }
    }
    return "finite";
  }

  /** Sends the chance through to the exits. */
  solve(exits: Exits<W>): void {
    const { weights } = this.pass;
    this.flow();
    if (this.unresolved > 0) {
      const lost = this.nodeOf(UNRESOLVED);
      lost.weight = weights.add(lost.weight, weights.of(this.unresolved));
    }
    for (const [label, { nodes }] of this.byLabel) {
      const exit = exits.get(label);
      if (label === ONWARD || !exit) continue;
      const factor = exit.admit(this.total);
      for (const node of nodes) {
        exit.layout.forEach((slot, at) => (this.pass.slots[slot] = node.row[at]!));
        exit.add(weights.times(node.weight, factor));
      }
    }
  }

  protected flow(): void {
    for (const component of this.components.toReversed()) {
      if (component.length > 1) this.drainCycle(component);
      else this.drain(component[0]!);
    }
  }

  protected load({ row, label }: Node<W>): void {
    const { layout } = this.byLabel.get(label)!;
    for (let at = 0; at < layout.length; at++) this.pass.slots[layout[at]!] = row[at]!;
  }

  /** The node for the state in the pass's slots. */
  protected nodeOf(label: number): Node<W> {
    const { slots, weights, budget } = this.pass;
    let known = this.byLabel.get(label);
    if (!known)
      this.byLabel.set(label, (known = { index: new ValueIndex(), layout: this.turn.layoutOf(label), nodes: [] }));
    const number = known.index.numberOf(slots, known.layout);
    if (number === known.nodes.length) {
      const row = known.index.rows[number]!;
      const node = { label, row, weight: weights.zero, targets: [], chances: [], number: -1, component: -1, place: -1 };
      known.nodes.push(node);
      this.nodes.push(node);
      let items = 0;
      for (let at = 0; at < row.length; at++) if (typeof row[at] !== "number") items += itemsIn(row[at]!);
      budget.keep(3 + items / 12);
      budget.spend(4 + items / 8);
    }
    return known.nodes[number]!;
  }

  protected expand({ targets, chances }: Node<W>): void {
    this.turn.take((label, weight) => {
      targets.push(this.nodeOf(label));
      chances.push(weight);
    });
    this.pass.budget.spend(targets.length);
    this.pass.budget.keep(targets.length / 3);
  }

  private findComponents(): void {
    const { expanded } = this;
    const links = linksOf(expanded.length, (node, targets) => {
      for (const { number } of expanded[node]!.targets) if (number >= 0) targets.push(number);
    });
    const found = componentsOf(links);
    const componentOf = componentNumbers(found);
    this.components = found.starts.slice(1).map(() => []);
    for (const node of expanded) {
      node.component = componentOf[node.number]!;
      node.place = this.components[node.component]!.push(node) - 1;
    }
    const leadsOut = ({ targets, component }: Node<W>): boolean =>
      targets.some((target) => target.component !== component && target.label !== UNRESOLVED);
    const endless = this.components.find((component) => !component.some(leadsOut));
    if (!endless) return;
    this.load(endless[0]!);
    const state = this.turn.describe();
    const reason = `This loop can never end${state ? ` once ${state}` : ""}.`;
    throw fault(this.turn.span, reason, "Check that its test can be met, whatever is rolled.");
  }

  private rescale(factor: W): void {
    const { weights, budget } = this.pass;
    if (factor === weights.one) return;
    this.total = weights.times(this.total, factor);
    budget.spend((this.nodes.length * weights.cost(this.total)) / 16);
    for (const node of this.nodes) if (node.weight !== weights.zero) node.weight = weights.times(node.weight, factor);
  }

  /** A turn that changes nothing is divided out. */
  private drain(node: Node<W>): void {
    const { weights } = this.pass;
    const leaving = this.leaving(node);
    this.rescale(weights.shortfall(node.weight, leaving));
    this.send(node, weights.over(node.weight, leaving));
  }

  /** The weight of a state's moves out of its component. */
  private leaving({ targets, chances, component }: Node<W>): W {
    const { weights } = this.pass;
    let sum = weights.zero;
    for (let at = 0; at < targets.length; at++)
      if (targets[at]!.component !== component) sum = weights.add(sum, chances[at]!);
    return sum;
  }

  /** Passes a state's chance on to the states outside its component. */
  protected send(node: Node<W>, unit: W): void {
    const { weights } = this.pass;
    const { targets, chances } = node;
    for (let at = 0; at < targets.length; at++) {
      const target = targets[at]!;
      if (target.component !== node.component)
        target.weight = weights.add(target.weight, weights.times(unit, chances[at]!));
    }
    node.weight = weights.zero;
  }

  private drainCycle(component: readonly Node<W>[]): void {
    const { weights, budget, cutOff } = this.pass;
    const states = component.map((node): CycleState<W> => ({
      moves: node.targets.flatMap((target, at) =>
        target.component === node.component && target !== node ? [[target.place, node.chances[at]!] as const] : [],
      ),
      leaving: this.leaving(node),
      arriving: node.weight,
    }));
    const flows = (
      weights.exact
        ? solveInFractions(states as CycleState<bigint>[], budget)
        : solveInFloats(states as CycleState<number>[], budget, cutOff)
    ) as Flows<W>;
    this.rescale(flows.scale);
    this.unresolved += flows.unresolved;
    for (const node of component) this.send(node, flows.units[node.place]!);
  }
}
