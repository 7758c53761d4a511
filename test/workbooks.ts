/** Builds small .xlsx files for tests. */
import { strToU8, zipSync } from "fflate";

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");

/**
 * A sheet is its rows, or `{ rows, merged, state }`. A cell is a text, a number, null for none, or
 * `{ value, format, type, formula, xml }`.
 */
export function workbookOf(sheets, settings = "") {
  const formats = [];
  const cellXml = (cell, address) => {
    if (cell === null) return "";
    if (typeof cell === "string")
      return cellXml({ type: "inlineStr", xml: `<is><t>${escaped(cell)}</t></is>` }, address);
    const { value, format, type = "n", formula, xml = "" } = typeof cell === "number" ? { value: cell } : cell;
    const inside = (formula ? `<f>${formula}</f>` : "") + (value === undefined ? "" : `<v>${value}</v>`) + xml;
    return `<c r="${address}" t="${type}" s="${format ? formats.push(format) : 0}">${inside}</c>`;
  };
  const rowXml = (cells, i) =>
    `<row r="${i + 1}">${cells.map((cell, j) => cellXml(cell, String.fromCharCode(65 + j) + (i + 1))).join("")}</row>`;
  const link = (id, type, target) => `<Relationship Id="${id}" Type="relationships/${type}" Target="${target}"/>`;
  const parts = {};
  let [list, links] = ["", link("styles", "styles", "styles.xml")];
  for (const [i, [name, sheet]] of Object.entries(sheets).entries()) {
    const { rows, merged = [], state = "visible" } = Array.isArray(sheet) ? { rows: sheet } : sheet;
    const merges = merged.map((range) => `<mergeCell ref="${range}"/>`).join("");
    parts[`xl/worksheets/${i}.xml`] =
      `<worksheet><sheetData>${rows.map(rowXml).join("")}</sheetData><mergeCells>${merges}</mergeCells></worksheet>`;
    list += `<sheet name="${escaped(name)}" state="${state}" r:id="s${i}"/>`;
    links += link(`s${i}`, "worksheet", `/xl/worksheets/${i}.xml`);
  }
  const codes = formats.map((code, i) => `<numFmt numFmtId="${200 + i}" formatCode="${escaped(code)}"/>`).join("");
  const styles = formats.map((_, i) => `<xf numFmtId="${200 + i}"/>`).join("");
  parts["xl/styles.xml"] = `<styleSheet><numFmts>${codes}</numFmts><cellXfs><xf/>${styles}</cellXfs></styleSheet>`;
  parts["xl/workbook.xml"] = `<workbook><sheets>${list}</sheets>${settings}</workbook>`;
  parts["xl/_rels/workbook.xml.rels"] = `<Relationships>${links}</Relationships>`;
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
