import type { Reader } from "../engine/project/reader.js";
import { disk, stampOf } from "./disk.js";

/**
 * A reader that can tell whether anything it was asked would now have another answer.
 * Unlike the system's notices, that misses no save made during a run, and no file that did not exist yet.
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
      // Editors' hidden and backup files come and go.
      note(`list ${folder}`, () =>
        disk
          .list(folder)
          .filter((name) => !/^[.#]|~$/.test(name))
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
