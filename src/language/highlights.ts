/** Finds the tokens of a file's formulas, for syntax highlighting. */
import { placeOf, type SourceText } from "../engine/problems/source-text.js";
import { type Lexeme, lex, type TokenKind } from "./lexemes.js";
import type { OpenFile } from "./open-file.js";
import { grammarAt } from "./shapes.js";

export interface Highlight {
  from: number;
  to: number;
  kind: TokenKind;
}

/**
 * Places tokens in the file. `placeOf` reads the whole text, so it is called only after a fold or an escape has moved
 * them.
 */
function placed(written: SourceText, lexemes: readonly Lexeme[]): Highlight[] {
  let inText = 0;
  let inFile = written.style === "plain" ? written.start : written.style === "block" ? -1 : written.start + 1;
  return lexemes.map(({ kind, start, end }) => {
    const isInStep = inFile >= 0 && written.source.text.startsWith(written.text.slice(inText, end), inFile);
    const shift = inFile - inText;
    const isPlain = isInStep && kind !== "string";
    const place = isPlain ? { start: start + shift, end: end + shift } : placeOf({ written, start, end });
    [inText, inFile] = [end, place.end];
    return { from: place.start, to: place.end, kind };
  });
}

export function highlightsIn({ document, role }: OpenFile): Highlight[] {
  const all = document.leaves.flatMap(({ scalar, keyPath, isKey }) => {
    const grammar = isKey ? undefined : grammarAt(role, keyPath);
    return grammar ? placed(scalar, lex(scalar, grammar === "message").lexemes) : [];
  });
  // What the parser recovers from a broken file may overlap.
  let reached = 0;
  return all.filter(({ from, to }) => {
    if (from < reached || to <= from) return false;
    reached = to;
    return true;
  });
}
