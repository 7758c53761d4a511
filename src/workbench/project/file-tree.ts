/** Copies files from the disk into one tree, with all that they name, so that each name leads where it did. */

import { dirname, join } from "pathe";
import { type FileRole, type Link, linksIn, targetOf, withLinks } from "../../engine/content/links.js";
import { LIMITS } from "../../engine/problems/limits.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { byCodePoint, fileName } from "../../engine/problems/words.js";
import { isWithin, isYaml, yamlFilesIn } from "../../engine/project/files.js";
import { SCENARIOS_FOLDER } from "../../engine/project/kinds.js";
import type { Reader } from "../../engine/project/reader.js";
import { memoryFiles } from "../../tools/common/memory-files.js";
import type { Home } from "./choose.js";
import { escapesTop, isHidden, type LeftOut, TakenPaths } from "./project.js";
import { savedText } from "./text.js";

interface Copy extends Home {
  readonly game: Home;
  /** A table or a golden file has no role, and no links. */
  readonly role?: FileRole;
  readonly text: string;
  /** With the place in the tree that each must lead to, if it leads anywhere. */
  links?: Array<readonly [Link, string | undefined]>;
}

const ABSOLUTE = /^([\\/~]|\w:)/;
const ABSOLUTE_SCHEMA = /(?<=# *yaml-language-server: *\$schema=)(file:|\/|\w:[\\/]).*[\\/]/g;

export class FileTree {
  readonly leftOut: LeftOut[] = [];
  private readonly copies = new Map<string, Copy>();
  private readonly taken = new TakenPaths();
  /** By game and real path, as one mod from outside may go into several games. */
  private readonly places = new Map<string, string>();
  private readonly includedFolders = new Set<string>();

  /** Of two `homes` that hold a file, the first counts. */
  constructor(
    private readonly reader: Reader,
    private readonly homes: readonly Home[],
  ) {}

  /** Where a file of a game was put. */
  placeOf(from: string, game: Home): string | undefined {
    return this.places.get(`${game.to}\n${this.reader.realPath(from)}`);
  }

  /** Where a file or a folder belongs, if it lies in one of the homes. */
  homeOf(from: string): string | undefined {
    const home = this.homes.find((one) => isWithin(this.reader, one.from, from));
    if (!home) return undefined;
    // What is needed must not be hidden, or it would be lost when a zip is opened.
    const below = this.reader.relative(home.from, from).replace(/(?<=^|\/)(\.(?!$)|(?=node_modules\/))/g, "_");
    return join(home.to, below).normalize("NFC");
  }

  /** Throws a UsageError if another file has the place. */
  add(from: string, place: string, game: Home, role?: FileRole): void {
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

  private follow(copy: Copy, link: Link): string | undefined {
    const { game } = copy;
    const target = targetOf(this.reader, link, game.from);
    if (target === undefined) return undefined;
    if (link.key === "game") return game.to;
    if (link.key === "include") return this.include(target, game);
    const to = this.placeOf(target, game) ?? this.homeOf(target) ?? this.placeForStranger(target, copy);
    this.add(target, to, game, link.key === "data" ? undefined : "mod");
    return to;
  }

  private include(folder: string, game: Home): string | undefined {
    const to = isWithin(this.reader, game.from, folder) ? this.homeOf(folder) : undefined;
    if (to === undefined) return undefined;
    this.includedFolders.add(to);
    for (const file of yamlFilesIn(this.reader, folder)) this.add(file, `${to}/${fileName(file)}`, game, "game");
    return to;
  }

  /** A file from outside the homes lies as it did to the file that names it, if nothing speaks against that. */
  private placeForStranger(from: string, { from: namer, to: namerPlace, game }: Copy): string {
    const { reader } = this;
    const isFree = (to: string): boolean =>
      this.holds(to, from) ||
      (!this.taken.clash(to) &&
        !this.homes.some(
          (home) => to.startsWith(`${home.to}/`) && reader.kindOf(home.from + to.slice(home.to.length)),
        ));
    const way = reader.relative(reader.resolve(namer, ".."), from);
    const climb = way.split("/").filter((name) => name === "..").length;
    const kept = join(dirname(namerPlace), way).normalize("NFC");
    // A way that climbs to the root of the disk spells out the author's folders.
    const top = reader.relative(undefined, reader.resolve(namer, "../".repeat(climb + 1)));
    const staysInside = climb < namerPlace.split("/").length && !escapesTop(way.slice(climb * 3)) && !top.endsWith("/");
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

/** A copy's text, with other names for the links that would go astray, or that tell of the author's disk. */
function relinked(tree: Reader, { to, game, text, links = [] }: Copy): string {
  const folder = dirname(to);
  const changes = links.flatMap(([link, place]): Array<readonly [Link, string]> => {
    const written = link.name.text;
    // In memory the top is its own parent, but not once the tree is unzipped.
    const escapes = ABSOLUTE.test(written) || escapesTop(join(folder, written));
    if (place === undefined) return escapes ? [[link, `./${fileName(written)}`]] : [];
    const moved = { ...link, name: { ...link.name, source: { file: to, text } } };
    if (!escapes && targetOf(tree, moved, game.to) === place) return [];
    return [[link, tree.relative(folder, place)]];
  });
  return withLinks(text, changes).replace(ABSOLUTE_SCHEMA, "");
}
