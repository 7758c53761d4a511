/**
 * The types of value that an option or an argument can have. A caller in JavaScript has no type checker, so each type
 * checks what the library is handed. A type whose values are not text also reads them from the command line.
 */
import { UsageError } from "../../engine/problems/usage-error.js";
import { quote, withArticle } from "../../engine/problems/words.js";

export interface ValueType<Value> {
  /** Completes "It must be ...", as "true or false" does. */
  readonly wanted: string;
  /** Returns the value if it is of this type. Otherwise it throws a UsageError, in which the value is called `name`. */
  check(value: unknown, name: string): Value;
  /** Reads the text after a flag, and returns undefined if it is no value of this type. */
  parse?(text: string): Value | undefined;
}

/** Returns "Object", "Map", "Promise" and so on. Unlike `instanceof`, this also works for a value from another frame. */
function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export const isRecord = (value: unknown): value is Record<string, unknown> => tagOf(value) === "Object";

function describe(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (typeof value === "string") return `the string ${quote(value)}`;
  const tag = tagOf(value);
  return withArticle(typeof value !== "object" || tag === "Object" || tag === "Array" ? tag.toLowerCase() : tag);
}

export function wrongArgument(name: string, wanted: string, value: unknown): UsageError {
  return new UsageError(`${name} must be ${wanted}, not ${describe(value)}`);
}

/** `holds` may throw a more exact error itself, such as one about an item of an array. */
export function valueType<Value>(wanted: string, holds: (value: unknown, name: string) => boolean): ValueType<Value> {
  return {
    wanted,
    check(value, name) {
      if (!holds(value, name)) throw wrongArgument(name, wanted, value);
      return value as Value;
    },
  };
}

/** A number or a Date means something as text, but "[object Object]" does not. */
export function readsAsText(value: unknown): boolean {
  if (typeof value === "function") return false;
  if (typeof value !== "object" || value === null) return typeof value !== "symbol";
  return typeof value.toString === "function" && !String(value).startsWith("[object ");
}

export const aString = valueType<string>("a string", (value) => typeof value === "string");
export const aNameOrPath = valueType<string>("a name or a path, as a string", (value) => typeof value === "string");
export const aBoolean = valueType<boolean>("true or false", (value) => typeof value === "boolean");
export const aSeed = valueType<string | number>("a string or a number", readsAsText);

/** A whole number in a range. On the command line it may be written as 5000, 1,000,000 or 1e6. */
export function aCount(least: number, most = Number.MAX_SAFE_INTEGER): ValueType<number> & { readonly least: number } {
  const wanted = `a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : " up"}`;
  const fits = (value: number): boolean => Number.isInteger(value) && value >= least && value <= most;
  return {
    wanted,
    least,
    check(value, name) {
      if (typeof value !== "number") throw wrongArgument(name, wanted, value);
      if (!fits(value)) throw new UsageError(`${name} must be ${wanted}, not ${value}`);
      return value;
    },
    parse(text) {
      const value = Number(text.replace(/[,_]/g, ""));
      return /^\d+([,_]\d{3})*(e\d+)?$/.test(text) && fits(value) ? value : undefined;
    },
  };
}

export function anArrayOf<Item>(item: ValueType<Item>): ValueType<readonly Item[]> {
  return valueType("an array", (value, name) => {
    if (!Array.isArray(value)) return false;
    for (const [i, each] of value.entries()) item.check(each, `${name}[${i}]`);
    return true;
  });
}

/** Checks one item or an array of them, and returns an array in either case. */
export function checkOneOrSeveral<Item>(item: ValueType<Item>, value: unknown, name: string): readonly Item[] {
  return Array.isArray(value) ? anArrayOf(item).check(value, name) : [item.check(value, name)];
}
