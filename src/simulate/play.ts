// One trial, told roll by roll.
import { withoutSpent } from "../ir/collections.js";
import type { Dice } from "../ir/dice.js";
import { Interpreter } from "../ir/interpret.js";
import {
  SIGHT,
  type Choose,
  type Display,
  type Draw,
  type Flip,
  type Program,
  type Roll,
  type Said,
  type Step,
} from "../ir/program.js";
import { writtenValue } from "../ir/shown.js";
import { isLabel, toFloat, type Bag, type List, type Value } from "../ir/values.js";
import type { PlayEvent } from "../result/played.js";
import { fault, type OddsError } from "../source/fault.js";
import { nameSetTo } from "../source/name-set.js";
import { placeOf, textOf, type Span } from "../source/span.js";
import { fold, listed, shortened } from "../source/words.js";
import { Stream } from "./stream.js";
import { faceAt } from "./throws.js";
import { luckOf, TrialRunner, type Luck } from "./trial.js";

/** A long trial is told only this far; its outputs are always told. */
const MOST_EVENTS = 2000;

/** Whether a name is set to what its own statement has just told as a secret, or as revealed. */
function isEcho({ kind, file, line, what, value }: PlayEvent, told: readonly PlayEvent[]): boolean {
  for (let at = told.length - 1; kind === "set" && at >= 0; at--) {
    const earlier = told[at]!;
    if (earlier.kind !== "show" || earlier.file !== file || earlier.line !== line) break;
    if (earlier.what === what && earlier.value === value) return true;
  }
  return false;
}

export class Player implements Luck {
  readonly events: PlayEvent[] = [];
  /** How many dice and draws there were. */
  thrown = 0;
  private readonly counts = { steps: 0, said: 0 };
  private readonly random: Luck;
  /** Players mix their options by dice of their own, so that how a hidden die falls cannot change a choice. */
  private readonly mixing: Luck;
  private readonly lines = new Map<Span, number>();
  /** The faces of the roll under way. */
  private faces: Value[] = [];
  /** Whether the seated player sees what is told next, and what it is to see once all have chosen. */
  private sight: number = SIGHT.seen;
  private readonly withheld: PlayEvent[] = [];

  /** `rolls` fixes the first dice and draws, in order. `decide` gives the place of the option that a player takes. */
  constructor(
    private readonly program: Program,
    seed: string,
    private readonly rolls: readonly string[],
    private readonly decide: (step: Choose, player: number, options: List, slots: List) => number = () => 0,
  ) {
    this.random = luckOf(Stream.seeded(seed));
    this.mixing = luckOf(Stream.seeded(`${seed}/mixes`));
  }

  untold(part: "steps" | "said"): number {
    return Math.max(0, this.counts[part] - MOST_EVENTS);
  }

  /** Gives the slots as the trial ends. */
  play(): List {
    return new TrialRunner(this.program, true).play(this, (step, value) => this.watch(step, value));
  }

  die(step: Roll, dice: Dice): number {
    if (step.mixes) return this.mixing.die(step, dice);
    const roll = this.rolls[this.thrown++];
    const place = roll === undefined ? this.random.die(step, dice) : this.placeOfFace(step, dice, roll);
    this.faces.push(faceAt(dice, place));
    return place;
  }

  flip(step: Flip, hits: number, of: number): boolean {
    const word = this.rolls[this.thrown++]?.replace(/^yes$/i, "true").replace(/^no$/i, "false");
    if (word === undefined) return this.random.flip(step, hits, of);
    const possible = [0, 1].filter((side) => (side === 1 ? hits > 0 : hits < of));
    return possible[this.among(step.span, word, possible, { yesno: true })] === 1;
  }

  draw(step: Draw, bag: Bag): number {
    const roll = this.rolls[this.thrown++];
    if (roll === undefined) return this.random.draw(step, bag);
    const present = withoutSpent(bag).tokens;
    return bag.tokens.indexOf(present[this.among(step.span, roll, present, step.token ?? {})]!);
  }

  choose(step: Choose, options: List, slots: List): number {
    const player = new Interpreter(this.program.labels).term(step.player)([...slots]) as number;
    return this.decide(step, player, options, slots);
  }

  tellChoice(
    { span, display }: Pick<Choose, "span" | "display">,
    player: number,
    option: Value,
    more: Partial<PlayEvent>,
  ): void {
    const { name, yesno } = this.program.game!.players[player]!;
    this.tell("choice", span, option, display, {
      what: name,
      sets: nameSetTo(span),
      shows: yesno ? "chance" : "number",
      ...more,
    });
  }

  private watch(step: Step, value: Value): void {
    if (step.do === "roll" && (step.picks || step.mixes)) this.faces = [];
    else if (step.do === "roll") {
      const { span, read, face = {} } = step;
      const display = read === "face" ? face : read === "pool" ? { item: face } : {};
      const lone = read === "face" && this.faces.length === 1;
      const throws = lone ? undefined : this.faces.slice(0, 100).map((each) => this.text(each));
      this.tell("roll", span, value, display, {
        what: `${textOf(span)}${typeof read === "object" ? ", counted" : ""}`,
        throws,
      });
      this.faces = [];
    } else if (step.do === "flip") this.tell("roll", step.span, value, { yesno: true });
    else if (step.do === "draw") this.tell("roll", step.span, value, step.count ? { item: step.token } : step.token);
    else if (step.do === "set" && step.tell?.chosen) {
      const [player, option] = value as [number, Value];
      this.tellChoice(step.tell, player, option, { by: this.program.game!.players[player]!.plays });
    } else if (step.do === "set" && step.tell?.curtain) {
      this.sight = (value as List)[0] as number;
      if (this.sight === SIGHT.released) this.events.push(...this.withheld.splice(0));
    } else if (step.do === "set" && step.tell?.shown) {
      const [shown, ...flags] = value as List;
      const to = flags.at(-1)
        ? undefined
        : this.program.game!.players.flatMap(({ name }, at) => (flags[at] ? name : []));
      this.tell("show", step.tell.span, shown!, step.tell.display, { what: step.tell.name, to });
    } else if (step.do === "record") {
      const { name, display, span } = this.program.tallies[step.tally]!;
      this.tell("output", span, value, display, { what: name });
    } else if (step.do === "set" && step.tell) {
      const { name, display, span, says } = step.tell;
      this.tell(says ? "say" : "set", span, says ? this.sentence(says, value as List) : value, display, { what: name });
    }
  }

  text(value: Value, display: Display = {}): string {
    return writtenValue(value, display, this.program.labels);
  }

  private sentence(parts: readonly (string | Said)[], values: List): string {
    const filled = ({ at, display, words, percent }: Said): string => {
      const value = values[at]!;
      if (words) return words[value === 1 ? 0 : 1];
      if (display.yesno) return value === 1 ? "yes" : "no";
      if (percent && !isLabel(value)) return `${Number((100 * toFloat(value)).toPrecision(4))}%`;
      return shortened(this.text(value, display), 400);
    };
    return parts.map((part) => (typeof part === "string" ? part : filled(part))).join("");
  }

  private tell(
    kind: PlayEvent["kind"],
    span: Span,
    value: Value | string,
    display?: Display,
    more?: Partial<PlayEvent>,
  ): void {
    // What is said has an allowance of its own, so that a long game's story is not cut short by its steps.
    const part = kind === "set" || (kind === "roll" && !this.program.game) ? "steps" : "said";
    if (kind !== "output" && this.sight === SIGHT.hidden) return;
    if (kind !== "output" && this.counts[part]++ >= MOST_EVENTS) return;
    const line = this.lines.get(span) ?? this.lines.set(span, placeOf(span).line).get(span)!;
    const text = typeof value === "string" ? value : shortened(this.text(value, display), 400);
    const events = kind !== "output" && this.sight === SIGHT.withheld ? this.withheld : this.events;
    const event = { kind, file: span.source.name, line, what: textOf(span), value: text, ...more };
    if (!isEcho(event, events)) events.push(event);
  }

  private impossible(span: Span, roll: string, possible: string): OddsError {
    return fault(span, `Roll ${this.thrown} is given as ${roll}, but here it can only be ${possible}.`);
  }

  private among(span: Span, roll: string, values: readonly Value[], display: Display): number {
    const texts = values.map((value) => this.text(value, display));
    const at = texts.findIndex((text) => fold(text) === fold(roll) || Number(text) === Number(roll));
    if (at < 0) throw this.impossible(span, roll, listed([...new Set(texts)], "or"));
    return at;
  }

  private placeOfFace({ span, face = {} }: Roll, { sides, faces }: Dice, roll: string): number {
    if (faces) return this.among(span, roll, faces, face);
    const number = roll === "00" && sides === 100 ? 100 : Number(roll);
    if (Number.isInteger(number) && number >= 1 && number <= sides) return number - 1;
    throw this.impossible(span, roll, `1 to ${sides}, as dice are given one at a time`);
  }
}
