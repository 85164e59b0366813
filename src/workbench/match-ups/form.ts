// An attack as the Match-ups screen holds it. It is a stored format, in the last line of the rules that it writes.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { checksumOf } from "../documents/checksum.js";
import { fromBase64, toBase64 } from "../protocol/analysis.js";

export type Role = "attacker" | "target";

/** A column, by its heading. With a keyword, it is whether the cell has that, or the rating after it. */
export interface Cell {
  readonly of: Role;
  readonly column: string;
  readonly keyword?: string;
}

/** A cell, or a number or dice as they were typed. */
export type Amount = Cell | string;
/** A keyword, the name of a switch, or always. */
export type When = Cell | string | null;

export type Effect = "succeeds" | "fails" | "scores more" | "skips the next step" | "skips every later step";

export type Tweak = { when: When; unless: boolean } & (
  | { readonly is: "modifier"; sign: "+" | "-"; amount: Amount }
  /** Where no roll passes or fails, as for damage, it is of a total up to `amount`. */
  | { readonly is: "reroll"; what: "failures" | "low" | "successes"; amount: Amount }
  | { readonly is: "natural"; way: ">=" | "<="; face: Amount; effect: Effect; amount: Amount }
);

export type Need =
  | { readonly is: "amount"; amount: Amount; blank: "succeeds" | "fails" }
  /** `needs` go from the attacker's best case to the worst. See `RATIOS` and `DIFFERENCES`. */
  | { readonly is: "ratio" | "difference"; ours: Amount; theirs: Amount; needs: string[] }
  /** The first row of `cells` has the target's values, and the first column the attacker's. */
  | { readonly is: "chart"; ours: Amount; theirs: Amount; cells: readonly (readonly string[])[] }
  | { readonly is: "opposed"; theirs: Amount; ties: "succeeds" | "fails" };

/** One roll for each attack that has come this far. The attack goes on if the attacker's succeeds, or the target's fails. */
export interface Step {
  name: string;
  by: Role;
  die: Amount;
  way: ">=" | "<=";
  need: Need;
  tweaks: Tweak[];
}

export interface Form {
  /** The sheets' files. With no `target`, one roster is both. */
  files: { readonly attacker: string; readonly target?: string };
  dice: { shooters: Amount; amount: Amount; tweaks: Tweak[] };
  steps: Step[];
  /** With null for `models`, the target never runs out of them. */
  damage: { amount: Amount; least: string; models: Amount | null; wounds: Amount; spills: boolean; tweaks: Tweak[] };
  costs: Record<Role, Cell | null>;
  shows: "damage" | "kills" | "value";
  /** Whether it is a fight to the finish. That needs one roster. */
  fight: boolean;
  /** Whether it is still just as it was guessed from the headings. */
  guessed: boolean;
}

export const RATIOS = ["double or more", "higher", "equal", "lower", "half or less"];
export const DIFFERENCES = [3, 2, 1, 0, -1, -2, -3];

export const isCell = (value: Amount | When): value is Cell => typeof value === "object" && value !== null;

/** Everything that a form reads of its sheets. */
export function cellsIn(part: unknown): Cell[] {
  if (typeof part !== "object" || part === null) return [];
  return "column" in part ? [part as Cell] : Object.values(part).flatMap(cellsIn);
}

const MARK = "# The Match-ups form, format 1. It is ignored once any line above is changed. ";

export const withForm = (rules: string, form: Form): string =>
  `${rules}\n${MARK}${toBase64(deflateSync(strToU8(JSON.stringify([checksumOf(rules), form]))))}\n`;

/** The rules alone, as they were before `withForm`. */
export function withoutForm(text: string): string {
  const at = text.lastIndexOf(MARK);
  return at < 0 ? text : text.slice(0, at).replace(/\r?\n$/, "");
}

/** The form that some rules were written from, unless they have been edited since. */
export function formIn(text: string): Form | undefined {
  const at = text.lastIndexOf(MARK);
  if (at < 0) return undefined;
  try {
    const bytes = inflateSync(fromBase64(text.slice(at + MARK.length)), { out: new Uint8Array(2 ** 20) });
    const [hash, form] = JSON.parse(strFromU8(bytes)) as [number, Form];
    return hash === checksumOf(text.slice(0, at)) ? form : undefined;
  } catch {
    // Then they open as the rules that they are.
    return undefined;
  }
}
