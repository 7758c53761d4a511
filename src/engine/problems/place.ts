/** Places in files. They are kept as offsets, and turned into lines and columns only to be shown. */
import { memoize } from "./memoize.js";

/**
 * A file's text, with no byte order mark and with LF line ends. Text from a flag has a label, such as `--set`, as its
 * `file`.
 */
export interface Source {
  readonly file: string;
  readonly text: string;
  /** Whether `file` is a label, in which case there is no file to edit. */
  readonly isLabelled?: boolean;
  /** A workbook's sheet, written as CSV, has the offset of each row. Its lines and columns are those of its cells. */
  readonly rowStarts?: readonly number[];
}

/** A range of a source's text, from `start` to just before `end`. */
export interface Place {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

/** A place as people count it, with lines and characters from 1. */
export interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

const startsOf = memoize(({ text }: Source): number[] => {
  const starts = [0];
  for (let i = text.indexOf("\n"); i >= 0; i = text.indexOf("\n", i + 1)) starts.push(i + 1);
  return starts;
}, new WeakMap());

/** The whole line on which a place starts. */
export function lineAt({ source, start }: Place): Place & { readonly number: number } {
  const starts = source.rowStarts ?? startsOf(source);
  let low = 0;
  let high = starts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (starts[middle] <= start) low = middle;
    else high = middle - 1;
  }
  return { source, start: starts[low], end: (starts[low + 1] ?? source.text.length + 1) - 1, number: low + 1 };
}

export function positionOf(place: Place): Position {
  const line = lineAt(place);
  const before = place.source.text.slice(line.start, place.start);
  const passed = place.source.rowStarts
    ? before.replace(/"[^"]*("|$)|[^,]/g, "").length
    : before.length - (before.match(/[\udc00-\udfff]/g)?.length ?? 0);
  return { file: place.source.file, line: line.number, column: passed + 1 };
}

/** Gives `C7` for row 7 and column 3. */
export function cellName(row: number, column: number): string {
  let letters = "";
  for (let rest = column; rest > 0; rest = Math.floor((rest - 1) / 26))
    letters = String.fromCharCode(65 + ((rest - 1) % 26)) + letters;
  return letters + row;
}

/** Gives `game.yaml:7:3`, or `cards.xlsx#Spells:C7` in a workbook. */
export function showPosition({ file, line, column }: Position): string {
  return /\.xls[xm]#[^\\/]*$/i.test(file) ? `${file}:${cellName(line, column)}` : `${file}:${line}:${column}`;
}

export function textAt({ source, start, end }: Place): string {
  return source.text.slice(start, end);
}

/** A place without the blanks at its ends. A YAML block's place takes in its last line end. */
export function trimmed(place: Place): Place {
  const text = textAt(place);
  const start = place.end - text.trimStart().length;
  return { source: place.source, start, end: start + text.trim().length };
}

export function startOf(source: Source): Place {
  return { source, start: 0, end: 0 };
}

/** Gives, for example, `actions.yaml:12`. */
export function fileAndLine(place: Place): string {
  return `${place.source.file}:${lineAt(place).number}`;
}

/** The line of a place, as it would be with `replacement` in that place. */
export function lineWith(place: Place, replacement: string): string {
  const { text } = place.source;
  const last = lineAt({ ...place, start: place.end });
  return (text.slice(lineAt(place).start, place.start) + replacement + text.slice(place.end, last.end)).trim();
}
