import { decode } from "../../source/decode.js";
import { OddsError } from "../../source/fault.js";
import { LIMITS } from "../../source/limits.js";
import { makeSource } from "../../source/span.js";
import { UNCALCULATED } from "../cells/damage.js";
import { Diagnostics, faultAt, inFile } from "../diagnostics.js";
import type { Page } from "../grid.js";
import { withCopiesKnown } from "../locate/copies.js";
import { AS_ROSTER, foundryPages, isFoundry } from "./foundry.js";
import { isWorkbook } from "./is-workbook.js";
import { jsonPages } from "./json.js";
import { textPages } from "./text-pages.js";
import { armyFileIn, partsOf } from "./zip.js";

const BATTLESCRIBE = /^\s*(?:<[?!][^>]*>\s*)*<(roster|catalogue|gameSystem)[\s>]/;

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const mend = "Export it again, or look for a comment, a stray comma or a missing bracket.";
    throw faultAt(undefined, "This looks like JSON, but is cut short or damaged.", mend);
  }
}

function unzipped(bytes: Uint8Array, name: string): Uint8Array {
  try {
    return partsOf(bytes, "file")[name]!;
  } catch (error) {
    throw error instanceof OddsError ? error : faultAt(undefined, "This zip file is damaged.", "Save it again.");
  }
}

/** Each way of reading a file is a list of pages. The contents decide, never the extension. */
async function waysToRead(bytes: Uint8Array, diagnostics: Diagnostics, rollTable: boolean): Promise<(() => Page[])[]> {
  if (bytes.length > LIMITS.sheetBytes) throw faultAt(undefined, "This file is over 20 MB, which is the limit.");
  const army = isWorkbook(bytes) ? armyFileIn(bytes) : undefined;
  if (isWorkbook(bytes) && !army) {
    const pages = (await import("./workbook.js")).workbookPages(bytes, diagnostics.file);
    return [() => pages];
  }
  const { text } = makeSource(diagnostics.file, decode(army ? unzipped(bytes, army) : bytes).replaceAll("\x1A", ""));
  if (text.includes("\0") || text.startsWith("%PDF") || text.startsWith("{\\rtf"))
    throw faultAt(
      undefined,
      "This is not a kind of file that holds a readable table.",
      "Save it as .xlsx, CSV or plain text.",
    );
  // JSON under a fence or a comment is damaged JSON, and no list of results.
  if (/^\s*(?:(?:```|\/\/|\/\*|#).*\n\s*)?(?:\[\s*)?\{\s*["}]/.test(text)) {
    const json = parsed(text);
    return [() => (rollTable || isFoundry(json) ? foundryPages(json, text, diagnostics) : jsonPages(text))];
  }
  const root = BATTLESCRIBE.exec(text)?.[1];
  if (root && /battlescribe|<(?:profile|selection)/i.test(text)) {
    if (rollTable) throw faultAt(undefined, "This BattleScribe file holds profiles, and no roll table.", AS_ROSTER);
    const pages = (await import("./battlescribe.js")).battleScribePages(text, root);
    return [() => pages];
  }
  // A CSV may have HTML in a cell, and Markdown anywhere.
  const [piped, tagged] = [/^ *\|.*\|/m.test(text), text.trimStart().startsWith("<")];
  if (!piped && (tagged ? /<tr[\s>]/i : /^ *<table[\s>]/im).test(text)) {
    const page = (await import("./html.js")).htmlPage(text);
    return [() => [page]];
  }
  if (!piped && tagged && /^\s*<[?!]|^\s*<(?![biu]>|em>|strong>)[^]*<\/[\w:]+>\s*$/i.test(text))
    throw faultAt(
      undefined,
      "This file is XML or a web page, with no table in it that can be read.",
      "Put its records in a spreadsheet, one a row, and save that.",
    );
  return textPages(text, rollTable).map((page) => () => [page()]);
}

/** Cells with no values can spoil a reading in any way at all, so they are the first thing to mend. */
function uncalculatedIn(pages: readonly Page[]): Error | undefined {
  for (const { name, rows } of pages) {
    const row = rows.find(({ cells }) => cells.includes(UNCALCULATED));
    if (row)
      return faultAt(
        row,
        `This row of the sheet "${name}" has a formula that was never calculated, so it has no value.`,
        "Open the workbook in a spreadsheet, recalculate it and save it.",
      );
  }
  return undefined;
}

/** Reads a file with `read`. Where it can be cut into cells in equally likely ways, the first that makes sense is taken. */
export async function readPages<T>(
  file: string,
  bytes: Uint8Array,
  rollTable: boolean,
  read: (pages: Page[], diagnostics: Diagnostics) => T,
  rollGiven?: string,
): Promise<{ found: T; warnings: string[] }> {
  const [faults, ofFile] = [[] as unknown[], new Diagnostics(file, rollGiven)];
  const ways = await waysToRead(bytes, ofFile, rollTable).catch((error: unknown) => (faults.push(error), []));
  for (const pages of ways) {
    const diagnostics = new Diagnostics(file, rollGiven);
    let cut: Page[] = [];
    try {
      return {
        found: read((cut = pages()).map(withCopiesKnown), diagnostics),
        warnings: [...ofFile.warnings, ...diagnostics.warnings],
      };
    } catch (error) {
      faults.push(uncalculatedIn(cut) ?? error);
    }
  }
  throw inFile(faults[0], file);
}
