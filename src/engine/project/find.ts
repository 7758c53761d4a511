/** From the name or path of a game or a mod to where it is. */
import { suggestFor } from "../problems/advice.js";
import { addTo } from "../problems/groups.js";
import { LIMITS } from "../problems/limits.js";
import { contentError } from "../problems/problems.js";
import type { SourceText } from "../problems/source-text.js";
import { byCodePoint, fileName, quote } from "../problems/words.js";
import type { Reader } from "./reader.js";
import { decodeText } from "./source.js";
import { normalizeText } from "./text-style.js";

const YAML = /\.ya?ml$/i;

export function isYaml(name: string): boolean {
  return YAML.test(name) && !/(^|[\\/])\.[^\\/]*$/.test(name);
}

export function withoutYamlEnding(path: string): string {
  return path.replace(YAML, "");
}

export function baseName(path: string): string {
  return withoutYamlEnding(fileName(path));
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

/** A game may lie in a folder that holds much else. */
const MOST_FOLDERS = 2000;

/** The folders under one, the nearest first. It passes over hidden ones, and those called as in `except`. */
export function foldersUnder(reader: Reader, top: string, except: readonly string[] = []): string[] {
  const found = [top];
  // Links may lead to one folder twice, or round in a circle.
  const seen = new Set([reader.realPath(top)]);
  for (const folder of found) {
    if (found.length > MOST_FOLDERS) break;
    const names = reader
      .list(folder)
      .filter((name) => !/^\.|^node_modules$/.test(name) && !YAML.test(name) && !except.includes(name));
    for (const path of names.sort(byCodePoint).map((name) => reader.resolve(folder, name))) {
      if (reader.kindOf(path) !== "folder" || seen.has(reader.realPath(path))) continue;
      seen.add(reader.realPath(path));
      found.push(path);
    }
  }
  return found.slice(1);
}

/** Whether a path is a folder itself, or leads into it. */
export function isWithin(reader: Reader, folder: string, path: string): boolean {
  return !/^(\.\.(\/|$)|\/|\w:)/.test(reader.relative(folder, path));
}

/** A file's text for a first look, or nothing if it cannot be read. */
export function peekAt(reader: Reader, path: string): string {
  const bytes = reader.read(path, LIMITS.saveBytes);
  return bytes instanceof Uint8Array ? normalizeText(decodeText(bytes) ?? "") : "";
}

/** Scenarios and saves name their game, as no game's file or mod can. */
export function namesGame(text: string): boolean {
  return /^(\{\s*)?["']?game["']? *:/m.test(text);
}

export function isScenario(reader: Reader, path: string): boolean {
  return namesGame(peekAt(reader, path));
}

/** The files in a game's `mods` folder, and then those in the folders under it. */
export function modsOf(reader: Reader, game: string): string[] {
  const top = reader.resolve(game, "mods");
  const deeper = foldersUnder(reader, top, ["scenarios"]).flatMap((folder) => yamlFilesIn(reader, folder));
  return [...yamlFilesIn(reader, top), ...deeper.filter((path) => !isScenario(reader, path))];
}

/** The folder that holds a file's `content`, or else its `mods` or `scenarios`, or else the file itself. */
export function projectOf(reader: Reader, file: string): string {
  const folder = reader.resolve(file, "..");
  const content = contentFolders(reader, folder).find((one) => gamesIn(reader, one).length > 0);
  if (content) return reader.resolve(content, "..");
  const [, above] = /^(.*\/)(mods|scenarios)(\/|$)/.exec(reader.relative(undefined, folder)) ?? [];
  return above ? reader.resolve(above, ".") : folder;
}

/** A name means the nearest `content/NAME`, else a game folder of that name right here, else a shipped game. */
export function lookForGame(reader: Reader, text: string, from: string): string | undefined {
  const homes = isName(text) ? [...contentFolders(reader, from), from, reader.shipped] : [from];
  const folders = homes.map((home) => reader.resolve(home, text.replace(/(^|[\\/])game\.yaml$/, "$1.")));
  const begun = (folder: string, i: number): boolean => i < homes.length - 2 && yamlFilesIn(reader, folder).length > 0;
  return folders.find((folder, i) => isGame(reader, folder) || begun(folder, i));
}

export function findGame(reader: Reader, name: SourceText, from: string): string {
  const folder = lookForGame(reader, name.text, from);
  if (folder !== undefined) return folder;
  const forMod = isYaml(name.text) ? " For a mod, name its game and add --mod FILE." : "";
  const games = [...contentFolders(reader, from), reader.shipped].flatMap((home) => gamesIn(reader, home));
  const hint =
    (isName(name.text) && suggestFor(name, games.map(baseName))) || `A game is a folder that holds game.yaml.${forMod}`;
  throw contentError({ code: "file-missing", at: name, message: `there is no game ${quote(name.text)}`, hint });
}

/** What one of a game's own mods is called: `fan/siege` for `mods/fan/siege.yaml`. */
export function modName(reader: Reader, game: string, path: string): string {
  return withoutYamlEnding(reader.relative(reader.resolve(game, "mods"), path));
}

/** A game's own mods by what they are called. `mods/fan/siege.yaml` is `siege` too, if no other has that name. */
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

/** `named` gives what `modsByName` does, for a caller that keeps it. */
export function lookForMod(
  reader: Reader,
  text: string,
  game: string,
  from: string,
  named: () => ReadonlyMap<string, string> = () => modsByName(reader, game),
): string | undefined {
  const path = reader.resolve(from, text);
  return !isName(text) && reader.kindOf(path) ? path : named().get(text.replace(/^\.\//, ""));
}

export function findMod(reader: Reader, name: SourceText, game: string, from: string): string {
  const path = lookForMod(reader, name.text, game, from);
  if (path !== undefined) return path;
  const names = modsOf(reader, game).map((mod) => modName(reader, game, mod));
  const alike = names.filter((one) => fileName(one) === name.text);
  const named = isYaml(name.text) ? undefined : suggestFor(name, alike.length > 0 ? alike : names);
  const hint = named ?? "Give a name from the game's mods folder, or the path of a .yaml file.";
  throw contentError({ code: "file-missing", at: name, message: `there is no mod ${quote(name.text)}`, hint });
}
