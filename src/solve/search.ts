// A game with all its positions found, which is where solving it starts, with secrets or without.
import { Budget, FULL_BUDGET, TooLarge } from "../exact/budget.js";
import { Gathered } from "../exact/dice/die.js";
import { FLOATS } from "../exact/states/weights.js";
import { tallyOf, type ExactTally } from "../exact/tally.js";
import { effectsOfAll, inputsOf } from "../ir/liveness.js";
import { sliced, stepsNeeded } from "../ir/passes/dead-steps.js";
import { set, type Choose, type Game, type Program, type Step } from "../ir/program.js";
import { withBlocks } from "../ir/steps.js";
import { isList, toFloat, type List } from "../ir/values.js";
import { allSteps } from "../ir/walk.js";
import { componentsOf } from "../math/graph.js";
import { fault, OddsError } from "../source/fault.js";
import { thousands } from "../source/words.js";
import { BestPlay, Unsolvable } from "./best-play.js";
import type { Play } from "./play.js";
import { Explorer, type Limits } from "./explorer.js";
import { whyUnsolvable } from "./faults.js";
import { chanceOf, NOBODY } from "./graph.js";
import { GameMachine, hasChoice } from "./machine.js";
import { surelyOver } from "./size.js";

/** At an effort of 1. Whatever the effort, the positions must fit in so many bytes. */
const [POSITIONS, RUNS, BYTES, MOST_BYTES] = [1_000_000, 12_000_000, 250e6, 1400e6];
/** A game is tested for a cut-off when it has this many positions, and at each tenfold. */
const FIRST_LOOK = 10_000;
const NEGLIGIBLE = 1e-15;

export const hasChoices = ({ game, steps }: Program): boolean => game !== undefined && steps.some(hasChoice);

/** The chance of some one path past the edge of a search, which mostly shows in one pass that it cannot be cut off there. */
function likeliestWayOut(explorer: Explorer): number {
  const { graph } = explorer;
  const { size, first, target, owner } = graph;
  const chances = new Float64Array(size).fill(1, 1, 2);
  let most = 0;
  for (let node = 1; node < size; node++) {
    if (explorer.isOpen(node)) most = Math.max(most, chances[node]!);
    for (let move = first[node]!; move < first[node + 1]!; move++) {
      const chance = chances[node]! * (owner[node] === NOBODY ? chanceOf(graph, node, move) : 1);
      if (chance > chances[target[move]!]!) chances[target[move]!] = chance;
    }
  }
  return most;
}

export class Search {
  readonly explorer: Explorer;
  /** Where the search was cut off: the greatest chance of passing its edge from each position. */
  readonly pastEdge?: Float64Array;
  protected readonly budget: Budget;
  protected readonly first: Choose;
  protected readonly limits: Limits;
  protected sizeAtLeast = 0;

  /** The program must have a choice in it. */
  constructor(
    readonly program: Program,
    protected readonly effort: number,
  ) {
    this.first = allSteps(program.steps).find((step) => step.do === "choose")!;
    this.budget = this.freshBudget();
    this.limits = { positions: POSITIONS * effort, runs: RUNS * effort, bytes: Math.min(MOST_BYTES, BYTES * effort) };
    this.explorer = new Explorer(new GameMachine(program, this.game, this.budget, this.first.span), this.limits);
    this.pastEdge = this.guarded(() => this.explore(this.explorer));
  }

  get game(): Game {
    return this.program.game!;
  }

  goalUnder(play: Play, player: number): number {
    return this.game.players[player]!.sign * play.values[play.graph.players + player]! + 0;
  }

  /** What a player's running totals have earned towards the goal, for some slots that stand at a choice. */
  protected banked({ slot: choice }: Choose, player: number, slots: List): number {
    return [...this.explorer.machine.weights.get(choice)!].reduce(
      (sum, [slot, weights]) => sum + toFloat(weights[player]!) * toFloat(slots[slot] ?? 0),
      0,
    );
  }

  /** The odds of each tally that can be read off the positions after the last choice. One never reached has no visits. */
  protected talliesAtEnd(visitsTo: (node: number) => number | undefined): (ExactTally | null)[] {
    const { explorer } = this;
    const { stops, tail, slots, interpreter } = explorer.machine;
    const place = stops.findIndex((stop) => stop?.kind === "last");
    const lasts: number[] = [];
    for (let node = 2; node < explorer.size; node++)
      if (explorer.place[node] === place && visitsTo(node) !== undefined) lasts.push(node);
    const found = this.program.tallies.map((): ExactTally | null => null);
    for (const record of allSteps(tail).filter((step) => step.do === "record")) {
      const steps = sliced(tail, stepsNeeded(tail, new Set([record])));
      const known = (slot: number): boolean =>
        stops[place]!.live.includes(slot) && !(isList(slots[slot]!) && !explorer.machine.ordered.has(slot));
      if (effectsOfAll(steps).chance || ![...inputsOf(steps)].every(known)) continue;
      const seen = new Gathered(FLOATS);
      const out = slots.length;
      const keep = (block: readonly Step[]): Step[] =>
        block.map((step) => (step.do === "record" ? set(out, step.value) : withBlocks(step, keep)));
      const run = interpreter.sequence(keep(steps));
      for (const node of lasts) {
        explorer.load(node);
        interpreter.begin();
        run(slots);
        if (slots.length > out) seen.add(slots.pop()!, Math.max(visitsTo(node)!, Number.MIN_VALUE));
      }
      const { values, weights } = seen;
      const unresolved = values.length > 0 && (explorer.cutOff || !explorer.finished) ? 1e-14 : 0;
      found[record.tally] = tallyOf(FLOATS, { values, weights, total: 1, unresolved });
    }
    return found;
  }

  protected freshBudget(): Budget {
    return new Budget(FULL_BUDGET * this.effort);
  }

  /** A game with no end of positions, as when a stake may grow for ever, is cut off where no play at all is likely to get. */
  protected explore(explorer: Explorer): Float64Array | undefined {
    const most = this.limits.positions;
    for (let look = FIRST_LOOK; ; look = look < 10 * FIRST_LOOK ? 10 * look : most) {
      explorer.explore(Math.min(look, most));
      if (explorer.finished) return undefined;
      if (look === FIRST_LOOK && explorer === this.explorer && explorer.size < most && this.isHuge()) {
        this.sizeAtLeast = most;
        throw new TooLarge();
      }
      const pastEdge = likeliestWayOut(explorer) < NEGLIGIBLE ? this.chancesPastEdge(explorer) : undefined;
      if (pastEdge && pastEdge[1]! < NEGLIGIBLE) return pastEdge;
      if (explorer.exceeds()) throw new TooLarge();
    }
  }

  private chancesPastEdge(explorer: Explorer): Float64Array {
    const whole = explorer.graph;
    const graph = {
      ...whole,
      players: 1,
      owner: whole.owner.subarray(0, whole.size).map((owner) => Math.min(owner, 0)),
      gain: new Int32Array(whole.first[whole.size]!),
      gains: new Float64Array(1),
    };
    const ends = (node: number): number => Number(explorer.isOpen(node));
    return new BestPlay(graph, componentsOf(graph), this.freshBudget(), { ends }).values;
  }

  private isHuge(): boolean {
    try {
      return surelyOver(this.limits, new GameMachine(this.program, this.game, this.freshBudget(), this.first.span));
    } catch (error) {
      // The whole search meets these in its own order, if it gets so far.
      if (error instanceof TooLarge || error instanceof OddsError) return false;
      throw error;
    }
  }

  protected guarded<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (error instanceof Unsolvable) throw whyUnsolvable(error, this.explorer, this.program, this.first);
      if (!(error instanceof TooLarge)) throw error;
      const { size, bytes } = this.explorer;
      const raise = bytes >= MOST_BYTES ? " More --effort will not help, as they fill the memory that is allowed." : "";
      throw fault(
        this.first.span,
        `This game is too large to solve: it has ${this.explorer.finished ? "" : "more than "}${thousands(Math.max(size, this.sizeAtLeast))} positions.${raise}`,
        `Shrink it, ${raise ? "" : `raise --effort above ${this.effort}, `}or write the choice as a rule.`,
        "needs practice",
      );
    }
  }
}
