// The users' pages of docs/, as the workbench shows them.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { escaped } from "../report/blocks.js";
import type { ManualExample, ManualPage } from "../workbench/manual/pages.js";
import { filesNamedIn } from "../workbench/storage/named-files.js";
import { SHIPPED_ID } from "../workbench/storage/storage.js";
import { DOCS, SHIPPED } from "./files.js";

/** In the order of the contents. */
const PAGES = "tutorial workbench match-ups language tables choices secrets balance armies anydice commands".split(" ");

/** As GitHub names a heading, since the links are written for there. */
const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

/** The attributes of a link, which has none if it leads to something that the workbench does not carry. */
function linkAttributes(href: string, from: string): [string, string][] {
  if (href.startsWith("https:")) return Object.entries({ href, target: "_blank", rel: "noreferrer" });
  const [, shipped] = /^\.\.\/analyses\/(.+\.odds)$/.exec(href) ?? [];
  if (shipped) return Object.entries({ href: "#", "data-file": SHIPPED_ID + shipped });
  const [whole, page = from, anchor = ""] = /^(?:([\w-]+)\.md)?(#.*)?$/.exec(href) ?? [];
  return whole && PAGES.includes(page) ? Object.entries({ href: "#", "data-place": page + anchor }) : [];
}

/** An example brings the shipped sheets that it reads. Shipped rules are found from anywhere. */
function exampleOf(text: string): ManualExample {
  const sheets = filesNamedIn(text).flatMap(({ kind, path }) => {
    const found = [join(SHIPPED, "examples", path), join(SHIPPED, path)].find(existsSync);
    return kind === "sheet" && found ? [[path, readFileSync(found, "base64")] as const] : [];
  });
  return { text, attached: sheets.length > 0 ? Object.fromEntries(sheets) : undefined };
}

function pageOf(name: string): ManualPage {
  const [markdown, examples] = [new MarkdownIt(), [] as ManualExample[]];
  const tokens = markdown.parse(readFileSync(join(DOCS, `${name}.md`), "utf8"), {});
  const anchors: string[] = [];
  for (const [at, token] of tokens.entries()) {
    for (const link of token.children?.filter(({ type }) => type === "link_open") ?? [])
      link.attrs = linkAttributes(String(link.attrGet("href")), name);
    if (token.type !== "heading_open") continue;
    const anchor = anchorOf(tokens[at + 1]!.content);
    const before = anchors.filter((each) => each === anchor).length;
    anchors.push(anchor);
    token.attrSet("data-anchor", before > 0 ? `${anchor}-${before}` : anchor);
  }
  Object.assign(markdown.renderer.rules, {
    // The pictures are of the workbench itself.
    image: () => "",
    fence(all, at) {
      const { content, info } = all[at]!;
      const pre = `<pre>${escaped(content)}</pre>`;
      if (info.trim() !== "odds") return pre;
      const opener = `<button type="button" data-example="${examples.push(exampleOf(content)) - 1}">Open in the editor</button>`;
      return `<div class="example">${pre}${opener}</div>`;
    },
  } satisfies typeof markdown.renderer.rules);
  return { name, title: tokens[1]!.content, html: markdown.renderer.render(tokens, markdown.options, {}), examples };
}

export const manualPages = (): ManualPage[] => PAGES.map(pageOf);
