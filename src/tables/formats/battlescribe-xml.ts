// The profiles in a BattleScribe roster or catalogue, and the entries that bear them.
import { Parser } from "htmlparser2";
import { faultAt } from "../diagnostics.js";
import { cleaned } from "../grid.js";

/** A roster's selection, or a catalogue's entry or link to one. */
export interface Entry {
  readonly name: string;
  /** `unit`, `model` or `upgrade`. */
  readonly type?: string;
  /** How many a roster takes. Its costs are for them all. */
  readonly number: number;
  readonly costs: Map<string, number>;
  readonly parent?: Entry;
  readonly children: Entry[];
  /** The id of the entry or group that it stands for, if it is a link. */
  readonly target?: string;
  readonly profiles: Profile[];
}

export interface Profile {
  readonly line: number;
  readonly name: string;
  kind: string;
  readonly stats: Map<string, string>;
  readonly entry?: Entry;
}

export interface Army {
  readonly isRoster: boolean;
  readonly profiles: Profile[];
  readonly entries: Entry[];
  /** A catalogue's entries by their ids. */
  readonly targets: Map<string, Entry>;
  /** How many links lead to entries or profiles in another file. */
  readonly outside: number;
  /** Whether a catalogue has rules that change a characteristic or a cost. */
  readonly modified: boolean;
}

const ENTRY = /^(?:selection|selectionEntry|entry|entryLink)$/;

export function armyIn(xml: string, root: string): Army {
  if (!new RegExp(String.raw`</${root}\s*>`).test(xml.slice(-2000)))
    throw faultAt(undefined, "This BattleScribe file is cut short, or empty.", "Save it again.");
  const isRoster = root === "roster";
  const [profiles, entries, open] = [[] as Profile[], [] as Entry[], [] as Entry[]];
  const [targets, shared] = [new Map<string, Entry>(), new Map<string, Profile>()];
  const [ids, numbers, changed] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const links: { readonly entry?: Entry; readonly target: string }[] = [];
  let [line, counted, text] = [1, 0, ""];
  let [profile, stat]: [Profile?, string?] = [];
  const parser = new Parser(
    {
      ontext: (words) => void (text += stat === undefined ? "" : words),
      onopentag(tag, { id = "", type, typeId = "", targetId = "", value = "", field, ...rest }) {
        const [name, entry] = [cleaned(rest.name ?? ""), open.at(-1)];
        ids.add(id);
        if (ENTRY.test(tag)) {
          const [number, target] = [Number(rest.number ?? 1), targetId || undefined];
          const made: Entry = {
            name,
            type,
            number,
            target,
            costs: new Map(),
            parent: entry,
            children: [],
            profiles: [],
          };
          // Before BattleScribe 2, the one cost was an attribute.
          if (rest.points) made.costs.set("pts", Number(rest.points));
          for (const list of [entries, open, entry?.children]) list?.push(made);
          targets.set(id, made);
          if (target) links.push({ target });
        } else if (tag === "profile" && !(isRoster && rest.hidden === "true")) {
          for (; counted < parser.startIndex; counted++) if (xml[counted] === "\n") line++;
          const kind = cleaned(rest.typeName ?? rest.profileTypeName ?? "");
          profile = { line, name, kind, stats: new Map(), entry };
          for (const list of [profiles, entry?.profiles]) list?.push(profile);
          shared.set(id, profile);
        } else if (tag === "characteristic") [stat, text] = [name, value];
        else if (tag === "cost") entry?.costs.set(name, Number(value));
        else if (tag === "infoLink" && type === "profile") links.push({ entry, target: targetId });
        else if (tag === "modifier" && field) changed.add(field);
        if (tag === "characteristic" || tag === "cost") numbers.add(typeId);
      },
      onclosetag(tag) {
        if (ENTRY.test(tag)) open.pop();
        else if (tag === "profile" && profile) {
          // Old files do not name the kind, which then goes by its characteristics.
          profile.kind ||= [...profile.stats.keys()].join(" ") || "Profile";
          profile = undefined;
        } else if (tag === "characteristic" && stat !== undefined) {
          profile?.stats.set(profile.stats.has(stat) ? `${stat} ${profile.stats.size + 1}` : stat, cleaned(text));
          stat = undefined;
        }
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  for (const { entry, target } of links) if (shared.has(target)) entry?.profiles.push(shared.get(target)!);
  const outside = links.filter(({ target }) => !ids.has(target)).length;
  const modified = !isRoster && [...changed].some((field) => numbers.has(field));
  return { isRoster, profiles, entries, targets, outside, modified };
}
