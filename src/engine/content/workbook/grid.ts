/** Writes a sheet's cells as CSV, with a record for each row from 1 and a cell for each column from A. */
import { LIMITS, megabytes } from "../../problems/limits.js";
import { cellName } from "../../problems/place.js";
import { normalizeText } from "../../project/text-style.js";
import { unreadable } from "../csv/cell-marks.js";

/** Rows and columns count from 1. */
export interface Address {
  readonly row: number;
  readonly column: number;
}

type Merge = readonly [first: Address, last: Address];

export interface SheetCsv {
  readonly text: string;
  readonly rowStarts: readonly number[];
}

/**
 * A cell that is merged down holds for each of its rows. One that is merged across could be meant for one column or for
 * all, so it is marked, unless it is a title or stands alone in its row.
 */
function fillMerges(rows: string[][], merges: readonly Merge[], width: number): void {
  const counts = rows.map((cells) => Object.keys(cells).length);
  // The header is the first row that fills most of the columns.
  const most = counts.reduce((a, b) => Math.max(a, b), 0);
  const header = counts.findIndex((count) => count * 2 > most) + 1;
  for (const [first, last] of merges) {
    const text = rows[first.row - 1]?.[first.column - 1];
    if (text === undefined) continue;
    for (let row = first.row; row <= Math.min(last.row, rows.length); row++) {
      const cells = rows[row - 1];
      if (!cells) continue;
      const isInTable = row > header && (row > first.row || counts[row - 1] > 1);
      const covered = isInTable ? unreadable("merged", cellName(first.row, first.column)) : "";
      cells[first.column - 1] = text;
      for (let i = first.column; i < Math.min(last.column, width); i++) cells[i] = covered;
    }
  }
}

function csvCell(saved = ""): string {
  const text = normalizeText(saved);
  return /[,;|"\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** `rows` has gaps for empty rows and cells. Throws a RangeError if the text is over the limit of a file. */
export function csvOf(rows: string[][], merges: readonly Merge[]): SheetCsv {
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  fillMerges(rows, merges, width);
  const rowStarts = [0];
  let text = "";
  for (const cells of rows) {
    text += `${cells ? Array.from({ length: width }, (_, i) => csvCell(cells[i])).join(",") : ""}\n`;
    if (text.length > LIMITS.fileBytes)
      throw new RangeError(`as CSV, a sheet is over the limit of ${megabytes(LIMITS.fileBytes)}`);
    rowStarts.push(text.length);
  }
  return { text, rowStarts };
}
