/**
 * Finds where a file mentions a name. Every key, value and cell is a site, which can say what may be written at each of
 * its offsets. So a search looks for the name's letters, and then asks the site what they mean.
 */
import { fieldsOf, findHeader } from "../../engine/content/csv/header.js";
import { readCsv } from "../../engine/content/csv/read-csv.js";
import { readRecords } from "../../engine/content/csv/records.js";
import { shapeOf } from "../../engine/content/csv/table-shape.js";
import { peekDocument } from "../../engine/content/links.js";
import { child, entriesOf, type Node, scalar } from "../../engine/content/nodes.js";
import { isWorkbook } from "../../engine/content/workbook/names.js";
import { readSheet } from "../../engine/content/workbook/sheets.js";
import { LIMITS } from "../../engine/problems/limits.js";
import { memoize } from "../../engine/problems/memoize.js";
import { type Place, textAt } from "../../engine/problems/place.js";
import { Problems, quietly } from "../../engine/problems/problems.js";
import type { SourceText, Span } from "../../engine/problems/source-text.js";
import { fold } from "../../engine/problems/words.js";
import { readSource } from "../../engine/project/source.js";
import { OpenFile, type PartialGame } from "../open-file.js";
import type { Term } from "../terms.js";
import { type SheetLink, sheetsOf } from "./game-files.js";
import { columnReading, namesWithin, type Reading, readingsAt } from "./readings.js";

export interface Site {
  readonly written: SourceText;
  readonly file: OpenFile;
  /** A cell has its sheet's separator. */
  readonly separator?: string;
  readings(index: number): Iterable<Reading>;
}

export interface Mention extends Span {
  readonly site: Site;
  readonly reading: Reading;
  readonly term: Term;
  /** Mentions of one thing have the same namespace, and the same name in their terms. */
  readonly namespace: string;
}

/** A mod's file, with the game that it is laid over. Only that game has the entries that the mod removes. */
class FileOverGame extends OpenFile {
  private beneath: PartialGame | undefined;

  override get game(): PartialGame {
    this.beneath ??= this.gameBeneath();
    return this.beneath;
  }
}

function yamlSites(file: OpenFile): Site[] {
  const over = file.role === "game" ? undefined : new FileOverGame(file.request);
  return file.document.leaves.map((leaf) => ({
    written: leaf.scalar,
    file,
    *readings(index) {
      yield* readingsAt(file, leaf, index);
      if (over && (leaf.isKey || leaf.keyPath.includes("remove"))) yield* readingsAt(over, leaf, index);
    },
  }));
}

function sheetSites(file: OpenFile, { table, name, path }: SheetLink): Site[] {
  const { game, reader } = file;
  const shape = shapeOf(child(game.root, "kinds"), table);
  const home = game.model.tables.find((one) => one.table.name === table);
  if (!shape || !home) return [];
  const source = isWorkbook(name.text) ? readSheet(reader, path, name) : readSource(reader, path, LIMITS.fileBytes);
  const { at, separator } = findHeader(source, shape);
  const site = (cell: Place, reading: (index: number) => Reading): Site => ({
    written: scalar(cell, textAt(cell)),
    file,
    separator,
    readings: (index) => [reading(index)],
  });
  const [head] = readRecords(source, at.start, separator);
  const fields = fieldsOf(head, shape, new Problems());
  const headings = head
    .filter((cell, i) => fields[i] && !shape.columns.some(({ key }) => fold(key.text) === fold(cell.text)))
    .map((cell) => site(cell, (index) => ({ ...columnReading(game, table, cell.text, index), within: "heading" })));
  const readingOf = memoize((field: string): Reading => {
    return { terms: namesWithin(game, field === shape.key ? home.kinds[0].type : home.fields.get(field)?.type) };
  });
  const cells = readCsv(source, shape, new Problems())
    .flatMap((row) => entriesOf<Node>(row))
    .flatMap(({ key, value }) => {
      const parts = value.is === "map" ? entriesOf<Node>(value).map((entry) => entry.value) : [value];
      return parts.map((cell) => site(cell, () => readingOf(key.text)));
    });
  return [...headings, ...cells];
}

/** The sites of a YAML file, and of the sheets that it names. */
export function sitesOf(file: OpenFile): Site[] {
  return [...yamlSites(file), ...sheetsOf(file).flatMap((link) => quietly(() => sheetSites(file, link)) ?? [])];
}

/** Evens out letter case and the marks that may stand for one another, and keeps every offset. */
export function loosely(text: string): string {
  return text
    .replaceAll("İ", "i")
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replace(/[-–_\s]/g, " ")
    .replaceAll("’", "'");
}

/** A name as it is written between the quotes of a formula, if it is. */
export function escaped(name: string, { quote }: Reading): string {
  return quote ? name.replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`) : name;
}

function offsetsOf(part: string, text: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(part); part !== "" && at >= 0; at = text.indexOf(part, at + 1)) offsets.push(at);
  return offsets;
}

function isWhole(text: string, start: number, end: number): boolean {
  return !/[\p{L}\p{N}_]$/u.test(text.slice(0, start)) && !/^[\p{L}\p{N}_]/u.test(text.slice(end));
}

/** Whether the author gave a term its name. Some built-in ones, such as a face's `card`, have the place of a formula. */
export function isDefined({ name, kind, definition }: Term): boolean {
  return kind !== "key" && definition?.written.text.slice(definition.start, definition.end) === name;
}

/** A local name is known by the keys that lead to its definition, so a mod's `let: { x: 1 }` is the game's `x`. */
function namespaceOf({ kind, what, namespace, definition }: Term, { reader }: OpenFile): string {
  if (kind !== "local" || !definition) return namespace ?? what;
  const { source, start } = definition.written;
  const path = peekDocument(reader, source.file).leaves.find((leaf) => leaf.scalar.start === start)?.keyPath ?? [];
  return JSON.stringify(path.slice(path[0] === "given" ? 1 : 0));
}

/** The longest name that has a character at an offset in a site's text. */
export function mentionAt(site: Site, index: number): Mention | undefined {
  const { written } = site;
  const { text } = written;
  const loose = loosely(text);
  for (const reading of site.readings(index)) {
    const found = reading.terms.flatMap((term) => {
      const name = escaped(term.name, reading);
      const starts = reading.within === "formula" ? offsetsOf(name, text) : offsetsOf(loosely(name), loose);
      return starts
        .map((start) => ({ term, start, end: start + name.length, isExact: text.startsWith(name, start) }))
        .filter(({ start, end }) => start <= index && index < end && isWhole(text, start, end))
        .filter(({ start }) => start === (reading.start ?? start));
    });
    const [best] = found.sort((a, b) => b.end - b.start - (a.end - a.start) || Number(b.isExact) - Number(a.isExact));
    if (best) return { ...best, written, site, reading, namespace: namespaceOf(best.term, site.file) };
  }
  return undefined;
}

/** The mentions of everything that has a name, in any namespace. A sheet that two files name counts once. */
export function mentionsOf(sites: readonly Site[], name: string): Mention[] {
  // A formula may escape a name's quotes, so the search is for its longest part that has none.
  const [part] = loosely(name)
    .split(/['"\\]/)
    .sort((a, b) => b.length - a.length);
  const found = new Map<string, Mention>();
  for (const site of sites) {
    const { source, start, text } = site.written;
    for (const index of offsetsOf(part, loosely(text))) {
      if (/[\p{L}\p{N}]/u.test(text[index - 1] ?? "") && /^[\p{L}\p{N}]/u.test(part)) continue;
      const mention = mentionAt(site, index);
      if (mention?.term.name === name) found.set(`${source.file}:${start}:${mention.start}`, mention);
    }
  }
  return [...found.values()];
}
