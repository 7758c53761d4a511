/** Lets the option `files` stand in for the disk. Its top is the working folder, and it has no shipped games. */

import { UsageError } from "../../engine/problems/usage-error.js";
import { quote } from "../../engine/problems/words.js";
import type { Reader } from "../../engine/project/reader.js";
import type { Storage } from "./storage.js";

/** Paths, and what each file holds. */
export type Files = Record<string, string | Uint8Array> | Map<string, string | Uint8Array>;

function entriesOfFiles(files: Files): Array<[path: string, content: string | Uint8Array]> {
  return files instanceof Map ? [...files] : Object.entries(files);
}

const ABSOLUTE = /^[\\/]/;

/** The names on the way down from the top. As on a disk, the top is its own parent. */
function namesIn(path: string): string[] {
  const names: string[] = [];
  for (const name of path.normalize("NFC").split(/[\\/]/)) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return names;
}

function relativePath(folder: string, path: string): string {
  const [from, to] = [namesIn(folder), namesIn(path)];
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/") || ".";
}

export function memoryFiles(files: Files): Storage {
  const entries = entriesOfFiles(files);
  // If all of the caller's paths start with "/", so do the paths in problems.
  const top = entries.length > 0 && entries.every(([key]) => ABSOLUTE.test(key)) ? "/" : "";
  const spell = (names: readonly string[]): string => top + names.join("/") || ".";
  const spellings = new Map<string, string>();
  const canonical = (path: string): string => {
    const spelling = spellings.get(path) ?? spell(namesIn(path));
    spellings.set(path, spelling);
    return spelling;
  };
  const stored = new Map<string, { readonly key: string; readonly content: string | Uint8Array }>();
  const folders = new Map<string, Set<string>>([[spell([]), new Set()]]);

  const add = (key: string, content: string | Uint8Array): void => {
    const names = namesIn(key);
    stored.set(spell(names), { key, content });
    for (const [depth, name] of names.entries()) {
      const folder = spell(names.slice(0, depth));
      folders.set(folder, (folders.get(folder) ?? new Set<string>()).add(name));
    }
  };
  for (const [key, content] of entries) {
    const twin = stored.get(canonical(key));
    if (twin) throw new UsageError(`in files, ${quote(twin.key)} and ${quote(key)} are the same file`);
    add(key, content);
  }
  for (const [path, { key }] of stored) {
    if (folders.has(path)) throw new UsageError(`in files, ${quote(key)} is both a file and a folder`);
  }

  const reader: Reader = {
    shipped: "<no shipped games>",
    resolve: (folder, path) => canonical(ABSOLUTE.test(path) ? path : `${folder}/${path}`),
    realPath: canonical,
    relative: (folder, path) => (folder === undefined ? `/${namesIn(path).join("/")}` : relativePath(folder, path)),
    kindOf: (path) => (folders.has(canonical(path)) ? "folder" : stored.has(canonical(path)) ? "file" : undefined),
    list: (folder) => [...(folders.get(canonical(folder)) ?? [])],
    read(path, most) {
      const content = stored.get(canonical(path))?.content;
      if (folders.has(canonical(path))) return { failure: "unreadable", reason: "it is a folder" };
      if (content === undefined) return { failure: "missing" };
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
      return bytes.length > most ? { failure: "too large" } : bytes;
    },
  };

  return {
    reader,
    writeUpdate(_scenario, { file, text }) {
      if (folders.has(file)) throw new UsageError(`${file} cannot be written: it is a folder`);
      const key = stored.get(file)?.key ?? file;
      if (files instanceof Map) files.set(key, text);
      else if (!Reflect.set(files, key, text)) throw new UsageError(`${file} cannot be written: files is read-only`);
      add(key, text);
    },
  };
}
