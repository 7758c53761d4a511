/** Warnings of cells that load, but likely not as their author meant. */

import { deletingLines, type Hint, retyping } from "../problems/advice.js";
import type { Place } from "../problems/place.js";
import type { Problems } from "../problems/problems.js";
import { quote } from "../problems/words.js";
import { readBool } from "../syntax/scalars.js";
import { isTick } from "./marks.js";
import type { Scalar } from "./nodes.js";

type Cells = readonly Scalar[];

/** The place of a whole row. */
export function placeOfCells(cells: Cells): Place {
  return { source: cells[0].source, start: cells[0].start, end: cells[cells.length - 1].end };
}

function warn(problems: Problems, at: Place, message: string, hint: Hint): void {
  problems.add({ code: "doubtful-cell", warning: true, at, message, hint });
}

/** A separator inside a cell shifts the rest of its row, which passes if the row ends with an empty cell. */
export function warnOfLongRows(head: Cells, rows: readonly Cells[], separator: string, problems: Problems): void {
  const counts = new Map<number, number>();
  for (const { length } of [head, ...rows]) counts.set(length, (counts.get(length) ?? 0) + 1);
  const [[usual]] = [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  for (const cells of rows.filter(({ length }) => length > Math.max(usual, head.length))) {
    const message = `this row has ${cells.length} cells and the header has ${head.length}, so its values may be in the wrong columns`;
    const hint = `If a cell holds a ${quote(separator)}, put the cell in double quotes. If not, delete the extra ones at the end.`;
    warn(problems, placeOfCells(cells), message, hint);
  }
}

/** Lines that belong to the sheet or to the page that it was copied from, and not to the table. */
export function warnOfFalseRows(head: Cells, rows: readonly Cells[], problems: Problems): void {
  for (const [i, cells] of rows.entries()) {
    const first = cells.find(({ text }) => text !== "") ?? cells[0];
    const isTotal = i > 0 && i >= rows.length - 2 && /^((grand |sub)?totals?|sum|average):?$/i.test(first.text);
    const what =
      (first.text.startsWith("```") && "a Markdown fence") ||
      (isTotal && cells.some(({ text }) => /\d/.test(text)) && "the sheet's totals") ||
      (head.every(({ text }, column) => text === cells[column]?.text) && "the header again");
    if (!what) continue;
    const hint = deletingLines(placeOfCells(cells), "If it is no row, delete the line.");
    warn(problems, first, `this looks like ${what}, but it is read as a row`, hint);
  }
}

/** Where the comma is the decimal mark, a point sets thousands apart. */
export function warnOfPoints(numbers: Cells, problems: Problems): void {
  const comma = numbers.find(({ text }) => /^[-+−]?\d+,\d+\s*%?$/.test(text));
  if (!comma) return;
  for (const cell of numbers.filter(({ text }) => /^[-+−]?[1-9]\d{0,2}\.\d{3}\s*%?$/.test(text))) {
    const value = cell.text.replace(/\.?0*(?=\s*%?$)/, "");
    const message = `${quote(cell.text)} is read as ${value}, but this file has decimal commas, as in ${comma.text}`;
    const digits = cell.text.replace(".", "");
    warn(problems, cell, message, retyping(cell, digits, `If the point sets thousands apart, write ${digits}.`));
  }
}

/** In a column of nothing but ticks and Xs, the X most likely means no. */
export function warnOfCrosses(bools: Cells, problems: Problems): void {
  const cross = bools.find(({ text }) => /^x$/i.test(text));
  const allTrue = bools.every(({ text }) => /^x$/i.test(text) || isTick(text) || readBool(text));
  if (!cross || !allTrue || !bools.some(({ text }) => isTick(text))) return;
  warn(problems, cross, "an X is read as true, like the ticks in this column", "For false, write N.");
}
