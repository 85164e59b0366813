// Linear regression on sparse rows, by the normal equations and Cholesky's method.

/** Pairs of a column and its value. */
export type Sparse = readonly (readonly [column: number, value: number])[];

export const dot = (row: Sparse, weights: ArrayLike<number>): number =>
  row.reduce((sum, [column, value]) => sum + value * weights[column]!, 0);

export class Regression {
  readonly coefficients: Float64Array;
  /** What each row's result has over what is fitted to it. */
  readonly residuals: readonly number[];
  /** The lower triangle of the factor, row by row. */
  private readonly factor: Float64Array[];

  /** `ridge` pulls every coefficient towards 0, and must be above 0 so that there is always an answer. */
  constructor(
    private readonly rows: readonly Sparse[],
    results: readonly number[],
    private readonly width: number,
    ridge: number,
  ) {
    const factor = (this.factor = Array.from({ length: width }, () => new Float64Array(width)));
    const moments = new Float64Array(width);
    rows.forEach((row, at) => {
      for (const [i, x] of row) {
        moments[i]! += x * results[at]!;
        for (const [j, y] of row) if (j <= i) factor[i]![j]! += x * y;
      }
    });
    for (let i = 0; i < width; i++)
      for (let j = 0; j <= i; j++) {
        let sum = factor[i]![j]!;
        for (let k = 0; k < j; k++) sum -= factor[i]![k]! * factor[j]![k]!;
        factor[i]![j] = i === j ? Math.sqrt(Math.max(0, sum) + ridge) : sum / factor[j]![j]!;
      }
    this.coefficients = this.solved(moments);
    this.residuals = rows.map((row, at) => results[at]! - dot(row, this.coefficients));
  }

  /** The standard error of a weighted sum of the coefficients. It holds where rows differ in their noise (White, 1980). */
  errorOf(contrast: Sparse): number {
    const weights = this.solved(this.dense(contrast));
    const squares = this.rows.reduce((sum, row, at) => sum + (dot(row, weights) * this.residuals[at]!) ** 2, 0);
    return Math.sqrt((squares * this.rows.length) / Math.max(1, this.rows.length - this.width));
  }

  /** How little the rows say of such a sum: its variance, if each had a noise of 1. */
  looseness(contrast: Sparse): number {
    return dot(contrast, this.solved(this.dense(contrast)));
  }

  private dense(row: Sparse): Float64Array {
    const all = new Float64Array(this.width);
    for (const [column, value] of row) all[column]! += value;
    return all;
  }

  private solved(right: Float64Array): Float64Array {
    const { factor, width } = this;
    const x = right.slice();
    for (let i = 0; i < width; i++) {
      for (let k = 0; k < i; k++) x[i]! -= factor[i]![k]! * x[k]!;
      x[i]! /= factor[i]![i]!;
    }
    for (let i = width - 1; i >= 0; i--) {
      for (let k = i + 1; k < width; k++) x[i]! -= factor[k]![i]! * x[k]!;
      x[i]! /= factor[i]![i]!;
    }
    return x;
  }
}

/** The products of a row's values two at a time, by the pair of columns: `first * width + second`, the lesser first. */
export const productsOf = (row: Sparse, width: number): Sparse =>
  row.flatMap(([i, x]) => row.flatMap(([j, y]) => (i <= j ? [[i * width + j, x * y] as const] : [])));

/** Of some further columns, those that go most with what a fit has left over. Each gets a new place, from `first` on. */
export function promising(
  extras: readonly Sparse[],
  residuals: readonly number[],
  most: number,
  first: number,
): Map<number, number> {
  const sums = new Map<number, [along: number, squares: number]>();
  extras.forEach((row, at) => {
    for (const [column, value] of row) {
      const [along = 0, squares = 0] = sums.get(column) ?? [];
      sums.set(column, [along + value * residuals[at]!, squares + value * value]);
    }
  });
  const ranked = [...sums].sort(([, a], [, b]) => b[0] ** 2 / (b[1] || 1) - a[0] ** 2 / (a[1] || 1));
  return new Map(ranked.slice(0, most).map(([column], at) => [column, first + at]));
}

export const placed = (extras: Sparse, places: ReadonlyMap<number, number>): Sparse =>
  extras.flatMap(([column, value]) => (places.has(column) ? [[places.get(column)!, value] as const] : []));
