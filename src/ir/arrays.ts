// Typed arrays that may run to tens of megabytes.

export type Numbers = Int32Array | Float64Array | Int8Array | Uint8Array;

interface Kind<T> {
  new (length: number): T;
  new (buffer: ArrayBufferLike, offset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

const kindOf = <T extends Numbers>(array: T): Kind<T> => array.constructor as Kind<T>;

/** Memory is not taken up until it is written, so a long array grows in great strides, which leave few old copies behind. */
const roomAfter = (length: number): number =>
  Math.max(2 * length, length < 2 ** 15 ? 0 : Math.min(32 * length, 2 ** 24));

export function grown<T extends Numbers>(array: T, length = roomAfter(array.length)): T {
  const longer = new (kindOf(array))(length);
  longer.set(array);
  return longer;
}

/** The array, or a wider copy if it is of bytes and must hold a number that is too large for one. */
export const holding = (array: Uint8Array | Int32Array, number: number): Uint8Array | Int32Array =>
  number > 255 && array instanceof Uint8Array ? new Int32Array(array) : array;

/** The memory of arrays that are finished with. The garbage collector frees it too late to lower the peak, so it is used again. */
export class Spares {
  /** Each buffer, and how many of its bytes have been written. */
  private readonly buffers = new Map<ArrayBufferLike, number>();

  /** Nothing may use the array afterwards, nor any other on its buffer. Only its first `used` items were written. */
  give(array: Numbers, used = array.length): void {
    const written = array.byteOffset + used * array.BYTES_PER_ELEMENT;
    this.buffers.set(array.buffer, Math.max(written, this.buffers.get(array.buffer) ?? 0));
  }

  /** An array of zeros, in the spare memory that is nearest to its size if there is any. */
  take<T extends Numbers>(kind: Kind<T>, length: number): T {
    const bytes = length * kind.BYTES_PER_ELEMENT;
    const [nearest] = [...this.buffers]
      .filter(([buffer, written]) => buffer.byteLength >= bytes && written < 3 * bytes)
      .sort(([, a], [, b]) => Math.abs(a - bytes) - Math.abs(b - bytes));
    if (!nearest) return new kind(length);
    this.buffers.delete(nearest[0]);
    return new kind(nearest[0], 0, length).fill(0) as T;
  }

  /** Puts each of the first items of an array at its new number, and keeps the old array as a spare. */
  renumbered<T extends Numbers>(array: T, numbers: Int32Array): T {
    const moved = this.take(kindOf(array), numbers.length);
    for (let at = 0; at < numbers.length; at++) moved[numbers[at]!] = array[at]!;
    this.give(array, numbers.length);
    return moved;
  }
}
