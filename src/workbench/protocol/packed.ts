// The parts that a page carries, gzipped and in base 64. A served page fetches them when they are wanted.
import { gunzipSync, gzipSync, strFromU8, strToU8 } from "fflate";
import { fault } from "../../source/fault.js";
import { fromBase64, toBase64 } from "./analysis.js";

/** Those from which an offline page is made, as they are packed. */
export type OfflineParts = Readonly<Record<"worker" | "offline-script" | "offline-style", string>>;

export const packing = (text: string): string => toBase64(gzipSync(strToU8(text), { mtime: 0 }));

export const unpacking = (packed: string): string => strFromU8(gunzipSync(fromBase64(packed)));

export const packedScript = (name: string, packed: string): string =>
  `<script type="text/plain" id="packed-${name}">${packed}</script>`;

/** The Content-Security-Policy of a page that carries its own scripts. */
export const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:";

const carried = (name: string): string | undefined => document.getElementById(`packed-${name}`)?.textContent;

export const unpacked = (name: string): string => unpacking(carried(name)!);

export async function packedPart(name: keyof OfflineParts | "manual"): Promise<string> {
  const part = carried(name);
  if (part !== undefined) return part;
  const response = await fetch(`/packed-${name}`).catch(() => undefined);
  if (response?.ok) return response.text();
  throw fault(undefined, "The workbench cannot reach its server.", "Start oddsmith serve again, then try once more.");
}

export function packedWorker(): string {
  const scripts = ["detector", "worker"].filter(carried).map(unpacked);
  return URL.createObjectURL(new Blob(scripts, { type: "text/javascript" }));
}
