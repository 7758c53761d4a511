/** The files as the editor has them at one moment: the disk, with the text of each open file laid over it. */
import { relative, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { LIMITS } from "../engine/problems/limits.js";
import { memoize } from "../engine/problems/memoize.js";
import { isWithin, peekAt } from "../engine/project/files.js";
import type { Reader } from "../engine/project/reader.js";
import { decodeText } from "../engine/project/source.js";
import { normalizeText } from "../engine/project/text-style.js";
import { disk, realPath } from "../node/disk.js";
import { watchedDisk } from "../node/watch.js";
import { EditorText } from "./editor-text.js";

/** The text of each open file, by its `file:` URI. */
export type OpenTexts = ReadonlyMap<string, string>;

/** Whether any file's text differs between two moments. A file that is not open has the text on the disk. */
export function haveChanged(before: OpenTexts, after: OpenTexts): boolean {
  return [...before.keys(), ...after.keys()].some((uri) => {
    const [was, now] = [before.get(uri), after.get(uri)];
    if (was !== undefined && now !== undefined) return was !== now;
    return normalizeText(was ?? now ?? "") !== peekAt(disk, fileURLToPath(uri));
  });
}

export class Files {
  private readonly watched = watchedDisk();
  private readonly real = memoize(realPath);
  private readonly open: ReadonlyMap<string, { uri: string; text: string }>;

  constructor(texts: OpenTexts) {
    this.open = new Map([...texts].map(([uri, text]) => [this.real(fileURLToPath(uri)), { uri, text }]));
  }

  /** Whether anything that was read from the disk has changed since. */
  hasChanged(): boolean {
    return this.watched.hasChanged();
  }

  /** A reader whose working folder is `root`, so that messages name files as `rulebook check` does there. */
  readonly readerAt = memoize((root: string): Reader => {
    const { reader } = this.watched;
    const full = (path: string): string => resolve(root, path);
    const openAt = (path: string): string | undefined => this.open.get(this.real(full(path)))?.text;
    // A new file, and even its folder, may not be on the disk yet.
    const unsaved = [...this.open.keys()].filter((path) => !disk.kindOf(path));
    const unsavedIn = (folder: string): string[] =>
      unsaved.flatMap((path) => {
        const start = this.real(full(folder)) + sep;
        return path.startsWith(start) ? path.slice(start.length).split(sep, 1) : [];
      });
    return {
      shipped: disk.shipped,
      resolve(folder, path) {
        const whole = resolve(root, folder, path);
        return isWithin(disk, root, whole) ? relative(root, whole) || "." : whole;
      },
      relative: (folder, path) => disk.relative(folder === undefined ? folder : full(folder), full(path)),
      realPath: (path) => this.real(full(path)),
      kindOf: memoize((path: string) => {
        const kind = reader.kindOf(full(path));
        return kind ?? (openAt(path) !== undefined ? "file" : unsavedIn(path).length > 0 ? "folder" : undefined);
      }),
      list: (folder) => [...new Set([...reader.list(full(folder)), ...unsavedIn(folder)])],
      read(path, most) {
        const text = openAt(path);
        if (text === undefined) return reader.read(full(path), most);
        return Buffer.byteLength(text) > most ? { failure: "too large" } : Buffer.from(text);
      },
    };
  });

  /** The text of the file at an absolute path. An editor drops the byte order mark of a file that it opens. */
  readonly textOf = memoize((path: string): EditorText => {
    const open = this.open.get(this.real(path));
    if (open) return new EditorText(open.uri, open.text);
    const bytes = this.watched.reader.read(path, LIMITS.saveBytes);
    const text = bytes instanceof Uint8Array ? decodeText(bytes) : undefined;
    return new EditorText(pathToFileURL(path).href, text?.replace(/^\ufeff/, "") ?? "");
  });
}
