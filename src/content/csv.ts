/** A table's rows from a CSV file, as spreadsheets export them. */
import { CsvError, parse } from "csv-parse/browser/esm/sync";
import type { Source } from "../problems/place.js";
import { CheckError, type Problems } from "../problems/problems.js";
import { quote } from "../problems/words.js";
import { placeOfCells, warnOfCrosses, warnOfFalseRows, warnOfLongRows, warnOfPoints } from "./csv-doubts.js";
import { fieldsOf, findHeader, isSkipped } from "./csv-header.js";
import { isBlankMark } from "./marks.js";
import { type Entry, type Mapping, mapping, type Node, type Scalar, scalar, splitList } from "./nodes.js";
import { itemType, type TableShape } from "./table-shape.js";

/** The records from an offset on, each cell with its place. */
function readRecords(source: Source, from: number, delimiter: string): Scalar[][] {
  const records: Scalar[][] = [];
  const { text } = source;
  let offset = from;
  const locate = (cell: string): Scalar => {
    while (text[offset] !== delimiter && /[^\S\n]/.test(text[offset] ?? "")) offset++;
    const quoted = text[offset] === '"' && !text.startsWith(cell || "\0", offset);
    const start = offset + (quoted ? 1 : 0);
    const end = start + cell.length + (quoted ? cell.split('"').length - 1 : 0);
    for (offset = end; offset < text.length && text[offset] !== delimiter && text[offset] !== "\n"; ) offset++;
    offset++;
    return scalar({ source, start, end }, cell.trim());
  };
  const blankLine = delimiter === "\t" ? /[^\S\n\t]*("")? *\n/y : /[^\S\n]*("")? *\n/y;
  const take = (record: string[]): undefined => {
    if (record.length === 1 && record[0] === "") return;
    for (blankLine.lastIndex = offset; blankLine.test(text); ) offset = blankLine.lastIndex;
    records.push(record.map(locate));
  };
  try {
    const options = { delimiter, record_delimiter: "\n", relax_column_count: true, relax_quotes: true, trim: true };
    parse(text.slice(from), { ...options, skip_empty_lines: true, on_record: take });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const start = Math.max(offset, text.indexOf('"', offset));
    const message = "this quote is not closed at the end of its cell";
    const hint = 'Close it. Inside a quoted cell, write a quote twice: "".';
    throw new CheckError({ code: "csv-syntax", at: { source, start, end: start + 1 }, message, hint });
  }
  return records.filter((record) => record.some((cell) => cell.text !== ""));
}

/** A cell as YAML would have it. 1,234 and 1.000 could each mean two things, so they are left to be refused. */
function cellValue(cell: Scalar, type: string, separator: string): Node {
  if (itemType(type)) return splitList(cell);
  if (type === "int") {
    const scientific = /^-?\d(\.\d+)?e\+?0?\d$/i.test(cell.text);
    return { ...cell, text: scientific ? String(Number(cell.text)) : cell.text.replace(/^(-?\d+)[.,]0{1,2}$/, "$1") };
  }
  const decimalComma =
    type === "number" && separator !== "," && /^[-+−–]?(0,\d+|\d+,(?!\d{3}$)\d+)(\s*%)?$/.test(cell.text);
  return decimalComma ? { ...cell, text: cell.text.replace(",", ".") } : cell;
}

/** Throws a CheckError if the file cannot be read as a table at all. */
export function readCsv(source: Source, shape: TableShape, problems: Problems): Mapping[] {
  const { at, separator } = findHeader(source, shape);
  const [head, ...records] = readRecords(source, at.start, separator);
  const names = fieldsOf(head, shape, problems);
  const header = { ...placeOfCells(head), fields: names.filter((name) => name !== undefined) };
  const skipped = head.map(({ text }) => isSkipped(text, shape));
  const rows = records.filter((cells) => {
    const stray = cells.find((cell, i) => cell.text !== "" && !head[i]?.text && !skipped[i]);
    if (!stray) return true;
    const hint = `Name its column in the header. If a text holds a ${quote(separator)}, put the text in double quotes.`;
    problems.error("csv-syntax", stray, `${quote(stray.text)} is in a column that has no name`, hint);
    problems.suppressMissing(cells.map((cell) => cell.text).join(" "));
    return false;
  });
  const columnsOf = (type: string): Scalar[][] =>
    names.flatMap((name, i) =>
      shape.fields.get(name ?? "") === type ? [rows.flatMap((cells) => cells[i] ?? [])] : [],
    );
  warnOfFalseRows(head, rows, problems);
  warnOfLongRows(head, rows, separator, problems);
  if (separator !== ",") warnOfPoints([...columnsOf("number"), ...columnsOf("int")].flat(), problems);
  for (const column of columnsOf("bool")) warnOfCrosses(column, problems);
  return rows.flatMap((cells) => {
    const entries = cells.flatMap((cell, i): Entry[] => {
      const name = names[i];
      if (name === undefined || cell.text === "") return [];
      // A row's number is needed at once, before other marks are read.
      if (name === "number" && shape.key === name && isBlankMark(cell.text)) return [];
      return [{ key: scalar(cell, name), value: cellValue(cell, shape.fields.get(name) ?? "", separator) }];
    });
    // A line with nothing but notes is no row.
    if (cells.every((cell, i) => cell.text === "" || skipped[i])) return [];
    return [{ ...mapping(placeOfCells(cells), entries), header }];
  });
}
