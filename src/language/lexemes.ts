/**
 * Splits a formula or a message into tokens, even if it is unfinished or has characters that the parser would refuse.
 */
import { Problems } from "../engine/problems/problems.js";
import type { SourceText } from "../engine/problems/source-text.js";
import { KEYWORDS, tokenAt } from "../engine/syntax/tokens.js";

export type TokenKind = "name" | "field" | "call" | "keyword" | "number" | "string" | "operator" | "brace";

export interface Lexeme {
  readonly kind: TokenKind;
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

/**
 * For each opening quote, matches the prose up to the closing quote or the next insert. A message has no opening quote.
 */
const WORDS: Readonly<Record<string, RegExp>> = {
  "": /(?:\{\{|[^{])*/y,
  "'": /(?:\\.|[^'])*/y,
  '"': /(?:\\.|[^"])*/y,
  "f'": /(?:\\[\\'"]|\{\{|[^'{])*/y,
  'f"': /(?:\\[\\'"]|\{\{|[^"{])*/y,
};

/**
 * Gives the tokens, and the brackets and quotes that would close all that is still open. The prose of a message is not
 * a token.
 */
export function lex(written: SourceText, isMessage: boolean): { lexemes: Lexeme[]; closers: string } {
  const { text } = written;
  const lexemes: Lexeme[] = [];
  const open = isMessage ? [""] : [];
  const ignored = new Problems();
  let at = 0;
  const add = (kind: TokenKind, start: number, end: number): void => {
    if (end > start) lexemes.push({ kind, text: text.slice(start, end), start, end });
    at = end;
  };
  const readWords = (start: number, opener: string): void => {
    const words = WORDS[opener];
    words.lastIndex = at;
    at += words.exec(text)?.[0].length ?? 0;
    const isClosed = at < text.length && text[at] !== "{";
    if (opener) add("string", start, isClosed ? at + 1 : at);
    if (isClosed) open.pop();
    else if (at < text.length) {
      open.push("{");
      add("brace", at, at + 1);
    }
  };

  while (at < text.length) {
    const top = open.at(-1);
    if (top !== undefined && top in WORDS) {
      readWords(at, top);
      continue;
    }
    const token = ignored.attempt(() => tokenAt(written, at));
    if (token?.is === "end") break;
    if (!token) {
      at++;
      continue;
    }
    const { is, start, end } = token;
    if (is === "quote") {
      open.push(token.text);
      at = end;
      readWords(start, token.text);
    } else if (is === "name") {
      add(text[end] === "(" ? "call" : lexemes.at(-1)?.text === "." ? "field" : "name", start, end);
    } else if (is === "number" || KEYWORDS.has(token.text)) add(is === "number" ? is : "keyword", start, end);
    else if (token.text === "}" && open.includes("{")) {
      open.length = open.lastIndexOf("{");
      add("brace", start, end);
    } else if (token.text === ":" && top === "{") {
      const brace = text.indexOf("}", end);
      add("string", start, brace < 0 ? text.length : brace);
    } else {
      if (token.text === "(" || token.text === "[") open.push(token.text);
      else if (token.text === CLOSERS[top ?? ""]) open.pop();
      add("operator", start, end);
    }
  }
  const closers = open.map((opener) => CLOSERS[opener] ?? opener.slice(-1));
  return { lexemes, closers: closers.reverse().join("") };
}
