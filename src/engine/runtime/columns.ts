/** Typed arrays that can grow. They hold many numbers outside the JavaScript heap. */
type Column = Uint8Array<ArrayBuffer> | Int32Array<ArrayBuffer> | Uint32Array<ArrayBuffer> | Float64Array<ArrayBuffer>;

/** Copies an array into a longer one. */
export function grown<T extends Column>(array: T, length: number): T {
  const longer = new (array.constructor as new (length: number) => T)(length);
  longer.set(array);
  return longer;
}

/** Gives the same array if it is long enough, or else a copy with spare capacity. */
export function withRoom<T extends Column>(array: T, length: number): T {
  return length <= array.length ? array : grown(array, Math.ceil(1.5 * length));
}
