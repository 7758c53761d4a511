/** How a file was saved, apart from what it says. */
import { commonEnds } from "../problems/common-ends.js";

/** One spelling for line ends and accents, so that a file means the same however it was saved. */
export function normalizeText(saved: string): string {
  return saved
    .replace(/^\ufeff+/, "")
    .replace(/\r\n?/g, "\n")
    .normalize("NFC");
}

/** Lines, each with its end. */
function linesWithEnds(text: string): string[] {
  return text.split(/(?<=\n|\r(?!\n))/);
}

/**
 * A changed text, as the editor of the old file would save it. Reading evens out the BOM, line ends and accents, so
 * the lines before and after the change are taken from the old file as they stand.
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
