/** Thrown where a pass is too large, so that the answer is left to the simulator. */
export class TooLarge extends Error {}

/** Counts work and not seconds, so that every machine gives the same result. One unit is about one state merged. */
export class Budget {
  spent = 0;
  private kept = 0;

  constructor(private readonly most: number) {}

  spend(work: number): void {
    this.spent += work;
    if (!(this.spent <= this.most)) throw new TooLarge();
  }

  /** Gives up at once on work that is sure not to fit. */
  foresee(work: number): void {
    if (!(this.spent + work <= this.most)) throw new TooLarge();
  }

  /** Counts what is remembered until the pass ends, to bound its memory. */
  keep(rows: number): void {
    this.kept += rows;
    if (this.kept > MOST_KEPT) throw new TooLarge();
  }
}

const MOST_KEPT = 3_000_000;
export const MOST_STATES = 1_000_000;
/** The most values in one set of states, counting those in lists and bags. */
export const MOST_HELD = 8_000_000;
