/**
 * Opens an .xlsx workbook, which is a zip of XML parts. Libraries unzip it, parse the XML and apply number formats.
 * Those that read a whole workbook are asynchronous, which the loader is not, or hide a cell's format and its merging.
 *
 * The build loads this module only when it is first used, and leaves it out of the page's worker. So it imports no
 * class of the engine, whose copy here would be another class.
 */
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { unzipSync } from "fflate";
import { getFormatFromId } from "numfmt";
import { join } from "pathe";
import { LIMITS, megabytes } from "../../problems/limits.js";
import { cellText } from "./cell-text.js";
import { type Address, csvOf, type SheetCsv } from "./grid.js";

export interface WorkbookSheet {
  readonly name: string;
  readonly isHidden: boolean;
  read(): SheetCsv;
}

/** The elements at the end of a path of names. Some programs write `x:row` for `row`, so prefixes are ignored. */
function elementsAt(parent: XmlElement | undefined, name: string, ...rest: string[]): XmlElement[] {
  const found = (parent?.children ?? []).filter(
    (node): node is XmlElement => node instanceof XmlElement && (node.name === name || node.name.endsWith(`:${name}`)),
  );
  return rest.length === 0 ? found : found.flatMap((element) => elementsAt(element, rest[0], ...rest.slice(1)));
}

/** Joins the runs of a rich text. A control character is written as `_x000D_`. */
function plainText(text: XmlElement | undefined): string {
  return unescaped([...elementsAt(text, "t"), ...elementsAt(text, "r", "t")].map((run) => run.text).join(""));
}

function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

function addressOf(reference: string): Address {
  const [, letters, digits] = /^([A-Z]{1,3})([1-9]\d{0,6})$/.exec(reference) ?? [];
  if (!letters) throw new Error(`no cell is called ${reference}`);
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(digits), column };
}

/** Gives a function that parses a part by its path. Pictures and the sheets that nothing asks for stay packed. */
function partsOf(zip: Uint8Array): (path: string) => XmlElement {
  let unpacked = 0;
  return (path) => {
    const [bytes] = Object.values(
      unzipSync(zip, {
        filter({ name, originalSize }) {
          if (name.toLowerCase() !== path.toLowerCase()) return false;
          unpacked += originalSize;
          if (unpacked <= LIMITS.workbookBytes) return true;
          throw new RangeError(`it unpacks to more than the limit of ${megabytes(LIMITS.workbookBytes)}`);
        },
      }),
    );
    if (!bytes) throw new Error(`it has no part ${path}`);
    return parseXml(new TextDecoder("utf-8", { fatal: true }).decode(bytes)).root as XmlElement;
  };
}

/** The number format of each cell style. */
function formatsIn(styles: XmlElement | undefined): string[] {
  const own = new Map(elementsAt(styles, "numFmts", "numFmt").map(({ attributes: a }) => [a.numFmtId, a.formatCode]));
  return elementsAt(styles, "cellXfs", "xf").map(
    ({ attributes: { numFmtId = "0" } }) => own.get(numFmtId) ?? getFormatFromId(Number(numFmtId)),
  );
}

/** Lists the sheets that hold cells. This and `read` throw a RangeError past a limit, or an Error for other damage. */
export function openWorkbook(zip: Uint8Array): WorkbookSheet[] {
  const part = partsOf(zip);
  const book = part("xl/workbook.xml");
  const links = elementsAt(part("xl/_rels/workbook.xml.rels"), "Relationship").map(({ attributes }) => attributes);
  const linked = (target: string): XmlElement => part(target.startsWith("/") ? target.slice(1) : join("xl", target));
  const isOn = (element: string, flag: string): boolean =>
    /^(1|true)$/.test(elementsAt(book, element)[0]?.attributes[flag] ?? "");
  const settings = { countsFrom1904: isOn("workbookPr", "date1904"), isUncalculated: isOn("calcPr", "fullCalcOnLoad") };
  const shared = (type: string): XmlElement | undefined => {
    const link = links.find(({ Type }) => Type.endsWith(`/${type}`));
    return link && linked(link.Target);
  };
  const strings = elementsAt(shared("sharedStrings"), "si").map(plainText);
  const formats = formatsIn(shared("styles"));

  const textOf = (cell: XmlElement): string => {
    const { t: type = "n", s: style = "0" } = cell.attributes;
    const saved = elementsAt(cell, "v").at(0)?.text;
    const [inline] = elementsAt(cell, "is");
    const value = inline ? plainText(inline) : saved && (type === "s" ? strings[Number(saved)] : unescaped(saved));
    if (saved && value === undefined) throw new Error(`it has no text number ${saved}`);
    const formula = elementsAt(cell, "f").at(0)?.text;
    return cellText({ type, value, formula, pattern: formats[Number(style)] ?? "General" }, settings);
  };

  const read = (sheet: XmlElement): SheetCsv => {
    const rows: string[][] = [];
    // A row or a cell that gives no address follows the one before it.
    let at: Address = { row: 0, column: 0 };
    for (const row of elementsAt(sheet, "sheetData", "row")) {
      at = addressOf(`A${row.attributes.r ?? at.row + 1}`);
      for (const [i, cell] of elementsAt(row, "c").entries()) {
        at = cell.attributes.r ? addressOf(cell.attributes.r) : { ...at, column: i === 0 ? 1 : at.column + 1 };
        const text = textOf(cell);
        if (text.trim() === "") continue;
        rows[at.row - 1] ??= [];
        rows[at.row - 1][at.column - 1] = text;
      }
    }
    const merges = elementsAt(sheet, "mergeCells", "mergeCell").map(({ attributes }) => attributes.ref.split(":"));
    return csvOf(
      rows,
      merges.map(([first, last = first]) => [addressOf(first), addressOf(last)]),
    );
  };

  return elementsAt(book, "sheets", "sheet").flatMap(({ attributes }) => {
    const [, id] = Object.entries(attributes).find(([key]) => key.endsWith(":id")) ?? [];
    const link = links.find(({ Id, Type }) => Id === id && Type.endsWith("/worksheet"));
    const isHidden = /hidden/i.test(attributes.state ?? "");
    return link ? [{ name: attributes.name.normalize("NFC"), isHidden, read: () => read(linked(link.Target)) }] : [];
  });
}
