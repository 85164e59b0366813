// Checks a whole analysis without running it, and lays out what is to be worked out.
import { checkText, type Rulebook } from "../compile/index.js";
import type { Section } from "../result/result.js";
import { guardDepth } from "../source/fault.js";
import { startOf } from "../source/span.js";
import type { Item } from "../syntax/tree.js";
import { itemsWithin } from "../syntax/walk.js";
import { doubtfulRank, fixedPart, fixedQuantity, measuresOf, statisticOf } from "./figures/evaluate.js";
import { Formulas } from "./figures/formula.js";
import { Notes, type PlannedNote } from "./notes.js";
import { ask, type Planned } from "./questions/ask.js";
import type { Subject } from "./questions/question.js";
import { Scenario } from "./scenario.js";

export type PlannedSection = Exclude<Section, { kind: "note" }> | PlannedNote;

export interface Plan extends Subject {
  /** The file's own inputs, before any were set. */
  readonly asWritten: Scenario;
  readonly title: string | undefined;
  readonly questions: readonly (Planned & { readonly text: string })[];
  readonly sections: readonly PlannedSection[];
  readonly warnings: readonly string[];
}

function baseScenario(asWritten: Scenario, settings: ReadonlyMap<string, string>, warnings: string[]): Scenario {
  const { book, compiler } = asWritten;
  asWritten.checked(true);
  const labelCount = book.labels.texts.length;
  const named = [...settings].map(([name, text]) => [compiler.settable(name), text] as const);
  const base = asWritten.setInTurn(named, (at, settable, text) => at.compiler.readSetting(settable, text)).checked();
  for (const label of book.labels.texts.slice(labelCount))
    warnings.push(`"${label}" was given as an input, but the file never mentions that label. Check its spelling.`);
  return base;
}

function layOut(book: Rulebook, settings: ReadonlyMap<string, string>): Plan {
  const { items } = book.main.file;
  const warnings = [...book.warnings, ...checkText(book)];
  const asWritten = new Scenario(book, { inputs: new Map() });
  const base = baseScenario(asWritten, settings, warnings);
  base.compiler.checkTables();
  const outputs = items.filter((item) => item.kind === "output");
  const title = items.find((item) => item.kind === "title");
  // The trial is checked before the questions, so that faults come in about the order of the file.
  base.compiler.trial(outputs);
  const formulas = new Formulas(book);
  const questions: Plan["questions"][number][] = [];
  const notes = new Notes(base, formulas);
  const tracked = (item: Item): PlannedSection[] =>
    itemsWithin([item]).flatMap((inner) => (inner.kind === "track" ? [{ kind: "track", name: inner.name.text }] : []));
  const borrowed = [...book.tracks.values()].filter(({ span }) => span.source !== book.main.file.source);
  const sections = [...items, ...borrowed].flatMap((item): PlannedSection[] => {
    if (item.kind === "note") return [notes.read(item)];
    if (item.kind === "player") return [{ kind: "player", name: item.name.text }];
    if (item.kind === "output" || item.kind === "ask")
      return [{ kind: item.kind === "ask" ? "figure" : "output", name: item.name.text }];
    if (item.kind !== "question") return tracked(item);
    const text = item.question.caption ?? `question ${questions.length + 1}`;
    questions.push({ ...ask(item.question, { base, formulas, outputs }), text });
    return [{ kind: "question", index: questions.length - 1 }];
  });
  const ofTrial = base.compiler.checkTrial([...outputs, ...formulas.measures]);
  book.labels.refuseStrays();
  for (const node of formulas.fixed) fixedQuantity(node, base);
  for (const node of formulas.fixedConditions) base.compiler.needYesNo(fixedPart(node, base), node.span);
  base.compiler.refuseSuspects();
  for (const pair of measuresOf([...formulas.figures.values()], base)) statisticOf(...pair);
  const ofRanks = formulas.ranks.flatMap((rank) => doubtfulRank(rank, base) ?? []);
  warnings.push(...notes.warnings, ...book.labels.likelySlips(), ...ofTrial, ...base.compiler.warnings, ...ofRanks);
  return {
    base,
    asWritten,
    formulas,
    outputs,
    questions,
    sections,
    title: title?.text,
    warnings: [...new Set(warnings)],
  };
}

/** `settings` are inputs as typed after `--set`, by name. */
export function plan(book: Rulebook, settings: ReadonlyMap<string, string>): Plan {
  return guardDepth(startOf(book.main.file.source), () => layOut(book, settings));
}
