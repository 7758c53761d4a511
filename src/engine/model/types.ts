import { fold, withArticle } from "../problems/words.js";

/**
 * What a formula works out. An enum word is its index, and an entity is its row counted from 1, with 0 for `none`.
 * Values carry no type: the formula's type says how to read them.
 */
export type Value = number | boolean | string | Value[];

export const NO_ENTITY = 0;

export interface Enum {
  readonly is: "enum";
  readonly name: string;
  readonly words: readonly string[];
  /** By folded word. */
  readonly index: ReadonlyMap<string, number>;
}

export interface Table {
  readonly name: string;
  readonly numbered: boolean;
  /** By entity, so the first is "none". */
  readonly keys: string[];
  /** By folded key. */
  readonly index: Map<string, number>;
  /** By entity. */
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
}

/** `none` is the type of that word alone, and `nothing` the type of the items of `[]`. */
export type Type = { readonly is: "int" | "number" | "bool" | "text" | "none" | "nothing" } | Enum | Kind | ListType;

export const INT: Type = { is: "int" };
export const NUMBER: Type = { is: "number" };
export const BOOL: Type = { is: "bool" };
export const TEXT: Type = { is: "text" };
export const NONE: Type = { is: "none" };
export const NOTHING: Type = { is: "nothing" };

export function listOf(of: Type): ListType {
  return { is: "list", of };
}

export function enumOf(name: string, words: readonly string[]): Enum {
  return { is: "enum", name, words, index: new Map(words.map((word, i) => [fold(word), i])) };
}

export function isNumeric(type: Type): boolean {
  return type.is === "int" || type.is === "number";
}

export function isKindOf(kind: Kind | undefined, ancestor: Kind): boolean {
  return kind !== undefined && (kind === ancestor || isKindOf(kind.parent, ancestor));
}

/**
 * An entity's row. Copy number `n` of a row is that row plus `n` times the number of keys, so that what an entity is
 * called, and what kind it is, can be told with no state at hand.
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
  if (to.is === "number") return from.is === "int";
  if (to.is === "entity") return from.is === "none" || (from.is === "entity" && isKindOf(from, to));
  return to.is === "list" && from.is === "list" && fits(from.of, to.of);
}

/** The narrowest type that holds the values of both, if there is one. */
export function unify(a: Type, b: Type): Type | undefined {
  if (fits(a, b)) return b;
  if (fits(b, a)) return a;
  if (a.is === "entity" && a.parent) return unify(a.parent, b);
  const of = a.is === "list" && b.is === "list" ? unify(a.of, b.of) : undefined;
  return of && listOf(of);
}

export function typeName(type: Type): string {
  if (type.is === "list") return type.of.is === "nothing" ? "list" : `list of ${typeName(type.of)}`;
  return "name" in type ? type.name : type.is;
}

/** "an int", "a list of text" */
export function aType(type: Type): string {
  return type.is === "none" || type.is === "nothing" ? type.is : withArticle(typeName(type));
}

export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a.length !== b.length) return false;
  return typeof a[0] === "object" ? sameNested(a, b) : a.every((item, i) => item === b[i]);
}

/** Notes of millions of short lists would fill the heap. Past this many, only lists that took long are noted. */
const MOST_NOTED = 100_000;

/** An inner list may stand in any number of places, so two that were found equal count as one from then on. */
function sameNested(first: Value[], second: Value[]): boolean {
  const equals = new Map<Value[], Value[]>();
  let compared = 0;
  const standIn = (list: Value[]): Value[] => {
    let last = list;
    for (let next = equals.get(last); next; next = equals.get(last)) last = next;
    if (last !== list) equals.set(list, last);
    return last;
  };
  const same = (left: Value, right: Value): boolean => {
    if (left === right) return true;
    if (typeof left !== "object" || typeof right !== "object" || left.length !== right.length) return false;
    const [a, b, before] = [standIn(left), standIn(right), compared];
    if (a === b) return true;
    compared += a.length;
    if (!a.every((item, i) => same(item, b[i]))) return false;
    if (compared - before > (equals.size < MOST_NOTED ? 16 : 512)) equals.set(a, b);
    return true;
  };
  return same(first, second);
}

export interface Bounds {
  readonly min: number;
  readonly max: number;
}

/** "below its min of 1", or nothing if the value is within the bounds. */
export function breach(value: number, { min, max }: Bounds): string | undefined {
  if (value < min) return `below its min of ${min}`;
  return value > max ? `above its max of ${max}` : undefined;
}
