/** Turns a change to a value into an edit of its file, where the value may be quoted, folded or in a CSV cell. */
import { commonEnds } from "./common-ends.js";
import { type Place, textAt, trimmed } from "./place.js";
import { fixedText, isPlain, placeOf, type Span } from "./source-text.js";
import { inQuotes } from "./yaml-quoting.js";

/** Text to put in a place, instead of what is there. */
export interface Replacement {
  readonly at: Place;
  readonly text: string;
}

function inCell(at: Span, replacement: string): Replacement | undefined {
  const { written } = at;
  const isQuoted = written.source.text[written.start - 1] === '"';
  const spelt = (text: string): string => text.replaceAll('"', '""');
  // A value that is only implied, such as a row's automatic number, has the place of something else.
  if (textAt(written).trim() !== (isQuoted ? spelt(written.text) : written.text)) return undefined;
  const text = fixedText({ at, replacement });
  return { at: trimmed(written), text: isQuoted ? spelt(text) : /[,;|"\t\n]/.test(text) ? `"${spelt(text)}"` : text };
}

/** Narrows a change to the words that differ, so that the other lines of a folded value stay as they are. */
function narrowed({ written, start, end }: Span, replacement: string): [Span, string] {
  const [old, fresh] = [written.text.slice(start, end), replacement].map((text) => text.split(/(?<=\s)(?=\S)/));
  // A word stays on each side, as blanks have no place of their own.
  const most = Math.min(old.length, fresh.length) - 1;
  const { head, tail } = commonEnds(most, (i) => old.at(i) === fresh.at(i));
  const [was, now] = [old, fresh].map((words) => words.slice(head, words.length - tail).join(""));
  const from = start + old.slice(0, head).join("").length;
  const blanks = was.slice(was.trimEnd().length);
  const kept = now.endsWith(blanks) ? blanks.length : 0;
  return [{ written, start: from, end: from + was.length - kept }, now.slice(0, now.length - kept)];
}

/** The edit that puts `replacement` in a span. It is undefined if the value is not written out in its file. */
export function retype(at: Span, replacement: string): Replacement | undefined {
  const { written } = at;
  const { style, partOf } = written;
  if (partOf) {
    const span = { ...partOf, start: partOf.start + at.start, end: partOf.start + at.end };
    return /[,;]/.test(replacement) ? undefined : retype(span, replacement);
  }
  if (style === "literal") return inCell(at, replacement);
  const all = fixedText({ at, replacement });
  if (style === "plain" && !isPlain(all, written)) return { at: written, text: inQuotes(all) };
  if (style === "plain" && at.end - at.start === written.text.length && !textAt(written).includes("\n"))
    return { at: written, text: all };
  const [span, text] = narrowed(at, replacement);
  const old = written.text.slice(span.start, span.end);
  if (text.includes("\n") || !/^[^ \t\n](.*[^ \t\n])?$/s.test(old))
    return { at: trimmed(written), text: inQuotes(all) };
  if (style === "double") return { at: placeOf(span), text: JSON.stringify(text).slice(1, -1) };
  return { at: placeOf(span), text: style === "single" ? text.replaceAll("'", "''") : text };
}
