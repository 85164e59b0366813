// Best play: solve a game's positions backward, and put the policy in the place of each choice.
import { type ExactTally } from "../exact/tally.js";
import type { Advice, Advised } from "../ir/policy.js";
import { type Choose, type Program } from "../ir/program.js";
import { type List } from "../ir/values.js";
import { componentsOf } from "../math/graph.js";
import { BestPlay, Unsolvable, type Manner } from "./best-play.js";
import { movesMade, reachedUnder, visitsUnder } from "./cycles.js";
import { Explorer } from "./explorer.js";
import { whyUnsolvable } from "./faults.js";
import { GameMachine } from "./machine.js";
import { withPolicy } from "./policy.js";
import { Search } from "./search.js";
import { whoWouldWait } from "./waiting.js";

/** The exact engine could give no fractions for a game this large with cycles this long, and would take far longer. */
const [MANY_POSITIONS, VERY_MANY, LONG_CYCLE] = [20_000, 100_000, 200];
/** Nor for any game in which best play has a cycle this long. */
const VERY_LONG_CYCLE = 2500;
/** In a game with this many ways for the dice to fall, fractions would take longer than the solving and run to pages. */
const MANY_RUNS = 3_000_000;

export class Solution extends Search {
  readonly play: BestPlay;
  private readonly exactly: Manner = { exactMoves: (node) => this.explorer.exactMoves(node) };
  /** As they stood when the search ended. */
  private readonly runs = this.explorer.machine.runs;
  private visitsFound?: Float64Array;
  private reachedFound?: Uint8Array;
  private longestPlayed?: number;

  constructor(program: Program, effort: number) {
    super(program, effort);
    const components = this.explorer.inOrder();
    this.play = this.guarded(() => new BestPlay(this.explorer.graph, components, this.budget, this.exactly));
    const explored = (other: Program): Explorer => {
      const explorer = new Explorer(
        new GameMachine(other, this.game, this.freshBudget(), this.first.span),
        this.limits,
      );
      this.explore(explorer);
      return explorer;
    };
    const waiting = whoWouldWait(program, this.explorer, this.play, explored, effort);
    if (waiting) throw whyUnsolvable(new Unsolvable("stalling", waiting[1]), waiting[0], program, this.first);
  }

  /** Whether the solver's own odds are to be taken, where it has them, with no enumeration. */
  get large(): boolean {
    if (this.runs > MANY_RUNS) return true;
    const { size } = this.explorer;
    const long = size > MANY_POSITIONS ? LONG_CYCLE : VERY_LONG_CYCLE;
    if (this.play.components.largest <= long) return false;
    return size > VERY_MANY || (this.longestPlayed ??= componentsOf(movesMade(this.play)).largest) > long;
  }

  get visits(): Float64Array {
    return (this.visitsFound ??= this.guarded(() => visitsUnder(this.play, this.freshBudget())));
  }

  get reached(): Uint8Array {
    return (this.reachedFound ??= reachedUnder(this.play));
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

  tallies(play = this.play): (ExactTally | null)[] {
    const visits = play === this.play ? this.visits : this.guarded(() => visitsUnder(play, this.freshBudget()));
    const reached = play === this.play ? this.reached : reachedUnder(play);
    return this.talliesAtEnd((node) => (reached[node] ? visits[node] : undefined));
  }

  advised(): Advised {
    const program = { ...this.program, steps: [...this.explorer.machine.opening, ...this.program.steps] };
    return { program, advice: (step, _, slots) => this.advice(step, slots) };
  }

  /** What each option is worth to its player in all, for some slots that stand at a choice. */
  private advice(step: Choose, slots: List): Advice | undefined {
    const { explorer, play } = this;
    const place = explorer.machine.stops.findIndex((stop) => stop?.kind === "choice" && stop.step.slot === step.slot);
    const node = explorer.find(place, slots);
    if (node < 0 || explorer.isOpen(node)) return undefined;
    const { first, owner } = play.graph;
    const player = owner[node]!;
    const banked = this.banked(step, player, slots);
    const worths = Array.from(
      { length: first[node + 1]! - first[node]! },
      (_, at) => this.game.players[player]!.sign * (banked + play.worth(first[node]! + at, player)) + 0,
    );
    return { pick: play.picks[node]! - first[node]!, worths };
  }
}
