// Each output and one-input sweep that moved, laid over its earlier self.
import { hasMoved, type Comparison } from "../../result/against.js";
import type { Case, FigureResult, Result, SweepResult } from "../../result/result.js";
import { fold } from "../../source/words.js";
import type { ChartBlock, ReportBlock } from "../blocks.js";
import { Palette } from "../charts/colours.js";
import { titledSideCharts } from "../charts/side-by-side.js";
import { sweepCharts } from "../charts/sweep.js";
import { outputNamed, own, titleOf } from "../text/values.js";
import { BEFORE, NOW, realChanges } from "./sentences.js";

const MOST_CHARTS = 12;

const lineSweeps = ({ questions }: Result): SweepResult[] =>
  questions.flatMap((question) => (question.kind === "sweep" && question.over.length === 1 ? question : []));

/** Two sweeps ask the same thing if they vary the same input and fix the same others. */
const sweepKey = ({ over, with: fixed }: SweepResult): string => JSON.stringify([over[0]!.name, fixed]);

/** One figure's two readings at each value of the input. Empty where there is no change to see. */
function pairedCases(name: string, before: SweepResult, now: SweepResult): Case[] {
  const placeOf = ({ inputs }: Case): string => JSON.stringify(own(inputs, now.over[0]!.name));
  const earlier = new Map(before.cases.map((each) => [placeOf(each), own(each.figures, name)]));
  const line = (caption: string, figure: FigureResult | undefined): Case["figures"] =>
    figure ? { [caption]: { ...figure, caption } } : {};
  const cases = now.cases.map((each) => ({
    inputs: each.inputs,
    figures: { ...line(BEFORE, earlier.get(placeOf(each))), ...line(NOW, own(each.figures, name)) },
  }));
  if (!cases.some(({ figures }) => hasMoved(figures[BEFORE], figures[NOW]))) return [];
  // A chart takes its lines from its first case.
  return cases.sort((a, b) => Object.keys(b.figures).length - Object.keys(a.figures).length);
}

/** Each line of a one-input sweep that has moved, laid over its earlier self. */
export function sweepOverlays(earlier: Result, now: Result): ChartBlock[] {
  const palette = new Palette();
  const overlays = lineSweeps(now).flatMap((sweep) =>
    Object.entries(sweep.cases[0]?.figures ?? {}).flatMap(([name, figure]) => {
      const before = lineSweeps(earlier).find(
        (each) => sweepKey(each) === sweepKey(sweep) && own(each.cases[0]?.figures ?? {}, name),
      );
      const cases = before ? pairedCases(name, before, sweep) : [];
      // Lines of very different sizes get a chart each.
      return sweepCharts({ ...sweep, cases }, now, palette).map((chart, _, all) => ({
        ...chart,
        title: titleOf(name, figure) + (all.length > 1 ? `: ${chart.title.toLowerCase()}` : ""),
      }));
    }),
  );
  return overlays.slice(0, MOST_CHARTS).map((chart, at) => ({ ...chart, name: `change-sweep-${at + 1}` }));
}

export function outputOverlays(comparison: Comparison, earlier: Result, now: Result): ReportBlock[] {
  const palette = new Palette();
  const movedNames = new Set(realChanges(comparison).map(({ after }) => fold(after.rowOf?.what ?? "")));
  const moved = Object.entries(now.outputs).filter(([name]) => movedNames.has(fold(name)));
  return moved.flatMap(([name, output]) => {
    const before = outputNamed(name, earlier);
    if (!before) return [];
    const subject = { name: `change in ${name}`, title: titleOf(name, output), keyTitle: "Result" };
    const sides = [
      { label: BEFORE, output: before },
      { label: NOW, output },
    ];
    return titledSideCharts(subject, sides, palette, moved.length > 1 ? 1 : 2);
  });
}
