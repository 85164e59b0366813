// What each kind of step reads, writes and holds. Every analysis and rewrite of a program goes by this table.
import { constant, inSlot, type Roll, type Step, type StepOf, type Term } from "./program.js";

type Rewrite<T> = (part: T) => T;

interface Anatomy<S> {
  /** Whether dice, a draw or a player decide what it does. */
  readonly chance: boolean;
  /** Its own terms, leaving out those of the steps inside it. A slot that it changes in place is among them. */
  readonly terms: (step: S) => readonly Term[];
  readonly withTerms: (step: S, to: Rewrite<Term>) => S;
  readonly writes: (step: S) => readonly number[];
  readonly inside: (step: S) => readonly Step[];
  readonly withBlocks: (step: S, to: Rewrite<readonly Step[]>) => S;
}

const NONE: readonly never[] = [];
const UNUSED = constant(0);
const none = (): readonly never[] => NONE;
const asItIs = <S>(step: S): S => step;

const FLAT = { inside: none, withBlocks: asItIs };
const OWN_SLOT = { writes: ({ slot }: { slot: number }) => [slot] };
const ONE_VALUE = {
  terms: ({ value }: { value: Term }) => [value],
  withTerms: <S extends { value: Term }>(step: S, to: Rewrite<Term>): S => ({ ...step, value: to(step.value) }),
};
const ONE_BODY = {
  chance: false,
  terms: none,
  withTerms: asItIs,
  writes: none,
  inside: ({ body }: { body: readonly Step[] }) => body,
  withBlocks: <S extends { body: readonly Step[] }>(step: S, to: Rewrite<readonly Step[]>): S => ({
    ...step,
    body: to(step.body),
  }),
};

/** A roll's terms, always six. `settleDice` takes the values of all but the last, which is what a count tests for. */
export function rollTerms({ count, die, reroll, adds, keep, read }: Roll): Term[] {
  const target = typeof read === "object" ? read.target : UNUSED;
  return [count, die, reroll?.target ?? UNUSED, adds?.target ?? UNUSED, keep?.count ?? UNUSED, target];
}

function withRollTerms(roll: Roll, to: Rewrite<Term>): Roll {
  const { count, die, reroll, adds, keep, read } = roll;
  return {
    ...roll,
    count: to(count),
    die: to(die),
    reroll: reroll && { ...reroll, target: to(reroll.target) },
    adds: adds && { ...adds, target: to(adds.target) },
    keep: keep && { ...keep, count: to(keep.count) },
    read: typeof read === "object" ? { ...read, target: to(read.target) } : read,
  };
}

const STEPS: { readonly [K in Step["do"]]: Anatomy<StepOf<K>> } = {
  set: { ...FLAT, ...OWN_SLOT, ...ONE_VALUE, chance: false },
  append: { ...FLAT, ...OWN_SLOT, ...ONE_VALUE, chance: false, terms: ({ slot, value }) => [inSlot(slot), value] },
  roll: { ...FLAT, ...OWN_SLOT, chance: true, terms: rollTerms, withTerms: withRollTerms },
  flip: {
    ...FLAT,
    ...OWN_SLOT,
    chance: true,
    terms: ({ chance }) => [chance],
    withTerms: (step, to) => ({ ...step, chance: to(step.chance) }),
  },
  choose: {
    ...FLAT,
    ...OWN_SLOT,
    chance: true,
    terms: ({ player, options, views = NONE }) => [player, options, ...views],
    withTerms: (step, to) => ({
      ...step,
      player: to(step.player),
      options: to(step.options),
      views: step.views?.map((view) => to(view)),
    }),
  },
  show: {
    ...FLAT,
    chance: false,
    terms: ({ values, to }) => [...values, ...to],
    withTerms: (step, to) => ({
      ...step,
      values: step.values.map((value) => to(value)),
      to: step.to.map((flag) => to(flag)),
    }),
    writes: none,
  },
  consult: {
    ...FLAT,
    ...OWN_SLOT,
    chance: true,
    terms: ({ args, shows }) => [...args, ...shows.map(({ term }) => term)],
    withTerms: (step, to) => ({
      ...step,
      args: step.args.map((arg) => to(arg)),
      shows: step.shows.map(({ column, term }) => ({ column, term: to(term) })),
    }),
  },
  draw: {
    ...FLAT,
    chance: true,
    terms: ({ bag, count }) => (count ? [inSlot(bag), count] : [inSlot(bag)]),
    withTerms: (step, to) => ({ ...step, count: step.count && to(step.count) }),
    writes: ({ slot, bag }) => [slot, bag],
  },
  if: {
    chance: false,
    terms: ({ test }) => [test],
    withTerms: (step, to) => ({ ...step, test: to(step.test) }),
    writes: none,
    inside: ({ yes, no }) => (no.length === 0 ? yes : [...yes, ...no]),
    withBlocks: (step, to) => ({ ...step, yes: to(step.yes), no: to(step.no) }),
  },
  loop: ONE_BODY,
  block: ONE_BODY,
  leave: { ...FLAT, chance: false, terms: none, withTerms: asItIs, writes: none },
  record: { ...FLAT, ...ONE_VALUE, chance: false, writes: none },
};

const ANATOMY = STEPS as Readonly<Record<Step["do"], Anatomy<Step>>>;

export const isChance = (step: Step): boolean => ANATOMY[step.do].chance;
export const termsOf = (step: Step): readonly Term[] => ANATOMY[step.do].terms(step);
export const slotsWritten = (step: Step): readonly number[] => ANATOMY[step.do].writes(step);
export const stepsInside = (step: Step): readonly Step[] => ANATOMY[step.do].inside(step);
export const withTerms = (step: Step, to: Rewrite<Term>): Step => ANATOMY[step.do].withTerms(step, to);
export const withBlocks = (step: Step, to: Rewrite<readonly Step[]>): Step => ANATOMY[step.do].withBlocks(step, to);
