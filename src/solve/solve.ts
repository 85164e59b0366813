// Best play: solve a game's positions backward, and put the policy in the place of each choice.
import { type ExactTally } from "../exact/tally.js";
import type { Advice, Advised } from "../ir/policy.js";
import { type Choose, type Program } from "../ir/program.js";
import { type List } from "../ir/values.js";
import { componentsOf } from "../math/graph.js";
import { BestPlay, Unsolvable, type Manner } from "./best-play.js";
import { visitsUnder } from "./cycles.js";
import { movesMade, reachedUnder, type Picked, type Play } from "./play.js";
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
  private readonly picked: Picked;
  private best?: BestPlay;
  private readonly exactly: Manner = { exactMoves: (node) => this.explorer.exactMoves(node) };
  /** As they stood when the search ended. */
  private readonly runs = this.explorer.machine.runs;
  private visitsFound?: Float64Array;
  private reachedFound?: Uint8Array;
  private longestPlayed?: number;

  constructor(program: Program, effort: number) {
    super(program, effort);
    const components = this.explorer.inOrder();
    const { graph, spares } = this.explorer;
    this.best = this.guarded(() => new BestPlay(graph, components, this.budget, this.exactly, spares));
    this.picked = { graph, components, picks: this.best.picks };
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

  get play(): BestPlay {
    return (this.best ??= this.otherwise({}));
  }

  /** Whether the solver's own odds are to be taken, where it has them, with no enumeration. */
  get large(): boolean {
    if (this.runs > MANY_RUNS) return true;
    const { size } = this.explorer;
    const long = size > MANY_POSITIONS ? LONG_CYCLE : VERY_LONG_CYCLE;
    if (this.picked.components.largest <= long) return false;
    return size > VERY_MANY || (this.longestPlayed ??= componentsOf(movesMade(this.picked)).largest) > long;
  }

  get visits(): Float64Array {
    return (this.visitsFound ??= this.guarded(() => visitsUnder(this.play, this.freshBudget(), this.explorer.spares)));
  }

  get reached(): Uint8Array {
    return (this.reachedFound ??= reachedUnder(this.picked));
  }

  /** The same game, played in another manner. */
  otherwise(manner: Manner): BestPlay {
    const [{ graph, components }, { spares }] = [this.picked, this.explorer];
    return this.guarded(
      () => new BestPlay(graph, components, this.freshBudget(), { ...this.exactly, ...manner }, spares),
    );
  }

  /**
   * Gives what `read` makes of the game in which one player picks at random. That is solved in the memory of best play's
   * values and visits, so any that were taken before no longer hold. They are worked out again if they are asked for.
   */
  withCareless<T>(player: number, read: (play: Play) => T): T {
    const { spares } = this.explorer;
    for (const array of [this.best?.values, this.visitsFound]) if (array) spares.give(array);
    this.best = this.visitsFound = undefined;
    // Where several are left to choose, their first picks could decide which play they settle on.
    const guess = this.game.players.length === 2 ? this.picked.picks : undefined;
    const play = this.otherwise({ careless: player, guess });
    const found = read(play);
    for (const array of [play.values, play.picks]) spares.give(array);
    return found;
  }

  /** An ordinary program in which the choices are made so. */
  played(play = this.picked, careless?: number): Program {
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
