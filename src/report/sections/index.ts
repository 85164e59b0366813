import { failedCheck } from "../../result/basis.js";
import type { NotePart, Result, Section } from "../../result/result.js";
import type { Baseline } from "../../result/same-study.js";
import { fold, withoutFlags } from "../../source/words.js";
import { aside, escaped, heading, html, paragraph, type ReportBlock, type ReportSection } from "../blocks.js";
import { withCaptions } from "../captions.js";
import { changeSections } from "../changes/index.js";
import { Palette } from "../charts/colours.js";
import { noteHtml } from "../html/notes.js";
import { leadingQuestions } from "../questions/armies/leading.js";
import { leadSections, questionSection, targetBlocks } from "../questions/index.js";
import { crossCheckText } from "../text/cross-check.js";
import { hasSection } from "../players/shown.js";
import { anyPractised, PRACTICE_NOTE, restsOnPractice, roughNote } from "../text/practice.js";
import { own } from "../text/values.js";
import { trackBlocks } from "../tracks/section.js";
import { repeatBlocks, rulebookBlocks } from "./appendix.js";
import { figureBlocks } from "./figures.js";
import { withFront } from "./front.js";
import { outputBlocks } from "./output.js";
import { playerSection } from "./player.js";
import { sideBySideSections } from "./side-by-side.js";

function openingBlocks(result: Result): ReportBlock[] {
  const alarm = html(`<p class="alarm" role="alert">${escaped(crossCheckText(result))}</p>`);
  const warnings = result.warnings
    .filter((warning) => !result.simulatedOnly?.includes(warning))
    .map((warning) => `<li>${escaped(withoutFlags(warning))}</li>`)
    .join("");
  const rough = roughNote(result);
  return [
    heading(result.title, 1),
    ...(failedCheck(result) ? [alarm] : []),
    ...(warnings === "" ? [] : [html(`<ul class="warnings" aria-label="Warnings">${warnings}</ul>`)]),
    ...(restsOnPractice(result) ? [aside(PRACTICE_NOTE)] : []),
    ...(rough ? [aside(rough)] : []),
    ...(result.readings ?? []).map((text) => paragraph(text)),
  ];
}

function writtenSection(section: Section, result: Result, palette: Palette): ReportSection[] {
  if (section.kind === "note") {
    const figures = section.parts.map((part) =>
      typeof part === "object" && "figure" in part ? own(result.figures, part.figure) : undefined,
    );
    const proviso = anyPractised(figures) ? [aside("This note's figures rest on practised play.")] : [];
    return [{ id: "note", blocks: [html(`<div class="note">\n${noteHtml(section.parts, result)}</div>`), ...proviso] }];
  }
  if (section.kind === "question") {
    const question = result.questions[section.index];
    return question ? [{ id: `question ${section.index + 1}`, ...questionSection(question, result, palette) }] : [];
  }
  if (section.kind === "player") {
    const player = own(result.players ?? {}, section.name);
    return player && hasSection(player, result)
      ? [{ id: `player ${section.name}`, ...playerSection(section.name, player, result) }]
      : [];
  }
  const track = section.kind === "track" ? own(result.tracks ?? {}, section.name) : undefined;
  if (track) {
    const practised = track.turns[0]?.output.practised;
    return [{ id: `track ${section.name}`, blocks: trackBlocks(section.name, track, palette), practised }];
  }
  const output = section.kind === "output" ? own(result.outputs, section.name) : undefined;
  if (!output) return [];
  const { practised } = output;
  return [{ id: `output ${section.name}`, blocks: outputBlocks(section.name, output, result, palette), practised }];
}

function analysisSections(result: Result, palette: Palette): ReportSection[] {
  // A later note with a heading of its own introduces what comes next, and would mislabel the figures.
  const headed = (parts: readonly NotePart[]): boolean => typeof parts[0] === "string" && /^\s*#+ /.test(parts[0]);
  const first = result.sections.findIndex(
    (section, at) => section.kind !== "note" || (at > 0 && headed(section.parts)),
  );
  const written = result.sections.map((section) => writtenSection(section, result, palette));
  const opening = written.splice(0, first < 0 ? written.length : first);
  const findings = leadingQuestions(result).flatMap((question) => leadSections(question, result));
  const figures = figureBlocks(result);
  // They would otherwise stand under the last finding's heading, as if they were at the new prices.
  const end = {
    id: "findings end",
    blocks: findings.length > 0 && figures.length > 0 ? [heading("Headline figures")] : [],
  };
  return [...opening.flat(), ...findings, end, { id: "figures", blocks: figures }, ...written.flat()];
}

/** Gives out names that are safe in an address or as a file's name, and never the same one twice. */
export function namer(given: readonly string[] = []): (text: string) => string {
  const taken = new Set(given);
  return (text) => {
    const stem =
      fold(text)
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-") ?? "part";
    const short = Array.from(stem).slice(0, 50).join("");
    let name = short;
    for (let count = 2; taken.has(name); count++) name = `${short}-${count}`;
    taken.add(name);
    return name;
  };
}

/** All but the findings and contents, which are drawn from these. */
export function bodySections(found: Result, earlier?: Baseline): ReportSection[] {
  const result = withCaptions(found);
  const palette = new Palette();
  const body = (colours: Palette): ReportSection[] =>
    result.madeBy === "run" ? analysisSections(result, colours) : sideBySideSections(result, colours);
  const draft = body(palette);
  const better = palette.retry();
  const check = paragraph(crossCheckText(result), failedCheck(result) ? "alarm" : "plain");
  const parts = [
    { id: "targets", blocks: targetBlocks(result) },
    ...(better ? body(better) : draft),
    { id: "tables", blocks: rulebookBlocks(result) },
    { id: "cross-check", blocks: [heading("Cross-check"), check] },
    { id: "repeat", blocks: repeatBlocks(result) },
  ];
  const changes = earlier ? changeSections(earlier, result, parts) : [];
  const sections = [{ id: "title", blocks: openingBlocks(result) }, ...changes, ...parts];
  const names = { section: namer(), table: namer(), chart: namer() };
  return sections
    .filter(({ blocks }) => blocks.length > 0)
    .map(({ id, blocks, ...rest }: ReportSection) => ({
      ...rest,
      id: names.section(id),
      blocks: blocks.map((block) =>
        block.kind === "html" ? block : { ...block, name: names[block.kind](block.name) },
      ),
    }));
}

export const reportSections = (result: Result, earlier?: Baseline): ReportSection[] =>
  withFront(bodySections(result, earlier));
