// The players at the table. They answer a program's `consult` steps: each option's position is shown to the chooser's judge.
import { MIXING_DIE, type Adviser } from "../ir/adviser.js";
import { NOTHING_TO_CHOOSE } from "../ir/dice.js";
import { isList, isOwnRecord, isRatio, labelValue, same, toFloat, type List, type Value } from "../ir/values.js";
import { Stream } from "../simulate/stream.js";
import { fault } from "../source/fault.js";
import { hashOfValue, mixed } from "./hash.js";
import { Judge, type Learnt } from "./judge.js";
import { OVER, type Layout } from "./look-ahead.js";
import { averaged, Mixer, softened } from "./mixer.js";
import { Pupil } from "./pupil.js";

/**
 * How a player goes about one game. A "curious" one makes for positions that it has seldom seen. With no habit at a
 * choice, a player who goes by "habit" goes by its judge.
 */
export type Way = "judge" | "curious" | "habit" | "careless";

/** One set of players, as plain data. Those who do not practise have no judge. */
export interface Cast {
  readonly judges: readonly (Learnt | undefined)[];
  readonly ways: readonly Way[];
}

export interface Seat {
  readonly judge: Judge;
  readonly mixer: Mixer | undefined;
  way: Way;
  /** While it is learning. */
  pupil: Pupil | undefined;
  /** The chance of trying any option, out of 4,096. */
  tries: number;
  /** A choice at which it keeps to the habit, whatever its way, or −1. */
  habitAt: number;
}

/** A choice that has been weighed. Worths count from the start of the game, and more is better. A mix has none. */
export interface Weighed {
  readonly choice: number;
  readonly player: number;
  readonly options: List;
  readonly worths: readonly number[];
  readonly pick: number;
  /** The habit's option, or −1. */
  readonly usual: number;
  /** Where the pick comes from a mix, how often it is taken. */
  readonly share?: number;
}

/** Whoever runs the games, and hears of them. */
export interface Umpire {
  readonly begin: (() => void) | undefined;
  readonly end: ((earned: List) => void) | undefined;
  /** It may give another option to take. */
  readonly weighed: ((choice: Weighed) => number | undefined) | undefined;
  /** Called when a game passes `MOST_CHOICES`. Unless it throws, the players pick carelessly until the game ends. */
  readonly stalled: (() => void) | undefined;
  readonly wantsHabits: boolean;
}

const ABSENT: Umpire = { begin: undefined, end: undefined, weighed: undefined, stalled: undefined, wantsHabits: false };

export const MOST_CHOICES = 20_000;
/** A position that keeps coming back in one game counts for this much less each time, of the goal's range. */
const BOREDOM = 2e-4;
const BORED_AFTER = 8;
/** From the id of one item of a list to the next. */
const STRIDE = 0x61c88646;
const RECENT = 2 ** 10;

const idOf = (bits: number): number => mixed(bits | 0) & ~1;

export class Players implements Adviser {
  steps = 0;
  readonly seats: (Seat | undefined)[] = [];
  /** It always has every field, as the generated code is slow to compile again for an object of another shape. */
  private umpire = ABSENT;
  /** For each player, as last told. */
  readonly earned: number[];
  /** By player and choice, whether it has offered several options. */
  met: boolean[][] = [];
  stream = Stream.seeded("");
  private readonly judges: Judge[] = [];
  private readonly mixers: Mixer[] = [];
  private readonly ids: Int32Array;
  private choices = 0;
  private readonly recent = { keys: new Int32Array(RECENT), times: new Int32Array(RECENT) };
  private habitual: Value | undefined;

  // The choice under way.
  private seat!: Seat;
  private judge!: Judge;
  /** Where this choice is mixed. */
  private mixer: Mixer | undefined;
  private asked = { choice: 0, player: 0, options: [] as List, usual: -1 };
  private readonly worths: number[] = [];
  private weighed = 0;
  /** The option that is settled on beforehand, or −1. */
  private settled = -1;
  private best = 0;
  private mostNovel = 0;
  private readonly lead = { at: 0, appeal: 0, to: 0, key: 0, earned: 0 };

  constructor(private readonly layout: Layout) {
    this.ids = Int32Array.from(layout.columns, ({ id }) => idOf(id));
    this.earned = Array.from({ length: layout.players }, () => 0);
  }

  /** Roughly in tens of nanoseconds, but counted, so that every machine practises alike. */
  get work(): number {
    const judging = this.judges.reduce((sum, { work }) => sum + work, this.steps);
    return this.mixers.reduce((sum, { judge }) => sum + judge.work, judging);
  }

  hear(umpire: Partial<Umpire>): void {
    const { begin, end, weighed, stalled, wantsHabits = false } = umpire;
    this.umpire = { begin, end, weighed, stalled, wantsHabits };
  }

  seed(seed: string): void {
    this.stream = Stream.seeded(`${seed}/players`);
  }

  seatCast({ judges, ways }: Cast, seed: string, learners: readonly number[] = []): void {
    this.seed(seed);
    this.met = ways.map(() => this.layout.choices.map(() => false));
    ways.forEach((way, player) => {
      const [learnt, learns] = [judges[player], learners.includes(player)];
      if (!learnt) return void (this.seats[player] = undefined);
      const judge = (this.judges[player] ??= new Judge());
      judge.load(learnt, learns);
      const mixer = learnt.mix && (this.mixers[player] ??= new Mixer());
      mixer?.judge.load(learnt.mix!, learns);
      this.seats[player] = {
        judge,
        mixer,
        way,
        tries: 0,
        habitAt: -1,
        pupil: learns ? new Pupil(judge) : undefined,
      };
    });
  }

  begin(): number {
    if (this.choices > 0) this.earned.fill(0);
    if (this.choices > BORED_AFTER) this.recent.keys.fill(0);
    this.choices = 0;
    this.habitual = undefined;
    this.steps += 30;
    for (const seat of this.seats) {
      seat?.judge.network.clear();
      seat?.mixer?.judge.network.clear();
    }
    this.umpire.begin?.();
    return 0;
  }

  end(earned: List): number {
    this.umpire.end?.(earned);
    return 0;
  }

  wantsHabit(player: number): number {
    const { way, habitAt } = this.seats[player]!;
    return Number(way === "habit" || habitAt >= 0 || this.umpire.wantsHabits);
  }

  habit(option: Value): number {
    this.habitual = option;
    return 0;
  }

  open(choice: number, player: number, options: List, earned: Value, mixes: number): number {
    const seat = (this.seat = this.seats[player]!);
    const { habitual, stream, asked } = this;
    const { length } = options;
    if (length === 0) throw fault(this.layout.choices[choice]!.span, ...NOTHING_TO_CHOOSE);
    this.mixer = mixes && seat.way === "judge" ? seat.mixer : undefined;
    this.judge = this.mixer && !seat.pupil ? this.mixer.judge : seat.judge;
    this.earned[player] = toFloat(earned);
    this.habitual = undefined;
    this.weighed = this.mostNovel = 0;
    this.steps += 10;
    asked.choice = choice;
    asked.player = player;
    asked.options = options;
    asked.usual = habitual === undefined ? -1 : options.findIndex((option) => same(option, habitual));
    if (++this.choices > MOST_CHOICES) {
      this.umpire.stalled?.();
      this.settled = (mixed(this.choices) >>> 1) % length;
      return 0;
    }
    if (length === 1) return (this.settled = 0);
    this.met[player]![choice] = true;
    if (seat.way === "careless" || (seat.tries > 0 && stream.below(4096) < seat.tries))
      this.settled = stream.below(length);
    else this.settled = seat.way === "habit" || seat.habitAt === choice ? asked.usual : -1;
    return this.settled < 0 || seat.pupil || seat.judge.survey || this.umpire.weighed ? length : 0;
  }

  show(column: number, value: Value): void {
    if (typeof value === "number") this.judge.network.show(this.ids[column]!, value);
    else this.nested(this.ids[column]!, value, this.layout.columns[column]!.ordered);
  }

  showList(column: number, items: List, length: number): void {
    this.list(this.ids[column]!, items, length, this.layout.columns[column]!.ordered);
  }

  showTokens(column: number, token: Value, count: number): void {
    this.tokens(this.ids[column]!, token, count);
  }

  weigh(place: number, gained: Value): number {
    const { judge, seat, lead } = this;
    const at = this.weighed++;
    const earned = judge === seat.judge ? this.earned[this.asked.player]! + toFloat(gained) : 0;
    if (place !== OVER) judge.network.show(0, labelValue(place));
    const worth = (this.worths[at] = place === OVER ? earned : earned + judge.worth());
    const novelty = place === OVER ? 0 : judge.novelty;
    this.steps += 10;
    if (at === 0 || worth > this.worths[this.best]!) this.best = at;
    if (novelty > this.mostNovel) this.mostNovel = novelty;
    let appeal = seat.way === "curious" ? novelty + this.stream.below(4096) / 1e5 : worth;
    if (this.mixer) appeal += seat.pupil ? this.noise(this.mixer, seat.pupil, at) : 0;
    else if (this.choices > BORED_AFTER && place !== OVER)
      appeal -= BOREDOM * (judge.range || 1) * this.timesSeen(judge.key);
    if (this.settled < 0 ? at > 0 && !(appeal > lead.appeal) : at !== this.settled) return 0;
    lead.at = at;
    lead.appeal = appeal;
    lead.earned = earned;
    lead.key = place === OVER ? 0 : judge.key;
    if (seat.pupil) lead.to = place === OVER ? seat.pupil.used : judge.network.keep(seat.pupil.used);
    return 0;
  }

  pick(luck: number): number {
    const { lead, worths, seat, asked } = this;
    if (this.weighed === 0) return this.settled + 1;
    const { at, to, key, earned } = lead;
    if (this.choices > BORED_AFTER) {
      const { keys, times } = this.recent;
      const place = (key >>> 1) & (RECENT - 1);
      times[place] = this.timesSeen(key) + 1;
      keys[place] = key;
    }
    const { pupil, judge } = seat;
    const weighed = this.mixer || this.umpire.weighed ? worths.slice(0, this.weighed) : worths;
    const shares = this.mixer && (pupil ? softened(weighed, pupil.warmth * judge.luck) : averaged(weighed));
    if (pupil) {
      const best = shares
        ? shares.reduce((sum, share, option) => sum + share * worths[option]!, 0)
        : worths[this.best]!;
      const guided = seat.way === "habit" && at === asked.usual;
      const tried = shares ? this.settled >= 0 : !guided && worths[at]! < best;
      if (shares) this.mixer!.learn(shares, pupil.pace);
      pupil.note({ from: pupil.used, to, earned, best: guided ? worths[at]! : best, novelty: this.mostNovel, tried });
    }
    let left = (luck - 0.5) / MIXING_DIE;
    const pick = shares && !pupil && this.settled < 0 ? shares.findIndex((share) => (left -= share) < 0) : at;
    return (
      1 + (this.umpire.weighed?.({ ...asked, worths: shares ? [] : weighed, pick, share: shares?.[pick] }) ?? pick)
    );
  }

  /** With this added to each option's worth, to take the leader is to follow the softened mix (Gumbel's trick). */
  private noise(mixer: Mixer, { warmth }: Pupil, option: number): number {
    const { judge, stream } = this;
    mixer.note(option, this.asked.options.length, judge, stream);
    return -warmth * judge.luck * Math.log(-Math.log((stream.below(4096) + 0.5) / 4096));
  }

  private timesSeen(key: number): number {
    const place = (key >>> 1) & (RECENT - 1);
    return this.recent.keys[place] === key ? this.recent.times[place]! : 0;
  }

  /** Where the rules never read a list by position, its items share one id, so that all its orders are one position. */
  private list(id: number, items: List, length: number, ordered: boolean): void {
    const { network } = this.judge;
    const stride = ordered ? STRIDE : 0;
    network.show(id, length);
    const first = network.showNumbers((id + STRIDE) | 0, stride, items, length);
    for (
      let at = first, own = (id + STRIDE + Math.imul(first, stride)) | 0;
      at < length;
      at++, own = (own + stride) | 0
    ) {
      const item = items[at]!;
      if (typeof item === "number") network.show(own, item);
      else if (isRatio(item)) this.nested(own, item, true);
      else if (ordered) this.nested(idOf(own), item, true);
      else network.show(own, labelValue(hashOfValue(item) >>> 1));
    }
  }

  private tokens(id: number, token: Value, count: number): void {
    if (count > 0) this.judge.network.show(idOf(id + hashOfValue(token)), count);
  }

  private nested(id: number, value: Exclude<Value, number>, ordered: boolean): void {
    if (isList(value)) this.list(id, value, value.length, ordered);
    else if (isRatio(value)) this.judge.network.show(id | 1, toFloat(value));
    else if (isOwnRecord(value)) this.list(id, [value.row, ...value.held], value.held.length + 1, true);
    else value.tokens.forEach((token, at) => this.tokens(id, token, value.counts[at]!));
  }
}
