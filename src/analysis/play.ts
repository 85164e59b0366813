import { allPractised } from "../compile/index.js";
import type { Program, Skill } from "../ir/program.js";
import type { List } from "../ir/values.js";
import { allSteps } from "../ir/walk.js";
import { Players } from "../practice/players.js";
import type { Played } from "../result/played.js";
import type { Progress } from "../result/progress.js";
import { seedFor, Stream } from "../simulate/stream.js";
import { hasChoices } from "../solve/search.js";
import { fault, faultData, OddsError } from "../source/fault.js";
import { placeOf, textOf } from "../source/span.js";
import { fold, listed, plural } from "../source/words.js";
import type { Plan } from "./plan.js";
import { playersOf } from "./players.js";
import { Coach, type Coaching } from "./practice/coach.js";
import { solutionOf, solvedOrOpen } from "./run/solving.js";
import { Chooser, Waiting } from "./seat.js";

export interface SeatOptions extends Omit<Coaching, "effort" | "report"> {
  /** The player whose choices the designer makes. */
  readonly as?: string;
  readonly onProgress?: (progress: Progress) => void;
}

export interface TrialWanted {
  readonly seed: string;
  readonly rolls?: readonly string[];
  readonly withSteps?: boolean;
  /** The seated player's choices so far, as places among the options, from 0. */
  readonly picks?: readonly number[];
}

/** A game with its players ready. It tells a trial from the start each time, so it keeps nothing between two calls. */
export type Storyteller = (telling: TrialWanted) => Played;

function seatOf({ base }: Plan, as: string | undefined): number | undefined {
  if (as === undefined) return undefined;
  const names = playersOf(base).map(({ name }) => name.text);
  const seat = names.findIndex((name) => fold(name) === fold(as));
  if (seat >= 0) return seat;
  if (names.length === 0) throw fault(undefined, "This file has no player, so there is no seat to take.");
  throw fault(
    undefined,
    `There is no player called "${as}".`,
    `Take the seat of ${listed(
      names.map((name) => `"${name}"`),
      "or",
    )}.`,
  );
}

/** Solves the game, or has its players practise. `seed` is that of the practice. */
export async function storytellerOf(
  plan: Plan & { readonly effort: number },
  seating: SeatOptions,
): Promise<Storyteller> {
  const { base, outputs, effort } = plan;
  const seat = seatOf(plan, seating.as);
  // The seated player needs hints, whatever skill the file gives it.
  const wanted = base.compiler.skills.map((skill, player) =>
    player === seat && skill !== "practised" ? "best" : skill,
  );
  const compile = (skills: readonly Skill[]): Program => base.compiler.told(outputs, skills, seat);
  const written = compile(wanted.includes("practised") ? allPractised(wanted) : wanted);
  const decided = solvedOrOpen(written, compile, true, (own) =>
    hasChoices(own) ? solutionOf(own, effort) : undefined,
  );
  if ("solved" in decided) {
    const solution = decided.solved;
    const { program, advice } = solution?.advised() ?? { program: written };
    return (telling) => {
      const seed = seedFor(telling.seed, base.key);
      const [chooser, mixing] = [
        new Chooser(program, seat, telling, seed, solution && "best"),
        Stream.seeded(`${seed}/mixes`),
      ];
      chooser.advise = (step, player, slots) => advice?.(step, player, slots, () => mixing.below(2 ** 30) / 2 ** 30);
      return told(plan, chooser, telling);
    };
  }
  const report: Coaching["report"] = (done, ladders) =>
    seating.onProgress?.({ stage: "practice", done: done / 0.7, ladders });
  const { program, layout, casts } = await new Coach({ ...seating, effort, report }).practise(decided.open, 1);
  const [cast, adviser] = [casts[0]!, new Players(layout)];
  return (telling) => {
    const seed = seedFor(telling.seed, base.key);
    const chooser = new Chooser({ ...program, adviser }, seat, telling, seed, "practised");
    adviser.seatCast(cast, seed);
    adviser.hear({
      weighed: ({ choice, player, options, worths, pick, share }) => {
        const { sign, yesno } = program.game!.players[player]!;
        const goals = worths.map((worth) => (yesno ? Math.min(1, Math.max(0, sign * worth)) : sign * worth) + 0);
        const way = cast.ways[player];
        const by = way === "habit" || way === "careless" ? way : "practised";
        const asked = layout.choices[choice]!;
        return chooser.decide(asked, player, options, { pick, worths: asked.hidesScore ? [] : goals, share }, by);
      },
    });
    return told(plan, chooser, telling);
  };
}

function told({ base, outputs }: Plan, chooser: Chooser, { rolls = [], withSteps = true }: TrialWanted): Played {
  const { player, program, worthsBy } = chooser;
  const says = allSteps(program.steps).some((step) => step.do === "set" && step.tell?.says) || undefined;
  const captions = [...outputs, ...base.book.tracks.values()].flatMap(({ name, caption }) =>
    caption === undefined || name.span.source !== base.book.main.file.source
      ? []
      : { name: name.text, line: placeOf(name.span).line, caption },
  );
  const soFar = (): Played => {
    const events = player.events.filter(({ kind }) => kind !== "output");
    return { events, outputs: [], captions, says, worthsBy, warnings: [] };
  };
  let slots: List;
  try {
    slots = player.play();
  } catch (error) {
    if (error instanceof Waiting) return { ...soFar(), asking: error.asking };
    if (error instanceof OddsError) return { ...soFar(), fault: faultData(error) };
    throw error;
  }
  const spare = rolls.length - player.thrown;
  const warnings: string[] = [];
  if (spare > 0)
    warnings.push(`The trial ended with ${plural(spare, "given roll")} unused: ${rolls.slice(-spare).join(", ")}.`);
  if (spare < 0 && rolls.length > 0)
    warnings.push(`The given rolls ran out, so the last ${plural(-spare, "roll")} came from the dice.`);
  if ((withSteps || !(says ?? program.game)) && player.untold("steps") > 0)
    warnings.push(`The last ${plural(player.untold("steps"), "step")} of this long trial are not told.`);
  if (player.untold("said") > 0)
    warnings.push(`The last ${plural(player.untold("said"), "line")} that this long trial says are not told.`);
  const valueOf = (name: string): string | undefined =>
    player.events.find(({ kind, what }) => kind === "output" && what === name)?.value;
  const values = outputs.map(({ name, caption }) => ({ name: name.text, caption, value: valueOf(name.text) }));
  const goals = program.game?.players.map(({ name, goal, yesno }, at) => {
    const { wants = "most", goal: written } = playersOf(base)[at]!;
    const shows = yesno ? ("chance" as const) : ("number" as const);
    return { player: name, goal: textOf(written.span), wants, shows, value: player.text(slots[goal]!, { yesno }) };
  });
  return { ...soFar(), outputs: values, goals, slips: chooser.dearestSlips, warnings };
}
