/** The files that `mark` writes for `--csv` and `--feedback`. */
import { join, resolve, sep } from "node:path";
import { counted } from "../engine/problems/words.js";
import { isWithin } from "../engine/project/files.js";
import { disk, realPath } from "../node/disk.js";
import { contentToReplace, WriteError, writeWhole } from "../node/write.js";
import type { Exam } from "../tools/mark/exam.js";
import { feedbackText, isFeedback, type Terms } from "../tools/mark/feedback.js";
import type { ProgramMark } from "../tools/mark/mark.js";
import { isMarksCsv, marksCsv } from "../tools/mark/wording.js";
import { note } from "./output.js";

interface FileFlags extends Terms {
  readonly csv?: string;
  readonly feedback?: string;
}

/**
 * Names a file for each program, by the part of its full path that the others do not share. So `class/ann` and
 * `class/bob` give `ann.txt` and `bob.txt`, while `ann/src` and `bob/src` give `ann/src.txt` and `bob/src.txt`.
 */
function feedbackFiles(dirs: readonly string[], { feedback }: FileFlags): string[] {
  if (feedback === undefined) return [];
  const paths = dirs.map((dir) => resolve(dir).split(sep));
  const shared = paths[0].findIndex((name, i) => paths.some((path) => path[i] !== name || path.length === i + 1));
  return paths.map((path) => `${join(feedback, ...path.slice(shared))}.txt`);
}

/** A mistake after `--csv` or `--feedback` must not cost a game's table, a golden file or somebody's program. */
export function refuseOtherFiles(dirs: readonly string[], exam: Exam, flags: FileFlags): void {
  const { csv } = flags;
  const oldMarks = csv !== undefined && contentToReplace(csv)?.toString();
  if (oldMarks && !isMarksCsv(oldMarks)) {
    const path = realPath(csv);
    if (!/\.csv$/i.test(path))
      throw new WriteError(csv, "it is another sort of file, and --csv overwrites only marks or a .csv file");
    if (exam.games.some((game) => isWithin(disk, realPath(game), path)))
      throw new WriteError(csv, "it is in the game's folder, so it may be one of its tables");
  }
  for (const file of feedbackFiles(dirs, flags)) {
    const old = contentToReplace(file)?.toString();
    if (old && !isFeedback(old))
      throw new WriteError(file, "it is another sort of file, and --feedback overwrites only earlier feedback");
  }
}

export function writeMarks(marks: readonly ProgramMark[], exam: Exam, flags: FileFlags): void {
  const dirs = marks.map(({ dir }) => dir);
  // The programs have had time to put something else there.
  refuseOtherFiles(dirs, exam, flags);
  if (flags.csv !== undefined) {
    writeWhole(flags.csv, marksCsv(marks, exam));
    note(`wrote ${flags.csv}`);
  }
  const files = feedbackFiles(dirs, flags);
  for (const [i, file] of files.entries()) writeWhole(file, feedbackText(marks[i], exam.cases, flags));
  if (files.length > 0) note(`wrote ${counted(files.length, "file")} in ${flags.feedback}`);
}
