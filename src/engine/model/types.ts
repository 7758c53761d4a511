/** The types of formulas, and how values of each are represented. */
import { fold, withArticle } from "../problems/words.js";

/**
 * The value of a formula. An enum's word is its index, and an entity is its row counted from 1, with 0 for `none`. A
 * value does not carry its type: the formula's type says how to read it.
 */
export type Value = number | boolean | string | Value[];

export const NO_ENTITY = 0;

export interface Enum {
  readonly is: "enum";
  readonly name: string;
  readonly words: readonly string[];
  /** Maps each word, in folded case, to its index. */
  readonly index: ReadonlyMap<string, number>;
}

export interface Table {
  readonly name: string;
  readonly numbered: boolean;
  /** The rows' keys, indexed by entity, so the first is "none". */
  readonly keys: string[];
  /** Maps each key, in folded case, to its entity. */
  readonly index: Map<string, number>;
  /** The rows' kinds, indexed by entity. */
  readonly kindOf: Array<Kind | undefined>;
}

export interface Kind {
  readonly is: "entity";
  readonly name: string;
  readonly table: Table;
  readonly parent?: Kind;
}

export interface ListType {
  readonly is: "list";
  readonly of: Type;
  readonly keys?: Enum;
}

/**
 * A map is a list with one item for each word of its `keys`, in their order. So it is stored, copied, compared and
 * hashed as a list is. Only the checker, and code that reads or shows a value, tell the two apart.
 */
export type MapType = ListType & { readonly keys: Enum };

/** A type whose values hold no other values. `none` is the type of that word alone, and `[]` is a list of `nothing`. */
export type ScalarType =
  { readonly is: "int" | "number" | "bool" | "text" | "dice" | "none" | "nothing" } | Enum | Kind;

/**
 * Code that goes through the items of a list treats what is left as a `ScalarType`, by `satisfies` or by `isEntity`.
 * So if another container is added here, the TypeScript compiler names each place that must go through it too.
 */
export type Type = ScalarType | ListType;

export const INT: Type = { is: "int" };
export const NUMBER: Type = { is: "number" };
export const BOOL: Type = { is: "bool" };
export const TEXT: Type = { is: "text" };
export const DICE: Type = { is: "dice" };
export const NONE: Type = { is: "none" };
export const NOTHING: Type = { is: "nothing" };

export function listOf(of: Type): ListType {
  return { is: "list", of };
}

export function mapOf(keys: Enum, of: Type): MapType {
  return { is: "list", of, keys };
}

export function isMap(type: Type | undefined): type is MapType {
  return type?.is === "list" && type.keys !== undefined;
}

/** Whether a type is a list as the author knows it, and not a map. */
export function isList(type: Type | undefined): type is ListType & { readonly keys: undefined } {
  return type?.is === "list" && type.keys === undefined;
}

/** The type that a `min` and a `max` apply to. Those of a map apply to each of its entries. */
export function boundedType(type: Type): Type {
  return isMap(type) ? boundedType(type.of) : type;
}

/** Gives the value of a map's entry that is not given. An enum has no such value. */
export function emptyValue(type: Type): Value | undefined {
  if (isMap(type)) {
    const entry = emptyValue(type.of);
    return entry === undefined ? undefined : type.keys.words.map(() => entry);
  }
  if (type.is === "enum") return undefined;
  return { int: 0, number: 0, bool: false, text: "", dice: "0", list: [], entity: NO_ENTITY, none: 0, nothing: 0 }[
    type.is
  ];
}

export function enumOf(name: string, words: readonly string[]): Enum {
  return { is: "enum", name, words, index: new Map(words.map((word, i) => [fold(word), i])) };
}

export function isNumeric(type: Type): boolean {
  return type.is === "int" || type.is === "number";
}

export function isEntity(type: ScalarType): type is Kind {
  return type.is === "entity";
}

/** Whether the state changes values of this type in place, so that they are copied when they are kept elsewhere. */
export function isMutable({ is }: Type): boolean {
  if (is === "list") return true;
  is satisfies ScalarType["is"];
  return false;
}

/** The type of the values at the bottom of any lists: `int` for a `list of list of int`. */
export function innermostType(type: Type): ScalarType {
  return type.is === "list" ? innermostType(type.of) : type;
}

export function isKindOf(kind: Kind | undefined, ancestor: Kind): boolean {
  return kind !== undefined && (kind === ancestor || isKindOf(kind.parent, ancestor));
}

/**
 * Gives an entity's row. An entity is an integer. A table of 9 rows has 10 keys with `none`, so row 3 is 3, and its
 * copies are 13, 23 and so on. An entity's name and kind can therefore be found without the state.
 */
export function rowOf({ keys }: Table, entity: number): number {
  return entity % keys.length;
}

export function kindOf(table: Table, entity: number): Kind | undefined {
  return table.kindOf[rowOf(table, entity)];
}

export function isOfKind(entity: number, kind: Kind): boolean {
  return isKindOf(kindOf(kind.table, entity), kind);
}

export function entitiesOf(kind: Kind): number[] {
  const { kindOf } = kind.table;
  const entities: number[] = [];
  for (let entity = 1; entity < kindOf.length; entity++) if (isKindOf(kindOf[entity], kind)) entities.push(entity);
  return entities;
}

/** Whether every value of one type is a value of another. */
export function fits(from: Type, to: Type): boolean {
  if (from === to || from.is === "nothing") return true;
  if (to.is === "list") return from.is === "list" && from.keys === to.keys && fits(from.of, to.of);
  if (isEntity(to)) return from.is === "none" || (from.is === "entity" && isKindOf(from, to));
  return to.is === "number" && from.is === "int";
}

/**
 * Finds the narrowest type that holds the values of both, if there is one. For `int` and `number`, that is `number`.
 */
export function unify(a: Type, b: Type): Type | undefined {
  if (fits(a, b)) return b;
  if (fits(b, a)) return a;
  if (a.is !== "list") return isEntity(a) && a.parent ? unify(a.parent, b) : undefined;
  const of = b.is === "list" && a.keys === b.keys ? unify(a.of, b.of) : undefined;
  return of && { ...a, of };
}

export function typeName(type: Type): string {
  if (isMap(type)) return `map of ${type.keys.name} to ${typeName(type.of)}`;
  if (type.is === "list") return type.of.is === "nothing" ? "list" : `list of ${typeName(type.of)}`;
  return "name" in type ? type.name : (type satisfies ScalarType).is;
}

/** Names a type with its article, for a message: "an int", or "a list of text". */
export function aType(type: Type): string {
  return ["none", "nothing", "dice"].includes(type.is) ? type.is : withArticle(typeName(type));
}

export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a.length !== b.length) return false;
  return a.every((item, i) => sameValue(item, b[i]));
}

export interface Bounds {
  readonly min: number;
  readonly max: number;
}

/** Says how a value breaks its bounds, such as "below its min of 1". It gives nothing if the value is within them. */
export function breach(value: number, { min, max }: Bounds): string | undefined {
  if (value < min) return `below its min of ${min}`;
  return value > max ? `above its max of ${max}` : undefined;
}

/** Finds the first number that breaks its bounds, in a number or a map. `where` is as in `['wood']`, or empty. */
export function firstBreach(
  value: Value,
  type: Type,
  bounds: Bounds,
): { where: string; value: number; how: string } | undefined {
  if (!isMap(type)) {
    const how = breach(Number(value), bounds);
    return how === undefined ? undefined : { where: "", value: Number(value), how };
  }
  for (const [i, entry] of (value as Value[]).entries()) {
    const found = firstBreach(entry, type.of, bounds);
    if (found) return { ...found, where: `['${type.keys.words[i]}']${found.where}` };
  }
  return undefined;
}
