// The analysis's rosters, one at a time, in the sheet editor. Each edit becomes an attached file.
import { strToU8 } from "fflate";
import type { Linked } from "../documents/link.js";
import { JobRunner } from "../live/job-runner.js";
import { toBase64, type Attached } from "../protocol/analysis.js";
import type { Workbench } from "../screens/workbench.js";
import { freeName } from "../storage/named-files.js";
import { beside, lastName } from "../storage/storage.js";
import { notice } from "../ui/dialogs.js";
import { button, div, make } from "../ui/dom.js";
import { csvOf, type Grid } from "./grid.js";
import { gridJob, namedRosters, type NamedRoster } from "./named-rosters.js";
import { SheetEditor } from "./sheet-editor.js";

/** What the panel asks of the screen that it is on. */
interface SheetHost {
  contents(): Linked | undefined;
  attach(files: Attached): void;
  redirect(roster: NamedRoster, written: string, files: Attached): void;
  takeAsTable(roster: NamedRoster): void;
}

interface Opened {
  readonly roster: NamedRoster;
  /** Absent where the file cannot be written back without loss. */
  readonly delimiter?: string;
  /** Where edits go in that case. */
  readonly copy?: string;
}

const labelOf = ({ name, naming }: NamedRoster): string => (naming === "" ? name : `${name}, in ${naming}`);

export class SheetPanel {
  private readonly menu = make("select", { "aria-label": "Roster" });
  private readonly words = make("p");
  private readonly editor = new SheetEditor((grid) => this.keep(grid));
  private readonly asTable = button("Make it a roll table", () => this.host.takeAsTable(this.opened!.roster));
  readonly element = div("sheet-panel", div("choices", this.menu, this.words, this.asTable), this.editor.element);
  private readonly runner: JobRunner;
  private opened?: Opened;
  /** Counts looks and edits, so that a slow look never undoes what came after it. */
  private turn = 0;
  private keeping = false;

  constructor(
    private readonly bench: Workbench,
    private readonly host: SheetHost,
  ) {
    this.runner = new JobRunner(bench.pool);
    this.menu.addEventListener("change", () => void this.look());
    this.forget();
  }

  /** So that undo cannot bring one analysis's sheet into another. */
  forget(): void {
    this.turn++;
    this.menu.replaceChildren();
    this.menu.hidden = true;
    this.editor.show("", { headings: [], rows: [] });
    this.say("Reading…");
  }

  /** Catches up with the analysis and its files. */
  async look(): Promise<void> {
    const contents = this.host.contents();
    if (this.keeping || !contents) return;
    const turn = ++this.turn;
    try {
      const rosters = await namedRosters(contents, this.bench.pool.read);
      if (turn !== this.turn) return;
      const roster = rosters.find((each) => labelOf(each) === this.menu.value) ?? rosters[0];
      const options = rosters.map(labelOf).map((label) => make("option", { value: label }, label));
      this.menu.replaceChildren(...options);
      this.menu.hidden = rosters.length < 2;
      if (!roster) return this.say("This analysis reads no roster yet. Drop a sheet of units on the page to add one.");
      this.menu.value = labelOf(roster);
      await this.open(roster, contents, turn);
    } catch (error) {
      if (turn === this.turn) this.say(error instanceof Error ? error.message : String(error));
    }
  }

  private say(text: string): void {
    [this.opened, this.words.textContent, this.editor.element.hidden] = [undefined, text, true];
    this.asTable.hidden = true;
  }

  private async open(roster: NamedRoster, contents: Linked, turn: number): Promise<void> {
    const { opened } = this;
    // A copy has only the hidden columns that the rules name, so it depends on them too.
    const parts = ["name", "path", "pick", "by", "bytes", ...(opened?.copy ? (["rules"] as const) : [])] as const;
    if (opened && parts.every((part) => opened.roster[part] === roster[part])) {
      this.opened = { ...opened, roster };
      return;
    }
    if (opened?.roster.bytes !== roster.bytes || opened.roster.name !== roster.name) this.say("Reading…");
    const { grid, delimiter } = await this.runner.ask(gridJob(roster));
    const stem = [lastName(roster.path).replace(/\.\w+$/, ""), roster.pick].filter(Boolean).join("-");
    const wanted = beside(roster.naming, `${stem.replace(/[^\p{L}\p{N}_]+/gu, "-").slice(0, 60)}.csv`);
    const around = { ...contents, text: roster.rules, attached: { ...roster.brings, ...contents.attached } };
    const copy = delimiter ? undefined : await freeName(this.bench.storage, around, wanted, true);
    if (turn !== this.turn) return;
    this.editor.element.hidden = false;
    this.show({ roster, delimiter, copy }, grid);
  }

  private show(opened: Opened, grid: Grid): void {
    const { roster, copy } = (this.opened = opened);
    const edits = copy ? `Edits go to a copy, ${copy}, and leave that file as it is.` : "The report follows each edit.";
    this.words.textContent = `The roster “${roster.name}” is read from ${roster.written}. ${edits}`;
    this.asTable.hidden = roster.naming !== "";
    this.editor.show(copy ?? roster.path, grid);
  }

  private keep(grid: Grid): void {
    const { roster, delimiter = ",", copy } = this.opened!;
    const [path, bytes] = [copy ?? roster.path, toBase64(strToU8(csvOf(grid, delimiter)))];
    const written = copy ? lastName(copy) : roster.written;
    this.turn++;
    this.keeping = true;
    try {
      if (copy) this.host.redirect(roster, written, { [path]: bytes });
      else this.host.attach({ ...roster.brings, ...this.host.contents()!.attached, [path]: bytes });
    } finally {
      this.keeping = false;
    }
    this.show({ roster: { ...roster, path, written, bytes, pick: undefined }, delimiter }, grid);
    if (copy)
      notice(`Your edits are in a copy, ${copy}, which the analysis now reads. ${roster.path} is unchanged.`, {
        stays: true,
      });
  }
}
