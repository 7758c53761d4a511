/** Converts between values and text: reads a value from a row, a command or a roll, and shows one to a person. */

import { type Suggestion, suggestion } from "../problems/suggest.js";
import { fold, printable, quote, shorten } from "../problems/words.js";
import { readDice } from "../syntax/dice.js";
import { readBool, readInt, readNumber } from "../syntax/scalars.js";
import {
  emptyValue,
  entitiesOf,
  isKindOf,
  isList,
  isMap,
  type MapType,
  NO_ENTITY,
  rowOf,
  type ScalarType,
  sameValue,
  type Table,
  type Type,
  type Value,
} from "./types.js";

/** Reads a text as a value of a type. It gives nothing if the text spells no such value. */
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
    case "dice":
      return readDice(text);
    case "enum":
      return type.index.get(fold(text));
    case "entity": {
      const { table } = type;
      const entity = table.index.get(table.numbered ? String(readInt(text)) : fold(text));
      if (entity === undefined) return fold(text) === "none" ? NO_ENTITY : undefined;
      return isKindOf(table.kindOf[entity], type) ? entity : undefined;
    }
    case "none":
    case "nothing":
    case "list":
      return undefined;
  }
}

export function rowAt(table: Table, key: string): number | undefined {
  return table.index.get(fold(key));
}

/** Words the message for a key that `rowAt` did not find. */
export function noRow(table: Table, key: string): string {
  return `there is no ${table.numbered ? key : quote(key)} in ${table.name}`;
}

/** Suggests what to write in place of a text that `readValue` could not read. */
export function whatInstead(text: string, type: Type): Suggestion | undefined {
  const inDigits = (what: string): Suggestion => ({ words: `Write ${what}, with no separators, units or formulas.` });
  switch (type.is) {
    case "enum":
      return suggestion(text, type.words);
    case "bool":
      return { words: "Write true, false, yes or no." };
    case "entity": {
      const keys = entitiesOf(type).map((entity) => type.table.keys[entity]);
      const isRange = type.table.numbered && !type.parent && keys.length > 1;
      return isRange ? { words: `The numbers run from 1 to ${keys.length}.` } : suggestion(text, keys);
    }
    case "int":
      if (/^[-+]?\d+$/.test(text)) return { words: "Whole numbers must stay below 2^53." };
      return inDigits("a whole number in digits, such as 1200");
    case "number":
      return inDigits("a number with a point, such as 1200.5");
    case "dice":
      return { words: "Write dice such as 2d6+1, d20 or 1d8 + 1d4, or a whole number." };
    case "text":
    case "none":
    case "nothing":
    case "list":
      return undefined;
  }
}

/** Gives an entity's key, which is `Imp` for a row and `Imp#2` for its second copy. */
export function keyOf(table: Table, entity: number): string {
  const { keys } = table;
  return keys[entity] ?? `${keys[rowOf(table, entity)]}#${Math.floor(entity / keys.length)}`;
}

/** Spells a name as a transcript does, with control characters escaped. A save's commands may name it that way. */
export function transcribed(name: string): string {
  return printable(name).normalize("NFC");
}

/** Shows each entry of a map that is not empty, as in `wood 2`. An inner list or map is put in brackets by `show`. */
export function entryTexts(map: Value, { keys, of }: MapType, show: (value: Value, type: Type) => string): string[] {
  const empty = emptyValue(of);
  return (map as Value[]).flatMap((entry, i) => (sameValue(entry, empty) ? [] : `${keys.words[i]} ${show(entry, of)}`));
}

/** Shows an entry of a map, or a map in a list. Brackets keep its commas apart from those around it. */
function showInner(value: Value, type: Type): string {
  return type.is === "list" ? `(${showValue(value, type)})` : showValue(value, type);
}

/** Shows a value as a message does. A list is its items, joined by commas, and a map is as in `wood 2, ore 1`. */
export function showValue(value: Value, type: Type): string {
  switch (type.is) {
    case "enum":
      return type.words[value as number];
    case "entity":
      return keyOf(type.table, value as number);
    case "none":
      return "none";
    case "list":
      if (isMap(type)) return entryTexts(value, type, showInner).join(", ");
      return (value as Value[]).map((item) => (isMap(type.of) ? showInner : showValue)(item, type.of)).join(", ");
    case "int":
    case "number":
    case "bool":
    case "text":
    case "dice":
    case "nothing":
      return String(value);
  }
}

const ITEMS_SHOWN = 12;

/** Shows a value as an explanation does: briefly, with a text in quotes, a list in brackets and a map in braces. */
export function describeValue(value: Value, type: Type): string {
  if (type.is === "text") return quote(value as string);
  if (type.is !== "list") return showValue(value, type satisfies ScalarType);
  if (isMap(type)) return `{${shorten(entryTexts(value, type, describeValue).join(", "), 200)}}`;
  const items = value as Value[];
  const shown = items.slice(0, ITEMS_SHOWN).map((item) => (isList(type.of) ? "[...]" : describeValue(item, type.of)));
  const more = items.length > ITEMS_SHOWN ? `, and ${items.length - ITEMS_SHOWN} more` : "";
  return `[${shorten(shown.join(", "), 200)}${more}]`;
}

/** A value as JSON and the library give it. An entity is its key, `none` is null, and a map is an object. */
export type Plain = number | boolean | string | null | Plain[] | { [word: string]: Plain };

export function toPlain(value: Value, type: Type): Plain {
  switch (type.is) {
    case "int":
    case "number":
    case "bool":
    case "text":
    case "dice":
      return value;
    case "none":
    case "nothing":
      return null;
    case "enum":
      return showValue(value, type);
    case "entity":
      if (value === NO_ENTITY) return null;
      return type.table.numbered && value === rowOf(type.table, Number(value)) ? value : showValue(value, type);
    case "list": {
      const items = (value as Value[]).map((item) => toPlain(item, type.of));
      return isMap(type) ? Object.fromEntries(type.keys.words.map((word, i) => [word, items[i]])) : items;
    }
  }
}
