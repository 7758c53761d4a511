/** Refuses the cells of a sheet that could be read, but most likely not as their author meant. */

import { retyping } from "../../problems/advice.js";
import { lineAt, textAt } from "../../problems/place.js";
import type { Diagnostic, Problems } from "../../problems/problems.js";
import { fold, quote } from "../../problems/words.js";
import { readBool } from "../../syntax/scalars.js";
import type { Scalar } from "../nodes.js";
import { boolOfSymbol, FORMULA_ERROR, TICK } from "./cell-symbols.js";
import { isKept, keepAdvice } from "./false-rows.js";
import { type Cells, placeOfCells, QUOTE_ADVICE, type Sheet, withoutBadRows } from "./records.js";
import { columnType } from "./table-shape.js";

const DECIMAL_COMMA = /^[-+−]?\d+,\d+\s*%?$/;

/** Finds a quote that is left open. It runs on to the next quote in the file, and all between them becomes one cell. */
function openQuote(cells: Cells, { head, separator }: Sheet): Diagnostic | undefined {
  if (cells.every(({ text }) => !/[\n\t]/.test(text))) return undefined;
  // Prose has a space after a comma and a row has none, unless the header has such spaces too.
  const isSpaced = separator === "\t" || textAt(placeOfCells(head)).includes(`${separator} `);
  const leastCells = separator === "\t" ? 2 : Math.max(2, head.length);
  const isLikeRow = (text: string): boolean =>
    text.split(separator).filter((part, i) => i === 0 || isSpaced || !part.startsWith(" ")).length >= leastCells;
  const cell = cells.find((one) => {
    if (!one.text.includes("\n")) return separator === "\t" && one.text.includes("\t") && cells.length < head.length;
    const nextLine = lineAt(one).end + 1;
    const lines = one.source.text.slice(nextLine, lineAt({ ...one, start: one.end }).end).split("\n");
    return isLikeRow(one.text) && lines.some(isLikeRow);
  });
  if (!cell) return undefined;
  const last = lineAt({ ...cell, start: cell.end }).number;
  const start = cell.source.text[cell.start - 1] === '"' ? cell.start - 1 : cell.start;
  const message = `this quote is left open, so all up to the next quote, on line ${last}, is read as one cell`;
  return { code: "csv-syntax", at: { ...cell, start, end: start + 1 }, message, hint: QUOTE_ADVICE };
}

/** How many cells a row may have. That is more than the header has if most rows end with extra separators. */
function mostCells({ head, rows }: Sheet): number {
  const longer = rows.filter(({ length }) => length > head.length);
  const isUsual =
    longer.length * 2 > rows.length && rows.every((cells) => cells.length > head.length || cells.at(-1)?.text);
  return isUsual ? longer.reduce((least, { length }) => Math.min(least, length), Infinity) : head.length;
}

/** A separator inside a cell shifts the rest of its row, which would go unseen if the row ends with an empty cell. */
function longRow(cells: Cells, { head, separator }: Sheet): Diagnostic {
  const message = `this row has ${cells.length} cells and the header has ${head.length}, so its values may be in the wrong columns`;
  const hint = `If a cell holds a ${quote(separator)}, put the cell in double quotes. If not, delete the extra ones at the end.`;
  return { code: "doubtful-cell", at: placeOfCells(cells), message, hint };
}

/** Two tables that were pasted together may not have their columns in the same order. */
function otherHeader(cells: Cells, { head }: Sheet): Diagnostic | undefined {
  const isAmong = (cell: Scalar): boolean => head.some(({ text }) => fold(text) === fold(cell.text));
  if (!cells.every(isAmong) || new Set(cells.flatMap(({ text }) => text || [])).size < 2) return undefined;
  const hint = "Give the rows below it the columns of the first header, and delete this line.";
  return { code: "csv-header", at: placeOfCells(cells), message: "this is a second header, unlike the first", hint };
}

function failedFormula(cells: Cells, { fields }: Sheet): Diagnostic | undefined {
  const at = cells.find(({ text }, i) => fields[i] !== undefined && FORMULA_ERROR.test(text));
  const hint = "Mend the formula in the spreadsheet, and save the file again. For no value, leave the cell empty.";
  return (
    at && { code: "doubtful-cell", at, message: `${at.text} is what a spreadsheet shows for a failed formula`, hint }
  );
}

/** Reports the rows in which `find` sees a problem, unless `keep_rows` names them, and gives the others. */
function withoutSuspectRows(sheet: Sheet, problems: Problems, find: (cells: Cells) => Diagnostic | undefined): Cells[] {
  return withoutBadRows(sheet.rows, problems, (cells) => {
    const problem = isKept(cells, sheet.shape) ? undefined : find(cells);
    return problem ? [{ ...problem, hint: `${problem.hint}\n${keepAdvice(cells, sheet.shape)}` }] : [];
  });
}

export function withoutOpenQuotes(sheet: Sheet, problems: Problems): Cells[] {
  return withoutSuspectRows(sheet, problems, (cells) => openQuote(cells, sheet));
}

/** Reports each row whose cells cannot be trusted, and gives the others. */
export function withoutDamagedRows(sheet: Sheet, problems: Problems): Cells[] {
  const most = mostCells(sheet);
  // No cell holds a tab, so tabs at the end of a row shift nothing, unless one stands twice between its values.
  const isWhole = (cells: Cells): boolean => sheet.head.every((_, i) => cells[i].text !== "");
  const isLong = (cells: Cells): boolean => cells.length > most && !(sheet.separator === "\t" && isWhole(cells));
  const rows = withoutBadRows(sheet.rows, problems, (cells) => (isLong(cells) ? [longRow(cells, sheet)] : []));
  return withoutSuspectRows(
    { ...sheet, rows },
    problems,
    (cells) => failedFormula(cells, sheet) ?? otherHeader(cells, sheet),
  );
}

function columnsOf({ shape, fields, rows }: Sheet, type: string): Scalar[][] {
  return fields.flatMap((field, i) =>
    columnType(shape, field ?? "") === type ? [rows.flatMap((cells) => cells[i] ?? [])] : [],
  );
}

/** Where the comma is the decimal mark, `1.200` may be 1200, and `1,5` in a list may be one number. */
function checkDecimalMarks(sheet: Sheet, problems: Problems): void {
  const numbers = columnsOf(sheet, "number").flat();
  const comma = numbers.find(({ text }) => DECIMAL_COMMA.test(text));
  if (!comma || sheet.separator === ",") return;
  const refuse = (cell: Scalar, meanings: string, likeliest: string, words: string): void => {
    const message = `${quote(cell.text)} could be ${meanings}, as this file has decimal commas, such as ${comma.text}`;
    problems.error("doubtful-cell", cell, message, retyping(cell, likeliest, words));
  };
  for (const cell of numbers.filter(({ text }) => /^[-+−]?[1-9]\d{0,2}\.\d{3}\s*%?$/.test(text))) {
    const digits = cell.text.replace(".", "");
    // Three digits after a comma could mean two things as well, so the fraction gets two or four.
    const fraction = cell.text.replace(/\.(\d\d)0/, ",$1").replace(/\.(\d{3})/, (_, three) => `,${three}0`);
    const words = `If the point sets thousands apart, write ${digits}. If it is a decimal point, write ${fraction}.`;
    refuse(cell, "a whole number or a fraction", digits, words);
  }
  for (const cell of columnsOf(sheet, "list of number").flat()) {
    if (!DECIMAL_COMMA.test(cell.text)) continue;
    const [one, two] = [".", " | "].map((mark) => cell.text.replace(",", mark));
    refuse(cell, "one number or two", one, `For one, write ${one}. For two, write ${two}.`);
  }
}

/** An X means true in a column of Xs and empty cells. Beside ticks it could mean false, unless another symbol does. */
function checkCrosses(column: Cells, problems: Problems): void {
  const hasFalse = column.some(({ text }) => (boolOfSymbol(text) ?? readBool(text)) === false);
  if (hasFalse || !column.some(({ text }) => TICK.test(text))) return;
  for (const cell of column.filter(({ text }) => /^x$/i.test(text))) {
    const hint = retyping(cell, "N", "For false, write N. For true, write Y.");
    problems.error("doubtful-cell", cell, "among ticks, an X could mean true or false", hint);
  }
}

/** Reports the cells that the rest of their column makes ambiguous. */
export function checkColumns(sheet: Sheet, problems: Problems): void {
  checkDecimalMarks(sheet, problems);
  for (const column of columnsOf(sheet, "bool")) checkCrosses(column, problems);
}
