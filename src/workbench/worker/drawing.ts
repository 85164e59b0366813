import { pause } from "../../analysis/run/schedule.js";
import type { ReportSection } from "../../report/blocks.js";
import { reportSections } from "../../report/sections/index.js";
import type { Result } from "../../result/result.js";
import { liveSection } from "./live-section.js";
import type { Tell } from "./opening.js";

const MOST_REMEMBERED = 150;
/** These speak of the whole run, so an early version of them would mislead. */
const OF_THE_WHOLE = ["targets", "cross-check", "repeat"];

/** Charts are slow to draw, so a section that has not changed is never drawn twice. */
const remembered = new Map<string, string>();

const hasChart = ({ blocks }: ReportSection): boolean => blocks.some(({ kind }) => kind === "chart");

/** The sections that could only say "not worked out" until the simulation has run. */
function awaitingSimulation(
  { figures, outputs, tracks = {}, sections: written }: Result,
  sections: readonly ReportSection[],
): string[] {
  const starting = (prefix: string): string[] => sections.map(({ id }) => id).filter((id) => id.startsWith(prefix));
  const lacking = Object.values(figures).map(({ exact }) => !exact);
  const inOrder = written.flatMap((section) => (section.kind === "output" ? [outputs[section.name]] : []));
  const ofOutputs = starting("output").filter((_, at) => !inOrder[at]?.exact);
  const tracked = written.flatMap((section) => (section.kind === "track" ? [tracks[section.name]] : []));
  return [
    ...ofOutputs,
    ...starting("track").filter((_, at) => !tracked[at]?.goesOn),
    ...(lacking.includes(true) ? starting("note") : []),
    ...(lacking.includes(false) ? [] : ["figures"]),
    ...(lacking.includes(true) || ofOutputs.length > 0 ? starting("changes") : []),
  ];
}

function sectionsOf(result: Result, pinned: Result | undefined, whole: boolean): ReportSection[] {
  return reportSections(result, pinned).filter(({ id }) => whole || !OF_THE_WHOLE.includes(id));
}

/** Tells the page all that needs no drawing at once, and then each section with a chart. */
export async function showResult(
  result: Result,
  pinned: Result | undefined,
  stage: "exact" | "partial" | "whole",
  tell: Tell,
  signal: AbortSignal,
): Promise<void> {
  const whole = stage === "whole";
  const sections = sectionsOf(result, pinned, whole);
  const held = stage === "exact" ? awaitingSimulation(result, sections) : [];
  const parts = await Promise.all(
    sections.map(async (section) => {
      if (held.includes(section.id)) return { section };
      const key = hasChart(section) ? JSON.stringify(section) : undefined;
      return { section, key, html: key === undefined ? await liveSection(section) : remembered.get(key) };
    }),
  );
  tell({ kind: "result", result, whole, parts: parts.map(({ section, html }) => ({ id: section.id, html })) });
  for (const { section, key } of parts.filter(({ key, html }) => key !== undefined && html === undefined)) {
    await pause();
    signal.throwIfAborted();
    const html = await liveSection(section);
    if (remembered.set(key!, html).size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value!);
    tell({ kind: "drawn", id: section.id, html });
  }
}
