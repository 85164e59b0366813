// The tutorial and the manual, over whatever screen is open. It keeps its place, and leaves the address alone.
import { fold, plural } from "../../source/words.js";
import { markShared } from "../documents/link.js";
import { packedPart, unpacking } from "../protocol/packed.js";
import type { Workbench } from "../screens/workbench.js";
import { showError } from "../ui/dialogs.js";
import { button, div, make } from "../ui/dom.js";
import { searched, wordsOf, type ManualPage, type Passage } from "./pages.js";

/** A place or a search, and how far down it the reader was. */
interface Stop {
  readonly place: string;
  readonly query?: string;
  readonly found?: string;
  scroll?: number;
}

function bodyOf({ html }: ManualPage): HTMLElement {
  const body = make("article", { class: "report" });
  body.innerHTML = html;
  return body;
}

function passagesOf(page: ManualPage): Passage[] {
  return [...bodyOf(page).querySelectorAll<HTMLElement>("[data-anchor]")].map((heading) => {
    const texts: string[] = [];
    for (let next = heading.nextElementSibling; next && !next.matches("[data-anchor]"); next = next.nextElementSibling)
      texts.push((next.querySelector("pre") ?? next).textContent);
    const text = `${texts.join(" ").replace(/\s+/g, " ").trim()} `;
    return { place: `${page.name}#${heading.dataset.anchor}`, page: page.title, heading: heading.textContent, text };
  });
}

const linkTo = (place: string, text: string): HTMLElement => make("a", { href: "#", "data-place": place }, text);

/** Marks the words that were searched for, wherever they are within an element. */
function markWords(element: HTMLElement, query: string): void {
  const words = wordsOf(query).map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const [walker, texts] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), [] as Text[]];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  for (const text of texts.filter(({ parentElement }) => !parentElement?.matches("button"))) {
    const parts = text.data.split(new RegExp(`(${words.join("|")})`, "i"));
    if (parts.length > 1) text.replaceWith(...parts.map((part, at) => (at % 2 === 1 ? make("mark", {}, part) : part)));
  }
}

class Manual {
  private readonly search = make("input", { type: "search", placeholder: "Search", "aria-label": "Search the manual" });
  private readonly contents = make("nav", { "aria-label": "Pages of the manual" });
  private readonly reading = make("div", { class: "reading", tabindex: "0" });
  private readonly back = button("Back", () => this.goBack(), { class: "quiet" });
  private readonly dialog = make("dialog", { class: "manual", "aria-label": "Manual" });
  private readonly passages: readonly Passage[];
  private readonly trail: Stop[] = [];

  constructor(
    private readonly bench: Workbench,
    private readonly pages: readonly ManualPage[],
  ) {
    this.passages = pages.flatMap(passagesOf);
    const close = button("Close", () => this.close(), { class: "quiet" });
    const header = make("header", {}, make("h2", {}, "Manual"), this.back, this.search, close);
    this.dialog.append(header, this.contents, this.reading);
    this.dialog.addEventListener("click", (event) => this.follow(event));
    this.dialog.addEventListener("close", () => this.dialog.open || this.dialog.remove());
    this.reading.addEventListener("scroll", () => this.dialog.open && (this.here.scroll = this.reading.scrollTop));
    this.search.addEventListener("input", () => {
      const { place } = this.here;
      if (this.here.query !== undefined) this.trail.pop();
      if (this.search.value.trim() !== "") this.trail.push({ place, query: this.search.value });
      this.draw();
    });
    addEventListener("popstate", () => this.close());
  }

  private get here(): Stop {
    return this.trail.at(-1)!;
  }

  private get page(): ManualPage {
    return this.pages.find(({ name }) => name === this.here.place.split("#")[0]) ?? this.pages[0]!;
  }

  /** With no place, it opens where it was left. So it does if it was left on the page that is asked for. */
  open(place?: string): void {
    const stays = this.trail.length > 0 && [undefined, this.page.name].includes(place) && !(place && this.here.query);
    if (!stays) this.trail.push({ place: place ?? this.pages[0]!.name });
    document.body.append(this.dialog);
    this.dialog.showModal();
    this.draw();
    (place === undefined && matchMedia("(pointer: fine)").matches ? this.search : this.reading).focus();
  }

  private close(): void {
    this.dialog.close();
  }

  private goBack(): void {
    this.trail.pop();
    this.draw();
  }

  private follow(event: MouseEvent): void {
    const link = (event.target as Element).closest<HTMLElement>("[data-place], [data-file], [data-example]");
    if (!link) return;
    event.preventDefault();
    const { place, file, example } = link.dataset;
    if (place !== undefined) {
      this.trail.push({ place, found: this.reading.contains(link) ? this.here.query : undefined });
      this.draw();
      return this.reading.focus();
    }
    this.close();
    if (file !== undefined) return this.bench.openFile(file);
    const contents = this.page.examples[Number(example)]!;
    // Its sheets are no secret, so the address may hold them, and a reload keeps them.
    markShared(contents.attached);
    this.bench.openText(contents);
  }

  private results(query: string): HTMLElement {
    const found = searched(this.passages, query);
    const items = found.map(({ place, page, heading, text }) =>
      make("li", {}, linkTo(place, fold(page) === fold(heading) ? page : `${page}: ${heading}`), make("p", {}, text)),
    );
    const list = make("ul", { class: "found" }, ...items);
    markWords(list, query);
    const count = found.length > 0 ? plural(found.length, "place") : "Nothing in the manual has all of those words.";
    return make("article", { class: "report" }, make("p", { class: "aside", role: "status" }, count), list);
  }

  private draw(): void {
    const [{ place, query, found, scroll }, { page }] = [this.here, this];
    const body = query === undefined ? bodyOf(page) : this.results(query);
    if (found) markWords(body, found);
    if (document.activeElement !== this.search || query) this.search.value = query ?? "";
    this.back.hidden = this.trail.length < 2;
    const anchored = [...body.querySelectorAll<HTMLElement>("[data-anchor]")];
    const parts = anchored
      .filter((each) => each.matches("h2"))
      .map(({ dataset, textContent }) => linkTo(`${page.name}#${dataset.anchor}`, textContent));
    this.contents.replaceChildren(
      ...this.pages.flatMap(({ name, title }) => {
        const link = linkTo(name, title);
        if (name !== page.name || query !== undefined) return link;
        link.ariaCurrent = "page";
        return [link, div("parts", ...parts)];
      }),
    );
    this.contents.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.reading.replaceChildren(body);
    const heading = anchored.find(({ dataset }) => `${page.name}#${dataset.anchor}` === place);
    this.reading.scrollTop = scroll ?? heading?.offsetTop ?? 0;
  }
}

let manual: Manual | undefined;

/** `place` is a page, as "tutorial", or a heading of one, as "language#rules". */
export function showManual(bench: Workbench, place?: string): void {
  const opened = async (): Promise<void> => {
    const packed = manual ? "" : await packedPart("manual");
    manual ??= new Manual(bench, JSON.parse(unpacking(packed)) as ManualPage[]);
    manual.open(place);
  };
  opened().catch(showError);
}
