import { inSlot, type Shape, type Term } from "../../ir/program.js";
import { sameTerm } from "../../ir/walk.js";
import { covering, kindText, shapeOf, type Kind } from "../kinds.js";
import { ForkingMap } from "./forking-map.js";

/** A name may hold a number now and a list later; it has a slot for each shape. */
export interface Variable {
  readonly name: string;
  readonly slots: Partial<Record<Shape, number>>;
}

/** The condition of an output, which figures of it inherit. */
export interface Condition {
  readonly term: Term;
  readonly text: string;
}

/** Why a name cannot be read: some path leaves it unset, its place in a loop's list may have been given to another record, or two paths give it kinds that do not mix. */
export type Doubt = "unset" | "replaced" | { readonly either: readonly [Kind, Kind] };

export const doubtText = (doubt: Doubt): string =>
  typeof doubt === "string" ? "may not have been set" : `may be ${doubt.either.map(kindText).join(" or ")}`;

/** What is known of a name at one point in a file. */
export interface Known {
  readonly kind: Kind;
  /** Its slot, or its value where that is already known. */
  readonly term: Term;
  readonly doubt?: Doubt;
  readonly given?: Condition;
}

export const newVariable = (name: string): Variable => ({ name, slots: {} });

/** What is known of every name along one path through the file. */
export class Flow {
  /** Whether `break` or `return` has ended this path. */
  ended = false;

  /** A path that this set-up's inputs rule out is not `live`. It is still checked, so that no fault hides there. */
  constructor(
    readonly known = new ForkingMap<Variable, Known>(),
    public live = true,
  ) {}

  fork(taken = true): Flow {
    return new Flow(this.known.fork(), this.live && taken);
  }

  /** Forgets a name's value, where a loop may change it. */
  unsettle(variable: Variable): void {
    const known = this.known.get(variable);
    const slot = known && variable.slots[shapeOf(known.kind)];
    if (known && slot !== undefined) this.known.set(variable, { ...known, term: inSlot(slot), given: undefined });
  }

  /** What holds where some paths meet. */
  static meeting(paths: readonly Flow[]): Flow {
    const arriving = paths.filter((path) => !path.ended).toSorted((a, b) => Number(b.live) - Number(a.live));
    const met = (arriving[0] ?? paths[0] ?? new Flow()).fork();
    met.ended = arriving.length === 0;
    for (const path of arriving.slice(1)) met.absorb(path);
    return met;
  }

  private absorb(path: Flow): void {
    for (const [variable, ours] of this.known.unlike(path.known))
      if (!path.known.has(variable)) this.known.set(variable, { ...ours, doubt: "unset" });
    for (const [variable, theirs] of path.known.unlike(this.known)) {
      const ours = this.known.get(variable);
      if (!ours) {
        this.known.set(variable, { ...theirs, doubt: "unset" });
        continue;
      }
      const kind = covering(ours.kind, theirs.kind);
      const clash: Doubt | undefined = kind ? undefined : { either: [ours.kind, theirs.kind] };
      const given = ours.given === theirs.given ? ours.given : undefined;
      this.known.set(variable, {
        kind: kind ?? ours.kind,
        term: ours.term,
        doubt: ours.doubt ?? theirs.doubt ?? clash,
        given,
      });
      if (path.live && !sameTerm(ours.term, theirs.term)) this.unsettle(variable);
    }
  }
}
