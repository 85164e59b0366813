// What a branch's test tells of the lanes that go one way. Under `if wounds > 0`, a score divided by wounds has a small
// bottom, and so can stay in 16 bits.
import type { Term } from "../../ir/program.js";
import { isWhole } from "../../ir/values.js";
import { argsOf } from "../../ir/walk.js";
import { LEAST, MOST } from "./lanes.js";
import type { Slots } from "./slots.js";

/** For each test of a name against a number: how far past that number the higher of its two ranges starts. */
const STARTS: Partial<Record<Term["op"], number>> = { ">": 1, "<=": 1, ">=": 0, "<": 0 };

const isValue = (term: Term, value: number): boolean => term.op === "value" && term.value === value;

export function assume(slots: Slots, test: Term, holds: boolean): void {
  if (test.op === "pick") {
    // Both sides of an `and` that holds are known, and so are both sides of an `or` that does not.
    const [first, yes, no] = test.args;
    if (holds ? isValue(no, 0) : isValue(yes, 1))
      for (const side of [first, holds ? yes : no]) assume(slots, side, holds);
    return;
  }
  const [[name, number], start] = [argsOf(test), STARTS[test.op]];
  if (start === undefined || name?.op !== "slot" || number?.op !== "value" || !isWhole(number.value)) return;
  const edge = (number.value as number) + start;
  if (holds === test.op.startsWith(">")) slots.narrow(name.slot, edge, MOST);
  else slots.narrow(name.slot, LEAST, edge - 1);
}
