import { lineAt, lineWith, type Place, textAt } from "./place.js";
import { inQuotes } from "./yaml-quoting.js";

/** A piece of text and where it was written, quotes and line folds included. */
export interface SourceText extends Place {
  readonly text: string;
  readonly style: "plain" | "single" | "double" | "block" | "literal";
  /** Set inside YAML's { } or [ ], where a comma or a bracket needs quotes. */
  readonly isInFlow?: boolean;
  /** For an item of a list in one cell, which has the whole cell for its place. */
  readonly partOf?: Span;
}

/** A stretch of a written text, such as one name in a formula. */
export interface Span {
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

/** Where each character that is not blank was written. Quoting and folding keep those, in order. */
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

/** The place in the file of a stretch of text, however the text was quoted or folded. */
export function placeOf({ written, start, end }: Span): Place {
  const { source, text } = written;
  if (textAt(written) === text) return { source, start: written.start + start, end: written.start + end };
  const countBefore = (index: number): number => text.slice(0, index).split(BLANK).join("").length;
  const ranges = characterRanges(written);
  const from = ranges[countBefore(start)]?.[0] ?? ranges.at(-1)?.[1] ?? written.start;
  return { source, start: from, end: Math.max(from, ranges[countBefore(end) - 1]?.[1] ?? from) };
}

/** Whether YAML reads this as it stands, with no quotes, where the other is written. */
export function isPlain(text: string, { isInFlow }: SourceText): boolean {
  const hasMeaning = /^(null|Null|NULL|~|<<|)$|^[\s'"[\]{},#&*!|>%@`]|^[-?:](\s|$)|:(\s|$)|\s(#|$)|\n/;
  return !hasMeaning.test(text) && !(isInFlow && /[,[\]{}]/.test(text));
}

/** The advice that shows a line as it should be written. */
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

/** The whole text as it would be with the fix. */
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
