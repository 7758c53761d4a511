/** The JSON Schema of a plain value of each type. Each allows null, which is how a mod removes a value. */
import { type Bounds, entitiesOf, isMap, type Type } from "../../engine/model/types.js";

export type Schema = { [keyword: string]: unknown };

/** Longer lists of names would only slow an editor down. */
export const MOST_NAMES = 500;
export const SCALAR = ["string", "number", "boolean"];

const DICE = String.raw`^\s*[-+−–]?\s*(\d*[dD])?\d+(\s*[-+−–]\s*(\d*[dD])?\d+)*\s*$`;

export function ref(name: string): Schema {
  return { $ref: `#/$defs/${encodeURIComponent(name)}` };
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** Returns a pattern that matches every text but these. */
export function noneOf(words: readonly string[]): string {
  return `^(?!(${words.map(escaped).join("|")})$)`;
}

/** Returns a pattern that matches these words in any letter case. JSON Schema's patterns have no flag for that. */
export function anyCase(words: readonly string[]): string {
  const letter = (one: string): string => {
    const [upper, lower] = [one.toUpperCase(), one.toLowerCase()];
    return upper !== lower && upper.length === lower.length ? `[${upper}${lower}]` : escaped(one);
  };
  return `^(${words.map((word) => [...word].map(letter).join("")).join("|")})$`;
}

/** The first choice is what an editor offers, and the second lets any letter case pass. */
export function oneOf(words: readonly string[]): Schema {
  // YAML reads an unquoted `2` as a number, and `true` as a bool.
  const numbers = words.filter((word) => /^-?\d+$/.test(word));
  const bools = words.filter((word) => /^(true|false)$/i.test(word));
  const unquoted = [...numbers.map(Number), ...bools.map((word) => word.toLowerCase() === "true")];
  return {
    anyOf: [{ enum: [...new Set([...words, ...unquoted]), null] }, { type: "string", pattern: anyCase(words) }],
  };
}

export function valueSchema(versions: ReadonlyArray<{ readonly type: Type; readonly bounds?: Bounds }>): Schema {
  const types = versions.map((one) => one.type);
  const [type] = types;
  const orNull = (...names: string[]): string[] => [...names, "null"];
  if (isMap(type)) {
    const entry = valueSchema(versions.map((one) => ({ ...one, type: isMap(one.type) ? one.type.of : one.type })));
    const { words } = type.keys;
    const properties = Object.fromEntries(words.slice(0, MOST_NAMES).map((word) => [word, entry]));
    return {
      type: orNull("object", "string"),
      properties,
      // Ajv refuses a schema in which a pattern matches one of the `properties`.
      patternProperties: { [noneOf(Object.keys(properties)) + anyCase(words)]: entry },
      additionalProperties: false,
    };
  }
  if (type.is === "dice") return { type: orNull("string", "integer"), pattern: DICE, examples: ["1d6", "2d6+1"] };
  if (type.is === "list") {
    const items = valueSchema(types.map((one) => ({ type: one.is === "list" ? one.of : one })));
    const properties = { add: { type: "array", items }, remove: { type: "array", items } };
    return { type: orNull("array", "object"), items, properties, additionalProperties: false };
  }
  if (type.is === "bool") return ref("flag");
  if (type.is === "enum") return oneOf([...new Set(types.flatMap((one) => (one.is === "enum" ? one.words : [])))]);
  if (type.is === "entity") {
    const keys = entitiesOf(type)
      .slice(0, MOST_NAMES)
      .map((entity) => (type.table.numbered ? entity : type.table.keys[entity]));
    const key = { type: orNull(...SCALAR), examples: [...keys, "none"] };
    if (!type.table.numbered) return key;
    return { ...key, type: orNull(...SCALAR, "object"), if: { type: SCALAR }, else: ref(`${type.name}-existing`) };
  }
  if (type.is === "text") return { type: orNull(...SCALAR) };
  type.is satisfies "int" | "number" | "none" | "nothing";
  const minimum = Math.min(...versions.map(({ bounds }) => bounds?.min ?? -Infinity));
  const maximum = Math.max(...versions.map(({ bounds }) => bounds?.max ?? Infinity));
  return {
    type: orNull(type.is === "int" ? "integer" : "number"),
    ...(Number.isFinite(minimum) ? { minimum } : {}),
    ...(Number.isFinite(maximum) ? { maximum } : {}),
  };
}
