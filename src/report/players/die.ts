// A die that makes a card's mixes at the table.
import { sum } from "simple-statistics";

/** Commonest first. The last is used where none of the others will do. */
const SIDES = [6, 10, 20, 12, 8, 100];
const [NEAR_ENOUGH, SAME] = [0.005, 1e-6];

export interface Die {
  readonly sides: number;
  /** The most by which it misses any share. It is 0 where nothing is rounded. */
  readonly error: number;
}

/** How many faces each share gets. Those left over after rounding down go to the shares that lost most by it. */
export function facesFor(shares: readonly number[], sides: number): number[] {
  const faces = shares.map((share) => Math.floor(share * sides + SAME));
  const lost = shares.map((share, at) => share * sides - faces[at]!);
  const neediest = [...shares.keys()].sort((a, b) => lost[b]! - lost[a]!);
  for (const at of neediest.slice(0, sides - sum(faces))) faces[at]!++;
  return faces;
}

export function dieFor(mixes: readonly (readonly number[])[]): Die {
  const dice = SIDES.map((sides) => {
    const misses = mixes.flatMap((shares) =>
      facesFor(shares, sides).map((faces, at) => Math.abs(faces / sides - shares[at]!)),
    );
    const error = misses.reduce((a, b) => Math.max(a, b), 0);
    return { sides, error: error < SAME ? 0 : error };
  });
  return dice.find(({ error }) => error <= NEAR_ENOUGH + SAME) ?? dice.at(-1)!;
}

/** "1–4" and "5–6". A share that gets no face has none. */
export function rollsFor(shares: readonly number[], sides: number): (string | undefined)[] {
  let last = 0;
  return facesFor(shares, sides).map((faces) => {
    last += faces;
    return faces === 0 ? undefined : faces === 1 ? String(last) : `${last - faces + 1}–${last}`;
  });
}
