// JSON as a tree that keeps what JSON.parse drops: lines, the order of keys, and keys that come twice.
import { faultAt } from "../diagnostics.js";
import { cleaned } from "../grid.js";

export interface JsonNode {
  readonly is: "object" | "list" | "value";
  /** Empty for an item of a list. */
  readonly key: string;
  readonly line: number;
  /** Empty but for a value. */
  readonly text: string;
  readonly members: readonly JsonNode[];
}

const DEEPEST = 100;

function nodeOf(value: unknown, key: string, line: number, depth: number): JsonNode {
  if (depth > DEEPEST) throw faultAt({ line }, `This JSON is nested over ${DEEPEST} deep, which is the limit.`);
  if (typeof value !== "object" || value === null) {
    const text = typeof value === "string" ? cleaned(value) : value === null ? "" : JSON.stringify(value);
    return { is: "value", key, line, text, members: [] };
  }
  if (Array.isArray(value))
    return { is: "list", key, line, text: "", members: value.map((item) => nodeOf(item, "", line, depth + 1)) };
  const members = Object.entries(value).map(([tagged, member]) =>
    nodeOf(member, tagged.slice(tagged.indexOf(" ") + 1).trim(), parseInt(tagged), depth + 1),
  );
  return { is: "object", key, line: key ? line : (members[0]?.line ?? line), text: "", members };
}

/** The text must be sound JSON. Each key is tagged with its line and place before it is parsed. */
export function jsonTree(text: string): JsonNode {
  let line = 1;
  const tagged = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"(?=(\s*:)?)|\n/g, (token, colon: unknown, place: number) => {
    if (token === "\n") line++;
    return colon ? `"${line}:${place} ${token.slice(1)}` : token;
  });
  return nodeOf(JSON.parse(tagged), "", 1, 0);
}
