/**
 * Handles the ways in which one text can be saved: with or without a byte order mark (BOM), with any line ends, and
 * with accents composed or not.
 */
import { commonEnds } from "../problems/common-ends.js";

/** Drops the BOM, makes line ends LF and composes accents, so that a file means the same however it was saved. */
export function normalizeText(saved: string): string {
  return saved
    .replace(/^\ufeff+/, "")
    .replace(/\r\n?/g, "\n")
    .normalize("NFC");
}

function linesWithEnds(text: string): string[] {
  return text.split(/(?<=\n|\r(?!\n))/);
}

/**
 * Gives a changed, normalised text the style of the file that it came from. The lines before and after the change are
 * taken from `saved` as they stand, so that a diff shows only the change.
 */
export function inStyleOf(saved: string, text: string): string {
  const bom = /^\ufeff*/.exec(saved)?.[0] ?? "";
  const before = linesWithEnds(saved.slice(bom.length));
  const after = linesWithEnds(text);
  const isKept = (i: number): boolean => before.at(i)?.replace(/\r\n?/, "\n").normalize("NFC") === after.at(i);
  const { head, tail } = commonEnds(Math.min(before.length, after.length), isKept);
  const lineEnd = /\r\n?|\n/.exec(saved)?.[0] ?? "\n";
  const changed = after.slice(head, after.length - tail).map((line) => line.replace("\n", lineEnd));
  return [bom, ...before.slice(0, head), ...changed, ...before.slice(before.length - tail)].join("");
}
