import { REPORT_CSS } from "../../report/html/style.js";
import type { SectionHtml } from "../protocol/worker-messages.js";
import { make } from "../ui/dom.js";
import { addTakers } from "./taking.js";

const GAP = 14;

/** A number printed on a bar must not hide the bar itself. */
export const markAt = (x: number, y: number): Element | undefined =>
  document.elementsFromPoint(x, y).find((each) => each.matches("svg [aria-label]:not(g)"));

/** Shows the words that each mark of a chart carries for a screen reader. */
export function addTooltips(report: HTMLElement): void {
  const tip = make("div", { class: "tooltip", role: "tooltip", hidden: "" });
  document.body.append(tip);
  const follow = ({ clientX, clientY }: PointerEvent): void => {
    const mark = markAt(clientX, clientY);
    tip.hidden = !mark;
    if (!mark) return;
    tip.textContent = mark.getAttribute("aria-label");
    tip.style.left = `${Math.max(4, Math.min(clientX + GAP, innerWidth - tip.offsetWidth - 8))}px`;
    tip.style.top = `${Math.max(4, clientY - tip.offsetHeight - GAP)}px`;
  };
  const hide = (): void => void (tip.hidden = true);
  report.addEventListener("pointermove", follow);
  report.addEventListener("pointerdown", follow);
  report.addEventListener("mouseleave", hide);
  addEventListener("scroll", hide, true);
  addEventListener("keydown", hide);
}

/** Sections that come late in a run. Their old versions hold their places, so that the page does not jump. */
const LATE = /^(?:question-|findings|contents$|changes-in-questions$|targets$|cross-check$|repeat$)/;

const UNFINISHED = "This was printed before it was all worked out, so the parts that were out of date are left out.";

interface Slot {
  readonly element: HTMLElement;
  html?: string;
}

/** Print leaves out whatever is out of date, and this says so. It goes first in an element that has a `data-state`. */
export const unfinishedInPrint = (): HTMLElement => make("p", { class: "unfinished" }, UNFINISHED);

/** The report, changed a section at a time. */
export class ReportView {
  readonly element = make("article", { class: "report", "aria-label": "Report" });
  private slots = new Map<string, Slot>();

  constructor() {
    document.head.prepend(make("style", {}, REPORT_CSS));
    addTooltips(this.element);
    this.element.addEventListener("click", (event) => this.follow(event));
  }

  /** A link to a section must not become the address, which holds the analysis. */
  private follow(event: MouseEvent): void {
    const href = (event.target as Element).closest('a[href^="#"]')?.getAttribute("href");
    if (!href) return;
    event.preventDefault();
    const section = this.slots.get(href.slice(1))?.element;
    section?.focus({ preventScroll: true });
    section?.scrollIntoView();
  }

  clear(): void {
    this.slots.clear();
    this.element.replaceChildren();
  }

  /** Marks every section as waiting for its new version. */
  age(): void {
    for (const { element } of this.slots.values()) element.classList.add("old");
  }

  lay(parts: readonly SectionHtml[], whole: boolean): void {
    const ids = parts.map(({ id }) => id);
    let after = -1;
    for (const id of this.slots.keys()) {
      if (ids.includes(id)) after = ids.indexOf(id);
      else if (!whole && LATE.test(id)) ids.splice(++after, 0, id);
    }
    for (const [id, { element }] of this.slots) if (!ids.includes(id)) element.remove();
    this.slots = new Map(
      ids.map((id) => [id, this.slots.get(id) ?? { element: make("section", { id, class: "part", tabindex: "-1" }) }]),
    );
    for (const [at, { element }] of [...this.slots.values()].entries())
      if (this.element.children[at] !== element) this.element.insertBefore(element, this.element.children[at] ?? null);
    for (const { id, html } of parts) if (html !== undefined) this.fill(id, html);
  }

  /** The report code has already escaped the designer's text. */
  fill(id: string, html: string): void {
    const slot = this.slots.get(id);
    slot?.element.classList.remove("old");
    if (!slot || slot.html === html) return;
    const { element } = slot;
    const open = [...element.querySelectorAll("details")].map((details) => details.open);
    const focused = [...element.querySelectorAll("summary")].findIndex((each) => each === document.activeElement);
    const fresh = make("template");
    fresh.innerHTML = slot.html = html;
    element.replaceChildren(...fresh.content.firstElementChild!.childNodes);
    element.querySelectorAll("details").forEach((details, at) => (details.open = open[at] ?? details.open));
    element.querySelectorAll("summary")[focused]?.focus({ preventScroll: true });
    addTakers(element);
    for (const link of element.querySelectorAll<HTMLAnchorElement>('a[href]:not([href^="#"])')) {
      [link.target, link.rel] = ["_blank", "noreferrer"];
    }
  }
}
