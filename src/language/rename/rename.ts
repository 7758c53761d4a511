/**
 * Renames something in all of a game's files, or says why not. No rule of the format is repeated here: the edits are
 * made in memory, and the real checker and scenarios judge them. Offsets are as in assist.ts.
 */
import { commonEnds } from "../../engine/problems/common-ends.js";
import { LIMITS } from "../../engine/problems/limits.js";
import { positionOf, showPosition } from "../../engine/problems/place.js";
import { placeOf, type Span } from "../../engine/problems/source-text.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { printable, quote, withArticle } from "../../engine/problems/words.js";
import { isWithin } from "../../engine/project/files.js";
import { projectOf } from "../../engine/project/project.js";
import type { Reader } from "../../engine/project/reader.js";
import { decodeText, readBytes } from "../../engine/project/source.js";
import { inStyleOf, normalizeText } from "../../engine/project/text-style.js";
import { KEYWORDS } from "../../engine/syntax/tokens.js";
import { type AssistRequest, unlessUnreadable } from "../open-file.js";
import { type Edit, editsFor, withEdits } from "./edits.js";
import { openFiles, readerWith } from "./game-files.js";
import { type Mention, mentionsOf, sitesOf } from "./mentions.js";
import { type Target, targetAt, usesOf } from "./references.js";
import { requireValid, verify } from "./verify.js";

export interface Refusal {
  readonly refusal: string;
}

interface RenamedFile {
  readonly file: string;
  readonly edits: readonly Edit[];
  /** The whole file after the edits, with its own line ends and byte order mark. */
  readonly text: string;
}

function refusing<T>(work: () => T): T | Refusal {
  try {
    return unlessUnreadable(work) ?? { refusal: "The game cannot be read. Mend it before you rename." };
  } catch (error) {
    if (error instanceof UsageError) return { refusal: error.message };
    throw error;
  }
}

function where(span: Span): string {
  return showPosition(positionOf(placeOf(span)));
}

function renamable(request: AssistRequest, offset: number): Target {
  const target = targetAt(request, offset);
  if (!target) throw new UsageError("There is no name here that the game defines.");
  const { kind, name } = target.mention.term;
  if (kind === "row" && /^\d+$/.test(name)) throw new UsageError("A row's number cannot be renamed.");
  return target;
}

function checkSpelling({ term }: Mention, name: string): void {
  if (name === "" || printable(name) !== name || /[\n\t]/.test(name))
    throw new UsageError("A name must be one line of text.");
  if (term.kind === "row" || term.kind === "word" || term.kind === "command") return;
  if (KEYWORDS.has(name)) throw new UsageError(`${quote(name)} is a keyword of formulas.`);
  if (!/^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u.test(name))
    throw new UsageError(`${quote(name)} is not a name. Use letters, digits and _, and do not start with a digit.`);
}

function checkEditable({ reader, file }: AssistRequest, uses: readonly Mention[]): void {
  const cell = uses.find(({ written }) => written.source.rowStarts);
  if (cell) throw new UsageError(`The name is used in a workbook, which a rename cannot edit (${where(cell)}).`);
  const isOurs = isWithin(reader, projectOf(reader, reader.resolve(".", file)), reader.shipped);
  const shipped = !isOurs && uses.find(({ written }) => isWithin(reader, reader.shipped, written.source.file));
  if (shipped) throw new UsageError(`The name belongs to a game that is shipped with Rulebook (${where(shipped)}).`);
}

/** After a rename, the new name must mean the renamed thing in the edited places, and in no others. */
function checkCapture({ mention, files }: Target, after: Reader, name: string, uses: number, others: Mention[]): void {
  const all = mentionsOf(openFiles(after, files).flatMap(sitesOf), name);
  const renamed = all.filter(({ namespace }) => namespace === mention.namespace);
  if (renamed.length === uses && all.length === uses + others.length) return;
  const rival = others[0] ? `: it is also ${withArticle(others[0].term.what)} (${where(others[0])})` : "";
  throw new UsageError(`${quote(name)} would mean something else in some places${rival}.`);
}

/** The one edit that turns a text into another. */
function editBetween(before: string, after: string): Edit {
  const lines = [before, after].map((text) => text.split(/(?<=\n)/));
  const { head, tail } = commonEnds(
    Math.min(lines[0].length, lines[1].length),
    (i) => lines[0].at(i) === lines[1].at(i),
  );
  const [old, insert] = lines.map((all) => all.slice(head, all.length - tail).join(""));
  const from = lines[0].slice(0, head).join("").length;
  return { from, to: from + old.length, insert };
}

function rename(request: AssistRequest, offset: number, name: string): RenamedFile[] {
  const { reader } = request;
  const target = renamable(request, offset);
  const { mention, files, sites } = target;
  if (name === mention.term.name) return [];
  checkSpelling(mention, name);
  requireValid(reader, files.folder);
  const uses = usesOf(target);
  checkEditable(request, uses);
  const others = mentionsOf(sites, name);
  const twin = others.find(({ namespace }) => namespace === mention.namespace);
  if (twin) {
    const { what, definition = twin } = twin.term;
    throw new UsageError(`${quote(name)} is already ${withArticle(what)} (${where(definition)}).`);
  }

  const saved = (file: string): string => decodeText(readBytes(reader, file, LIMITS.saveBytes)) ?? "";
  const edits = editsFor(uses, name);
  const texts = new Map([...edits].map(([file, some]) => [file, withEdits(normalizeText(saved(file)), some)]));
  const after = readerWith(reader, texts);
  const transcripts = verify({
    before: reader,
    after,
    files,
    edited: [...texts.keys()],
    names: [mention.term.name, name],
  });
  checkCapture(target, after, name, uses.length, others);
  for (const { file, text } of transcripts) edits.set(file, [editBetween(normalizeText(saved(file)), text)]);
  return [...edits].map(([file, some]) => {
    const old = saved(file);
    return { file, edits: some, text: inStyleOf(old, withEdits(normalizeText(old), some)) };
  });
}

/** The name that a rename at an offset would change, and its place. */
export function renamableAt(
  request: AssistRequest,
  offset: number,
): { from: number; to: number; name: string } | Refusal {
  return refusing(() => {
    const { mention } = renamable(request, offset);
    const { start, end } = placeOf(mention);
    return { from: start, to: end, name: mention.term.name };
  });
}

/** The files that a rename changes, which include golden files. Nothing is written. */
export function renameAt(request: AssistRequest, offset: number, newName: string): { files: RenamedFile[] } | Refusal {
  return refusing(() => ({ files: rename(request, offset, newName.trim().normalize("NFC")) }));
}
