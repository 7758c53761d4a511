/**
 * A mod changes some entries of a map, and keeps the rest. The usual merge does that if both are YAML maps with the
 * same spelling. This module covers a map that was written as text, as in a cell, and words in another letter case.
 */
import { fold } from "../../problems/words.js";
import { splitMap } from "../csv/map-cell.js";
import { entryType } from "../csv/table-shape.js";
import {
  child,
  type Entry,
  entriesOf,
  implied,
  type Mapping,
  mapping,
  mapValues,
  type Node,
  nodeAt,
  scalarAt,
  withEntries,
} from "../nodes.js";
import { CHANGE_KEYS } from "./shorthands.js";

const VARIABLE_KEYS = ["type", "start", "min", "max", "ask", "seen_by", ...CHANGE_KEYS];

/**
 * Reads a mod's `stock: { wood: 3 }` as `stock: { start: { wood: 3 } }`, if the `earlier` files make `stock` a map. The
 * schema knows no types, so this comes before it. A mod with no such variable is given back as it is.
 */
export function withMapStarts<T extends Node>(mod: T, earlier: readonly Mapping[]): T | Mapping {
  const isBare = (variable: Node, name: string): boolean => {
    const type = earlier.map((file) => scalarAt(nodeAt(file, ["state", name]), "type")).findLast(Boolean);
    const words = entriesOf(variable).map(({ key }) => key.text);
    return !!entryType(type?.text) && words.length > 0 && !words.some((word) => VARIABLE_KEYS.includes(word));
  };
  const state = child(mod, "state");
  if (mod.is !== "map" || state?.is !== "map") return mod;
  if (!entriesOf<Node>(state).some(({ key, value }) => isBare(value, key.text))) return mod;
  const variables = mapValues<Node>(state, (value, key) =>
    isBare(value, key.text) ? mapping(value, [implied("start", value)]) : value,
  );
  return withEntries(mod, implied("state", variables));
}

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
