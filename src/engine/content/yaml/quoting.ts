/** Any text as one YAML value. */
import { escapeCharacter, printable } from "../../problems/words.js";

/** Spells out what a file should not hold raw. Such characters must stand inside double quotes. */
export function escapedForYaml(text: string): string {
  return printable(text).replace(/[\ufeff\u2028\u2029]/g, escapeCharacter);
}

/** A text as an item inside [ ] or { }, in quotes unless it is plainly safe. */
export function flowItem(text: string): string {
  const safe = /^[\p{L}\p{N}_./][\p{L}\p{N}_./()%+=*' -]*$/u.test(text) && !/^null$| $/i.test(text);
  return safe ? text : escapedForYaml(JSON.stringify(text));
}
