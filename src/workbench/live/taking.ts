// The buttons that take one table or chart out of a report.
import { titledSvg } from "../../report/charts/titled.js";
import { csvText, tabbedText } from "../../report/plain-cells.js";
import type { Takeable } from "../protocol/worker-messages.js";
import { notice, showError } from "../ui/dialogs.js";
import { button, copy, div, download, make } from "../ui/dom.js";

/** Twice the chart's size, for print, as the command's images are. */
const ZOOM = 2;

/** A word processor takes the table, and a spreadsheet either that or the text. */
function copyCells([headings = [], ...rows]: readonly string[][]): void {
  const line = (tag: "th" | "td", cells: readonly string[]): HTMLElement =>
    make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  const table = make("table", {}, line("th", headings), ...rows.map((row) => line("td", row)));
  const html = `<meta charset="utf-8">${table.outerHTML}`;
  const copied = copy({ "text/plain": tabbedText([headings, ...rows]), "text/html": html });
  notice(copied ? "Table copied. Paste it into a spreadsheet." : "This browser would not copy it. Use CSV instead.");
}

async function saveImage(chart: Element, { name, title, note }: Takeable): Promise<void> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(titledSvg(new XMLSerializer().serializeToString(chart), title, note))}`;
  await image.decode();
  const canvas = make("canvas", { width: `${image.width * ZOOM}`, height: `${image.height * ZOOM}` });
  const pen = canvas.getContext("2d")!;
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise<Blob | null>((done) => canvas.toBlob(done));
  if (!png) throw new Error("This chart is too large for this browser to make an image of.");
  download(`${name}.png`, png);
}

/** Gives buttons to each table and chart that `liveSection` wrote within an element. */
export function addTakers(within: ParentNode): void {
  for (const element of within.querySelectorAll<HTMLElement>("[data-takeable]")) {
    const held = (): Takeable => JSON.parse(element.dataset.takeable!) as Takeable;
    const saveCsv = (): void =>
      download(`${held().name}.csv`, new Blob([csvText(held().cells!)], { type: "text/csv" }));
    const buttons = element.matches(".chart")
      ? [
          button("Image", () => void saveImage(element.querySelector("svg")!, held()).catch(showError), {
            title: "Download this chart as a PNG",
          }),
        ]
      : [
          button("Copy", () => copyCells(held().cells!), { title: "Copy this table for a spreadsheet" }),
          button("CSV", saveCsv, { title: "Download this table" }),
        ];
    element.querySelector("figcaption, summary")!.after(div("takers", ...buttons));
  }
}
