import { BLACK, FAINT_INK, INK, RULING } from "../charts/colours.js";

/** For a page that holds nothing but a report. */
export const PAGE_CSS = `
body { margin: 0; }
main { max-width: 880px; margin: 0 auto; padding: 40px 16px 72px; }
@page { margin: 16mm; }
@media print { main { padding: 0; } }`;

export const REPORT_CSS = `
.report {
  --paper: #fdfcf9; --panel: #f4f2ec; --ink: ${INK}; --faint: ${FAINT_INK}; --ruling: ${RULING}; --black: ${BLACK};
  --accent: #1b6398; --caution: #fbf1d5; --alarm: #b3261e; --shadow: #0003;
  --serif: Charter, "Iowan Old Style", Georgia, "Liberation Serif", serif;
  background: var(--paper); color: var(--ink); color-scheme: light; overflow-wrap: break-word;
  font: 16px/1.55 -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; -webkit-text-size-adjust: 100%;
}
@media screen and (prefers-color-scheme: dark) {
  .report {
    --paper: #191c20; --panel: #23272d; --ink: #e6e4df; --faint: #a5adb7; --ruling: #363b42; --black: #5d646e;
    --accent: #7fbbe8; --caution: #3d3419; --shadow: #fff4; color-scheme: dark;
  }
}
.report h1, .report h2, .report h3 { font-family: var(--serif); line-height: 1.2; break-inside: avoid; break-after: avoid; }
.report h1 { font-size: 2.3em; margin: 0 0 .5em; }
.report h2 { font-size: 1.5em; margin: 1.9em 0 .5em; padding-top: .9em; border-top: 1px solid var(--ruling); }
.report section:has(.note h2) + section:not(#cross-check, #tables, #repeat) > h2:first-child {
  font-size: 1.2em; margin-top: 1.3em; padding: 0; border: 0;
}
.report h3 { font-size: 1.2em; margin: 1.5em 0 .4em; }
.report p, .report ul, .report ol { margin: .7em 0; max-width: 44em; }
.report a { color: var(--accent); }
.report code, .report pre { font: .86em/1.5 ui-monospace, Menlo, Consolas, "Liberation Mono", monospace; }
.report pre { background: var(--panel); padding: 12px 14px; border-radius: 6px; white-space: pre-wrap; overflow-wrap: anywhere; }
.report blockquote { margin: 1em 0; padding-left: 1em; border-left: 3px solid var(--ruling); color: var(--faint); }
.report .note { margin-top: 1.3em; }
.report .note table { display: block; overflow-x: auto; }
.to-index { font-size: 13.5px; margin: 0 0 1em; }
.to-index a { color: var(--faint); }
@media print { .to-index { display: none; } }
.report .aside { color: var(--faint); font-size: 13.5px; margin: .4em 0; font-weight: normal; }
.report .answer { border-left: 3px solid var(--accent); padding: .1em 0 .1em .8em; font-size: 1.05em; break-after: avoid; }
.report .alarm { background: var(--alarm); color: #fff; font-weight: bold; padding: 14px 18px; border-radius: 6px; max-width: none; }
.report .warnings { background: var(--caution); padding: 10px 16px 10px 34px; border-radius: 6px; max-width: none; }
.report #findings h2 { margin: .9em 0 .3em; padding: 0; border: 0; }
.report .findings { list-style: none; padding: 0; margin: 0 0 1em; max-width: none; }
.report .findings li { border-left: 3px solid var(--accent); padding: .1em 0 .1em .8em; margin: .55em 0; font-size: .95em; line-height: 1.4; break-inside: avoid; }
.report .findings .missed { border-color: #d55e00; }
.report .findings a { display: block; width: fit-content; font-weight: bold; }
.report .contents { background: var(--panel); border-radius: 8px; padding: 10px 16px; margin: 1.2em 0; font-size: 14px; break-inside: avoid; }
.report .contents ol { columns: 220px 3; column-gap: 36px; margin: .3em 0; padding-left: 1.6em; max-width: none; }
.report .contents li { break-inside: avoid; }
.report .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }

.report dd { margin: 0; }
.report .figures { display: grid; grid-template-columns: repeat(auto-fill, minmax(230px, 1fr)); gap: 10px; margin: 1.4em 0 .8em; }
.report .figures > div { display: flex; flex-direction: column; min-width: 0; background: var(--panel); border-radius: 8px; padding: 12px 16px; break-inside: avoid; }
.report .figures dt { font-size: 14.5px; line-height: 1.35; flex: 1; margin-bottom: 2px; }
.report .figures b { font-size: 1.65em; line-height: 1.3; margin-right: 8px; }
.report .figures small { color: var(--faint); font-size: 14px; display: inline-block; }
.report .more-figures { columns: 340px 2; column-gap: 36px; margin: .8em 0; font-size: 14.5px; line-height: 1.3; }
.report .more-figures > div { display: grid; grid-template-columns: 1fr fit-content(55%); column-gap: 14px; padding: 6px 0; border-bottom: 1px solid var(--ruling); break-inside: avoid; }
.report .more-figures dd:not(.aside) { display: flex; flex-flow: row-reverse wrap; align-items: baseline; align-content: start; column-gap: 10px; }
.report .more-figures small { color: var(--faint); font-size: 12.5px; }
.report .more-figures .aside { grid-column: 1 / -1; margin: 0; font-size: 12.5px; }
.report .facts { display: flex; flex-wrap: wrap; gap: 6px 32px; margin: .8em 0; break-after: avoid; }
.report .facts dt { color: var(--faint); font-size: 13px; }
.report .facts dd { font-weight: bold; font-size: 1.1em; line-height: 1.3; }

.report figure { margin: 20px 0; min-width: 0; break-inside: avoid; }
.report figcaption { font-weight: bold; font-size: 14.5px; line-height: 1.35; margin-bottom: 6px; }
.report .abreast { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 360px), 1fr)); gap: 22px 36px; margin: 20px 0; }
.report .abreast > figure { margin: 0; }
.report .chart svg { display: block; max-width: 100%; height: auto; }
.report .abreast .chart svg { width: 100%; max-width: 460px; }
.report .vast svg { min-width: 540px; }
.report svg [fill="${INK}"] { fill: var(--ink); }
.report svg [stroke="${INK}"] { stroke: var(--ink); }
.report svg [fill="${FAINT_INK}"] { fill: var(--faint); }
.report svg [stroke="${RULING}"] { stroke: var(--ruling); }
.report svg [fill="${BLACK}"] { fill: var(--black); }
.report svg [stroke="${BLACK}"] { stroke: var(--black); }
.report .keyed { display: inline-flex; align-items: baseline; }
.report .swatch { flex: none; width: 10px; height: 10px; margin-right: 7px; }
.report .scroll {
  overflow-x: auto; container-type: inline-size;
  background:
    linear-gradient(to left, var(--paper) 50%, transparent) right / 40px 100% no-repeat local,
    linear-gradient(to left, var(--shadow), transparent) right / 12px 100% no-repeat scroll;
}
.report .scroll + .scroll { margin-top: 14px; }
.report .scroll > div { min-width: min-content; }
/* The cue has height only when the content (100%) is wider than its frame (100cqw), so it needs no script. */
.report .scroll > div::before {
  content: "Scroll sideways for more →"; display: block; position: sticky; left: 0; width: max-content; height: 0; overflow: hidden;
  padding-bottom: clamp(0px, (100% - 100cqw - 2px) * 999, 22px); color: var(--accent); font-size: 13px;
}

.report table { border-collapse: collapse; font-size: 14px; line-height: 1.35; font-variant-numeric: tabular-nums; }
.report th, .report td { padding: 5px 12px; text-align: left; border-bottom: 1px solid var(--ruling); }
.report th { color: var(--faint); font-size: 13px; vertical-align: bottom; border-bottom-color: var(--faint); }
.report tr > :first-child { padding-left: 0; }
.report tr > :last-child { padding-right: 0; }
.report tr { break-inside: avoid; }
.report .n { text-align: right; }
.report th { max-width: 16em; }
.report td.n { white-space: nowrap; }
.report .long { min-width: 7em; }
.report .abreast table { width: 100%; }
.report .beside th, .report .beside td { padding-inline: 6px; }
.report .rulebook table { border-block: 2px solid var(--ink); }
.report .rulebook tr > * { text-align: center; padding: 5px 12px; border-bottom: 0; white-space: normal; }
.report .rulebook th { color: var(--ink); border-bottom: 1px solid var(--ink); }
.report .rulebook td:first-child { font-weight: bold; white-space: nowrap; }
.report .rulebook td.long:first-child { white-space: normal; }
.report .rulebook tbody tr:nth-child(even) { background: var(--panel); }
.report .strategy { border: 1.5px solid var(--ink); border-radius: 8px; padding: 6px 16px; margin: .7em 0; max-width: 44em; break-inside: avoid; }
.report .strategy p { margin: .35em 0; }
.report .shaded tr > * { text-align: center; padding: 4px 6px; border: 1px solid var(--ruling); min-width: 1em; }
.report .shaded th, .report .shaded td:first-child { color: var(--ink); font-weight: bold; font-size: .93em; }
.report .shaded td { white-space: nowrap; }
.report .shaded th:first-child { color: var(--faint); font-weight: normal; max-width: 11em; }
.report .abreast .shaded table { width: auto; }
/* The shades differ in lightness, so that an edge between two options shows in black and white. */
.report .shade-0 { background: #e3f0fa; color: #111; }
.report .shade-1 { background: #a63d00; color: #fff; }
.report .shade-2 { background: #e9b840; color: #111; }
.report .shade-3 { background: #123f66; color: #fff; }
.report .shade-4 { background: #58b092; color: #111; }
.report .shade-5 { background: #8a5a9e; color: #fff; }
.report .shade-tie { background: repeating-linear-gradient(135deg, #fff 0 4px, #ddd 4px 6px); color: #111; font-style: italic; }
.report details { margin: 8px 0; }
.report summary { cursor: pointer; color: var(--accent); font-size: 14.5px; }
.report details[open] > summary { margin-bottom: 6px; }

@media screen and (max-width: 480px) {
  .report h1 { font-size: 1.8em; }
  .report h2 { font-size: 1.35em; }
  .report table { font-size: 12.5px; }
  .report th { font-size: 12px; }
  .report th, .report td, .report .beside th, .report .beside td, .report .rulebook tr > * { padding-inline: 4px; }
  .report .scroll tr > :first-child { position: sticky; left: 0; background: var(--paper); }
  .report .rulebook tbody tr:nth-child(even) > :first-child { background: var(--panel); }
  .report .figures { gap: 8px; }
  .report .figures > div { padding: 10px 12px; }
  .report .figures b { font-size: 1.35em; }
}
@media print {
  .report { --paper: #fff; font-size: 13px; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
  .report .abreast { grid-template-columns: 1fr 1fr; gap: 16px 24px; }
  .report .abreast > .table { min-width: auto; }
  .report .figures { grid-template-columns: repeat(3, 1fr); }
  .report .scroll { overflow: visible; background: none; container-type: normal; }
  .report .scroll > div::before { display: none; }
  .report .long { min-width: 0; }
  .report th, .report td, .report .rulebook tr > * { padding-inline: 6px; }
  .report table, .report th, .report .aside { font-size: 11px; }
  .report .figures dt, .report .more-figures, .report figcaption { font-size: 12.5px; }
  .report pre, .report #cross-check, .report .note table { break-inside: avoid; }
  .report .more-figures { columns: 2; column-gap: 24px; }
  /* A heading keeps its first lines with it, and they keep the first chart or table. */
  .report section > .aside:has(+ :is(.aside, .facts, .abreast, figure)), .report p:has(+ pre), .report figcaption { break-inside: avoid; break-after: avoid; }
  .report .abreast:has(> :only-child) { display: block; }
  .report .chart svg { max-height: 235mm; }
  .report .answer, .report .note p { break-inside: avoid; }
  .report h2 { margin-top: 1.2em; }
  .report details:not([open]) { display: none; }
  .report a { color: inherit; text-decoration: none; }
  @supports selector(::details-content) {
    .report details.printed { display: block; margin: 16px 0; }
    .report .printed::details-content { content-visibility: visible; }
    .report .printed > summary { display: block; color: inherit; font-size: 12.5px; font-weight: bold; break-after: avoid; }
  }
}
`;
