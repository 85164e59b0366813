// All that needs the chart libraries. They are large, so this is loaded only when there is a chart to draw.
import * as vega from "vega";
import { expressionInterpreter } from "vega-interpreter";
import { compile, type TopLevelSpec } from "vega-lite";
import { textWidth } from "./text-width.js";

/** Vega exports this without declaring it. */
interface Measuring {
  textMetrics: { width: (item: { fontSize?: number }, text: unknown) => number };
}

const measure = (item: { fontSize?: number }, text: unknown): number =>
  textWidth(typeof text === "string" || typeof text === "number" ? String(text) : "", item.fontSize ?? 11);

/** Expressions are interpreted, as a content security policy demands. */
export async function drawn(chart: TopLevelSpec): Promise<string> {
  (vega as unknown as Measuring).textMetrics.width = measure;
  const { spec } = compile(chart, { logger: vega.logger(vega.Error) });
  const view = new vega.View(vega.parse(spec, undefined, { ast: true }), {
    renderer: "none",
    expr: expressionInterpreter,
  });
  try {
    return await view.toSVG();
  } finally {
    view.finalize();
  }
}
