/**
 * How surprising it is to see `hits` in `trials` when the chance lies from `low` to `high`: n · KL(observed ‖ p).
 * By Chernoff's bound a sound sample scores above t less than 2·e^−t of the time, however far into the tail.
 */
export function surprise(hits: number, trials: number, low: number, high: number): number {
  const seen = hits / trials;
  const chance = Math.min(Math.max(seen, low), high);
  if (trials === 0 || chance === seen) return 0;
  const ofHits = hits === 0 ? 0 : hits * Math.log(seen / chance);
  const ofMisses = hits === trials ? 0 : (trials - hits) * (Math.log1p(-seen) - Math.log1p(-chance));
  return ofHits + ofMisses;
}

/** The score that `tests` sound samples all stay under, but for a chance of `risk`. */
export function alarmLevel(tests: number, risk: number): number {
  return Math.log((2 * Math.max(1, tests)) / risk);
}
