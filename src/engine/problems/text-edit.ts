import type { Position } from "./place.js";

type Point = Omit<Position, "file">;

/** A change to a file's text. */
export interface TextEdit {
  /** The text of a button that makes the edit, such as "Put it in quotes". */
  readonly label: string;
  readonly from: Point;
  /** The point just after the text that is replaced. */
  readonly to: Point;
  readonly text: string;
}

/** Applies an edit to a file's text as it was saved, and keeps its byte order mark and its line ends. */
export function applyEdit(text: string, edit: TextEdit): string {
  const [bom = ""] = /^\ufeff+/.exec(text) ?? [];
  // The even items are lines, and the odd ones are their line ends.
  const parts = text.slice(bom.length).split(/(\r\n?|\n)/);
  const [first, last] = [edit.from, edit.to].map(({ line }) => 2 * (line - 1));
  // Columns count the characters of a line as it is read, with its accents composed.
  const characters = (index: number): string[] => [...(parts[index] ?? "").normalize("NFC")];
  return [
    bom,
    ...parts.slice(0, first),
    ...characters(first).slice(0, edit.from.column - 1),
    edit.text.replaceAll("\n", parts[1] ?? "\n"),
    ...characters(last).slice(edit.to.column - 1),
    ...parts.slice(last + 1),
  ].join("");
}
