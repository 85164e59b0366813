// Choices of different players in one statement are made at once. This finds them among the statement's steps:
//
//   choice by Red                 at once
//   choice by Blue         →        part for Red: choice by Red
//   r, b = …                        part for Blue: choice by Blue
//                                 r, b = …
import { effectsOf, effectsOfAll, inputsOf, overlaps } from "../../ir/liveness.js";
import { printProgram } from "../../ir/print.js";
import { constant, NO_LABEL, set, type Step, type StepOf, type Term } from "../../ir/program.js";
import { changedTerm } from "../../ir/rewrite.js";
import { slotsWritten, stepsInside, termsOf, withBlocks } from "../../ir/steps.js";
import { allSteps, slotsRead } from "../../ir/walk.js";
import { fault } from "../../source/fault.js";
import type { Span } from "../../source/span.js";
import { A_WHOLE } from "../kinds.js";
import type { Lowering } from "./lowering.js";
import { insist } from "./needs.js";

const isChoice = (step: Step): step is StepOf<"block"> & { readonly veil: { readonly player: Term } } =>
  step.do === "block" && step.veil?.is === "choice";

export const holdsChoice = (steps: readonly Step[]): boolean => allSteps(steps).some(isChoice);

const keyOf = (term: Term): string => printProgram({ steps: [set(0, term)], labels: [] });

/** The one player who chooses in a `choose` or a call, as a term that can be worked out before it starts. */
function chooserOf(part: Step): Term | undefined {
  const steps = allSteps([part]);
  let fixed = true;
  const atStart = (term: Term, passed: readonly number[]): Term =>
    changedTerm(term, (inner) => {
      if (inner.op !== "slot") return undefined;
      const [writer, another] = steps.filter((step) => slotsWritten(step).includes(inner.slot));
      if (writer?.do === "set" && !another && !passed.includes(inner.slot))
        return atStart(writer.value, [...passed, inner.slot]);
      fixed &&= !writer;
      return inner;
    });
  const players = steps.filter(isChoice).map(({ veil }) => atStart(veil.player, []));
  return fixed && new Set(players.map(keyOf)).size === 1 ? players[0] : undefined;
}

/** The choices and calls among some steps, looking into an expression's own tests and loops. */
const partsIn = (steps: readonly Step[]): Step[] =>
  steps.flatMap((step) => (!holdsChoice([step]) ? [] : step.do === "block" ? [step] : partsIn(stepsInside(step))));

class Grouper {
  constructor(
    private readonly cx: Lowering,
    private readonly span: Span,
  ) {}

  grouped(steps: readonly Step[]): Step[] {
    const done: Step[] = [];
    let run: Step[] = [];
    let unseen = new Set<number>();
    const close = (): void => {
      const end = run.findLastIndex((step) => holdsChoice([step])) + 1;
      done.push(...this.atOnce(run.slice(0, end)), ...run.slice(end));
      run = [];
      unseen = new Set();
    };
    for (const step of steps) {
      if (run.length > 0 && this.standsAlone([step], unseen)) {
        run.push(step);
        continue;
      }
      close();
      if (holdsChoice([step]) && this.standsAlone([step], unseen)) run.push(step);
      else done.push(step.do === "block" ? step : withBlocks(step, (block) => this.grouped(block)));
    }
    close();
    return done;
  }

  /**
   * Whether each part has one chooser, and hangs on nothing that is still `unseen`, to which its own results are added.
   * One that hangs on an earlier choice can only come after it.
   */
  private standsAlone(steps: readonly Step[], unseen: Set<number>): boolean {
    return steps.every((step) => {
      const { reads, writes, chance } = effectsOf(step);
      const chooses = holdsChoice([step]);
      if (chooses && step.do !== "block") {
        const turns = step.do === "loop" ? [...step.body, ...step.body] : stepsInside(step);
        return !overlaps(slotsRead(termsOf(step)), unseen) && this.standsAlone(turns, unseen);
      }
      // Two players may draw from one bag, though neither sees what the other took.
      const needs = (slot: number): boolean => unseen.has(slot) && this.cx.slots[slot] !== "bag";
      if (chooses && (!chooserOf(step) || [...inputsOf([step])].some(needs))) return false;
      if (chooses || chance || overlaps(reads, unseen)) for (const slot of writes) unseen.add(slot);
      return true;
    });
  }

  private atOnce(run: readonly Step[]): readonly Step[] {
    const { cx, span } = this;
    const parts = partsIn(run);
    const players = parts.map((part) => chooserOf(part)!);
    const loops = allSteps(run).filter((step) => step.do === "loop");
    const [inLoops, looped] = [effectsOfAll(loops).writes, new Set(allSteps(loops))];
    if (new Set(players.map(keyOf)).size < 2 && !overlaps(slotsRead(players), inLoops)) return run;
    const marked = (steps: readonly Step[]): Step[] =>
      steps.flatMap((step): Step[] => {
        if (!holdsChoice([step])) return [step];
        if (step.do !== "block") return [withBlocks(step, marked)];
        const [{ term: player }, before] = cx.apart(() => cx.held({ term: chooserOf(step)!, kind: A_WHOLE }));
        const later = looped.has(step) ? players : players.slice(parts.indexOf(step) + 1);
        const body = this.withoutEarlySights([step], player, later);
        return [...before, { do: "block", label: NO_LABEL, body, veil: { is: "part", player } }];
      });
    return [{ do: "block", label: NO_LABEL, body: marked(run), veil: { is: "at once", span } }];
  }

  /** A `show` acts where it stands, so one in a `player`'s part is refused if it would tell someone who chooses `later`. */
  private withoutEarlySights(steps: readonly Step[], player: Term, later: readonly Term[]): Step[] {
    const { cx } = this;
    return steps.flatMap((step): Step[] => {
      if (step.do !== "show" || step.why !== "secret")
        return [withBlocks(step, (block) => this.withoutEarlySights(block, player, later))];
      const [, checks] = cx.apart(() =>
        cx.players.forEach(({ name }, at) => {
          if (!later.some((other) => other.op !== "value" || other.value === at)) return;
          const own = cx.apply("==", [player, constant(at)], step.span);
          const safe = cx.apply("<=", [step.to[at]!, own], step.span);
          if (safe.op === "value" && safe.value === 1) return;
          const refusal = [
            `This is seen by "${name.text}", but it is part of another player's choice, which is made at the same time as theirs.`,
            "Show it on a line after the choices, or put the choices on lines of their own.",
          ] as const;
          if (safe.op === "value") throw fault(step.span, ...refusal);
          insist(cx, safe, step.span, refusal);
        }),
      );
      return [...checks, step];
    });
  }
}

export const withChoicesAtOnce = (cx: Lowering, steps: readonly Step[], span: Span): readonly Step[] =>
  cx.players.length > 1 && holdsChoice(steps) ? new Grouper(cx, span).grouped(steps) : steps;
