/** A directed graph in compressed rows: node n has the edges from `first[n]` up to `first[n + 1]`. */
export interface Links {
  readonly size: number;
  readonly first: Int32Array;
  readonly target: Int32Array;
}

/** Builds a graph from a function that pushes one node's successors onto an array. */
export function linksOf(size: number, pushSuccessors: (node: number, targets: number[]) => void): Links {
  const first = new Int32Array(size + 1);
  const targets: number[] = [];
  for (let node = 0; node < size; first[++node] = targets.length) pushSuccessors(node, targets);
  return { size, first, target: new Int32Array(targets) };
}

type EdgeTest = (node: number, edge: number) => boolean;

export const subgraph = ({ size, first, target }: Links, keeps: EdgeTest): Links =>
  linksOf(size, (node, targets) => {
    for (let edge = first[node]!; edge < first[node + 1]!; edge++) if (keeps(node, edge)) targets.push(target[edge]!);
  });

/** Marks the nodes that can be reached from `start` along the edges that pass a test. */
export function reachable({ size, first, target }: Links, start: number, follows: EdgeTest): Uint8Array {
  const reached = new Uint8Array(size);
  const waiting = [start];
  reached[start] = 1;
  for (let node = waiting.pop(); node !== undefined; node = waiting.pop())
    for (let edge = first[node]!; edge < first[node + 1]!; edge++)
      if (follows(node, edge) && !reached[target[edge]!]) {
        reached[target[edge]!] = 1;
        waiting.push(target[edge]!);
      }
  return reached;
}

/** The strongly connected components, in reverse topological order. */
export interface Components {
  /** Component c runs from `starts[c]` up to `starts[c + 1]`. Within one, each node follows its successors. */
  readonly order: Int32Array;
  readonly starts: readonly number[];
  /** The exceptions to that: every cycle passes through one of these, a feedback set. */
  readonly feedback: Uint8Array;
  /** Where each node stands in `order`. */
  readonly rank: Int32Array;
  readonly largest: number;
}

/** For each node, the number of its component. */
export function componentNumbers({ order, starts }: Components): Int32Array {
  const numbers = new Int32Array(order.length);
  for (let at = 0, component = 0; at < order.length; at++) {
    if (at === starts[component + 1]) component++;
    numbers[order[at]!] = component;
  }
  return numbers;
}

/** Tarjan's algorithm, with no recursion. Each node has one number, so that an edge costs one look into memory. */
export function componentsOf({ size, first, target }: Links): Components {
  // A sweep asks this of thousands of small graphs, where making an array costs more than filling it.
  const room = new ArrayBuffer(9 * size);
  const order = new Int32Array(room, 0, size);
  const feedback = new Uint8Array(room, 8 * size, size);
  // 0 until a node is found. Then twice its place in the order of finding, plus 1 while it is on the path. Once its component
  // is known, the complement of its rank.
  const marks = new Int32Array(room, 4 * size, size);
  // For each node on the path but the last: the node, its next edge, and the earliest mark that it has led back to.
  const path: number[] = [];
  const finished: number[] = [];
  const starts = [0];
  let count = 0;
  let largest = 0;
  for (let root = 0; root < size; root++) {
    if (marks[root] !== 0) continue;
    let node = root;
    let edge = first[root]!;
    let low = (marks[root] = 2 * ++count + 1);
    for (;;) {
      if (edge < first[node + 1]!) {
        const to = target[edge++]!;
        const mark = marks[to]!;
        if (mark === 0) {
          path.push(node, edge, low);
          node = to;
          edge = first[to]!;
          low = marks[to] = 2 * ++count + 1;
        } else if (mark > 0) {
          if (mark & 1) feedback[to] = 1;
          if (mark < low) low = mark;
        }
        continue;
      }
      const own = marks[node]!--;
      let from = finished.push(node) - 1;
      if (low === own) {
        while (from > 0 && marks[finished[from - 1]!]! > own) from--;
        const end = starts[starts.length - 1]! + finished.length - from;
        largest = Math.max(largest, finished.length - from);
        for (let at = end - 1; finished.length > from; at--) marks[(order[at] = finished.pop()!)] = ~at;
        starts.push(end);
      }
      if (path.length === 0) break;
      low = Math.min(low, path.pop()!);
      edge = path.pop()!;
      node = path.pop()!;
    }
  }
  for (let node = 0; node < size; node++) marks[node] = ~marks[node]!;
  return { order, starts, feedback, rank: marks, largest };
}
