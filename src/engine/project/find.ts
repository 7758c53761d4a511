/**
 * Finds a game or a mod by its name or its path. Where there is none, `lookForGame` and `lookForMod` give undefined, and
 * `findGame` and `findMod` throw a ContentError.
 */

import { suggestFor } from "../problems/advice.js";
import { addTo } from "../problems/groups.js";
import { contentError } from "../problems/problems.js";
import type { SourceText } from "../problems/source-text.js";
import { fileName, quote } from "../problems/words.js";
import { baseName, isBareName, isYaml, withoutYamlExtension, yamlFilesIn } from "./files.js";
import { isGame, modsOf } from "./kinds.js";
import { contentFolders, gamesIn } from "./project.js";
import type { Reader } from "./reader.js";

/** A name means the nearest `content/NAME`, else a game folder of that name in `from`, else a shipped game. */
export function lookForGame(reader: Reader, text: string, from: string): string | undefined {
  const homes = isBareName(text) ? [...contentFolders(reader, from), from, reader.shipped] : [from];
  const folders = homes.map((home) => reader.resolve(home, text.replace(/(^|[\\/])game\.yaml$/, "$1.")));
  // A folder of YAML under `content` is found even without its game.yaml, so that the loader reports what is missing.
  const isUnderContent = (i: number): boolean => i < homes.length - 2;
  return folders.find(
    (folder, i) => isGame(reader, folder) || (isUnderContent(i) && yamlFilesIn(reader, folder).length > 0),
  );
}

/** Whether a name has led to `folder` only because Rulebook ships that game. */
export function fallsBackToShipped(reader: Reader, name: string, from: string, folder: string): boolean {
  return (
    folder === reader.resolve(reader.shipped, name) && lookForGame({ ...reader, shipped: from }, name, from) !== folder
  );
}

export function findGame(reader: Reader, name: SourceText, from: string): string {
  const folder = lookForGame(reader, name.text, from);
  if (folder !== undefined) return folder;
  const forMod = isYaml(name.text) ? " For a mod, name its game and add --mod FILE." : "";
  const games = [...contentFolders(reader, from), reader.shipped].flatMap((home) => gamesIn(reader, home));
  const hint =
    (isBareName(name.text) && suggestFor(name, games.map(baseName))) ||
    `A game is a folder that holds game.yaml.${forMod}`;
  throw contentError({ code: "file-missing", at: name, message: `there is no game ${quote(name.text)}`, hint });
}

/** The name of one of a game's own mods: `fan/siege` for `mods/fan/siege.yaml`. */
export function modName(reader: Reader, game: string, path: string): string {
  return withoutYamlExtension(reader.relative(reader.resolve(game, "mods"), path));
}

/** A game's own mods by name. `mods/fan/siege.yaml` is also called `siege`, if no other mod has that name. */
export function modsByName(reader: Reader, game: string): Map<string, string> {
  const paths = modsOf(reader, game);
  const alike = new Map<string, string[]>();
  for (const path of paths) addTo(alike, baseName(path), path);
  return new Map([
    ...[...alike].flatMap(([name, [path, other]]) => (other ? [] : [[name, path] as const])),
    ...paths.map((path) => [reader.relative(reader.resolve(game, "mods"), path), path] as const),
    ...paths.toReversed().map((path) => [modName(reader, game, path), path] as const),
  ]);
}

/** A path is tried first, and then the game's own mods. A caller that caches `modsByName` passes it as `named`. */
export function lookForMod(
  reader: Reader,
  text: string,
  game: string,
  from: string,
  named: () => ReadonlyMap<string, string> = () => modsByName(reader, game),
): string | undefined {
  const path = reader.resolve(from, text);
  return !isBareName(text) && reader.kindOf(path) ? path : named().get(text.replace(/^\.\//, ""));
}

export function findMod(reader: Reader, name: SourceText, game: string, from: string): string {
  const path = lookForMod(reader, name.text, game, from);
  if (path !== undefined) return path;
  const names = modsOf(reader, game).map((mod) => modName(reader, game, mod));
  const alike = names.filter((one) => fileName(one) === name.text);
  const folder = name.text.replace(/[^\\/]*$/, "");
  const beside = (): string[] =>
    reader.list(reader.resolve(from, folder)).flatMap((file) => (isYaml(file) ? folder + file : []));
  const named = suggestFor(name, isYaml(name.text) ? beside() : alike.length > 0 ? alike : names);
  const hint = named ?? "Give a name from the game's mods folder, or the path of a .yaml file.";
  throw contentError({ code: "file-missing", at: name, message: `there is no mod ${quote(name.text)}`, hint });
}
