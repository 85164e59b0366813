// Every attacker against every target, with no code. The form writes ordinary rules, and the live report runs those.
import { listed, plural } from "../../source/words.js";
import { quoted } from "../../tables/roll-tables/table-block.js";
import type { AnalysisDocument } from "../documents/document.js";
import type { Linked } from "../documents/link.js";
import { save } from "../documents/saving.js";
import { copyLink } from "../documents/sharing.js";
import { JobRunner } from "../live/job-runner.js";
import { LiveReport } from "../live/live-report.js";
import { markAt } from "../live/report-view.js";
import { isFight, rulesOf, troubleWith } from "../match-ups/analysis.js";
import { FormView } from "../match-ups/form-view.js";
import { withForm, withoutForm, type Form, type Role } from "../match-ups/form.js";
import { EXAMPLE, guessed } from "../match-ups/guess.js";
import { gridOf, placed, withHeadingsApart, type NamedGrid, type Placed } from "../match-ups/placing.js";
import { missingColumns, ROLES, type Sheets } from "../match-ups/sheets.js";
import { fromBase64, toBase64, type Analysis } from "../protocol/analysis.js";
import { csvOf, isBlank, type Grid } from "../sheets/grid.js";
import { isNewerCopy } from "../sheets/newer-copy.js";
import { SheetEditor } from "../sheets/sheet-editor.js";
import { choose, clearNotice, notice, showError } from "../ui/dialogs.js";
import { button, div, make } from "../ui/dom.js";
import { topBar, type Workbench } from "./workbench.js";

const TYPING_LULL_MS = 300;
const MOST_OFFERED = 4;
const EXAMPLE_FILE = "example-units.csv";

/** All that the screen shows, so that any step can be taken back. */
interface State {
  readonly form: Form;
  readonly sheets: Sheets;
}

function stateOf({ attacker, target }: Placed, before?: Form): State {
  const fileOf = ({ title }: NamedGrid, usual: string): string =>
    `${
      title
        .replace(/\.\w{2,4}$/, "")
        .replace(/[^\p{L}\p{N}]+/gu, "-")
        .replace(/^-|-$/g, "") || usual
    }.csv`;
  const ours = fileOf(attacker, target ? "attackers" : "units");
  const theirs = target && fileOf(target, "targets");
  const files = { attacker: ours, target: theirs?.toLowerCase() === ours.toLowerCase() ? `targets-${theirs}` : theirs };
  const sheets = { attacker: withHeadingsApart(attacker.grid), target: withHeadingsApart((target ?? attacker).grid) };
  const kept = before && !before.guessed && missingColumns(before, sheets).length === 0;
  return { sheets, form: kept ? { ...before, files } : guessed(files, sheets) };
}

/** While the form has a fault the last sound rules stay, so that what is kept always runs. */
function contentsOf({ form, sheets }: State, rules: string): Pick<Linked, "text" | "attached"> {
  const files = ROLES.flatMap((role) => {
    const file = form.files[role];
    return file === undefined ? [] : [[file, toBase64(new TextEncoder().encode(csvOf(sheets[role])))] as const];
  });
  return { text: withForm(rules, form), attached: Object.fromEntries(files) };
}

/** Pricing plays hundreds of whole fights, and exact odds for each would take minutes. */
const paceOf = (form: Form): Pick<Analysis, "engine" | "trials"> =>
  isFight(form) ? { engine: "simulate", trials: 10_000 } : { engine: undefined, trials: undefined };

/** A new document, on the example. */
export function matchUpsOn(): Partial<Linked> {
  const state = stateOf({ attacker: { title: EXAMPLE_FILE, grid: EXAMPLE } });
  return { name: "match-ups.odds", ...contentsOf(state, rulesOf(state.form, state.sheets)) };
}

export class MatchUpsScreen {
  readonly element: HTMLElement;
  doc?: AnalysisDocument;
  private state?: State;
  private rules = "";
  private readonly past: State[] = [];
  /** Sheets that arrive while it opens wait for this. */
  private opened = Promise.resolve();
  private readonly name = make("b");
  private readonly status = make("span", { class: "save-status" });
  private readonly trouble = make("div", { class: "fault", role: "alert", hidden: "" });
  private readonly sheetList = div("sheet-list");
  private readonly folds = { attacker: make("details"), target: make("details") };
  private readonly editors = { attacker: this.editorFor("attacker"), target: this.editorFor("target") };
  private readonly view = new FormView((form) => this.change({ ...this.state!, form }));
  private readonly live: LiveReport;

  constructor(private readonly bench: Workbench) {
    this.live = new LiveReport(bench.pool, { controls: (changes) => this.doc?.change(changes) });
    const quiet = (text: string, press: () => void): HTMLElement => button(text, press, { class: "quiet" });
    const bar = topBar(
      bench,
      this.name,
      this.status,
      quiet("Undo", () => this.undo()),
      quiet("Open as rules", () =>
        this.whenSound(() =>
          bench.openText({ ...this.doc!.contents, name: undefined, home: undefined, text: this.rules }),
        ),
      ),
      quiet("Copy link", () => this.whenSound(() => void copyLink(this.doc!, bench.pool))),
      quiet("Save as…", () => this.whenSound(() => void this.save(true))),
      button("Save", () => this.whenSound(() => void this.save(false)), { class: "primary" }),
    );
    const pane = make("section", { class: "form-pane", "aria-label": "Form" }, this.sheetList, this.view.element);
    const main = make("main", {}, pane, div("results", this.trouble, this.live.element, this.live.drawer.element));
    this.element = div("match-ups-screen", bar, main);
    this.live.element.addEventListener("click", (event) => this.pickCell(event));
  }

  open(doc: AnalysisDocument, form: Form): void {
    [this.doc, this.state, this.past.length] = [doc, undefined, 0];
    document.body.prepend(this.element);
    doc.writeAddress();
    this.opened = this.read(doc, form).catch((error: unknown) => {
      // Its rules say what is missing, and can be mended.
      this.bench.openText({ ...doc.contents, text: withoutForm(doc.contents.text) });
      showError(error);
    });
  }

  close(): void {
    this.doc?.leave();
    this.doc = undefined;
    this.live.close();
    this.element.remove();
  }

  /** Takes in sheets that were dropped, pasted or picked, and says where they went. Nothing if the designer cancels. */
  async take(sheets: readonly NamedGrid[]): Promise<{ words: string; offer?: HTMLElement } | undefined> {
    const fresh = !this.doc;
    if (fresh) this.bench.openText(matchUpsOn());
    await this.opened;
    const { form } = this.state!;
    const [present, [only, other]] = [this.present(), sheets];
    let next: Placed | undefined;
    if (other || (form.files.attacker === EXAMPLE_FILE && this.past.length === 0)) next = placed(sheets);
    else {
      const copied = ROLES.find(
        (role) => present[role] && isNewerCopy(present[role].grid.headings, only!.grid.headings),
      );
      const isSecond = !copied && !present.target && form.files.attacker !== EXAMPLE_FILE;
      next = isSecond ? placed([present.attacker, only!]) : await this.askWhere(only!, copied);
    }
    if (!next || !this.doc) return undefined;
    this.change(stateOf(next, form));
    const { attacker, target } = this.state!.form.files;
    const left = sheets.filter((sheet) => sheet !== next.attacker && sheet !== next.target);
    const words = target ? `The attackers are ${attacker}, and the targets ${target}.` : `The roster is ${attacker}.`;
    const use = (sheet: NamedGrid): HTMLElement =>
      button(`Use ${sheet.title}`, () => void this.take([sheet]).then(clearNotice));
    const offers = [
      ...left.slice(0, MOST_OFFERED).map(use),
      !fresh && button("Put the earlier back", () => this.undo()),
    ];
    return {
      words: left.length > 0 ? `${words} This leaves out ${listed(left.map(({ title }) => title))}.` : words,
      offer: div("choices", ...offers),
    };
  }

  private async askWhere(sheet: NamedGrid, copied: Role | undefined): Promise<Placed | undefined> {
    const present = this.present();
    const names = present.target
      ? { attacker: "Replace the attackers", target: "Replace the targets" }
      : { attacker: "Replace the roster", target: "Use it as the targets" };
    const body = copied ? `It looks like a newer copy of ${present[copied]!.title}.` : "Its headings are new.";
    const roles = copied === "target" ? ROLES.toReversed() : ROLES;
    const choice = await choose(
      `Where does ${sheet.title || "this sheet"} go?`,
      body,
      roles.map((role) => names[role]),
    );
    const role = ROLES.find((each) => names[each] === choice);
    return role && { ...present, [role]: sheet };
  }

  private present(): Placed {
    const { form, sheets } = this.state!;
    const { attacker, target } = form.files;
    return {
      attacker: { title: attacker, grid: sheets.attacker },
      target: target === undefined ? undefined : { title: target, grid: sheets.target },
    };
  }

  private async read(doc: AnalysisDocument, form: Form): Promise<void> {
    const { pool } = this.bench;
    const runner = new JobRunner(pool);
    const gridIn = async (path: string): Promise<Grid> => {
      const { bytes } = await pool.read(doc.contents, { kind: "sheet", path, namedBy: doc.contents.home });
      return gridOf(await runner.ask({ kind: "decode", bytes: fromBase64(bytes) }));
    };
    const attacker = await gridIn(form.files.attacker);
    const target = form.files.target === undefined ? attacker : await gridIn(form.files.target);
    if (doc !== this.doc) return;
    this.state = { form, sheets: { attacker, target } };
    this.rules = withoutForm(doc.contents.text);
    this.live.open({ ...doc.contents, ...paceOf(form) });
    // A sheet may have been changed in another program.
    const trouble = troubleWith(form, this.state.sheets);
    if (trouble ?? rulesOf(form, this.state.sheets) !== this.rules) this.show(this.state, trouble);
    else this.draw();
  }

  private editorFor(role: Role): SheetEditor {
    return new SheetEditor((grid) => {
      const { form, sheets } = this.state!;
      this.change({ form, sheets: form.files.target ? { ...sheets, [role]: grid } : { attacker: grid, target: grid } });
    });
  }

  private change(state: State): void {
    this.past.push(this.state!);
    this.show(state);
  }

  private undo(): void {
    clearNotice();
    if (this.past.length === 0) return notice("There is nothing to undo.");
    this.show(this.past.pop()!);
  }

  private show(state: State, trouble = troubleWith(state.form, state.sheets)): void {
    const { form, sheets } = (this.state = state);
    const doc = this.doc!;
    const sound = trouble === undefined;
    if (sound) this.rules = rulesOf(form, sheets);
    // A unit that was picked in the report may have been renamed or removed, and a switch too.
    const stillThere = ([name, value]: readonly [string, string]): boolean =>
      ROLES.some((role) => role === name)
        ? sheets[name as Role].rows.some(([first]) => [first, quoted(first ?? "")].includes(value))
        : this.rules.includes(`input ${name} `);
    const inputs = Object.fromEntries(Object.entries(doc.contents.inputs).filter(stillThere));
    doc.change({ ...contentsOf(state, this.rules), inputs });
    if (sound) this.live.change({ ...doc.contents, ...paceOf(form) }, TYPING_LULL_MS);
    this.draw(trouble);
  }

  private draw(trouble?: string): void {
    const { form, sheets } = this.state!;
    [this.trouble.textContent, this.trouble.hidden] = [trouble ?? "", trouble === undefined];
    this.live.element.hidden = trouble !== undefined;
    this.view.show(form, sheets);
    this.drawSheets();
    this.drawStatus();
  }

  private drawStatus(): void {
    const { contents, atRisk, edited, file } = this.doc!;
    this.name.textContent = contents.name;
    this.status.textContent = atRisk
      ? "This browser has no room for the draft"
      : edited
        ? "Draft kept"
        : file
          ? "Saved"
          : "";
    document.title = "Match-ups – Oddsmith";
  }

  /** The editors stay where they are, so that typing in one is not broken off. */
  private drawSheets(): void {
    const { form, sheets } = this.state!;
    const present = this.present();
    if (!this.sheetList.firstChild) {
      for (const role of ROLES) this.folds[role].append(make("summary"), this.editors[role].element);
      this.sheetList.append(make("h2", {}, "The units"), this.folds.attacker, this.folds.target, div("choices"));
    }
    for (const role of ROLES) {
      const [title, fold] = [form.files[role], this.folds[role]];
      fold.hidden = title === undefined;
      if (title === undefined) continue;
      const called = !present.target ? "Roster" : role === "attacker" ? "Attackers" : "Targets";
      const count = sheets[role].rows.filter((row) => !isBlank(row)).length;
      fold.firstElementChild!.textContent = `${called}: ${title}, ${plural(count, "row")}. Show and edit`;
      this.editors[role].show(title, sheets[role]);
    }
    const small = (text: string, press: () => void): HTMLElement => button(text, press, { class: "small" });
    const { attacker, target } = present;
    this.sheetList.lastElementChild!.replaceChildren(
      small("Choose sheets…", () => this.bench.pickFiles()),
      ...(target
        ? [
            small("Swap them", () => this.change(stateOf({ attacker: target, target: attacker }, form))),
            small("Use the attackers alone", () => this.change(stateOf({ attacker }, form))),
          ]
        : []),
      make("small", {}, "Or drop or paste your own: one roster, or a sheet of attackers and one of targets."),
    );
  }

  /** A cell of the heat map is known by the words that it carries for a screen reader. */
  private pickCell({ clientX, clientY }: MouseEvent): void {
    const words = markAt(clientX, clientY)?.getAttribute("aria-label") ?? "";
    const names = (role: Role): string[] => this.state!.sheets[role].rows.map(([name = ""]) => name.trim());
    for (const attacker of names("attacker").filter((name) => words.startsWith(`Attacker ${name}, `))) {
      const target = names("target").find((name) => words.startsWith(`Attacker ${attacker}, Target ${name}: `));
      if (target === undefined) continue;
      this.live.setInputs({ ...this.doc!.contents.inputs, attacker: quoted(attacker), target: quoted(target) });
      return notice(`The figures, and the charts below the map, are now for ${attacker} against ${target}.`);
    }
  }

  private whenSound(work: () => void): void {
    if (this.state && this.trouble.hidden) work();
    else notice("Mend the form first.");
  }

  private async save(rename: boolean): Promise<void> {
    const { doc, bench } = this;
    const follow = ({ paths }: { paths: ReadonlyMap<string, string> }): void => {
      const { attacker, target } = this.state!.form.files;
      const files = { attacker: paths.get(attacker) ?? attacker, target: target && (paths.get(target) ?? target) };
      this.show({ ...this.state!, form: { ...this.state!.form, files } });
    };
    const what = { doc: doc!, storage: bench.storage, catalogue: await bench.catalogue(), follow };
    const outcome = await save(what, rename).catch(showError);
    if (doc !== this.doc) return;
    if (outcome === "look") return bench.openFile(doc!.contents.home);
    this.drawStatus();
  }
}
