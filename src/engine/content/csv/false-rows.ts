/** Finds the lines of a sheet that are not rows of its table, such as totals, section headings and comments. */
import type { Problems } from "../../problems/problems.js";
import { writeIt } from "../../problems/source-text.js";
import { fold, wordsIn } from "../../problems/words.js";
import { quoteIfNeeded } from "../../problems/yaml-quoting.js";
import { readNumber } from "../../syntax/scalars.js";
import type { Scalar } from "../nodes.js";
import { FORMULA_ERROR } from "./cell-symbols.js";
import type { Cells, Sheet } from "./records.js";
import { entryType, itemType, type TableShape } from "./table-shape.js";

const TOTAL = /^((grand |sub[- ]?)?totals?|sum|average|summe|gesamt|totale|totaal|σ)\s*[:=]?$/i;
const HAS_TOTAL = /\b((sub)?totals?|sum|all|overall|average|avg|mean|median|count)\b/i;
const COMMENT = /^(#|\/\/)/;
const DECORATED = /^([-=*_~—–]{2}|\[.*\]$|[-=*—–] ?.*[-=*—–]$)|:$/;

function firstFilled(cells: Cells): Scalar {
  return cells.find(({ text }) => text !== "") ?? cells[0];
}

/** Whether `skip_rows` or `keep_rows` names the row that has these cells. A last `*` matches any rest. */
export function isListed(cells: readonly string[], patterns: readonly Scalar[]): boolean {
  if (patterns.length === 0) return false;
  const firsts = [cells[0], cells.find((text) => text !== "") ?? ""].map(fold);
  return patterns.some(({ text }) => {
    const pattern = fold(text);
    return firsts.some((first) => (pattern.endsWith("*") ? first.startsWith(pattern.slice(0, -1)) : first === pattern));
  });
}

function textsOf(cells: Cells): string[] {
  return cells.map(({ text }) => text);
}

export function isKept(cells: Cells, { keepRows }: TableShape): boolean {
  return isListed(textsOf(cells), keepRows);
}

/** Drops the rows that `skip_rows` names, repeats of the header, and Markdown fences. */
export function withoutSkippedRows({ head, rows, shape }: Sheet): Cells[] {
  const headings = textsOf(head).map(fold);
  return rows.filter((cells) => {
    const texts = textsOf(cells);
    const isHeader = headings.every((heading, i) => heading === fold(texts[i] ?? ""));
    const isFence = /^(```|~~~)\w*$/.test(texts[0]);
    return isKept(cells, shape) || !(isHeader || isFence || isListed(texts, shape.skipRows));
  });
}

/** The advice to name a row under `skip_rows` or `keep_rows`, with what that key already holds. */
function listing(key: "skip_rows" | "keep_rows", patterns: readonly string[], shape: TableShape, when: string): string {
  const old = textsOf(key === "skip_rows" ? shape.skipRows : shape.keepRows);
  const items = [...new Set([...old, ...patterns])].map((text) => quoteIfNeeded(text.replace(/\s+/g, " ")));
  return writeIt(`${key}: [${items.join(", ")}]`, `${when}, give the kind ${shape.family[0].key.text} '${key}':`);
}

/** The advice for keeping a row that looks wrong but is meant as it stands. */
export function keepAdvice(cells: Cells, shape: TableShape): string {
  return listing("keep_rows", [firstFilled(cells).text], shape, "If the row is right as it stands");
}

/** Tells real rows from other lines, by comparing each with the rest of its sheet. */
class RowClassifier {
  private readonly columns: readonly number[];
  /** The rows that have nothing but a name, or nothing but their first column. */
  private readonly lone: ReadonlySet<Cells>;
  /** The columns that every other row fills. Lists, the name and the kind do not count. */
  private readonly usual: readonly number[];
  private readonly firstColumn: number;
  /** Whether the first column holds things such as `#ff0000` or `#12` all the way down. */
  private readonly hasHashes: boolean;

  constructor(private readonly sheet: Sheet) {
    const { head, fields, rows, shape } = sheet;
    this.columns = fields.flatMap((field, i) => (field === undefined ? [] : [i]));
    // In a numbered table, a first column such as a verb's may well be all that a row has.
    const first = fields[this.columns[0]] ?? "";
    const mayHoldHeading = shape.key === "name" || first === "number" || shape.fields.get(first) === "text";
    const labels = [mayHoldHeading ? this.columns[0] : -1, fields.indexOf("name")];
    const isLone = (cells: Cells): boolean => {
      const filled = this.columns.filter((i) => cells[i]?.text);
      return this.columns.length > 1 && filled.length === 1 && labels.includes(filled[0]);
    };
    this.lone = new Set(rows.filter(isLone));
    const full = rows.filter((cells) => !this.lone.has(cells));
    this.usual = this.columns.filter((i) => {
      const type = shape.fields.get(fields[i]?.split(".")[0] ?? "");
      const mayBeEmpty = (itemType(type) ?? entryType(type)) !== undefined;
      return (
        !labels.includes(i) &&
        fields[i] !== "kind" &&
        !mayBeEmpty &&
        full.length > 1 &&
        full.every((cells) => cells[i]?.text)
      );
    });
    this.firstColumn = head.indexOf(firstFilled(head));
    const firsts = rows.flatMap((cells) => cells[this.firstColumn]?.text || []);
    this.hasHashes = firsts.every((text) => text.startsWith("#"));
  }

  /** If row `i` does not look like a row, this says what it looks like, and which item of `skip_rows` would skip it. */
  judge(i: number): { what: string; pattern: string } | undefined {
    const cells = this.sheet.rows[i];
    const { text } = firstFilled(cells);
    const [sign] = COMMENT.exec(cells[this.firstColumn]?.text ?? "") ?? [];
    if (sign && !FORMULA_ERROR.test(text) && (!this.hasHashes || /^#+ /.test(text)))
      return { what: "a comment", pattern: `${sign}*` };
    if (this.isTotals(i))
      return { what: "the sheet's totals", pattern: cells[0].text === "" && /^\d/.test(text) ? "" : text };
    return this.isHeading(i) ? { what: "a section's heading", pattern: text } : undefined;
  }

  private isTotals(i: number): boolean {
    const { rows, fields } = this.sheet;
    const cells = rows[i];
    const labels = [firstFilled(cells).text, cells[fields.indexOf("name")]?.text ?? ""];
    const isNearEnd = i >= rows.length - 2;
    // Nearly every row ends here, before its numbers are read.
    if (!isNearEnd && !labels.some((label) => TOTAL.test(label) || HAS_TOTAL.test(label))) return false;
    const isAfterRows =
      isNearEnd && rows.slice(i + 1).every((below) => TOTAL.test(firstFilled(below).text) || this.hasGap(i + 1));
    if (i === 0 || !cells.some(({ text }) => /\d/.test(text))) return false;
    const numbers = this.columns.filter((column) => this.numberAt(i, column) !== 0);
    const sums = (): number[] => numbers.map((column) => this.rowsSummed(i, column));
    if (labels.some((label) => TOTAL.test(label))) return isAfterRows || this.hasGap(i) || sums().some(Boolean);
    if (labels.some((label) => HAS_TOTAL.test(label))) {
      if (isNearEnd && this.hasGap(i)) return true;
      return (
        numbers.length > 0 &&
        (sums().every(Boolean) || (isAfterRows && numbers.every((column) => this.isMean(i, column))))
      );
    }
    const isBare = cells[0].text === "" && cells.every(({ text }) => text === "" || readNumber(text) !== undefined);
    if (isBare && this.hasGap(i) && sums().some(Boolean)) return true;
    // Whatever a last row is called, it is no accident if two columns of three or more rows add up to it.
    return i === rows.length - 1 && i >= 3 && numbers.length >= 2 && sums().every((count) => count === i);
  }

  /** Whether a row leaves a cell empty that the two rows above it fill. */
  private hasGap(i: number): boolean {
    const { rows } = this.sheet;
    return this.columns.some((column) => !rows[i][column]?.text && [1, 2].every((up) => rows[i - up]?.[column]?.text));
  }

  private numberAt(row: number, column: number): number {
    return readNumber(this.sheet.rows[row][column]?.text.replace(",", ".") ?? "") ?? 0;
  }

  /** Whether row `i` has the mean of the two or more rows above it, to two decimals. */
  private isMean(i: number, column: number): boolean {
    const sum = this.sheet.rows.slice(0, i).reduce((total, _, row) => total + this.numberAt(row, column), 0);
    return i >= 2 && Math.abs(sum / i - this.numberAt(i, column)) < 0.006;
  }

  /** How many of the rows just above row `i` add up to its number in a column. It is 0 unless two or more do. */
  private rowsSummed(i: number, column: number): number {
    const total = this.numberAt(i, column);
    let sum = this.numberAt(i - 1, column);
    let count = 0;
    for (let row = i - 2; row >= 0 && sum < total + 1e-9; row--) {
      sum += this.numberAt(row, column);
      if (Math.abs(sum - total) < 1e-9) count = i - row;
    }
    return count;
  }

  /** Whether row `i` looks like a section's heading. A real row may have only a name, so that alone is not enough. */
  private isHeading(i: number): boolean {
    const { lone, usual, sheet } = this;
    const [cells, next] = sheet.rows.slice(i, i + 2);
    const label = firstFilled(cells).text;
    if ((lone.has(cells) || this.columns.length === 1) && DECORATED.test(label)) return true;
    if (!lone.has(cells) || !next || lone.has(next) || readNumber(label) !== undefined) return false;
    const isShouted = (text: string): boolean => /\p{Lu}{3}/u.test(text) && !/\p{Ll}/u.test(text);
    const namesTable = wordsIn(fold(label)).includes(fold(sheet.shape.table));
    if (namesTable || (isShouted(label) && !isShouted(firstFilled(next).text))) return true;
    if (lone.size * 2 > sheet.rows.length) return false;
    const isInSections = lone.size > 1 && lone.has(sheet.rows[0]);
    return usual.length > 1 || (usual.length === 1 && (isInSections || /[^su]s$/.test(label)));
  }
}

/** Reports each line that does not look like a row, and gives the others. */
export function withoutFalseRows(sheet: Sheet, problems: Problems): Cells[] {
  const { rows, shape } = sheet;
  const classifier = new RowClassifier(sheet);
  const verdicts = rows.map((cells, i) => (isKept(cells, shape) ? undefined : classifier.judge(i)));
  // Every hint shows the same `skip_rows`, so that following one of them is enough.
  const patterns = [...new Set(verdicts.flatMap((verdict) => verdict?.pattern ?? []))].slice(0, 20);
  return rows.filter((cells, i) => {
    const verdict = verdicts[i];
    if (!verdict) return true;
    const skip = listing("skip_rows", [...patterns, verdict.pattern], shape, "To pass over it");
    const message = `this looks like ${verdict.what}, and not like a row of ${shape.table}`;
    problems.error("doubtful-cell", firstFilled(cells), message, `${skip}\n${keepAdvice(cells, shape)}`);
    problems.suppressMissing(firstFilled(cells).text);
    return false;
  });
}
