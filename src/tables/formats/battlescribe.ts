// A BattleScribe roster or catalogue, as a sheet for each kind of profile.
import { fold, plural } from "../../source/words.js";
import { faultAt } from "../diagnostics.js";
import type { Page } from "../grid.js";
import { armyIn, type Army, type Entry, type Profile } from "./battlescribe-xml.js";
import { groupsOf, headingsOf, recordRows, type FileRecord } from "./records.js";

/** Cells by their headings: each kind of cost, and how many models that buys. Empty where it cannot be told. */
type Price = ReadonlyMap<string, string>;

const MODELS = "Models";
const isPaid = ({ costs }: Entry): boolean => [...costs.values()].some((cost) => cost !== 0);
const isTroops = ({ type }: Entry): boolean => type === "unit" || type === "model";
const identity = ({ name, stats }: Profile): string => JSON.stringify([fold(name), [...stats].map(String).sort()]);

function troopsIn(entry: Entry, { targets }: Army): Entry[] {
  const found = [entry];
  for (const { children } of found) for (const child of children) found.push(child);
  return found.slice(1).flatMap((each) => (isTroops(targets.get(each.target ?? "") ?? each) ? [each] : []));
}

/** The profile that an entry's cost is for: the one of its name, or else the only one that it could be. */
function pricedProfiles(entry: Entry): Profile[] {
  const [name, { profiles }] = [fold(entry.name), entry];
  const hasNumbers = ({ stats }: Profile): boolean => [...stats.values()].some((text) => /^\W?d?\d/i.test(text));
  const possible = profiles.length > 1 || isTroops(entry) ? profiles.filter(hasNumbers) : profiles;
  const named = possible.filter((profile) => fold(profile.name) === name);
  if (named.length > 0) return named;
  // A model's only profile may be that of its weapon.
  const isOwn = (profile: Profile): boolean =>
    /unit|model/i.test(profile.kind) || fold(profile.name).includes(name) || name.startsWith(fold(profile.name));
  const others = isTroops(entry) ? possible.filter(isOwn) : possible;
  return new Set(others.map(identity)).size === 1 ? others : [];
}

/** Whether a profile stands in for that of the troops it is an option of, so that its cost is only what it adds. */
function isVariant({ kind }: Profile, entry: Entry): boolean {
  for (let above = entry.parent; above && !isTroops(entry); above = above.parent)
    if (pricedProfiles(above).some((profile) => profile.kind === kind)) return true;
  return false;
}

/** What one of an entry costs with its models, and without its upgrades. */
function priceOf(entry: Entry, army: Army): Price {
  const troops = troopsIn(entry, army);
  const paid = [entry, ...troops].filter(isPaid);
  // Free troops are paid for somewhere else, and a model in a unit with a cost of its own may be so in part.
  const inPaidUnit = entry.parent?.type === "unit" && isPaid(entry.parent);
  if (isTroops(entry) && (paid.length === 0 || inPaidUnit)) return new Map();
  // A catalogue does not say how many models are taken.
  if (!army.isRoster && troops.some((each) => isPaid(each) || isPaid(army.targets.get(each.target ?? "") ?? each)))
    return new Map();
  const each = (of: (part: Entry) => number, parts: readonly Entry[]): string =>
    `${Number((parts.reduce((sum, part) => sum + of(part), 0) / (entry.number || 1)).toFixed(6))}`;
  const kinds = [entry, ...paid].flatMap(({ costs }) => [...costs.keys()]);
  const price = new Map(kinds.map((kind) => [kind, each(({ costs }) => costs.get(kind) ?? 0, paid)]));
  const models = troops.filter(({ type }) => type === "model");
  if (army.isRoster && entry.type === "model") price.set(MODELS, "1");
  else if (army.isRoster && models.length > 0)
    price.set(
      MODELS,
      each(({ number }) => number, models),
    );
  return price;
}

/** Every price that the file gives for each profile. A link to an entry may give it another. */
function pricesIn(army: Army): Map<string, { price: Price }[]> {
  const prices = army.entries.flatMap((entry) => {
    const target = army.targets.get(entry.target ?? "");
    const linked = entry.target && target && isPaid(entry) && { ...target, costs: entry.costs, parent: entry.parent };
    const profiles = pricedProfiles(linked || entry).filter((profile) => !isVariant(profile, entry));
    return profiles.map((profile) => ({ profile, price: priceOf(linked || entry, army) }));
  });
  return groupsOf(prices, ({ profile }) => profile.kind + identity(profile));
}

function ownerOf({ entry }: Profile): string {
  let owner = entry;
  while (owner?.parent && owner.type !== "unit") owner = owner.parent;
  return owner?.name ?? "";
}

function sheetOf(kind: string, all: readonly Profile[], prices: ReturnType<typeof pricesIn>): Page["rows"] {
  const profiles = [...groupsOf(all, identity).values()].map(([first]) => first!);
  const stats = [...new Set(profiles.flatMap((profile) => [...profile.stats.keys()]))];
  const unlikeStats = (heading: string, other: string): string =>
    stats.some((stat) => fold(stat) === fold(heading)) ? other : heading;
  const naming = unlikeStats("Name", "Profile name");
  const records = profiles.map((profile): FileRecord => {
    const given = (prices.get(kind + identity(profile)) ?? []).map(({ price }) => price);
    // A profile with two prices has none.
    const agreed = [...(given[0] ?? [])].every(([cost, value]) => given.every((price) => price.get(cost) === value));
    const costs = [...((agreed && given[0]) || [])].map(
      ([cost, value]) => [unlikeStats(cost, `Entry ${cost}`), value] as const,
    );
    return {
      line: profile.line,
      owner: ownerOf(profile),
      cells: new Map([[naming, profile.name], ...profile.stats, ...costs]),
    };
  });
  const tells = (heading: string): boolean =>
    records.some(({ cells }) => ![undefined, "0", ...(heading === MODELS ? ["1"] : [])].includes(cells.get(heading)));
  return recordRows(records, [...new Set([naming, ...stats, ...headingsOf(records).filter(tells)])]);
}

/** `root` is the name of the file's outermost element. */
export function battleScribePages(xml: string, root: string): Page[] {
  const army = armyIn(xml, root);
  const outside = `This catalogue has ${plural(army.outside, "link", "links")} to other files, which are not read.`;
  const mend = "Build a roster from it in BattleScribe, and use that.";
  if (army.profiles.length === 0)
    throw army.outside > 0
      ? faultAt(undefined, outside, mend)
      : faultAt(undefined, "This BattleScribe file has no profiles.");
  const warnings = [
    ...(army.outside > 0 ? [`${outside} For what they add, use a roster built from it.`] : []),
    ...(army.modified ? ["This catalogue has options that change profiles or costs. They are read unchanged."] : []),
  ].map((text) => ({ text }));
  const prices = pricesIn(army);
  return [...groupsOf(army.profiles, ({ kind }) => kind)].map(([name, profiles]) => ({
    name,
    rows: sheetOf(name, profiles, prices),
    records: "main",
    warnings,
  }));
}
