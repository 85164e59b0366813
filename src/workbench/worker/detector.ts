// A script of its own, which goes in front of the workbench's worker. An offline page takes the worker without it.
import { chardet } from "jschardet";
import type { WithDetector } from "./encodings.js";

(globalThis as WithDetector).encodingDetector = chardet;
