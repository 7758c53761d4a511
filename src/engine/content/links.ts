/**
 * The links from one file to others, such as `requires: [siege]`. They are read with the forgiving parser and not taken
 * from a load, because a game with errors stops loading early, and the workbench must still hold all of its files.
 */
import { textAt } from "../problems/place.js";
import { unlessInvalid } from "../problems/problems.js";
import { quoteIfNeeded } from "../problems/yaml-quoting.js";
import { peekAt } from "../project/files.js";
import { lookForGame, lookForMod } from "../project/find.js";
import type { Reader } from "../project/reader.js";
import { inStyleOf, normalizeText } from "../project/text-style.js";
import { includedPath } from "./include.js";
import { ModFinder } from "./mod-order.js";
import { child, entriesOf, itemsAt, type Node, type Scalar } from "./nodes.js";
import { isWorkbook, splitSheetName } from "./workbook/names.js";
import { type PartialDocument, parsePartial, partialDocumentOf } from "./yaml/partial-document.js";

export type FileRole = "game" | "mod" | "scenario";

export interface FileLink {
  /** The key that the link stands under. */
  readonly key: "game" | "mods" | "requires" | "include" | "data";
  readonly name: Scalar;
}

export function isTableFile(name: string): boolean {
  return /\.(csv|tsv|txt)$/i.test(name) || isWorkbook(name);
}

/** A table's file is named from the folder of the file that names it. */
export function tablePath(reader: Reader, name: Scalar): string {
  return reader.resolve(name.source.file, `../${splitSheetName(name.text).file}`);
}

/** As much of a file as can be parsed. Its root is an empty map if the file cannot be read. */
export function peekDocument(reader: Reader, file: string): PartialDocument {
  return partialDocumentOf({ file, text: peekAt(reader, file) });
}

function linksUnder(node: Node | undefined, key: FileLink["key"]): FileLink[] {
  return itemsAt<Node>(node, key).flatMap((name) => (name.is === "scalar" ? [{ key, name }] : []));
}

function tablesIn(data: Node | undefined): FileLink[] {
  const names = entriesOf<Node>(data).flatMap(({ value }) => (value.is === "scalar" ? [value] : []));
  return names.filter(({ text }) => isTableFile(text)).map((name) => ({ key: "data", name }));
}

/** A `data` section with a syntax error is also read line by line, as its tables will be wanted once it is mended. */
function tablesOf({ root, brokenSections }: PartialDocument): FileLink[] {
  const broken = brokenSections.filter((section) => /^data *:/.test(textAt(section)));
  const lines = broken.flatMap((section) =>
    [...textAt(section).matchAll(/^.*/gm)].map(({ 0: line, index }) => {
      const start = section.start + index;
      return parsePartial(section.source, start, start + line.length).root;
    }),
  );
  return [child(root, "data"), ...lines].flatMap(tablesIn);
}

/** The links in a file. A scenario's `given` is a mod, and has a mod's links. A save's snapshot has none. */
export function linksIn(reader: Reader, file: string, role: FileRole): FileLink[] {
  const document = peekDocument(reader, file);
  const { root } = document;
  if (role !== "scenario")
    return [...linksUnder(root, role === "game" ? "include" : "requires"), ...tablesOf(document)];
  const given = child(root, "given");
  return [
    ...linksUnder(root, "game"),
    ...linksUnder(root, "mods"),
    ...linksUnder(given, "requires"),
    ...tablesIn(child(given, "data")),
  ];
}

/** The file or folder that the loader finds for a link, if there is one. `game` is the folder of the link's game. */
export function targetOf(reader: Reader, { key, name }: FileLink, game: string): string | undefined {
  const from = reader.resolve(name.source.file, "..");
  if (key === "game") return lookForGame(reader, name.text, from);
  const path = {
    mods: () => lookForMod(reader, name.text, game, from),
    requires: () => unlessInvalid(() => new ModFinder(reader, game).find(name)),
    include: () => includedPath(reader, game, name),
    data: () => tablePath(reader, name),
  }[key]();
  return path !== undefined && reader.kindOf(path) === (key === "include" ? "folder" : "file") ? path : undefined;
}

/** The folder of the game that a scenario names. */
export function gameOfScenario(reader: Reader, file: string): string | undefined {
  const [link] = linksUnder(peekDocument(reader, file).root, "game");
  return link && targetOf(reader, link, ".");
}

/** Gives some of a file's links other paths. `saved` is the file's text, whose line ends and byte order mark are kept. */
export function withLinks(saved: string, changes: ReadonlyArray<readonly [FileLink, string]>): string {
  // With an alias, two links may be written in one place.
  const lastFirst = [...new Map(changes.map((change) => [change[0].name.start, change]))].sort(([a], [b]) => b - a);
  const changed = lastFirst.reduce((text, [start, [{ name }, path]]) => {
    const end = start + text.slice(start, name.end).trimEnd().length;
    return text.slice(0, start) + quoteIfNeeded(path) + text.slice(end);
  }, normalizeText(saved));
  return inStyleOf(saved, changed);
}
