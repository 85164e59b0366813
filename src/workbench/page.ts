// The workbench's page: its address decides which screen is shown.
import { fold } from "../source/words.js";
import { AnalysisDocument } from "./documents/document.js";
import { Drafts, type Draft } from "./documents/drafts.js";
import { linkedPart, readLink, type Linked } from "./documents/link.js";
import { restoreTabState, setTabStateAside, type TabState } from "./documents/tab-state.js";
import { WorkerPool } from "./live/job-runner.js";
import { formIn } from "./match-ups/form.js";
import { packedWorker, unpacked } from "./protocol/packed.js";
import { EditorScreen } from "./screens/editor-screen.js";
import { FirstScreen } from "./screens/first-screen.js";
import { MatchUpsScreen } from "./screens/match-ups-screen.js";
import { PasteBox } from "./screens/paste-box.js";
import { Receiver } from "./screens/receiving.js";
import { TablesScreen } from "./screens/tables-screen.js";
import type { Workbench } from "./screens/workbench.js";
import { BrowserFolder, type Shelves } from "./storage/browser-folder.js";
import { readerFor } from "./storage/named-files.js";
import { servedFolder } from "./storage/served-folder.js";
import { lastName, OWN, type Catalogue, type Storage } from "./storage/storage.js";
import type { Store } from "./storage/store.js";
import { clearNotice, notice, noticeArea, showError } from "./ui/dialogs.js";
import { button } from "./ui/dom.js";

/** The single file has its worker and the shipped analyses inside it. */
const servedWorker = document.currentScript!.dataset.worker;
const store = (): Store => localStorage;
const storage: Storage = servedWorker
  ? servedFolder
  : new BrowserFolder(JSON.parse(unpacked("shelves")) as Shelves, store);
const pool = new WorkerPool(servedWorker ?? packedWorker(), readerFor(storage));
const drafts = new Drafts(store);
let catalogue: Catalogue = { folder: { name: "", key: "" }, own: [], shipped: [], cookbook: [] };

const bench: Workbench = {
  pool,
  storage,
  pasteBox: new PasteBox(store, () => receiver.readBox()),
  catalogue: async () => (catalogue = await storage.catalogue()),
  leave: () => go(showFirstScreen),
  openFile: (id) => go(() => openFile(id)),
  openText: (contents) => go(() => openText(contents)),
  openDraft: (text) => go(() => openText({ text }, true)),
  resume: (draft) => go(() => resume(drafts.find(draft.id) ?? draft)),
  pickFiles: () => receiver.pick(),
};
const [editorScreen, tablesScreen] = [new EditorScreen(bench), new TablesScreen(bench)];
const firstScreen = new FirstScreen(bench, drafts);
const matchUpsScreen = new MatchUpsScreen(bench);
const receiver = new Receiver(bench, editorScreen, tablesScreen, matchUpsScreen);

const current = (): AnalysisDocument | undefined => editorScreen.doc ?? tablesScreen.doc ?? matchUpsScreen.doc;

function closeScreens(): void {
  editorScreen.close();
  tablesScreen.close();
  matchUpsScreen.close();
}

/** Moves to a new entry of the history, so that Back returns to this one. */
function go(show: () => void | Promise<void>): void {
  current()?.writeAddress();
  history.pushState(null, "", location.pathname);
  clearNotice();
  void attempt(show);
}

async function attempt(show: () => void | Promise<void>): Promise<void> {
  try {
    await show();
  } catch (error) {
    await showFirstScreen();
    showError(error);
  }
}

function place(doc: AnalysisDocument): void {
  closeScreens();
  firstScreen.close();
  scrollTo(0, 0);
  const form = formIn(doc.contents.text);
  if (form) matchUpsScreen.open(doc, form);
  else (doc.contents.tables ? tablesScreen : editorScreen).open(doc);
}

async function resume(draft: Draft): Promise<void> {
  const asKept = (): void =>
    place(new AnalysisDocument(drafts, linkedPart(draft), draft.file, { ...draft, controlsOnly: false }));
  if (!draft.controlsOnly || draft.file?.folder !== catalogue.folder.key) return asKept();
  await openFile(draft.home, draft, draft).catch(asKept);
}

/** A name that no draft or saved analysis has. */
function freshName(): string {
  const taken = [...drafts.all(), ...catalogue.own].map(({ name }) => fold(name));
  for (let copy = 1; ; copy++) {
    const name = `my-rule${copy > 1 ? `-${copy}` : ""}.odds`;
    if (!taken.includes(name)) return name;
  }
}

function openText({ name = freshName(), home = OWN + name, text = "", ...rest }: Partial<Linked>, kept = false): void {
  const doc = new AnalysisDocument(drafts, { name, home, text, inputs: {}, ...rest });
  if (kept) doc.orphaned();
  place(doc);
}

async function openFile(id: string, { inputs = {}, effort }: Partial<Linked> = {}, resumed?: Draft): Promise<void> {
  const [{ id: home, text, version, attached }, { folder }] = await Promise.all([storage.open(id), bench.catalogue()]);
  const file = home.startsWith(OWN) ? { folder: folder.key, version } : undefined;
  place(new AnalysisDocument(drafts, { name: lastName(home), home, text, inputs, effort, attached }, file, resumed));
  const draft = drafts
    .all()
    .find((each) => each.id !== resumed?.id && each.home === home && each.file?.folder === file?.folder);
  if (!draft) return;
  const offer = button("Open the draft", () => bench.resume(draft));
  notice(`You also have an unsaved draft of ${draft.name}.`, { offer });
}

async function showFirstScreen(): Promise<void> {
  closeScreens();
  await bench.catalogue().catch(showError);
  if (current()) return;
  firstScreen.open(catalogue);
  pool.prewarm();
}

async function followAddress(): Promise<void> {
  closeScreens();
  const tabState = history.state as TabState | null;
  if (tabState?.atRisk && tabState.atRisk.at >= (drafts.find(tabState.draft)?.at ?? 0)) drafts.keep(tabState.atRisk);
  const draft = tabState ? drafts.find(tabState.draft) : undefined;
  if (draft) return resume(draft);
  if (location.hash === "") return showFirstScreen();
  if (location.hash.startsWith("#open=")) return openFile(decodeURIComponent(location.hash.slice("#open=".length)));
  const linked = readLink(location.hash);
  // A link is a document of its own, tied to no draft and no file, so it can overwrite neither.
  const asLink = (): void => place(new AnalysisDocument(drafts, linked));
  if (tabState?.file?.folder !== catalogue.folder.key) return asLink();
  await openFile(linked.home, linked).catch(asLink);
}

document.querySelector(".unable")!.remove();
document.body.append(firstScreen.element, editorScreen.element, noticeArea);
pool.prewarm();
addEventListener("popstate", () => {
  clearNotice();
  void attempt(followAddress);
});
addEventListener("storage", () => current()?.holdOwn());
addEventListener("beforeunload", (event) => {
  if (drafts.atRisk.size > 0) event.preventDefault();
});
addEventListener("pagehide", setTabStateAside);
restoreTabState();
void bench
  .catalogue()
  .catch(showError)
  .then(() => attempt(followAddress));
