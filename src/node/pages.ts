// The workbench's page: as files to serve, and as one file that needs nothing else.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { HEAD_START, pageHead } from "../report/html/page.js";
import { packedScript, POLICY, type OfflineParts } from "../workbench/protocol/packed.js";
import type { Shelves } from "../workbench/storage/browser-folder.js";
import { COOKBOOK_ID, SHIPPED_ID } from "../workbench/storage/storage.js";
import { BUILT, SHIPPED } from "./files.js";
import { manualPages } from "./manual.js";
import { SHEET, shippedCatalogue, versionOf } from "./server/folder.js";
import type { HttpResponse } from "./server/listen.js";

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="3" fill="#1b6398"/>
<path d="M4.5 4.5h0M8 8h0M11.5 11.5h0" stroke="#fff" stroke-width="3" stroke-linecap="round"/></svg>`;

/** The page's script removes this, unless it is off or the browser is too old to read it. */
const UNABLE = `<p class="unable">The workbench needs JavaScript, and a browser from the middle of 2023 or later.</p>`;

const servedPage = (worker: string): string => `<!doctype html>
${HEAD_START}
<title>Oddsmith</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/page.css">
<script defer src="/page.js" data-worker="${worker}"></script>
</head>
<body>${UNABLE}</body>
</html>
`;

const builtFile = (name: string): Buffer => readFileSync(join(BUILT, "workbench", name));

const packed = (contents: string | Buffer): string => gzipSync(contents).toString("base64");

export const offlineParts = (): OfflineParts => ({
  worker: packed(builtFile("worker.js")),
  "offline-script": packed(builtFile("offline.js")),
  "offline-style": packed(builtFile("live.css")),
});

/** What both forms of the workbench need only now and then. */
const packedParts = (): [string, string][] =>
  Object.entries({ ...offlineParts(), manual: packed(JSON.stringify(manualPages())) });

/** Read once, so that the page and its workers always come from one build. */
export function pageFiles(): ReadonlyMap<string, HttpResponse> {
  const script = Buffer.concat([builtFile("detector.js"), builtFile("worker.js")]);
  // Workers are started all the time, and from the browser's own copy they still can be once the server has stopped.
  const worker = `/worker-${versionOf(script)}.js`;
  return new Map<string, HttpResponse>([
    ["/", { status: 200, type: "text/html", body: servedPage(worker) }],
    ["/icon.svg", { status: 200, type: "image/svg+xml", body: ICON }],
    ["/page.css", { status: 200, type: "text/css", body: builtFile("page.css") }],
    ["/page.js", { status: 200, type: "text/javascript", body: builtFile("page.js") }],
    [worker, { status: 200, type: "text/javascript", body: script, mayCompile: true, lasting: true }],
    ...packedParts().map(([name, body]) => [`/packed-${name}`, { status: 200, type: "text/plain", body }] as const),
  ]);
}

export function workbenchPage(): string {
  const pathOf = (id: string): string => join(SHIPPED, id.slice(SHIPPED_ID.length));
  const { shipped, cookbook } = shippedCatalogue();
  const sheets = [SHIPPED_ID, COOKBOOK_ID].flatMap((folder) =>
    readdirSync(pathOf(folder)).flatMap((name) => (SHEET.test(name) ? folder + name : [])),
  );
  const ids = [...[...shipped, ...cookbook].map(({ id }) => id), ...sheets];
  const files = Object.fromEntries(ids.map((id) => [id, readFileSync(pathOf(id), "base64")]));
  const icon = `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">\n</head>`;
  return `${pageHead("Oddsmith", POLICY, builtFile("page.css").toString()).replace("</head>", icon)}
<body>
${UNABLE}
${packedScript("shelves", packed(JSON.stringify({ catalogue: { shipped, cookbook }, files } satisfies Shelves)))}
${packedScript("detector", packed(builtFile("detector.js")))}
${packedParts()
  .map(([name, part]) => packedScript(name, part))
  .join("\n")}
<script>${builtFile("page.js").toString()}</script>
</body>
</html>
`;
}
