// Follows who knows each slot through a program: an information-flow analysis, forwards and to a fixed point.
import { effectsOf } from "../../ir/liveness.js";
import {
  constant,
  ONE,
  ZERO,
  type Game,
  type Show,
  type Step,
  type StepOf,
  type Term,
  type Veil,
} from "../../ir/program.js";
import { termsOf } from "../../ir/steps.js";
import { allSteps } from "../../ir/walk.js";
import { anyOf } from "./flags.js";
import { both, knowersOf, NOBODY, OPEN, Standing, together, whole, type Knowers } from "./knowers.js";

/** Who sees what happens at some place. */
export interface Setting {
  /** Who sees a roll there, as a `show` lists them. */
  readonly audience: readonly Term[];
  /** The innermost veil that has a say in that. */
  readonly is: "open" | "secret" | "habit";
  readonly aside: boolean;
  readonly atOnce: boolean;
}

export interface Situation extends Setting {
  readonly before: Standing;
  readonly after: Standing;
}

/** The slots that a shown term gives away whole. */
export function slotsShown(term: Term): number[] {
  if (term.op === "slot") return [term.slot];
  return term.op === "assemble" ? term.args.flatMap(slotsShown) : [];
}

/** The terms that decide a throw's odds. What a bag holds is left out, as an open draw may show a hidden token. */
export const oddsOf = (step: Step): readonly Term[] =>
  step.do === "draw" ? [step.count ?? ONE] : step.do === "choose" ? [] : termsOf(step);

/** Whether a step holds choices that are made at once, and then shown. */
export const opensAtEnd = (step: Step, { is, atOnce }: Setting): boolean =>
  step.do === "block" && step.veil?.is === "at once" && is === "open" && !atOnce;

export class Knowledge {
  /** None for a step that no trial can reach. */
  readonly situations = new Map<Step, Situation>();
  /** The table's place among the flags of a `show`, and its bit. */
  readonly table: number;
  readonly tableBit: number;
  private readonly exits = new Map<number, Standing | undefined>();
  /** A track may stop a trial early, which is no part of the game. */
  private readonly unobserved: ReadonlySet<number>;

  /** Whatever an `exposed` player sees, every player does. */
  constructor(
    steps: readonly Step[],
    private readonly game: Game,
    private readonly exposed?: number,
  ) {
    this.table = game.players.length;
    this.tableBit = 1 << this.table;
    this.unobserved = new Set(
      allSteps(steps).flatMap((step) => (step.do === "block" && step.observes ? step.label : [])),
    );
    const audience = [...game.players.map(() => ONE), ONE];
    this.run(steps, new Standing(), { audience, is: "open", aside: false, atOnce: false });
  }

  /** Who really sees a `show`. Among choices made at once, what is open is at first seen only by its own player. */
  audienceOf({ to, why }: Show, { atOnce, audience }: Setting): readonly Term[] {
    if (why === "demand") return to;
    return atOnce && knowersOf(to).must & this.tableBit ? audience : this.spread(to);
  }

  /** Whether a step can end only by going on to the next. */
  staysWithin(step: Step): boolean {
    return [...effectsOf(step).escapes].every((label) => this.unobserved.has(label));
  }

  /** Whether anybody sees a throw. In an output, one that hangs on a secret is as secret. */
  isSeen(step: Step, { before, aside, is }: Omit<Situation, "after">): boolean {
    if (step.do === "choose" || is === "secret") return false;
    return !aside || is === "habit" || (both(before.ofAll(oddsOf(step)), before.path).must & this.tableBit) !== 0;
  }

  private spread(flags: readonly Term[]): readonly Term[] {
    const [own, { span }] = [flags[this.exposed ?? -1], this.game.players[0]!];
    if (!own) return flags;
    return flags.map((flag, at) => (at === this.table ? flag : anyOf([flag, own], span)));
  }

  private inside(veil: Veil | undefined, outer: Setting): Setting {
    const { players } = this.game;
    const only = (player: Term, table: Term): Term[] => [
      ...players.map(({ span }, at): Term => {
        if (player.op === "value") return constant(Number(player.value === at));
        return { op: "==", args: [player, constant(at)], span };
      }),
      table,
    ];
    if (veil?.is === "secret") return { ...outer, is: "secret", audience: only(constant(-1), ZERO) };
    if (veil?.is === "habit") return { ...outer, is: "habit", audience: only(veil.player, ZERO) };
    if (veil?.is === "aside") return { ...outer, aside: true };
    if (outer.is !== "open") return outer;
    if (veil?.is === "at once" && !outer.atOnce) return { ...outer, atOnce: true, audience: only(constant(-1), ONE) };
    return veil?.is === "part" ? { ...outer, audience: this.spread(only(veil.player, ONE)) } : outer;
  }

  private run(steps: readonly Step[], start: Standing | undefined, setting: Setting): Standing | undefined {
    return steps.reduce((before, step) => {
      if (!before) return undefined;
      const after = this.step(step, before, setting);
      const earlier = this.situations.get(step);
      this.situations.set(step, {
        ...setting,
        before: before.or(earlier?.before),
        after: (after ?? before).or(earlier?.after),
      });
      return after;
    }, start);
  }

  private step(step: Step, before: Standing, setting: Setting): Standing | undefined {
    switch (step.do) {
      case "set":
        return before.with([[step.slot, before.of(step.value)]]);
      case "append": {
        const list = before.at(step.slot);
        return before.with([[step.slot, together([list, before.of(step.value)], list.size)]]);
      }
      case "roll":
      case "flip":
      case "draw":
      case "choose":
      case "consult":
        return this.thrown(step, before, setting);
      case "show":
        return step.why === "demand" ? before : this.shown(step, before, setting);
      case "record":
        return before;
      case "leave":
        this.exits.set(step.label, before.or(this.exits.get(step.label)));
        return undefined;
      case "if":
      case "block":
      case "loop":
        return this.left(step, before, this.through(step, before, setting), setting);
    }
  }

  private through(step: StepOf<"if" | "block" | "loop">, before: Standing, setting: Setting): Standing | undefined {
    if (step.do === "if") {
      const tested = before.with([], both(before.path, whole(before.of(step.test))));
      const [yes, no] = [step.yes, step.no].map((way) => this.run(way, tested, setting));
      return yes?.or(no) ?? no;
    }
    this.exits.delete(step.label);
    if (step.do === "block") {
      const end = this.run(step.body, before, this.inside(step.veil, setting));
      return end?.or(this.exits.get(step.label)) ?? this.exits.get(step.label);
    }
    for (let head = before; ;) {
      const again = head.or(this.run(step.body, head, setting));
      if (again.equals(head)) return this.exits.get(step.label);
      head = again;
    }
  }

  /** Once the paths of a test have met, what it may have set is known only to those who know which was taken. */
  private left(step: Step, before: Standing, end: Standing | undefined, setting: Setting): Standing | undefined {
    if (!end || !this.staysWithin(step)) return end;
    const opens = opensAtEnd(step, setting);
    if (end.path === before.path && !opens) return end;
    const changes = [...effectsOf(step).writes].map((slot): [number, Knowers] => {
      const knowers = both(end.at(slot), end.path);
      return [slot, opens && knowers.must & this.tableBit ? OPEN : knowers];
    });
    return end.with(changes, before.path);
  }

  private thrown(step: Extract<Step, { slot: number }>, before: Standing, setting: Setting): Standing {
    const odds = before.ofAll(oddsOf(step));
    const seers = this.isSeen(step, { ...setting, before }) ? knowersOf(setting.audience) : NOBODY;
    // A habit's dice tell its player nothing of a secret that they hang on.
    const result = setting.is === "habit" ? both(seers, odds) : { ...seers, source: odds.source };
    const counted = step.do === "draw" || (step.do === "roll" && !step.adds);
    const changes: [number, Knowers][] = [[step.slot, { ...result, size: result.size | (counted ? odds.must : 0) }]];
    if (step.do === "draw") {
      const bag = before.at(step.bag);
      changes.push([
        step.bag,
        { ...both(bag, seers), size: bag.size & odds.must, source: { name: step.subject, span: step.span } },
      ]);
    }
    return before.with(changes);
  }

  private shown(step: Show, before: Standing, setting: Setting): Standing {
    const seers = knowersOf(this.audienceOf(step, setting));
    const changes = step.values.flatMap((term): [number, Knowers][] => {
      const [sized] = term.op === "len" ? slotsShown(term.args[0]!) : [];
      if (sized !== undefined) return [[sized, { ...before.at(sized), size: before.at(sized).size | seers.must }]];
      return slotsShown(term).map((slot) => {
        const { must, may, size, itemised, source } = before.at(slot);
        const named = step.why === "secret" || step.why === "choice" ? { name: step.name, span: step.span } : source;
        return [
          slot,
          { must: must | seers.must, may: may | seers.may, size: size | seers.must, itemised, source: named },
        ];
      });
    });
    return before.with(changes);
  }
}
