// Who knows a value, as far as can be told before any trial. Each player has a bit, and the last bit is for the table.
import type { Term } from "../../ir/program.js";
import type { Span } from "../../source/span.js";

/** A secret's name, and the place where it goes by that name. */
export interface Source {
  readonly name: string;
  readonly span: Span;
}

export interface Knowers {
  /** Those who are sure to know it, and those who may: it can hang on the path taken, or on who is named in play. */
  readonly must: number;
  readonly may: number;
  /** Those who are sure to know how many items it has. */
  readonly size: number;
  /** Whether its items may differ in who knows them, as where each player has a place in one list. */
  readonly itemised: boolean;
  /** The secret that it comes from. */
  readonly source?: Source;
}

export const ALL = -1;
export const OPEN: Knowers = { must: ALL, may: ALL, size: ALL, itemised: false };
export const NOBODY: Knowers = { must: 0, may: 0, size: 0, itemised: false };

/** Those whom a `show` lists. The bits past the table's go with it, so that a value which all know is `OPEN`. */
export function knowersOf(flags: readonly Term[]): Knowers {
  const bits = (test: (flag: Term) => boolean): number =>
    flags.reduce((mask, flag, at) => (test(flag) ? mask | ((at === flags.length - 1 ? ALL : 1) << at) : mask), 0);
  const must = bits((flag) => flag.op === "value" && flag.value === 1);
  return { must, may: bits((flag) => flag.op !== "value" || flag.value === 1), size: must, itemised: false };
}

/** For a value that is worked out from two others. */
export function both(a: Knowers, b: Knowers): Knowers {
  if (a === OPEN || b === OPEN) return a === OPEN ? b : a;
  // The secret to name is the one that fewer know.
  const [first, second] = (a.must & b.must) === a.must ? [a, b] : [b, a];
  return {
    must: a.must & b.must,
    may: a.may & b.may,
    size: a.size & b.size,
    itemised: a.itemised || b.itemised,
    source: first.source ?? second.source,
  };
}

/** For a value that is one of two others. */
export const either = (a: Knowers, b: Knowers): Knowers => (a === b ? a : { ...both(a, b), may: a.may | b.may });

/** Those who do not know all of a value cannot tell the size of what is made from it. */
export const whole = (knowers: Knowers): Knowers =>
  knowers.size === knowers.must ? knowers : { ...knowers, size: knowers.must };

/** For a list of some items. */
export function together(items: readonly Knowers[], size = ALL): Knowers {
  if (items.every((item) => item === OPEN)) return OPEN;
  const all = items.reduce(either);
  return { ...all, size, itemised: all.itemised || all.must !== all.may };
}

export const alike = (a: Knowers, b: Knowers): boolean =>
  a.must === b.must && a.may === b.may && a.size === b.size && a.itemised === b.itemised;

/** What is known at one point of a program. A slot that is not listed is open. */
export class Standing {
  /** `path` is who can tell that the trial has come this way. */
  constructor(
    readonly slots: ReadonlyMap<number, Knowers> = new Map(),
    readonly path = OPEN,
  ) {}

  at(slot: number): Knowers {
    return this.slots.get(slot) ?? OPEN;
  }

  of(term: Term): Knowers {
    if (term.op === "value" || this.slots.size === 0) return OPEN;
    if (term.op === "slot") return this.at(term.slot);
    const parts = term.args.map((arg) => this.of(arg));
    const [a, b, c] = parts as [Knowers, Knowers, Knowers];
    if (parts.every((part) => part === OPEN)) return OPEN;
    if (term.op === "pick") return both(whole(a), either(b, c));
    if (term.op === "list") return together(parts);
    if (term.op === "withItem") return both(whole(b), together([a, c], a.size));
    if (term.op === "len") return a.size === ALL ? OPEN : { ...a, must: a.size | a.must, may: a.size | a.may };
    return whole(parts.reduce(both));
  }

  ofAll(terms: readonly Term[]): Knowers {
    return terms.reduce((all, term) => both(all, whole(this.of(term))), OPEN);
  }

  with(changes: Iterable<readonly [slot: number, Knowers]>, path = this.path): Standing {
    const slots = new Map(this.slots);
    for (const [slot, knowers] of changes)
      if (knowers.must === ALL) slots.delete(slot);
      else slots.set(slot, knowers);
    return new Standing(slots, path);
  }

  /** Where two paths meet. */
  or(other: Standing | undefined): Standing {
    if (!other || other === this) return this;
    const slots = new Set([...this.slots.keys(), ...other.slots.keys()]);
    const met = [...slots].map((slot) => [slot, either(this.at(slot), other.at(slot))] as const);
    return new Standing(new Map(met), either(this.path, other.path));
  }

  equals({ slots, path }: Standing): boolean {
    return (
      slots.size === this.slots.size &&
      alike(path, this.path) &&
      [...slots].every(([slot, knowers]) => alike(knowers, this.at(slot)))
    );
  }
}
