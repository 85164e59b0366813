// A worker does one job at a time. All the thinking and drawing happens here, so the page only sets HTML.
import { analyseTree, check, type Host } from "../../analysis/analyse.js";
import type { AnalyseOptions, Watching } from "../../analysis/options.js";
import { storytellerOf, type Storyteller } from "../../analysis/play.js";
import { pause } from "../../analysis/run/schedule.js";
import { renderReport } from "../../report/html/render.js";
import type { Played } from "../../result/played.js";
import type { Progress } from "../../result/progress.js";
import type { Result } from "../../result/result.js";
import { sameStudy } from "../../result/same-study.js";
import { decode } from "../../source/decode.js";
import { faultData, OddsError } from "../../source/fault.js";
import type { File } from "../../syntax/tree.js";
import {
  HELPER,
  type Answer,
  type FileAnswer,
  type PageJob,
  type PlayJob,
  type RunJob,
  type WorkerJob,
  type WorkerRequest,
  type WorkerResponse,
} from "../protocol/worker-messages.js";
import { compared } from "./comparing.js";
import { showResult } from "./drawing.js";
import { help, WebHelpers } from "./helpers.js";
import { workbooksForLink } from "./link-files.js";
import { offlinePage } from "./offline-page.js";
import { hearFile, readerOf, withFittingInputs, type Tell } from "./opening.js";
import { editableSheet } from "./sheet-grid.js";
import { readingsOf } from "./sorting.js";

const PROGRESS_EVERY_MS = 80;
const [PILOT_TRIALS, ESTIMATE_TRIALS, ESTIMATE_MS] = [100, 10_000, 300];

const hasPlayers = ({ items }: File): boolean => items.some(({ kind }) => kind === "player");

function progressTo(tell: Tell): (progress: Progress) => void {
  let told = 0;
  return (progress) => {
    if (!progress.ladders && performance.now() - told < PROGRESS_EVERY_MS) return;
    told = performance.now();
    tell({ kind: "progress", ...progress });
  };
}

/** The outputs and figures, leaving the questions unasked. */
function firstPart({ known }: RunJob, whole: File, host: Host, options: AnalyseOptions & Watching): Promise<Result> {
  // Checking a question sets up every case of it, which need not hold up a slider. The full run checks it again.
  const file = known ? { ...whole, items: whole.items.filter(({ kind }) => kind !== "question") } : whole;
  return new Promise((done, fail) => {
    const onPartial = (result: Result): never => {
      done(result);
      throw new Error("The rest is for the full run.");
    };
    analyseTree(file, host, { ...options, onPartial }).then(done, fail);
  });
}

async function runExact(run: RunJob, tell: Tell, signal: AbortSignal): Promise<void> {
  tell({ kind: "begun" });
  const found = await withFittingInputs(run, tell, (file, host, options) =>
    firstPart(run, file, host, { ...options, engine: "exact", simulationFollows: true, signal }),
  );
  await showResult(found, run.pinned, "exact", tell, signal);
}

/** As many trials as can be played in a moment, for a rule that keeps the exact engine busy. */
async function runEstimate(run: RunJob, tell: Tell, signal: AbortSignal): Promise<void> {
  const found = await withFittingInputs(run, tell, async (file, host, options) => {
    // Solving and practice take as long for a few trials as for all of them, so they are left to the full run.
    const skills = hasPlayers(file) ? (await check(file, host, options)).base.compiler.skills : [];
    if (skills.includes("best") || skills.includes("practised")) return undefined;
    const simulated = (trials: number): Promise<Result> =>
      firstPart(run, file, host, { ...options, engine: "simulate", trials, signal });
    const pilot = await simulated(PILOT_TRIALS);
    const affordable = Math.min(ESTIMATE_TRIALS, (PILOT_TRIALS * ESTIMATE_MS) / pilot.timing.simulateMs);
    return affordable < 2 * PILOT_TRIALS ? pilot : simulated(Number(affordable.toPrecision(1)));
  });
  if (!found) return;
  const caution = `This is a first estimate, from ${found.trials.toLocaleString("en-GB")} trials. The full run follows.`;
  await showResult({ ...found, warnings: [caution, ...found.warnings] }, run.pinned, "partial", tell, signal);
}

async function runFull({ analysis, pinned }: RunJob, tell: Tell, signal: AbortSignal): Promise<void> {
  const result = await withFittingInputs({ analysis }, tell, (file, host, options) =>
    analyseTree(
      file,
      { ...host, helpers: hasPlayers(file) ? new WebHelpers(tell) : undefined },
      {
        ...options,
        signal,
        onPartial: (partial) => showResult(partial, pinned, "partial", tell, signal),
        onProgress: progressTo(tell),
      },
    ),
  );
  await showResult(result, pinned, "whole", tell, signal);
}

let seated: (Pick<PlayJob, "sitting" | "as"> & { readonly storyteller: Storyteller }) | undefined;

async function play(job: PlayJob, tell: Tell, signal: AbortSignal): Promise<Played> {
  const { sitting, as, analysis } = job;
  if (seated?.sitting !== sitting || seated.as !== as) {
    // With the report's seed, the report's practice serves here too.
    const coaching = { seed: analysis.seed ?? "1", helpers: new WebHelpers(tell), onProgress: progressTo(tell) };
    const storyteller = await storytellerOf(await withFittingInputs(job, tell, check), { ...coaching, as, signal });
    seated = { sitting, as, storyteller };
  }
  return seated.storyteller(job);
}

function pageFor(job: PageJob, tell: Tell): Promise<string> {
  const { analysis, result, pinned } = job;
  // An offline page would carry even a pin that it did not show.
  const earlier = pinned && sameStudy(pinned, result) ? pinned : undefined;
  if (job.form !== "offline") return renderReport(result, { handout: job.form === "handout", earlier });
  return withFittingInputs({ analysis }, tell, (file, { id, reader }) =>
    offlinePage({ file, id, reader }, result, job.parts, { earlier }),
  );
}

async function doJob(job: WorkerJob, tell: Tell, signal: AbortSignal): Promise<Answer> {
  // Requests pile up while a slider is dragged, and only the last is worth starting.
  await pause();
  signal.throwIfAborted();
  switch (job.kind) {
    case "exact":
      return runExact(job, tell, signal);
    case "estimate":
      return runEstimate(job, tell, signal);
    case "full":
      return runFull(job, tell, signal);
    case "play":
      return play(job, tell, signal);
    case "share":
      return workbooksForLink(job.analysis, readerOf(undefined, tell));
    case "decode":
      return decode(job.bytes);
    case "sort":
      return readingsOf(job);
    case "grid":
      return editableSheet(job);
    case "compare":
      return compared(job.tables);
    case "page":
      return pageFor(job, tell);
  }
}

const WARM_UP: WorkerJob = {
  kind: "exact",
  analysis: { name: "warm.odds", home: "", text: "output roll = 2d6\nask high = chance(roll > 7)", inputs: {} },
};

let current = new AbortController();
// A spare that has drawn one chart answers its first real job far sooner.
if (self.name !== HELPER) doJob(WARM_UP, () => {}, current.signal).catch(() => {});

self.addEventListener("message", ({ data }: MessageEvent<WorkerRequest | FileAnswer | MessagePort>) => {
  if (data instanceof MessagePort) return help(data);
  if ("wanted" in data) return hearFile(data);
  const { requestId, job } = data;
  current.abort();
  const { signal } = (current = new AbortController());
  const tell = (event: WorkerResponse["event"]): void => {
    const transfer = event.kind === "helper" ? [event.port] : [];
    if (!signal.aborted) self.postMessage({ requestId, event } satisfies WorkerResponse, { transfer });
  };
  tell({ kind: "acknowledged" });
  if (!job) return;
  doJob(job, tell, signal).then(
    (answer) => tell({ kind: "done", answer }),
    (error: unknown) => {
      const reason = `Oddsmith hit an internal error: ${error instanceof Error ? error.message : String(error)}.`;
      const fault = error instanceof OddsError ? faultData(error) : { reason, mend: "Please report it." };
      tell({ kind: "fault", fault });
    },
  );
});
