/** Small functions for comparing names and for wording messages. */

const PLAIN_WORD = /^[!-~]*$/;

/** Trims a text, and makes each run of white space in it one space. */
export function singleSpaced(text: string): string {
  return text.trim().replace(/\s+/g, " ");
}

/**
 * Case folding. Names are compared in this form, which ignores letter case and spacing, and is the same in every
 * locale.
 */
export function fold(name: string): string {
  if (PLAIN_WORD.test(name)) return name.toLowerCase();
  return singleSpaced(name).toLowerCase().toUpperCase().toLowerCase().normalize("NFC");
}

/** The punctuation that word processors and phones put in place of a keyboard's own, and invisible characters. */
const TYPOGRAPHY: ReadonlyArray<readonly [RegExp, string]> = [
  [/[‘’‚‛ʼʻ′´`]/g, "'"],
  [/[“”„‟″«»]/g, '"'],
  [/[‐‑‒–—―−]|--/g, "-"],
  [/…/g, "..."],
  [/×/g, "x"],
  [/[\u00ad\u200b\u200e\u200f\u2060\ufeff]|\ufe0f/g, ""],
];

/** Like `fold`, but with punctuation as a keyboard types it: `Witch’s Hat` becomes `witch's hat`. */
export function foldPunctuation(name: string): string {
  if (!/[^ -~]|`|--/.test(name)) return fold(name);
  return fold(TYPOGRAPHY.reduce((text, [pattern, plain]) => text.replace(pattern, plain), name));
}

/** The name that matches a typed text under `foldPunctuation`. It is undefined if two names do. */
export function namedByPlainPunctuation(typed: string, names: readonly string[]): string | undefined {
  const wanted = foldPunctuation(typed);
  const found = new Set(names.filter((name) => foldPunctuation(name) === wanted));
  return found.size === 1 ? [...found][0] : undefined;
}

/** Orders texts by code point. `localeCompare` depends on the locale, and `<` compares UTF-16 units. */
export function byCodePoint(a: string, b: string): number {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}

/** The runs of letters, digits and _ in a text: all that could be names in it. */
export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [];
}

/** A path without its folders. */
export function fileName(path: string): string {
  return path.replace(/.*[\\/]/, "");
}

export function shorten(text: string, most = 80): string {
  return text.length > most ? `${text.slice(0, most - 3)}...` : text;
}

export function quote(text: string): string {
  return `'${shorten(text)}'`;
}

/** Joins words as in "a, b or c". */
export function series(words: readonly string[], last: "and" | "or"): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${last} ${words.at(-1)}`;
}

/** Writes 1234567 as "1,234,567". */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Puts "a" or "an" before a noun. Its sound decides, and not its first letter: a Unit, an Heir, an NPC. */
export function withArticle(noun: string): string {
  const isSpelledOut = /^([A-Z]|[B-DF-HJ-NP-TV-XZ]{2}[A-Z]*s?)(?![A-Za-z])/.test(noun);
  const soundsAsConsonant = /^(eu|ewe|once|one(?!rous|ir)|u[bfgklrstv][aeiou]|uni(?![dmn])|unanim)/i.test(noun);
  const soundsAsVowel = isSpelledOut
    ? /^[AEFHILMNORSX]/.test(noun)
    : /^([aeiou]|heir|hono|honest|hour)/i.test(noun.normalize("NFD")) && !soundsAsConsonant;
  return `${soundsAsVowel ? "an" : "a"} ${noun}`;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the purpose
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff\ud800-\udfff]/gu;

export function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Escapes the characters that would control a terminal or break XML, so that users' text stays text. */
export function printable(text: string): string {
  return text.replace(CONTROL, escapeCharacter);
}

/** Like `printable`, and it also escapes tabs and line breaks. */
export function oneLine(text: string): string {
  return printable(text).replace(/[\t\n\u2028\u2029]/g, escapeCharacter);
}
