/** Callers in JavaScript have no type checker, so what they hand in is checked here, before it goes deeper. */
import { suggest } from "../../engine/problems/suggest.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { quote, withArticle } from "../../engine/problems/words.js";

/** Throws a UsageError, which calls the value `name`, unless it is as it should be. */
export type ArgumentCheck = (value: unknown, name: string) => void;

/** "Object", "Map", "Promise" and so on. Unlike `instanceof`, it holds for a value from another frame. */
function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function describe(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (typeof value === "string") return `the string ${quote(value)}`;
  const tag = tagOf(value);
  return withArticle(typeof value !== "object" || tag === "Object" || tag === "Array" ? tag.toLowerCase() : tag);
}

export function wrongArgument(name: string, wanted: string, value: unknown): UsageError {
  return new UsageError(`${name} must be ${wanted}, not ${describe(value)}`);
}

function must(wanted: string, holds: (value: unknown) => boolean): ArgumentCheck {
  return (value, name) => {
    if (!holds(value)) throw wrongArgument(name, wanted, value);
  };
}

const isString = (value: unknown): boolean => typeof value === "string";
const isRecord = (value: unknown): value is Record<string, unknown> => tagOf(value) === "Object";

/** It means something as text: a number does, and so does a Date, but "[object Object]" does not. */
function readsAsText(value: unknown): boolean {
  if (typeof value === "function") return false;
  if (typeof value !== "object" || value === null) return typeof value !== "symbol";
  return typeof value.toString === "function" && !String(value).startsWith("[object ");
}

export const aString: ArgumentCheck = must("a string", isString);
export const aNameOrPath: ArgumentCheck = must("a name or a path, as a string", isString);
export const aBoolean: ArgumentCheck = must("true or false", (value) => typeof value === "boolean");
export const aFunction: ArgumentCheck = must("a function", (value) => typeof value === "function");
export const aSeed: ArgumentCheck = must("a string or a number", readsAsText);
export const aSignal: ArgumentCheck = must("an AbortSignal", (value) => typeof Object(value).aborted === "boolean");

export function aCount(least: number, most: number = Number.MAX_SAFE_INTEGER): ArgumentCheck {
  const wanted = `a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : " up"}`;
  return (value, name) => {
    if (typeof value !== "number") throw wrongArgument(name, wanted, value);
    if (!Number.isInteger(value) || value < least || value > most)
      throw new UsageError(`${name} must be ${wanted}, not ${value}`);
  };
}

export function anArrayOf(item: ArgumentCheck): ArgumentCheck {
  return (value, name) => {
    if (!Array.isArray(value)) throw wrongArgument(name, "an array", value);
    for (const [i, each] of value.entries()) item(each, `${name}[${i}]`);
  };
}

export function oneOrSeveral(item: ArgumentCheck): ArgumentCheck {
  return (value, name) => (Array.isArray(value) ? anArrayOf(item) : item)(value, name);
}

const aScalar: ArgumentCheck = must("a string, a number, a boolean, null or an array of those", readsAsText);

export const someSettings: ArgumentCheck = (value, name) => {
  if (!isRecord(value)) throw wrongArgument(name, "an object of variables and their values", value);
  const aStart: ArgumentCheck = (start, at) => (Array.isArray(start) ? anArrayOf(aStart) : aScalar)(start, at);
  for (const [variable, start] of Object.entries(value)) aStart(start, `${name}.${variable}`);
};

export const someFiles: ArgumentCheck = (value, name) => {
  const entries = value instanceof Map ? [...value] : isRecord(value) ? Object.entries(value) : undefined;
  if (!entries) throw wrongArgument(name, "an object or a Map of paths and their texts", value);
  for (const [path, content] of entries) {
    aString(path, `each path in ${name}`);
    if (!isString(content) && !(content instanceof Uint8Array))
      throw wrongArgument(`${name}[${quote(path)}]`, "a string or a Uint8Array", content);
  }
};

export type OptionChecks<Options> = { readonly [Name in keyof Required<Options>]: ArgumentCheck };

/** Also refuses an option that `checks` does not name. `caller` is the function that was given the options. */
export function checkOptions<Options extends object>(
  caller: string,
  options: Options,
  checks: OptionChecks<Options>,
): void {
  // `paths.map(runScenario)` hands in an index, which does no harm.
  if (typeof options === "number") return;
  if (!isRecord(options)) throw wrongArgument(`${caller}: the options`, "an object", options);
  for (const [name, check] of Object.entries<ArgumentCheck>(checks)) {
    if (options[name] !== undefined) check(options[name], `${caller}: ${name}`);
  }
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(checks, name));
  if (unknown === undefined) return;
  const hint = suggest(unknown, Object.keys(checks)) ?? "";
  throw new UsageError(`${caller}: there is no option ${quote(unknown)}. ${hint}`.trim());
}
