import { DOC_PATH, type Fault } from "../../source/fault.js";
import { withoutFlags } from "../../source/words.js";

type Child = Node | string | false | undefined;

/** Makes an element. Strings among its children are always text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string>> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export function button(text: string, press: () => void, attributes: Record<string, string> = {}): HTMLButtonElement {
  const element = make("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", press);
  return element;
}

export const div = (className: string, ...children: Child[]): HTMLElement =>
  make("div", { class: className }, ...children);

export const textInput = (attributes: Record<string, string>): HTMLInputElement =>
  make("input", { type: "text", spellcheck: "false", ...attributes });

/** A button that shows only a cross, with a label for screen readers. */
export const crossButton = (label: string, press: () => void): HTMLElement =>
  button("×", press, { class: "quiet", "aria-label": label });

/** A page has no docs/ folder beside it, but carries the same pages as its manual. */
export const faultText = ({ reason, mend = "" }: Fault): string =>
  withoutFlags(`${reason} ${mend.replace(DOC_PATH, "the manual")}`);

/** The place in the manual that a fault points to. */
export const manualPlaceIn = ({ mend = "" }: Fault): string | undefined => DOC_PATH.exec(mend)?.slice(1).join("");

export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Puts one thing on the clipboard, by type. Unlike `navigator.clipboard`, this works on plain HTTP. */
export function copy(contents: Readonly<Record<string, string>>): boolean {
  const fill = (event: ClipboardEvent): void => {
    for (const [type, text] of Object.entries(contents)) event.clipboardData?.setData(type, text);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("copy", fill, true);
  const copied = document.execCommand("copy");
  removeEventListener("copy", fill, true);
  return copied;
}
