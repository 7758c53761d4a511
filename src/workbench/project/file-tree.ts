/**
 * Copies files from the disk into the page's tree, with all the files that they name. Where a move would break a link,
 * or the link would reveal the author's folders, the link is rewritten.
 */

import { dirname, join } from "pathe";
import { type FileLink, type FileRole, linksIn, targetOf, withLinks } from "../../engine/content/links.js";
import { csvPathOf, isWorkbook, splitSheetName } from "../../engine/content/workbook/names.js";
import { readSheet } from "../../engine/content/workbook/sheets.js";
import { LIMITS, overLimit } from "../../engine/problems/limits.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { byCodePoint, fileName } from "../../engine/problems/words.js";
import { isWithin, isYaml, yamlFilesIn } from "../../engine/project/files.js";
import { SCENARIOS_FOLDER } from "../../engine/project/kinds.js";
import type { Reader } from "../../engine/project/reader.js";
import { decodeText, NOT_TEXT } from "../../engine/project/source.js";
import { memoryFiles } from "../../tools/common/memory-files.js";
import type { Placement } from "./choose.js";
import { escapesTop, isHidden, type LeftOut, TakenPaths } from "./project.js";
import { orRefusal } from "./workbooks.js";

interface Copy extends Placement {
  readonly game: Placement;
  /** A table or a golden file has no role, and no links. */
  readonly role?: FileRole;
  readonly text: string;
  /** The file's links, each with the path in the tree that it must lead to, if it leads anywhere. */
  links?: Array<readonly [FileLink, string | undefined]>;
}

const ABSOLUTE = /^([\\/~]|\w:)/;
const ABSOLUTE_SCHEMA = /(?<=# *yaml-language-server: *\$schema=)(file:|\/|\w:[\\/]).*[\\/]/g;

/** A file's text as it was saved, or why the loader would refuse it. */
function savedText(reader: Reader, path: string, most: number): string | { readonly reason: string } {
  const bytes = reader.read(path, most);
  if (bytes instanceof Uint8Array) return decodeText(bytes) ?? { reason: NOT_TEXT.message };
  return { reason: bytes.failure === "too large" ? overLimit(most) : "this file cannot be read" };
}

export class FileTree {
  readonly leftOut: LeftOut[] = [];
  private readonly copies = new Map<string, Copy>();
  private readonly taken = new TakenPaths();
  /** The path in the tree of each file, by game and real path. One mod from outside may go into several games. */
  private readonly places = new Map<string, string>();
  private readonly includedFolders = new Set<string>();

  /** `roots` are the folders of the games and the scenarios. If two of them hold a file, the first counts. */
  constructor(
    private readonly reader: Reader,
    private readonly roots: readonly Placement[],
  ) {}

  /** Where a file of a game was put. */
  placeOf(from: string, game: Placement): string | undefined {
    return this.places.get(`${game.to}\n${this.reader.realPath(from)}`);
  }

  /** Where a file or a folder belongs, if it lies in one of the roots. */
  placeInRoots(from: string): string | undefined {
    const root = this.roots.find((one) => isWithin(this.reader, one.from, from));
    if (!root) return undefined;
    // What is needed must not be hidden, or it would be lost when a zip is opened.
    const below = this.reader.relative(root.from, from).replace(/(?<=^|\/)(\.(?!$)|(?=node_modules\/))/g, "_");
    return join(root.to, below).normalize("NFC");
  }

  /** Adds a file at a path in the tree. Throws a UsageError if another file has that path. */
  add(from: string, place: string, game: Placement, role?: FileRole): void {
    const { reader } = this;
    const to = place.normalize("NFC");
    if (!this.placeOf(from, game)) this.places.set(`${game.to}\n${reader.realPath(from)}`, to);
    if (this.holds(to, from)) return;
    const clash = this.taken.clash(to);
    if (clash) {
      const other = this.copies.get(to)?.from;
      const why = other ? `${other} goes there too` : clash;
      throw new UsageError(`${from} cannot go into the page as ${to}: ${why}. Rename one.`);
    }
    const text = savedText(reader, from, to.startsWith(`${SCENARIOS_FOLDER}/`) ? LIMITS.saveBytes : LIMITS.fileBytes);
    if (typeof text !== "string") this.leftOut.push({ path: from, reason: text.reason });
    else {
      this.taken.add(to);
      this.copies.set(to, { from, to, game, role, text });
    }
  }

  /** Adds every file that the files so far name, directly or not. */
  followLinks(): void {
    // The loop also meets the copies that it adds.
    for (const copy of this.copies.values()) {
      if (copy.role)
        copy.links ??= linksIn(this.reader, copy.from, copy.role).map((link) => [link, this.follow(copy, link)]);
    }
  }

  /** Adds all that the files name, and gives the texts by path. */
  finish(): Map<string, string> {
    this.followLinks();
    const files = new Map([...this.copies].map(([to, { text }]) => [to, text]));
    const before = memoryFiles(files).reader;
    // A tree of files has no empty folders.
    for (const folder of this.includedFolders)
      if (!before.kindOf(folder)) files.set(`${folder}/README.md`, "The game includes this folder.\n");
    const { reader: tree } = memoryFiles(files);
    for (const copy of this.copies.values()) if (copy.role) files.set(copy.to, relinked(tree, copy));
    return new Map([...files].sort(([a], [b]) => byCodePoint(a, b)));
  }

  private holds(to: string, from: string): boolean {
    const copy = this.copies.get(to);
    return copy !== undefined && this.reader.realPath(copy.from) === this.reader.realPath(from);
  }

  private follow(copy: Copy, link: FileLink): string | undefined {
    const { game } = copy;
    const target = targetOf(this.reader, link, game.from);
    if (target === undefined) return undefined;
    if (link.key === "game") return game.to;
    if (link.key === "include") return this.include(target, game);
    const to = this.placeOf(target, game) ?? this.placeInRoots(target) ?? this.placeOutsideRoots(target, copy);
    if (link.key === "data" && isWorkbook(target)) return this.addSheet(target, to, link, game);
    this.add(target, to, game, link.key === "data" ? undefined : "mod");
    return to;
  }

  /** Adds the one sheet that a link names, as a CSV file beside the `place` that its workbook would have. */
  private addSheet(workbook: string, place: string, { name }: FileLink, game: Placement): string | undefined {
    const { reader } = this;
    const sheet = orRefusal(() => readSheet(reader, workbook, name));
    if ("reason" in sheet) {
      this.leftOut.push({ path: workbook, reason: sheet.reason });
      return undefined;
    }
    const isOnDisk = (path: string): boolean => !!reader.kindOf(reader.resolve(workbook, `../${fileName(path)}`));
    const isTaken = (path: string): boolean =>
      !this.holds(path, sheet.file) && (!!this.taken.clash(path) || isOnDisk(path));
    const to = csvPathOf(`${place}#${splitSheetName(sheet.file).sheet}`, isTaken);
    this.taken.add(to);
    this.copies.set(to, { from: sheet.file, to, game, text: sheet.text });
    return to;
  }

  private include(folder: string, game: Placement): string | undefined {
    const to = isWithin(this.reader, game.from, folder) ? this.placeInRoots(folder) : undefined;
    if (to === undefined) return undefined;
    this.includedFolders.add(to);
    for (const file of yamlFilesIn(this.reader, folder)) this.add(file, `${to}/${fileName(file)}`, game, "game");
    return to;
  }

  /**
   * Chooses a path for a file from outside the roots. If it can, it keeps the relative path from the file that names
   * it. Otherwise the file goes into the game's `mods` or `data`.
   */
  private placeOutsideRoots(from: string, { from: referrer, to: referrerPlace, game }: Copy): string {
    const { reader } = this;
    const isFree = (to: string): boolean =>
      this.holds(to, from) ||
      (!this.taken.clash(to) &&
        !this.roots.some(
          (root) => to.startsWith(`${root.to}/`) && reader.kindOf(root.from + to.slice(root.to.length)),
        ));
    const relativePath = reader.relative(reader.resolve(referrer, ".."), from);
    const climb = relativePath.split("/").filter((name) => name === "..").length;
    const kept = join(dirname(referrerPlace), relativePath).normalize("NFC");
    // A path that climbs to the root of the disk would spell out the author's folders.
    const top = reader.relative(undefined, reader.resolve(referrer, "../".repeat(climb + 1)));
    const staysInside =
      climb < referrerPlace.split("/").length && !escapesTop(relativePath.slice(climb * 3)) && !top.endsWith("/");
    // Elsewhere in the usual folders, it would be taken for a part of a game, a scenario or a golden file.
    const isMistaken = /^(content|scenarios)\/(?!(.*\/)?mods\/)/.test(kept) && isYaml(kept);
    const isGolden = /^scenarios\/(?!(.*\/)?mods\/).*\.txt$/.test(kept);
    if (staysInside && !isMistaken && !isGolden && !isHidden(kept) && isFree(kept)) return kept;
    const folder = `${game.to}/${isYaml(from) ? "mods" : "data"}`;
    const name = fileName(from).replace(/^\./, "_").normalize("NFC");
    let to = `${folder}/${name}`;
    for (let i = 2; !isFree(to); i++) to = `${folder}/${name.replace(/(?=\.\w+$)|(?<=^[^.]*)$/, `-${i}`)}`;
    return to;
  }
}

/** A copy's text, with new paths for the links that would lead elsewhere or would reveal the author's folders. */
function relinked(tree: Reader, { to, game, text, links = [] }: Copy): string {
  const folder = dirname(to);
  const changes = links.flatMap(([link, place]): Array<readonly [FileLink, string]> => {
    const path = link.name.text;
    // In memory the top is its own parent, but not once the tree is unzipped.
    const escapes = ABSOLUTE.test(path) || escapesTop(join(folder, path));
    if (place === undefined) return escapes ? [[link, `./${fileName(path)}`]] : [];
    const moved = { ...link, name: { ...link.name, source: { file: to, text } } };
    if (!escapes && targetOf(tree, moved, game.to) === place) return [];
    return [[link, tree.relative(folder, place)]];
  });
  return withLinks(text, changes).replace(ABSOLUTE_SCHEMA, "");
}
