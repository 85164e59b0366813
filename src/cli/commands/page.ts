import { workbenchPage } from "../../node/pages.js";
import { linkIndexToWorkbench, openPage, savePage, WORKBENCH_PAGE } from "../deliver.js";
import type { Flags } from "../flags.js";

export async function main(_: string[], flags: Flags): Promise<void> {
  const path = await savePage("Workbench", WORKBENCH_PAGE, workbenchPage(), flags);
  await linkIndexToWorkbench(flags);
  if (flags.open) await openPage(path);
}
