// Turns nodes back into steps, by global code motion (Click, 1995). A node that is used once stays in its term. One that is
// used more often, or that a loop does not change, gets a slot, which is set just before the step that holds all its uses.
import { within } from "../../../ir/bounds/bounds.js";
import { constant, inSlot, ONE, pick, set, ZERO, type Apply, type Step, type Term } from "../../../ir/program.js";
import { termsOf, withBlocks, withTerms } from "../../../ir/steps.js";
import { isList } from "../../../ir/values.js";
import { splitAtCounter } from "../../../ir/walk.js";
import { fileUnder } from "../../../source/multimap.js";
import { applying } from "./editor.js";
import { standIn, valueOf, type Node } from "./nodes.js";

/** A step whose terms stand for nodes. */
export interface Draft {
  readonly step: Step;
  readonly time: number;
  readonly blocks: readonly (readonly Draft[])[];
  /** It is no step, and only has these nodes worked out here. */
  readonly evaluates?: readonly Node[];
  /** The items that it is sure to read, and so shows to be in their lists. */
  readonly reads: readonly Node[];
}

interface Site {
  readonly draft: Draft;
  readonly parent: Site | undefined;
  /** The time of the last draft in its block, or within those. */
  readonly blockEnd: number;
}

const endOf = (block: readonly Draft[]): number =>
  block.length === 0 ? 0 : Math.max(block.at(-1)!.time, ...block.at(-1)!.blocks.map(endOf));

function sitesIn(block: readonly Draft[], parent?: Site, found: Site[] = []): Site[] {
  const blockEnd = endOf(block);
  for (const draft of block) {
    const site = { draft, parent, blockEnd };
    found.push(site);
    for (const inner of draft.blocks) sitesIn(inner, site, found);
  }
  return found;
}

/** Past a list's end lies whatever an earlier trial left there, and whether a group bails out must not depend on that. */
function guarded(item: Apply, { bounds }: Node): Term {
  const [[list, position], { op }] = [item.args as [Term, Term], applying(item.span)];
  return pick(op("between", position, ONE, op("len", list)), item, constant(standIn(bounds) ?? 0));
}

export class Drafts {
  /** The time of the latest draft. */
  now = 0;
  /** The items that have been read for the draft that comes next. */
  reads: Node[] = [];
  /** The items that are in their lists whichever lanes read them. */
  readonly proven = new Set<Node>();
  private readonly overwritten = new Map<Node, number>();

  /** A term for node _n_ reads slot `firstSlot` + _n_. */
  constructor(
    private readonly firstSlot: number,
    private readonly nodes: readonly Node[],
  ) {}

  termFor({ id }: Node): Term {
    return inSlot(this.firstSlot + id);
  }

  nodeIn(term: Term): Node {
    return this.nodes[(term as Extract<Term, { op: "slot" }>).slot - this.firstSlot]!;
  }

  draft(step: Step): Draft {
    return { step, time: ++this.now, blocks: [], reads: this.reads.splice(0) };
  }

  holding(draft: Draft, blocks: Draft["blocks"]): Draft {
    this.now++;
    return { ...draft, blocks };
  }

  evaluation(evaluates: readonly Node[]): Draft {
    return { ...this.draft({ do: "record", tally: 0, value: ZERO }), evaluates };
  }

  overwrite(slot: Node): void {
    if (!this.overwritten.has(slot)) this.overwritten.set(slot, this.now);
  }

  /** The steps, and how many slots they need. */
  placed(drafts: readonly Draft[]): { steps: Step[]; slotCount: number } {
    const unread = this.unreadIn(drafts);
    const sites = sitesIn(drafts);
    const places = this.placesOf(sites, unread);
    const readers = new Map<Node, Site[]>();
    for (const site of sites) for (const node of site.draft.reads) fileUnder(readers, node, site);
    const before = new Map<Draft, Node[]>();
    const slots = new Map<Node, number>();
    for (const node of this.nodes) {
      const draft = places.get(node);
      if (!draft) continue;
      slots.set(node, this.firstSlot + slots.size);
      fileUnder(before, draft, node);
    }
    const isSureAt = (node: Node, { time }: Draft): boolean =>
      this.isProven(node) ||
      (readers.get(node) ?? []).some(({ draft, blockEnd }) => draft.time <= time && time <= blockEnd);
    /** `movedTo` is given where the node may be worked out in lanes that the program never took to it. */
    const written = (node: Node, movedTo?: Draft): Term => {
      if (node.args.length === 0) return node.term;
      const term = { ...node.term, args: node.args.map((arg) => read(arg, movedTo)) } as Term;
      return movedTo && term.op === "item" && node.free && !isSureAt(node, movedTo) ? guarded(term, node) : term;
    };
    const read = (node: Node, movedTo?: Draft): Term =>
      slots.has(node) ? inSlot(slots.get(node)!) : written(node, movedTo);
    const stepsOf = (block: readonly Draft[]): Step[] =>
      block.flatMap((draft) => {
        const early = (before.get(draft) ?? []).map((node) => set(slots.get(node)!, written(node, draft)));
        if (draft.evaluates || unread(draft)) return early;
        const blocks = draft.blocks.map(stepsOf);
        const step = withBlocks(
          withTerms(draft.step, (term) => read(this.nodeIn(term))),
          () => blocks.shift()!,
        );
        const uncounted = step.do === "loop" && splitAtCounter(step)[0].length === 0;
        return [...early, uncounted ? { ...step, counter: undefined } : step];
      });
    return { steps: stepsOf(drafts), slotCount: this.firstSlot + slots.size };
  }

  private isProven(node: Node): boolean {
    const table = valueOf(node.args[0]!);
    return (
      this.proven.has(node) || (table !== undefined && isList(table) && within(node.args[1]!.bounds, 1, table.length))
    );
  }

  private nodesIn({ step, evaluates }: Draft): readonly Node[] {
    return (
      evaluates ??
      termsOf(step).flatMap((term) => (term.op === "slot" && term.slot >= this.firstSlot ? this.nodeIn(term) : []))
    );
  }

  /** Picks out the drafts that set a number which is only ever used as a node. */
  private unreadIn(drafts: readonly Draft[]): (draft: Draft) => boolean {
    const [read, seen] = [new Set<number>(), new Set<Node>()];
    const visit = (node: Node): void => {
      if (seen.size === seen.add(node).size) return;
      if (node.term.op === "slot") read.add(node.term.slot);
      node.args.forEach(visit);
    };
    const walk = (draft: Draft): void => {
      this.nodesIn(draft).forEach(visit);
      draft.blocks.flat().forEach(walk);
    };
    drafts.forEach(walk);
    return ({ step }) => {
      const value = step.do === "set" && !read.has(step.slot) && this.nodeIn(step.value);
      return value && value.free && !value.bounds.item;
    };
  }

  /** For each node that needs a slot, the draft before which it is set. */
  private placesOf(all: readonly Site[], unread: (draft: Draft) => boolean): Map<Node, Draft> {
    const [uses, anchors] = [this.nodes.map((): Site[] => []), this.nodes.map((): Site[] => [])];
    for (const site of all)
      for (const { id } of this.nodesIn(site.draft)) (unread(site.draft) ? anchors : uses)[id]!.push(site);
    // A node can be worked out only until the first of its slots is written again.
    const lasts: number[] = [];
    for (const node of this.nodes)
      lasts.push(Math.min(this.overwritten.get(node) ?? Infinity, ...node.args.map(({ id }) => lasts[id]!)));
    const places = new Map<Node, Draft>();
    for (const node of this.nodes.toReversed()) {
      const used = uses[node.id]!;
      if (used.length === 0 || node.args.length === 0) continue;
      const late = used.some(({ draft }) => draft.time > lasts[node.id]!);
      const sites = late ? [...used, ...anchors[node.id]!] : used;
      const site = siteFor(node, sites);
      if (sites.length > 1 || site !== sites[0] || site.draft.evaluates?.includes(node)) places.set(node, site.draft);
      for (const arg of node.args) uses[arg.id]!.push(site);
    }
    return places;
  }
}

function siteFor({ free, born }: Node, uses: readonly Site[]): Site {
  const last = Math.max(...uses.map(({ draft }) => draft.time));
  let site = uses.reduce((a, b) => (b.draft.time < a.draft.time ? b : a));
  while (site.blockEnd < last) site = site.parent!;
  for (let outer = site.parent; free && outer && born < outer.draft.time; outer = outer.parent)
    if (outer.draft.step.do === "loop") site = outer;
  return site;
}
