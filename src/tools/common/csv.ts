/** Writes CSV that is safe to open in a spreadsheet. */
import { oneLine } from "../../engine/problems/words.js";

export type CsvValue = string | number | null | undefined;

/** A spreadsheet runs a cell that starts like a formula, quoted or not, unless an apostrophe comes first. */
export function csvCell(value: CsvValue): string {
  if (typeof value !== "string" || value === "") return String(value ?? "");
  const text = oneLine(value).replace(/^(?=\s*[=+\-@＝＋－＠])/, "'");
  return `"${text.replaceAll('"', '""')}"`;
}

export function csvRow(values: readonly CsvValue[]): string {
  return `${values.map(csvCell).join(",")}\n`;
}

/** Returns what a file with this text must start with, since Excel reads UTF-8 only after a byte order mark. */
export function markFor(text: string): string {
  return /[^\n -~]/.test(text) ? "\ufeff" : "";
}
