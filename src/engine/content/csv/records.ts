/**
 * Splits a CSV file into records. csv-parse finds the records but gives no offsets for cells, so each cell is found
 * again in the text.
 */
import { CsvError, parse } from "csv-parse/browser/esm/sync";
import type { Place, Source } from "../../problems/place.js";
import { CheckError, type Diagnostic, type Problems } from "../../problems/problems.js";
import { type Scalar, scalar } from "../nodes.js";
import type { TableShape } from "./table-shape.js";

export type Cells = readonly Scalar[];

export interface Sheet {
  readonly shape: TableShape;
  readonly separator: string;
  readonly head: Cells;
  /** The field of each column. It is undefined for a column that is skipped. */
  readonly fields: ReadonlyArray<string | undefined>;
  readonly rows: readonly Cells[];
}

/** Reports the problems that `find` sees in each row, and gives the rows that have none. */
export function withoutBadRows(
  rows: readonly Cells[],
  problems: Problems,
  find: (cells: Cells) => readonly Diagnostic[],
): Cells[] {
  return rows.filter((cells) => {
    const found = find(cells);
    for (const report of found) problems.add(report);
    if (found.length > 0) for (const { text } of cells) problems.suppressMissing(text);
    return found.length === 0;
  });
}

/** The place of a whole row. */
export function placeOfCells(cells: Cells): Place {
  return { source: cells[0].source, start: cells[0].start, end: cells[cells.length - 1].end };
}

export const QUOTE_ADVICE = 'Close it. Inside a quoted cell, write a quote twice: "".';

const IN_QUOTES = /"([^"]*(?:""[^"]*)*)"/y;

/** The records from an offset on, without the blank ones. */
export function readRecords(source: Source, from: number, delimiter: string): Cells[] {
  const records: Cells[] = [];
  const { text } = source;
  let offset = from;
  const isCellEnd = (): boolean => offset >= text.length || text[offset] === delimiter || text[offset] === "\n";
  const nextCell = (): Scalar => {
    while (!isCellEnd() && /\s/.test(text[offset])) offset++;
    const start = offset;
    IN_QUOTES.lastIndex = start;
    const [quoted = "", inside] = IN_QUOTES.exec(text) ?? [];
    offset += quoted.length;
    while (!isCellEnd()) offset++;
    const raw = text.slice(start, offset++).trimEnd();
    // A cell that goes on after its closing quote, as `"Run!" she said` does, keeps its quotes.
    if (inside === undefined || raw !== quoted) return scalar({ source, start, end: start + raw.length }, raw);
    return scalar({ source, start: start + 1, end: start + quoted.length - 1 }, inside.replaceAll('""', '"').trim());
  };
  const blankLine = delimiter === "\t" ? /[^\S\n\t]*("")? *\n/y : /[^\S\n]*("")? *\n/y;
  const take = (record: string[]): undefined => {
    if (record.length === 1 && /^("")?\s*$/.test(record[0])) return;
    for (blankLine.lastIndex = offset; blankLine.test(text); ) offset = blankLine.lastIndex;
    records.push(record.map(nextCell));
  };
  try {
    const options = { delimiter, record_delimiter: "\n", relax_column_count: true, relax_quotes: true, ltrim: true };
    parse(text.slice(from), { ...options, skip_empty_lines: true, on_record: take });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const start = Math.max(offset, text.indexOf('"', offset));
    const message = "this quote is not closed at the end of its cell";
    throw new CheckError({ code: "csv-syntax", at: { source, start, end: start + 1 }, message, hint: QUOTE_ADVICE });
  }
  return records.filter((record) => record.some((cell) => cell.text !== ""));
}
