// What a practised player is shown of a position, and what each part of that is called.
import { slotsReadInOrder } from "../exact/passes/forget-order.js";
import { allWhole, itemOf } from "../ir/bounds/bounds.js";
import { RangeAnalysis } from "../ir/bounds/range-analysis.js";
import { constant, inSlot, set, type Consult, type Game, type Operation, type Step, type Term } from "../ir/program.js";
import { visitTerms } from "../ir/rewrite.js";
import { withBlocks } from "../ir/steps.js";
import { allSteps, argsOf, slotsRead } from "../ir/walk.js";
import type { Span } from "../source/span.js";
import { hashOfText } from "./hash.js";

const MOST_PICKED_OUT = 24;

/** A column goes by a hash of the designer's name for it, so what was learnt carries over to a like set-up. */
export interface Column {
  readonly id: number;
  readonly ordered: boolean;
}

export class Columns {
  readonly all: Column[] = [];
  private readonly unnamed = new Map<number, number>();
  private readonly ordered: ReadonlySet<number>;
  /** The items that the rules pick out by a named position, such as the wounds of the target. */
  private readonly pickedOut = new Map<string, readonly [list: number, position: number]>();

  /** `rarity` says after how many choices a slot is not needed. */
  constructor(
    steps: readonly Step[],
    private readonly game: Game,
    ranges: RangeAnalysis,
    private readonly rarity: (slot: number) => number,
    private readonly span: Span,
  ) {
    const counted = (block: readonly Step[]): Step[] =>
      block.map((step) =>
        step.do === "choose" ? set(step.slot, this.apply("len", step.options)) : withBlocks(step, counted),
      );
    this.ordered = slotsReadInOrder(counted(steps));
    for (const step of allSteps(steps))
      visitTerms(step, (term) => {
        const [list, position] = argsOf(term);
        if (
          term.op === "item" &&
          list?.op === "slot" &&
          position?.op === "slot" &&
          !itemOf(ranges.bounds(list)).item &&
          allWhole(ranges.bounds(position))
        )
          this.pickedOut.set(`${list.slot} ${position.slot}`, [list.slot, position.slot]);
      });
  }

  /** Each view is a slot, or as much of one as the player sees. */
  shown(views: readonly Term[]): Consult["shows"] {
    const terms = new Map(views.map((view) => [[...slotsRead([view])][0]!, view]));
    const names = new Map<number, string>();
    for (const slot of [...terms.keys()].sort((a, b) => a - b)) {
      if (!this.game.names.has(slot) && !this.unnamed.has(slot)) this.unnamed.set(slot, this.unnamed.size);
      let name = this.game.names.get(slot)?.name ?? `#${this.unnamed.get(slot)}`;
      while ([...names.values()].includes(name)) name += "'";
      names.set(slot, name);
    }
    // What every position has comes first, so that one lines up with the next.
    const whole = [...names]
      .sort(([a], [b]) => this.rarity(a) - this.rarity(b))
      .map(([slot, name]) => this.column(name, terms.get(slot)!, this.ordered.has(slot)));
    const parts = [...this.pickedOut.values()]
      .filter((slots) => slots.every((slot) => terms.get(slot)?.op === "slot"))
      .slice(0, MOST_PICKED_OUT)
      .map(([list, position]) => {
        const [items, at] = [inSlot(list), inSlot(position)];
        const there = this.apply(
          "*",
          this.apply(">=", at, constant(1)),
          this.apply("<=", at, this.apply("len", items)),
        );
        const term: Term = {
          op: "pick",
          args: [there, { op: "item", args: [items, at], span: this.span, inRange: true }, constant(0)],
        };
        return this.column(`${names.get(list)}[${names.get(position)}]`, term, true);
      });
    return [...whole, ...parts];
  }

  private column(name: string, term: Term, ordered: boolean): Consult["shows"][number] {
    return { column: this.all.push({ id: hashOfText(name), ordered }) - 1, term };
  }

  private apply(op: Operation, ...args: Term[]): Term {
    return { op, args, span: this.span };
  }
}
