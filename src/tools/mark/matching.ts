/** What each value of `--match` takes to be the same text. */
import { fold, singleSpaced } from "../../engine/problems/words.js";

export interface Matching {
  /** Splits a line into the parts that are compared in turn: the line itself, or each of its numbers. */
  partsOf(line: string): string[];
  /** Two parts are the same if they have the same key. A part with an empty key does not count. */
  keyOf(part: string): string;
}

/** The sign in `-50` or `-$50`. A dash after a letter, a digit or another dash is no sign, as in `3-4` or `--1--`. */
const MINUS = /(?<![\p{L}\d-])[-−]\p{Sc}?/u;
const DIGITS = /(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?/;
const NUMBER = new RegExp(`(${MINUS.source})?(${DIGITS.source})`, "gu");

/** Letters make a word. So does a symbol such as ♠ or an emoji, as it may be a piece or a card. */
const WORD = /[\p{L}\p{M}]+|\p{So}/u;
const NUMBER_OR_WORD = new RegExp(`${NUMBER.source}|${WORD.source}|\\p{N}`, "gu");

/** Spells a match of NUMBER in one way, so that `1,000.0` is `1000`. Any other match stays as it is. */
function spelled([text, minus, digits]: RegExpMatchArray): string {
  return digits === undefined ? text : String(Number(digits.replaceAll(",", "")) * (minus ? -1 : 1));
}

/** An apostrophe does not split a word. U+FE0F only says to draw the symbol before it as an emoji. */
function wordsOf(line: string): string {
  const plain = fold(line).replace(/['’]|\ufe0f/g, "");
  return Array.from(plain.matchAll(NUMBER_OR_WORD), spelled).join(" ");
}

export const MATCHINGS: Readonly<Record<string, Matching>> = {
  lines: {
    partsOf: (line) => [line],
    keyOf: singleSpaced,
  },
  words: {
    partsOf: (line) => [line],
    keyOf: wordsOf,
  },
  numbers: {
    partsOf: (line) => Array.from(line.matchAll(NUMBER), spelled),
    keyOf: (number) => number,
  },
};
