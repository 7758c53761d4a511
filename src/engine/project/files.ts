/** File names, and the listing of folders. Lists are in code-point order, so that they are the same on every system. */
import { LIMITS } from "../problems/limits.js";
import { byCodePoint, fileName } from "../problems/words.js";
import type { Reader } from "./reader.js";
import { decodeText } from "./source.js";
import { normalizeText } from "./text-style.js";

const YAML = /\.ya?ml$/i;

/** A game may lie in a folder that holds much else, such as a home folder, so a walk stops after this many folders. */
const MOST_FOLDERS = 2000;

/** Whether a path names a YAML file. Hidden files do not count, because editors keep their backups in them. */
export function isYaml(path: string): boolean {
  return YAML.test(path) && !fileName(path).startsWith(".");
}

export function withoutYamlExtension(path: string): string {
  return path.replace(YAML, "");
}

/** Gives `siege` for `mods/siege.yaml`. */
export function baseName(path: string): string {
  return withoutYamlExtension(fileName(path));
}

/** Whether a game or a mod is given by its name, such as `siege`, and not by a path, such as `./siege.yaml`. */
export function isBareName(text: string): boolean {
  return !/[\\/]|^\./.test(text) && !YAML.test(text);
}

/** Whether `path` is `folder` itself or lies under it. Symbolic links are not followed. */
export function isWithin(reader: Reader, folder: string, path: string): boolean {
  return !/^(\.\.(\/|$)|\/|[a-z]:\/)/i.test(reader.relative(folder, path));
}

/** Whether a name is hidden, or is the lock that Excel keeps beside an open workbook. */
export function isHiddenName(name: string): boolean {
  return /^\.|^~\$.*\.xls[xm]$/i.test(name);
}

/** The paths in a folder whose names pass a test. By default, that is all but the hidden ones. */
export function pathsIn(reader: Reader, folder: string, test = (name: string) => !isHiddenName(name)): string[] {
  const names = reader.list(folder).filter(test).sort(byCodePoint);
  return names.map((name) => reader.resolve(folder, name));
}

/** The YAML files directly in a folder. */
export function yamlFilesIn(reader: Reader, folder: string): string[] {
  return pathsIn(reader, folder, isYaml).filter((path) => reader.kindOf(path) !== "folder");
}

/** The folders under `top`, breadth first. Hidden folders, `node_modules` and the names in `except` are skipped. */
export function foldersUnder(reader: Reader, top: string, except: readonly string[] = []): string[] {
  const isWanted = (name: string): boolean =>
    !/^\.|^node_modules$/.test(name) && !YAML.test(name) && !except.includes(name);
  const found = [top];
  // Symbolic links may lead to one folder twice, or form a cycle.
  const seen = new Set([reader.realPath(top)]);
  for (const folder of found) {
    if (found.length > MOST_FOLDERS) break;
    for (const path of pathsIn(reader, folder, isWanted)) {
      if (reader.kindOf(path) !== "folder" || seen.has(reader.realPath(path))) continue;
      seen.add(reader.realPath(path));
      found.push(path);
    }
  }
  return found.slice(1);
}

/** The files in a folder and in the folders under it, but for hidden ones. */
export function filesUnder(reader: Reader, top: string): string[] {
  const paths = [top, ...foldersUnder(reader, top)].flatMap((folder) => pathsIn(reader, folder));
  return paths.filter((path) => reader.kindOf(path) === "file");
}

/** A file's text, or "" if it cannot be read. The loader reports the reason, if the file is ever loaded. */
export function peekAt(reader: Reader, path: string): string {
  const bytes = reader.read(path, LIMITS.saveBytes);
  return bytes instanceof Uint8Array ? normalizeText(decodeText(bytes) ?? "") : "";
}
