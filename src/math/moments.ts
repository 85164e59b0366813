/** Enough of a set of numbers to give their mean and spread. `squares` is summed about the mean. */
export interface Moments {
  readonly count: number;
  readonly mean: number;
  readonly squares: number;
}

export const NO_MOMENTS: Moments = { count: 0, mean: 0, squares: 0 };

/** Pools two sets without cancellation (Chan, Golub and LeVeque, 1979). */
export function pooled(a: Moments, b: Moments): Moments {
  if (a.count === 0 || b.count === 0) return a.count === 0 ? b : a;
  const count = a.count + b.count;
  const gap = b.mean - a.mean;
  return {
    count,
    mean: a.mean + (gap * b.count) / count,
    squares: a.squares + b.squares + (gap * gap * a.count * b.count) / count,
  };
}

export function momentsOf(values: readonly number[], weights: readonly number[]): Moments {
  let [count, sum, squares] = [0, 0, 0];
  // Measuring from one of the values keeps a constant's mean exact and its spread zero.
  const origin = values[weights.indexOf(weights.reduce((a, b) => Math.max(a, b), 0))] ?? 0;
  for (let at = 0; at < values.length; at++) {
    count += weights[at]!;
    sum += weights[at]! * (values[at]! - origin);
  }
  if (count === 0) return NO_MOMENTS;
  const mean = origin + sum / count;
  for (let at = 0; at < values.length; at++) squares += weights[at]! * (values[at]! - mean) ** 2;
  return { count, mean, squares };
}
