/** Completion and names in a CSV file. What a cell may hold is known from the YAML file that names the sheet. */
import { LIMITS } from "../engine/problems/limits.js";
import { placeOf } from "../engine/problems/source-text.js";
import { readSource } from "../engine/project/source.js";
import type { Completions } from "./completions.js";
import { infoOf, type NameInfo } from "./name-info.js";
import { type AssistRequest, MARKER, OpenFile } from "./open-file.js";
import { folderOf, ownFilesOf, readerWith, sheetsOf } from "./rename/game-files.js";
import { mentionAt, type Site, sitesOf } from "./rename/mentions.js";

/** The heading or cell that holds an offset, or ends just there. */
function cellAt(request: AssistRequest, offset: number): Site | undefined {
  const path = request.reader.resolve(".", request.file);
  const owner = [...ownFilesOf(request.reader, folderOf(request)), ...request.mods]
    .map((file) => new OpenFile({ ...request, file }))
    .find((file) => sheetsOf(file).some((sheet) => sheet.path === path));
  return (owner ? sitesOf(owner) : []).find(
    ({ written }) => written.source.file === path && written.start <= offset && offset <= written.end,
  );
}

export function nameInSheet(request: AssistRequest, offset: number): NameInfo | undefined {
  const cell = cellAt(request, offset);
  if (!cell) return undefined;
  const index = offset - cell.written.start;
  const mention = mentionAt(cell, index) ?? mentionAt(cell, index - 1);
  return mention && infoOf(mention.term, placeOf(mention), cell.written);
}

/** A marker is inserted at the cursor, so that a blank cell is read too. */
export function completionsInSheet(request: AssistRequest, offset: number): Completions | undefined {
  const { reader } = request;
  const path = reader.resolve(".", request.file);
  const { text } = readSource(reader, path, LIMITS.fileBytes);
  const marked = new Map([[path, text.slice(0, offset) + MARKER + text.slice(offset)]]);
  const cell = cellAt({ ...request, reader: readerWith(reader, marked) }, offset);
  if (!cell) return undefined;
  const { written, separator = "," } = cell;
  const [{ terms }] = cell.readings(offset - written.start);
  // The marker is in a row's name only if this cell gives that name.
  if (terms.some(({ name }) => name.includes(MARKER))) return undefined;
  const before = text.slice(written.start, offset);
  const isQuoted = before.startsWith('"') || text[written.start - 1] === '"';
  const offers = terms.map(({ name, kind, type, what }) => {
    const escaped = name.replaceAll('"', '""');
    const needsQuotes = !isQuoted && (name.includes(separator) || escaped !== name);
    return { label: name, insert: needsQuotes ? `"${escaped}"` : escaped, kind, detail: type, info: what };
  });
  // In a list, only the last item is replaced.
  return { from: offset - before.replace(/^(.*[,;["])?\s*/s, "").length, offers };
}
