// The choices of one told trial: the designer's where a seat is taken, and otherwise the advised ones.
import type { Advice } from "../ir/policy.js";
import type { Choose, Program, Skill } from "../ir/program.js";
import type { List } from "../ir/values.js";
import type { Played, Slip } from "../result/played.js";
import { Player } from "../simulate/play.js";
import { nameSetTo } from "../source/name-set.js";
import { placeOf, textOf, type Span } from "../source/span.js";
import { shortened } from "../source/words.js";
import type { TrialWanted } from "./play.js";
import type { Asked } from "../result/played.js";

/** Stops a trial at a choice that the designer has yet to make. */
export class Waiting extends Error {
  constructor(readonly asking: Asked) {
    super("waiting");
  }
}

const [MOST_OPTIONS_TOLD, MOST_SLIPS] = [100, 3];

export class Chooser {
  readonly player: Player;
  /** What the solver says of a choice. */
  advise?: (step: Choose, player: number, slots: List) => Advice | undefined;
  private readonly slips: Slip[] = [];
  private turns = 0;

  constructor(
    readonly program: Program,
    private readonly seat: number | undefined,
    private readonly telling: TrialWanted,
    seed: string,
    readonly worthsBy: Played["worthsBy"],
  ) {
    this.player = new Player(program, seed, telling.rolls ?? [], (step, player, options, slots) =>
      this.decide(step, player, options, this.advise?.(step, player, slots) ?? { pick: 0, worths: [] }, "best"),
    );
  }

  get dearestSlips(): Slip[] | undefined {
    return this.seat === undefined ? undefined : this.slips.toSorted((a, b) => b.cost - a.cost).slice(0, MOST_SLIPS);
  }

  /** Gives the place of the option that is taken, and tells of it. */
  decide(
    choice: Pick<Choose, "span" | "display">,
    player: number,
    values: List,
    { pick, worths, share }: Advice,
    by: Skill,
  ): number {
    const names = values.map((value) => shortened(this.player.text(value, choice.display), 400));
    const seated = player === this.seat && values.length > 1;
    const taken = seated ? this.ownPick(choice.span, names, worths) : pick;
    // Another player's options, and what it makes of them, may give away its hand.
    const open = player === this.seat || this.seat === undefined || !this.program.game!.secrets;
    const options = worths.slice(0, open ? MOST_OPTIONS_TOLD : 0).map((worth, at) => ({ option: names[at]!, worth }));
    const how = player === this.seat ? { by: "you" as const } : { by, share: open && share !== 1 ? share : undefined };
    this.player.tellChoice(choice, player, values[taken]!, { ...how, options });
    return taken;
  }

  private ownPick(span: Span, names: readonly string[], worths: readonly number[]): number {
    const { name, sign, yesno } = this.program.game!.players[this.seat!]!;
    const [taken, { line }] = [this.telling.picks?.[this.turns++], placeOf(span)];
    if (taken === undefined || names[taken] === undefined)
      throw new Waiting({
        player: name,
        file: span.source.name,
        line,
        text: textOf(span),
        sets: nameSetTo(span),
        options: names.map((option, at) => ({ option, worth: worths[at] })),
        shows: yesno ? "chance" : "number",
        wants: sign > 0 ? "most" : "least",
      });
    const best = worths.reduce((leader, worth, at) => (sign * worth > sign * worths[leader]! ? at : leader), 0);
    const cost = sign * (worths[best]! - worths[taken]!);
    if (cost > 1e-9) this.slips.push({ turn: this.turns, line, taken: names[taken], better: names[best]!, cost });
    return taken;
  }
}
