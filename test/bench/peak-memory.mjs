// Loaded with --import: reports the whole process's peak memory, in kilobytes, as it ends.
import { isMainThread } from "node:worker_threads";

if (isMainThread) process.on("exit", () => console.error(`peak ${process.resourceUsage().maxRSS}`));
