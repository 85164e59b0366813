// Turns lowering's veils into `show` steps, so that what a player knows is just what it has been shown. On the way it
// refuses a secret that leaks.
//
//   secret                          %1 = roll face 1 d 3
//     %1 = roll face 1 d 3          %2 = roll face 1 d 6
//   %2 = roll face 1 d 6     →      show %2 to 1 1 1
//   demand %2 of 1 1 1
import { effectsOf, effectsOfAll, NOTHING_AHEAD } from "../../ir/liveness.js";
import { withoutDead } from "../../ir/passes/dead-steps.js";
import {
  constant,
  EMPTY,
  grouped,
  inSlot,
  ONE,
  pick,
  set,
  SIGHT,
  ZERO,
  type Choose,
  type Game,
  type Program,
  type Secret,
  type Shape,
  type Show,
  type Step,
  type StepOf,
  type Term,
} from "../../ir/program.js";
import { inPlainSight } from "../../ir/rewrite.js";
import { isChance, termsOf, withBlocks } from "../../ir/steps.js";
import { allSteps, slotsRead } from "../../ir/walk.js";
import { fault } from "../../source/fault.js";
import type { Span } from "../../source/span.js";
import { fold } from "../../source/words.js";
import { allOf, anyOf, not } from "./flags.js";
import { ALL, both, knowersOf, OPEN, Standing } from "./knowers.js";
import { Knowledge, oddsOf, opensAtEnd, slotsShown, type Situation } from "./knowledge.js";
import { leakedAt, leakText, markBeforeChoices, WANTED } from "./leaks.js";
import { Shadows } from "./shadows.js";

/** A bit for each player and one for the table must fit a 32-bit number. */
const MOST_PLAYERS = 30;

export interface Unveiling {
  /** For a program that `play` tells: the slot that speech goes in, and the player whose seat is taken. */
  readonly speech?: number;
  readonly seat?: number;
  readonly exposed?: number;
}

export const hasSecrets = (steps: readonly Step[]): boolean =>
  allSteps(steps).some((step) => step.do === "block" && (step.veil?.is === "secret" || step.veil?.is === "at once"));

const isEvent = (step: Step): boolean =>
  step.do === "choose" || step.do === "show" || (step.do === "block" && !!step.veil);
const isPath = (name: string): boolean => /^[\p{L}\p{N}_.]+(?:\[.*\][\p{L}\p{N}_.]*)?$/u.test(name);
const rootOf = (name: string): string => fold(name.split(/[.[]/)[0]!);

class Unveiler {
  readonly shapes: Shape[];
  private readonly knowledge: Knowledge;
  /** For each player, and last for the table. */
  private readonly shadows: readonly Shadows[];
  private readonly beforeChoice = new Set<Step>();
  private readonly span: Span;
  private readonly kept: Secret[] = [];
  private readonly listings: Map<number, number>[] = [];
  private readonly revealed = new Set<string>();
  /** The slots that open dice set, and those that are read in secret. */
  private readonly rolled = new Set<number>();
  private readonly confided = new Set<number>();
  /** Whether anything is hidden for longer than one statement. */
  private keepsSecrets = false;
  /** Among choices that are made at once, the list of what is waiting to be shown. */
  private waiting = -1;
  private lastId: number;

  constructor(
    private readonly program: Program,
    private readonly game: Game,
    private readonly how: Unveiling,
    private readonly rules: readonly Span[],
  ) {
    const all = allSteps(program.steps);
    this.shapes = [...program.slots];
    this.span = game.players[0]!.span;
    this.knowledge = new Knowledge(program.steps, game, how.exposed);
    this.shadows = [...game.players.keys(), this.knowledge.table].map(
      (viewer) => new Shadows(this.knowledge, viewer, this.shapes, this.span),
    );
    this.lastId = all.reduce((most, step) => (step.do === "show" ? Math.max(most, step.id) : most), 0);
    markBeforeChoices(program.steps, this.beforeChoice);
    for (const step of all) {
      const situation = this.knowledge.situations.get(step);
      this.keepsSecrets ||= situation?.is === "secret";
      const terms = step.do === "choose" ? [step.options] : termsOf(step);
      if (situation?.is === "secret" || situation?.atOnce) slotsRead(terms, this.confided);
    }
  }

  get secrets(): Secret[] {
    return this.kept.map((secret) =>
      secret.shown === "never" && this.revealed.has(rootOf(secret.name)) ? { ...secret, shown: "revealed" } : secret,
    );
  }

  steps(): readonly Step[] {
    const body = this.block(this.program.steps);
    const shadowed = new Set(this.shadows.flatMap(({ slots }) => [...slots]));
    const spare = (step: Step): boolean => step.do === "set" && shadowed.has(step.slot);
    const { steps } = withoutDead([...this.shadows.flatMap(({ start }) => start), ...body], NOTHING_AHEAD, spare);
    // What one player knows may itself be a secret from another.
    for (const slot of effectsOfAll(steps).writes)
      if (shadowed.has(slot)) for (const listing of this.listings) listing.set(slot, 0);
    return steps;
  }

  /** Dice that follow one another are thrown as one, and then shown as one. */
  private block(steps: readonly Step[]): Step[] {
    const done: Step[] = [];
    let run: Step[] = [];
    const close = (): void => {
      const [body, last] = [run.flatMap((step) => this.step(step, true)), run.at(-1)];
      const { chance, writes } = effectsOfAll(run);
      const situation = last && this.knowledge.situations.get(last)!;
      done.push(...(chance && body.length > 1 ? [grouped(body)] : body));
      if (chance && situation!.is === "open") {
        for (const slot of writes) this.rolled.add(slot);
        done.push(this.dice([], [...writes], situation!.audience, situation!.after));
      }
      run = [];
    };
    for (const step of steps) {
      if (!this.knowledge.situations.has(step)) continue;
      if (this.isOneThrow(step)) run.push(step);
      else {
        close();
        done.push(...this.step(step, false));
      }
    }
    close();
    return done;
  }

  /** Whether all that a step does is seen by the same players, and is plain from the slots that it leaves. */
  private isOneThrow(step: Step): boolean {
    const { is, after } = this.knowledge.situations.get(step)!;
    const { tableBit, situations } = this.knowledge;
    const isPlain = (inner: Step): boolean => {
      const before = situations.get(inner)?.before;
      if (inner.do === "show" && inner.why === "demand" && before)
        return (before.ofAll(inner.values).must & tableBit) !== 0;
      if (isEvent(inner) || inner.do === "consult" || inner.do === "record") return false;
      if (is !== "open" || !before) return true;
      const hiddenBag = inner.do === "draw" && before.at(inner.bag) !== OPEN;
      return !hiddenBag && (both(before.ofAll(termsOf(inner)), before.path).must & tableBit) !== 0;
    };
    const { escapes, writes } = effectsOf(step);
    const settled = is !== "open" || [...writes].every((slot) => after.at(slot).must & tableBit);
    return this.beforeChoice.has(step) && escapes.size === 0 && settled && allSteps([step]).every(isPlain);
  }

  private step(step: Step, inRun: boolean): Step[] {
    const situation = this.knowledge.situations.get(step);
    if (!situation) return [];
    const around = this.shadows.map((shadows) => shadows.around(step, situation));
    return [
      ...around.flatMap(([opening]) => opening),
      ...this.checks(step, situation),
      ...this.curtain(step, situation),
      ...this.shadows.flatMap((shadows) => shadows.before(step, situation)),
      ...this.itself(step, situation, inRun),
      ...around.flatMap(([, closing]) => closing),
    ];
  }

  private itself(step: Step, situation: Situation, inRun: boolean): Step[] {
    if (step.do === "show") return step.why === "demand" ? [] : this.show(step, situation);
    if (step.do === "choose") return [this.choice(step, situation)];
    if (step.do === "block" && step.veil)
      return opensAtEnd(step, situation) ? this.atOnce(step, situation) : this.block(step.body);
    const inner = (block: readonly Step[]): Step[] =>
      inRun ? block.flatMap((each) => this.step(each, true)) : this.block(block);
    if (inRun || !("slot" in step) || !isChance(step) || situation.is !== "open") return [withBlocks(step, inner)];
    if (!this.knowledge.isSeen(step, situation) || !this.beforeChoice.has(step)) return [step];
    // This may tell of a secret, as a card does of the deck, so it is shown though nothing may go on to read it.
    const shown = this.dice([inSlot(step.slot)], undefined, situation.audience, situation.after);
    const named = {
      name: this.game.names.get(step.slot)?.name ?? "drawn",
      display: this.game.names.get(step.slot)?.display ?? {},
    };
    return [step, { ...shown, ...named }, ...this.noted(shown, situation)];
  }

  private dice(values: Term[], fresh: number[] | undefined, to: readonly Term[], after: Standing): Show {
    const { span } = this;
    return {
      do: "show",
      id: ++this.lastId,
      why: "dice",
      name: "",
      display: {},
      values,
      fresh,
      to,
      secrets: this.knownTo(after),
      span,
    };
  }

  private knownTo({ slots }: Standing): Map<number, number> {
    this.listings.push(new Map([...slots].map(([slot, { must }]) => [slot, must])));
    return this.listings.at(-1)!;
  }

  private show(step: Show, situation: Situation): Step[] {
    const { before, after } = situation;
    const { why, name, span, display, values } = step;
    const to = this.knowledge.audienceOf(step, situation);
    const known = values.flatMap(slotsShown).reduce((all, slot) => both(all, after.at(slot)), OPEN);
    const among = (bits: number): number[] => [...this.game.players.keys()].filter((player) => (bits >> player) & 1);
    const secret = { name, knownTo: among(known.may), sure: among(known.must), span };
    if (why === "secret" && known !== OPEN) this.kept.push({ ...secret, shown: "never" });
    if (why === "choice" && situation.atOnce && situation.is === "open")
      this.kept.push({ ...secret, shown: "at once" });
    if (why === "reveal" && isPath(name))
      this.revealed.add(rootOf(name)).add(rootOf(before.ofAll(values).source?.name ?? ""));
    const [{ speech }, steps] = [this.how, [] as Step[]];
    if (speech !== undefined && (why === "reveal" || why === "secret"))
      steps.push({
        ...set(speech, { op: "list", args: [...values, ...this.knowersAfter(step, before)], span }),
        tell: { name: step.told ?? name, display, span, shown: true },
      });
    if (!this.beforeChoice.has(step)) return steps;
    if (knowersOf(to).may !== 0) steps.push({ ...step, to, secrets: this.knownTo(after) });
    return knowersOf(step.to).must & this.knowledge.tableBit ? [...steps, ...this.noted(step, situation)] : steps;
  }

  /** Those whom a `show` lists, and the players who know its values already. A seat is told only what the rules make plain. */
  private knowersAfter({ to, values, span }: Show, before: Standing): Term[] {
    const { must } = both(before.ofAll(values), before.path);
    return to.map((flag, viewer) => {
      if (viewer === this.knowledge.table) return flag;
      const plainly = constant((must >> viewer) & 1);
      return anyOf([flag, this.how.seat === undefined ? this.shadows[viewer]!.knows(values, before) : plainly], span);
    });
  }

  private noted({ values, span }: Show, { atOnce }: Situation): Step[] {
    const listed = (value: Term): Term =>
      value.op === "slot" && this.shapes[value.slot] === "bag" ? { op: "tokens", args: [value], span } : value;
    return atOnce ? values.map((value) => ({ do: "append", slot: this.waiting, value: listed(value) })) : [];
  }

  private atOnce(block: StepOf<"block">, { after, audience }: Situation): Step[] {
    const waiting = (this.waiting = this.shapes.push("list") - 1);
    const steps = [set(waiting, EMPTY), ...this.block(block.body)];
    this.waiting = -1;
    const { speech, seat } = this.how;
    if (seat !== undefined) steps.push(this.drawn(speech!, constant(SIGHT.released)));
    if (!this.beforeChoice.has(block)) return steps;
    const fresh = [...effectsOf(block).writes].filter((slot) => after.at(slot) === OPEN);
    return [...steps, { ...this.dice([inSlot(waiting)], fresh, audience, after), name: "chosen at once" }];
  }

  private choice(step: Choose, { before, audience }: Situation): Choose {
    const secrets = this.knownTo(before);
    if (this.waiting >= 0) secrets.set(this.waiting, 0);
    if (knowersOf(audience).must !== ALL) secrets.set(step.slot, 0);
    // A name that can tell nothing of a secret would only make like positions look unlike.
    const telling = [...slotsRead(step.views ?? [])].filter(
      (slot) => (this.keepsSecrets && !this.rolled.has(slot)) || this.confided.has(slot),
    );
    const views = telling.flatMap((slot): Term[] => {
      const sights = this.shadows.slice(0, -1).map((shadows) => shadows.sightOf(inSlot(slot), before));
      const [known, except] = (["known", "except"] as const).map((part) =>
        this.ofPlayer(
          step.player,
          sights.map((sight) => sight[part]),
        ),
      ) as [Term, Term];
      if (known.op === "value" && except.op === "value") return known.value === 1 ? [inSlot(slot)] : [];
      return [{ op: "masked", args: [inSlot(slot), known, except], span: step.span }];
    });
    return { ...step, secrets, views };
  }

  private ofPlayer(player: Term, terms: readonly Term[]): Term {
    if (player.op === "value") return terms[player.value as number]!;
    if (terms.every((term) => term === terms[0])) return terms[0]!;
    return terms.reduce((others, term, at) =>
      pick({ op: "==", args: [player, constant(at)], span: this.span }, term, others),
    );
  }

  /** Refuses a leak, or has the trial look out for one where that hangs on how it goes. */
  private checks(step: Step, situation: Situation): Step[] {
    if (!this.beforeChoice.has(step)) return [];
    const { table } = this.knowledge;
    const open = this.shadows.map((_, viewer) => constant(Number(viewer === table)));
    if (step.do === "show") {
      const to = knowersOf(step.to).must === ALL ? open : step.to;
      const demanded = (values: readonly Term[], wanted: string): Step[] =>
        this.demanded(values, to, wanted, step.span, situation.before);
      if (step.why !== "demand") return demanded([], WANTED.shown);
      // A choice that comes up by a secret is at fault whatever its options are, so that is looked at first.
      return [...(step.name === WANTED.options ? demanded([], WANTED.asked) : []), ...demanded(step.values, step.name)];
    }
    const inOpen = situation.is === "open" && !situation.aside && isChance(step) && step.do !== "choose";
    return inOpen && "span" in step ? this.demanded(oddsOf(step), open, WANTED.roll, step.span, situation.before) : [];
  }

  private demanded(
    values: readonly Term[],
    to: readonly Term[],
    wanted: string,
    span: Span,
    standing: Standing,
  ): Step[] {
    const [known, needed] = [both(standing.ofAll(values), standing.path), knowersOf(to)];
    if ((needed.may & ~known.must) === 0) return [];
    const player = this.game.players.find((_, at) => (needed.must >> at) & ~(known.must >> at) & 1)?.name;
    const refusal = leakText(wanted, known.source && leakedAt(span, known.source, this.rules), player);
    const isOpen = (needed.must & this.knowledge.tableBit) !== 0;
    if (needed.must & ~known.may || !(needed.may & known.may) || (isOpen && !known.itemised))
      throw fault(span, ...refusal);
    const safe = to.map((flag, viewer) =>
      anyOf([not(flag, span), this.shadows[viewer]!.knows(values, standing)], span),
    );
    const slot = this.shapes.push("single") - 1;
    // The solver keeps every step that a `show` reads, even one that nobody sees.
    const unseen = this.dice(
      [inSlot(slot)],
      undefined,
      to.map(() => ZERO),
      standing,
    );
    return [set(slot, { op: "sure", args: [allOf(safe, span), ZERO], refusal, span }), unseen];
  }

  /** With a seat taken, says before each step that is told whether that player sees it. */
  private curtain(step: Step, situation: Situation): Step[] {
    const { speech, seat } = this.how;
    const isTold = isChance(step)
      ? step.do !== "consult"
      : step.do === "set"
        ? step.tell
        : step.do === "show" && step.why !== "demand";
    if (seat === undefined || !isTold) return [];
    const sees = (viewer: number): Term => {
      const shadows = this.shadows[viewer]!;
      if (step.do === "show") return this.knowledge.audienceOf(step, situation)[viewer]!;
      if (step.do === "choose" || (step.do === "set" && step.tell?.chosen)) return this.seesChoice(step, viewer);
      if (step.do === "set") return shadows.knows([step.value], situation.before);
      return situation.is === "open" && this.knowledge.isSeen(step, situation) ? situation.audience[viewer]! : ZERO;
    };
    const over = situation.is === "open" && !situation.atOnce && !this.beforeChoice.has(step) && step.do !== "show";
    const later = pick(
      situation.atOnce ? sees(this.knowledge.table) : ZERO,
      constant(SIGHT.withheld),
      constant(SIGHT.hidden),
    );
    return [this.drawn(speech!, pick(over ? ONE : sees(seat), constant(SIGHT.seen), later))];
  }

  /** A choice is seen by whoever is shown its option. */
  private seesChoice(step: Choose | StepOf<"set">, viewer: number): Term {
    const span = step.do === "choose" ? step.span : step.tell!.span;
    const all = allSteps(this.program.steps);
    const shown = all
      .slice(all.indexOf(step))
      .find((later) => later.do === "show" && later.why === "choice" && later.span === span) as Show;
    return this.knowledge.audienceOf(shown, this.knowledge.situations.get(shown)!)[viewer]!;
  }

  private drawn(speech: number, sight: Term): Step {
    const { span } = this;
    return {
      ...set(speech, { op: "list", args: [sight], span }),
      tell: { name: "", display: {}, span, curtain: true },
    };
  }
}

/**
 * The program must have players, and its records must have been split, so that each field has its own secrecy.
 * `rules` are the places that have names of their own.
 */
export function unveiled(program: Program, how: Unveiling, rules: readonly Span[]): Program {
  const game = program.game!;
  if (game.players.length > MOST_PLAYERS)
    throw fault(game.players.at(-1)!.span, `A game with secrets can have ${MOST_PLAYERS} players at most.`);
  const unveiler = new Unveiler(program, game, how, rules);
  const steps = unveiler.steps();
  const chooses = allSteps(steps).some((step) => step.do === "choose");
  return {
    ...program,
    steps: chooses ? steps : inPlainSight(steps),
    slots: unveiler.shapes,
    game: { ...game, secrets: unveiler.secrets },
  };
}
