// The one menu from which a report, in each of its forms, and the analysis itself are taken away.
import type { Result } from "../../result/result.js";
import { listed } from "../../source/words.js";
import { bundleOf } from "../documents/bundle.js";
import type { Analysis } from "../protocol/analysis.js";
import { packedPart, type OfflineParts } from "../protocol/packed.js";
import type { PageJob } from "../protocol/worker-messages.js";
import { notice, showError } from "../ui/dialogs.js";
import { button, div, download, make } from "../ui/dom.js";
import { JobRunner, type WorkerPool } from "./job-runner.js";

interface Downloadable {
  analysis(): Analysis;
  /** Waits for the run to finish. It gives nothing where no report will come, and has then said why. */
  finished(): Promise<{ readonly result: Result; readonly pinned?: Result } | undefined>;
}

const EDGE = 12;
const ENDINGS: Readonly<Record<PageJob["form"], string>> = { report: "", handout: "-handout", offline: "-offline" };

async function offlineParts(): Promise<OfflineParts> {
  const [worker, script, style] = await Promise.all([
    packedPart("worker"),
    packedPart("offline-script"),
    packedPart("offline-style"),
  ]);
  return { worker, "offline-script": script, "offline-style": style };
}

export class DownloadMenu {
  readonly element = div("download-menu");
  private readonly list = make("div", { hidden: "" });
  private readonly opener = button("Download", () => this.show(this.list.hidden !== false), {
    "aria-expanded": "false",
  });
  private readonly runner: JobRunner;
  /** A worker drops one job for the next, so pages are made in turn. */
  private queue = Promise.resolve();

  /** An offline page holds only what is read of its sheets, so it is not `whole`, and gives only reports. */
  constructor(
    private readonly pool: WorkerPool,
    private readonly source: Downloadable,
    whole = true,
  ) {
    this.runner = new JobRunner(pool);
    this.offer("Report", "Everything, with how it was checked.", () => this.page("report"));
    this.offer("Handout", "For playtesters: the findings, without the workings.", () => this.page("handout"));
    if (whole) {
      this.offer("Offline page", "The report with live controls. It needs only a browser.", () => this.page("offline"));
      this.offer("Analysis", "The rules and their sheets in one file, to open here again.", () => this.bundle());
    }
    this.element.append(this.opener, this.list);
    addEventListener("pointerdown", ({ target }) => this.element.contains(target as Node) || this.show(false));
    addEventListener(
      "focusin",
      ({ target }) =>
        (target as Node).contains?.(this.element) || this.element.contains(target as Node) || this.show(false),
    );
    this.element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || this.list.hidden) return;
      event.preventDefault();
      this.shut();
    });
  }

  private show(open: boolean): void {
    this.list.hidden = !open;
    this.opener.ariaExpanded = String(open);
    // Where a narrow bar has wrapped, the button may be at its left.
    this.list.style.right = "";
    if (open) this.list.style.right = `${Math.min(0, this.list.getBoundingClientRect().left - EDGE)}px`;
  }

  private shut(): void {
    this.show(false);
    this.opener.focus();
  }

  private offer(name: string, about: string, give: () => Promise<void>): void {
    const choose = (): void => {
      this.shut();
      give().catch(showError);
    };
    const item = button("", choose, { class: "quiet", "aria-label": name, "aria-description": about });
    item.append(make("b", {}, name), make("small", {}, about));
    this.list.append(item);
  }

  private async page(form: PageJob["form"]): Promise<void> {
    const run = await this.source.finished();
    if (!run) return;
    const analysis = this.source.analysis();
    const job = { kind: "page", analysis, ...run } as const;
    const give = async (): Promise<void> => {
      const html = await this.runner.ask(
        form === "offline" ? { ...job, form, parts: await offlineParts() } : { ...job, form },
      );
      download(
        `${analysis.name.replace(/\.odds$/i, "")}${ENDINGS[form]}.html`,
        new Blob([html], { type: "text/html" }),
      );
    };
    this.queue = this.queue.then(give).catch(showError);
  }

  private async bundle(): Promise<void> {
    const { name, bytes, missing } = await bundleOf(this.source.analysis(), this.pool.read);
    download(name, new Blob([bytes], { type: "application/zip" }));
    if (missing.length > 0) notice(`${name} lacks ${listed(missing)}, which could not be read.`, { stays: true });
  }
}
