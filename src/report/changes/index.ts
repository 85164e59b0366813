// The part of a report that sets it against an earlier result: one given to --against, or pinned in the workbench.
import type { Comparison, Moved } from "../../result/against.js";
import { failedCheck } from "../../result/basis.js";
import type { Result } from "../../result/result.js";
import { sameStudy, type Baseline } from "../../result/same-study.js";
import { aside, heading, paragraph, tableOf, type ReportSection, type TableBlock } from "../blocks.js";
import { restsOnPractice } from "../text/practice.js";
import { compared } from "./comparison.js";
import { mapBlocks } from "./maps.js";
import { outputOverlays, sweepOverlays } from "./overlays.js";
import { BEFORE, changeCells, findingText, NOW, realChanges, summaryText, unmatchedText } from "./sentences.js";

const RANKING =
  "A chance is ranked by its change in points, and any other number by its change in proportion to its size.";
const [MOST_OPEN, FEW] = [12, 6];

const changeTable = (
  name: string,
  title: string,
  some: readonly Moved[],
  layout?: Partial<TableBlock>,
): TableBlock => ({
  ...tableOf(name, title, ["What", BEFORE, NOW, "Change"], some.map(changeCells)),
  ...layout,
});

function changeTables(comparison: Comparison): TableBlock[] {
  const real = realChanges(comparison);
  const away = { look: "folded", whole: true } as const;
  const note = "Luck alone could account for each of these.";
  const noisy = comparison.moved.slice(real.length);
  const noise = changeTable("changes within noise", "Within the simulation's noise", noisy, { ...away, note });
  const mixed = real.length > MOST_OPEN && real.some(({ change }) => change.shows === "number");
  const every = changeTable("changes", "Every change, largest first", real, {
    ...(real.length > MOST_OPEN && away),
    note: mixed ? RANKING : undefined,
  });
  const headline = real.filter(({ after }) => after.headline).slice(0, MOST_OPEN);
  const others = real.filter((each) => !headline.includes(each)).slice(0, FEW);
  const leading = [
    changeTable("changes headline", "The headline figures that moved", headline),
    changeTable("changes largest", `The largest ${headline.length > 0 ? "other " : ""}changes`, others),
  ];
  return [...(every.look ? leading : []), every, noise].filter(({ rows }) => rows.length > 0);
}

/** `following` are the sections that these will stand before. */
export function changeSections(
  earlier: Baseline,
  now: Result,
  following: readonly ReportSection[] = [],
): ReportSection[] {
  if (!sameStudy(earlier, now)) return [];
  const comparison = compared(earlier, now);
  const unmatched = comparison.pairs.length > 0 && unmatchedText(comparison);
  const unsound = "The earlier result failed Oddsmith's checks of itself, so these changes cannot be relied on.";
  const practised = restsOnPractice(earlier) || restsOnPractice(now) || undefined;
  const sweeps = realChanges(comparison).length > 0 ? sweepOverlays(earlier, now) : [];
  const [next] = following.flatMap((section) => section.blocks);
  const headed = next?.kind === "html" && /^(<div[^>]*>\s*)?<h2>/.test(next.html);
  const blocks = [
    heading("What changed"),
    ...(failedCheck(earlier) ? [paragraph(unsound, "alarm")] : []),
    paragraph(summaryText(comparison, earlier, now), "answer"),
    ...(unmatched ? [aside(unmatched)] : []),
    ...changeTables(comparison),
  ];
  return [
    { id: "changes", blocks, finding: findingText(comparison), practised },
    { id: "changes in questions", blocks: [...mapBlocks(comparison), ...sweeps], practised },
    { id: "changes in outputs", blocks: outputOverlays(comparison, earlier, now), practised },
    // With no heading of its own, what follows would be taken for more of the comparison.
    { id: "changes end", blocks: headed ? [] : [heading("As it stands now")] },
  ];
}
