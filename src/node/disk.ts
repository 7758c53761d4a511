/** The `Reader` for real files. */
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Reader } from "../engine/project/reader.js";

const REASONS: Readonly<Record<string, string>> = {
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EISDIR: "it is a folder",
  ENOENT: "its folder does not exist",
  ENOTDIR: "a part of its path is not a folder",
  EEXIST: "a part of its path is not a folder",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file would be too large",
  ENAMETOOLONG: "its name is too long",
  EROFS: "the disk is read-only",
  ELOOP: "its links go round in a circle",
};

/** Says in plain words why the system refused. */
export function reasonOf(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return REASONS[code] ?? message;
}

function kindOf(path: string): "file" | "folder" | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && (stats.isDirectory() ? "folder" : "file");
  } catch {
    return undefined;
  }
}

/** Returns the one path of a file, whichever links it is reached through. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

/** Returns a text that differs after any change to the file. */
export function stampOf(path: string): string {
  try {
    const { mtimeMs, ctimeMs, size, ino } = statSync(path);
    return `${mtimeMs} ${ctimeMs} ${size} ${ino}`;
  } catch {
    return "";
  }
}

function packageFolder(from: string): string {
  return kindOf(resolve(from, "schemas/game.schema.json")) || from === dirname(from)
    ? from
    : packageFolder(dirname(from));
}

/** The folder of this package, with its `content`, `schemas` and `scenarios`. */
export const PACKAGE = packageFolder(dirname(fileURLToPath(import.meta.url)));

/** A path inside the working folder is made relative to it, and any other absolute. So a file has one short name. */
export const disk: Reader = {
  shipped: resolve(PACKAGE, "content"),
  kindOf,
  realPath,

  resolve(folder, path) {
    const full = resolve(folder, path);
    const short = relative(".", full);
    return short === ".." || short.startsWith(`..${sep}`) || isAbsolute(short) ? full : short || ".";
  },

  relative(folder, path) {
    return (folder === undefined ? resolve(path) : relative(folder, path) || ".").replaceAll(sep, "/");
  },

  list(folder) {
    try {
      return readdirSync(folder);
    } catch {
      return [];
    }
  },

  read(path, most) {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) return { failure: "missing" };
      if (!stats.isFile())
        return { failure: "unreadable", reason: stats.isDirectory() ? "it is a folder" : "it is not an ordinary file" };
      return stats.size > most ? { failure: "too large" } : readFileSync(path);
    } catch (error) {
      return { failure: "unreadable", reason: reasonOf(error) };
    }
  },
};
