// The page that `run --interactive` writes: the live report with no editor and no server.
import { gunzipSync, strFromU8 } from "fflate";
import { fromBase64 } from "./bytes.js";
import { make } from "./dom.js";
import { Crew } from "./live/crew.js";
import { Live } from "./live/live.js";
import type { Analysis } from "./messages.js";
import { noticeArea } from "./notices.js";

const unpacked = (id: string): string => strFromU8(gunzipSync(fromBase64(document.getElementById(id)!.textContent)));

const script = URL.createObjectURL(new Blob([unpacked("packed-worker")], { type: "text/javascript" }));
const live = new Live(new Crew(script));
document.body.append(make("main", { class: "offline" }, live.element, live.drawer.element), noticeArea());
live.open(JSON.parse(unpacked("packed-analysis")) as Analysis);
