/** A table's rows from a CSV file, as spreadsheets export them. */
import { CsvError, parse } from "csv-parse/browser/esm/sync";
import { type Place, type Source, startOf } from "../problems/place.js";
import { CheckError, type Problems } from "../problems/problems.js";
import { nearest, suggest } from "../problems/suggest.js";
import { fold, quote } from "../problems/words.js";
import { writeIt } from "../problems/written.js";
import { readNumber } from "../syntax/scalars.js";
import { type Entry, type Mapping, mapping, type Node, type Scalar, scalar, splitList } from "./nodes.js";
import { writtenTwice } from "./yaml.js";

/** The columns that a table may have, each with its type as written. */
export type Columns = ReadonlyMap<string, string>;

const SEPARATORS = [",", ";", "\t"];
/** How many lines with content may come before the header. */
const PREAMBLE = 5;

function columnNamed(text: string, columns: Columns): string | undefined {
  const wanted = fold(text).replace(/[ -]/g, "_");
  return columns.has(text) ? text : [...columns.keys()].find((name) => fold(name) === wanted);
}

/** The header is the first line that names mostly columns. It shows the separator too. */
function findHeader(source: Source, columns: Columns): { start: number; separator: string } {
  let seen = 0;
  let first: { at: Place; separator: string; cells: number } | undefined;
  for (const { 0: line, index: start } of source.text.matchAll(/^.*[^\s,;"].*$/gm)) {
    const [best] = SEPARATORS.map((separator) => {
      const cells = line.split(separator, 1000).map((cell) => cell.replace(/^[\s"]+|[\s"]+$/g, ""));
      const filled = cells.filter((cell) => cell !== "");
      const named = filled.filter((cell) => columnNamed(cell, columns) ?? nearest(cell, columns.keys(), 1));
      const isData = filled.some((cell) => readNumber(cell) !== undefined);
      return { separator, cells: filled.length, named: isData ? 0 : named.length };
    }).sort((a, b) => b.named - a.named || b.cells - a.cells);
    const isHeader = best.named * 2 >= best.cells && best.named >= Math.min(best.cells, 2);
    if (isHeader && (!first || first.cells < best.cells)) return { start, separator: best.separator };
    if (best.cells > (first?.cells ?? 0)) first = { at: { source, start, end: start + line.length }, ...best };
    if (++seen > PREAMBLE) break;
  }
  if (!first) throw new CheckError({ code: "file-empty", at: startOf(source), message: "this file is empty" });
  const all = [...columns.keys()];
  const names = all.filter((name) => name !== "number" || all.length === first.cells);
  const hint = writeIt(names.join(first.separator), "Add a first line that names the columns, in their order:");
  throw new CheckError({ code: "csv-header", at: first.at, message: "this file has no header", hint });
}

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
  if (type.startsWith("list of ")) return splitList(cell);
  if (type === "int") {
    const scientific = /^-?\d(\.\d+)?e\+?0?\d$/i.test(cell.text);
    return { ...cell, text: scientific ? String(Number(cell.text)) : cell.text.replace(/^(-?\d+)[.,]0{1,2}$/, "$1") };
  }
  const decimalComma = type === "number" && separator !== "," && /^-?(0,\d+|\d+,(?!\d{3}$)\d+)$/.test(cell.text);
  return decimalComma ? { ...cell, text: cell.text.replace(",", ".") } : cell;
}

/** Throws a CheckError if the file cannot be read as a table at all. */
export function readCsv(source: Source, columns: Columns, problems: Problems): Mapping[] {
  const { start, separator } = findHeader(source, columns);
  const [head, ...records] = readRecords(source, start, separator);
  const names = head.map((cell) => columnNamed(cell.text, columns));
  head.forEach((cell, i) => {
    const earlier = names.indexOf(names[i]);
    if (names[i] !== undefined && earlier < i) problems.add(writtenTwice(cell, head[earlier], "Keep one column."));
    if (names[i] !== undefined || cell.text === "") return;
    const hint = suggest(cell.text, columns.keys());
    problems.add({
      code: "csv-header",
      at: cell,
      message: `this table has no field ${quote(cell.text)}`,
      hint,
      missing: cell.text,
    });
    problems.suppressMissing(nearest(cell.text, columns.keys()) ?? "");
  });
  const span = (cells: readonly Scalar[]): Place => ({
    source,
    start: cells[0].start,
    end: cells[cells.length - 1].end,
  });
  const header = { ...span(head), fields: names.filter((name) => name !== undefined) };
  return records.flatMap((cells) => {
    const stray = cells.find((cell, i) => cell.text !== "" && !head[i]?.text);
    if (stray) {
      const hint = `Name its column in the header. If a text holds a ${quote(separator)}, put the text in double quotes.`;
      problems.error("csv-syntax", stray, `${quote(stray.text)} is in a column that has no name`, hint);
      problems.suppressMissing(cells.map((cell) => cell.text).join(" "));
      return [];
    }
    const entries = cells.flatMap((cell, i): Entry[] => {
      const name = names[i];
      if (name === undefined || cell.text === "") return [];
      return [{ key: scalar(cell, name), value: cellValue(cell, columns.get(name) ?? "", separator) }];
    });
    return [{ ...mapping(span(cells), entries), header }];
  });
}
