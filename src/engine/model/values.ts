/** Plain data to values and back: how a value is written in a row, a command or a roll, and how it is shown. */
import { type Suggestion, suggestion } from "../problems/suggest.js";
import { fold, printable, quote, shorten } from "../problems/words.js";
import { readBool, readInt, readNumber } from "../syntax/scalars.js";
import { entitiesOf, isKindOf, NO_ENTITY, rowOf, type Table, type Type, type Value } from "./types.js";

/** The value of this type that a text spells, if it spells one. */
export function readValue(text: string, type: Type): Value | undefined {
  switch (type.is) {
    case "int":
      return readInt(text);
    case "number":
      return readNumber(text);
    case "bool":
      return readBool(text);
    case "text":
      return text;
    case "enum":
      return type.index.get(fold(text));
    case "entity": {
      const { table } = type;
      const entity = table.index.get(table.numbered ? String(readInt(text)) : fold(text));
      if (entity === undefined) return fold(text) === "none" ? NO_ENTITY : undefined;
      return isKindOf(table.kindOf[entity], type) ? entity : undefined;
    }
    default:
      return undefined;
  }
}

export function rowAt(table: Table, key: string): number | undefined {
  return table.index.get(fold(key));
}

/** What to say if `rowAt` finds none. */
export function noRow(table: Table, key: string): string {
  return `there is no ${table.numbered ? key : quote(key)} in ${table.name}`;
}

/** What to write in place of a text that `readValue` could not read. */
export function whatInstead(text: string, type: Type): Suggestion | undefined {
  if (type.is === "enum") return suggestion(text, type.words);
  if (type.is === "bool") return { words: "Write true, false, yes or no." };
  if (type.is === "entity") {
    const keys = entitiesOf(type).map((entity) => type.table.keys[entity]);
    const isRange = type.table.numbered && !type.parent && keys.length > 1;
    return isRange ? { words: `The numbers run from 1 to ${keys.length}.` } : suggestion(text, keys);
  }
  if (type.is === "int" && /^[-+]?\d+$/.test(text)) return { words: "Whole numbers must stay below 2^53." };
  const digits = type.is === "int" ? "a whole number in digits, such as 1200" : "a number with a point, such as 1200.5";
  return { words: `Write ${digits}, with no separators, units or formulas.` };
}

/** `Imp` for a row, and `Imp#2` for its second copy. */
export function keyOf(table: Table, entity: number): string {
  const { keys } = table;
  return keys[entity] ?? `${keys[rowOf(table, entity)]}#${Math.floor(entity / keys.length)}`;
}

/** A transcript, and so a save, spells out the control characters in a name. That spelling names it too. */
export function transcribed(name: string): string {
  return printable(name).normalize("NFC");
}

/** A value as a message shows it. */
export function showValue(value: Value, type: Type): string {
  switch (type.is) {
    case "enum":
      return type.words[value as number];
    case "entity":
      return keyOf(type.table, value as number);
    case "none":
      return "none";
    case "list":
      return (value as Value[]).map((item) => showValue(item, type.of)).join(", ");
    default:
      return String(value);
  }
}

const ITEMS_SHOWN = 12;

/** A value as an explanation shows it: briefly, with a text in quotes and a list in brackets. */
export function describeValue(value: Value, type: Type): string {
  if (type.is === "text") return quote(value as string);
  if (type.is !== "list") return showValue(value, type);
  const items = value as Value[];
  const shown = items
    .slice(0, ITEMS_SHOWN)
    .map((item) => (type.of.is === "list" ? "[...]" : describeValue(item, type.of)));
  const more = items.length > ITEMS_SHOWN ? `, and ${items.length - ITEMS_SHOWN} more` : "";
  return `[${shorten(shown.join(", "), 200)}${more}]`;
}

/** A value as JSON and the library give it. An entity is its key, and `none` is null. */
export type Plain = number | boolean | string | null | Plain[];

/** Past this many items, a list that stands in several places is one array, as copies of it have no bound. */
const MOST_COPIED = 1_000_000;
/** Notes of millions of short lists would fill the heap themselves. */
const MOST_NOTED = 100_000;

/** Gives a `toPlain` for several values that may share lists. */
export function plainMaker(): (value: Value, type: Type) => Plain {
  const made = new Map<Value, { readonly type: Type; readonly plain: Plain }>();
  let items = 0;
  const make = (value: Value, type: Type): Plain => {
    if (type.is !== "list" || typeof value !== "object") return toPlain(value, type);
    const known = made.get(value);
    if (known?.type === type) return known.plain;
    const before = items;
    items += value.length;
    const plain = value.map((item) => make(item, type.of));
    if (items > MOST_COPIED && (made.size < MOST_NOTED || items - before > 512)) made.set(value, { type, plain });
    return plain;
  };
  return make;
}

export function toPlain(value: Value, type: Type): Plain {
  if (type.is === "list") return plainMaker()(value as Value[], type);
  if (type.is === "none" || (type.is === "entity" && value === NO_ENTITY)) return null;
  if (type.is === "entity")
    return type.table.numbered && value === rowOf(type.table, Number(value)) ? value : showValue(value, type);
  return type.is === "enum" ? showValue(value, type) : value;
}
