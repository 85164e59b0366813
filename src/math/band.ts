/** The rolls from one number to another, ends included. An open end is infinite. */
export interface Band {
  readonly from: number;
  readonly to: number;
}

export function bandText({ from, to }: Band): string {
  if (from === -Infinity) return to === Infinity ? "any" : `${to} or less`;
  if (to === Infinity) return `${from} or more`;
  if (from === to) return `${from}`;
  return from < 0 ? `${from} to ${to}` : `${from}–${to}`;
}

export const holds = (band: Band, roll: number): boolean => band.from <= roll && roll <= band.to;

export const byStart = (a: Band, b: Band): number => (a.from === b.from ? 0 : a.from < b.from ? -1 : 1);

/** Joins bands that touch, as 1, 2 and 3–4 make 1–4. */
export function joined(bands: readonly Band[]): Band[] {
  const runs: Band[] = [];
  for (const band of bands.toSorted(byStart)) {
    const last = runs.at(-1);
    if (last && band.from <= last.to + 1) runs[runs.length - 1] = { from: last.from, to: Math.max(last.to, band.to) };
    else runs.push({ from: band.from, to: band.to });
  }
  return runs;
}

/** The position of the last of some sorted bands that starts at or below a roll, or −1. */
export function bandBefore(bands: readonly Band[], roll: number): number {
  let [low, high] = [0, bands.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (bands[middle]!.from <= roll) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The first two of some sorted bands that share a roll. */
export function firstOverlap<T extends Band>(bands: readonly T[]): [T, T] | undefined {
  const at = bands.findIndex((band, index) => index > 0 && band.from <= bands[index - 1]!.to);
  return at < 0 ? undefined : [bands[at - 1]!, bands[at]!];
}

/** The parts of the rolls that no band holds. Both lists are sorted. */
export function uncovered(rolls: readonly Band[], bands: readonly Band[]): Band[] {
  const missed: Band[] = [];
  for (const run of rolls) {
    let from = run.from;
    for (let at = Math.max(0, bandBefore(bands, from)); at < bands.length && bands[at]!.from <= run.to; at++) {
      const band = bands[at]!;
      if (band.from > from) missed.push({ from, to: band.from - 1 });
      from = Math.max(from, band.to + 1);
    }
    if (from <= run.to && from !== Infinity) missed.push({ from, to: run.to });
  }
  return missed;
}

export const D66_ROLLS: readonly Band[] = [1, 2, 3, 4, 5, 6].map((tens) => ({
  from: tens * 10 + 1,
  to: tens * 10 + 6,
}));
