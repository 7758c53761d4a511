/** Writes any text as one YAML value. It is in this layer because hints show YAML. */
import { escapeCharacter, printable } from "./words.js";

/** Escapes the characters that a file should not hold raw. The result is only valid inside double quotes. */
export function escapedForYaml(text: string): string {
  return printable(text).replace(/[\ufeff\u2028\u2029]/g, escapeCharacter);
}

export function doubleQuoted(text: string): string {
  return escapedForYaml(JSON.stringify(text));
}

/** Quotes a text for a hint. It takes single quotes where those spare the reader backslashes: `'say "hi"'`. */
export function inQuotes(text: string): string {
  return /["\\]/.test(text) && !/['\n]/.test(text) ? `'${text}'` : JSON.stringify(text);
}

/** Leaves a name or a path bare if that is safe anywhere, even inside [ ] or { }, and quotes any other text. */
export function quoteIfNeeded(text: string): string {
  const isSafe = /^[\p{L}\p{N}_./][\p{L}\p{N}_./()%+=*' -]*$/u.test(text) && !/^null$| $/i.test(text);
  return isSafe ? text : doubleQuoted(text);
}
