/** Adds an item to the list under a key, and starts the list if there is none. */
export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** Gives the value under a key. If there is none, it makes one and keeps it. */
export function getOrAdd<Key, T>(
  cache: { get(key: Key): T | undefined; set(key: Key, value: NoInfer<T>): unknown },
  key: Key,
  make: () => NoInfer<T>,
): T {
  const known = cache.get(key);
  if (known !== undefined) return known;
  const made = make();
  cache.set(key, made);
  return made;
}
