import { analyseTree, check } from "../../analysis/analyse.js";
import { playTrial } from "../../analysis/play.js";
import type { Result } from "../../analysis/result.js";
import { pause } from "../../analysis/schedule.js";
import { renderReport } from "../../report/render.js";
import type { Job, News } from "../messages.js";
import { showResult } from "./drawing.js";
import { withFittingInputs } from "./opening.js";
import { pastedTables } from "./pasted-table.js";

export type Tell = (news: News) => void;
type Run = Extract<Job, { kind: "glance" | "full" }>;

const PROGRESS_EVERY_MS = 80;

/** The exact outputs and figures, leaving the questions unasked. */
async function glance({ analysis, pinned }: Run, tell: Tell, signal: AbortSignal): Promise<void> {
  const found = await withFittingInputs(
    analysis,
    tell,
    (file, host, options) =>
      new Promise<Result>((done, fail) => {
        const onPartial = (result: Result): never => {
          done(result);
          throw new Error("The rest is for the full run.");
        };
        analyseTree(file, host, { ...options, engine: "exact", signal, onPartial }).then(done, fail);
      }),
  );
  // The simulation is about to answer these.
  const warnings = found.warnings.filter((warning) => !warning.includes("no answer without simulation"));
  await showResult({ ...found, warnings }, pinned, "glance", tell, signal);
}

async function full({ analysis, pinned }: Run, tell: Tell, signal: AbortSignal): Promise<void> {
  let told = 0;
  const result = await withFittingInputs(analysis, tell, (file, host, options) =>
    analyseTree(file, host, {
      ...options,
      signal,
      onPartial: (partial) => showResult(partial, pinned, "partial", tell, signal),
      onProgress: (progress) => {
        if (performance.now() - told < PROGRESS_EVERY_MS) return;
        told = performance.now();
        tell({ kind: "progress", ...progress });
      },
    }),
  );
  await showResult(result, pinned, "whole", tell, signal);
}

export async function doJob(job: Job, tell: Tell, signal: AbortSignal): Promise<void> {
  // Orders pile up while a slider is dragged, and only the last is worth starting.
  await pause();
  signal.throwIfAborted();
  switch (job.kind) {
    case "glance":
      return glance(job, tell, signal);
    case "full":
      return full(job, tell, signal);
    case "play": {
      const plan = await withFittingInputs(job.analysis, tell, check);
      return tell({ kind: "played", played: playTrial(plan, job.seed, job.rolls) });
    }
    case "table":
      return tell(await pastedTables(job));
    case "report":
      return tell({ kind: "report", html: await renderReport(job.result) });
  }
}
