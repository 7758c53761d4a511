/** Reads a table's rows from a CSV file, as spreadsheets export them. */
import type { Source } from "../../problems/place.js";
import type { Problems } from "../../problems/problems.js";
import { quote } from "../../problems/words.js";
import { type Entry, entriesOf, list, type Mapping, mapping, type Node, type Scalar, scalar } from "../nodes.js";
import { checkColumns, withoutDamagedRows, withoutOpenQuotes } from "./cell-checks.js";
import { withFormatsRead, withoutUnreadableCells } from "./cell-marks.js";
import { BLANK } from "./cell-symbols.js";
import { withoutFalseRows, withoutSkippedRows } from "./false-rows.js";
import { fieldsOf, findHeader, isSkipped, wordOf } from "./header.js";
import { splitList } from "./list-cell.js";
import { type Cells, placeOfCells, readRecords, type Sheet, withoutBadRows } from "./records.js";
import { columnType, itemType, type TableShape } from "./table-shape.js";

/**
 * Converts a cell to the value that YAML would have, such as `3` for `3.00` in a column of ints. `1,234` and `1.000`
 * could each mean two things, so they are left for the checker to refuse.
 */
function cellValue(cell: Scalar, type: string, separator: string): Node {
  const itemsType = itemType(type);
  if (itemsType) {
    const { items } = splitList(cell, itemsType);
    return list(
      cell,
      items.map((item) => cellValue(item as Scalar, itemsType.replace(/^list of .*/, ""), separator)),
    );
  }
  if (type === "bool" && /^[01]$/.test(cell.text)) return { ...cell, text: String(cell.text === "1") };
  if (type === "int") {
    const scientific = /^-?\d(\.\d+)?e\+?0?\d$/i.test(cell.text);
    return { ...cell, text: scientific ? String(Number(cell.text)) : cell.text.replace(/^(-?\d+)[.,]0{1,2}$/, "$1") };
  }
  const decimalComma =
    type === "number" && separator !== "," && /^[-+−–]?(0,\d+|\d+,(?!\d{3}$)\d+)(\s*%)?$/.test(cell.text);
  return decimalComma ? { ...cell, text: cell.text.replace(",", ".") } : cell;
}

/** Reports each row that has a value in a column with no heading, and gives the others. */
function withoutStrayCells({ head, rows, shape, separator }: Sheet, problems: Problems): Cells[] {
  const skipped = head.map(({ text }) => isSkipped(text, shape));
  // A line that has nothing outside the skipped columns is not a row.
  const filled = rows.filter((cells) => cells.some((cell, i) => cell.text !== "" && !skipped[i]));
  return withoutBadRows(filled, problems, (cells) => {
    const at = cells.find((cell, i) => cell.text !== "" && !head[i]?.text && !skipped[i]);
    if (!at) return [];
    const quoting = at.source.rowStarts ? "" : ` If a text holds a ${quote(separator)}, put the text in double quotes.`;
    const hint = `Name its column in the header.${quoting}`;
    return [{ code: "csv-syntax", at, message: `${quote(at.text)} is in a column that has no name`, hint }];
  });
}

/** Throws a CheckError if the file cannot be read as a table at all. */
export function readCsv(source: Source, shape: TableShape, problems: Problems): Mapping[] {
  const { at, separator } = findHeader(source, shape);
  const [head, ...records] = readRecords(source, at.start, separator);
  const fields = fieldsOf(head, shape, problems);
  let sheet: Sheet = { shape, separator, head, fields, rows: records };
  for (const step of [
    withFormatsRead,
    withoutOpenQuotes,
    withoutSkippedRows,
    withoutFalseRows,
    withoutUnreadableCells,
    withoutStrayCells,
    withoutDamagedRows,
  ]) {
    sheet = { ...sheet, rows: step(sheet, problems) };
  }
  checkColumns(sheet, problems);
  const header = { ...placeOfCells(head), fields: fields.flatMap((name) => name?.split(".")[0] ?? []) };
  return sheet.rows.map((cells) => {
    const maps = new Map<string, Mapping>();
    const entries = cells.flatMap((cell, i): Entry[] => {
      const name = fields[i];
      if (name === undefined || cell.text === "") return [];
      // A row's number is needed for merging, so a dash there cannot wait to be read with the other symbols.
      if (name === "number" && shape.key === name && BLANK.test(cell.text)) return [];
      const value = cellValue(cell, columnType(shape, name) ?? "", separator);
      if (shape.fields.has(name)) return [{ key: scalar(cell, name), value }];
      // Each column of a map gives the map so far, and the row keeps the last.
      const [field] = name.split(".");
      const map = mapping(cell, [...entriesOf<Node>(maps.get(field)), { key: wordOf(head[i], name, shape), value }]);
      maps.set(field, map);
      return [{ key: scalar(cell, field), value: map }];
    });
    return { ...mapping(placeOfCells(cells), entries), header };
  });
}
