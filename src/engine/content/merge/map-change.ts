/**
 * A mod changes some entries of a map, and keeps the rest. The usual merge does that if both are YAML maps with the
 * same spelling. This module covers a map that was written as text, as in a cell, and words in another letter case.
 */
import { fold } from "../../problems/words.js";
import { splitMap } from "../csv/map-cell.js";
import { entryType } from "../csv/table-shape.js";
import { type Entry, entriesOf, mapping, type Node } from "../nodes.js";

/** Gives what to merge over `old` in place of a mod's `change`. With `isDefault`, `old` is not there to merge over. */
export function mapChange(old: Node | undefined, change: Node, type: string | undefined, isDefault = false): Node {
  const valuesType = entryType(type);
  if (!valuesType || !old || change.is !== "map") return change;
  const isRepeated = isDefault || old.is === "scalar";
  const before = old.is === "scalar" ? splitMap(old, valuesType) : entriesOf<Node>(old);
  const earlier = new Map(before.map((entry) => [fold(entry.key.text), entry]));
  const changed = entriesOf<Node>(change).flatMap(({ key, value }): Entry[] => {
    const same = earlier.get(fold(key.text));
    if (!same) return [{ key, value }];
    earlier.delete(fold(key.text));
    if (isRepeated && value.is === "null") return [];
    return [{ key: { ...key, text: same.key.text }, value: mapChange(same.value, value, valuesType, isRepeated) }];
  });
  return mapping(change, [...(isRepeated ? earlier.values() : []), ...changed]);
}
