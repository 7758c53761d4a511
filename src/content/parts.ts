/** Which files make up a game and its mods, by `include` and `requires`. */
import { suggestFor } from "../problems/advice.js";
import { addTo } from "../problems/groups.js";
import { type Place, startOf } from "../problems/place.js";
import { ContentError, contentError, type Diagnostic } from "../problems/problems.js";
import { fileName, quote } from "../problems/words.js";
import {
  baseName,
  findMod,
  foldersUnder,
  isGame,
  isName,
  isScenario,
  isWithin,
  lookForMod,
  yamlFilesIn,
} from "./find.js";
import type { Mapping, Scalar } from "./nodes.js";
import type { Reader } from "./reader.js";
import { writtenTwice } from "./yaml.js";
import { flowItem } from "./yaml-quoting.js";

export function includedPath(reader: Reader, game: string, { text }: Scalar): string {
  return reader.resolve(game, text.replaceAll("\\", "/"));
}

function partFolders(reader: Reader, game: string): string[] {
  return foldersUnder(reader, game, ["mods", "scenarios"]);
}

/** What `include` could name. */
export function includableFolders(reader: Reader, game: string): string[] {
  return partFolders(reader, game).map((path) => reader.relative(game, path));
}

/** The folders that `include` names. Throws a ContentError. */
export function includedFolders(reader: Reader, game: string, names: readonly Scalar[]): string[] {
  const folders = names.map((name) => includedPath(reader, game, name));
  const refuse = (report: Diagnostic): never => {
    throw contentError(report);
  };
  for (const [i, folder] of folders.entries()) {
    const at = names[i];
    const isOwn = folder === reader.resolve(game, ".") || isWithin(reader, reader.resolve(game, "mods"), folder);
    if (isOwn || !isWithin(reader, game, folder)) {
      const hint = "Name a folder inside the game's own, other than mods.";
      refuse({ code: "bad-value", at, message: `${quote(at.text)} cannot be included`, hint });
    }
    if (reader.kindOf(folder) !== "folder") {
      const others = includableFolders(reader, game);
      const hint = suggestFor(at, others) ?? "'include' names folders beside game.yaml, and not files or patterns.";
      refuse({ code: "file-missing", at, message: `this game has no folder ${quote(at.text)}`, hint });
    }
    if (folders.indexOf(folder) < i) refuse(writtenTwice(at, names[folders.indexOf(folder)], "Keep one."));
  }
  return folders;
}

/** The YAML files in a game's subfolders that are not the game's, nor mods, scenarios or other games. */
export function strayFiles(reader: Reader, game: string, included: readonly string[]): string[] {
  const folders = partFolders(reader, game);
  const games = folders.filter((folder) => isGame(reader, folder));
  return folders
    .filter((folder) => !included.includes(folder) && !games.some((other) => isWithin(reader, other, folder)))
    .flatMap((folder) => yamlFilesIn(reader, folder))
    .filter((file) => !isScenario(reader, file));
}

/** One warning for each folder. */
export function strayWarnings(
  reader: Reader,
  game: string,
  included: readonly string[],
  files: readonly string[],
): Diagnostic[] {
  const byFolder = new Map<string, string[]>();
  for (const file of files) addTo(byFolder, reader.resolve(file, ".."), file);
  return [...byFolder].map(([folder, [file, ...more]]) => {
    const names = [...included, folder].map((path) => flowItem(reader.relative(game, path)));
    const what = more.length > 0 ? `${fileName(file)} and ${more.length} more beside it are` : `${fileName(file)} is`;
    return {
      code: "unread-file",
      warning: true,
      at: startOf({ file, text: "" }),
      message: `${what} not read, as the game does not include the folder ${quote(reader.relative(game, folder))}`,
      hint: `Write 'include: [${names.join(", ")}]' in game.yaml. A mod belongs under mods.`,
    };
  });
}

/** A path, or a mod written inside a scenario. */
export type Mod = string | Mapping;

export interface PlannedMod {
  readonly mod: Mod;
  /** All that it requires, directly or not. */
  readonly builtOn: ReadonlySet<Mod>;
  readonly isRepeat?: boolean;
}

/** A name means one of the game's mods, or else a file beside the mod that requires it. */
function findRequired(reader: Reader, name: Scalar, game: string): string {
  const from = reader.resolve(name.source.file, "..");
  const beside = isName(name.text) ? yamlFilesIn(reader, from).find((path) => baseName(path) === name.text) : undefined;
  const isOwnMod = isWithin(reader, reader.resolve(game, "mods"), from);
  const named = lookForMod(reader, name.text, game, from);
  const found = isOwnMod ? [beside, named] : [named, beside];
  return found.find((path) => path && path !== name.source.file) ?? findMod(reader, name, game, from);
}

/** Puts mods in the order in which they apply: each after those that it requires, which come only once. */
export class ModOrder {
  private readonly placed = new Map<Mod, ReadonlySet<Mod>>();

  constructor(
    private readonly reader: Reader,
    private readonly game: string,
    private readonly requiresOf: (mod: Mod) => readonly Scalar[],
  ) {}

  /** Notes mods that a snapshot holds. Their files may have changed since, which must not keep it from loading. */
  assume(mods: readonly Mod[]): void {
    for (const mod of mods) {
      try {
        this.place(mod, []);
      } catch (error) {
        if (!(error instanceof ContentError)) throw error;
        this.placed.set(mod, new Set());
      }
    }
  }

  /** What is left to apply for these mods. Throws a ContentError. */
  plan(mods: readonly Mod[]): PlannedMod[] {
    const earlier = new Set(this.placed.keys());
    return mods.flatMap((mod, i) => {
      const builtOn = this.placed.get(mod);
      if (!builtOn) return this.place(mod, []);
      return earlier.has(mod) || mods.indexOf(mod) < i ? [{ mod, builtOn, isRepeat: true }] : [];
    });
  }

  private place(mod: Mod, waiting: readonly Mod[]): PlannedMod[] {
    const chain = [...waiting, mod];
    const builtOn = new Set<Mod>();
    const before = this.requiresOf(mod).flatMap((name) => {
      const path = findRequired(this.reader, name, this.game);
      if (chain.includes(path)) throw contentError(circle(name, [...chain.slice(chain.indexOf(path)), path]));
      const planned = this.placed.has(path) ? [] : this.place(path, chain);
      for (const one of [path, ...(this.placed.get(path) ?? [])]) builtOn.add(one);
      return planned;
    });
    this.placed.set(mod, builtOn);
    return [...before, { mod, builtOn }];
  }
}

function circle(at: Place, chain: readonly Mod[]): Diagnostic {
  const names = chain.filter((mod) => typeof mod === "string").map(baseName);
  const message = `'requires' goes round in a circle: ${names.join(" requires ")}`;
  return { code: "cycle", at, message, hint: "Delete one, or move what they share to another mod." };
}
