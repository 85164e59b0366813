// A chart that has left its report, with the words that stood around it there.
import { escaped } from "../blocks.js";
import { FAINT_INK, INK } from "./colours.js";
import { wrapped } from "./text-width.js";

const [PADDING, GAP] = [12, 6];
/** The size that `wrapped` measures at. Bold type is wider, too. */
const [MEASURED_SIZE, BOLD] = [12, 1.1];

interface Type {
  readonly size: number;
  readonly fill: string;
  readonly bold?: boolean;
}

function textAt(top: number, text: string, width: number, { size, fill, bold }: Type): { svg: string; height: number } {
  const room = (width * MEASURED_SIZE) / size / (bold ? BOLD : 1);
  const lines = text === "" ? [] : wrapped(text.replace(/\s+/g, " "), room, Infinity);
  const look = `font-size="${size}" fill="${fill}"${bold ? ' font-weight="bold"' : ""}`;
  const svg = lines.map(
    (line, at) => `<text x="${PADDING + 4}" y="${top + size + at * (size + 4)}" ${look}>${escaped(line)}</text>`,
  );
  return { svg: svg.join(""), height: lines.length > 0 ? lines.length * (size + 4) + GAP : 0 };
}

/** Puts a title above a chart's SVG, and a note below. */
export function titledSvg(chart: string, title: string, note = ""): string {
  const [width = 0, height = 0] = ["width", "height"].map((side) =>
    Number(new RegExp(` ${side}="([\\d.]+)"`).exec(chart)?.[1]),
  );
  const above = textAt(PADDING, title, width, { size: 15, fill: INK, bold: true });
  const below = textAt(PADDING + above.height + height + GAP, note, width, { size: 11, fill: FAINT_INK });
  const [across, down] = [width + 2 * PADDING, above.height + height + below.height + 2 * PADDING];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${across}" height="${down}" viewBox="0 0 ${across} ${down}" font-family="Helvetica, Arial, sans-serif">`,
    `<title>${escaped(title)}</title>`,
    above.svg,
    `<g transform="translate(${PADDING},${PADDING + above.height})">${chart}</g>`,
    `${below.svg}</svg>`,
  ].join("");
}
