// Turns each `choose` into steps that try every option on a copy of the game, and show the adviser where it leads.
// An option is followed to the next roll or choice, or until its loop comes round. The slots still needed there are the
// position, so a player needs to know nothing of the game.
import { slotsReadInOrder } from "../exact/passes/forget-order.js";
import type { Asking } from "../ir/adviser.js";
import { allWhole, itemOf } from "../ir/bounds/bounds.js";
import { RangeAnalysis } from "../ir/bounds/range-analysis.js";
import {
  aheadOf,
  aheadWithin,
  effectsOf,
  effectsOfAll,
  liveBefore,
  NOTHING_AHEAD,
  type Ahead,
  type Live,
} from "../ir/liveness.js";
import { sliced } from "../ir/passes/dead-steps.js";
import {
  constant,
  inSlot,
  NO_LABEL,
  set,
  UNSET,
  type Choose,
  type Consult,
  type Display,
  type Game,
  type Operation,
  type Program,
  type Shape,
  type Step,
  type Term,
} from "../ir/program.js";
import { renamed, visitTerms } from "../ir/rewrite.js";
import { stepsInside, withBlocks } from "../ir/steps.js";
import { allSteps, argsOf } from "../ir/walk.js";
import type { Interval } from "../math/intervals.js";
import { bearingOnGoals } from "../solve/machine.js";
import { withRewards, type Rewarded } from "../solve/rewards.js";
import type { Span } from "../source/span.js";
import { hashOfText } from "./hash.js";

/** What the players need to know of a program, as plain data. */
export interface Layout {
  readonly players: number;
  /** A column goes by a hash of the designer's name for it, so what was learnt carries over to a like set-up. */
  readonly columns: readonly { readonly id: number; readonly ordered: boolean }[];
  /** One for each `choose` in the file, however often its rule is called. */
  readonly choices: readonly { readonly span: Span; readonly display: Display; readonly habit: boolean }[];
}

export interface Practicable {
  /** The whole trial, and the part of it that bears on the goals. */
  readonly played: Program;
  readonly practised: Program;
  readonly layout: Layout;
  /** What each player's goal can be at all. */
  readonly limits: readonly Interval[];
}

/** The place of a position in which the game is over. */
export const OVER = 0;
/** An option is followed for at most so many steps as written, so that the generated code stays small. */
const MOST_STEPS = 250;
const MOST_PICKED_OUT = 24;

/** The steps that follow some step in its block, and what holds that block. */
interface Frame {
  readonly rest: readonly Step[];
  readonly ahead: Ahead;
  readonly holder?: Step;
}

function goesOn(steps: readonly Step[]): boolean {
  const last = steps.at(-1);
  if (last?.do === "if") return goesOn(last.yes) || goesOn(last.no);
  if (last?.do === "block") return goesOn(last.body) || effectsOfAll(last.body).escapes.has(last.label);
  return last?.do !== "leave";
}

type Placed = readonly [Choose, readonly [Frame, ...Frame[]]];

function choicesIn(steps: readonly Step[], ahead: Ahead, holder: Step | undefined, outer: readonly Frame[]): Placed[] {
  return steps.flatMap((step, at): Placed[] => {
    if (!effectsOf(step).chooses) return [];
    const rest = steps.slice(at + 1);
    const frames = [{ rest, ahead, holder }, ...outer] as const;
    if (step.do === "choose") return [[step, frames]];
    const within = aheadWithin(step, aheadOf(rest, ahead));
    const blocks = step.do === "if" ? [step.yes, step.no] : [stepsInside(step)];
    return blocks.flatMap((block) => choicesIn(block, within, step, frames));
  });
}

class Rewriter {
  readonly shapes: Shape[];
  readonly ranges: RangeAnalysis;
  readonly columns: Layout["columns"][number][] = [];
  readonly choices: Layout["choices"][number][] = [];
  /** The game with its running totals turned into rewards. */
  readonly rewarded: Rewarded;
  readonly rewards: readonly number[];
  /** By the slot of each choice, the steps that weigh its options. */
  private readonly weighings = new Map<number, (earned: Term) => Step[]>();
  private readonly places = new Map<Step, number>();
  private readonly unnamed = new Map<number, number>();
  private readonly ordered: ReadonlySet<number>;
  /** The items that the rules pick out by a named position, such as the wounds of the target. */
  private readonly pickedOut = new Map<string, readonly [list: number, position: number]>();
  /** After how many choices a slot is not needed. */
  private readonly rarity: (slot: number) => number;
  private readonly firstLabel: number;
  private readonly answer: number;
  private readonly chooser: number;
  private stepsLeft = 0;

  constructor(
    private readonly program: Program,
    private readonly game: Game,
    private readonly span: Span,
  ) {
    const [ranges, all] = [(this.ranges = new RangeAnalysis(program)), allSteps(program.steps)];
    this.shapes = [...program.slots];
    this.rewards = game.players.map(() => this.newSlot());
    for (const _ of game.players) this.newSlot();
    [this.answer, this.chooser] = [this.newSlot(), this.newSlot()];
    this.firstLabel = all.reduce((most, step) => ("label" in step ? Math.max(most, step.label) : most), 0) + 1;
    this.rewarded = withRewards(
      sliced(program.steps, bearingOnGoals(program.steps, game)),
      game,
      ranges,
      this.rewards,
      { span, labels: program.labels },
    );
    const { steps } = this.rewarded;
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
    const found = choicesIn(steps, NOTHING_AHEAD, undefined, []);
    const needed = found.map(([, [{ rest, ahead }]]) => aheadOf(rest, ahead).after);
    this.rarity = (slot) => needed.filter((live) => !live.has(slot)).length;
    for (const [choice, frames] of found) this.weigh(choice, frames);
  }

  /** A program of some steps, in which the adviser makes each choice. */
  advised(steps: readonly Step[], earned: (choice: Choose) => Term, atEnd: readonly Term[]): Program {
    const rewrite = (block: readonly Step[]): Step[] =>
      block.flatMap((step) =>
        step.do === "choose" ? this.weighings.get(step.slot)!(earned(step)) : [withBlocks(step, rewrite)],
      );
    const body = [this.consult("begin"), ...rewrite(steps), this.consult("end", [this.apply("list", ...atEnd)])];
    // A slot can be part of a position before it is set, and must then be the same to every engine.
    const opening = [...liveBefore(body, new Set(), new Map())].map((slot) =>
      set(slot, constant(UNSET[this.shapes[slot]!])),
    );
    return { ...this.program, steps: [...opening, ...body], slots: [...this.shapes] };
  }

  /** One of some terms, by the player who is choosing. */
  ofChooser(terms: readonly Term[]): Term {
    return terms.reduce((others, term, player): Term => ({
      op: "pick",
      args: [this.apply("==", inSlot(this.chooser), constant(player)), term, others],
    }));
  }

  apply(op: Operation, ...args: Term[]): Term {
    return { op, args, span: this.span };
  }

  private newSlot(shape: Shape = "single"): number {
    return this.shapes.push(shape) - 1;
  }

  private consult(asks: Asking, args: readonly Term[] = [], shows: Consult["shows"] = []): Consult {
    return { do: "consult", slot: this.answer, asks, args, shows, span: this.span };
  }

  private weigh(choice: Choose, frames: readonly Frame[]): void {
    const { slot, span, display } = choice;
    if (!this.choices.some((other) => other.span === span)) {
      const habit = allSteps(this.rewarded.steps).some((step) => step.do === "consult" && step.span === span);
      this.choices.push({ span, display, habit });
    }
    const number = constant(this.choices.findIndex((other) => other.span === span));
    const [options, count, at] = [this.newSlot("list"), this.newSlot(), this.newSlot()];
    const option = (place: number): Term => ({
      op: "item",
      args: [inSlot(options), inSlot(place)],
      span,
      inRange: true,
    });
    const trying = this.onCopies([set(slot, option(at)), ...this.onward(frames)]);
    const label = 2 * this.firstLabel + 1;
    const turn: Step[] = [
      { do: "if", test: this.apply("<", inSlot(at), inSlot(count)), yes: [], no: [{ do: "leave", label }] },
      set(at, this.apply("+", inSlot(at), constant(1))),
      ...trying,
    ];
    this.weighings.set(slot, (earned) => [
      set(options, choice.options),
      set(this.chooser, choice.player),
      { ...this.consult("open", [number, inSlot(this.chooser), inSlot(options), earned]), slot: count },
      set(at, constant(0)),
      { do: "loop", label, body: turn, span },
      { ...this.consult("pick"), slot: at },
      { do: "set", slot, value: option(at), choice: span },
    ]);
  }

  /** The same steps with labels and slots of their own, so that they leave the game as it was. */
  private onCopies(steps: readonly Step[]): Step[] {
    const relabelled = (block: readonly Step[]): Step[] =>
      block.map((step) => {
        const own = step.do === "set" ? { ...step, tell: undefined } : withBlocks(step, relabelled);
        return "label" in own && own.label !== NO_LABEL ? { ...own, label: own.label + this.firstLabel } : own;
      });
    const body = relabelled([{ do: "block", label: this.firstLabel, body: steps }]);
    const written = new Set([...this.rewards, ...effectsOfAll(body).writes]);
    const copies = new Map([...written].map((slot) => [slot, this.newSlot(this.shapes[slot])]));
    const needed = [...liveBefore(body, new Set(), new Map())].filter((slot) => copies.has(slot));
    const filling = needed.map((slot) =>
      set(copies.get(slot)!, this.rewards.includes(slot) ? constant(0) : inSlot(slot)),
    );
    return [...filling, ...renamed(body, copies)];
  }

  /** What follows a choice, out through the blocks that hold it. */
  private onward(frames: readonly Frame[]): Step[] {
    this.stepsLeft = MOST_STEPS;
    let steps: Step[] = [];
    for (const { rest, ahead, holder } of frames) {
      if (goesOn(steps)) steps.push(...this.followed(rest, ahead));
      if (goesOn(steps) && (!holder || holder.do === "loop")) steps.push(...this.stop(holder, ahead.after));
      if (holder && "label" in holder) steps = [{ do: "block", label: holder.label, body: steps }];
    }
    return steps;
  }

  private followed(steps: readonly Step[], ahead: Ahead): Step[] {
    const taken: Step[] = [];
    for (let at = 0; at < steps.length && goesOn(taken); at++) {
      const step = steps[at]!;
      const size = allSteps([step]).length;
      if (!effectsOf(step).chance && (size <= this.stepsLeft || step.do === "leave")) {
        this.stepsLeft -= size;
        taken.push(step);
      } else if (this.stepsLeft > 0 && (step.do === "if" || step.do === "block")) {
        const within = aheadWithin(step, aheadOf(steps.slice(at + 1), ahead));
        taken.push(withBlocks(step, (block) => this.followed(block, within)));
      } else taken.push(...this.stop(step, aheadOf(steps.slice(at), ahead).after));
    }
    return taken;
  }

  /** Has the position before a step weighed. With no step the game is over. */
  private stop(step: Step | undefined, live: Live): Step[] {
    if (step && !this.places.has(step)) this.places.set(step, this.places.size + 1);
    const args = [constant(step ? this.places.get(step)! : OVER), this.ofChooser(this.rewards.map(inSlot))];
    return [this.consult("weigh", args, this.shown(live)), { do: "leave", label: this.firstLabel }];
  }

  private shown(live: Live): Consult["shows"] {
    const names = new Map<number, string>();
    for (const slot of [...live].filter((each) => !this.rewards.includes(each)).sort((a, b) => a - b)) {
      if (!this.game.names.has(slot) && !this.unnamed.has(slot)) this.unnamed.set(slot, this.unnamed.size);
      let name = this.game.names.get(slot)?.name ?? `#${this.unnamed.get(slot)}`;
      while ([...names.values()].includes(name)) name += "'";
      names.set(slot, name);
    }
    // What every position has comes first, so that one lines up with the next.
    const whole = [...names]
      .sort(([a], [b]) => this.rarity(a) - this.rarity(b))
      .map(([slot, name]) => this.column(name, inSlot(slot), this.ordered.has(slot)));
    const parts = [...this.pickedOut.values()]
      .filter((slots) => slots.every((slot) => names.has(slot)))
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
    return { column: this.columns.push({ id: hashOfText(name), ordered }) - 1, term };
  }
}

/** The program must have a choice in it. */
export function practicable(program: Program): Practicable {
  const game = program.game!;
  const rewriter = new Rewriter(program, game, allSteps(program.steps).find((step) => step.do === "choose")!.span);
  const { rewarded, rewards, columns, choices } = rewriter;
  const earned = rewards.map(inSlot);
  // The whole trial keeps its running totals, so there they say what has been earned.
  const banked = ({ slot }: Choose): Term =>
    rewriter.ofChooser(
      game.players.map((_, player) =>
        [...(rewarded.weights.get(slot) ?? [])].reduce(
          (sum, [total, weights]) =>
            rewriter.apply("+", sum, rewriter.apply("*", inSlot(total), constant(weights[player]!))),
          constant(0),
        ),
      ),
    );
  return {
    played: rewriter.advised(program.steps, banked, []),
    practised: {
      ...rewriter.advised(rewarded.steps, () => rewriter.ofChooser(earned), earned),
      tallies: [],
      game: undefined,
    },
    limits: game.players.map(({ goal }) => rewriter.ranges.slots[goal]!),
    layout: { players: game.players.length, columns, choices },
  };
}

/** The same for two programs that play alike, whatever else they record and however their files are laid out. */
export function playKey({ practised, layout }: Practicable): string {
  const numbers = new Map<string, number>();
  const renumbered = (name: string): number => numbers.get(name) ?? numbers.set(name, numbers.size).get(name)!;
  return JSON.stringify([practised.steps, layout.columns], (key, value: unknown) => {
    if (["span", "choice", "tell", "display", "face", "token", "subject", "refusal"].includes(key)) return undefined;
    if (typeof value !== "number" || !["slot", "bag", "label"].includes(key)) return value;
    return renumbered(`${key === "label"} ${value}`);
  });
}
