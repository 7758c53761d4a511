/** Reads quoted texts and messages, which may insert formulas between braces. */
import { retyping } from "../problems/advice.js";
import { LIMITS } from "../problems/limits.js";
import { rewrite, type SourceText, type Span } from "../problems/source-text.js";
import { grouped, quote } from "../problems/words.js";
import { rejectIfCut } from "./error-hints.js";
import { type Format, type Insert, reject, type Syntax } from "./syntax.js";

/** Reads the formula that starts at an offset, and gives the offset of the `:` or `}` after it. */
export type ReadInsert = (start: number) => { readonly value: Syntax; readonly stop: number };

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", "\\": "\\", "'": "'", '"': '"' };
const MOST_DECIMALS = 50;

function readFormat(at: Span): Format {
  const text = at.written.text.slice(at.start, at.end);
  const parts = /^([<>^])?([1-9]\d*)?(?:\.(\d+)f)?$/.exec(text);
  if (!parts) {
    const hint = "A format is an alignment (<, > or ^), a width and decimals, each optional: {x:>8} or {x:8.2f}.";
    reject("formula-syntax", at, `${quote(text)} is not a format`, hint);
  }
  const width = Number(parts[2] ?? 0);
  const decimals = parts[3] === undefined ? undefined : Number(parts[3]);
  if (width > LIMITS.length) reject("limit", at, `this width is over the limit of ${grouped(LIMITS.length)}`);
  if ((decimals ?? 0) > MOST_DECIMALS) reject("limit", at, `a format can show at most ${MOST_DECIMALS} decimals`);
  return { align: parts[1], width, decimals };
}

/**
 * Reads from `start` to the closing quote, or to the end for a message, which has none.
 * Braces insert formulas only if there is a `readInsert`.
 */
export function readPieces(
  written: SourceText,
  start: number,
  closer: string | undefined,
  readInsert: ReadInsert | undefined,
): { pieces: Array<string | Insert>; end: number } {
  const { text } = written;
  const pieces: Array<string | Insert> = [];
  const one = (index: number): Span => ({ written, start: index, end: index + 1 });
  let words = "";
  let i = start;
  for (; i < text.length && text[i] !== closer; i++) {
    const character = text[i];
    if (closer && character === "\\" && text[i + 1] in ESCAPES) words += ESCAPES[text[++i]];
    else if (!readInsert || (character !== "{" && character !== "}")) words += character;
    else if (text[i + 1] === character) words += text[i++];
    else if (character === "}")
      reject("formula-syntax", one(i), "this '}' closes nothing", retyping(one(i), "}}", "To show one, write }}."));
    else {
      if (!text.includes("}", i)) {
        reject("formula-syntax", one(i), "this '{' is never closed", "Close it with }, or write {{ to show one.");
      }
      const suffix = /^[^{}]*?(![rsa]|=)(?=[:}])/.exec(text.slice(i + 1, i + 200));
      if (suffix && !/['"]/.test(suffix[0])) {
        const at = { written, start: i + 1 + suffix[0].length - suffix[1].length, end: i + 1 + suffix[0].length };
        reject("formula-syntax", at, `braces cannot end with '${suffix[1]}'`, rewrite(at, ""));
      }
      const { value, stop } = readInsert(i + 1);
      i = text.indexOf("}", stop);
      if (i < 0) reject("formula-syntax", one(stop), "this format is never closed", "Close it with }.");
      pieces.push(words, { value, format: i > stop ? readFormat({ written, start: stop + 1, end: i }) : undefined });
      words = "";
    }
  }
  if (closer && i >= text.length) {
    rejectIfCut(written);
    reject("formula-syntax", one(start - 1), "this quote is never closed", `End the text with ${closer}.`);
  }
  return { pieces: [...pieces, words].filter((piece) => piece !== ""), end: closer ? i + 1 : i };
}
