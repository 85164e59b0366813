// The two sides of a game in which one gains what the other loses.

export type Side = 0 | 1;
export type Both<T> = readonly [T, T];
export const SIDES: Both<Side> = [0, 1];
export const otherThan = (side: Side): Side => (1 - side) as Side;
export const forBoth = <T>(make: (side: Side) => T): [T, T] => [make(0), make(1)];
