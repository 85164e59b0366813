// Best play: find a game's positions, solve them backward, and put the policy in the place of each choice.
import { Budget, FULL_BUDGET, TooLarge } from "../exact/budget.js";
import { Gathered } from "../exact/dice/die.js";
import { FLOATS } from "../exact/states/weights.js";
import { tallyOf, type ExactTally } from "../exact/tally.js";
import { effectsOfAll, inputsOf } from "../ir/liveness.js";
import { sliced, stepsNeeded } from "../ir/passes/dead-steps.js";
import type { Advice } from "../ir/policy.js";
import { set, type Choose, type Game, type Program, type Step } from "../ir/program.js";
import { withBlocks } from "../ir/steps.js";
import { isList, toFloat, type List } from "../ir/values.js";
import { allSteps } from "../ir/walk.js";
import { componentsOf } from "../math/graph.js";
import { fault, OddsError } from "../source/fault.js";
import { thousands } from "../source/words.js";
import { BestPlay, Unsolvable, type Manner } from "./best-play.js";
import { movesMade, reachedUnder, visitsUnder, type Play } from "./cycles.js";
import { Explorer } from "./explorer.js";
import { whyUnsolvable } from "./faults.js";
import { GameMachine, hasChoice } from "./machine.js";
import { withPolicy } from "./policy.js";
import { surelyOver } from "./size.js";
import { whoWouldWait } from "./waiting.js";

/** At an effort of 1. Whatever the effort, the positions must fit in so many bytes. */
const [POSITIONS, BYTES, MOST_BYTES] = [500_000, 250e6, 1400e6];
/** A game is tested for a cut-off when it has this many positions, and at each tenfold. */
const FIRST_LOOK = 10_000;
const NEGLIGIBLE = 1e-15;
/** The exact engine could give no fractions for a game this large with cycles this long, and would take far longer. */
const [MANY_POSITIONS, VERY_MANY, LONG_CYCLE] = [20_000, 100_000, 200];
/** Nor for any game in which best play has a cycle this long. */
const VERY_LONG_CYCLE = 2500;

export class Solution {
  readonly explorer: Explorer;
  readonly play: BestPlay;
  /** Where the search was cut off: the greatest chance of passing its edge from each position. */
  pastEdge?: Float64Array;
  private readonly budget: Budget;
  private readonly first: Choose;
  private readonly exactly: Manner = { exactMoves: (node) => this.explorer.exactMoves(node) };
  private sizeAtLeast = 0;
  private visitsFound?: Float64Array;
  private longestPlayed?: number;

  /** The program must have a choice in it. */
  constructor(
    readonly program: Program,
    private readonly effort: number,
  ) {
    this.first = allSteps(program.steps).find((step) => step.do === "choose")!;
    this.budget = new Budget(FULL_BUDGET * effort);
    this.explorer = new Explorer(new GameMachine(program, this.game, this.budget, this.first.span));
    this.play = this.guarded(() => {
      this.pastEdge = this.explore(this.explorer);
      const { graph } = this.explorer;
      return new BestPlay(graph, componentsOf(graph), this.budget, this.exactly);
    });
    const explored = (other: Program): Explorer => {
      const explorer = new Explorer(new GameMachine(other, this.game, this.freshBudget(), this.first.span));
      this.explore(explorer);
      return explorer;
    };
    const waiting = whoWouldWait(program, this.explorer, this.play, explored, effort);
    if (waiting) throw whyUnsolvable(new Unsolvable("stalling", waiting[1]), waiting[0], program, this.first);
  }

  get game(): Game {
    return this.program.game!;
  }

  /** Whether the solver's own odds are to be taken, where it has them, with no enumeration. */
  get large(): boolean {
    const { size } = this.explorer;
    const long = size > MANY_POSITIONS ? LONG_CYCLE : VERY_LONG_CYCLE;
    if (this.play.components.largest <= long) return false;
    return size > VERY_MANY || (this.longestPlayed ??= componentsOf(movesMade(this.play)).largest) > long;
  }

  get visits(): Float64Array {
    return (this.visitsFound ??= this.guarded(() => visitsUnder(this.play, this.freshBudget())));
  }

  /** The same game, played in another manner. */
  otherwise(manner: Manner): BestPlay {
    return this.guarded(
      () => new BestPlay(this.play.graph, this.play.components, this.freshBudget(), { ...this.exactly, ...manner }),
    );
  }

  /** An ordinary program in which the choices are made so. */
  played(play = this.play, careless?: number): Program {
    return withPolicy(this.program, this.explorer, play, careless);
  }

  goalUnder(play: Play, player: number): number {
    return this.game.players[player]!.sign * play.values[play.graph.players + player]! + 0;
  }

  /** The odds of each tally that can be read off the positions after the last choice. */
  tallies(play = this.play): (ExactTally | null)[] {
    const { explorer } = this;
    const { stops, tail, slots, interpreter } = explorer.machine;
    const place = stops.findIndex((stop) => stop?.kind === "last");
    const visits = play === this.play ? this.visits : this.guarded(() => visitsUnder(play, this.freshBudget()));
    const lasts: number[] = [];
    reachedUnder(play).forEach((reached, node) => reached && explorer.place[node] === place && lasts.push(node));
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
        if (slots.length > out) seen.add(slots.pop()!, Math.max(visits[node]!, Number.MIN_VALUE));
      }
      const { values, weights } = seen;
      const unresolved = values.length > 0 && (explorer.cutOff || !explorer.finished) ? 1e-14 : 0;
      found[record.tally] = tallyOf(FLOATS, { values, weights, total: 1, unresolved });
    }
    return found;
  }

  /** What each option is worth to its player in all, for some slots that stand at a choice. */
  advice(step: Choose, slots: List): Advice | undefined {
    const { explorer, play } = this;
    const place = explorer.machine.stops.findIndex((stop) => stop?.kind === "choice" && stop.step.slot === step.slot);
    const node = explorer.find(place, slots);
    if (node < 0 || explorer.isOpen(node)) return undefined;
    const { first, owner } = play.graph;
    const player = owner[node]!;
    const banked = [...explorer.machine.weights.get(step.slot)!].reduce(
      (sum, [slot, weights]) => sum + toFloat(weights[player]!) * toFloat(slots[slot] ?? 0),
      0,
    );
    const worths = Array.from(
      { length: first[node + 1]! - first[node]! },
      (_, at) => this.game.players[player]!.sign * (banked + play.worth(first[node]! + at, player)) + 0,
    );
    return { pick: play.picks[node]! - first[node]!, worths };
  }

  private freshBudget(): Budget {
    return new Budget(FULL_BUDGET * this.effort);
  }

  /** A game with no end of positions, as when a stake may grow for ever, is cut off where no play at all is likely to get. */
  private explore(explorer: Explorer): Float64Array | undefined {
    const [most, bytes] = [POSITIONS * this.effort, Math.min(MOST_BYTES, BYTES * this.effort)];
    for (let look = FIRST_LOOK; ; look = look < 10 * FIRST_LOOK ? 10 * look : most) {
      explorer.explore(Math.min(look, most), bytes);
      if (explorer.finished) return undefined;
      if (look === FIRST_LOOK && explorer === this.explorer && explorer.size < most && this.isHuge(most)) {
        this.sizeAtLeast = most;
        throw new TooLarge();
      }
      const whole = explorer.graph;
      const graph = {
        ...whole,
        players: 1,
        owner: whole.owner.map((owner) => Math.min(owner, 0)),
        gain: new Int32Array(explorer.moves),
        gains: new Float64Array(1),
      };
      const reckless = new BestPlay(graph, componentsOf(graph), this.freshBudget(), {
        ends: (node) => Number(explorer.isOpen(node)),
      });
      if (reckless.values[1]! < NEGLIGIBLE) return reckless.values;
      if (explorer.size >= most || explorer.bytes >= bytes) throw new TooLarge();
    }
  }

  private isHuge(most: number): boolean {
    try {
      return surelyOver(most, new GameMachine(this.program, this.game, this.freshBudget(), this.first.span));
    } catch (error) {
      // The whole search meets these in its own order, if it gets so far.
      if (error instanceof TooLarge || error instanceof OddsError) return false;
      throw error;
    }
  }

  private guarded<T>(work: () => T): T {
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

export const hasChoices = ({ game, steps }: Program): boolean => game !== undefined && steps.some(hasChoice);
