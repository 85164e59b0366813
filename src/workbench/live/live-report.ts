// The live half of the page, shared by the workbench and the offline file: inputs in, report out.
import { isUnknown, own } from "../../report/text/values.js";
import { failedCheck } from "../../result/basis.js";
import type { InputDetails, Result } from "../../result/result.js";
import { sameStudy } from "../../result/same-study.js";
import type { Fault } from "../../source/fault.js";
import { fold } from "../../source/words.js";
import type { Analysis, Settings } from "../protocol/analysis.js";
import type { JobEvent, SectionHtml } from "../protocol/worker-messages.js";
import { clearNotice, notice } from "../ui/dialogs.js";
import { button, div, faultText, manualPlaceIn, make } from "../ui/dom.js";
import { Controls, EffortControl } from "./controls.js";
import { DownloadMenu } from "./download-menu.js";
import { Drawer } from "./drawer.js";
import { FilesRead } from "./files-read.js";
import type { WorkerPool } from "./job-runner.js";
import { LadderView } from "./ladder-view.js";
import { PlayPanel } from "./play-panel.js";
import { ReportView, unfinishedInPrint } from "./report-view.js";
import { RunScheduler } from "./scheduler.js";

/** How the editor, where there is one, hears of the run. */
interface LiveListener {
  readonly offline?: boolean;
  lookUp?(place: string): void;
  controls?(changes: Partial<Pick<Analysis, "inputs" | "effort">>): void;
  fault?(fault: Fault | undefined): void;
  goTo?(fault: Fault): void;
  point?: (line: number | undefined) => void;
}

export class LiveReport {
  readonly drawer = new Drawer();
  readonly element: HTMLElement;
  private readonly report = new ReportView();
  private readonly controls = new Controls((name, text) =>
    this.setInputs(this.controls.withLists({ ...this.analysis.inputs, [name]: text })),
  );
  private readonly effort = new EffortControl((effort) => this.setEffort(effort));
  private readonly status = make("span", { class: "status" });
  private readonly progress = make("progress", { "aria-label": "Progress" });
  private readonly ladders = new LadderView();
  private readonly faultBox = make("div", { class: "fault", role: "alert", hidden: "" });
  private readonly reset = button("Reset inputs", () => this.resetInputs(), { class: "quiet", hidden: "" });
  private readonly pin = button("Pin", () => this.togglePin(), { title: "Lay the next result over this one" });
  private readonly scheduler: RunScheduler;
  private readonly files = new FilesRead();
  private readonly play: PlayPanel;
  private analysis: Analysis = { name: "", home: "", text: "", inputs: {} };
  private latest?: { readonly result: Result; readonly whole: boolean };
  private pinned?: Result;
  /** What was pinned, where that is known, so that its questions can join the pinned result when they are answered. */
  private pinnedFrom?: Analysis;
  /** Whether only inputs have changed since the text last gave a result. */
  private sound = false;
  /** The settings that last gave a result, to go back to if one is refused. */
  private accepted: Settings = {};
  private awaitingResult: (() => void)[] = [];
  /** Each is told whether the run came to an end, or was closed. */
  private awaitingEnd: ((ended: boolean) => void)[] = [];

  constructor(
    private readonly pool: WorkerPool,
    private readonly listener: LiveListener = {},
  ) {
    this.scheduler = new RunScheduler(pool, {
      subject: () => ({
        analysis: this.analysis,
        pinned: this.pinned,
        known: this.sound ? this.files.found() : undefined,
      }),
      began: () => this.showWorking(),
      beganInFull: () => this.drawer.holds(this.play.element) && this.play.sit(),
      hear: (event) => this.hear(event),
      passing: ({ parts }) => this.report.lay(parts, false),
    });
    this.play = new PlayPanel(this.scheduler, () => this.analysis, listener.point);
    const play = button("Play a trial", () => this.togglePlay());
    const source = { analysis: () => this.analysis, finished: () => this.finished() };
    const save = new DownloadMenu(pool, source, !listener.offline).element;
    const tools = div("tools", this.status, this.reset, this.effort.element, this.pin, play, save);
    const page = make("div", { class: "page", tabindex: "0" }, this.report.element);
    const parts = [
      tools,
      this.controls.element,
      this.progress,
      this.ladders.element,
      this.faultBox,
      this.effort.offer,
      page,
    ];
    this.element = make("section", { class: "live", "aria-label": "Results" }, unfinishedInPrint(), ...parts);
    // A sheet is edited in another program, so coming back from one is the time to look.
    addEventListener("focus", () => {
      void this.files
        .changedOnDisk((wanted) => pool.read(this.analysis, wanted))
        .then((changed) => changed && this.change({}));
    });
  }

  /** Starts on another analysis. A pinned result stays if this proves to be a version of the same study. */
  open(analysis: Analysis): void {
    this.close();
    this.analysis = analysis;
    this.effort.show(analysis.effort);
    this.scheduler.start();
  }

  /** Starts on a report that is already made, so nothing is worked out until an input moves. */
  openFinished(analysis: Analysis, result: Result, parts: readonly SectionHtml[], pinned?: Result): void {
    this.setPin(pinned);
    this.analysis = analysis;
    this.effort.show(analysis.effort);
    this.scheduler.resume(result);
    this.showResult({ kind: "result", result, whole: true, parts });
    this.sound = false;
    this.finish();
  }

  /** The inputs that their controls have moved from the file's own values, once those are worked out. */
  async movedInputs(): Promise<InputDetails[]> {
    if (Object.keys(this.analysis.inputs).length === 0) return [];
    if (this.element.dataset.state === "working") await new Promise<void>((resume) => this.awaitingResult.push(resume));
    const set = Object.keys(this.analysis.inputs).map(fold);
    return (this.sound ? this.latest!.result.inputDetails : []).filter(
      ({ name, changed }) => changed && set.includes(fold(name)),
    );
  }

  close(): void {
    this.accepted = {};
    this.scheduler.close();
    this.forgetText();
    for (const resume of this.awaitingResult.splice(0)) resume();
    for (const resume of this.awaitingEnd.splice(0)) resume(false);
    [this.latest, this.faultBox.hidden] = [undefined, true];
    this.report.clear();
    this.play.leaveSeat();
    this.controls.show([]);
    this.drawer.close();
  }

  /** The old run stops at once, and the new one waits for a lull in the typing. */
  change(changes: Partial<Analysis>, afterMs = 0): void {
    this.analysis = { ...this.analysis, ...changes };
    if (this.holdsRefusedList()) this.noteInputs(this.controls.withLists(this.analysis.inputs));
    this.forgetText();
    if (afterMs === 0) return this.scheduler.start();
    this.scheduler.startAfter(afterMs);
    this.showWorking();
  }

  private forgetText(): void {
    this.sound = false;
    this.files.forget();
  }

  private noteInputs(inputs: Settings): void {
    this.listener.controls?.({ inputs });
    this.analysis = { ...this.analysis, inputs };
  }

  setInputs(inputs: Settings): void {
    this.noteInputs(inputs);
    this.showWorking();
    this.scheduler.follow();
  }

  private resetInputs(): void {
    for (const army of this.controls.armies.values()) army.release();
    this.setInputs({});
  }

  private holdsRefusedList(): boolean {
    return [...this.controls.armies.values()].some(({ refused }) => refused);
  }

  private setEffort(times: number): void {
    const effort = times === 1 ? undefined : times;
    this.listener.controls?.({ effort });
    this.effort.show(effort);
    // What was too large before may not be now.
    this.scheduler.close();
    this.change({ effort });
  }

  private setState(state: "working" | "exact" | "done" | "fault", text: string): void {
    this.element.dataset.state = state;
    this.status.textContent = this.status.title = text;
    if (state !== "working") for (const resume of this.awaitingResult.splice(0)) resume();
    if (state === "done" || state === "fault") for (const resume of this.awaitingEnd.splice(0)) resume(true);
  }

  private showWorking(): void {
    this.report.age();
    this.ladders.show();
    this.progress.value = 0;
    this.setState("working", "Working out…");
  }

  private finish(): void {
    if (this.pinned && this.pinnedFrom === this.analysis) this.pinned = this.latest!.result;
    const { distributions } = this.latest!.result.crossCheck;
    const checked = distributions > 0 ? "Up to date, and checked by simulation" : "Up to date";
    this.setState("done", failedCheck(this.latest!.result) ? "The engines disagree" : checked);
  }

  private hear(event: JobEvent): void {
    switch (event.kind) {
      case "drawn":
        return this.report.fill(event.id, event.html);
      case "done":
        return this.finish();
      case "read":
        return this.files.note(event.wanted, event.file);
      case "fault":
        return this.showFault(event.fault);
      case "dropped":
        return this.drop(event.name, event.reason);
      case "progress":
        this.progress.value = event.done;
        if (event.ladders) this.ladders.show(event.ladders);
        this.pool.prewarm();
        return this.setState("exact", `${Math.floor(event.done * 100)}% · ${event.stage}`);
      case "result":
        return this.showResult(event);
      // This is for the scheduler.
      case "begun":
        return;
    }
  }

  private showResult({ result, whole, parts }: Extract<JobEvent, { kind: "result" }>): void {
    // Controls that are all back where the file has them leave nothing to keep.
    if (Object.keys(this.analysis.inputs).length > 0 && !result.inputDetails.some(({ changed }) => changed))
      this.noteInputs({});
    this.checkPin(result);
    [this.latest, this.sound, this.accepted] = [{ result, whole }, true, this.analysis.inputs];
    this.faultBox.hidden = true;
    this.ladders.show();
    this.listener.fault?.(undefined);
    this.controls.show(result.inputDetails);
    this.effort.offerFor(result.warnings);
    this.reset.hidden = !result.inputDetails.some(({ changed }) => changed) && !this.holdsRefusedList();
    this.report.lay(parts, whole);
    if (this.element.dataset.state === "working") this.setState("exact", "More is on its way…");
  }

  private drop(name: string, reason: string): void {
    const [before, army] = [own(this.accepted, name), this.controls.armies.get(name)];
    const tell = (outcome: string): void => (army ? army.refuse(reason) : notice(`${reason} ${outcome}`));
    if (before !== undefined && before !== this.analysis.inputs[name]) {
      this.setInputs({ ...this.analysis.inputs, [name]: before });
      return tell(`It is back at ${before}.`);
    }
    this.noteInputs(Object.fromEntries(Object.entries(this.analysis.inputs).filter(([other]) => other !== name)));
    tell("That setting was dropped.");
  }

  private showFault(fault: Fault): void {
    const own = fault.file === this.analysis.name && fault.line !== undefined;
    const place = own ? `Line ${fault.line}` : [fault.file, fault.line].filter(Boolean).join(", line ");
    const goTo = own && this.listener.goTo ? button(place, () => this.listener.goTo?.(fault)) : make("b", {}, place);
    const stale = this.latest && make("small", {}, "The report below is the last good one, and is out of date.");
    const page = manualPlaceIn(fault);
    const lookUp = page && this.listener.lookUp ? [button("Open the manual", () => this.listener.lookUp?.(page))] : [];
    this.faultBox.replaceChildren(goTo, make("div", {}, faultText(fault), stale), ...lookUp);
    [this.faultBox.hidden, this.sound] = [false, false];
    this.effort.offerFor([fault.reason, fault.mend ?? ""]);
    this.reset.hidden = Object.keys(this.analysis.inputs).length === 0;
    this.report.age();
    this.ladders.show();
    this.setState("fault", this.latest ? "Out of date" : "There is a fault to mend");
    this.listener.fault?.(own ? fault : undefined);
    this.pool.prewarm();
  }

  private setPin(pinned: Result | undefined): void {
    this.pinned = pinned;
    this.pin.textContent = pinned ? "Unpin" : "Pin";
    this.pin.title = pinned ? `Pinned: ${pinned.title}` : "Lay the next result over this one";
    this.pin.classList.toggle("primary", pinned !== undefined);
  }

  /** Opening another study lets the pin go. Typing one only sets it aside, as the typing may be undone. */
  private checkPin(result: Result): void {
    const { pinned, latest } = this;
    if (!pinned || sameStudy(pinned, result) || (latest && !sameStudy(pinned, latest.result))) return;
    if (!latest) this.setPin(undefined);
    notice(`The pinned result is of another study, so it is ${latest ? "not compared with this" : "unpinned"}.`);
  }

  private togglePin(): void {
    const { figures, outputs } = this.latest?.result ?? {};
    const ready = this.latest && !Object.values({ ...figures, ...outputs }).some(isUnknown);
    if (!this.pinned && !ready) return notice("There is no result to pin yet.");
    this.setPin(this.pinned ? undefined : this.latest?.result);
    this.pinnedFrom = this.element.dataset.state === "exact" ? this.analysis : undefined;
    if (this.pinned) notice("Pinned. Now move an input or change the rule.");
    this.report.element.parentElement?.scrollTo(0, 0);
    this.scheduler.start();
  }

  private togglePlay(): void {
    this.drawer.toggle("One trial, step by step", this.play.element, () => this.listener.point?.(undefined));
    if (this.drawer.holds(this.play.element)) this.play.sit();
  }

  /** The whole result, once there is one. Nothing if there is a fault first, or the analysis is closed. */
  private async finished(): Promise<{ result: Result; pinned?: Result } | undefined> {
    if (!["done", "fault"].includes(this.element.dataset.state ?? "")) {
      notice("It will download as soon as the run is finished.");
      if (!(await new Promise<boolean>((resume) => this.awaitingEnd.push(resume)))) return undefined;
      clearNotice();
    }
    if (this.element.dataset.state === "done") return { result: this.latest!.result, pinned: this.pinned };
    notice("Mend the fault first: the report on show is out of date.");
    return undefined;
  }
}
