// Opens the files that were dropped or picked together, and gives an analysis those that it names.
import { OddsError } from "../../source/fault.js";
import { LIMITS } from "../../source/limits.js";
import { listed } from "../../source/words.js";
import { unbundled } from "../documents/bundle.js";
import { formIn } from "../match-ups/form.js";
import { toBase64, type Attached } from "../protocol/analysis.js";
import type { Incoming } from "../protocol/worker-messages.js";
import { ANOTHER } from "../sheets/replacing.js";
import { copyOf, filesNamedIn } from "../storage/named-files.js";
import { beside, isRules, lastName } from "../storage/storage.js";
import { choose, clearNotice, notice } from "../ui/dialogs.js";
import { button, div } from "../ui/dom.js";
import type { EditorScreen } from "./editor-screen.js";
import type { Intake } from "./intake.js";
import type { MatchUpsScreen } from "./match-ups-screen.js";
import { recognised, type Recognised } from "./recognising.js";
import type { Workbench } from "./workbench.js";

async function incoming(file: File): Promise<Incoming> {
  const most = isRules(file.name) ? LIMITS.sourceBytes : LIMITS.sheetBytes;
  if (file.size > most)
    throw new OddsError({ reason: `${file.name} is over ${most / 2 ** 20} MB, which is the limit.` });
  return { file: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** Where whatever is not an analysis, or one of its files, goes on to. */
interface Onward {
  open(what: Recognised, text: string): void;
  takeSheet(sheet: Incoming, taking?: { readonly another: boolean }): Promise<void>;
  later(work: () => Promise<void>): void;
}

export class FileTaker {
  constructor(
    private readonly bench: Workbench,
    private readonly editor: EditorScreen,
    private readonly matchUps: MatchUpsScreen,
    private readonly intake: Intake,
    private readonly onward: Onward,
  ) {}

  /** Analyses go first, so that each sheet can join the one that names it. */
  async take(files: readonly File[]): Promise<void> {
    const all = await Promise.all(files.map(incoming));
    for (const each of all) {
      const bundle = await unbundled(each, (file) => this.intake.textOf(file));
      if (!bundle) continue;
      this.bench.openText(bundle);
      // The address does not hold its files, so only a draft brings them through a reload.
      return (this.editor.doc ?? this.matchUps.doc)?.orphaned();
    }
    // A text editor or a mail program may have added its own ending to the name.
    if (all.length === 1 && !this.editor.doc && /\.(?:txt|md|eml|url|webloc)$/i.test(all[0]!.file)) {
      const text = await this.intake.textOf(all[0]!).catch(() => "");
      const what = recognised(text);
      if (what.is === "rules" || what.is === "link") return this.onward.open(what, text);
    }
    const rules: (Incoming & { text: string })[] = [];
    for (const each of all.filter(({ file }) => isRules(file)))
      rules.push({ ...each, text: await this.intake.textOf(each) });
    const pathsIn = (text: string, naming = ""): string[] => filesNamedIn(text).map(({ path }) => beside(naming, path));
    const used = [this.editor.doc?.contents.text ?? "", ...rules.map(({ text }) => text)].flatMap((text) =>
      pathsIn(text).map(lastName),
    );
    const mains = rules.filter(({ file }) => !used.includes(file));
    const form = mains[0] && formIn(mains[0].text);
    if (form) {
      const own = all.filter(({ file }) => Object.values(form.files).includes(file));
      const attached = Object.fromEntries(own.map(({ file, bytes }) => [file, toBase64(bytes)]));
      return this.bench.openText({ name: mains[0]!.file, text: mains[0]!.text, attached });
    }
    if (mains[0]) this.bench.openText({ name: mains[0].file, text: mains[0].text });
    const paths = new Set(pathsIn(this.editor.doc?.contents.text ?? ""));
    for (const path of paths)
      for (const inner of pathsIn(rules.find(({ file }) => file === lastName(path))?.text ?? "", path))
        paths.add(inner);
    const placesOf = ({ file }: Incoming): string[] => [...paths].filter((path) => lastName(path) === file);
    const named: Record<string, string | undefined> = {};
    for (const each of all) {
      const places = placesOf(each);
      const body = "This analysis names more than one file of that name.";
      const path = places.length > 1 ? await choose(`Which ${each.file} is this?`, body, places) : places[0];
      if (path !== undefined)
        named[path] = await copyOf(this.bench.storage, this.editor.doc!.contents, path, each.bytes);
    }
    const supplied = Object.keys(named);
    const offer =
      supplied.length > 0
        ? await this.supply(
            named,
            all.filter((each) => placesOf(each).length > 0),
          )
        : undefined;
    const words = [
      supplied.length > 0 && `This analysis now has ${listed(supplied)}.`,
      mains.length > 1 &&
        `One analysis is open at a time, so ${listed(mains.slice(1).map(({ file }) => file))} was not opened.`,
    ].filter(Boolean);
    if (words.length > 0) notice(words.join(" "), { stays: mains.length > 1, offer });
    for (const sheet of all.filter((each) => !isRules(each.file) && placesOf(each).length === 0))
      await this.onward.takeSheet(sheet);
  }

  /** Attaches files. Those that they replace may exist nowhere else, so it gives a button that brings them back. */
  private async supply(files: Partial<Attached>, given: readonly Incoming[]): Promise<HTMLElement | undefined> {
    const { editor } = this;
    const { doc } = editor;
    const before = doc!.contents.attached ?? {};
    const earlier = Object.keys(files).map(
      (path) => [path, Object.hasOwn(before, path) ? before[path] : undefined] as const,
    );
    const missing = await Promise.all(Object.keys(files).map((path) => this.lacks(path)));
    editor.attach(files);
    const replaced = earlier.filter(([path, bytes], at) => !missing[at] && files[path] !== bytes);
    if (replaced.length === 0) return undefined;
    const putBack = (): void => {
      if (doc === editor.doc) editor.attach(Object.fromEntries(replaced));
      clearNotice();
    };
    const add = (): void => {
      putBack();
      this.onward.later(() => this.onward.takeSheet(given[0]!, { another: true }));
    };
    const alone = given.length === 1 && !isRules(given[0]!.file);
    return div("choices", button("Put the earlier back", putBack), alone && button(ANOTHER, add));
  }

  private lacks(path: string): Promise<boolean> {
    const { contents } = this.editor.doc!;
    const kind = isRules(path) ? "rules" : "sheet";
    return this.bench.pool.read(contents, { path, kind, namedBy: contents.home }).then(
      () => false,
      () => true,
    );
  }
}
