import type { Draft } from "../documents/drafts.js";
import type { Linked } from "../documents/link.js";
import type { WorkerPool } from "../live/job-runner.js";
import type { Catalogue, Storage } from "../storage/storage.js";
import { button, div, make } from "../ui/dom.js";
import type { PasteBox } from "./paste-box.js";

/** What a screen may ask of the page around it. */
export interface Workbench {
  readonly pool: WorkerPool;
  readonly storage: Storage;
  readonly pasteBox: PasteBox;
  /** Read afresh, as another folder may now be served at this address. */
  catalogue(): Promise<Catalogue>;
  leave(): void;
  openFile(id: string): void;
  /** Opens a document that is in no folder yet. */
  openText(contents: Partial<Linked>): void;
  /** Opens rules that the designer may have no other copy of, and keeps them at once. */
  openDraft(text: string): void;
  resume(draft: Draft): void;
  pickFiles(): void;
}

/** The bar at the top of a screen, with the way back to the first screen. */
export function topBar(
  bench: Workbench,
  name: HTMLElement,
  status: HTMLElement,
  ...actions: HTMLElement[]
): HTMLElement {
  const brand = button("Oddsmith", () => bench.leave(), { class: "brand", title: "All analyses" });
  return make("header", { class: "bar" }, brand, div("file", name, status), ...actions);
}
