import type { Result } from "../result/result.js";
import type { Baseline } from "../result/same-study.js";
import { offlinePage } from "../workbench/worker/offline-page.js";
import { diskReader } from "./files.js";
import { openAnalysis } from "./library.js";
import { offlineParts } from "./pages.js";

export const interactivePage = (path: string, result: Result, indexed = false, earlier?: Baseline): Promise<string> =>
  offlinePage({ ...openAnalysis(path), reader: diskReader() }, result, offlineParts(), { indexed, earlier });
