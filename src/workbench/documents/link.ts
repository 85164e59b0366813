// A link is a stored format: later releases must still open `#v1=`, which is deflated JSON in URL-safe base 64.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { fault } from "../../source/fault.js";
import { LIMITS } from "../../source/limits.js";
import { fromBase64, toBase64, type Analysis, type Attached } from "../protocol/analysis.js";
import type { TypedTable } from "../protocol/worker-messages.js";
import { checksumOf } from "./checksum.js";

export interface Linked extends Pick<Analysis, "name" | "home" | "text" | "inputs" | "effort" | "attached"> {
  /** For a comparison of tables, whose `text` is the analysis that it makes. */
  readonly tables?: readonly TypedTable[];
}

/** In base 64. Browsers refuse an address of much over a megabyte. */
const MOST_ATTACHED = 400_000;

const isTexts = (value: unknown): boolean =>
  typeof value === "object" && value !== null && Object.values(value).every((part) => typeof part === "string");

function isTable(value: unknown): boolean {
  const { title, roll, rows, fittedTo = "" } = (value ?? {}) as Partial<TypedTable>;
  const isRow = (row: Partial<TypedTable["rows"][number]> | null): boolean => isTexts([row?.rolls, row?.result]);
  return isTexts([title, roll, fittedTo]) && Array.isArray(rows) && rows.every(isRow);
}

export function isLinked(value: unknown): value is Linked {
  const parts = (value ?? {}) as Partial<Record<keyof Linked, unknown>>;
  const { name, home, text, inputs, effort = 1, attached = {}, tables = [] } = parts;
  if (typeof effort !== "number" || effort <= 0 || !Array.isArray(tables) || !tables.every(isTable)) return false;
  return [[name, home, text], inputs, attached].every(isTexts);
}

/** Past this it could not be run, and packing it would hold up the page. */
export const fitsLink = ({ text }: Linked): boolean => text.length <= LIMITS.sourceBytes;

/** The files that came in a link, or were made ready for one. The address is a link too, so it holds no others. */
const shared = new Set<string>();

export function markShared(attached: Attached = {}): Attached {
  for (const bytes of Object.values(attached)) shared.add(bytes);
  return attached;
}

/** As many of those as a link has room for, smallest first. */
export function withinLink(attached: Attached = {}): Attached {
  let size = 0;
  const bySize = Object.entries(attached)
    .filter(([, bytes]) => shared.has(bytes))
    .sort(([, a], [, b]) => a.length - b.length);
  return Object.fromEntries(bySize.filter(([, bytes]) => (size += bytes.length) <= MOST_ATTACHED));
}

/** Without whatever else was stored beside it. */
export const linkedPart = ({ name, home, text, inputs, effort, attached = {}, tables }: Linked): Linked => ({
  name,
  home,
  text,
  inputs,
  ...(effort && { effort }),
  ...(Object.keys(attached).length === 0 ? {} : { attached }),
  ...(tables && { tables }),
});

/** Deflate has no check of its own, and a link that has lost a line could unpack as other rules. Early links have none. */
const CHECKED = /^\{"check":(\d+),([^]*)/;

export function linkTo(linked: Linked): string {
  const fields = JSON.stringify(linkedPart(linked)).slice(1);
  const packed = toBase64(deflateSync(strToU8(`{"check":${checksumOf(fields)},${fields}`)));
  return `#v1=${packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Undoes what mail and chat do to a long address: escapes, line breaks, a reply's marks, and smart dashes. */
const rejoined = (text: string): string =>
  text
    .replace(/%(?:25)*([0-7][\da-f])/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(/<wbr>|<br ?\/?>|&gt;|&nbsp;|[\s>|\\\p{Cf}]/gu, "")
    .replace(/[–—]/g, "--");

const LINK = /#v(\d+)=([\w=-]*)/g;
const MOST_TRIED = 8;

export const hasLink = (text: string): boolean => rejoined(text).search(LINK) >= 0;

/** Deflate marks its own end, so words that follow the link do no harm. */
function unpacked(packed: string): Linked | undefined {
  const digits = packed.replaceAll("-", "+").replaceAll("_", "/").replaceAll("=", "");
  try {
    const bytes = fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
    // A fixed buffer keeps a short link from unpacking into something vast.
    const json = strFromU8(inflateSync(bytes, { out: new Uint8Array(4 * LIMITS.sourceBytes) }));
    const [, check, fields] = CHECKED.exec(json) ?? [];
    const value: unknown = JSON.parse(json);
    return isLinked(value) && (!check || Number(check) === checksumOf(fields!)) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Opens the first whole link in an address or a message, which may also show it shortened. */
export function readLink(text: string): Linked {
  const links = [...rejoined(text).matchAll(LINK)].slice(0, MOST_TRIED);
  for (const [, version, packed = ""] of links) {
    if (Number(version) > 1) throw fault(undefined, "This link is from a newer Oddsmith than this one.");
    // A mail's source writes = as =3D.
    const linked = unpacked(packed) ?? unpacked(packed.replace(/^=*3D/, ""));
    if (linked) return linkedPart({ ...linked, attached: markShared(linked.attached) });
  }
  const mend = "Copy the whole of it, to its last letter, or ask for the analysis as a file.";
  throw fault(undefined, "This link is cut short or damaged, so it cannot be opened.", mend);
}
