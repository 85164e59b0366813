// Cards for a game with secrets. A row goes by the names that its player can see, and by what has happened only where the
// mix hangs on that too.
import { sum } from "simple-statistics";
import { inSlot, type SlotName } from "../../ir/program.js";
import { plainValue, writtenValue } from "../../ir/shown.js";
import type { List, Value } from "../../ir/values.js";
import { slotsRead } from "../../ir/walk.js";
import { reachable } from "../../math/graph.js";
import type { Side } from "../../math/sides.js";
import type { ChoiceResult, StrategyCard } from "../../result/players.js";
import type { PlainValue } from "../../result/result.js";
import type { Span } from "../../source/span.js";
import { choiceResults, MOST_LIKELIEST, MOST_WHOLE, NEAR_EDGE, Offered, useOf } from "../cards.js";
import { fewestColumns } from "../grouping.js";
import type { ChoiceStop, ShowStop } from "../machine.js";
import { MixedSolution } from "./solution.js";
import { flowsIn, sharesAt, worthsIn } from "./turns.js";
import type { Turn } from "./unfold.js";

const NOT_SEEN = "not seen";
const [STORY, AT_ONCE] = ["what has happened", "chosen at once"];
/** One decision may be reached in many ways that come to the same. No more are listed than this, nor followed further back. */
const [MOST_STORIES, LONGEST_STORY] = [200, 30];

/** Something that was seen, by the designer's name for it. */
type Sight = readonly [name: string, text: string, chosen?: boolean];

interface Story {
  /** The root that it starts from, and all that was seen since. */
  readonly root: number;
  readonly sights: readonly Sight[];
  /** Its share of the times that it ends as it does. */
  readonly share: number;
}

interface Row {
  readonly turn: Turn;
  readonly story: Story;
  readonly times: number;
  readonly mix: readonly (readonly [option: Value, share: number])[];
  readonly margin: number;
}

/** "move was Call, then Raise; Blue chose 2". A choice that sets no name goes by its player's. */
function toldAs(sights: readonly Sight[], players: readonly string[]): string {
  const parts = sights.map(([name, text], at) => {
    if (name === sights[at - 1]?.[0]) return `, then ${text}`;
    if (name === AT_ONCE) return `${at > 0 ? "; " : ""}the choices made at once were ${text}`;
    const subject = name.replace(/(?<=[^_])_(?=[^_])/g, " ") || "a roll";
    return `${at > 0 ? "; " : ""}${subject} ${players.includes(name) ? "chose" : "was"} ${text}`;
  });
  return parts.join("") || "nothing else";
}

/** The compiler's own slots, such as "the list so far", go by phrases, and no name in a file has a space in it. */
const designersOwn = (names: readonly string[]): string[] => [...new Set(names)].filter((name) => !name.includes(" "));

class Carder {
  /** The roots that this side can come to, whatever the other does. */
  private readonly possible: Uint8Array;
  private whole = true;

  constructor(
    private readonly solution: MixedSolution,
    private readonly side: Side,
  ) {
    const { graph } = solution.unfolding;
    this.possible = reachable(graph, 1, (root, ending) => this.follows(root, ending));
  }

  choices(): ChoiceResult[] {
    const { solution, side } = this;
    const { explorer, unfolding, play, visits, program, pastEdge } = solution;
    const byPlace = new Map<number, { turn: Turn; root: number; times: number; margin: number }[]>();
    unfolding.roots.forEach(({ turns }, root) => {
      if (!turns?.[side].length || !this.possible[root]) return;
      const [plan, flows, worthsAt] = [play.plans[root]![side], flowsIn(play, root, side), worthsIn(play, root, side)];
      for (const turn of turns[side].filter(
        ({ parent, node }) => plan[parent]! > 0 && (pastEdge?.[node] ?? 0) < NEAR_EDGE,
      )) {
        const [worths, shares] = [worthsAt(turn) ?? [], sharesAt(turn, plan)];
        const rest = worths.filter((_, at) => shares[at] === 0);
        const margin = rest.length > 0 ? Math.max(...worths) - Math.max(...rest) : 0;
        const times = visits[root]! * sum([...flows.subarray(turn.first, turn.first + turn.count)]);
        const place = explorer.place[turn.node]!;
        (byPlace.get(place) ?? byPlace.set(place, []).get(place)!).push({
          turn,
          root,
          times,
          margin: margin > 1e-9 * play.ranges[side]! ? margin : 0,
        });
      }
    });
    const found = new Map<Span, Offered>();
    for (const [place, turns] of byPlace) {
      const stop = explorer.machine.stops[place] as ChoiceStop;
      const offered =
        found.get(stop.step.span) ?? found.set(stop.step.span, new Offered(stop.step)).get(stop.step.span)!;
      this.whole = true;
      const rows = turns.flatMap(({ turn, root, times, margin }): Row[] => {
        const menu = explorer.menus.values[explorer.menu[turn.node]!] as List;
        const all = sharesAt(turn, play.plans[root]![side]).map(
          (share, at) => [menu[turn.places[at]![0]!]!, share] as const,
        );
        for (const [option, share] of all) offered.note(offered.distinct.numberOf(option), share > 0, times * share);
        const mix = all.filter(([, share]) => share > 0);
        return turn.count === 1
          ? []
          : this.stories(turn.state).map((story) => ({ turn, story, times: times * story.share, mix, margin }));
      });
      if (rows.length > 0)
        offered.cards.push({ ...this.card(stop, rows), forced: turns.some(({ turn }) => turn.count === 1) });
    }
    return choiceResults([...found.values()], program);
  }

  private follows(root: number, ending: number): boolean {
    const { play, unfolding } = this.solution;
    return play.plans[root]?.[this.side][unfolding.sequences[this.side][ending]!] !== 0;
  }

  private namedIn(node: number, slots: readonly number[]): Sight[] {
    const { game, unfolding, program } = this.solution;
    const named = slots.filter((slot) => game.names.has(slot));
    return unfolding.valuesAt(node, named.map(inSlot)).map((value, at) => {
      const { name, display, negated } = game.names.get(named[at]!)!;
      return [name, writtenValue(negated ? 0 - (value as number) : value, display, program.labels)];
    });
  }

  private sightsAt(node: number): Sight[] {
    const { explorer, unfolding, program } = this.solution;
    const { step, seen } = explorer.stopOf(node) as ShowStop;
    const values = unfolding.valuesAt(node, step.values);
    return [
      ...values.map((value): Sight => [
        step.name,
        writtenValue(value, step.display, program.labels),
        step.why === "choice",
      ]),
      ...this.namedIn(node, [...slotsRead(seen.slice(values.length))]),
    ];
  }

  /** The ways in which a side can come to a state, since it last knew just where it stood. */
  private stories(state: number, length = 0): Story[] {
    const { unfolding, play, visits } = this.solution;
    const { from, seenAt } = unfolding.memories[this.side];
    if (from[state]! > 0) {
      const last = this.sightsAt(seenAt[state]!);
      return this.stories(from[state]!, length).map((story) => ({ ...story, sights: [...story.sights, ...last] }));
    }
    const root = seenAt[state]!;
    const arrivals = unfolding.roots[root]!.arrivals?.filter(
      (each) => this.possible[each.from] && this.follows(each.from, each.ending),
    );
    if (!arrivals) return [{ root, sights: [], share: 1 }];
    const flowOf = (arrival: (typeof arrivals)[number]): number =>
      visits[arrival.from]! * play.graph.chance[arrival.ending]!;
    const stories: Story[] = [];
    // The first arrival comes from an earlier root, so following it always leads back to the start.
    for (const [at, arrival] of arrivals.entries()) {
      if (at > 0 && (stories.length >= MOST_STORIES || length > LONGEST_STORY || arrival.from >= root))
        this.whole = false;
      else if (length <= 10 * LONGEST_STORY)
        for (const story of this.stories(arrival.states[this.side], length + 1))
          stories.push({ ...story, share: visits[root]! > 0 ? (story.share * flowOf(arrival)) / visits[root]! : 0 });
    }
    return stories;
  }

  private card({ live, step, table }: ChoiceStop, rows: readonly Row[]): Omit<StrategyCard, "forced"> {
    const { explorer, game, program, unfolding } = this.solution;
    const named = [...live.keys()].filter((column) => game.names.has(live[column]!));
    const nameAt = (column: number): SlotName => game.names.get(live[column]!)!;
    const seen = named.filter((column) => rows.some(({ turn }) => !turn.unknown.has(column)));
    const inSight = new Set(seen.map((column) => nameAt(column).name));
    const players = game.players.map(({ name }) => name);
    const told = (sights: readonly Sight[]): string => toldAs(sights, players);
    // Choices made at once are seen as they are made, then together, and then under the names that they set.
    const isEcho = ([name, , chosen]: Sight, next: Sight | undefined): boolean =>
      name === AT_ONCE || (chosen === true && next?.[0] === AT_ONCE);
    const cellsOf = ({ turn, story }: Row): PlainValue[] => {
      const [start] = unfolding.roots[story.root]!.odds[0]!;
      const atStart = start === 1 ? [] : this.namedIn(start, explorer.stopOf(start).live);
      return [
        ...seen.map((column) => {
          if (turn.unknown.has(column)) return NOT_SEEN;
          const value = explorer.codes.valueAt(table.rows[explorer.row[turn.node]! * live.length + column]!);
          const { display, negated } = nameAt(column);
          return plainValue(negated ? 0 - (value as number) : value, display, program.labels);
        }),
        // Each of these says more than the one before, and the first that settles the mix is kept.
        told(story.sights.filter((sight, at, all) => !inSight.has(sight[0]) && !isEcho(sight, all[at + 1]))),
        told(story.sights.filter(([name]) => !inSight.has(name))),
        told(story.sights),
        told([...atStart.map(([name, text]): Sight => [`${name} at first`, text]), ...story.sights]),
        `${told(story.sights)} (case ${turn.state})`,
      ];
    };
    const codes = new Map<string, number>();
    const codeOf = (value: unknown): number => {
      const key = JSON.stringify(value);
      return codes.get(key) ?? codes.set(key, codes.size).get(key)!;
    };
    const cells = rows.map(cellsOf);
    const width = cells[0]!.length;
    const positions = {
      table: { rows: Int32Array.from(cells.flat(), codeOf), width },
      rows: Int32Array.from(rows.keys()),
    };
    const answers = Int32Array.from(
      rows,
      ({ mix }) => -1 - codeOf(mix.map(([option, share]) => [option, share.toFixed(4)])),
    );
    const grouping = fewestColumns(positions, answers, [...cells[0]!.keys()].reverse());
    const kept = grouping.columns.toSorted((a, b) => a - b);
    const groups = Array.from({ length: grouping.table.size }, () => ({ at: -1, times: 0, gains: 0 }));
    rows.forEach(({ times, margin }, at) => {
      const group = groups[grouping.rows[at]!]!;
      group.at = at;
      group.times += times;
      group.gains += times * margin;
    });
    const whole = groups.length <= MOST_WHOLE;
    const always = seen.filter((column) => rows.every(({ turn }) => !turn.unknown.has(column)));
    const hidden = named.filter((column) => !seen.includes(column)).map((column) => nameAt(column).name);
    return {
      knows: designersOwn(always.map((column) => nameAt(column).name)),
      unseen: designersOwn(hidden),
      names: kept.map((at) => (at < seen.length ? nameAt(seen[at]!).name : STORY)),
      story: kept.at(-1)! >= seen.length ? (this.whole ? "whole" : "likeliest") : undefined,
      offPath: false,
      use: useOf(program, step),
      times: sum(groups.map(({ times }) => times)),
      count: groups.length,
      positions: groups
        .sort((a, b) => b.times - a.times)
        .slice(0, whole ? undefined : MOST_LIKELIEST)
        .map(({ at, times, gains }) => {
          const { mix } = rows[at]!;
          return {
            values: kept.map((column) => cells[at]![column]!),
            best: mix.map(([option]) => plainValue(option, step.display, program.labels)),
            shares: mix.map(([, share]) => share),
            times,
            margin: times > 0 ? gains / times : undefined,
          };
        }),
    };
  }
}

export const mixedChoices = (solution: MixedSolution, side: Side): ChoiceResult[] =>
  new Carder(solution, side).choices();
