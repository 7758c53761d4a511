import type { Reader } from "../engine/project/reader.js";
import { disk, stampOf } from "./disk.js";

/**
 * Returns a reader that can be polled for whether anything that it was asked would now have another answer. Unlike the
 * system's file events, this misses no save that is made during a run, and no file that did not exist yet.
 */
export function watchedDisk(): { reader: Reader; hasChanged(): boolean } {
  const checks = new Map<string, () => boolean>();
  const note = (key: string, look: () => string): void => {
    if (checks.has(key)) return;
    const seen = look();
    checks.set(key, () => look() !== seen);
  };
  const reader: Reader = {
    ...disk,
    kindOf(path) {
      note(`kind ${path}`, () => disk.kindOf(path) ?? "");
      return disk.kindOf(path);
    },
    list(folder) {
      // Editors' hidden, lock and backup files come and go.
      note(`list ${folder}`, () =>
        disk
          .list(folder)
          .filter((name) => !/^([.#]|~\$)|~$/.test(name))
          .join("/"),
      );
      return disk.list(folder);
    },
    read(path, most) {
      note(`read ${path}`, () => stampOf(path));
      return disk.read(path, most);
    },
  };
  return { reader, hasChanged: () => [...checks.values()].some((check) => check()) };
}
