/** Finds a CSV file's header, and the field that each of its headings stands for. */
import { followedBy, suggestFor } from "../../problems/advice.js";
import { lineAt, type Place, type Source, startOf } from "../../problems/place.js";
import { CheckError, type Diagnostic, type Problems } from "../../problems/problems.js";
import { writeIt } from "../../problems/source-text.js";
import { nearest } from "../../problems/suggest.js";
import { fold, quote, wordsIn } from "../../problems/words.js";
import { quoteIfNeeded } from "../../problems/yaml-quoting.js";
import { readNumber } from "../../syntax/scalars.js";
import { type Scalar, scalar } from "../nodes.js";
import { writtenTwice } from "../yaml/read-yaml.js";
import { isListed } from "./false-rows.js";
import { entryType, type TableShape } from "./table-shape.js";

const SEPARATORS = [",", ";", "\t"];
/** Excel's way to name the separator, on the first line. */
const SEPARATOR_LINE = /^"?sep=([^"\n])"?[,;\t ]*\n/i;
const QUOTED_CELL = /(?<=^|[,;\t|])"(?:[^"]|""){0,500}"(?=[,;\t|]|$)/gm;
/** How many lines with content may come before the header. */
const PREAMBLE = 5;

/** Headings are compared without their letter case, line breaks and separators. */
function sameHeading(a: string, b: string): boolean {
  const [one, other] = [a, b].map((text) => fold(text.replace(/[,;|"]/g, " ")));
  return one === other;
}

/** A heading names a field, or with a dot, one entry of a map: `cost.wood`. */
function fieldNamed(text: string, shape: TableShape): string | undefined {
  const { fields } = shape;
  const [, owner, word] = /^([^.]+)\.(.+)$/s.exec(text) ?? [];
  const map = owner && fieldNamed(owner, shape);
  if (map && entryType(fields.get(map))) return `${map}.${fold(word)}`;
  const wanted = fold(text).replace(/[ -]/g, "_");
  return fields.has(text) ? text : [...fields.keys()].find((name) => fold(name) === wanted);
}

export function isSkipped(heading: string, { skip }: TableShape): boolean {
  return skip.some(({ text }) => sameHeading(text, heading));
}

function renaming(heading: string, { columns }: TableShape): Scalar | undefined {
  return columns.find(({ key }) => sameHeading(key.text, heading))?.value;
}

/** A line near the top of the file, which may be the header, as one separator would split it. */
interface HeaderCandidate {
  readonly at: Place;
  readonly separator: string;
  readonly cells: number;
  /** How many cells are headings that the table knows. */
  readonly known: number;
  /** Like `known`, but counting near misses too. It is 0 for a line with numbers, which looks like a row. */
  readonly named: number;
  readonly hasNumbers: boolean;
  /** Whether `skip_rows` names it, or it is a Markdown fence. */
  readonly isSkippedLine: boolean;
}

function splitLine(text: string, at: Place, separator: string, shape: TableShape): HeaderCandidate {
  const cells = text.split(separator, 1000).map((cell) => cell.replace(/^[\s"]+|[\s"]+$/g, ""));
  const filled = cells.filter((cell) => cell !== "");
  const others = filled.filter((cell) => !(isSkipped(cell, shape) || renaming(cell, shape) || fieldNamed(cell, shape)));
  const known = filled.length - others.length;
  const hasNumbers = others.some((cell) => readNumber(cell) !== undefined);
  const named = hasNumbers ? 0 : known + others.filter((cell) => nearest(cell, shape.fields.keys(), 1)).length;
  // A header such as `#,Name,Cost` is a header, even if `skip_rows` has "#*".
  const isSkippedLine = known * 2 < filled.length && (isListed(cells, shape.skipRows) || text.startsWith("```"));
  return { at, separator, cells: filled.length, known, named, hasNumbers, isSkippedLine };
}

/** The first few lines with content, each split by the separator that suits it best. */
function topLines(source: Source, shape: TableShape): HeaderCandidate[] {
  const [separatorLine = "", declared] = SEPARATOR_LINE.exec(source.text) ?? [];
  const separators = declared ? [declared, ...SEPARATORS] : SEPARATORS;
  const text = source.text.replace(QUOTED_CELL, (cell) => cell.replace(/[,;\t|\n]/g, " "));
  const lines: HeaderCandidate[] = [];
  for (const { 0: line, index: start } of text.matchAll(/^.*[^\s,;"].*$/gm)) {
    if (start < separatorLine.length) continue;
    const at = { source, start, end: start + line.length };
    const splits = separators.map((separator) => splitLine(line, at, separator, shape));
    if (splits[0].cells === 0) continue;
    const [best] = splits.sort((a, b) => b.named - a.named || b.cells - a.cells);
    if (best.isSkippedLine) continue;
    if (lines.push(best) > PREAMBLE) break;
  }
  return lines;
}

function firstWithMost(lines: readonly HeaderCandidate[], count: (line: HeaderCandidate) => number): HeaderCandidate {
  return lines.reduce((most, line) => (count(line) > count(most) ? line : most));
}

/**
 * Finds the header: the first line that names mostly fields, or else the one most like a header. A title above it must
 * have fewer cells.
 */
export function findHeader(source: Source, shape: TableShape): { at: Place; separator: string } {
  const lines = topLines(source, shape);
  if (lines.length === 0)
    throw new CheckError({ code: "file-empty", at: startOf(source), message: "this file is empty" });
  const wideAbove = (line: HeaderCandidate): HeaderCandidate | undefined =>
    lines.slice(0, lines.indexOf(line)).find(({ cells }) => cells >= line.cells);
  const namesFields = ({ named, cells }: HeaderCandidate): boolean => named * 2 >= cells && named >= Math.min(cells, 2);
  const sure = lines.find((line) => namesFields(line) && !wideAbove(line));
  if (sure) return sure;
  const late = lines.find((line) => line.cells > 1 && namesFields(line));
  if (late) {
    const hint = `Line ${lineAt(late.at).number} looks like the header. Move it to the top, or delete what is above it, or name that under the kind's 'skip_rows'.`;
    const message = "this line has no header above it, and has too many cells for a title";
    throw new CheckError({ code: "csv-header", at: (wideAbove(late) ?? late).at, message, hint });
  }
  const candidates = lines.filter((line) => !wideAbove(line));
  const likeliest = firstWithMost(candidates, ({ known }) => known);
  if (likeliest.known > 0) return likeliest;
  const widest = firstWithMost(candidates, ({ cells }) => cells);
  const wordy = candidates.findLast(({ hasNumbers, cells }) => !hasNumbers && cells * 2 > widest.cells);
  if (wordy) return wordy;
  const all = [...shape.fields.keys()];
  const names = all.filter((name) => name !== "number" || all.length === widest.cells);
  const add = writeIt(names.join(widest.separator), "Add a first line that names the columns, in their order:");
  const hint = `${add}\nIf this line is the header, give the kind 'columns: { HEADING: FIELD }' for its headings.`;
  throw new CheckError({ code: "csv-header", at: widest.at, message: "this file has no header", hint });
}

/** The field that a heading may well stand for: 'weight' for "Weight (kg)". */
function likelyField(heading: string, free: readonly string[]): string | undefined {
  const words = wordsIn(fold(heading));
  return (
    nearest(heading, free) ??
    free.find((field) =>
      fold(field)
        .split("_")
        .every((word) => words.includes(word)),
    )
  );
}

function unknownHeading(
  cell: Scalar,
  field: string | undefined,
  spare: readonly Scalar[],
  shape: TableShape,
): Diagnostic {
  const quoted = (heading: Scalar): string => quoteIfNeeded(heading.text.replace(/\s+/g, " "));
  const skip = [...new Set([...shape.skip, ...(field ? [cell] : spare)].map(quoted))];
  const kind = shape.family[0].key.text;
  const near = suggestFor(cell, shape.fields.keys());
  const others = [
    writeIt(`skip: [${skip.join(", ")}]`, `To pass over it, give the kind ${kind} a 'skip':`),
    writeIt(`columns: { ${quoted(cell)}: ${field ?? "FIELD"} }`, "To read it as a field, give the kind 'columns':"),
  ].join("\n");
  const hint = near ? followedBy(near, `\n${others}`) : others;
  const message = `this table has no field ${quote(cell.text)}`;
  return { code: "csv-header", at: cell, message, hint, missing: cell.text };
}

/** The word of a column such as `cost.wood`, placed where that is written: in `columns`, or else in the heading. */
export function wordOf(heading: Scalar, column: string, shape: TableShape): Scalar {
  return scalar(renaming(heading.text, shape) ?? heading, column.slice(column.indexOf(".") + 1));
}

/** The field of each column. It is undefined for a column that is skipped, has no heading, or is reported here. */
export function fieldsOf(head: readonly Scalar[], shape: TableShape, problems: Problems): Array<string | undefined> {
  const unknown: Scalar[] = [];
  const fields = head.map((cell) => {
    if (isSkipped(cell.text, shape)) return undefined;
    const renamed = renaming(cell.text, shape);
    const field = fieldNamed((renamed ?? cell).text, shape);
    if (field === undefined && renamed) {
      const message = `this table has no field ${quote(renamed.text)}`;
      const hint = suggestFor(renamed, shape.fields.keys()) ?? "Write the heading first, and then its field.";
      problems.error("unknown-name", renamed, message, hint);
      problems.suppressMissing(nearest(renamed.text, shape.fields.keys()) ?? "");
    } else if (field === undefined && cell.text !== "") unknown.push(cell);
    return field;
  });
  for (const [i, field] of fields.entries()) {
    const overlaps = (other = ""): boolean =>
      other === field || other.startsWith(`${field}.`) || !!field?.startsWith(`${other}.`);
    const earlier = fields.findIndex((other) => overlaps(other));
    if (field !== undefined && earlier < i) problems.add(writtenTwice(head[i], head[earlier], "Keep one column."));
  }
  let free = [...shape.fields.keys()].filter((field) => !fields.includes(field));
  const guesses = unknown.map((cell) => {
    const isKey = cell === head[0] && shape.key === "name" && free.includes("name");
    const guess = likelyField(cell.text, free) ?? (isKey ? "name" : undefined);
    free = free.filter((field) => field !== guess);
    return guess;
  });
  const spare = unknown.filter((_, i) => guesses[i] === undefined).slice(0, 50);
  for (const [i, cell] of unknown.entries()) problems.add(unknownHeading(cell, guesses[i], spare, shape));
  problems.suppressMissing(guesses.join(" "));
  // Without their names no row is read, and whatever needs one would miss it.
  if (guesses.includes("name")) problems.suppressMissing(head[0].source.text);
  return fields;
}
