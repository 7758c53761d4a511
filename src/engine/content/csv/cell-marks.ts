/**
 * A workbook's cell may be more than a text, and whether that matters depends on its column. So the CSV text of a sheet
 * has marks, such as `⟦date: 2-Jan⟧` and `0.5 ⟦shown as 1/2⟧`, which also last when the page keeps the sheet as a file.
 * No keyboard has these brackets, so a card that says `<error: no signal>` stays a text.
 */
import type { Diagnostic, Problems } from "../../problems/problems.js";
import type { Scalar } from "../nodes.js";
import { type Cells, type Sheet, withoutBadRows } from "./records.js";
import { columnType } from "./table-shape.js";

const REFUSALS = {
  date: [
    "the spreadsheet holds this cell as a date or a time, so what was typed is lost",
    "It does that to texts such as 1-2 and 3/4. Format the column as Text, and type the value again.",
  ],
  formula: [
    "this formula has no saved value",
    "Open the workbook in a spreadsheet program, recalculate all its formulas, and save it.",
  ],
  error: [
    "this cell's formula has failed",
    "Mend the formula in the spreadsheet, and save the file again. For no value, leave the cell empty.",
  ],
  merged: [
    "this cell is merged across columns, so its value could be meant for one or for all",
    "Unmerge the cells, and give each column its own value.",
  ],
} as const;

type Refusal = keyof typeof REFUSALS;

const UNREADABLE = new RegExp(`^⟦(${Object.keys(REFUSALS).join("|")}): .*⟧$`, "s");
const SHOWN_AS = /^(\S+) ⟦shown as (.*)⟧$/;

/** The mark for a cell that no field can take. */
export function unreadable(why: Refusal, detail: string): string {
  return `⟦${why}: ${detail}⟧`;
}

/** The mark for a number whose format adds to it, as a currency or a fraction does. */
export function shownAs(number: string, shown: string): string {
  return `${number} ⟦shown as ${shown}⟧`;
}

/** A column of numbers or bools takes a formatted number's value, and any other takes what the sheet shows. */
export function withFormatsRead({ rows, fields, shape }: Sheet): Cells[] {
  const takesValue = fields.map((field) => /^(int|number|bool)$/.test(columnType(shape, field ?? "") ?? ""));
  const read = (cell: Scalar, i: number): Scalar => {
    const marked = SHOWN_AS.exec(cell.text);
    return marked ? { ...cell, text: marked[takesValue[i] ? 1 : 2] } : cell;
  };
  return rows.map((cells) => (cells.some(({ text }) => text.endsWith("⟧")) ? cells.map(read) : cells));
}

/** Reports the unreadable cells that are not in a skipped column, and gives the rows that have none. */
export function withoutUnreadableCells({ rows, fields }: Sheet, problems: Problems): Cells[] {
  const report = (at: Scalar): Diagnostic => {
    const [message, hint] = REFUSALS[at.text.slice(1, at.text.indexOf(":")) as Refusal];
    return { code: "doubtful-cell", at, message, hint };
  };
  return withoutBadRows(rows, problems, (cells) =>
    cells.filter(({ text }, i) => fields[i] !== undefined && UNREADABLE.test(text)).map(report),
  );
}
