import { hasLink, readLink } from "../documents/link.js";
import type { Store } from "../storage/store.js";
import { button, div, make } from "../ui/dom.js";
import { recognised } from "./recognising.js";

const KEY = "oddsmith.paste-box";
const [FEWEST_ROWS, MOST_ROWS] = [2, 10];

const GO_ON = "Press Read it, or Ctrl+Enter,";

/** What the box says of its text, as that is typed. */
export const HINTS = {
  empty:
    "Paste a roster to see if it is balanced, or roll tables to compare them. If you type, press Read it to go on.",
  link: `This is a link. ${GO_ON} to open it.`,
  cut: "This link is cut short or damaged. If it came in pieces, paste the rest after it.",
  rules: `These look like rules. ${GO_ON} to open them in the editor.`,
  rolls: `This is a roll. ${GO_ON} to see its odds.`,
  sheet: `${GO_ON} when all the rows are in. Roll tables are compared, and a roster opens in Match-ups.`,
  address:
    "This address holds no analysis. If it is a workbench link, it is cut short. For a table or a program on a web page, copy that itself.",
  words:
    "There is nothing to read yet. Type a roll such as 2d6, or a table with a line for each result, such as 1-3 Miss.",
} as const;

function hintFor(text: string): string {
  if (text.trim() === "") return HINTS.empty;
  const { is } = recognised(text);
  try {
    if (is === "link") readLink(text);
    return HINTS[is];
  } catch {
    return HINTS.cut;
  }
}

/**
 * Where anything is pasted or typed. Its text is kept in the browser until it has been read. Every screen and tab
 * shows the same box, so that none writes over another's text.
 */
export class PasteBox {
  private readonly box = make("textarea", {
    class: "takes-tables",
    spellcheck: "false",
    "aria-label": "Paste a table, a roster, rules or a link",
    "aria-describedby": "paste-hint",
    placeholder: "Paste, drop or type a roll table, a roster, rules, a roll such as 2d6, or a link.",
  });
  private readonly go = button("Read it", () => this.submit());
  private readonly hint = make("small", { id: "paste-hint", "aria-live": "polite" });
  readonly element = div("paste-box", this.box, this.go, this.hint);

  constructor(
    private readonly store: () => Store,
    private readonly read: () => void,
  ) {
    this.box.addEventListener("input", () => this.keep(this.box.value));
    this.box.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.submit();
    });
    addEventListener("storage", ({ key, newValue }) => key === KEY && this.show(newValue ?? ""));
    try {
      this.show(store().getItem(KEY) ?? "");
    } catch {
      this.show("");
    }
  }

  get text(): string {
    return this.box.value;
  }

  /** Puts some text in the place of that with which the box ends. Whatever else it holds is left. */
  swap(old: string, fresh: string): void {
    const ending = old.replace(/\r\n?/g, "\n");
    const rest = this.text.endsWith(ending) ? this.text.slice(0, this.text.length - ending.length) : this.text;
    this.keep([rest.trimEnd(), fresh].filter(Boolean).join("\n\n"));
  }

  /** Whether a paste only adds to what is being written here: a few words, or the rest of a link. */
  goesOnWith(pasted: string, target: Element): boolean {
    if (target !== this.box || hasLink(pasted)) return false;
    const { value, selectionStart, selectionEnd } = this.box;
    const staying = value.slice(0, selectionStart) + value.slice(selectionEnd);
    if (pasted.trim().includes("\n"))
      return hasLink(staying) && /^[\w-]+\W?$/.test(pasted.replace(/^[> ]+|\s*$/gm, "").replace(/[\r\n]/g, ""));
    return staying.trim() !== "" || recognised(pasted).is === "words";
  }

  private submit(): void {
    if (this.text.trim() === "") this.box.focus();
    else this.read();
  }

  private keep(text: string): void {
    this.show(text);
    try {
      if (text === "") this.store().removeItem(KEY);
      else this.store().setItem(KEY, text);
    } catch {
      // The browser has no room, so it lasts as long as the page.
    }
  }

  private show(text: string): void {
    // Setting the same value again would move the caret.
    if (this.box.value !== text) this.box.value = text;
    this.box.rows = Math.max(FEWEST_ROWS, Math.min(MOST_ROWS, text.split("\n").length));
    this.go.classList.toggle("primary", text.trim() !== "");
    // A screen reader would say it again at every key.
    const hint = hintFor(text);
    if (this.hint.textContent !== hint) this.hint.textContent = hint;
  }
}
