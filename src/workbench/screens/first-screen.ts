import { shortened } from "../../source/words.js";
import type { Draft, Drafts } from "../documents/drafts.js";
import { titleIn, type Catalogue, type CatalogueEntry } from "../storage/storage.js";
import { choose } from "../ui/dialogs.js";
import { button, crossButton, div, make } from "../ui/dom.js";
import { matchUpsOn } from "./match-ups-screen.js";
import type { Workbench } from "./workbench.js";

const STARTER = `title "My rule"
note "With {dice} {dice|die|dice}, a volley scores at least one hit {any_hit} of the time."

# Inputs become sliders, menus and switches.
input dice = 4 in 1..10 "Dice rolled"
input to_hit = 5 in 2..6 "Score needed"

# One play of the rule. Try changing d6 to d10.
output hits = count((dice)d6 >= to_hit) "Hits"

# Questions about all plays.
ask any_hit = chance(hits >= 1) "At least one hit"
ask average = mean(hits) "Hits on average"
sweep any_hit over dice "More dice, better odds"
`;

function card(title: string, detail: string, press: () => void): HTMLElement {
  const element = button("", press, { class: "card" });
  element.append(make("b", {}, title), make("small", {}, detail));
  return make("li", {}, element);
}

function cardList(title: string, about: string, cards: readonly HTMLElement[]): HTMLElement | false {
  return cards.length > 0 && make("section", {}, make("h2", {}, title), make("p", {}, about), make("ul", {}, ...cards));
}

/** Gives a card a button that removes it, once the designer has said yes. */
function removable(item: HTMLElement, label: string, [question, loss, yes]: string[], remove: () => void): HTMLElement {
  const ask = async (): Promise<void> => {
    if (!(await choose(question!, loss!, [yes!]))) return;
    remove();
    item.remove();
  };
  item.append(crossButton(label, () => void ask()));
  return item;
}

/** Its title or, where it has none of its own, the first line that the designer wrote. */
function summaryOf({ text, tables }: Draft): string {
  const title = tables?.map((table) => table.title).join(" against ") ?? titleIn(text);
  if (title !== undefined && title !== titleIn(STARTER)) return title;
  return text.split("\n").find((line) => !STARTER.includes(line.trim())) ?? "";
}

function draftCard(draft: Draft, drafts: Drafts, bench: Workbench): HTMLElement {
  const when = new Date(draft.at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const risk = drafts.atRisk.has(draft.id) ? ". Only this tab has it whole: save it before you leave." : "";
  const item = card(draft.tables ? "Tables" : draft.name, `Edited ${when}${risk}`, () => bench.resume(draft));
  const settings = Object.entries(draft.inputs).map(([name, value]) => `${name} = ${value}`);
  const summary = [summaryOf(draft), ...settings].filter(Boolean).join(", ");
  item.firstElementChild!.append(make("span", {}, shortened(summary, 80)));
  const words = ["Discard this draft?", `Your unsaved edits to ${draft.name} will be lost.`, "Discard"];
  return removable(item, `Discard the draft of ${draft.name}`, words, () => drafts.discard(draft.id));
}

export function firstScreen(catalogue: Catalogue, drafts: Drafts, bench: Workbench): HTMLElement {
  const { storage } = bench;
  const cardOf = ({ id, name, title }: CatalogueEntry): HTMLElement => card(title, name, () => bench.openFile(id));
  const cards = (files: readonly CatalogueEntry[]): HTMLElement[] => files.map(cardOf);
  const ownCard = (file: CatalogueEntry): HTMLElement => {
    if (!storage.remove) return cardOf(file);
    const label = `Remove ${file.name}`;
    const words = [`${label}?`, "This browser will forget it. The copy that you downloaded stays.", "Remove"];
    return removable(cardOf(file), label, words, () => storage.remove!(file.id));
  };
  const [own, deeper] = [false, true].map((deep) => catalogue.own.filter(({ name }) => name.includes("/") === deep));
  const unsaved = drafts.all().map((draft) => draftCard(draft, drafts, bench));
  return make(
    "div",
    {},
    make("h1", {}, "Oddsmith"),
    make("p", { class: "lead" }, "Write a rule as the rulebook has it. Drag a slider, and see the odds move."),
    div(
      "choices",
      button("Start a new analysis", () => bench.openText({ text: STARTER }), { class: "primary" }),
      button("Match-ups", () => bench.openText(matchUpsOn()), {
        title: "Every unit against every other, with no code",
      }),
      button("Compare tables", () => bench.openText({ name: "tables.odds", tables: [] })),
      button("Open a file…", () => bench.pickFiles()),
    ),
    bench.pasteBox.element,
    cardList("Unsaved drafts", "Kept in this browser until you save or discard them.", unsaved),
    cardList("Your analyses", `In ${storage.place(catalogue)}.`, own!.map(ownCard)),
    cardList("Cookbook", "Short recipes for common mechanics. Open one and make it yours.", cards(catalogue.cookbook)),
    cardList("Worked analyses", "Whole design questions, followed through to an answer.", cards(catalogue.shipped)),
    cardList("In subfolders", `Within ${storage.place(catalogue)}.`, cards(deeper!)),
  );
}
