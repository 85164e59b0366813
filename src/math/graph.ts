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
  readonly componentOf: Int32Array;
  readonly largest: number;
}

/** Tarjan's algorithm, with no recursion. */
export function componentsOf({ size, first, target }: Links): Components {
  // A sweep asks this of thousands of small graphs, where making an array costs more than filling it.
  const [scratch, kept] = [new ArrayBuffer(13 * size), new ArrayBuffer(9 * size)];
  const found = new Int32Array(scratch, 0, size);
  const low = new Int32Array(scratch, 4 * size, size);
  const nextEdge = new Int32Array(scratch, 8 * size, size);
  const onPath = new Uint8Array(scratch, 12 * size, size);
  const order = new Int32Array(kept, 0, size);
  const componentOf = new Int32Array(kept, 4 * size, size).fill(-1);
  const feedback = new Uint8Array(kept, 8 * size, size);
  const path: number[] = [];
  const finished: number[] = [];
  const starts = [0];
  let count = 0;
  let largest = 0;
  const enter = (node: number): void => {
    found[node] = low[node] = ++count;
    nextEdge[node] = first[node]!;
    onPath[node] = 1;
    path.push(node);
  };
  for (let root = 0; root < size; root++) {
    if (found[root] === 0) enter(root);
    while (path.length > 0) {
      const node = path[path.length - 1]!;
      if (nextEdge[node]! < first[node + 1]!) {
        const to = target[nextEdge[node]!++]!;
        if (found[to] === 0) enter(to);
        else if (componentOf[to]! < 0) {
          feedback[to]! |= onPath[to]!;
          low[node] = Math.min(low[node]!, found[to]!);
        }
        continue;
      }
      onPath[node] = 0;
      let from = finished.push(path.pop()!) - 1;
      if (low[node] !== found[node]) {
        const parent = path[path.length - 1]!;
        low[parent] = Math.min(low[parent]!, low[node]!);
        continue;
      }
      while (from > 0 && found[finished[from - 1]!]! > found[node]!) from--;
      const end = starts[starts.length - 1]! + finished.length - from;
      largest = Math.max(largest, finished.length - from);
      for (let at = end - 1; finished.length > from; at--)
        componentOf[(order[at] = finished.pop()!)] = starts.length - 1;
      starts.push(end);
    }
  }
  return { order, starts, feedback, componentOf, largest };
}
