// The page that `run --interactive` writes: the live report with no editor and no server.
import type { Result } from "../result/result.js";
import { fault } from "../source/fault.js";
import { WorkerPool } from "./live/job-runner.js";
import { LiveReport } from "./live/live-report.js";
import { wantedKey, type Analysis, type PackedFiles } from "./protocol/analysis.js";
import { packedWorker, unpacked } from "./protocol/packed.js";
import { noticeArea } from "./ui/dialogs.js";

const { files, ...analysis } = JSON.parse(unpacked("analysis")) as Analysis & { files: PackedFiles };
const pool = new WorkerPool(packedWorker(), async (_, wanted) => {
  const file = files[wantedKey(wanted)];
  if (!file) throw fault(undefined, `"${wanted.path}" was not packed into this page.`);
  return file;
});
const [live, main] = [new LiveReport(pool, { offline: true }), document.querySelector("main")!];
const parts = [...main.querySelectorAll(".report > section")].map(({ id, outerHTML }) => ({ id, html: outerHTML }));
const earlier = JSON.parse(unpacked("earlier")) as Result | null;
live.openFinished(analysis, JSON.parse(unpacked("result")) as Result, parts, earlier ?? undefined);
main.replaceChildren(live.element, live.drawer.element);
document.body.append(noticeArea);
pool.prewarm();
