/**
 * A value as YAML gives it is not what stands in the file: quotes are gone, and lines may be folded. This module maps
 * between the two, so that a problem inside a formula points at the right column.
 */
import { lineAt, lineWith, type Place, textAt } from "./place.js";
import { inQuotes } from "./yaml-quoting.js";

/** A value's text, and its place in the file. The place includes any quotes. */
export interface SourceText extends Place {
  readonly text: string;
  /** How YAML wrote it. `literal` is for text that is not YAML, such as a CSV cell or a flag. */
  readonly style: "plain" | "single" | "double" | "block" | "literal";
  /** Whether it is inside YAML's { } or [ ], where a comma or a bracket needs quotes. */
  readonly isInFlow?: boolean;
  /** An item of a list in one cell has the whole cell for its place. This is its part of that cell. */
  readonly partOf?: Span;
}

/** A part of a value, such as one name in a formula. The offsets count in `written.text`, and not in the file. */
export interface Span {
  /** The whole value that the span lies in. */
  readonly written: SourceText;
  readonly start: number;
  readonly end: number;
}

/** Text that comes from no file, such as a flag's value. The label stands where a file's name would. */
export function labelledText(label: string, typed: string): SourceText {
  const text = typed.normalize("NFC");
  return { source: { file: label, text, isLabelled: true }, start: 0, end: text.length, text, style: "literal" };
}

export function whole(written: SourceText): Span {
  return { written, start: 0, end: written.text.length };
}

export function spanText({ written, start, end }: Span): string {
  return written.text
    .slice(start, end)
    .trim()
    .replace(/\s*\n\s*/g, " ");
}

const BLANK = /[ \t\n\r]/;
const UNITS = {
  single: /''|[^ \t\n]/g,
  double: /\\(?:x..|u....|U........|[\s\S])|[^ \t\n]/g,
  other: /[^ \t\n]/g,
};

/** The range in the file of each character that is not blank. Quoting and folding keep those, in order. */
function characterRanges(written: SourceText): Array<readonly [number, number]> {
  const { style, source, end } = written;
  const quoted = style === "single" || style === "double";
  const from = style === "block" ? lineAt(written).end : written.start + (quoted ? 1 : 0);
  const ranges: Array<readonly [number, number]> = [];
  for (const { 0: unit, index } of source.text.slice(from, end).matchAll(UNITS[quoted ? style : "other"])) {
    if (/^\\[ntr \t\n]/.test(unit)) continue;
    const range = [from + index, from + index + unit.length] as const;
    ranges.push(range);
    if (/^\\U(?!0000)/.test(unit)) ranges.push(range);
  }
  return ranges;
}

/** The place of a span in its file, however the value was quoted or folded. */
export function placeOf({ written, start, end }: Span): Place {
  const { source, text } = written;
  if (textAt(written) === text) return { source, start: written.start + start, end: written.start + end };
  const countBefore = (index: number): number => text.slice(0, index).split(BLANK).join("").length;
  const ranges = characterRanges(written);
  const from = ranges[countBefore(start)]?.[0] ?? ranges.at(-1)?.[1] ?? written.start;
  return { source, start: from, end: Math.max(from, ranges[countBefore(end) - 1]?.[1] ?? from) };
}

/** Whether YAML would read `text` unchanged if it stood without quotes in the place of the given value. */
export function isPlain(text: string, { isInFlow }: SourceText): boolean {
  const hasMeaning = /^(null|Null|NULL|~|<<|)$|^[\s'"[\]{},#&*!|>%@`]|^[-?:](\s|$)|:(\s|$)|\s(#|$)|\n/;
  return !hasMeaning.test(text) && !(isInFlow && /[,[\]{}]/.test(text));
}

/** A hint that shows a line as it should be written. A very long line is left out. */
export function writeIt(line: string, advice = "Write it like this:"): string {
  return line.length > 400 ? advice.replace(/:$/, ".") : `${advice}\n  ${line}`;
}

/** Advice to put something else in place of part of a text. */
export interface Rewrite {
  readonly at: Span;
  readonly replacement: string;
  readonly advice?: string;
}

export function rewrite(at: Span, replacement: string, advice?: string): Rewrite {
  return { at, replacement, advice };
}

/** The whole value as it would be after the rewrite. */
export function fixedText({ at: { written, start, end }, replacement }: Rewrite): string {
  return written.text.slice(0, start) + replacement + written.text.slice(end);
}

export function showFix(fix: Rewrite): string {
  const { written } = fix.at;
  const text = fixedText(fix).trim();
  if (written.style === "block" || written.style === "literal") return writeIt(text, fix.advice);
  const bare = written.style === "plain" && isPlain(text, written);
  return writeIt(lineWith(written, bare ? text : inQuotes(text)), fix.advice);
}

/** An unquoted text together with the comment after it: YAML ends a text at " #", which its author may not know. */
export function withComment(written: SourceText): (Place & { readonly comment: string }) | undefined {
  if (written.style !== "plain") return undefined;
  const { source, start, end } = written;
  const after = /[ \t]+(#.*)/y;
  after.lastIndex = end;
  const comment = after.exec(source.text)?.[1];
  return comment === undefined ? undefined : { source, start, end: after.lastIndex, comment };
}
