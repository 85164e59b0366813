// The same game with fewer secrets, which shows what they are worth.
import { effectsOf, effectsOfAll, overlaps } from "../../ir/liveness.js";
import type { Step, Term } from "../../ir/program.js";
import { withBlocks } from "../../ir/steps.js";
import { allSteps } from "../../ir/walk.js";

/** Either what one player knows is open to the others, or nothing is hidden from one player. */
export interface Exposure {
  readonly is: "open" | "sees all";
  readonly player: number;
}

/** Among choices that are made at once, an open one must come first to be answered. `undefined` if it cannot be moved. */
export function reordered(steps: readonly Step[], exposure: Exposure): readonly Step[] | undefined {
  let movable = true;
  const isFirst = (player: Term): boolean => {
    movable &&= player.op === "value";
    return (player.op === "value" && player.value === exposure.player) === (exposure.is === "open");
  };
  const moved = (body: readonly Step[]): Step[] => {
    const places = body.map((step) =>
      allSteps([step]).flatMap((inner) =>
        inner.do === "block" && inner.veil?.is === "part" ? isFirst(inner.veil.player) : [],
      ),
    );
    movable &&= places.every((firsts) => new Set(firsts).size < 2);
    // A part takes with it every earlier step that touches the same slots.
    const early: Step[] = [];
    body.toReversed().forEach((step, back) => {
      const [own, moving, [first]] = [effectsOf(step), effectsOfAll(early), places[body.length - 1 - back]!];
      const tied =
        overlaps(own.writes, moving.reads) || overlaps(moving.writes, own.reads) || overlaps(own.writes, moving.writes);
      if (first ?? tied) early.unshift(step);
      else movable &&= !tied;
    });
    return [...early, ...body.filter((step) => !early.includes(step))];
  };
  const rewrite = (block: readonly Step[]): Step[] =>
    block.map((outer) => {
      const step = withBlocks(outer, rewrite);
      return step.do === "block" && step.veil?.is === "at once" ? { ...step, body: moved(step.body) } : step;
    });
  const result = rewrite(steps);
  return movable ? result : undefined;
}
