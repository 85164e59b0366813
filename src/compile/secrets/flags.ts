// Terms that are 1 or 0, put together with whatever is constant folded away.
import { constant, ONE, ZERO, type Term } from "../../ir/program.js";
import type { Span } from "../../source/span.js";

function joined(op: "min" | "max", flags: readonly Term[], span: Span): Term {
  const [idle, decisive] = op === "min" ? [ONE, ZERO] : [ZERO, ONE];
  const is = (flag: Term, other: Term): boolean =>
    flag.op === "value" && other.op === "value" && flag.value === other.value;
  if (flags.some((flag) => is(flag, decisive))) return decisive;
  const [first = idle, ...rest] = flags.filter((flag) => !is(flag, idle));
  return rest.reduce((sofar, flag): Term => ({ op, args: [sofar, flag], span }), first);
}

export const allOf = (flags: readonly Term[], span: Span): Term => joined("min", flags, span);
export const anyOf = (flags: readonly Term[], span: Span): Term => joined("max", flags, span);
export const not = (flag: Term, span: Span): Term =>
  flag.op === "value" ? constant(Number(flag.value === 0)) : { op: "not", args: [flag], span };
