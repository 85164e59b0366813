// What each player's choices come to: the options that are never right, and a card of the best by position.
import type { Choose, Program, SlotName } from "../ir/program.js";
import { plainValue } from "../ir/shown.js";
import { DistinctValues } from "../ir/value-index.js";
import { isWhole, type List } from "../ir/values.js";
import { allSteps } from "../ir/walk.js";
import { reachable } from "../math/graph.js";
import type { ChoiceResult, StrategyCard } from "../result/players.js";
import type { PlainValue } from "../result/result.js";
import { baseName, placeOf, textOf, type Span } from "../source/span.js";
import { BestPlay } from "./best-play.js";
import { circlesOf, NO_CIRCLE } from "./circles.js";
import { NOBODY } from "./graph.js";
import { choicesIn, fewestColumns, positionsOf, type Answer, type Grouping } from "./grouping.js";
import type { ChoiceStop } from "./machine.js";
import type { Solution } from "./solve.js";

/** A card is given whole up to this size. A larger one has only its likeliest positions. */
export const [MOST_WHOLE, MOST_LIKELIEST] = [2500, 120];
/** With no more positions than this, a card also covers those that best play never comes to. */
const MOST_UNREACHED = 20_000;
const BITS = 30;
/** Where the edge of a search is likelier to be passed than this, the best option may only be shying from it. */
export const NEAR_EDGE = 1e-9;

export interface Solved extends Pick<Solution, "program" | "game" | "explorer" | "play" | "visits" | "pastEdge"> {
  readonly reached: Uint8Array;
  /** The moves that the cards offer, and the positions that following them can come to. */
  readonly offers: (node: number, move: number) => boolean;
  readonly possible: Uint8Array;
}

/**
 * Cards offer a tied option only if it is safe to take every time: it must leave every player's goal as it is, and must
 * not lead round in a circle.
 */
export function offersUnder(play: BestPlay): Pick<Solved, "offers" | "possible"> {
  const { target, owner, players } = play.graph;
  const circles = circlesOf(play);
  const alike = (move: number, pick: number): boolean => {
    for (let player = 0; player < players; player++) {
      const worth = play.worth(pick, player);
      if (Math.abs(play.worth(move, player) - worth) > play.tolerance(player, worth)) return false;
    }
    return true;
  };
  const circling = (node: number, move: number): boolean =>
    circles !== undefined && circles[node] !== NO_CIRCLE && circles[target[move]!] === circles[node];
  const offers = (node: number, move: number): boolean =>
    play.isBest(node, move) && (move === play.picks[node] || (!circling(node, move) && alike(move, play.picks[node]!)));
  return { offers, possible: reachable(play.graph, 1, (node, move) => owner[node] === NOBODY || offers(node, move)) };
}

/** One player's options at one `choose`, wherever its rule is called. */
export class Offered {
  readonly distinct = new DistinctValues();
  readonly taken: number[] = [];
  readonly offered = new Set<number>();
  readonly right = new Set<number>();
  readonly cards: StrategyCard[] = [];

  constructor(readonly step: Choose) {}

  note(option: number, right: boolean, times = 0): void {
    this.offered.add(option);
    if (right) this.right.add(option);
    this.taken[option] = (this.taken[option] ?? 0) + times;
  }
}

class Options extends Offered {
  ties = false;
  private readonly menus: number[][] = [];

  constructor(
    step: Choose,
    private readonly solved: Solved,
  ) {
    super(step);
  }

  menuOf(node: number): readonly number[] {
    const { menu, menus } = this.solved.explorer;
    return (this.menus[menu[node]!] ??= (menus.values[menu[node]!] as List).map((option) =>
      this.distinct.numberOf(option),
    ));
  }

  /** Whether a position has options that differ. */
  isOpen(node: number): boolean {
    const menu = this.menuOf(node);
    for (let at = 1; at < menu.length; at++) if (menu[at] !== menu[0]) return true;
    return false;
  }

  /** Notes what a position says of the options, and gives those that its card offers. */
  answerAt(node: number): Answer {
    const { play, visits, reached, offers, possible } = this.solved;
    const menu = this.menuOf(node);
    const first = play.graph.first[node]!;
    const picked = menu[play.picks[node]! - first]!;
    this.taken[picked] = (this.taken[picked] ?? 0) + visits[node]!;
    let answer = 0;
    for (let at = 0; at < menu.length; at++) {
      const option = menu[at]!;
      const best = play.isBest(node, first + at);
      if (best && offers(node, first + at) && option < BITS) answer |= 1 << option;
      if (!possible[node]) continue;
      this.note(option, best);
      this.ties ||= reached[node] === 1 && best && option !== picked;
    }
    return picked < BITS ? answer : -picked - 1;
  }

  of(answer: Answer): List {
    return answer < 0
      ? [this.distinct.values[-answer - 1]!]
      : this.distinct.values.filter((_, at) => at < BITS && (answer >> at) & 1);
  }
}

/** How much the best option at a position is worth over the next best that its card does not offer. */
function marginAt({ play, offers }: Solved, node: number): number {
  const { first, owner } = play.graph;
  let next = -Infinity;
  for (let move = first[node]!; move < first[node + 1]!; move++) {
    if (offers(node, move)) continue;
    if (play.isBest(node, move)) return 0;
    next = Math.max(next, play.worth(move, owner[node]!));
  }
  return next === -Infinity ? 0 : Math.max(0, play.worth(play.picks[node]!, owner[node]!) - next);
}

/** Which of the places where one line is written out this is. */
export function useOf(program: Program, { span, slot }: Choose): StrategyCard["use"] {
  const slots = allSteps(program.steps).flatMap((step) =>
    step.do === "choose" && step.span === span ? step.slot : [],
  );
  return slots.length > 1 ? { at: slots.indexOf(slot) + 1, of: slots.length } : undefined;
}

/** The places of so many of the greatest numbers, greatest first. */
function likeliest(times: Float64Array, most: number): number[] {
  const best = (places: number[]): number[] => places.sort((a, b) => times[b]! - times[a]!).slice(0, most);
  let [places, least] = [[] as number[], -Infinity];
  for (let at = 0; at < times.length; at++) {
    if (times[at]! <= least || places.push(at) < 2 * most) continue;
    places = best(places);
    least = times[places.at(-1)!]!;
  }
  return best(places);
}

function cardOf(solved: Solved, options: Options, all: Int32Array): StrategyCard | undefined {
  const { explorer, game, program, visits, possible } = solved;
  const { live, step } = explorer.stopOf(all[0]!) as ChoiceStop;
  const answers = all.map((node) => options.answerAt(node));
  const nameAt = (column: number): SlotName | undefined => game.names.get(live[column]!);
  // What has no name is done without first, and then what was set last.
  const columns = [...live.keys()]
    .toReversed()
    .sort((a, b) => Number(nameAt(a) !== undefined) - Number(nameAt(b) !== undefined));
  const open = (node: number): boolean => options.isOpen(node);
  if (!all.some((node) => possible[node] === 1 && open(node))) return undefined;
  const among = (test: (node: number) => boolean): [Int32Array, Grouping] => {
    const [nodes, own] = [new Int32Array(all.length), new Int32Array(all.length)];
    let count = 0;
    for (let at = 0; at < all.length; at++) {
      if (!test(all[at]!) || !open(all[at]!)) continue;
      nodes[count] = all[at]!;
      own[count++] = answers[at]!;
    }
    const some = nodes.subarray(0, count);
    return [some, fewestColumns(positionsOf(explorer, some), own, columns)];
  };
  const met = among((node) => possible[node] === 1);
  const every = all.length <= MOST_UNREACHED && explorer.finished && among(() => true);
  const [nodes, { columns: kept, table, answers: shared, rows }] =
    every && every[1].columns.length <= Math.max(2, met[1].columns.length) ? every : met;
  const times = new Float64Array(table.size);
  for (let at = 0; at < nodes.length; at++) times[rows[at]!]! += visits[nodes[at]!]!;
  const complete = table.size <= MOST_WHOLE;
  const shown = likeliest(times, complete ? MOST_WHOLE : MOST_LIKELIEST);
  const gains = new Map(shown.map((row) => [row, 0]));
  const least = times[shown.at(-1)!]!;
  for (let at = 0; at < nodes.length; at++) {
    const [node, row] = [nodes[at]!, rows[at]!];
    if (visits[node]! > 0 && times[row]! >= least && gains.has(row))
      gains.set(row, gains.get(row)! + visits[node]! * marginAt(solved, node));
  }
  const order = [...kept.keys()].sort((a, b) => kept[a]! - kept[b]!);
  const valueAt = (row: number, at: number): PlainValue => {
    const { display = {}, negated } = nameAt(kept[at]!) ?? {};
    const value = explorer.codes.valueAt(table.rows[row * kept.length + at]!);
    return plainValue(negated ? 0 - (value as number) : value, display, program.labels);
  };
  return {
    knows: [...new Set([...live.keys()].flatMap((column) => nameAt(column)?.name ?? []))],
    names: order.map((at) => nameAt(kept[at]!)?.name ?? "a value worked out on the way"),
    offPath: nodes !== met[0],
    forced: !all.every(open),
    use: useOf(program, step),
    times: times.reduce((a, b) => a + b),
    count: table.size,
    positions: shown.map((row) => ({
      values: order.map((at) => valueAt(row, at)),
      best: options.of(shared[row]!).map((option) => plainValue(option, step.display, program.labels)),
      times: times[row]!,
      margin: times[row]! > 0 ? gains.get(row)! / times[row]! : undefined,
    })),
  };
}

/** A player's choices in the order written, and whether best play meets a tie in any. */
export function choicesOfPlayer(solved: Solved, player: number): { choices: ChoiceResult[]; ties: boolean } {
  const { explorer, program, pastEdge, possible } = solved;
  const told = (node: number, passed: number): boolean =>
    explorer.owner[node] === player &&
    (possible[node] === 1 || passed <= MOST_UNREACHED) &&
    (pastEdge?.[node] ?? 0) < NEAR_EDGE;
  const bySpan = new Map<Span, Options>();
  for (const [place, nodes] of choicesIn(explorer, told)) {
    const { step } = explorer.machine.stops[place] as ChoiceStop;
    const options = bySpan.get(step.span) ?? bySpan.set(step.span, new Options(step, solved)).get(step.span)!;
    const card = cardOf(solved, options, nodes);
    if (card) options.cards.push(card);
  }
  const all = [...bySpan.values()];
  return { choices: choiceResults(all, program), ties: all.some(({ ties }) => ties) };
}

export function choiceResults(all: readonly Offered[], { labels }: Program): ChoiceResult[] {
  const inOrder = all.toSorted((a, b) => a.step.span.start - b.step.span.start);
  return inOrder.map(({ step: { span, display }, distinct, taken, offered, right, cards }): ChoiceResult => {
    const shown = (option: number): PlainValue => plainValue(distinct.values[option]!, display, labels);
    const listed = [...offered].sort((a, b) =>
      distinct.values.every(isWhole) ? (distinct.values[a] as number) - (distinct.values[b] as number) : a - b,
    );
    return {
      line: placeOf(span).line,
      file: baseName(span.source.name),
      text: textOf(span),
      options: listed.map((option) => ({ value: shown(option), times: taken[option] ?? 0 })),
      unused: listed.filter((option) => !right.has(option)).map(shown),
      cards: cards.sort((a, b) => (a.use?.at ?? 0) - (b.use?.at ?? 0)),
    };
  });
}
