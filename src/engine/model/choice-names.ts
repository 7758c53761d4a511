/**
 * How an argument's choices are spelled in a command. No two values share a name, so a move that is written out always
 * reads back as the same move.
 */

import { escapeCharacter, fold, namedByPlainPunctuation, printable } from "../problems/words.js";
import { isMap, type ListType, rowOf, type ScalarType, type Type, type Value } from "./types.js";
import { entryTexts, readValue, showValue, transcribed } from "./values.js";

/** These are escaped in a name: line breaks, and a backslash that would be mistaken for the start of an escape. */
const ESCAPED = /[\n\r\u2028\u2029]|\\(?=u[\da-f]{4})/g;

/** Escapes the double quotes in a name that holds both kinds of quote, so that it can be put in quotes. */
export function escapeQuotes(name: string): string {
  return name.replaceAll('"', escapeCharacter);
}

function itemName(item: Value, type: Type): string {
  if (type.is === "list") return `[${listName(item, type)}]`;
  const name = showValue(item, type satisfies ScalarType);
  return /[,[\]]|^["\s]|\s$|^$/.test(name) ? JSON.stringify(name) : name;
}

function listName(list: Value, type: ListType): string {
  if (isMap(type)) return entryTexts(list, type, itemName).join(", ") || "none";
  return (list as Value[]).map((item) => itemName(item, type.of)).join(", ");
}

export function choiceName(value: Value, type: Type): string {
  const shown = type.is === "list" ? listName(value, type) : showValue(value, type);
  const name = printable(shown.replace(ESCAPED, escapeCharacter));
  // A typed line is normalised to NFC. A name that this would change is written with escapes, which it leaves alone.
  return name === name.normalize("NFC") ? name : name.replace(/[^ -~]/g, escapeCharacter);
}

/**
 * Finds the index of the value that a text names, or -1. A row's name, such as `Imp`, also names the first copy of that
 * row among the values. If no name matches exactly, a plain ' or - also matches a name's ’ or –.
 */
export function indexOfNamed(text: string, values: readonly Value[], type: Type): number {
  const index = indexOfSpelt(text, values, type);
  if (index >= 0) return index;
  const rows = type.is === "entity" ? values.map((value) => rowOf(type.table, Number(value))) : [];
  const names = [...values, ...rows].map((value) => choiceName(value, type));
  const meant = namedByPlainPunctuation(text, names);
  return meant === undefined ? -1 : indexOfSpelt(meant, values, type);
}

function indexOfSpelt(text: string, values: readonly Value[], type: Type): number {
  const loosely = (name: string): string => fold(transcribed(name)).replace(/ ?, ?/g, ",");
  const name = text.replaceAll(escapeCharacter('"'), '"');
  const [read, wanted] = [readValue(text, type), loosely(name)];
  const tests: Array<(value: Value) => boolean> = [
    (value) => choiceName(value, type) === name,
    (value) => showValue(value, type) === text,
    (value) => value === read,
    (value) => loosely(choiceName(value, type)) === wanted,
    (value) => loosely(showValue(value, type)) === wanted,
    (value) => type.is === "entity" && rowOf(type.table, Number(value)) === read,
  ];
  return tests.reduce((found, test) => (found >= 0 ? found : values.findIndex(test)), -1);
}
