// A roster kept as JSON. Each list of objects, or object of objects that are alike, is a sheet.
import { fold } from "../../source/words.js";
import { repeatedIn, type Page } from "../grid.js";
import { isValue } from "../locate/find-sheets.js";
import { jsonTree, type JsonNode } from "./json-tree.js";
import { groupsOf, headingsOf, recordRows, type FileRecord } from "./records.js";

/** An object that is one record, with the name of the record that it is inside. */
type Item = JsonNode & { readonly owner?: string };

/** One field of some records, with the keys that lead to it and its value in each. */
interface Column {
  readonly path: readonly string[];
  readonly values: readonly { readonly node: JsonNode; readonly row: number }[];
}

const NAMING = [/^name$/i, /^(?:(?:unit|model|display|full)[ _-]?name|title|label|unit|model)$/i];

const objectsIn = ({ members }: JsonNode): JsonNode[] =>
  members.filter(({ is, members: fields }) => is === "object" && fields.length > 0);
const holdsOnlyObjects = (node: JsonNode): boolean => node.members.every(({ is }) => is === "object");
const keysIn = (nodes: readonly JsonNode[]): string[] => nodes.flatMap(({ members }) => members.map(({ key }) => key));

/** Whether objects have mostly the same keys, as records do. */
function areAlike(nodes: readonly JsonNode[]): boolean {
  const keys = keysIn(nodes);
  const shared = repeatedIn(keys);
  return shared.size > 0 && 2 * keys.filter((key) => shared.has(key)).length >= keys.length;
}

function nameOf(node: JsonNode): string {
  const names = NAMING.map((form) => node.members.find(({ key, text }) => text !== "" && form.test(key))?.text);
  return names.find(Boolean) ?? (node.key || node.text || (node.members.find(({ text }) => text)?.text ?? ""));
}

/** An item of a list as a keyword, with its rating if it has one: Deadly 3. */
function keywordOf(node: JsonNode): string {
  const rating = node.members.find(({ key }) => /^(?:rating|value)$/i.test(key))?.text ?? "";
  return isValue(rating) && rating !== nameOf(node) ? `${nameOf(node)} ${rating}` : nameOf(node);
}

/** A block of stats gives a column for each. Objects under keys that differ from record to record are a list. */
function columnsIn(blocks: Column["values"], path: readonly string[]): Column[] {
  const fields = blocks.flatMap(({ node: { members }, row }) => {
    // A key that comes twice in one object is a repeated column.
    const twins = groupsOf(members, ({ key }) => key);
    return [...twins].flatMap(([key, nodes]) => nodes.map((node, at) => ({ node, row, id: `${at} ${key}` })));
  });
  return [...groupsOf(fields, ({ id }) => id).values()].flatMap((values) => {
    const here = [...path, values[0]!.node.key];
    const objects = values.filter(({ node }) => node.is === "object");
    const nodes = objects.map(({ node }) => node);
    if (nodes.every(holdsOnlyObjects) && !areAlike(nodes) && areAlike(nodes.flatMap(objectsIn)))
      return [{ path: here, values }];
    const plain = values.filter(({ node }) => node.is === "list" || node.text !== "");
    return [
      ...(plain.length > 0 || nodes.length === 0 ? [{ path: here, values: plain }] : []),
      ...columnsIn(objects, here),
    ];
  });
}

/** A stat goes by its own key, unless its block has one that is no name alone, or is another column's too. */
function shortHeadings(columns: readonly Column[]): string[] {
  const repeated = repeatedIn(columns.map(({ path }) => fold(path.at(-1)!)));
  const blockOf = ({ path }: Column): string => path.slice(0, -1).join(" ");
  const isVague = ({ path }: Column): boolean =>
    repeated.has(fold(path.at(-1)!)) || /^(?:\P{L}.*|value|base|min|max|current)$/iu.test(path.at(-1)!);
  const named = new Set(columns.filter(isVague).map(blockOf));
  return columns.map((column) => (named.has(blockOf(column)) ? column.path.join(" ") : column.path.at(-1)!));
}

/** The sheet of some records, and then one for each kind of record inside them. */
function sheetsOf(items: readonly Item[], path: readonly string[], warnings: Page["warnings"]): Page[] {
  const columns = columnsIn(
    items.map((node, row) => ({ node, row })),
    [],
  );
  // Cells are kept by their column's number, as headings may repeat.
  const headings = new Map(shortHeadings(columns).map((heading, at) => [`${at}`, heading]));
  const cells = items.map(({ key }) => new Map(key ? [["key", key]] : []));
  for (const [at, { values }] of columns.entries()) {
    // A flag is often written only where it is true.
    if (values.length > 0 && values.every(({ node }) => /^(?:true|false)$/.test(node.text)))
      for (const row of cells) row.set(`${at}`, "false");
    for (const { node, row } of values) cells[row]!.set(`${at}`, node.text || node.members.map(keywordOf).join(", "));
  }
  const records = items.map(({ line, owner }, row): FileRecord => ({ line, owner, cells: cells[row]! }));
  const [keyed, owned] = [headingsOf(records).includes("key"), items[0]!.owner !== undefined];
  const [own, isFull] = [[...headings.keys()], (id: string): boolean => cells.every((row) => row.get(id))];
  const isWords = (id: string): boolean =>
    columns[Number(id)]!.values.every(({ node: { text } }) => !isValue(text) && !/^(?:true|false|)$/.test(text));
  const naming =
    NAMING.map((form) => own.find((id) => form.test(headings.get(id)!) && (!keyed || isFull(id)))).find(Boolean) ??
    (keyed || owned ? "key" : (own.find((id) => isFull(id) && isWords(id)) ?? own[0]!));
  headings.set("key", naming === "key" && !own.some((id) => fold(headings.get(id)!) === "name") ? "name" : "key");
  const seen = [...new Set([naming, ...own, ...(keyed ? ["key"] : [])])];
  // A stat answers to its whole path too, as a column that is read only if it is named.
  const paths = own.filter((id) => columns[Number(id)]!.path.join(" ") !== headings.get(id));
  const [header, ...rows] = recordRows(records, [...seen, ...paths]);
  const titles = [...seen.map((id) => headings.get(id)!), ...paths.map((id) => columns[Number(id)]!.path.join(" "))];
  const hasNumbers = columns.some(({ values }) => values.some(({ node }) => isValue(node.text)));
  const within = columns.flatMap(({ path: keys, values }) => {
    const parts = values.flatMap(({ node, row }) =>
      objectsIn(node).map((part) => ({ ...part, owner: rows[row]!.cells[0] })),
    );
    return parts.length > 0 ? sheetsOf(parts, [...path, ...keys], []) : [];
  });
  // Records with no numbers, such as factions, only group those inside them.
  const onlyGroups = !hasNumbers && within.some((each) => each.rows.some((row) => row.cells.some(isValue)));
  const page: Page = {
    name: path.at(-1) ?? "records",
    aliases: path.length > 1 ? [path.join(" ")] : [],
    rows: [
      { ...header!, cells: owned ? [...titles, "owner"] : titles },
      ...rows.map((row, at) => (owned ? { ...row, cells: [...row.cells, items[at]!.owner!] } : row)),
    ],
    hiddenColumns: paths.map((_, at) => seen.length + at),
    records: onlyGroups ? "minor" : "main",
    warnings,
  };
  return [page, ...within.map((each): Page => (page.records === "main" ? { ...each, records: "minor" } : each))];
}

/** Whether an object's members are records keyed by name, and not groups of them or one record's blocks. */
function isKeyed(node: JsonNode): boolean {
  const objects = objectsIn(node);
  const isGroup = (each: JsonNode): boolean => holdsOnlyObjects(each) && areAlike(objectsIn(each));
  const haveSameKeys = new Set(objects.map((each) => keysIn([each]).join())).size === 1;
  if (objects.length !== 1) return areAlike(objects) && (haveSameKeys || !objects.every(isGroup));
  const { members } = objects[0]!;
  const holdsRecords = (each: JsonNode): boolean => objectsIn(each).length > 0;
  return node.members.length === 1 && members.some(({ text }) => text !== "") && !members.some(holdsRecords);
}

function sheetsUnder(node: JsonNode, path: readonly string[]): Page[] {
  const objects = node.is === "list" || isKeyed(node) ? objectsIn(node) : [];
  const shared = repeatedIn(keysIn(objects));
  // Among records keyed by name, one that shares no field with the rest is likely a note about the file.
  const isRecord = ({ key, members }: JsonNode): boolean =>
    key === "" || objects.length === 1 || members.some((field) => shared.has(field.key));
  const items = new Set(objects.filter(isRecord));
  const others = node.members.filter((member) => !items.has(member));
  const warnings = others
    .filter(({ is, text }) => is === "object" || (node.is === "list" && text !== ""))
    .map(({ line, key }) => ({
      line,
      text: `${key ? `"${key}"` : "An item"} is unlike the records, and is left out.`,
    }));
  return [
    ...(items.size > 0 ? sheetsOf([...items], path, warnings) : []),
    ...others.flatMap((member) => sheetsUnder(member, member.key ? [...path, member.key] : path)),
  ];
}

export function jsonPages(text: string): Page[] {
  const root = jsonTree(text);
  const isNamed = root.members.some(({ key, is }) => is === "value" && NAMING[0]!.test(key));
  // A lone unit has a name and blocks of stats, which may be alike. An army has a name and lists.
  const isLone = isNamed && root.members.every((member) => objectsIn(member).length === 0);
  return isLone ? sheetsOf([root], [], []) : sheetsUnder(root, []);
}
