// Every chart is marks at numeric positions. A designer's words travel only as data, never as a field's name,
// a scale's key or part of an expression, so that no label can upset Vega.
import { max, sum } from "simple-statistics";
import type { TopLevelSpec } from "vega-lite";
import type { ChartBlock } from "../blocks.js";
import { FAINT_INK, INK, RULING } from "./colours.js";
import { abridgedAll, widestOf, wrapped } from "./text-width.js";

export const CHART_WIDTH = 400;
const LABEL_LIMIT = 140;
const LINE_HEIGHT = 13;
const MOST_WRAPPED_ROWS = 40;

export interface ChartAxis {
  readonly title: string;
  /** From left to right, or from bottom to top. */
  readonly domain: readonly [number, number];
  readonly percent?: boolean;
  readonly whole?: boolean;
  /** Names for the positions 0, 1, 2 and so on. */
  readonly labels?: readonly string[];
  readonly ticks?: readonly number[];
  readonly slanted?: boolean;
  readonly grid?: boolean;
}

export interface Mark {
  readonly x: number;
  /** Null breaks a line. */
  readonly y: number | null;
  readonly x2?: number;
  readonly y2?: number;
  readonly colour: string;
  readonly text?: string;
  /** Which line a point is on. */
  readonly line?: number;
  readonly description?: string;
}

export interface Layer {
  readonly type: "rect" | "area" | "rule" | "circle" | "line" | "text";
  readonly marks: readonly Mark[];
  /** Vega-Lite's mark properties. */
  readonly style?: Readonly<Record<string, string | number | readonly number[]>>;
}

export interface KeyEntry {
  readonly label: string;
  readonly colour: string;
}

export type ChartWords = Pick<ChartBlock, "name" | "title" | "alternative" | "note">;

interface Plot extends ChartWords {
  readonly x: ChartAxis;
  readonly y: ChartAxis;
  readonly layers: readonly Layer[];
  readonly key?: readonly KeyEntry[];
  readonly keyTitle?: string;
  /** Of the whole chart. */
  readonly width?: number;
  /** Of the area inside the axes. */
  readonly height?: number;
}

type Json = Record<string, unknown>;

const CONFIG: Json = {
  font: "Helvetica, Arial, sans-serif",
  view: { stroke: null },
  axis: {
    labelFontSize: 12,
    labelColor: FAINT_INK,
    labelPadding: 6,
    labelLimit: 0,
    labelLineHeight: LINE_HEIGHT,
    titleFontSize: 12,
    titleFontWeight: "normal",
    titleColor: INK,
    titlePadding: 8,
    gridColor: RULING,
    domain: false,
    ticks: false,
    tickRound: false,
    aria: false,
  },
  legend: {
    orient: "top",
    direction: "horizontal",
    offset: 10,
    labelFontSize: 12,
    labelColor: INK,
    titleFontSize: 12,
    titleFontWeight: "normal",
    titleColor: FAINT_INK,
    symbolType: "circle",
    symbolOpacity: 1,
    symbolStrokeWidth: 0.5,
    symbolStrokeColor: RULING,
    columnPadding: 14,
    aria: false,
  },
};

/** An axis with a named place for each label. */
export function layer(type: Layer["type"], marks: Layer["marks"], style?: Layer["style"]): Layer {
  return { type, marks, style };
}

export const keyFor = (labels: readonly string[], colours: readonly string[]): KeyEntry[] =>
  labels.map((label, at) => ({ label, colour: colours[at]! }));

/** An axis with a named place for each label. */
export function places(title: string, labels: readonly string[]): ChartAxis {
  return { title, labels, domain: [-0.5, labels.length - 0.5] };
}

/** The same, running down the side of a chart. */
export function rowAxis(title: string, labels: readonly string[]): ChartAxis {
  return { title, labels, domain: [labels.length - 0.5, -0.5] };
}

/** The labels down the side, each in as many lines as it needs. Where rows are many or skipped there is room for one. */
export function sideLabels({ labels = [], ticks }: Partial<ChartAxis>): string[][] {
  const roomy = labels.length <= MOST_WRAPPED_ROWS && (ticks ?? labels).length === labels.length;
  return labels.map((label) => wrapped(label, LABEL_LIMIT, roomy ? 3 : 1));
}

function position(field: "x" | "y", axis: ChartAxis, length: number): Json {
  const { domain, labels, ticks, title } = axis;
  const span = Math.abs(domain[1] - domain[0]);
  const most = field === "x" && !axis.percent && Math.abs(domain[1]) < 1e4 ? 7 : 5;
  const count = axis.whole ? Math.min(most, Math.max(1, span - 1)) : most;
  // Vega thins out the ticks that it is given unless it is told to expect that many.
  const values = ticks ?? labels?.map((_, at) => at);
  const tickCount = values ? values.length + 1 : Math.ceil(count);
  const marking = labels
    ? { labelExpr: `${field}Labels[datum.value]`, labelOverlap: false }
    : { format: axis.percent ? (ticks ? ".0%" : "%") : ticks && axis.whole ? ",d" : undefined, labelSeparation: 6 };
  // Vega centres the first line of a label on its tick, not the whole of it.
  const centring = labels && field === "y" ? { labelOffset: { expr: "yLifts[datum.value]" } } : {};
  const slant = axis.slanted ? { labelAngle: -40, labelAlign: "right" } : {};
  const look = { title: wrapped(title, length + 20, 4), grid: axis.grid === true, labelFlush: false };
  return {
    field,
    type: "quantitative",
    scale: { domain, nice: false, zero: false },
    axis: { ...look, values, tickCount, ...marking, ...centring, ...slant },
  };
}

function layerSpec({ type, marks, style }: Layer, axes: Json): Json {
  const first = marks[0]!;
  const fields = (["x2", "y2", "text", "description"] as const).filter((field) => first[field] !== undefined);
  return {
    data: { values: marks },
    mark: { type, aria: first.description !== undefined, opacity: 1, ...style },
    encoding: {
      ...axes,
      color: { field: "colour", type: "nominal", scale: null },
      ...Object.fromEntries(fields.map((field) => [field, { field }])),
      ...(type === "line" ? { detail: { field: "line", type: "nominal" } } : {}),
    },
  };
}

/** A layer with no marks, there only for its legend. */
function keySpec(key: readonly KeyEntry[], title: string | undefined, room: number): Json {
  const widths = key.map(({ label }) => Math.min(room, widestOf([label]) + 26));
  const oneLine = sum(widths) < room;
  const lines = oneLine ? 1 : Math.ceil(key.length / Math.max(1, Math.floor(room / Math.max(...widths))));
  const columns = Math.ceil(key.length / lines);
  const scale = { domain: key.map((_, at) => at), range: key.map(({ colour }) => colour) };
  const heading = title === undefined ? null : wrapped(title, room, 2);
  const legend = { title: heading, columns, labelExpr: "keyLabels[datum.value]", labelLimit: 0, titleLimit: 0 };
  return {
    data: { values: [] },
    mark: { type: "circle", aria: false },
    encoding: { fill: { field: "entry", type: "nominal", scale, legend } },
  };
}

export function plot(chart: Plot): ChartBlock {
  const { name, title, alternative, note, x, y, key = [], width = CHART_WIDTH } = chart;
  const yLabels = sideLabels(y);
  const lines = max([1, ...yLabels.map(({ length }) => length)]);
  const height = Math.max(chart.height ?? 180, lines > 1 ? yLabels.length * (lines * LINE_HEIGHT + 5) : 0);
  const titleLines = wrapped(y.title, Math.max(height, 90) + 20, 4).length;
  const room = width - 26 - 14 * titleLines - (y.labels ? widestOf(yLabels.flat()) : 36);
  const axes = { x: position("x", x, room), y: position("y", y, Math.max(height, 90)) };
  const unmarked = { x: { field: "x", type: "quantitative" }, y: { field: "y", type: "quantitative" } };
  const layers = chart.layers
    .filter(({ marks }) => marks.length > 0)
    .map((layer, at) => layerSpec(layer, at === 0 ? axes : unmarked));
  const spec: unknown = {
    description: alternative,
    width,
    height,
    padding: 4,
    background: "transparent",
    autosize: { type: "fit-x", contains: "padding" },
    params: [
      { name: "xLabels", value: abridgedAll(x.labels ?? [], LABEL_LIMIT) },
      { name: "yLabels", value: yLabels },
      { name: "yLifts", value: yLabels.map(({ length }) => ((1 - length) * LINE_HEIGHT) / 2) },
      { name: "keyLabels", value: key.map(({ label }) => wrapped(label, room - 14, 2)) },
    ],
    layer: key.length > 0 ? [...layers, keySpec(key, chart.keyTitle, room)] : layers,
    config: CONFIG,
  };
  return { kind: "chart", name, title, alternative, note, width, spec: spec as TopLevelSpec };
}

/** An axis for chances, with room above the tallest. */
export function chanceAxis(title: string, most: number, headroom = 1.08): ChartAxis {
  const top = Math.max(most, 1e-6) * headroom;
  return { title, percent: true, grid: true, domain: [0, top], ticks: top > 1 ? [0, 0.25, 0.5, 0.75, 1] : undefined };
}
