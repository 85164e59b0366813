// The first screen: the ways to start, and the drafts and analyses that there are to open.
import { plural } from "../../source/words.js";
import { labelled, type DraftLabel } from "../documents/draft-labels.js";
import type { Drafts } from "../documents/drafts.js";
import { STARTER } from "../documents/starter.js";
import { showManual } from "../manual/manual.js";
import type { Catalogue, CatalogueEntry } from "../storage/storage.js";
import { choose } from "../ui/dialogs.js";
import { button, crossButton, div, make } from "../ui/dom.js";
import { matchUpsOn } from "./match-ups-screen.js";
import type { Workbench } from "./workbench.js";

/** How many cards are shown before the rest are folded away, so that the cookbook stays in reach. */
const [DRAFTS_SHOWN, FILES_SHOWN] = [4, 12];

function card(press: () => void, parts: readonly HTMLElement[], attributes: Record<string, string> = {}): HTMLElement {
  const element = button("", press, { class: "card", ...attributes });
  element.append(...parts);
  return make("li", {}, element);
}

/** Gives a card a button that removes it, once the designer has said yes. */
function removable(item: HTMLElement, label: string, [question, loss, yes]: string[], remove: () => void): HTMLElement {
  const ask = async (): Promise<void> => {
    if (await choose(question!, loss!, [yes!])) remove();
  };
  item.append(crossButton(label, () => void ask()));
  return item;
}

/** A list of cards under a heading. It is hidden while it is empty. */
class Shelf {
  readonly element: HTMLElement;
  private readonly about = make("p");
  private readonly first = make("ul");
  private readonly rest = make("ul");
  private readonly summary = make("summary");
  private readonly fold = make("details", {}, this.summary, this.rest);
  private held = "";

  constructor(
    title: string,
    private readonly shown = Infinity,
    private readonly more = (count: number): string => `${count} more`,
  ) {
    this.element = make("section", {}, make("h2", {}, title), this.about, this.first, this.fold);
  }

  /** It is left alone unless something changed, as laying it out again would swallow the click that brought the tab forward. */
  show<T>(about: string, items: readonly T[], cardOf: (item: T) => HTMLElement): void {
    const held = JSON.stringify([about, items]);
    if (held === this.held) return;
    const cards = items.map(cardOf);
    [this.held, this.about.textContent] = [held, about];
    [this.element.hidden, this.fold.hidden] = [cards.length === 0, cards.length <= this.shown];
    this.summary.textContent = this.fold.hidden ? "" : this.more(cards.length - this.shown);
    this.first.replaceChildren(...cards.slice(0, this.shown));
    this.rest.replaceChildren(...cards.slice(this.shown));
  }
}

export class FirstScreen {
  readonly element = make("main", { class: "front", hidden: "" });
  private readonly starts: HTMLElement;
  private readonly shelves = {
    drafts: new Shelf("Unsaved drafts", DRAFTS_SHOWN, (count) => plural(count, "older draft")),
    own: new Shelf("Your analyses", FILES_SHOWN),
    cookbook: new Shelf("Cookbook"),
    shipped: new Shelf("Worked analyses"),
    deeper: new Shelf("In subfolders"),
  };

  constructor(
    private readonly bench: Workbench,
    private readonly drafts: Drafts,
  ) {
    this.starts = div(
      "choices",
      button("Start a new analysis", () => bench.openText({ text: STARTER }), { class: "primary" }),
      button("Match-ups", () => bench.openText(matchUpsOn()), {
        title: "Every unit against every other, with no code",
      }),
      button("Compare tables", () => bench.openText({ name: "tables.odds", tables: [] })),
      button("Open a file…", () => bench.pickFiles()),
      button("Tutorial", () => showManual(bench, "tutorial")),
      button("Manual", () => showManual(bench)),
    );
    const lead = make(
      "p",
      { class: "lead" },
      "Write a rule as the rulebook has it. Drag a slider, and see the odds move.",
    );
    const shelves = Object.values(this.shelves).map(({ element }) => element);
    this.element.append(make("div", {}, make("h1", {}, "Oddsmith"), lead, this.starts, ...shelves));
    addEventListener("focus", () => void this.refresh());
    addEventListener("storage", ({ key, oldValue, newValue }) => {
      // An edit in another tab changes only its draft, while a save may have made a file.
      if (oldValue === null || newValue === null || key === null) void this.refresh();
      else if (!this.element.hidden) this.showDrafts();
    });
  }

  open(catalogue: Catalogue): void {
    this.starts.after(this.bench.pasteBox.element);
    this.showDrafts();
    this.showFiles(catalogue);
    this.element.hidden = false;
    document.title = "Oddsmith";
  }

  close(): void {
    this.element.hidden = true;
  }

  private async refresh(): Promise<void> {
    if (this.element.hidden) return;
    this.showDrafts();
    const catalogue = await this.bench.catalogue().catch(() => undefined);
    if (catalogue) this.showFiles(catalogue);
  }

  private showDrafts(): void {
    const about = "Kept in this browser until you save or discard them. The newest is first.";
    this.shelves.drafts.show(about, labelled(this.drafts.all()), (label) => this.draftCard(label));
  }

  private showFiles(catalogue: Catalogue): void {
    const { own, cookbook, shipped, deeper } = this.shelves;
    const place = this.bench.storage.place(catalogue);
    const within = (deep: boolean): CatalogueEntry[] => catalogue.own.filter(({ name }) => name.includes("/") === deep);
    const cardOf = (file: CatalogueEntry): HTMLElement => this.fileCard(file);
    own.show(`In ${place}.`, within(false), (file) => this.ownCard(file));
    cookbook.show("Short recipes for common mechanics. Open one and make it yours.", catalogue.cookbook, cardOf);
    shipped.show("Whole design questions, followed through to an answer.", catalogue.shipped, cardOf);
    deeper.show(`Within ${place}.`, within(true), cardOf);
  }

  /** The manual speaks of a recipe by its file's name, so that is still there to be pointed at. */
  private fileCard({ id, name, title, question }: CatalogueEntry): HTMLElement {
    const parts = [make("b", {}, title), make("small", {}, question ?? name)];
    return card(() => this.bench.openFile(id), parts, { title: name });
  }

  private ownCard(file: CatalogueEntry): HTMLElement {
    const { storage } = this.bench;
    if (!storage.remove) return this.fileCard(file);
    const label = `Remove ${file.name}`;
    const words = [`${label}?`, "This browser will forget it. The copy that you downloaded stays.", "Remove"];
    return removable(this.fileCard(file), label, words, () => {
      storage.remove!(file.id);
      void this.refresh();
    });
  }

  private draftCard({ id, name, summary, edited, version, difference }: DraftLabel): HTMLElement {
    const { drafts, bench } = this;
    const draft = drafts.find(id)!;
    const risk = drafts.atRisk.has(id) ? ". Only this tab has it whole: save it before you leave." : "";
    const parts = [make("b", {}, name), make("small", {}, `Edited ${edited}${risk}`), make("span", {}, summary)];
    const apart = version ? [make("small", { class: "version" }, make("em", {}, version), ` ${difference ?? ""}`)] : [];
    const loss = `Your unsaved edits to ${draft.name}, last made ${edited}, will be lost.`;
    const item = card(() => bench.resume(draft), [...parts, ...apart], { class: "card draft" });
    return removable(item, `Discard the draft of ${draft.name}`, ["Discard this draft?", loss, "Discard"], () => {
      // Edits that another tab has made since the question was put are not among those.
      if (drafts.find(id)?.at === draft.at) drafts.discard(id);
      this.showDrafts();
    });
  }
}
