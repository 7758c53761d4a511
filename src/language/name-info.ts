/** Finds what the name at a place in a file means, for hovers and for going to a definition. */
import type { Place } from "../engine/problems/place.js";
import { placeOf, type SourceText, type Span } from "../engine/problems/source-text.js";
import { fold } from "../engine/problems/words.js";
import { choicesAt } from "./choices.js";
import type { OpenFile } from "./open-file.js";
import { grammarAt } from "./shapes.js";
import type { Term } from "./terms.js";

export interface NameInfo extends Pick<Term, "name" | "what" | "type" | "about" | "subject"> {
  from: number;
  to: number;
  definition?: { file: string; from: number; to: number };
}

const WORD_CHARACTER = /[\p{L}\p{N}_]/u;

/** Converts an offset in a file to one in a value's text, however that is quoted or folded. */
export function indexAt(written: SourceText, offset: number): number {
  let [low, high] = [0, written.text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (placeOf({ written, start: 0, end: middle + 1 }).end > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * The place of a definition. If it is in a formula that was completed or cut for its check, the real formula is used.
 */
function definedAt(span: Span, asWritten: SourceText): Place {
  const isSame = span.written.source === asWritten.source && span.written.start === asWritten.start;
  return placeOf(isSame && span.written.end === asWritten.end ? { ...span, written: asWritten } : span);
}

/** Describes the name that has a character at `offset`. */
export function nameIn(file: OpenFile, offset: number): NameInfo | undefined {
  const leaf = file.document.leaves.find(({ scalar }) => scalar.start <= offset && offset < scalar.end);
  if (!leaf) return undefined;
  const { scalar: written, keyPath, isKey } = leaf;
  const index = indexAt(written, offset);
  const { start = 0, terms = [] } = choicesAt(file, leaf, index) ?? {};
  const isFormula = !isKey && grammarAt(file.role, keyPath) !== undefined;
  const [term] = terms
    .filter(({ name, kind }) => {
      const end = start + name.length;
      const text = written.text.slice(start, end);
      const isExact = kind === "key" || (isFormula && !["word", "row", "kind"].includes(kind));
      const isWhole = index < end && !WORD_CHARACTER.test(written.text[end] ?? "");
      return kind !== "keyword" && isWhole && (isExact ? text === name : fold(text) === fold(name));
    })
    .sort((a, b) => b.name.length - a.name.length);
  if (!term) return undefined;
  const at = placeOf({ written, start, end: start + term.name.length });
  return offset < at.start || offset >= at.end ? undefined : infoOf(term, at, written);
}

/** Describes a term that stands at a place within `written`. */
export function infoOf(term: Term, at: Place, written: SourceText): NameInfo {
  const { name, what, about, subject } = term;
  // A hover puts the name before the type, so a signature must not repeat it.
  const type = term.type?.startsWith(`${name}(`) ? term.type.slice(name.length) : term.type;
  const place = term.definition && definedAt(term.definition, written);
  const definition = place && { file: place.source.file, from: place.start, to: place.end };
  return { from: at.start, to: at.end, name, what, type, about, subject, definition };
}
