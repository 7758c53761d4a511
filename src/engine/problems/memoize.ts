import { getOrAdd } from "./groups.js";

/** Gives a function that works out its result only once for each key. With a WeakMap, the results go with their keys. */
export function memoize<Key, Value>(
  compute: (key: Key) => Value,
  known: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown } = new Map(),
): (key: Key) => Value {
  return (key) => getOrAdd(known, key, () => compute(key));
}
