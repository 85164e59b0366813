// A game on the machine, cut down to what bears on its goals. It stops wherever chance or a player decides what happens.
import { Budget, FULL_BUDGET } from "../exact/budget.js";
import { withListsFolded } from "../exact/lists/fold-lists.js";
import { Rewriting, type NewSlot } from "../exact/lists/rewriting.js";
import { slotsReadInOrder, withOrderForgotten } from "../exact/passes/forget-order.js";
import { Stages, type Transition } from "../exact/states/stages.js";
import { FLOATS, FRACTIONS } from "../exact/states/weights.js";
import { ANYTHING } from "../ir/bounds/bounds.js";
import { RangeAnalysis } from "../ir/bounds/range-analysis.js";
import { Interpreter, ONWARD, type Evaluate } from "../ir/interpret.js";
import { aheadOf, effectsOf, liveAtChoices, liveBefore, NOTHING_AHEAD, type Live } from "../ir/liveness.js";
import { END, Machine, type Stop as MachineStop } from "../ir/machine/machine.js";
import { withoutCopies } from "../ir/passes/copies.js";
import { sliced, stepsNeeded } from "../ir/passes/dead-steps.js";
import {
  constant,
  grouped,
  inSlot,
  set,
  UNSET,
  ZERO,
  type Choose,
  type Game,
  type Program,
  type Show,
  type Step,
  type Term,
} from "../ir/program.js";
import { StateTable } from "../ir/state-table.js";
import { withBlocks } from "../ir/steps.js";
import type { List, Value } from "../ir/values.js";
import { allSteps } from "../ir/walk.js";
import type { Span } from "../source/span.js";
import { withPreludes } from "./preludes.js";
import { withRewards, type Rewarded } from "./rewards.js";
import { withThrowsJoined } from "./throws.js";

interface StopBase {
  /** The slots that make a position here. */
  readonly live: readonly number[];
  /** Those, and then the rewards. */
  readonly needed: readonly number[];
  /** Stops with the same slots share one, as they mostly meet the same values. */
  readonly table: StateTable;
}

export interface ChanceStop extends StopBase {
  readonly kind: "chance";
  readonly outcomes: Transition<number>;
  /** The same in fractions, which only a near tie needs. */
  readonly exactly: () => Transition<bigint>;
  /** Where each of its endings goes on, by label. */
  readonly next: ReadonlyMap<number, number>;
}

export interface ChoiceStop extends StopBase {
  readonly kind: "choice";
  readonly step: Choose;
  /** It runs the prelude of the choice, so it must be asked first. */
  readonly options: Evaluate;
  readonly player: Evaluate;
  readonly next: number;
}

export interface ShowStop extends StopBase {
  readonly kind: "show";
  readonly step: Show;
  /** All that is seen: the step's values, and those of its fresh slots that are still needed. */
  readonly seen: readonly Term[];
  /** The slots that are still needed after it. */
  readonly after: readonly number[];
  readonly next: number;
}

/** The point after which there are no more choices. */
export interface LastStop extends StopBase {
  readonly kind: "last";
  readonly next: number;
}

export type Stop = ChanceStop | ChoiceStop | ShowStop | LastStop;

export const hasChoice = (step: Step): boolean => effectsOf(step).chooses;

/** Without the steps by which a track stops a trial early, which the players know nothing of. */
function unobserved(steps: readonly Step[], label?: number): Step[] {
  return steps.flatMap((step) => {
    if (step.do === "block" && step.observes) return unobserved(step.body, step.label);
    if (step.do === "if" && step.yes.some((inner) => inner.do === "leave" && inner.label === label)) return [];
    return [withBlocks(step, (block) => unobserved(block, label))];
  });
}

/** The steps that the goals and the choices depend on. */
export function bearingOnGoals(steps: readonly Step[], { players }: Game): Set<Step> {
  const goals = players.map(({ goal }): Step => ({ do: "record", tally: 0, value: inSlot(goal) }));
  const choosing = allSteps(steps).filter(
    (step) => step.do === "choose" || step.do === "consult" || step.do === "show",
  );
  return stepsNeeded([...steps, ...goals], new Set([...goals, ...choosing]));
}

const LAST_CHOICE_MADE: Step = grouped([]);
/** After so many runs, generated code will repay its making. */
const MANY_RUNS = 20_000;

/** A copy that has once held a list. The JavaScript engine then keeps it in one form, whatever is stored in it. */
export function ofAnyKind(values: List): Value[] {
  const copy: Value[] = [[]];
  copy.pop();
  for (const value of values) copy.push(value);
  return copy;
}

export class GameMachine {
  readonly slots: Value[];
  readonly stops: readonly (Stop | undefined)[];
  readonly start: number;
  /** A slot for each player, which holds what has been earned since it was last cleared. */
  readonly rewards: readonly number[];
  readonly weights: Rewarded["weights"];
  /** The slots whose lists are read by position. The rest are kept sorted, so that all their orders are one position. */
  readonly ordered: ReadonlySet<number>;
  /** Sets the slots that may be part of a position before they are set, so that the engines see the same there. */
  readonly opening: readonly Step[];
  /** The program's own steps up to its last choice, and after it. */
  readonly body: readonly Step[];
  readonly tail: readonly Step[];
  /** Whether it goes through every step that can fault. */
  readonly meetsEveryFault: boolean;
  readonly interpreter: Interpreter;
  /** How many times it has been run. */
  runs = 0;
  private readonly machine: Machine;
  private readonly preluded = new Set<Step>();
  private readonly tables = new Map<string, StateTable>();
  private readonly floats: Stages<number>;
  private readonly fractions: Stages<bigint>;

  constructor(program: Program, game: Game, budget: Budget, span: Span) {
    const { labels } = program;
    const [own, ranges] = [unobserved(program.steps), new RangeAnalysis(program)];
    const kept = bearingOnGoals(own, game);
    this.meetsEveryFault = allSteps(own).every((step) => kept.has(step) || !ranges.mayFault(step));
    this.body = own.slice(0, own.findLastIndex(hasChoice) + 1);
    this.tail = own.slice(this.body.length);

    const shapes = [...program.slots];
    this.rewards = game.players.map(() => shapes.push("single") - 1);
    const rewarded = withRewards(sliced(own, kept), game, ranges, this.rewards, { span, labels });
    const cleared = this.rewards.map((slot) => set(slot, ZERO));
    const known = new RangeAnalysis({ ...program, slots: shapes, steps: [...cleared, ...rewarded.steps] });
    const newSlot: NewSlot = (bounds = ANYTHING) => ((known.slots[shapes.length] = bounds), shapes.push("single") - 1);
    const atEnd = new Set(this.rewards);
    const ahead = { ...NOTHING_AHEAD, after: atEnd };
    // The policy and the cards read a position from the whole program, where an original may have changed since.
    const read = [...liveAtChoices(rewarded.steps, ahead).values()].flatMap((live) => [...live]);
    const direct = withoutCopies(rewarded.steps, new Set(read));
    const steps = withListsFolded(new Rewriting(known, newSlot, false), direct, ahead);

    this.weights = rewarded.weights;
    this.ordered = slotsReadInOrder(steps);
    this.slots = ofAnyKind(shapes.map((shape) => UNSET[shape]));
    this.opening = this.position(liveBefore(steps, atEnd, new Map())).map((slot) =>
      set(slot, constant(this.slots[slot]!)),
    );
    const names = new Map([...game.names].map(([slot, { name }]) => [slot, name]));
    const knowledge = { ranges: known, ordered: this.ordered, names, labels };
    const pass = { slots: this.slots, cutOff: 1e-15, knowledge, interpreter: new Interpreter(labels) };
    this.floats = new Stages({ ...pass, weights: FLOATS, budget });
    this.fractions = new Stages({ ...pass, weights: FRACTIONS, budget: new Budget(FULL_BUDGET / 50) });
    const last = steps.findLastIndex(hasChoice) + 1;
    const [head, rest] = [steps.slice(0, last), steps.slice(last)];
    const joined = [
      ...withThrowsJoined(head, aheadOf(rest, ahead), atEnd),
      LAST_CHOICE_MADE,
      ...withThrowsJoined(rest, ahead, atEnd),
    ];
    // What a player has seen is told by the slots at a choice, so where there are secrets they all stay.
    const marked = game.secrets ? joined : withPreludes(joined, ahead, this.preluded);
    // The exact engine takes a whole loop or rule with no choice in it as one throw.
    const isThrow = (step: Step): boolean => effectsOf(step).chance && step.do !== "if" && !hasChoice(step);
    const stopsAt = (step: Step): boolean =>
      step === LAST_CHOICE_MADE ||
      step.do === "choose" ||
      this.preluded.has(step) ||
      step.do === "show" ||
      isThrow(step);
    this.machine = new Machine({ steps: marked, labels }, stopsAt, ahead);
    this.start = this.machine.start;
    this.interpreter = this.machine.interpreter;
    this.stops = this.machine.stops.map((stop) => stop && this.described(stop));
  }

  /** Runs from a place, with the state in the slots, and gives the place where it stops. */
  run(from: number): number {
    if (++this.runs === MANY_RUNS) this.machine.speedUp();
    this.interpreter.begin();
    return this.machine.run(from, this.slots);
  }

  private position(live: Live): number[] {
    return [...live].filter((slot) => !this.rewards.includes(slot)).sort((a, b) => a - b);
  }

  private described({ step, next, exits: goes, ahead }: MachineStop): Stop {
    const { after, exits } = ahead();
    const live = this.position(liveBefore([step], after, exits));
    const table = this.tables.get(live.join()) ?? new StateTable(live.length);
    this.tables.set(live.join(), table);
    const base = { live, needed: [...live, ...this.rewards], table };
    if (step === LAST_CHOICE_MADE) return { kind: "last", next, ...base };
    if (step.do === "choose" || this.preluded.has(step)) {
      const { interpreter } = this;
      const all = step.do === "block" ? step.body : [step];
      const choice = all.at(-1) as Choose;
      const listed = interpreter.term(choice.options);
      const prelude = all.length > 1 ? this.machine.aside(all.slice(0, -1)) : END;
      const options: Evaluate = (slots) => (interpreter.begin(), this.machine.run(prelude, slots), listed(slots));
      return { kind: "choice", step: choice, options, player: interpreter.term(choice.player), next, ...base };
    }
    if (step.do === "show") {
      const fresh = (step.fresh ?? []).filter((slot) => after.has(slot)).map(inSlot);
      return { kind: "show", step, seen: [...step.values, ...fresh], after: this.position(after), next, ...base };
    }
    const steps = withOrderForgotten([step], this.ordered);
    let exact: Transition<bigint> | undefined;
    return {
      kind: "chance",
      outcomes: this.floats.transition(steps, after, exits),
      exactly: () => (exact ??= this.fractions.transition(steps, after, exits)),
      next: new Map(goes).set(ONWARD, next),
      ...base,
    };
  }
}
