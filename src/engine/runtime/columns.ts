/** Lists of numbers that grow, outside the JavaScript heap. */
type Column = Uint8Array<ArrayBuffer> | Int32Array<ArrayBuffer> | Uint32Array<ArrayBuffer> | Float64Array<ArrayBuffer>;

/** A longer copy. */
export function grown<T extends Column>(array: T, length: number): T {
  const longer = new (array.constructor as new (length: number) => T)(length);
  longer.set(array);
  return longer;
}

/** The same column if it has this length or more, or else a copy with room to spare. */
export function withRoom<T extends Column>(array: T, length: number): T {
  return length <= array.length ? array : grown(array, Math.ceil(1.5 * length));
}
