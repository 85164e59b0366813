import type { Engine } from "../../result/result.js";
import { listed } from "../../source/words.js";

const MOST_NAMED = 5;

/** The warnings of one run, each once, with those about what the exact engine gave up on gathered into one. */
export class Warnings {
  /** Once any set-up is practised, a result that is only simulated needs no warning: it says that it is practised. */
  practised = false;
  /** The warnings that say no more than that a simulation stands in. */
  simulatedOnly: readonly string[] | undefined;
  private readonly texts = new Set<string>();
  private readonly tooLarge = new Set<string>();
  /** Those of the file's own outputs and figures, which a question need not name again. */
  private readonly told = new Set<string>();

  constructor(
    private readonly engine: Engine,
    private readonly simulationFollows = false,
  ) {}

  get all(): string[] {
    return [...this.texts];
  }

  add(text: string): void {
    this.texts.add(text);
  }

  /** Notes that the exact engine gave up on something, in one scenario or more. */
  noteTooLarge(name: string): void {
    if (this.engine !== "simulate" && !this.simulationFollows && !this.practised && !this.told.has(name))
      this.tooLarge.add(name);
  }

  /** Warns of what the exact engine gave up on since the last call. A long list of `everything` is not spelt out. */
  warnOfTooLarge(question?: string, everything = false): void {
    if (this.tooLarge.size === 0) return;
    const all = everything && this.tooLarge.size > MOST_NAMED;
    const names = all ? "Every result" : listed([...this.tooLarge].map((name) => `"${name}"`));
    const one = all || this.tooLarge.size === 1;
    const state =
      this.engine === "exact"
        ? `${one ? "has" : "have"} no answer without simulation`
        : `${one ? "is" : "are"} simulated only`;
    const where = question ? ` for some or all of "${question}"` : "";
    const text = `${names} ${state}${where}: there are too many possible states to enumerate exactly. A higher --effort lets it try for longer.`;
    this.add(text);
    if (this.engine !== "exact") this.simulatedOnly = [...(this.simulatedOnly ?? []), text];
    if (!question) for (const name of this.tooLarge) this.told.add(name);
    this.tooLarge.clear();
  }
}
