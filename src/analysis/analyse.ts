// An analysis from start to finish: parse (syntax) → read what it names and lower it (compile) → check and lay out (plan)
// → run both engines and cross-check them (runner) → outputs, figures and questions → the result.
import { load, type Reader } from "../compile/index.js";
import type { QuestionResult, Result, Section, Unfinished } from "../result/result.js";
import { fault } from "../source/fault.js";
import { baseName, startOf } from "../source/span.js";
import { fold, shortened } from "../source/words.js";
import type { File } from "../syntax/tree.js";
import { inputDetails, printedSheets, printedTables } from "./details.js";
import { exactSoFar } from "./exact-so-far.js";
import { workloadOf } from "./figures/evaluate.js";
import { Findings, findingsOf } from "./figures/findings.js";
import { checkOptions, settingsOf, type AnalyseOptions, type Watching } from "./options.js";
import { plan, type Plan } from "./plan.js";
import { playerResults, playersOf } from "./players.js";
import { Runner, SET_UPS_REPLAYED, type RunnerOptions } from "./run/runner.js";
import { recordTogether } from "./run/workload.js";
import { EndedShares } from "./tracks/ended.js";
import { TrackFollower } from "./tracks/tracks.js";

/** What an analysis needs from the place where it runs. */
export interface Host extends Pick<RunnerOptions, "helpers" | "whilePausing"> {
  /** The reader's id for the analysis itself. */
  readonly id: string;
  readonly reader: Reader;
}

export interface Checked extends Plan {
  readonly otherFiles: Readonly<Record<string, string>>;
  readonly effort: number;
}

/** Finds every fault that can be found with nothing run. */
export async function check(file: File, host: Host, options: AnalyseOptions): Promise<Checked> {
  checkOptions(options);
  const settings = settingsOf(options);
  const book = await load(file, host.id, host.reader, new Map([...settings].map(([name, text]) => [fold(name), text])));
  const readsFile = (name: string): boolean => {
    const item = book.main.declared.get(fold(name))?.item;
    return item !== undefined && "from" in item && item.from !== undefined;
  };
  const entries = [...settings];
  const checked = plan(book, new Map(entries.filter(([name]) => !readsFile(name))));
  const otherFiles = Object.fromEntries(entries.filter(([name]) => readsFile(name)));
  return { ...checked, effort: options.effort ?? 1, otherFiles };
}

function refuseEmpty({ outputs, formulas, base }: Plan): void {
  const recorded = outputs.length + formulas.figures.size + formulas.measures.length + base.book.tracks.size;
  if (recorded + playersOf(base).length > 0) return;
  const mend = "Add an output or a figure, such as output total = 2d6.";
  throw fault(startOf(base.book.main.file.source), "This file records nothing, so there is nothing to run.", mend);
}

/** A note is shown only if its condition surely holds, so a close call shows neither it nor its opposite. */
function sectionsShown({ sections, base }: Plan, findings: Findings): Section[] {
  return sections.flatMap((section): Section[] => {
    if (section.kind !== "note") return [section];
    const { kind, parts, condition } = section;
    return !condition || condition.verdict(findings, base) === "yes" ? [{ kind, parts }] : [];
  });
}

type About = Pick<Result, "inputDetails" | "otherFiles" | "tables" | "sheets" | "sources">;

function aboutOf({ base, asWritten, otherFiles }: Checked): About {
  const { modules, main } = base.book;
  return {
    inputDetails: inputDetails(base, asWritten),
    otherFiles,
    tables: printedTables(base),
    sheets: printedSheets(base),
    sources: [main, ...modules.filter((module) => module !== main)].map(({ file: { source } }) => ({
      name: baseName(source.name),
      text: source.text,
    })),
  };
}

type Found = Pick<Result, "outputs" | "figures" | "tracks" | "players" | "questions" | "warnings" | "sections">;

/** What was found, with all that says how. */
function resultFrom(
  { warnings, sections, ...found }: Found,
  about: About,
  checked: Checked,
  runner: Runner,
  trials: number,
): Result {
  const [{ base, effort }, { options, played, timing }] = [checked, runner];
  return {
    format: 1,
    title: checked.title ?? baseName(base.book.main.file.source.name).replace(/\.odds$/i, ""),
    inputs: base.inputs,
    seed: options.seed,
    trials,
    trialsCut: played.cut ? { fewest: played.fewest, most: played.most } : undefined,
    ...found,
    warnings: [...checked.warnings, ...warnings],
    simulatedOnly: runner.warnings.simulatedOnly,
    timing: { exactMs: Number(timing.exactMs.toFixed(2)), simulateMs: Number(timing.simulateMs.toFixed(2)) },
    crossCheck: { ...runner.crossChecks.totals },
    replayed: { ...runner.replays.totals },
    sections,
    madeBy: "run",
    engine: options.engine,
    effort: effort === 1 ? undefined : effort,
    trialsGiven: options.trials !== undefined,
    ...about,
  };
}

export async function analyseTree(file: File, host: Host, options: AnalyseOptions & Watching): Promise<Result> {
  options.signal?.throwIfAborted();
  const checked = await check(file, host, options);
  refuseEmpty(checked);
  const { base, outputs, formulas, questions } = checked;
  const { engine = "both", trials, signal, onProgress, onPartial, simulationFollows } = options;
  const seed = String(options.seed ?? 1);
  const { effort } = checked;
  const runner = new Runner({ ...host, engine, seed, trials, effort, signal, onProgress, simulationFollows }, base);
  const figures = [...formulas.figures.values()];
  const span = figures.find(({ clauses }) => clauses)?.clauses?.span ?? startOf(file.source);
  const ofNotes = checked.sections.flatMap((section) => (section.kind === "note" && section.condition?.figures) || []);
  const workload = workloadOf(span, [base], [...outputs, ...figures, ...ofNotes]);
  workload.open(base).explains = true;
  recordTogether([workload.open(base), ...questions.flatMap(({ only }) => only ?? [])]);
  const [follower, ended] = [new TrackFollower(runner, workload, base), new EndedShares(workload)];
  ended.wantAll(outputs, figures, base);

  const sizes = [workload.entries.size, ...questions.map(({ scenarios }) => scenarios.length)].map(
    (count) => count * runner.trialsFor(count),
  );
  const planned = sizes.reduce((a, b) => a + b);
  const doneBefore = (stage: number): number => sizes.slice(0, stage).reduce((a, b) => a + b, 0) / planned;
  runner.expect(planned);
  runner.progress.beginStage("outputs and figures", 0, doneBefore(1));
  const resultOf = (found: Found, about: About): Result =>
    resultFrom(found, about, checked, runner, workload.open(base).trials!);
  const unanswered = questions.map(({ text }) => text);
  const exactAlone = (): Unfinished | undefined => {
    const { missing, ...exact } = exactSoFar(checked, workload, ended, runner.options);
    if (missing.length === outputs.length + figures.length) return undefined;
    const tracks = [...base.book.tracks.values()].map(({ name }) => `${name.text}, turn by turn`);
    return {
      result: {
        ...resultOf({ ...exact, questions: [], sections: [] }, aboutOf(checked)),
        engine: "exact",
        trialsCut: undefined,
      },
      missing: ["The simulation that checks the exact odds", ...missing, ...tracks, ...unanswered],
    };
  };
  const findings = await findingsOf(runner, workload, { onEnumerated: () => options.onExactOdds?.(exactAlone) });
  const found = {
    outputs: ended.added(findings.outputs(outputs, base), outputs),
    figures: ended.added(findings.figures(figures, base), figures),
    tracks: base.book.tracks.size > 0 ? await follower.results() : undefined,
    players: playerResults(findings, figures, base),
  };
  const sections = sectionsShown(checked, findings).filter(({ kind }) => kind !== "player" || found.players);
  const turns = Object.values(found.tracks ?? {}).flatMap((track) => track.turns.map(({ output }) => output));
  const headline = [...Object.values(found.outputs), ...Object.values(found.figures), ...turns];
  const noneExact = headline.every(({ exact }) => !exact);
  runner.warnings.warnOfTooLarge(undefined, noneExact);

  const about = aboutOf(checked);
  const answers: QuestionResult[] = [];
  const result = (): Result =>
    resultOf(
      {
        ...found,
        questions: [...answers],
        warnings: runner.warnings.all,
        sections: sections.filter((section) => section.kind !== "question" || section.index < answers.length),
      },
      about,
    );
  for (const [at, question] of questions.entries()) {
    await onPartial?.(result(), unanswered.slice(at));
    const text = shortened(question.text, 80);
    runner.progress.beginStage(text, doneBefore(at + 1), doneBefore(at + 2));
    runner.setUpsToReplay = SET_UPS_REPLAYED;
    const before = runner.practisedSetUps;
    const answer = await question.answer(runner);
    answers.push({ ...answer, practised: runner.practisedSetUps > before || answer.practised });
    runner.warnings.warnOfTooLarge(text);
  }
  signal?.throwIfAborted();
  // The round trip drops fields that are undefined, so the library's result is just what --json prints.
  return JSON.parse(JSON.stringify(result())) as Result;
}
