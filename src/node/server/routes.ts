import { readFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { join } from "node:path";
import { faultData, OddsError } from "../../source/fault.js";
import { LIMITS } from "../../source/limits.js";
import { BUILT } from "../paths.js";
import { versionOf, type Folder } from "./folder.js";

export interface Response {
  readonly status: number;
  readonly type: string;
  readonly body: string | Uint8Array;
  /** The simulator compiles each analysis to a function, which only a worker is allowed to do. */
  readonly mayCompile?: boolean;
  /** Whether the browser may keep it, since other contents would have another address. */
  readonly lasting?: boolean;
}

export const refusal = (status: number, body: string): Response => ({ status, type: "text/plain", body });

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="3" fill="#1b6398"/>
<path d="M4.5 4.5h0M8 8h0M11.5 11.5h0" stroke="#fff" stroke-width="3" stroke-linecap="round"/></svg>`;

const page = (worker: string): string => `<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Oddsmith</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/page.css">
<script defer src="/page.js" data-worker="${worker}"></script>
</head>
<body><noscript>The workbench needs JavaScript.</noscript></body>
</html>
`;

export const builtFile = (name: string): Buffer => readFileSync(join(BUILT, "workbench", name));

/** Read once, so that the page and its workers always come from one build. */
export function pageFiles(): ReadonlyMap<string, Response> {
  const script = builtFile("worker.js");
  // Workers are started all the time, and from the browser's own copy they still can be once the server has stopped.
  const worker = `/worker-${versionOf(script)}.js`;
  return new Map([
    ["/", { status: 200, type: "text/html", body: page(worker) }],
    ["/icon.svg", { status: 200, type: "image/svg+xml", body: ICON }],
    ["/page.css", { status: 200, type: "text/css", body: builtFile("page.css") }],
    ["/page.js", { status: 200, type: "text/javascript", body: builtFile("page.js") }],
    [worker, { status: 200, type: "text/javascript", body: script, mayCompile: true, lasting: true }],
  ]);
}

/** JSON may spell one character with six. */
const LARGEST_REQUEST = 6 * LIMITS.sourceBytes + 4096;

async function bodyOf(request: IncomingMessage): Promise<Record<string, unknown> | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>)
    if ((size += chunk.length) <= LARGEST_REQUEST) chunks.push(chunk);
  try {
    return { ...(JSON.parse(Buffer.concat(chunks).toString()) as object) };
  } catch {
    return undefined;
  }
}

function answer(folder: Folder, route: string, body: Record<string, unknown>): object | undefined {
  const { id, text, version, path, kind, namedBy } = body;
  const isText = (value: unknown): value is string => typeof value === "string";
  if (route === "/api/shelves") return folder.shelves();
  if (route === "/api/open" && isText(id)) return folder.open(id);
  if (route === "/api/save" && isText(id) && isText(text) && (version === null || isText(version)))
    return folder.save({ id, text, version });
  if (route === "/api/read" && isText(path) && (kind === "rules" || kind === "sheet"))
    return isText(namedBy)
      ? folder.read({ path, kind, namedBy })
      : { fault: { reason: "In the workbench, a sheet is named in the analysis itself." } };
  return undefined;
}

export async function answerRequest(folder: Folder, route: string, request: IncomingMessage): Promise<Response> {
  // No other site can send this type without the browser asking first, and that is never granted.
  if (!request.headers["content-type"]?.startsWith("application/json")) return refusal(415, "Send JSON.");
  const json = (value: object): Response => ({ status: 200, type: "application/json", body: JSON.stringify(value) });
  const body = await bodyOf(request);
  try {
    const value = body && answer(folder, route, body);
    return value ? json(value) : refusal(400, "That request is too large, or not one that the workbench knows.");
  } catch (error) {
    if (error instanceof OddsError) return json({ fault: faultData(error) });
    throw error;
  }
}
