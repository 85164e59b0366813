// Puts the mixes in the place of each choice. Each side gets a slot for its state, which moves on only with what that side is
// shown, and its choices read nothing else. So the engines play a program in which no player can peek.
//
//   show %1 to 1 0 0          →      %8 = look up (%8, %1)
//   %2 = player 0 chooses            %9 = look up (%8), and on through the mix until a flip says stop
import { sum } from "simple-statistics";
import { NOTHING_AHEAD } from "../../ir/liveness.js";
import { withoutDead } from "../../ir/passes/dead-steps.js";
import {
  constant,
  inSlot,
  ONE,
  pick,
  set,
  when,
  type Choose,
  type Program,
  type Shape,
  type Show,
  type Step,
  type Term,
} from "../../ir/program.js";
import { inPlainSight } from "../../ir/rewrite.js";
import { fromFraction, type List, type Value } from "../../ir/values.js";
import { allSteps } from "../../ir/walk.js";
import { fraction } from "../../math/fraction.js";
import { forBoth, SIDES, type Both, type Side } from "../../math/sides.js";
import type { Span } from "../../source/span.js";
import { applyingAt, lookUp, readingsOf, type Reading } from "../look-up.js";
import type { ChoiceStop, ShowStop } from "../machine.js";
import { MixedPlay } from "./mixed-play.js";
import { type Plan } from "./stage.js";
import { sharesAt } from "./turns.js";
import type { Turn } from "./unfold.js";

/** A mix is rounded to so many parts. */
const PARTS = 2 ** 44;

export class Tracker {
  private readonly slots: Shape[];
  private readonly states: Both<number>;
  private readonly turns = forBoth(() => new Map<number, { root: number; turn: Turn }>());
  /** By the id of each `show`, the steps that take its place. */
  private readonly updates = new Map<number, Step[]>();

  constructor(
    private readonly program: Program,
    private readonly play: MixedPlay,
  ) {
    const { roots, explorer, clears, sides } = play.unfolding;
    this.slots = [...program.slots];
    this.states = forBoth(() => this.slots.push("single") - 1);
    roots.forEach(({ turns }, root) =>
      turns?.forEach((own, side) => own.forEach((turn) => this.turns[side as Side].set(turn.state, { root, turn }))),
    );
    const shows = new Map(
      allSteps(program.steps).flatMap((step) => (step.do === "show" ? [[step.id, step] as const] : [])),
    );
    explorer.machine.stops.forEach((stop, place) => {
      if (stop?.kind !== "show") return;
      const step = shows.get(stop.step.id)!;
      const update = (side: Side): Step =>
        clears[place] ? set(this.states[side], this.afresh(stop, place, side)) : this.onward(step, stop, place, side);
      this.updates.set(step.id, SIDES.slice(0, sides.length).map(update));
    });
  }

  turnIn(side: Side, slots: List): { root: number; turn: Turn } | undefined {
    return this.turns[side].get(slots[this.states[side]] as number);
  }

  /** The program with its states kept, and its choices left as they are. */
  tracking(choosing: (step: Choose) => Step[] = (step) => [step]): Program {
    const { program, play } = this;
    const body = inPlainSight(program.steps, choosing, ({ id }) => this.updates.get(id) ?? []);
    const start = SIDES.map((side) => set(this.states[side], constant(play.unfolding.roots[1]!.states?.[side] ?? 1)));
    const steps = [...play.unfolding.explorer.machine.opening, ...start, ...body];
    return { ...program, steps, slots: this.slots };
  }

  played(): Program {
    const label =
      allSteps(this.program.steps).reduce((most, step) => ("label" in step ? Math.max(most, step.label) : most), 0) + 1;
    const { steps, ...rest } = this.tracking((step) => this.mixed(step, label));
    const spare = (step: Step): boolean => step.do === "set" && this.states.includes(step.slot);
    return { ...rest, steps: withoutDead(steps, NOTHING_AHEAD, spare).steps, game: undefined, inFloats: true };
  }

  private readings(terms: readonly Term[], own: readonly Term[], nodes: readonly number[], span: Span): Reading[] {
    const { unfolding } = this.play;
    const rows = nodes.map((node) => unfolding.valuesAt(node, own));
    return (rows.length === 0 ? [] : own).flatMap((term, at) => {
      const ordered = term.op !== "slot" || unfolding.explorer.machine.ordered.has(term.slot);
      return readingsOf(
        terms[at] ?? term,
        rows.map((row) => row[at]!),
        ordered,
        applyingAt(span),
      );
    });
  }

  /** Where nothing is hidden any more, the state goes by the position alone. */
  private afresh({ after, step }: ShowStop, place: number, side: Side): Term {
    const { explorer, rootAt, roots } = this.play.unfolding;
    const { first, target } = explorer.graph;
    const stateAfter = (node: number): number | undefined => roots[rootAt[target[first[node]!]!]!]!.states?.[side];
    const nodes: number[] = [];
    for (let node = 2; node < explorer.size; node++)
      if (explorer.place[node] === place && !explorer.isOpen(node) && stateAfter(node)) nodes.push(node);
    const readings = this.readings([], after.map(inSlot), nodes, step.span);
    return lookUp(
      readings,
      Int32Array.from(nodes, (node) => stateAfter(node)!),
      step.span,
    );
  }

  private onward({ values, to, span }: Show, { seen }: ShowStop, place: number, side: Side): Step {
    const { explorer, memories, sides } = this.play.unfolding;
    const { from, seenAt, sameAs } = memories[side];
    const reached = [...from.keys()].filter((state) => from[state]! > 0 && explorer.place[seenAt[state]!] === place);
    const state = inSlot(this.states[side]);
    const readings = [
      { term: state, values: reached.map((each) => from[each]!) },
      ...this.readings(
        values,
        seen,
        reached.map((each) => seenAt[each]!),
        span,
      ),
    ];
    const next = lookUp(
      readings,
      Int32Array.from(reached, (each) => sameAs.get(each) ?? each),
      span,
    );
    return set(this.states[side], pick(to[sides[side]!]!, next, state));
  }

  /** Each mix is a run of entries: an option's place, and the chance of stopping there once those before are passed. */
  private mixed({ slot, options, player, span }: Choose, label: number): Step[] {
    const { explorer, sides } = this.play.unfolding;
    const apply = applyingAt(span);
    const [places, chances, runs] = [[1], [1] as Value[], new Map<string, number>()];
    const runFor = (turn: Turn, plan: Plan): number => {
      const taken = sharesAt(turn, plan).flatMap((share, at) =>
        share > 0 ? [[turn.places[at]![0]! + 1, share] as const] : [],
      );
      const key = taken.join();
      if (runs.has(key)) return runs.get(key)!;
      runs.set(key, places.length + 1);
      taken.forEach(([place, share], at) => {
        const left = sum(taken.slice(at).map(([, later]) => later));
        places.push(place);
        chances.push(fromFraction(fraction(BigInt(Math.round((PARTS * share) / left)), BigInt(PARTS)))!);
      });
      return runs.get(key)!;
    };
    const starts = SIDES.slice(0, sides.length).map((side) => {
      const here = [...this.turns[side].values()].filter(
        ({ turn }) => (explorer.stopOf(turn.node) as ChoiceStop).step.slot === slot,
      );
      const readings = [{ term: inSlot(this.states[side]), values: here.map(({ turn }) => turn.state) }];
      return lookUp(
        readings,
        Int32Array.from(here, ({ root, turn }) => runFor(turn, this.play.plans[root]![side])),
        span,
      );
    });
    const [entry, stops] = [this.slots.push("single") - 1, this.slots.push("single") - 1];
    const isFirst =
      player.op === "value" ? constant(Number(player.value === sides[0])) : apply("==", player, constant(sides[0]!));
    const at = (list: List): Term => ({ op: "item", args: [constant(list), inSlot(entry)], span, inRange: true });
    const turn: Step[] = [
      { do: "flip", slot: stops, chance: at(chances), mixes: true, span },
      when(inSlot(stops), [{ do: "leave", label }]),
      set(entry, apply("min", apply("+", inSlot(entry), ONE), constant(places.length))),
    ];
    return [
      set(entry, pick(isFirst, starts[0]!, starts.at(-1)!)),
      ...(chances.every((chance) => chance === 1) ? [] : [{ do: "loop", label, body: turn, span } as const]),
      { ...set(slot, apply("item", options, apply("min", at(places), apply("len", options)))), choice: span },
    ];
  }
}
