/** Chooses the files in a zip or a folder that make up a project, and gives them their paths in the page. */

import { type FileLink, gameOfScenario, linksIn, tablePath, withLinks } from "../../engine/content/links.js";
import { csvPathOf, isWorkbook } from "../../engine/content/workbook/names.js";
import { LIMITS, megabytes, overLimit } from "../../engine/problems/limits.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { byCodePoint, grouped } from "../../engine/problems/words.js";
import { isYaml } from "../../engine/project/files.js";
import { isSaveText, isScenarioText, SCENARIOS_FOLDER } from "../../engine/project/kinds.js";
import { gameFoldersOf } from "../../engine/project/project.js";
import { decodeText, NOT_TEXT } from "../../engine/project/source.js";
import { scenariosUnder } from "../../engine/scenario/find-scenarios.js";
import { memoryFiles } from "../../tools/common/memory-files.js";
import { escapesTop, foldersOf, hasProjectType, isHidden, type LeftOut, OTHER_TYPE, TakenPaths } from "./project.js";
import type { SheetReader } from "./workbooks.js";

export interface Opened {
  readonly files: Map<string, string>;
  /** The folders of its games. */
  readonly games: readonly string[];
  readonly leftOut: readonly LeftOut[];
}

/** A file in a zip or a folder that the user opens. */
export interface FileEntry {
  readonly path: string;
  readonly size: number;
  readonly isLink?: boolean;
  bytes(): Promise<Uint8Array>;
}

const MOST_BYTES = LIMITS.saveBytes;
const MOST_FILES = 20_000;

/** Only workbooks, saves and golden files may be larger than a game's file. */
function limitFor(path: string): number {
  if (isWorkbook(path)) return LIMITS.workbookBytes;
  const mayBeLong = path.split("/").includes(SCENARIOS_FOLDER) && /\.(ya?ml|txt)$/i.test(path);
  return mayBeLong ? LIMITS.saveBytes : LIMITS.fileBytes;
}

function whyLeftOut(path: string, { size, isLink }: FileEntry): string | undefined {
  if (escapesTop(path)) return "its path leads out of the project";
  if (isLink) return "it is a link, and not a file";
  if (!hasProjectType(path) && !isWorkbook(path)) return OTHER_TYPE;
  return size > limitFor(path) ? overLimit(limitFor(path)) : undefined;
}

/** The outer folders that only wrap a project, such as `my-game-main/`, with a slash after each. */
function wrapperOf(paths: readonly string[]): string {
  let wrapper = "";
  for (const folder of foldersOf(paths[0] ?? "")) {
    const isLayout = ["content", SCENARIOS_FOLDER].includes(folder.slice(wrapper.length));
    if (isLayout || !paths.every((path) => path.startsWith(`${folder}/`))) break;
    wrapper = `${folder}/`;
  }
  return wrapper;
}

/** Drops the wrapper from each path. A scenario that named its game by that folder is given a path instead. */
function unwrapped(wrapped: ReadonlyMap<string, string>, wrapper: string): Map<string, string> {
  const files = new Map([...wrapped].map(([path, text]) => [path.slice(wrapper.length), text]));
  const [before, after] = [wrapped, files].map((some) => memoryFiles(new Map(some)).reader);
  for (const file of wrapper ? scenariosUnder(after, [SCENARIOS_FOLDER]) : []) {
    const [game, text = ""] = [gameOfScenario(before, wrapper + file), files.get(file)];
    if (!game || gameOfScenario(after, file)) continue;
    const path = before.relative(before.resolve(wrapper + file, ".."), game);
    files.set(file, withLinks(text, [[linksIn(after, file, "scenario")[0], path]]));
  }
  return files;
}

/** Chooses by paths and sizes alone, before any file is read. Throws a UsageError if there is too much. */
function wantedAmong(
  what: "zip" | "folder",
  entries: readonly FileEntry[],
  leftOut: LeftOut[],
): Map<string, FileEntry> {
  const tidy = (path: string): string =>
    path
      .normalize("NFC")
      .replace(/[\\/]+/g, "/")
      .replace(/(?<=^|\/)\.\//g, "");
  const files = entries
    .map((entry) => ({ path: tidy(entry.path), entry }))
    .filter(({ path }) => !/(^|\/)$/.test(path) && (escapesTop(path) || !isHidden(path)));
  if (files.length > MOST_FILES)
    throw new UsageError(
      `this ${what} holds ${grouped(files.length)} files, over the limit of ${grouped(MOST_FILES)}.`,
    );
  const taken = new TakenPaths();
  const wanted = new Map<string, FileEntry>();
  for (const { path, entry } of files.sort((a, b) => byCodePoint(a.path, b.path))) {
    const reason = whyLeftOut(path, entry) ?? taken.clash(path);
    if (reason) leftOut.push({ path, reason });
    else {
      taken.add(path);
      wanted.set(path, entry);
    }
  }
  if ([...wanted.values()].reduce((sum, { size }) => sum + size, 0) > MOST_BYTES)
    throw new UsageError(`the files in this ${what} are together over the limit of ${megabytes(MOST_BYTES)}.`);
  return wanted;
}

/** Adds a CSV file for each sheet that a file names, and makes that file name it. Gives what is left out. */
async function addSheets(
  texts: Map<string, string>,
  workbooks: ReadonlyMap<string, Uint8Array>,
  readSheet: SheetReader,
): Promise<LeftOut[]> {
  const { reader } = memoryFiles(new Map(texts));
  const taken = new TakenPaths(texts.keys());
  const leftOut = new Map([...workbooks.keys()].map((path) => [path, "no 'data' names this workbook"]));
  const failures: LeftOut[] = [];
  const places = new Map<string, string>();
  for (const [file, text] of [...texts].filter(([file]) => isYaml(file))) {
    const changes: Array<[FileLink, string]> = [];
    for (const link of linksIn(reader, file, isScenarioText(text) ? "scenario" : "mod")) {
      const path = tablePath(reader, link.name);
      const bytes = workbooks.get(path);
      if (!bytes) continue;
      leftOut.delete(path);
      const sheet = await readSheet(path, bytes, link.name);
      if ("reason" in sheet) failures.push({ path, reason: sheet.reason });
      else {
        const to = places.get(sheet.file) ?? csvPathOf(sheet.file, (one) => !!taken.clash(one));
        places.set(sheet.file, to);
        taken.add(to);
        texts.set(to, sheet.text);
        changes.push([link, reader.relative(reader.resolve(file, ".."), to)]);
      }
    }
    if (changes.length > 0) texts.set(file, withLinks(text, changes));
  }
  return [...failures, ...[...leftOut].map(([path, reason]) => ({ path, reason }))];
}

/** Reads only the files that it may keep. Throws a UsageError if there is too much, or no game. */
export async function takeIn(
  what: "zip" | "folder",
  entries: readonly FileEntry[],
  readSheet: SheetReader,
): Promise<Opened> {
  const leftOut: LeftOut[] = [];
  const workbooks = new Map<string, Uint8Array>();
  const texts = new Map<string, string>();
  for (const [path, entry] of wantedAmong(what, entries, leftOut)) {
    try {
      const bytes = await entry.bytes();
      const text = decodeText(bytes);
      if (isWorkbook(path)) workbooks.set(path, bytes);
      else if (text === undefined) leftOut.push({ path, reason: NOT_TEXT.message });
      else if (isYaml(path) && bytes.length > LIMITS.fileBytes && !isSaveText(text))
        leftOut.push({ path, reason: overLimit(LIMITS.fileBytes) });
      else texts.set(path, text);
    } catch (error) {
      if (what === "zip") throw error;
      leftOut.push({ path, reason: "this file cannot be read" });
    }
  }
  if (workbooks.size > 0) leftOut.push(...(await addSheets(texts, workbooks, readSheet)));
  const wrapper = wrapperOf([...texts.keys()]);
  const files = unwrapped(texts, wrapper);
  const games = gameFoldersOf(memoryFiles(files).reader);
  if (games.length > 0) {
    const inside = (path: string): string => (path.startsWith(wrapper) ? path.slice(wrapper.length) : path);
    return { files, games, leftOut: leftOut.map(({ path, reason }) => ({ path: inside(path), reason })) };
  }
  const lost = leftOut.find(({ path }) => /(^|\/)game\.yaml$/.test(path));
  const why = lost
    ? `${lost.path} was left out: ${lost.reason}`
    : "A game is a folder that holds game.yaml, at the top or under content/";
  throw new UsageError(`there is no game in this ${what}. ${why}.`);
}
