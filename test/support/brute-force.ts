// The value of a small game with secrets, from the reference alone. Every path is played, choices at which a player has seen the
// same are taken together, and a double oracle over pure strategies closes in on the value from both sides.
import { solve } from "yalps";
import { gameOf } from "../../src/analysis/replay/bridge.js";
import { Scenario } from "../../src/analysis/scenario.js";
import { load } from "../../src/compile/index.js";
import { NoAnswer, type Luck } from "../../src/reference/game.js";
import { Witness } from "../../src/reference/knowledge.js";
import { playTrial } from "../../src/reference/trial.js";
import { fold } from "../../src/source/words.js";
import { hostWith, treeOf } from "./agreement.js";
import { rationalOf } from "./oracle.js";

const [MOST_STEPS, MOST_ROUNDS, CLOSE] = [5000, 120, 1e-9];

/** `seen` names the information set. */
interface Move {
  readonly player: number;
  readonly seen: string;
  readonly options: number;
  readonly taken: number;
}

interface Ending {
  readonly chance: number;
  readonly moves: readonly Move[];
  readonly goals: readonly number[];
}

export interface GameTree {
  readonly players: readonly { readonly name: string; readonly sign: number }[];
  readonly endings: readonly Ending[];
}

/** The file is read, but is neither checked nor compiled. */
export async function scenarioOf(text: string): Promise<Scenario> {
  return new Scenario(await load(treeOf(text), "", hostWith("").reader, new Map()), { inputs: new Map() });
}

/** Gives nothing for a game with too many paths. A fault on any path is thrown. */
export function gameTreeOf(scenario: Scenario, mostPaths: number): GameTree | undefined {
  const game = gameOf(scenario);
  const players = game.main.file.items.filter((item) => item.kind === "player");
  const endings: Ending[] = [];
  const waiting: number[][] = [[]];
  for (let path = waiting.pop(); path; path = waiting.pop()) {
    const ways = path;
    const moves: (() => Move)[] = [];
    let [depth, chance] = [0, 1];
    const fork = (count: number): number => {
      if (depth === ways.length) {
        if (endings.length + waiting.length + count > mostPaths) throw new NoAnswer("too many paths");
        for (let other = 1; other < count; other++) waiting.push([...ways, other]);
        ways.push(0);
      }
      return ways[depth++]!;
    };
    const byChance = (weights: readonly number[]): number => {
      const way = fork(weights.length);
      chance *= weights[way]! / weights.reduce((a, b) => a + b);
      return way;
    };
    const luck: Luck = {
      die: (_, sides) => ((chance /= sides), fork(sides)),
      flip: (_, { top, bottom }) => (bottom === 1n ? top === 1n : byChance([bottom - top, top].map(Number)) === 1),
      draw: (_, { entries }) => byChance(entries.map(([, count]) => count)),
      choose(_, who, { length }, seen) {
        const [player, taken] = [players.findIndex(({ name }) => fold(name.text) === who), fork(length)];
        moves.push(() => ({ player, seen: seen!(), options: length, taken }));
        return taken;
      },
    };
    try {
      const { goals } = playTrial(new Witness(game, luck, MOST_STEPS), game.main, []);
      endings.push({ chance, moves: moves.map((move) => move()), goals: goals.map((goal) => rationalOf(goal).float) });
    } catch (error) {
      if (error instanceof NoAnswer) return undefined;
      throw error;
    }
  }
  return {
    players: players.map(({ name, wants }) => ({ name: name.text, sign: wants === "least" ? -1 : 1 })),
    endings,
  };
}

/** One player's own moves so far: the endings that come with no more of them, and the choices that may come next. */
class History {
  readonly endings: number[] = [];
  readonly next = new Map<string, History[]>();
}

function historiesOf({ endings }: GameTree, player: number | undefined): History {
  const root = new History();
  endings.forEach(({ moves }, ending) => {
    let history = root;
    for (const { seen, options, taken } of moves.filter((move) => move.player === player)) {
      const ways = history.next.get(seen) ?? Array.from({ length: options }, () => new History());
      history.next.set(seen, ways);
      history = ways[taken]!;
    }
    history.endings.push(ending);
  });
  return root;
}

/** A pure strategy is held as the endings that it allows. */
function bestReply(history: History, gains: readonly number[]): { gain: number; allows: number[] } {
  const picks = [...history.next.values()].map((ways) =>
    ways.map((way) => bestReply(way, gains)).reduce((best, way) => (way.gain > best.gain ? way : best)),
  );
  return {
    gain: [...history.endings.map((at) => gains[at]!), ...picks.map(({ gain }) => gain)].reduce((a, b) => a + b, 0),
    allows: [...history.endings, ...picks.flatMap(({ allows }) => allows)],
  };
}

/** The mix of columns that holds the best row down most. The shares come back rounded, so they are made large. */
function mixOfColumns(matrix: readonly (readonly number[])[]): number[] {
  const lift = 1 - Math.min(...matrix.map((row) => Math.min(...row)));
  const { variables } = solve(
    {
      direction: "maximize",
      objective: -1,
      constraints: matrix.map((_, row) => [row, { max: 10_000 }] as const),
      variables: matrix[0]!.map(
        (_, at) => [at, [[-1, 1], ...matrix.map((row, r) => [r, row[at]! + lift] as const)]] as const,
      ),
    },
    { precision: 1e-9, includeZeroVariables: true },
  );
  const total = variables.reduce((sum, [, share]) => sum + Math.max(0, share), 0);
  return variables.map(([, share]) => Math.max(0, share) / total);
}

/**
 * One player's goal under best play, where any other who chooses wants just the opposite. Gives nothing for other games.
 * A `careless` player picks evenly. Whatever the matrix solver does, the answer lies between two best replies that meet. In
 * about one random game in a hundred they do not meet in time, and there is no answer.
 */
export function goalOf(tree: GameTree, player: number, careless?: number): number | undefined {
  const { players, endings } = tree;
  const choosers = new Set(endings.flatMap(({ moves }) => moves.map((move) => move.player)));
  const [foe, ...others] = [...choosers].filter((other) => other !== player && other !== careless);
  const gainOf = (who: number, { goals }: Ending): number => players[who]!.sign * goals[who]!;
  const sums = foe === undefined ? [] : endings.map((ending) => gainOf(player, ending) + gainOf(foe, ending));
  if (others.length > 0 || sums.some((sum) => Math.abs(sum - sums[0]!) > CLOSE)) return undefined;

  const stakes = endings.map((ending) =>
    ending.moves.reduce(
      (stake, move) => (move.player === careless ? stake / move.options : stake),
      ending.chance * gainOf(player, ending),
    ),
  );
  const [ours, theirs] = [historiesOf(tree, player === careless ? undefined : player), historiesOf(tree, foe)];
  const against = (strategies: readonly number[][], mix: readonly number[], sign: number): number[] => {
    const gains = stakes.map(() => 0);
    mix.forEach((share, at) => strategies[at]!.forEach((end) => (gains[end]! += sign * share * stakes[end]!)));
    return gains;
  };
  const [rows, columns] = [[bestReply(ours, stakes).allows], [bestReply(theirs, stakes).allows]];
  const payoffs = (one: number[], many: readonly number[][]): number[] => {
    const gains = against([one], [1], 1);
    return many.map((other) => other.reduce((sum, end) => sum + gains[end]!, 0));
  };
  const matrix = [payoffs(rows[0]!, columns)];
  const isNew = (one: number[], known: number[][]): boolean =>
    !known.some((other) => other.length === one.length && other.every((end, at) => end === one[at]));
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const turned = columns.map((_, at) => matrix.map((row) => -row[at]!));
    const [rowMix, columnMix] = [mixOfColumns(turned), mixOfColumns(matrix)];
    if (rowMix.length === 0 || columnMix.length === 0) break;
    const high = bestReply(ours, against(columns, columnMix, 1));
    const low = bestReply(theirs, against(rows, rowMix, -1));
    if (high.gain + low.gain < CLOSE) return players[player]!.sign * high.gain + 0;
    if (isNew(high.allows, rows)) matrix[rows.push(high.allows) - 1] = payoffs(high.allows, columns);
    if (isNew(low.allows, columns)) {
      columns.push(low.allows);
      payoffs(low.allows, rows).forEach((payoff, at) => matrix[at]!.push(payoff));
    }
  }
  return undefined;
}
