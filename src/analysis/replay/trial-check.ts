// One trial of the compiled program, and then the same trial by the reference, throw for throw.
import { LAST_TURN } from "../../compile/index.js";
import { sizeOf } from "../../ir/collections.js";
import type { Display, Program, Telling } from "../../ir/program.js";
import type { List, Value } from "../../ir/values.js";
import { argsOf } from "../../ir/walk.js";
import type { Game, Luck as ReferenceLuck } from "../../reference/game.js";
import { Interpreter } from "../../reference/interpreter.js";
import { playTrial, type Played } from "../../reference/trial.js";
import { TrialRunner, type Luck } from "../../simulate/trial.js";
import { OddsError } from "../../source/fault.js";
import { placeText, startOf, type Span } from "../../source/span.js";
import { fold } from "../../source/words.js";
import type { Name } from "../../syntax/tree.js";
import type { Recorded } from "../../compile/index.js";
import type { Scenario } from "../scenario.js";
import { gameOf, matches } from "./bridge.js";
import * as reference from "../../reference/values.js";

/** A place at which two ways of playing a trial part. It is a fault in Oddsmith, never in the rules. */
export class Mismatch extends Error {
  constructor(
    readonly span: Span,
    what: string,
  ) {
    super(what);
  }
}

/** A throw, draw or choice: what it was out of, and how it came out. */
interface Event {
  readonly outOf: number;
  readonly outcome: Value;
  readonly display?: Display;
}

/** The compiler may move a throw, so each is filed under its place in the source, in the order of its turns there. */
class Log {
  /** What the luck gave, in order. */
  readonly picks: number[] = [];
  private readonly places = new Map<Span, { readonly events: Event[]; used: number }>();

  add(span: Span, event: Event): void {
    if (!this.places.has(span)) this.places.set(span, { events: [], used: 0 });
    this.places.get(span)!.events.push(event);
  }

  next(span: Span, outOf: number): Event {
    const place = this.places.get(span);
    const event = place?.events[place.used++];
    if (event?.outOf === outOf) return event;
    throw new Mismatch(span, `the reference ${event ? "has other odds" : "makes one more throw, draw or choice"} here`);
  }

  get unused(): Span | undefined {
    return [...this.places].find(([, { events, used }]) => used < events.length)?.[0];
  }
}

export class TrialCheck {
  /** The steps that the reference has taken, in all its trials. */
  steps = 0;
  private readonly game: Game;
  private readonly runner: TrialRunner;

  constructor(
    scenario: Scenario,
    private readonly program: Program,
    private readonly recorded: readonly Recorded[],
  ) {
    this.game = gameOf(scenario);
    this.runner = new TrialRunner(program);
  }

  /** Gives the values that each tally recorded. Throws NoAnswer for a trial of more than `mostSteps`. */
  play(luck: Luck, mostSteps: number): Value[][] {
    const log = new Log();
    const records = this.playProgram(this.runner, logging(luck, log), log, mostSteps);
    try {
      this.compare(log, records, mostSteps);
    } catch (error) {
      throw (error instanceof Mismatch && this.firstUnlikeAssignment(log, mostSteps)) || error;
    }
    return records;
  }

  private playProgram(
    runner: TrialRunner,
    luck: Luck,
    log: Log,
    mostSteps: number,
    told?: [Telling, Value][],
  ): Value[][] {
    const records = this.program.tallies.map((): Value[] => []);
    const { interpreter } = runner.machine;
    interpreter.mostSteps = mostSteps;
    runner.play(luck, (step, value, slots) => {
      if (step.do === "record") records[step.tally]!.push(value);
      if (step.do !== "set") return;
      if (step.tell) told?.push([step.tell, value]);
      if (!step.choice) return;
      const [options, pick] = argsOf(step.value).map((term) => interpreter.term(term)(slots as Value[]));
      log.add(step.choice, { outOf: (options as List).length, outcome: (pick as number) - 1 });
    });
    return records;
  }

  private compare(log: Log, records: readonly List[], mostSteps: number, onSet?: Interpreter["onSet"]): void {
    const { program, recorded, game } = this;
    const interpreter = new Interpreter(game, this.following(log), mostSteps);
    interpreter.onSet = onSet;
    let played: Played;
    try {
      played = playTrial(
        interpreter,
        game.main,
        recorded.filter((each) => each.kind === "measure"),
      );
    } catch (error) {
      // The compiler may regroup a sum, so it can stay within a limit that the reference passes.
      if (!(error instanceof OddsError) || error.code === "overflow") throw error;
      throw new Mismatch(
        startOf({ name: error.file!, text: "", firstLine: error.line }),
        `only the reference meets a fault: ${error.reason}`,
      );
    } finally {
      this.steps += mostSteps - interpreter.stepsLeft;
    }
    recorded.forEach((each, tally) => {
      const { name, display, span } = program.tallies[tally]!;
      const wanted = recordsOf(each, played);
      const shown = each.kind === "turns" && each.part !== "value" ? { items: [{}, display] } : display;
      if (wanted && !matches(wanted, records[tally]!, { item: shown }, program.labels))
        throw new Mismatch(span, `the reference records another value of "${name}"`);
    });
    if (log.unused) throw new Mismatch(log.unused, "the reference makes one throw, draw or choice fewer here");
  }

  private following(log: Log): ReferenceLuck {
    return {
      die: (span, sides) => log.next(span, sides).outcome as number,
      flip: (span, chance) => log.next(span, Number(chance.top) / Number(chance.bottom)).outcome === 1,
      choose: (span, _, options) => log.next(span, options.length).outcome as number,
      draw: (span, { entries }) => {
        const { outcome, display = {} } = log.next(
          span,
          entries.reduce((size, [, count]) => size + count, 0),
        );
        const kind = entries.findIndex(([token]) => matches(token, outcome, display, this.program.labels));
        if (kind < 0) throw new Mismatch(span, "the reference's bag does not hold the token that is drawn");
        return kind;
      },
    };
  }

  /** The results differ, so both play the trial again, to find where that began. A split record is told field by field. */
  private firstUnlikeAssignment({ picks }: Log, mostSteps: number): Mismatch | undefined {
    const log = new Log();
    const told: [Telling, Value][] = [];
    const set: [Span, Name, reference.Value][] = [];
    const next = (): number => picks.shift()!;
    const luck = logging({ die: next, flip: () => next() === 1, draw: next, choose: next }, log);
    const records = this.playProgram(new TrialRunner(this.program, true), luck, log, mostSteps, told);
    try {
      this.compare(log, records, mostSteps, (...assignment) => set.push(assignment));
    } catch (error) {
      if (!(error instanceof Mismatch)) throw error;
    }
    const turns = new Map<string, number>();
    for (const [{ span, name, display }, value] of told) {
      const [own, field] = fold(name).split(".");
      const key = `${placeText(span)}:${span.start} ${name}`;
      const turn = turns.set(key, (turns.get(key) ?? -1) + 1).get(key)!;
      const whole = set.filter(([at, other]) => at === span && other.key === own)[turn]?.[2];
      const part = (of: reference.Value): reference.Value =>
        reference.isList(of)
          ? of.map(part)
          : reference.isUnit(of)
            ? (reference.fieldOf(of, field!) as reference.Value)
            : of;
      const theirs = whole !== undefined && field ? part(whole) : whole;
      if (theirs !== undefined && !matches(theirs, value, field ? {} : display, this.program.labels))
        return new Mismatch(span, `the reference gives "${name}" another value`);
    }
    return undefined;
  }
}

function logging(luck: Luck, log: Log): Luck {
  const noted = <T extends number | boolean>(
    { span, mixes }: { span: Span; mixes?: true },
    outOf: number,
    outcome: T,
  ): T => {
    log.picks.push(Number(outcome));
    // The reference is told the option that a mix comes to, and not how.
    if (!mixes) log.add(span, { outOf, outcome: Number(outcome) });
    return outcome;
  };
  return {
    die: (step, dice) => noted(step, dice.sides, luck.die(step, dice)),
    flip: (step, hits, of) => noted(step, hits / of, luck.flip(step, hits, of)),
    choose: (step, options, slots) => noted(step, options.length, luck.choose(step, options, slots)),
    draw(step, bag) {
      const kind = luck.draw(step, bag);
      if (!bag.counts[kind]) throw new Mismatch(step.span, "the simulator draws a token that the bag does not hold");
      log.picks.push(kind);
      log.add(step.span, { outOf: sizeOf(bag), outcome: bag.tokens[kind]!, display: step.token });
      return kind;
    },
  };
}

/** What the reference says that one tally records in a trial. `undefined` for one that it does not follow. */
function recordsOf(recorded: Recorded, { records, tracks }: Played): reference.Value[] | undefined {
  if (recorded.kind === "ended") return undefined;
  if (recorded.kind !== "turns") return records.has(recorded) ? [records.get(recorded)!] : [];
  const turns = (tracks.get(recorded.track.name.key) ?? []).slice(0, LAST_TURN + 1).map((value, at) => [at + 1, value]);
  return recorded.part === "each" ? turns : turns.slice(-1).map((last) => (recorded.part === "last" ? last : last[1]!));
}
