// Turns each `choose` into steps that try every option on a copy of the game, and show the adviser where it leads.
// An option is followed to the next roll or choice, or until its loop comes round. The slots still needed there are the
// position, so a player needs to know nothing of the game.
import { MIXING_DIE, type Asking } from "../ir/adviser.js";
import { RangeAnalysis } from "../ir/bounds/range-analysis.js";
import {
  aheadOf,
  aheadWithin,
  effectsOf,
  effectsOfAll,
  liveBefore,
  NOTHING_AHEAD,
  overlaps,
  type Ahead,
  type Live,
} from "../ir/liveness.js";
import { sliced } from "../ir/passes/dead-steps.js";
import {
  constant,
  inSlot,
  NO_LABEL,
  ONE,
  set,
  UNSET,
  ZERO,
  type Choose,
  type Consult,
  type Display,
  type Game,
  type Operation,
  type Program,
  type Roll,
  type Shape,
  type Step,
  type Term,
} from "../ir/program.js";
import { inPlainSight, renamed } from "../ir/rewrite.js";
import { stepsInside, withBlocks } from "../ir/steps.js";
import { allSteps, slotsRead } from "../ir/walk.js";
import type { Interval } from "../math/intervals.js";
import { bearingOnGoals } from "../solve/machine.js";
import { withRewards, type Rewarded } from "../solve/rewards.js";
import { hiddenAt, secretsInPlay } from "../solve/secrets/in-play.js";
import type { Span } from "../source/span.js";
import { Columns, type Column } from "./columns.js";

/** What the players need to know of a program, as plain data. */
export interface Layout {
  readonly players: number;
  readonly columns: readonly Column[];
  /** One for each `choose` in the file, however often its rule is called. */
  readonly choices: readonly {
    readonly span: Span;
    readonly display: Display;
    readonly habit: boolean;
    /** Whether secrets bear on it while another player thinks too, so that it may pay not to be predictable. */
    readonly mixes: boolean;
    /** Whether part of what has been earned by then is hidden from its player. */
    readonly hidesScore: boolean;
  }[];
}

export interface Practicable {
  /** The whole trial, and the part of it that bears on the goals. */
  readonly played: Program;
  readonly practised: Program;
  readonly layout: Layout;
  /** Where it has parameters: their values in the set-ups to practise. */
  readonly setUps?: readonly (readonly number[])[];
  /** What each player's goal can be at all. */
  readonly limits: readonly Interval[];
}

/** The place of a position in which the game is over. */
export const OVER = 0;
/** An option is followed for at most so many steps as written, so that the generated code stays small. */
const MOST_STEPS = 250;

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
  readonly columns: Columns;
  readonly choices: Layout["choices"][number][] = [];
  /** The game with its running totals turned into rewards. */
  readonly rewarded: Rewarded;
  readonly rewards: readonly number[];
  /** By the slot of each choice, the steps that weigh its options. */
  private readonly weighings = new Map<number, (earned: Term) => Step[]>();
  private readonly places = new Map<Step, number>();
  private readonly firstLabel: number;
  private readonly answer: number;
  private readonly chooser: number;
  private readonly luck: number;
  /** Of the choice that is being looked ahead from: what its player cannot see, and what it goes by all the same. */
  private sight: { hidden: Live; views: readonly Term[]; mixes?: Choose } = { hidden: new Set(), views: [] };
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
    this.answer = this.newSlot();
    this.chooser = this.newSlot();
    this.luck = this.newSlot();
    this.firstLabel = all.reduce((most, step) => ("label" in step ? Math.max(most, step.label) : most), 0) + 1;
    this.rewarded = withRewards(
      sliced(program.steps, bearingOnGoals(program.steps, game)),
      game,
      ranges,
      this.rewards,
      { span, labels: program.labels },
    );
    const { steps } = this.rewarded;
    const found = choicesIn(steps, NOTHING_AHEAD, undefined, []);
    const needed = found.map(([, [{ rest, ahead }]]) => aheadOf(rest, ahead).after);
    this.columns = new Columns(steps, game, ranges, (slot) => needed.filter((live) => !live.has(slot)).length, span);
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
    const { slot, span, display, views } = choice;
    const hidden = hiddenAt(choice, this.game);
    const mixes = views !== undefined && this.game.players.filter(({ plays }) => plays === "practised").length > 1;
    // Where secrets are in play an option also tells the others something, so it is part of the position.
    this.sight = { hidden, views: views ? [...views, inSlot(slot)] : [], mixes: mixes ? choice : undefined };
    const habit = allSteps(this.rewarded.steps).some((step) => step.do === "consult" && step.span === span);
    const hidesScore = [...(this.rewarded.weights.get(slot)?.keys() ?? [])].some((total) => hidden.has(total));
    const known = this.choices.findIndex((other) => other.span === span);
    const number = known < 0 ? this.choices.length : known;
    const earlier = this.choices[number];
    this.choices[number] = {
      span,
      display,
      habit,
      mixes: mixes || !!earlier?.mixes,
      hidesScore: hidesScore || !!earlier?.hidesScore,
    };
    const luck: Roll = {
      do: "roll",
      slot: this.luck,
      count: ONE,
      die: constant(MIXING_DIE),
      explode: false,
      read: "face",
      mixes: true,
      span,
    };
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
      {
        ...this.consult("open", [
          constant(number),
          inSlot(this.chooser),
          inSlot(options),
          earned,
          constant(Number(mixes)),
        ]),
        slot: count,
      },
      set(at, constant(0)),
      { do: "loop", label, body: turn, span },
      ...(mixes ? [luck] : []),
      { ...this.consult("pick", [mixes ? inSlot(this.luck) : ZERO]), slot: at },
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
      const { chance, reads, writes } = effectsOf(step);
      // To follow a step that touches a secret would be to peek.
      const { hidden } = this.sight;
      const unknown = chance || overlaps(reads, hidden) || overlaps(writes, hidden);
      const opens = step.do === "block" || (step.do === "if" && !overlaps(slotsRead([step.test]), hidden));
      if (!unknown && (size <= this.stepsLeft || step.do === "leave")) {
        this.stepsLeft -= size;
        taken.push(step);
      } else if (this.stepsLeft > 0 && opens) {
        const within = aheadWithin(step, aheadOf(steps.slice(at + 1), ahead));
        taken.push(withBlocks(step, (block) => this.followed(block, within)));
      } else taken.push(...this.stop(step, aheadOf(steps.slice(at), ahead).after));
    }
    return taken;
  }

  /** Has the position before a step weighed. With no step the game is over. */
  private stop(next: Step | undefined, live: Live): Step[] {
    const { hidden, views, mixes } = this.sight;
    // A mix is learnt for each position, so even an option that ends the game needs one.
    const step = next ?? mixes;
    if (step && !this.places.has(step)) this.places.set(step, this.places.size + 1);
    const args = [constant(step ? this.places.get(step)! : OVER), this.ofChooser(this.rewards.map(inSlot))];
    const seen = [...live].filter((slot) => !this.rewards.includes(slot) && !hidden.has(slot)).map(inSlot);
    return [
      this.consult("weigh", args, step ? this.columns.shown([...views, ...seen]) : []),
      { do: "leave", label: this.firstLabel },
    ];
  }
}

/** The program must have a choice in it. */
export function practicable(written: Program): Practicable {
  const [game, inPlay] = [written.game!, secretsInPlay(written)];
  const steps = inPlainSight(written.steps, (choice) => [
    inPlay.get(choice.slot)?.matters ? choice : { ...choice, views: undefined },
  ]);
  const program = { ...written, steps };
  const rewriter = new Rewriter(program, game, allSteps(program.steps).find((step) => step.do === "choose")!.span);
  const { rewarded, rewards, columns, choices } = rewriter;
  const earned = rewards.map(inSlot);
  // The whole trial keeps its running totals, so there they say what has been earned.
  const banked = (choice: Choose): Term =>
    rewriter.ofChooser(
      game.players.map((_, player) =>
        [...(rewarded.weights.get(choice.slot) ?? [])]
          .filter(([total]) => !hiddenAt(choice, game).has(total))
          .reduce(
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
    layout: { players: game.players.length, columns: columns.all, choices },
  };
}

/** The same for two programs that play alike, whatever else they record and however their files are laid out. */
export function playKey({ practised, layout, setUps }: Practicable): string {
  const numbers = new Map<string, number>();
  const renumbered = (name: string): number => numbers.get(name) ?? numbers.set(name, numbers.size).get(name)!;
  return JSON.stringify([practised.steps, layout.columns, ...(setUps ?? [])], (key, value: unknown) => {
    if (["span", "choice", "tell", "display", "face", "token", "subject", "refusal", "now"].includes(key))
      return undefined;
    if (typeof value !== "number" || !["slot", "bag", "label"].includes(key)) return value;
    return renumbered(`${key === "label"} ${value}`);
  });
}
