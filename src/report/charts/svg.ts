import { escaped, type ChartBlock } from "../blocks.js";

/** Hundredths of a pixel are plenty, and hide the last digits in which two machines might differ. */
function tidied(tag: string): string {
  return tag.replace(/ (?:d|transform|[xy]2)="[^"]*"/g, (attribute) =>
    attribute.replace(/\d+(?:\.\d+)?e-\d+|\d+\.\d{3,}/g, (digits) => String(Number(Number(digits).toFixed(2)))),
  );
}

/** A chart as an SVG that stands alone. */
export async function chartSvg(chart: ChartBlock): Promise<string> {
  const svg = await (await import("./vega.js")).drawn(chart.spec);
  return svg
    .replace(/<[^>]+>/g, tidied)
    .replace("<svg ", () => `<svg role="img" aria-label="${escaped(chart.alternative)}" `);
}
