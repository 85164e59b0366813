// Who knows a value can hang on how the trial goes: `reveal` may stand under an `if`, and `hands[turn]` is one player's or
// another's. For such slots the program keeps count as it runs, in shadow slots (dynamic taint tracking). Those that
// nothing goes on to read are dropped again.
import { effectsOf } from "../../ir/liveness.js";
import {
  constant,
  EMPTY,
  inSlot,
  ONE,
  pick,
  set,
  ZERO,
  type Operation,
  type Shape,
  type Step,
  type Term,
} from "../../ir/program.js";
import { stepsInside } from "../../ir/steps.js";
import { allSteps } from "../../ir/walk.js";
import type { Span } from "../../source/span.js";
import { allOf, anyOf, not } from "./flags.js";
import { ALL, OPEN, Standing, type Knowers } from "./knowers.js";
import { Knowledge, oddsOf, slotsShown, type Situation } from "./knowledge.js";

/** What one viewer knows of a value: all of it or none of it, `except` for the items in a list of places. */
interface Sight {
  readonly known: Term;
  readonly except: Term;
}

const isNone = (except: Term): boolean => except.op === "value";

export class Shadows {
  /** Every slot that is kept here. */
  readonly slots = new Set<number>();
  private readonly kept = new Map<string, number>();
  private readonly opening: Step[] = [];
  /** The slots that are ever less than open, and whether by item. */
  private readonly hidden = new Map<number, boolean>();

  /** A viewer is a player or the table. */
  constructor(
    private readonly knowledge: Knowledge,
    private readonly viewer: number,
    private readonly shapes: Shape[],
    private readonly span: Span,
  ) {
    for (const standing of new Set([...knowledge.situations.values()].map(({ after }) => after.slots)))
      for (const [slot, { itemised }] of standing)
        this.hidden.set(slot, this.hidden.get(slot) === true || (itemised && shapes[slot] === "list"));
  }

  /** The steps that start every shadow off. Ask for them last. */
  get start(): readonly Step[] {
    return this.opening;
  }

  /** Whether the viewer knows all of some values, and that the trial has come this way. */
  knows(terms: readonly Term[], standing: Standing): Term {
    return allOf([this.knowsPath(standing), ...terms.map((term) => this.whole(term, standing))], this.span);
  }

  sightOf(term: Term, standing: Standing): Sight {
    const settled = this.settled(standing.of(term));
    if (settled || term.op === "value") return { known: settled ?? ONE, except: EMPTY };
    if (term.op === "slot") return this.sightAt(term.slot);
    const [a, b, c] = term.args as [Term, Term, Term];
    const whole = (part: Term): Term => this.whole(part, standing);
    if (term.op === "pick") {
      const [yes, no] = [this.sightOf(b, standing), this.sightOf(c, standing)];
      const except = isNone(yes.except) && isNone(no.except) ? EMPTY : pick(a, yes.except, no.except);
      return this.only(whole(a), { known: pick(a, yes.known, no.known), except });
    }
    if (term.op === "withItem") return this.only(whole(b), this.withItem(this.sightOf(a, standing), b, whole(c)));
    if (term.op === "list")
      return term.args.reduce<Sight>((list, item, at) => this.withItem(list, constant(at + 1), whole(item)), {
        known: ONE,
        except: EMPTY,
      });
    if (term.op !== "item") return { known: allOf(term.args.map(whole), this.span), except: EMPTY };
    const { known, except } = this.sightOf(a, standing);
    const item = isNone(except) ? known : this.apply("!=", known, this.apply("in", b, except));
    return { known: allOf([whole(b), item], this.span), except: EMPTY };
  }

  /** The steps that bring the shadows up to date. They go before the step itself, which may change what they read. */
  before(step: Step, situation: Situation): Step[] {
    const { before: standing, audience } = situation;
    if (step.do === "set") return this.written(step.slot, this.sightOf(step.value, standing));
    if (step.do === "append") {
      const list = inSlot(step.slot);
      const place = this.apply("+", this.apply("len", list), ONE);
      const longer = this.withItem(this.sightOf(list, standing), place, this.whole(step.value, standing));
      return this.written(step.slot, this.only(this.whole(this.apply("len", list), standing), longer));
    }
    if (step.do === "if" && standing.of(step.test) !== OPEN)
      return [set(this.slot("path", ONE), this.knows([step.test], standing))];
    if (step.do === "show" && step.why !== "demand") {
      const sees = this.knowledge.audienceOf(step, situation)[this.viewer]!;
      return step.values.flatMap(slotsShown).flatMap((slot) => {
        const { known, except } = this.sightOf(inSlot(slot), standing);
        const rest = isNone(except) ? EMPTY : pick(sees, EMPTY, except);
        return this.written(slot, { known: anyOf([sees, known], this.span), except: rest });
      });
    }
    if (!("slot" in step)) return [];
    const sees = this.knowledge.isSeen(step, situation) ? audience[this.viewer]! : ZERO;
    const odds = situation.is === "habit" ? this.knows(oddsOf(step), standing) : ONE;
    return [
      ...this.written(step.slot, { known: allOf([sees, odds], this.span), except: EMPTY }),
      ...(step.do === "draw" ? this.written(step.bag, this.only(sees, this.sightOf(inSlot(step.bag), standing))) : []),
    ];
  }

  /** The steps to go before and after a test, block or loop, where its paths meet again. */
  around(step: Step, { before, after }: Situation): [opening: Step[], closing: Step[]] {
    if (stepsInside(step).length === 0 || !this.knowledge.staysWithin(step)) return [[], []];
    const written = [...effectsOf(step).writes].filter((slot) => this.hidden.has(slot));
    const opened = written
      .filter((slot) => after.at(slot) === OPEN)
      .flatMap((slot) => this.written(slot, { known: ONE, except: EMPTY }));
    const tested = allSteps([step]).some(
      (inner) => inner.do === "if" && (this.knowledge.situations.get(inner)?.before.of(inner.test) ?? OPEN) !== OPEN,
    );
    if (!tested) return [[], opened];
    const [path, saved] = [this.slot("path", ONE), this.slot(`path ${this.kept.size}`, ONE)];
    const narrowed = written.flatMap((slot) => this.written(slot, this.only(inSlot(path), this.sightAt(slot))));
    return [[set(saved, this.knowsPath(before))], [...narrowed, ...opened, set(path, inSlot(saved))]];
  }

  private settled({ must, may }: Knowers): Term | undefined {
    return (must >> this.viewer) & 1 ? ONE : (may >> this.viewer) & 1 ? undefined : ZERO;
  }

  private knowsPath({ path }: Standing): Term {
    return this.settled(path) ?? inSlot(this.slot("path", ONE));
  }

  private whole(term: Term, standing: Standing): Term {
    const { known, except } = this.sightOf(term, standing);
    if (isNone(except)) return known;
    // Where the list is not known, the exceptions may yet cover all of it.
    const covered = pick(known, ZERO, standing.of(term).size === ALL ? this.apply("len", term) : constant(-1));
    return this.apply("==", this.apply("len", except), covered);
  }

  private sightAt(slot: number): Sight {
    const except = this.hidden.get(slot) ? inSlot(this.slot(`except ${slot}`, EMPTY)) : EMPTY;
    return { known: inSlot(this.slot(`known ${slot}`, ONE)), except };
  }

  /** A sight for one who knows something else too, and otherwise none. */
  private only(test: Term, { known, except }: Sight): Sight {
    return { known: pick(test, known, ZERO), except: isNone(except) ? EMPTY : pick(test, except, EMPTY) };
  }

  private withItem({ known, except }: Sight, place: Term, item: Term): Sight {
    const one = this.apply("list", place);
    const others = this.apply("without", except, one);
    return { known, except: pick(this.apply("==", known, item), others, this.apply("join", others, one)) };
  }

  private written(slot: number, { known, except }: Sight): Step[] {
    if (!this.hidden.has(slot)) return [];
    const own = this.slot(`known ${slot}`, ONE);
    if (!this.hidden.get(slot))
      return [set(own, isNone(except) ? known : allOf([known, not(this.apply("len", except), this.span)], this.span))];
    // Each of the two may be worked out from the other as it was.
    const spare = this.slot("spare", ONE);
    return [set(spare, known), set(this.slot(`except ${slot}`, EMPTY), except), set(own, inSlot(spare))];
  }

  private slot(key: string, start: Term): number {
    if (!this.kept.has(key)) {
      const slot = this.shapes.push(start === EMPTY ? "list" : "single") - 1;
      this.kept.set(key, slot);
      this.slots.add(slot);
      this.opening.push(set(slot, start));
    }
    return this.kept.get(key)!;
  }

  private apply(op: Operation, ...args: Term[]): Term {
    return { op, args, span: this.span };
  }
}
