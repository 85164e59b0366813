// Value numbering with partial evaluation. It goes through a program in order, knowing which node each slot holds, so that
// copies, repeated work and constants fall away, and it writes out the short loops that roll no dice.
import { allWhole, itemOf, numbers, within, type Bounds } from "../../../ir/bounds/bounds.js";
import { RangeAnalysis } from "../../../ir/bounds/range-analysis.js";
import { effectsOf, effectsOfAll, overlaps } from "../../../ir/liveness.js";
import type { Apply, Loop, Program, Step, StepOf, Term } from "../../../ir/program.js";
import { slotsWritten, termsOf, withTerms } from "../../../ir/steps.js";
import { isList } from "../../../ir/values.js";
import { argsOf, endsOf, slotsRead, splitAtCounter } from "../../../ir/walk.js";
import type { Span } from "../../../source/span.js";
import { resizedBy, setsItem } from "./lengths.js";
import { Nodes, standIn, valueOf, type Node } from "./nodes.js";
import { Drafts, type Draft } from "./placement.js";

/** What is known of a slot at one point. */
interface Held {
  /** What it was set to. */
  readonly value: Node;
  /** The slot itself, as it has stood since then. */
  readonly own: Node;
  /** Whether it is read as itself. A running total is, as the range analysis knows it by its `x = x + amount`. So is what
   * might have faulted, as it no longer can.
   */
  readonly opaque?: boolean;
  readonly length?: number;
  /** For a list: the items that are known, by their positions. */
  readonly items?: ReadonlyMap<Node, Node>;
}

/** In turns; then in new nodes and in terms gone over, for one loop; then in nodes for the whole program. */
const [MOST_TURNS, MOST_NEW, MOST_VISITS, MOST_NODES] = [16, 2500, 9000, 12_000];

class TooLong extends Error {}

export class Numbering {
  readonly nodes: Nodes;
  readonly drafts: Drafts;
  readonly ranges: RangeAnalysis;
  private held = new Map<number, Held>();
  private block: Draft[] = [];
  private visits = 0;
  /** While a loop is being written out: the counts at which that is given up. */
  private limits?: { readonly nodes: number; readonly visits: number };

  /** `standIns` gives, for a reading of a list, a list that is just as long there. */
  constructor(
    private readonly program: Program,
    private readonly standIns: ReadonlyMap<Term, number>,
  ) {
    this.nodes = new Nodes(program.labels);
    this.drafts = new Drafts(program.slots.length, this.nodes.all);
    this.ranges = new RangeAnalysis(program);
  }

  /** The drafts of some steps, apart from those around them. */
  apart(work: () => void): Draft[] {
    const [outer, forget] = [this.block, this.nodes.scope()];
    const block = (this.block = []);
    try {
      work();
      return block;
    } finally {
      this.block = outer;
      forget();
    }
  }

  steps(steps: readonly Step[]): void {
    for (const step of steps) {
      if (this.block.at(-1)?.step.do !== "leave") this.step(step);
      this.drafts.reads = [];
    }
  }

  private step(step: Step): void {
    const { limits } = this;
    if (limits && (this.nodes.all.length > limits.nodes || this.visits > limits.visits)) throw new TooLong();
    if (step.do === "set") return this.set(step);
    if (step.do === "append") return this.append(step);
    if (step.do === "if") return this.branch(step);
    if (step.do === "loop") return this.loop(step);
    if (step.do === "block") return this.labelled(step.label, step.body, () => this.steps(step.body));
    this.emit(withTerms(step, (term) => this.drafts.termFor(this.node(term))));
    for (const slot of slotsWritten(step)) this.hold(slot);
  }

  private emit(step: Step): void {
    this.block.push(this.drafts.draft(step));
  }

  /** Notes that a slot has been written. With no `value`, nothing is known of it but its bounds. */
  private hold(slot: number, known: Partial<Held> = {}, bounds = this.ranges.slots[slot]!): Held {
    const before = this.held.get(slot);
    if (before) this.drafts.overwrite(before.own);
    const own = this.nodes.slot(slot, bounds, this.drafts.now);
    const held = { value: own, ...known, own };
    this.held.set(slot, held);
    return held;
  }

  /** Forgets what some steps may have written, where paths meet. A list that only has items set keeps its length. */
  private forget(steps: readonly Step[]): void {
    const resized = resizedBy(steps);
    for (const slot of effectsOfAll(steps).writes)
      this.hold(slot, { length: resized.has(slot) ? undefined : this.held.get(slot)?.length });
  }

  /** Whether a node can be used here. A slot cannot once it has been written again. */
  private stands(node: Node): boolean {
    return node.term.op !== "slot" || this.held.get(node.term.slot)?.own === node;
  }

  private read(slot: number): Node {
    const { value, own, opaque } = this.held.get(slot) ?? this.hold(slot);
    return !opaque && this.stands(value) ? value : own;
  }

  private about({ term }: Node): Pick<Held, "length" | "items"> {
    if (term.op === "value") return isList(term.value) ? { length: term.value.length } : {};
    const { length, items } = (term.op === "slot" && this.held.get(term.slot)) || {};
    return { length, items };
  }

  private node(term: Term, lazy = false): Node {
    const { nodes } = this;
    this.visits++;
    if (term.op === "value") return nodes.constant(term.value);
    if (term.op === "slot") return this.read(term.slot);
    if (term.op === "pick") {
      const [test, yes, no] = term.args;
      const condition = this.node(test, lazy);
      const known = valueOf(condition);
      if (known !== undefined) return this.node(known === 0 ? no : yes, lazy);
      const ways = [this.node(yes, true), this.node(no, true)] as const;
      if (lazy || condition.free || ways[0] !== ways[1] || !ways[0].free) return nodes.pick(condition, ...ways, lazy);
      // The test is there only to be checked.
      this.block.push(this.drafts.evaluation([condition]));
      return ways[0];
    }
    const args = term.args.map((arg) => this.node(arg, lazy));
    if (term.op === "len") return this.lengthOf(args[0]!, term, lazy);
    if (term.op !== "item") return this.applied(term, args, lazy);
    const [list, position] = args as [Node, Node];
    const inRange = this.checked(term, list, position, lazy);
    const known = inRange && this.about(list).items?.get(position);
    if (known && this.stands(known)) return known;
    const item = nodes.apply({ ...term, inRange }, args, lazy);
    if (within(position.bounds, 1, this.about(list).length ?? 0)) this.drafts.proven.add(item);
    else if (!lazy) this.drafts.reads.push(item);
    return item;
  }

  private applied(term: Apply, args: readonly Node[], lazy: boolean): Node {
    const node = this.nodes.apply(term, args, lazy);
    // A fraction of unknown size takes hundreds of instructions, and a copy for each turn would halve the speed.
    if (this.limits && node.bounds.fraction && !node.free) throw new TooLong();
    return node;
  }

  private lengthOf(own: Node, { args, span }: Apply, lazy: boolean): Node {
    const standIn = this.standIns.get(args[0]!);
    const list = standIn === undefined ? own : this.read(standIn);
    const length = this.about(own).length ?? this.about(list).length;
    return length === undefined
      ? this.nodes.apply({ op: "len", args: [], span }, [list], lazy)
      : this.nodes.constant(length);
  }

  /**
   * Whether a position is sure to be in a list, once any check that this needs has been made as a step of its own.
   * Reading the item is then free to move.
   */
  private checked(term: Apply, list: Node, position: Node, lazy: boolean): true | undefined {
    const [{ nodes }, { span }, { length }] = [this, term, this.about(list)];
    if (!itemOf(list.bounds).item && standIn(itemOf(list.bounds)) === undefined) return undefined;
    if (term.inRange || within(position.bounds, 1, length ?? 0)) return true;
    if (!list.free || !allWhole(position.bounds) || (lazy && !position.free)) return undefined;
    const [check, args] = this.checkOf(position, this.lengthOf(list, term, lazy), span, lazy);
    if (nodes.existing(check, args)) return true;
    if (lazy) return undefined;
    this.block.push(this.drafts.evaluation([nodes.apply(check, args, false)]));
    return true;
  }

  private checkOf(position: Node, length: Node, span: Span, lazy: boolean): [Apply, Node[]] {
    const { nodes } = this;
    const inside = nodes.apply({ op: "between", args: [], span }, [position, nodes.constant(1), length], lazy);
    return [{ op: "sure", args: [], span, refusal: ["", ""] }, [inside, nodes.constant(0)]];
  }

  private set(step: StepOf<"set">): void {
    if (setsItem(step)) return this.setItem(step, step.value as Apply);
    const value = this.node(step.value);
    if (value === this.held.get(step.slot)?.own) return;
    this.assign(step.slot, value);
  }

  private assign(slot: number, value: Node): void {
    const [shape, before, about] = [this.program.slots[slot], this.held.get(slot), this.about(value)];
    this.emit({ do: "set", slot, value: this.drafts.termFor(value) });
    if (shape === "single")
      return void this.hold(slot, { value, opaque: !value.free || value.args.includes(before?.own ?? value) });
    const length = value.term.op === "list" ? value.args.length : about.length;
    this.hold(slot, shape === "bag" ? {} : value.args.length === 0 ? { ...about, value } : { length });
  }

  private setItem(step: StepOf<"set">, term: Apply): void {
    const [{ nodes, drafts }, list] = [this, this.read(step.slot)];
    const [position, item] = [this.node(term.args[1]!), this.node(term.args[2]!)];
    const [inRange, { own, length, items }] = [this.checked(term, list, position, false), this.held.get(step.slot)!];
    // A rule hands back a whole unit, though it changed only a field or two.
    if (inRange && item === nodes.existing({ ...term, op: "item", inRange }, [list, position])) return;
    this.emit({ ...step, value: drafts.termFor(nodes.apply({ ...term, inRange }, [own, position, item], false)) });
    const apart = [...(items ?? [])].filter(
      ([other]) => valueOf(other) !== undefined && valueOf(position) !== undefined,
    );
    this.hold(step.slot, { length, items: item.bounds.item ? undefined : new Map([...apart, [position, item]]) });
  }

  private append(step: StepOf<"append">): void {
    const [item, { length, items = [] } = {}] = [this.node(step.value), this.held.get(step.slot)];
    this.emit({ ...step, value: this.drafts.termFor(item) });
    if (length === undefined || length >= MOST_TURNS || item.bounds.item) return void this.hold(step.slot);
    this.hold(step.slot, { length: length + 1, items: new Map([...items, [this.nodes.constant(length + 1), item]]) });
  }

  private branch(step: StepOf<"if">): void {
    const [{ drafts }, test] = [this, this.node(step.test)];
    const known = valueOf(test);
    if (known !== undefined) return this.steps(known === 0 ? step.no : step.yes);
    const draft = drafts.draft({ ...step, test: drafts.termFor(test) });
    const slots = [...effectsOf(step).writes];
    const before = slots.map((slot) => this.held.get(slot));
    const ways = [step.yes, step.no].map((steps) => {
      const block = this.apart(() => this.steps(steps));
      const values = slots.map((slot) => this.held.get(slot)?.value);
      slots.forEach((slot, at) => (before[at] ? this.held.set(slot, before[at]) : this.held.delete(slot)));
      return {
        block,
        values: values.map((value, at) => (value === before[at]?.value ? before[at] && this.read(slots[at]!) : value)),
      };
    });
    // In a loop that is written out, a branch that only sets numbers becomes picks, which its turns can share.
    const plain = ({ step: inner }: Draft): boolean =>
      inner.do === "set" && this.program.slots[inner.slot] === "single" && drafts.nodeIn(inner.value).free;
    const ready = (value: Node | undefined): boolean =>
      value !== undefined && value.born < draft.time && standIn(value.bounds) !== undefined;
    // A copy that both ways make would be no pick, and might be made after its source had been set.
    const copies = slots.some(
      (_, at) => ways[0]!.values[at] === ways[1]!.values[at] && ways[0]!.values[at]?.term.op === "slot",
    );
    if (
      this.limits &&
      test.free &&
      !copies &&
      ways.every(({ block, values }) => block.every(plain) && values.every(ready))
    )
      return this.assignAll(
        slots,
        slots.map((_, at) => this.nodes.pick(test, ways[0]!.values[at]!, ways[1]!.values[at]!, false)),
      );
    this.block.push(
      drafts.holding(
        draft,
        ways.map(({ block }) => block),
      ),
    );
    this.forget([step]);
  }

  private assignAll(slots: readonly number[], values: readonly Node[]): void {
    const changed = slots.flatMap((slot, at) =>
      values[at] === this.held.get(slot)?.own ? [] : [[slot, values[at]!] as const],
    );
    if (changed.length > 1) this.block.push(this.drafts.evaluation(changed.map(([, value]) => value)));
    for (const [slot, value] of changed) this.assign(slot, value);
  }

  /** A block that nothing leaves is opened out. */
  private labelled(label: number, body: readonly Step[], work: () => void): void {
    if (!effectsOfAll(body).escapes.has(label)) return work();
    const draft = this.drafts.draft({ do: "block", label, body: [] });
    const block = this.apart(work);
    this.block.push(this.drafts.holding(draft, [block]));
    this.forget(body);
  }

  private loop(loop: Loop): void {
    const [[, count, other], rest] = splitAtCounter(loop);
    const written = endsOf(loop);
    const steady = !other && !overlaps(slotsRead(written.slice(1)), effectsOf(loop).writes);
    const ends = steady ? written.map((end) => this.node(end, true).bounds) : [];
    const [first, last] = ends.every(allWhole) ? ends : [];
    const turns = first && last ? Math.max(0, last.high - first.low) : Infinity;
    const fixed = ends.every(({ low, high }) => low === high) && !effectsOf(loop).chance && !effectsOf(loop).records;
    if (fixed && turns <= MOST_TURNS && this.unrolled(loop.label, count!, rest, turns)) return;
    if (this.limits) throw new TooLong();
    const counter = loop.counter && { ...loop.counter, turns: Math.min(turns, loop.counter.turns) };
    const draft = this.drafts.draft({ ...loop, counter });
    this.forget([loop]);
    const body = this.apart(() => this.turn(loop, first && last && numbers(first.low + 1, last.high)));
    this.block.push(this.drafts.holding(draft, [body]));
    this.forget([loop]);
  }

  /** `counts` bounds a counted loop's count once it has moved, and so shows that many positions need no check. */
  private turn(loop: Loop, counts: Bounds | undefined): void {
    const [counting, rest] = splitAtCounter(loop);
    this.steps(counting);
    if (counts && counts.low <= counts.high) {
      const { own } = this.hold(loop.counter!.slot, {}, counts);
      const end = this.node(argsOf(termsOf(counting[0]!)[0]!)[1]!, true);
      // The loop's own test has shown the count to be within its end, so that check counts as made.
      if (counts.low >= 1 && end.free) this.nodes.apply(...this.checkOf(own, end, loop.span, false), false);
    }
    this.steps(rest);
  }

  /** Writes a loop out, and says whether that was short enough to keep. */
  private unrolled(label: number, count: Step, rest: readonly Step[], turns: number): boolean {
    const [{ limits, block, nodes }, held, { length }, forget] = [
      this,
      new Map(this.held),
      this.block,
      this.nodes.scope(),
    ];
    if (!limits && nodes.all.length > MOST_NODES) return false;
    this.limits ??= { nodes: nodes.all.length + MOST_NEW, visits: this.visits + MOST_VISITS };
    try {
      this.labelled(label, [count, ...rest], () => {
        for (let turn = 0; turn < turns; turn++) this.steps([count, ...rest]);
      });
      return true;
    } catch (error) {
      if (!(error instanceof TooLong) || limits) throw error;
      [this.held, block.length] = [held, length];
      forget();
      return false;
    } finally {
      this.limits = limits;
    }
  }
}
