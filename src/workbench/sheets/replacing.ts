// Offers to put a dropped roster in the place of the one that it is a newer copy of.
import { fold, listed } from "../../source/words.js";
import { JobRunner } from "../live/job-runner.js";
import { toBase64 } from "../protocol/analysis.js";
import type { Incoming, RosterSheet } from "../protocol/worker-messages.js";
import type { EditorScreen } from "../screens/editor-screen.js";
import type { Workbench } from "../screens/workbench.js";
import { copyOf, freeName } from "../storage/named-files.js";
import { beside, lastName } from "../storage/storage.js";
import { choose, clearNotice, notice } from "../ui/dialogs.js";
import { button } from "../ui/dom.js";
import { gridJob, namedRosters, type NamedRoster } from "./named-rosters.js";
import { isNewerCopy } from "./newer-copy.js";

export const ANOTHER = "Add it as another";

interface Pair {
  readonly earlier: NamedRoster;
  readonly newer: RosterSheet;
}

const namesOf = (pairs: readonly Pair[]): string => listed(pairs.map(({ earlier }) => earlier.name));

/** The ways to replace, by their labels. Pairs that leave no doubt are offered together, and the rest one by one. */
function waysOf(pairs: readonly Pair[]): Map<string, readonly Pair[]> {
  const rivals = (pair: Pair, among: readonly Pair[]): boolean =>
    among.some((other) => other !== pair && (other.earlier === pair.earlier || other.newer === pair.newer));
  const alike = pairs.filter(
    ({ earlier, newer }) =>
      newer.pick && [earlier.pick, earlier.name].some((name) => fold(name ?? "") === fold(newer.title)),
  );
  const likely = pairs.filter((pair) => alike.includes(pair) || !rivals(pair, alike));
  const sure = likely.filter((pair) => !rivals(pair, likely));
  const ways = new Map<string, readonly Pair[]>(sure.length > 0 ? [[`Replace ${namesOf(sure)}`, sure]] : []);
  for (const pair of likely.filter((each) => !sure.includes(each)))
    ways.set(`Replace ${pair.earlier.name}${pair.newer.pick ? ` with ${pair.newer.title}` : ""}`, [pair]);
  return ways;
}

export class Replacer {
  private readonly runner: JobRunner;

  constructor(
    private readonly bench: Workbench,
    private readonly editor: EditorScreen,
  ) {
    this.runner = new JobRunner(bench.pool);
  }

  /** "add" means that it is a roster of its own. */
  async offer(file: Incoming, sheets: readonly RosterSheet[]): Promise<"add" | "replaced" | "cancelled"> {
    const { doc } = this.editor;
    const pairs: Pair[] = [];
    for (const earlier of doc ? await namedRosters(doc.contents, this.bench.pool.read) : []) {
      const read = await this.runner.ask(gridJob(earlier)).catch(() => undefined);
      for (const newer of sheets)
        if (read && isNewerCopy(read.grid.headings, newer.grid.headings)) pairs.push({ earlier, newer });
    }
    if (pairs.length === 0) return "add";
    const [ways, called] = [waysOf(pairs), file.pasted ? "what you pasted" : file.file];
    const body = `Its headings are like those of ${listed([...new Set(pairs.map(({ earlier }) => earlier.written))])}.`;
    const choice = await choose(`Is ${called} a newer copy?`, body, [...ways.keys(), ANOTHER]);
    if (choice === undefined || doc !== this.editor.doc) return "cancelled";
    if (choice === ANOTHER) return "add";
    await this.replace(file, called, ways.get(choice)!);
    return "replaced";
  }

  /** The earlier file stays as it is, and only the lines that name it change. */
  private async replace({ file, bytes }: Incoming, called: string, pairs: readonly Pair[]): Promise<void> {
    const { editor, bench } = this;
    const doc = editor.doc!;
    for (const { earlier, newer } of pairs) {
      const wanted = beside(earlier.naming, file);
      const there = doc.contents.attached?.[wanted] === toBase64(bytes);
      const path = there
        ? wanted
        : await freeName(bench.storage, { ...doc.contents, text: earlier.rules }, wanted, false);
      const copy = await copyOf(bench.storage, doc.contents, path, bytes);
      if (doc !== editor.doc) return;
      editor.redirect(earlier, lastName(path) + (newer.pick === undefined ? "" : `#${newer.pick}`), { [path]: copy });
    }
    const offer = button("Put the earlier back", () => {
      clearNotice();
      if (doc === editor.doc) for (const { earlier } of pairs) editor.redirect(earlier, earlier.written, {});
    });
    const warnings = pairs.flatMap(({ newer }) => newer.warnings);
    notice([`This analysis now reads ${namesOf(pairs)} from ${called}.`, ...warnings].join(" "), { offer });
  }
}
