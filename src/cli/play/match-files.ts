/** Keeps a match in files: as a save, or as a scenario with its golden file. */
import { dirname, extname } from "node:path";
import type { MatchRunner } from "../../engine/play/match-runner.js";
import type { Seating } from "../../engine/play/seating.js";
import { ContentError } from "../../engine/problems/problems.js";
import { UsageError } from "../../engine/problems/usage-error.js";
import { GameLoader, type GameSpec, NO_MODS_OR_SETTINGS } from "../../engine/scenario/game-loader.js";
import { recordOf } from "../../engine/scenario/record.js";
import { resume } from "../../engine/scenario/resume.js";
import { writeSave } from "../../engine/scenario/write.js";
import { disk, realPath } from "../../node/disk.js";
import { contentToReplace, writeIfUnchanged, writeNew } from "../../node/write.js";
import { note } from "../output.js";
import { writeAsTest } from "../record.js";

export class MatchFiles {
  /** For each file that holds this game, this has the bytes that we last wrote there or read from it. */
  private readonly saves = new Map<string, Uint8Array>();

  constructor(
    private readonly spec: GameSpec,
    private readonly match: MatchRunner,
    private readonly seating: Seating,
  ) {}

  /** Notes that the file holds this game, so that `save` may replace it as long as it still has this content. */
  rememberSave(path: string, content: Uint8Array): void {
    this.saves.set(realPath(path), content);
  }

  /**
   * Saves the game. Another game's save at that path is backed up first, and any other file is refused. This throws a
   * ChangedError if another process has written the file since we last did.
   */
  save(path: string): void {
    const content = this.contentFor(path);
    writeIfUnchanged(path, content, this.saves.get(realPath(path)) ?? backUp(path, content));
    this.rememberSave(path, content);
  }

  /** Saves under a free name, such as `save.2.yaml` for `save.yaml`, and gives that name. */
  saveBeside(path: string): string {
    const ending = extname(path);
    const content = this.contentFor(path);
    const free = writeNew((number) => `${path.slice(0, path.length - ending.length)}.${number + 1}${ending}`, content);
    this.rememberSave(free, content);
    return free;
  }

  private contentFor(path: string): Uint8Array {
    return Buffer.from(writeSave(this.spec, this.match, { reader: disk, folder: dirname(path) }, this.seating));
  }

  /** Writes the game as a scenario with its golden file, and gives their two paths. */
  record(name: string): string[] {
    const { script, transcript } = recordOf(this.match);
    return writeAsTest(name, this.spec, script, transcript);
  }
}

/** Keeps a copy of the save that `content` is about to replace, and gives what that file holds. */
function backUp(path: string, content: Uint8Array): Uint8Array | undefined {
  const old = contentToReplace(path);
  if (!old?.length || old.equals(content)) return old;
  checkIsSave(path);
  const backup = writeNew((number) => (number === 1 ? `${path}.bak` : `${path}.${number}.bak`), old);
  note(`${path} held another game, which is now in ${backup}.`);
  return old;
}

function checkIsSave(path: string): void {
  try {
    resume(new GameLoader(disk), path, NO_MODS_OR_SETTINGS);
  } catch (error) {
    if (!(error instanceof ContentError)) throw error;
    const [{ file, line, column, message }] = error.problems;
    throw new UsageError(
      `${path} is not a sound save, so it was left as it is. Choose another name.\n${file}:${line}:${column}: error: ${message}`,
    );
  }
}
