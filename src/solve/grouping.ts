// Which names a choice depends on: those without which two positions would look alike but call for different options.
import { grown } from "../ir/arrays.js";
import { StateTable } from "../ir/state-table.js";
import { Explorer } from "./explorer.js";
import { NOBODY } from "./graph.js";

/**
 * The options that will do in a position. Above zero it has a bit for each, and positions agree if they share one.
 * Below zero it stands for just one.
 */
export type Answer = number;

export interface Grouping {
  /** Places in the stop's own list of slots. */
  readonly columns: readonly number[];
  readonly table: StateTable;
  /** For each row of the table. */
  readonly answers: Int32Array;
  /** For each position that was grouped, its row. */
  readonly rows: Int32Array;
}

/** Some positions, as rows of a table of codes. */
export interface Positions {
  readonly table: Pick<StateTable, "rows" | "width">;
  readonly rows: Int32Array;
}

/** They must all be at one stop. */
export const positionsOf = (explorer: Explorer, nodes: Int32Array): Positions => ({
  table: explorer.stopOf(nodes[0]!).table,
  rows: nodes.map((node) => explorer.row[node]!),
});

function groupedBy(positions: Positions, answers: Int32Array, columns: readonly number[]): Grouping | undefined {
  const { rows: all, width } = positions.table;
  const { length } = positions.rows;
  const [table, probe] = [new StateTable(columns.length), new Int32Array(columns.length)];
  const [shared, rows] = [new Int32Array(length), new Int32Array(length)];
  for (let at = 0; at < length; at++) {
    const start = positions.rows[at]! * width;
    for (let column = 0; column < columns.length; column++) probe[column] = all[start + columns[column]!]!;
    const row = (rows[at] = table.numberOf(probe));
    const earlier = shared[row]!;
    const own = answers[at]!;
    shared[row] = earlier === 0 || earlier === own ? own : earlier > 0 && own > 0 ? earlier & own : 0;
    if (shared[row] === 0) return undefined;
  }
  return { columns, table, answers: shared.subarray(0, table.size), rows };
}

/** Groups some positions by as few of `columns` as it can. It tries to do without the first ones first. */
export function fewestColumns(positions: Positions, answers: Int32Array, columns: readonly number[]): Grouping {
  let best: Grouping | undefined;
  for (const column of columns) {
    const others = (best?.columns ?? columns).filter((other) => other !== column);
    best = groupedBy(positions, answers, others) ?? best;
  }
  return best ?? groupedBy(positions, answers, columns)!;
}

/** The positions at each choice that pass a test, by the choice's place. The test is told how many there have passed so far. */
export function choicesIn(
  explorer: Explorer,
  test: (node: number, passed: number) => boolean,
): Map<number, Int32Array> {
  const { size, owner, place, machine } = explorer;
  const counts = new Int32Array(machine.stops.length);
  const found = machine.stops.map(() => new Int32Array(8));
  const places: number[] = [];
  for (let node = 0; node < size; node++) {
    const at = place[node]!;
    if (owner[node] === NOBODY || !test(node, counts[at]!)) continue;
    if (counts[at] === 0) places.push(at);
    if (counts[at] === found[at]!.length) found[at] = grown(found[at]!);
    found[at]![counts[at]!++] = node;
  }
  return new Map(places.map((at) => [at, found[at]!.subarray(0, counts[at])]));
}
