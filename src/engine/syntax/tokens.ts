/** The lexer for formulas. The parser asks it for one token at a time, because a message mixes formulas with prose. */
import type { SourceText, Span } from "../problems/source-text.js";
import { rejectCharacter } from "./error-hints.js";

export interface Token extends Span {
  /** A `quote` is the opening of a text, with its `f` if it has one: the parser reads the rest. */
  readonly is: "number" | "name" | "symbol" | "quote" | "end";
  readonly text: string;
}

export const KEYWORDS: ReadonlySet<string> = new Set(
  "and or not in is if else for true false none True False None".split(" "),
);

const BLANKS = /[ \t\n\r]*/y;
const ASCII_NAME = /[A-Za-z_]\w*(?![\w\u0080-\uffff])/y;
const ANY_NAME = /[\p{L}_][\p{L}\p{M}\p{N}_]*/uy;
const PATTERNS: ReadonlyArray<readonly [Token["is"], RegExp]> = [
  ["quote", /f?['"]/y],
  ["name", ASCII_NAME],
  ["number", /(?:\d+(?:_\d+)*(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?/y],
  ["symbol", /===|!==|\/\/=|\*\*|\/\/|&&|\|\||<>|=>|=<|[-+*/%<>=!]=|[-+*/%<>=()[\]{},.:!?&|^;]/y],
  ["name", ANY_NAME],
];

function matchAt(pattern: RegExp, text: string, start: number): string | undefined {
  pattern.lastIndex = start;
  return pattern.exec(text)?.[0];
}

/** Whether a formula could read this as one name. */
export function isName(text: string): boolean {
  return (matchAt(ASCII_NAME, text, 0) ?? matchAt(ANY_NAME, text, 0)) === text;
}

/** The first token at or after an offset. */
export function tokenAt(written: SourceText, offset: number): Token {
  const start = offset + (matchAt(BLANKS, written.text, offset)?.length ?? 0);
  if (start >= written.text.length) return { is: "end", text: "", written, start: offset, end: offset };
  for (const [is, pattern] of PATTERNS) {
    const text = matchAt(pattern, written.text, start);
    if (text === undefined) continue;
    return { is: KEYWORDS.has(text) ? "symbol" : is, text, written, start, end: start + text.length };
  }
  return rejectCharacter(written, start);
}
