import { fold } from "../source/words.js";

// Charts are drawn in these, so that they stand alone as files. The stylesheet swaps them for the theme's.
export const INK = "#22272e";
export const FAINT_INK = "#59626d";
export const RULING = "#e2e0da";
export const BLACK = "#30343a";
export const PLAIN = "#7d9bb3";

// After Okabe and Ito, "Color Universal Design", and Paul Tol's muted scheme.
const NAMED: ReadonlyMap<string, string> = new Map([
  ["red", "#cf4a30"],
  ["blue", "#1f77b4"],
  ["green", "#009e73"],
  ["orange", "#e69f00"],
  ["yellow", "#eddc4a"],
  ["gold", "#c9a227"],
  ["purple", "#7b52a8"],
  ["pink", "#cc79a7"],
  ["brown", "#8a5a33"],
  ["grey", "#9a9da1"],
  ["gray", "#9a9da1"],
  ["silver", "#bfc3c8"],
  ["white", "#dedbd2"],
  ["black", BLACK],
]);
export const LONE_LINE = "#1f77b4";
const SPARE = ["#1f77b4", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#a03368", "#999933", "#6a5acd", "#8a5a33"];

/** The spares after these are harder for colour-blind readers, and are used only when a chart needs them. */
const CLEAREST = 6;

/** As many colours as can be told apart in one chart. */
export const MOST_COLOURS = SPARE.length;

/** The colour that a text names, if it names just one. */
export function namedColour(text: string): string | undefined {
  const colours = new Set(
    fold(text)
      .split(/\P{L}+/u)
      .flatMap((word) => NAMED.get(word) ?? []),
  );
  return colours.size === 1 ? [...colours][0] : undefined;
}

/** Gives each label a colour when it is first shown, and the same one ever after. Nobody's result is grey. */
export class Palette {
  private turn = 0;
  private readonly given = new Map<string, string>([
    ["yes", SPARE[0]!],
    ...["no", "none", "nobody", "neither", "tie", "draw"].map((word) => [word, NAMED.get("silver")!] as const),
    ...NAMED,
  ]);

  /** The colours of labels that are seen together, as different as their earlier showings allow. */
  coloursOf(labels: readonly string[]): string[] {
    const keys = labels.map(fold);
    const taken = new Set(keys.flatMap((key) => this.given.get(key) ?? []));
    const give = (key: string, colour: string | undefined): void => {
      if (colour === undefined || this.given.has(key)) return;
      this.given.set(key, colour);
      taken.add(colour);
    };
    for (const key of keys) {
      const named = namedColour(key);
      if (named !== undefined && !taken.has(named)) give(key, named);
    }
    for (const [at, key] of keys.entries()) {
      if (this.given.has(key)) continue;
      // Colours are handed out in turn, since labels first seen apart may meet later.
      const queue = [...SPARE.slice(this.turn, CLEAREST), ...SPARE];
      const colour = queue.find((each) => !taken.has(each)) ?? SPARE[at % SPARE.length]!;
      this.turn = SPARE.indexOf(colour) + 1;
      give(key, colour);
    }
    return keys.map((key) => this.given.get(key)!);
  }
}

const channels = (colour: string): number[] => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

export function blend(from: string, to: string, share: number): string {
  const ends = channels(to);
  const mixed = channels(from).map((start, at) => Math.round(start + (ends[at]! - start) * share));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** From pale at 0 to dark at 1, so that it reads by lightness alone. */
export function shade(share: number, hue = SPARE[0]!): string {
  const held = Math.min(1, Math.max(0, share));
  return held < 0.75 ? blend("#f6f4ee", hue, held / 0.75) : blend(hue, "#101820", (held - 0.75) * 1.6);
}

/** Black or white, whichever has the greater WCAG contrast on a colour. */
export function inkOn(colour: string): string {
  const [red = 0, green = 0, blue = 0] = channels(colour).map((channel) => (channel / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.19 ? "#111111" : "#ffffff";
}
