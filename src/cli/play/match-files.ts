/** Keeps a match in files: as a save, or as a scenario with its golden file. */
import { readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { Match } from "../../engine/match.js";
import { isBuiltInRefusal } from "../../engine/refusals.js";
import { disk, stampOf } from "../../node/disk.js";
import { writeWhole } from "../../node/write.js";
import { ContentError } from "../../problems/problems.js";
import { Games, NO_EXTRAS, type Origin } from "../../scenario/games.js";
import { resume } from "../../scenario/resume.js";
import { writeSave } from "../../scenario/write.js";
import { UsageError } from "../output.js";
import { writeAsTest } from "../record.js";

export class MatchFiles {
  /** Files known to hold a save, by how they stood when this process last wrote or read them. */
  private readonly saves = new Map<string, string>();

  constructor(
    private readonly origin: Origin,
    private readonly match: Match,
    private readonly opponent: string | undefined,
  ) {}

  /** Notes that a file is the save of this very game. */
  owns(path: string): void {
    this.saves.set(disk.resolve(".", path), stampOf(path));
  }

  /** It replaces only a sound save. If `backUp`, it gives the file in which another game's save was kept. */
  save(path: string, backUp = false): string | undefined {
    const isOther =
      disk.kindOf(path) && this.saves.get(disk.resolve(".", path)) !== stampOf(path) && statSync(path).size > 0;
    if (isOther) checkIsSave(path);
    const backup = isOther && backUp ? `${path}.bak` : undefined;
    if (backup) writeWhole(backup, readFileSync(path));
    writeWhole(path, writeSave(this.origin, this.match, { reader: disk, folder: dirname(path) }, this.opponent));
    this.owns(path);
    return backup;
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
