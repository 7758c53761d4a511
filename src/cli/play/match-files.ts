/** Keeps a match in files: as a save, or as a scenario with its golden file. */
import { dirname, extname } from "node:path";
import { Match } from "../../engine/match.js";
import { isBuiltInRefusal } from "../../engine/refusals.js";
import { disk } from "../../node/disk.js";
import { contentToReplace, isTaken, realPath, writeIfUnchanged } from "../../node/write.js";
import { ContentError } from "../../problems/problems.js";
import { Games, NO_EXTRAS, type Origin } from "../../scenario/games.js";
import { resume } from "../../scenario/resume.js";
import { writeSave } from "../../scenario/write.js";
import { note, UsageError } from "../output.js";
import { writeAsTest } from "../record.js";

export class MatchFiles {
  /** The files that hold this game, by what this process last wrote or read there. */
  private readonly saves = new Map<string, Uint8Array>();

  constructor(
    private readonly origin: Origin,
    private readonly match: Match,
    private readonly opponent: string | undefined,
  ) {}

  /** Notes that a file with this content is the save of this very game. */
  owns(path: string, content: Uint8Array): void {
    this.saves.set(realPath(path), content);
  }

  /** It replaces only a sound save, and keeps a copy of another game's. It throws a ChangedError if it comes too late. */
  save(path: string): void {
    const content = Buffer.from(
      writeSave(this.origin, this.match, { reader: disk, folder: dirname(path) }, this.opponent),
    );
    writeIfUnchanged(path, content, this.saves.get(realPath(path)) ?? makeRoom(path, content));
    this.owns(path, content);
  }

  /** Saves under a free name that is like `path`, and gives that name. */
  saveBeside(path: string): string {
    const ending = extname(path);
    const free = firstFree((number) => `${path.slice(0, path.length - ending.length)}.${number + 1}${ending}`);
    this.save(free);
    return free;
  }

  /** Commands that were not understood are left out. It gives the two files' paths. */
  record(name: string): string[] {
    const { game, seed, turns } = this.match;
    const replay = new Match(game, { seed });
    for (const { command, outcome } of turns) if (!isBuiltInRefusal(outcome)) replay.send(command);
    const script = { about: "A game as it was played.", seed, steps: replay.turns, ending: replay.ending };
    return writeAsTest(name, this.origin, script, replay.transcript);
  }
}

function firstFree(nameOf: (number: number) => string): string {
  let number = 1;
  while (isTaken(nameOf(number))) number++;
  return nameOf(number);
}

/** Keeps a copy of the save that `content` is about to replace, and gives what that file holds. */
function makeRoom(path: string, content: Uint8Array): Uint8Array | undefined {
  const old = contentToReplace(path);
  if (!old?.length || old.equals(content)) return old;
  checkIsSave(path);
  const backup = firstFree((number) => (number === 1 ? `${path}.bak` : `${path}.${number}.bak`));
  writeIfUnchanged(backup, old, undefined);
  note(`${path} held another game, which is now in ${backup}.`);
  return old;
}

function checkIsSave(path: string): void {
  try {
    resume(new Games(disk), path, NO_EXTRAS);
  } catch (error) {
    if (!(error instanceof ContentError)) throw error;
    const [{ file, line, column, message }] = error.problems;
    throw new UsageError(
      `${path} is not a sound save, so it was left as it is. Choose another name.\n${file}:${line}:${column}: error: ${message}`,
    );
  }
}
