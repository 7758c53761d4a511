/**
 * The tree that YAML and CSV files are read into. It is plain data, in which every value knows its place in its file.
 */
import type { Place } from "../problems/place.js";
import type { SourceText } from "../problems/source-text.js";

/**
 * A scalar stays text until a declared type says how to read it. That is why `No` and `007` survive in a text field.
 */
export interface Scalar extends SourceText {
  readonly is: "scalar";
  /** Whether this is the number that was given to a row in place, and stands where that row was written. */
  readonly isRowInPlace?: boolean;
}

/** A written `null`, by which a mod removes an entry. */
export interface Null extends Place {
  readonly is: "null";
}

export interface List extends Place {
  readonly is: "list";
  readonly items: readonly Node[];
}

export interface Entry<T extends Node = Node> {
  readonly key: Scalar;
  readonly value: T;
}

export interface Mapping extends Place {
  readonly is: "map";
  readonly entries: ReadonlyMap<string, Entry>;
  /** A row of a CSV file has the place of its header, and the fields that the header names. */
  readonly header?: Place & { readonly fields: readonly string[] };
}

export type Node = Scalar | Null | List | Mapping;

/** The keys and list indexes that lead to a node. */
export type Path = readonly string[];

/** Makes a scalar with any text, whose problems will be shown at the given place. */
export function scalar({ source, start, end }: Place, text: string, style: Scalar["style"] = "literal"): Scalar {
  return { is: "scalar", source, start, end, text, style };
}

export function list({ source, start, end }: Place, items: readonly Node[]): List {
  return { is: "list", source, start, end, items };
}

export function mapping({ source, start, end }: Place, entries: Iterable<Entry>): Mapping {
  const byKey = new Map<string, Entry>();
  for (const entry of entries) byKey.set(entry.key.text, entry);
  return { is: "map", source, start, end, entries: byKey };
}

/** Makes an entry whose key is not in the file, such as the `start` of `gold: 5`. */
export function implied(key: string, value: Node): Entry {
  return { key: scalar(value, key), value };
}

export function child(node: Node | undefined, key: string): Node | undefined {
  if (node?.is === "list") return node.items[Number(key)];
  return node?.is === "map" ? node.entries.get(key)?.value : undefined;
}

export function nodeAt(root: Node, path: Path): Node | undefined {
  return path.reduce<Node | undefined>(child, root);
}

/** The place to point at for a child: its key, or the node itself if it has no such child. */
export function keyOf(node: Node, key: string): Place {
  return (node.is === "map" ? node.entries.get(key)?.key : child(node, key)) ?? node;
}

/** This and the functions below need not check types, because the schemas have said which keys hold what. */
export function scalarAt(node: Node | undefined, key: string): Scalar | undefined {
  const value = child(node, key);
  return value?.is === "scalar" ? value : undefined;
}

export function entriesOf<T extends Node = Mapping>(node: Node | undefined): Array<Entry<T>> {
  return node?.is === "map" ? ([...node.entries.values()] as Array<Entry<T>>) : [];
}

export function entriesAt<T extends Node = Mapping>(node: Node | undefined, key: string): Array<Entry<T>> {
  return entriesOf<T>(child(node, key));
}

export function keysAt(node: Node | undefined, key: string): Scalar[] {
  return entriesAt(node, key).map((entry) => entry.key);
}

/** The items of the list under a key. A single value counts as a list of one. */
export function itemsAt<T extends Node = Scalar>(node: Node | undefined, key: string): readonly T[] {
  const value = child(node, key);
  return (value === undefined ? [] : value.is === "list" ? value.items : [value]) as T[];
}

/** A copy of a map with some entries added or changed. */
export function withEntries(map: Mapping, ...entries: Entry[]): Mapping {
  return mapping(map, [...map.entries.values(), ...entries]);
}

/** A copy of a map, with each entry's value changed. An entry for which `change` gives undefined is left out. */
export function mapValues<T extends Node = Mapping>(
  map: Mapping,
  change: (value: T, key: Scalar) => Node | undefined,
): Mapping {
  const entries = new Map<string, Entry>();
  for (const { key, value } of map.entries.values()) {
    const changed = change(value as T, key);
    if (changed) entries.set(key.text, { key, value: changed });
  }
  return { ...map, entries };
}

/** A copy of a map, with the value under one key changed, if there is one. */
export function mapAt<T extends Node = Mapping>(map: Mapping, name: string, change: (value: T) => Node): Mapping {
  const entry = map.entries.get(name);
  return entry ? withEntries(map, { key: entry.key, value: change(entry.value as T) }) : map;
}

export function without(map: Mapping, ...keys: string[]): Mapping {
  if (!keys.some((key) => map.entries.has(key))) return map;
  return { ...map, entries: new Map([...map.entries].filter(([key]) => !keys.includes(key))) };
}

/** A node's content as one string, without its places. Two nodes that say the same have the same digest. */
export function digest(node: Node): string {
  if (node.is === "scalar") return node.style === "plain" ? node.text : JSON.stringify(node.text);
  if (node.is === "null") return "\0";
  if (node.is === "list") return `\x01${node.items.map(digest).join("\x02")}\x03`;
  return `\x04${entriesOf<Node>(node)
    .map(({ key, value }) => `${key.text}\x05${digest(value)}`)
    .join("\x02")}\x03`;
}
