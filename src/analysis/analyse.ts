// An analysis from start to finish: parse (syntax) → read what it names and lower it (compile) → check and lay out (plan)
// → run both engines and cross-check them (runner) → outputs, figures and questions → the result.
import { load, type Reader } from "../compile/index.js";
import type { QuestionResult, Result, Section } from "../result/result.js";
import { fault } from "../source/fault.js";
import { baseName, startOf } from "../source/span.js";
import { fold, shortened } from "../source/words.js";
import type { File } from "../syntax/tree.js";
import { inputDetails, printedSheets, printedTables } from "./details.js";
import { workloadOf } from "./figures/evaluate.js";
import { Findings, findingsOf } from "./figures/findings.js";
import { checkOptions, settingsOf, type AnalyseOptions, type Watching } from "./options.js";
import { plan, type Plan } from "./plan.js";
import { playerResults, playersOf } from "./players.js";
import { DEFAULT_TRIALS, Runner, SET_UPS_REPLAYED, type RunnerOptions } from "./run/runner.js";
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
  const ofQuestions = questions.flatMap(({ alongside = [] }) => alongside);
  const workload = workloadOf(span, [base], [...outputs, ...figures, ...ofNotes, ...ofQuestions]);
  workload.open(base).explains = true;
  const [follower, ended] = [new TrackFollower(runner, workload, base), new EndedShares(workload)];
  ended.wantAll(outputs, figures, base);

  const sizes = [workload.entries.size, ...questions.map(({ scenarios }) => scenarios.length)].map(
    (count) => count * runner.trialsFor(count),
  );
  const doneBefore = (stage: number): number =>
    sizes.slice(0, stage).reduce((a, b) => a + b, 0) / sizes.reduce((a, b) => a + b);
  runner.progress.beginStage("outputs and figures", 0, doneBefore(1));
  const findings = await findingsOf(runner, workload);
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

  const { modules, main } = base.book;
  const about = {
    madeBy: "run",
    engine,
    effort: effort === 1 ? undefined : effort,
    trialsGiven: trials !== undefined,
    inputDetails: inputDetails(base, checked.asWritten),
    otherFiles: checked.otherFiles,
    tables: printedTables(base),
    sheets: printedSheets(base),
    sources: [main, ...modules.filter((module) => module !== main)].map(({ file: { source } }) => ({
      name: baseName(source.name),
      text: source.text,
    })),
  } as const;
  const answers: QuestionResult[] = [];
  const result = (): Result => ({
    format: 1,
    title: checked.title ?? baseName(file.source.name).replace(/\.odds$/i, ""),
    inputs: base.inputs,
    seed,
    trials: trials ?? Math.min(DEFAULT_TRIALS, workload.open(base).practised?.trials ?? Infinity),
    ...found,
    questions: [...answers],
    warnings: [...checked.warnings, ...runner.warnings.all],
    simulatedOnly: runner.warnings.simulatedOnly,
    timing: {
      exactMs: Number(runner.timing.exactMs.toFixed(2)),
      simulateMs: Number(runner.timing.simulateMs.toFixed(2)),
    },
    crossCheck: { ...runner.crossChecks.totals },
    replayed: { ...runner.replays.totals },
    sections: sections.filter((section) => section.kind !== "question" || section.index < answers.length),
    ...about,
  });
  for (const [at, question] of questions.entries()) {
    await onPartial?.(result());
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
