// What the first screen says of each draft: what it is, when it was edited, and how it differs from other versions.
import { strFromU8 } from "fflate";
import { capitalised, fold, listed, shortened } from "../../source/words.js";
import { formIn, withoutForm } from "../match-ups/form.js";
import { gridOf } from "../match-ups/placing.js";
import { fromBase64 } from "../protocol/analysis.js";
import { titleIn } from "../storage/storage.js";
import { checksumOf } from "./checksum.js";
import type { Draft } from "./drafts.js";
import { STARTER } from "./starter.js";

export interface DraftLabel {
  readonly id: string;
  readonly at: number;
  readonly name: string;
  readonly summary: string;
  readonly edited: string;
  /** These two are for a draft that has other versions. */
  readonly version?: string;
  readonly difference?: string;
}

const [LONGEST, LEAD_IN, UNITS_NAMED] = [80, 25, 3];
/** In base 64. A larger sheet is compared as a whole. */
const MOST_COMPARED = 100_000;

function textOf(bytes = ""): string {
  try {
    return bytes.length > MOST_COMPARED ? "" : strFromU8(fromBase64(bytes));
  } catch {
    // One damaged draft must not hide the rest.
    return "";
  }
}

/** Its title or, where it has none of its own, its units or the first line that the designer wrote. */
function subjectOf({ text, tables, attached }: Draft): string {
  const form = formIn(text);
  const units = form && gridOf(textOf(attached?.[form.files.attacker])).rows.flatMap(([name]) => name || []);
  if (units?.length) return listed(units, "and", UNITS_NAMED);
  const title = tables?.map((table) => table.title).join(" against ") ?? titleIn(text);
  if (title !== undefined && title !== titleIn(STARTER)) return title;
  return text.split("\n").find((line) => !STARTER.includes(line.trim())) ?? "";
}

/** The controls that have been moved, by their captions. The text may not parse just now. */
function settingsOf({ text, inputs, effort }: Draft): string[] {
  const lines = text.matchAll(/^ *input +([^\s=]+) *=.*[^\s=,[] +["“]([^"”\n]+)["”] *(?:#.*)?$/gim);
  const captions = new Map([...lines].map(([, name, caption]) => [fold(name!), caption]));
  const shown = (value: string): string => ({ true: "yes", false: "no" })[value] ?? value.replace(/^"(.*)"$/, "$1");
  const moved = Object.entries(inputs).map(([name, value]) => `${captions.get(fold(name)) ?? name}: ${shown(value)}`);
  return effort && effort !== 1 ? [...moved, `Effort: ${effort}`] : moved;
}

/** All that it holds, as the lines that its designer would know. A form is known by its sentences, not by its rules. */
function linesOf(draft: Draft): Set<string> {
  const { text, tables, attached = {} } = draft;
  const rows = tables?.flatMap(({ title, roll, rows }) => [
    `${title} on ${roll}`,
    ...rows.map(({ rolls, result }) => `${title}: ${rolls} ${result}`),
  ]);
  const rules = withoutForm(text).split("\n");
  const sentences = formIn(text) && rules.flatMap((line) => /^1\. (.*)/.exec(line)?.[1]!.replace(/[*\\]/g, "") ?? []);
  const sheets = Object.entries(attached).flatMap(([path, bytes]) => {
    const lines = /\.(?:csv|tsv|txt|md|odds)$/i.test(path) ? textOf(bytes) : "";
    return lines
      ? lines.replace(/[,\t] */g, ", ").split("\n")
      : `${path}, copy ${checksumOf(bytes).toString(36).slice(0, 4)}`;
  });
  const all = [...(rows ?? sentences ?? []), ...sheets, ...(rows ? [] : rules), ...settingsOf(draft)];
  return new Set(all.flatMap((line) => line.replace(/\s+/g, " ").trim() || []));
}

/** A long line is shown from shortly before where it parts from the most like of some others. */
function excerpt(line: string, others: Iterable<string>): string {
  let shared = 0;
  if (line.length > LONGEST)
    for (const other of others) while (shared < line.length && other.startsWith(line.slice(0, shared + 1))) shared++;
  const from = shared > LONGEST - LEAD_IN ? line.lastIndexOf(" ", shared - LEAD_IN) + 1 : 0;
  return `“${from > 0 ? "…" : ""}${shortened(line.slice(from), LONGEST)}”`;
}

/** The line that the fewest other versions have or, failing that, one that it lacks. */
function differenceOf(at: number, versions: readonly Set<string>[]): string | undefined {
  const own = versions[at]!;
  const same = (other: Set<string>): boolean => other.size === own.size && [...own].every((line) => other.has(line));
  if (versions.slice(0, at).some(same)) return "It has the same lines as a newer one.";
  const others = versions.filter((other) => !same(other));
  let [rarest, fewest]: [string | undefined, number] = [undefined, others.length];
  for (const line of own) {
    const sharing = others.filter((other) => other.has(line)).length;
    if (sharing < fewest) [rarest, fewest] = [line, sharing];
  }
  const lacking = others.flatMap((other) => [...other].filter((line) => !own.has(line)));
  if (rarest !== undefined) return `Has ${excerpt(rarest, lacking)}`;
  return lacking[0] && `Lacks ${excerpt(lacking[0], own)}`;
}

function timeOf(at: number, now: Date, toTheSecond: boolean): string {
  const then = new Date(at);
  const daysAgo = (days: number): boolean =>
    new Date(now.getFullYear(), now.getMonth(), now.getDate() - days).toDateString() === then.toDateString();
  const date = then.toLocaleDateString(undefined, { dateStyle: "medium" });
  const time = then.toLocaleTimeString(undefined, { timeStyle: toTheSecond ? "medium" : "short" });
  return `${daysAgo(0) ? "today" : daysAgo(1) ? "yesterday" : `on ${date}`} at ${time}`;
}

/** The drafts must be newest first. */
export function labelled(drafts: readonly Draft[], now = new Date()): DraftLabel[] {
  const all = drafts.map((draft) => {
    const kind = draft.tables ? "tables" : formIn(draft.text) && "match-ups";
    const subject = subjectOf(draft);
    // All comparisons and forms start under one name, so only their subjects say which belong together.
    const unnamed = kind && !draft.file;
    return {
      draft,
      subject,
      name: unnamed ? capitalised(kind) : draft.name,
      family: draft.home + (unnamed ? subject : ""),
    };
  });
  const lines = new Map<Draft, Set<string>>();
  const linesIn = (draft: Draft): Set<string> => lines.get(draft) ?? lines.set(draft, linesOf(draft)).get(draft)!;
  return all.map(({ draft, subject, name, family }) => {
    const versions = all.filter((each) => each.family === family).map((each) => each.draft);
    const place = versions.indexOf(draft);
    const close = versions.some((other) => other !== draft && Math.abs(other.at - draft.at) < 60_000);
    return {
      id: draft.id,
      at: draft.at,
      name,
      summary: shortened([subject, ...settingsOf(draft)].filter(Boolean).join(", "), LONGEST),
      edited: timeOf(draft.at, now, close),
      ...(versions.length > 1 && {
        version: place === 0 ? `Newest of ${versions.length} versions.` : "Older version.",
        difference: differenceOf(place, versions.map(linesIn)),
      }),
    };
  });
}
