/** From the name or path of a game or a mod to where it is. */
import { contentError } from "../problems/problems.js";
import { suggest } from "../problems/suggest.js";
import { byCodePoint, fileName, quote } from "../problems/words.js";
import type { Written } from "../problems/written.js";
import type { Reader } from "./reader.js";

const YAML = /\.ya?ml$/i;

export function isYaml(name: string): boolean {
  return YAML.test(name) && !/(^|[\\/])\.[^\\/]*$/.test(name);
}

export function baseName(path: string): string {
  return fileName(path).replace(YAML, "");
}

export function isName(text: string): boolean {
  return !/[\\/]|^\./.test(text) && !YAML.test(text);
}

/** The YAML files directly in a folder, in code-point order. Hidden ones are editors' own. */
export function yamlFilesIn(reader: Reader, folder: string): string[] {
  const paths = reader
    .list(folder)
    .filter(isYaml)
    .sort(byCodePoint)
    .map((name) => reader.resolve(folder, name));
  return paths.filter((path) => reader.kindOf(path) !== "folder");
}

export function isGame(reader: Reader, folder: string): boolean {
  return reader.kindOf(reader.resolve(folder, "game.yaml")) === "file";
}

/** The folders called `content` at or above a folder, the nearest first. */
export function contentFolders(reader: Reader, from: string): string[] {
  const above = reader.resolve(from, "..");
  const here = reader.resolve(from, "content");
  const found = reader.kindOf(here) === "folder" ? [here] : [];
  return above === reader.resolve(from, ".") ? found : [...found, ...contentFolders(reader, above)];
}

export function gamesIn(reader: Reader, folder: string): string[] {
  const names = reader.list(folder).sort(byCodePoint);
  return names.map((name) => reader.resolve(folder, name)).filter((path) => isGame(reader, path));
}

export function modsOf(reader: Reader, game: string): string[] {
  return yamlFilesIn(reader, reader.resolve(game, "mods"));
}

/** A name means the nearest `content/NAME`, else a game folder of that name right here, else a shipped game. */
export function lookForGame(reader: Reader, text: string, from: string): string | undefined {
  const homes = isName(text) ? [...contentFolders(reader, from), from, reader.shipped] : [from];
  const folders = homes.map((home) => reader.resolve(home, text.replace(/(^|[\\/])game\.yaml$/, "$1.")));
  const begun = (folder: string, i: number): boolean => i < homes.length - 2 && yamlFilesIn(reader, folder).length > 0;
  return folders.find((folder, i) => isGame(reader, folder) || begun(folder, i));
}

export function findGame(reader: Reader, name: Written, from: string): string {
  const folder = lookForGame(reader, name.text, from);
  if (folder !== undefined) return folder;
  const forMod = isYaml(name.text) ? " For a mod, name its game and add --mod FILE." : "";
  const games = [...contentFolders(reader, from), reader.shipped].flatMap((home) => gamesIn(reader, home));
  const hint =
    (isName(name.text) && suggest(name.text, games.map(baseName))) ||
    `A game is a folder that holds game.yaml.${forMod}`;
  throw contentError({ code: "file-missing", at: name, message: `there is no game ${quote(name.text)}`, hint });
}

export function lookForMod(reader: Reader, text: string, game: string, from: string): string | undefined {
  const named = modsOf(reader, game);
  if (isName(text)) return named.find((path) => baseName(path) === text);
  const path = reader.resolve(from, text);
  return reader.kindOf(path) ? path : named.find((mod) => mod === reader.resolve(game, `mods/${text}`));
}

export function findMod(reader: Reader, name: Written, game: string, from: string): string {
  const path = lookForMod(reader, name.text, game, from);
  if (path !== undefined) return path;
  const named = isName(name.text) ? suggest(name.text, modsOf(reader, game).map(baseName)) : undefined;
  const hint = named ?? "Give a name from the game's mods folder, or the path of a .yaml file.";
  throw contentError({ code: "file-missing", at: name, message: `there is no mod ${quote(name.text)}`, hint });
}
