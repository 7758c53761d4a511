/** Lets the option `files` stand in for the disk. Its top is the working folder, and it has no shipped games. */

import { normalizeString, relative } from "pathe";
import { UsageError } from "../../engine/problems/usage-error.js";
import { quote } from "../../engine/problems/words.js";
import type { Reader } from "../../engine/project/reader.js";
import type { Storage } from "./host.js";

/** Paths, and what each file holds. */
export type Files = Record<string, string | Uint8Array> | Map<string, string | Uint8Array>;

const ABSOLUTE = /^[\\/]/;

/** A path from the top, such as `content/a`, or "" for the top itself. As on a disk, the top is its own parent. */
function fromTop(path: string): string {
  return normalizeString(path.normalize("NFC").replaceAll("\\", "/"), false);
}

export function memoryFiles(files: Files): Storage {
  const entries = files instanceof Map ? [...files] : Object.entries(files);
  // If all of the caller's paths start with "/", so do the paths in problems.
  const top = entries.length > 0 && entries.every(([key]) => ABSOLUTE.test(key)) ? "/" : "";
  const canonical = (path: string): string => top + fromTop(path) || ".";
  const stored = new Map<string, { readonly key: string; readonly content: string | Uint8Array }>();
  const folders = new Map<string, Set<string>>([[canonical("."), new Set()]]);

  const add = (key: string, content: string | Uint8Array): void => {
    stored.set(canonical(key), { key, content });
    const names = fromTop(key).split("/");
    for (const [depth, name] of names.entries()) {
      const folder = canonical(names.slice(0, depth).join("/"));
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
    // The prefix keeps pathe from asking for the working folder, and from taking a folder called `C:` for a drive.
    relative: (folder, path) =>
      folder === undefined ? `/${fromTop(path)}` : relative(`/top/${fromTop(folder)}`, `/top/${fromTop(path)}`) || ".",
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
