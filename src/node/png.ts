import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Resvg } from "@resvg/resvg-js";

/** A chart at twice its size, for print. A font comes with the package, as a machine may have none that resvg finds. */
export function toPng(svg: string): Uint8Array {
  const fonts = join(dirname(createRequire(import.meta.url).resolve("dejavu-fonts-ttf/package.json")), "ttf");
  const family = "DejaVu Sans Condensed";
  const font = {
    fontFiles: ["DejaVuSansCondensed.ttf", "DejaVuSansCondensed-Bold.ttf"].map((name) => join(fonts, name)),
    // Searching the system's fonts is slow, and only needed for scripts that this one lacks.
    loadSystemFonts: /[\u0900-\u1CFF\u2E80-\uFFFF]/.test(svg),
    defaultFontFamily: family,
    sansSerifFamily: family,
  };
  return new Resvg(svg, { background: "white", fitTo: { mode: "zoom", value: 2 }, font }).render().asPng();
}
