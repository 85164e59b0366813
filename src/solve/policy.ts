// Puts solved play in the place of each choice, which leaves an ordinary program for both engines.
import { constant, inSlot, ONE, set, when, type Choose, type Program, type Step, type Term } from "../ir/program.js";
import { withBlocks } from "../ir/steps.js";
import { reachedUnder, type Picked } from "./play.js";
import { Explorer } from "./explorer.js";
import { choicesIn, fewestColumns, positionsOf } from "./grouping.js";
import { applyingAt, lookUp, readingsOf } from "./look-up.js";
import type { ChoiceStop } from "./machine.js";

/** The place of the option to take, counted from 1. */
function pickTerm(explorer: Explorer, play: Picked, nodes: Int32Array): Term {
  const [{ codes, machine }, stop] = [explorer, explorer.stopOf(nodes[0]!) as ChoiceStop];
  const { span, options } = stop.step;
  const apply = applyingAt(span);
  const wanted = nodes.map((node) => play.graph.first[node]! - play.picks[node]! - 1);
  const { columns, table, answers } = fewestColumns(positionsOf(explorer, nodes), wanted, [...stop.live.keys()]);
  const picks = answers.map((answer) => -answer);
  const readings = columns.flatMap((column, at) => {
    const values = Array.from(picks, (_, row) => codes.valueAt(table.rows[row * columns.length + at]!));
    return readingsOf(inSlot(stop.live[column]!), values, machine.ordered.has(stop.live[column]!), apply);
  });
  return apply("min", lookUp(readings, picks, span), apply("len", options));
}

/** With a `careless` player, that player's choices are rolls. */
export function withPolicy(program: Program, explorer: Explorer, play: Picked, careless?: number): Program {
  const reached = reachedUnder(play);
  const decided = choicesIn(explorer, (node) => reached[node] === 1 && play.picks[node]! >= 0);
  const picks = new Map<number, Term>();
  for (const nodes of decided.values())
    picks.set((explorer.stopOf(nodes[0]!) as ChoiceStop).step.slot, pickTerm(explorer, play, nodes));
  const slots = [...program.slots];
  const replaced = ({ slot, options, player, span }: Choose): Step => {
    const take = (place: Term): Step => ({ ...set(slot, { op: "item", args: [options, place], span }), choice: span });
    const best = take(picks.get(slot) ?? ONE);
    if (careless === undefined) return best;
    const thrown = slots.push("single") - 1;
    const die: Term = { op: "len", args: [options], span };
    const roll: Step = { do: "roll", slot: thrown, count: ONE, die, explode: false, read: "face", span };
    return when({ op: "==", args: [player, constant(careless)], span }, [roll, take(inSlot(thrown))], [best]);
  };
  const rewrite = (steps: readonly Step[]): Step[] =>
    steps.map((step) => (step.do === "choose" ? replaced(step) : withBlocks(step, rewrite)));
  return { ...program, steps: [...explorer.machine.opening, ...rewrite(program.steps)], slots, game: undefined };
}
