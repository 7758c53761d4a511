/** Writes a workbook's cell as the text of a CSV cell. See `csv/cell-marks.ts` for what a plain text cannot say. */
import { format, isDateFormat, isPercentFormat, isValidFormat } from "numfmt";
import { readNumber } from "../../syntax/scalars.js";
import { shownAs, unreadable } from "../csv/cell-marks.js";

export interface Cell {
  /** The file's code for what the value is: `n` for a number, `b` a bool, `d` a date, `e` an error, or else a text. */
  readonly type: string;
  readonly value: string | undefined;
  readonly formula: string | undefined;
  /** The number format, such as `0.00%`. */
  readonly pattern: string;
}

export interface BookSettings {
  readonly countsFrom1904: boolean;
  /** A script that writes a workbook cannot calculate it. It asks for that, and may save 0 for each formula. */
  readonly isUncalculated: boolean;
}

const DAYS_FROM_1900_TO_1904 = 1462;

/** A spreadsheet keeps 15 digits, so 0.30000000000000004 is 0.3. */
function digitsOf(number: number): string {
  return String(Number.isSafeInteger(number) ? number : Number(number.toPrecision(15)));
}

function numberText(number: number, pattern: string, { countsFrom1904 }: BookSettings): string {
  const digits = digitsOf(number);
  if (/^(general|@)$/i.test(pattern) || !isValidFormat(pattern)) return digits;
  const show = (value: number): string => format(pattern, value, { nbsp: false }).trim();
  if (isDateFormat(pattern)) return unreadable("date", show(number + (countsFrom1904 ? DAYS_FROM_1900_TO_1904 : 0)));
  if (isPercentFormat(pattern)) return `${digitsOf(number * 100)}%`;
  const shown = show(number);
  if (!/^[-+]?\d+(\.\d+)?$/.test(shown)) return shownAs(digits, shown);
  // `007` and `+2` are kept. A rounded number is not, and nor is `1.000`, which could be taken for a thousand.
  return readNumber(shown) === Number(digits) && !/\.0{3,}$/.test(shown) ? shown : digits;
}

export function cellText({ type, value, formula, pattern }: Cell, settings: BookSettings): string {
  const isUnsaved =
    value === undefined ||
    (value === "" && type !== "str") ||
    (value === "0" && type === "n" && settings.isUncalculated);
  if (formula !== undefined && isUnsaved) return unreadable("formula", `=${formula}`);
  if (!value) return "";
  if (type === "b") return /^(1|true)$/.test(value) ? "TRUE" : "FALSE";
  if (type === "d" || type === "e") return unreadable(type === "d" ? "date" : "error", value);
  const number = type === "n" ? readNumber(value) : undefined;
  return number === undefined ? value : numberText(number, pattern, settings);
}
