/** A line and a character in it, both from 1, as in a Position. */
interface Point {
  readonly line: number;
  readonly column: number;
}

/** A change to a file's text. */
export interface TextEdit {
  /** For a button: "Change to 'x'", or "Put it in quotes". */
  readonly label: string;
  readonly from: Point;
  /** Just past the end. */
  readonly to: Point;
  readonly text: string;
}

/** The text may be as it was saved: its BOM and its line ends are kept. */
export function applyEdit(text: string, edit: TextEdit): string {
  const [mark = ""] = /^\ufeff+/.exec(text) ?? [];
  // Lines and their ends, in turn.
  const parts = text.slice(mark.length).split(/(\r\n?|\n)/);
  const [first, last] = [edit.from, edit.to].map(({ line }) => 2 * (line - 1));
  // Columns count the characters of a line as it is read, with its accents composed.
  const characters = (index: number): string[] => [...(parts[index] ?? "").normalize("NFC")];
  return [
    mark,
    ...parts.slice(0, first),
    ...characters(first).slice(0, edit.from.column - 1),
    edit.text.replaceAll("\n", parts[1] ?? "\n"),
    ...characters(last).slice(edit.to.column - 1),
    ...parts.slice(last + 1),
  ].join("");
}
