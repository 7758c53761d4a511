/** Finds the sheet that a name such as `cards.xlsx#Spells` means, and gives it as CSV, so that every rule of CSV holds. */
import { suggestedAt } from "../../problems/advice.js";
import { LIMITS } from "../../problems/limits.js";
import { startOf } from "../../problems/place.js";
import { CheckError } from "../../problems/problems.js";
import { type SourceText, whole, withComment } from "../../problems/source-text.js";
import { suggestion } from "../../problems/suggest.js";
import { fileName, fold, quote } from "../../problems/words.js";
import type { Reader } from "../../project/reader.js";
import { readBytes, type SizedSource } from "../../project/source.js";
import { splitSheetName } from "./names.js";
import { openWorkbook, type WorkbookSheet } from "./xlsx.js";

export const SAVE_AS_XLSX =
  "Open it in a spreadsheet program, and save it as an Excel workbook (.xlsx) with no password.";

/** The first bytes of an .xls file, and of any workbook that has a password. */
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];

/** Runs some work on a workbook's sheets. Throws a CheckError if the workbook cannot be read. */
export function withSheets<T>(file: string, bytes: Uint8Array, work: (sheets: WorkbookSheet[]) => T): T {
  const at = startOf({ file, text: "" });
  try {
    if (COMPOUND_FILE.every((byte, i) => bytes[i] === byte))
      throw new Error("it has a password, or is an old .xls file");
    return work(openWorkbook(bytes));
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    const message = `${fileName(file)} cannot be read as a workbook: ${error.message.split("\n")[0]}`;
    const hint = "Copy the table alone into a new workbook.";
    if (error instanceof RangeError) throw new CheckError({ code: "limit", at, message, hint });
    throw new CheckError({ code: "file-unreadable", at, message, hint: SAVE_AS_XLSX });
  }
}

function chooseSheet(sheets: readonly WorkbookSheet[], name: SourceText): WorkbookSheet {
  const { file, sheet: wanted } = splitSheetName(name.text);
  const named = (text: string): WorkbookSheet | undefined => sheets.find((one) => fold(one.name) === fold(text));
  const sheet = wanted === undefined ? sheets.find(({ isHidden }) => !isHidden) : named(wanted);
  const commented = wanted === undefined ? named(withComment(name)?.comment.slice(1) ?? "") : undefined;
  if (commented && commented !== sheet) {
    const message = "YAML takes a # after a space for a comment, so this names no sheet";
    throw new CheckError({ code: "ambiguous-value", at: name, message, hint: `Write ${file}#${commented.name}.` });
  }
  if (sheet) return sheet;
  const names = sheets.map((one) => one.name);
  const hint =
    wanted === undefined
      ? undefined
      : suggestedAt({ ...whole(name), start: file.length + 1 }, suggestion(wanted, names));
  const message = `${file} has no sheet ${wanted === undefined ? "on show" : quote(wanted)}`;
  throw new CheckError({ code: "file-missing", at: name, message, hint });
}

/** Reads the sheet that `name` asks for, from the workbook at `path`. Throws a CheckError. */
export function readSheet(reader: Reader, path: string, name: SourceText): SizedSource {
  const namedAt = { ...name, text: splitSheetName(name.text).file };
  return sheetIn(path, readBytes(reader, path, LIMITS.workbookBytes, namedAt), name);
}

export function sheetIn(path: string, bytes: Uint8Array, name: SourceText): SizedSource {
  return withSheets(path, bytes, (sheets) => {
    const sheet = chooseSheet(sheets, name);
    const csv = sheet.read();
    return { file: `${path}#${sheet.name}`, ...csv, bytes: csv.text.length };
  });
}
