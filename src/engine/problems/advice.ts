/** Hints that name one change to a file. The words and the edit are made together, so that they agree. */
import { lineAt, lineWith, type Place, positionOf, textAt, trimmed } from "./place.js";
import { type Replacement, retype } from "./retype.js";
import { type Rewrite, type SourceText, type Span, showFix, spanText, whole, writeIt } from "./source-text.js";
import { question, type Suggestion, suggestion } from "./suggest.js";
import type { TextEdit } from "./text-edit.js";
import { printable, quote, shorten, singleSpaced } from "./words.js";
import { inQuotes } from "./yaml-quoting.js";

export interface Edit extends Replacement {
  readonly label: string;
}

export interface Advice {
  readonly words: string;
  readonly edit?: Edit;
}

export type Hint = string | Advice;

export function asAdvice(hint: Hint): Advice {
  return typeof hint === "string" ? { words: hint } : hint;
}

/** Adds words to the end of a hint, and keeps its edit. */
export function followedBy(hint: Hint, more: string): Advice {
  const { words, edit } = asAdvice(hint);
  return { words: words + more, edit };
}

function labelFor(old: string, text: string): string {
  const shown = printable(shorten(singleSpaced(text || old), 40));
  return `${text ? "Change to" : "Delete"} ${/^(['"]).*\1$/.test(shown) ? shown : `'${shown}'`}`;
}

/** Advice to put `text`, exactly as it is, in a place of a file. */
export function replacing(at: Place, text: string, words: string, label = labelFor(textAt(at), text)): Advice {
  return { words, edit: { at, text, label } };
}

/** Advice to change a value or a part of one, with whatever quotes and escapes that needs where it is written. */
export function retyping(at: Span | SourceText, text: string, words: string): Advice {
  const span = "written" in at ? at : whole(at);
  const replacement = retype(span, text);
  return { words, edit: replacement && { ...replacement, label: labelFor(spanText(span), text) } };
}

/** Advice to delete the lines of a place. Inside { } or [ ] there is no edit, as those lines may hold other values. */
export function deletingLines(at: Place & Pick<SourceText, "isInFlow">, words: string): Hint {
  if (at.isInFlow) return words;
  const end = Math.min(lineAt({ ...at, start: trimmed(at).end }).end + 1, at.source.text.length);
  return replacing({ ...lineAt(at), end }, "", words, "Delete the line");
}

/** Asks "Did you mean 'x'?", with the edit that changes the name. */
export function didYouMean(at: Span | SourceText, meant: string): Advice {
  return retyping(at, meant, question(meant));
}

/** The hint for a mod's new entry that was probably meant to change the entry called `meant`. */
export function didYouMeanToChange(key: SourceText, meant: string): Advice {
  return retyping(key, meant, `Did you mean to change ${quote(meant)}?`);
}

export function adviceToRewrite(rewrite: Rewrite): Advice {
  return retyping(rewrite.at, rewrite.replacement, showFix(rewrite));
}

export const QUOTE_IT = "Put it in quotes";

/** Advice to put a place in quotes. */
export function quoteIt(at: Place, advice = `${QUOTE_IT}:`): Advice {
  const text = inQuotes(textAt(trimmed(at)).replace(/\s*\n\s*/g, " "));
  return replacing(trimmed(at), text, writeIt(lineWith(at, text), advice), QUOTE_IT);
}

/** Turns a suggestion into a hint, with an edit if it names one candidate. */
export function suggestedAt(at: Span | SourceText, found: Suggestion | undefined): Hint | undefined {
  return found?.meant === undefined ? found?.words : retyping(at, found.meant, found.words);
}

/** Like `suggest`, for a name in a file, so the hint has an edit. */
export function suggestFor(at: Span | SourceText, candidates: Iterable<string>): Hint | undefined {
  return suggestedAt(at, suggestion("written" in at ? spanText(at) : at.text, candidates));
}

/** Gives an edit its lines and columns. It is undefined unless the edit changes the file that its problem is in. */
export function textEditOf({ at, text, label }: Edit, { source }: Place): TextEdit | undefined {
  if (source.isLabelled || source.rowStarts || at.source.file !== source.file || text === textAt(at)) return undefined;
  const [from, to] = [at.start, at.end].map((start) => {
    const { line, column } = positionOf({ ...at, start });
    return { line, column };
  });
  return { label, from, to, text };
}
