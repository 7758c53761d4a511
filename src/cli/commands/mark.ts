import { printable, quote } from "../../engine/problems/words.js";
import { isScenario, isYaml } from "../../engine/project/find.js";
import { checkPathsExist, SCENARIOS_FOLDER, suiteUnder } from "../../engine/scenario/find-scenarios.js";
import { GameLoader } from "../../engine/scenario/game-loader.js";
import { disk, realPath } from "../../node/disk.js";
import { programs } from "../../node/programs.js";
import { contentToReplace, WriteError, writeWhole } from "../../node/write.js";
import { type Exam, ExamBuilder } from "../../tools/mark/exam.js";
import type { ScenarioMark } from "../../tools/mark/judge.js";
import { type MarkRequest, markPrograms, type ProgramMark } from "../../tools/mark/mark.js";
import { isMarksCsv, marksCsv, showLeftOut, showMarks } from "../../tools/mark/wording.js";
import { extrasOf, type GameFlags } from "../game-flags.js";
import { FAILED, note, OK, print, printJson, type Status, UsageError, warn, warnOf } from "../output.js";
import { Progress } from "../progress.js";

export interface MarkFlags extends GameFlags {
  readonly run: string;
  readonly in?: readonly string[];
  readonly seconds: number;
  readonly csv?: string;
  readonly json?: boolean;
}

/** The programs are in sessions of their own, so these reach them only through us. */
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];

const TICK_MS = 250;

/** `--in class/*` may also name a file that lies among the folders. */
function foldersOf(paths: readonly string[]): string[] {
  checkPathsExist(disk, paths);
  const folders = paths.filter((path) => disk.kindOf(path) === "folder");
  if (folders.length === 0) throw new UsageError(`--in takes the programs' folders, and ${quote(paths[0])} is a file`);
  for (const path of paths)
    if (!folders.includes(path)) warn(printable(`warning: ${quote(path)} is no folder, so it is not marked`));
  return [...new Map(folders.map((folder) => [disk.resolve(".", folder), folder])).values()];
}

/** `--in` takes every word after it, so a path that was meant for the scenarios is easily lost there. */
function refuseScenariosAmong(paths: readonly string[]): void {
  const last = paths[paths.length - 1];
  const names = disk.kindOf(last) === "folder" ? disk.list(last).map((name) => disk.resolve(last, name)) : [last];
  const files = names.filter((path) => disk.kindOf(path) === "file");
  const hasProgram = files.some((path) => !isYaml(path) && !/\.(txt|md)$/i.test(path));
  if (paths.length > 1 && !hasProgram && files.some((path) => isYaml(path) && isScenario(disk, path)))
    throw new UsageError(
      `${quote(last)} comes after --in, so it would be taken for a program. Name the scenarios before --in.`,
    );
}

/** A slip after `--csv` must not cost a mod, a scenario or somebody's program. */
function refuseOtherFile(csv: string): void {
  const old = contentToReplace(csv);
  if (old?.length && !/\.csv$/i.test(realPath(csv)) && !isMarksCsv(old.toString()))
    throw new WriteError(csv, "it is another sort of file, and --csv overwrites only marks or a .csv file");
}

function examOf(given: readonly string[], flags: MarkFlags): Exam {
  const paths = given.length > 0 ? given : [SCENARIOS_FOLDER];
  checkPathsExist(disk, paths);
  const builder = new ExamBuilder(new GameLoader(disk), extrasOf(flags));
  for (const file of suiteUnder(disk, paths).scenarios) builder.add(file);
  return builder.finish();
}

async function markUntilStopped({ questions }: Exam, request: MarkRequest): Promise<ProgramMark[]> {
  const progress = new Progress(questions.length * request.dirs.length, "runs");
  const controller = new AbortController();
  const stop = (): void => controller.abort();
  for (const name of STOP_SIGNALS) process.on(name, stop);
  let done = 0;
  // The bar must show even while every program hangs.
  const ticker = setInterval(() => progress.update(done), TICK_MS);
  try {
    const onProgress = (count: number): void => {
      done = count;
    };
    return await markPrograms(programs, questions, { ...request, signal: controller.signal, onProgress });
  } finally {
    clearInterval(ticker);
    progress.stop();
    for (const name of STOP_SIGNALS) process.off(name, stop);
  }
}

/**
 * A command that starts nowhere is the marker's slip, and no reason to give everyone nothing. `python3 mian.py` does
 * start, so that slip shows only as a whole class of programs that crash before they print anything.
 */
function refuseIfNoneStarted(marks: readonly ProgramMark[], command: string): void {
  const runs = marks.flatMap(({ scenarios }) => scenarios);
  const neverBegan = ({ reason, silent }: ScenarioMark): boolean =>
    reason === "not-started" || (marks.length > 1 && silent === true);
  if (runs.length > 0 && runs.every(neverBegan))
    throw new UsageError(`${quote(command)} could not start in any folder, so nothing was marked. ${runs[0].errors}`);
}

export async function mark(paths: readonly string[], flags: MarkFlags): Promise<Status> {
  if (flags.run.trim() === "") throw new UsageError("--run is empty. Write the command that starts a program.");
  const dirs = foldersOf(flags.in ?? ["."]);
  // A file that cannot be written is better found before the marking than after.
  if (flags.csv !== undefined) refuseOtherFile(flags.csv);
  if (paths.length === 0) refuseScenariosAmong(flags.in ?? ["."]);
  const exam = examOf(paths, flags);
  warnOf(exam.warnings);
  for (const { file, message } of exam.astray) warn(printable(`warning: ${file} may have lost its point: ${message}`));
  if (exam.games.length > 1)
    throw new UsageError(
      `a program plays one game, and the scenarios are of several games: ${exam.games.join(", ")}. Name the scenarios of one.`,
    );
  if (!flags.json) for (const line of showLeftOut(exam)) print(line);
  if (exam.questions.length === 0) {
    warn("error: found no scenario that a program can be marked on");
    if (flags.json) printJson({ programs: [], leftOut: exam.leftOut });
    return FAILED;
  }

  const marks = await markUntilStopped(exam, { command: flags.run, dirs, seconds: flags.seconds });
  const interrupted = marks.length < dirs.length;
  if (!interrupted) refuseIfNoneStarted(marks, flags.run);
  if (flags.json) printJson({ programs: marks, leftOut: exam.leftOut, ...(interrupted && { interrupted }) });
  else print(showMarks(marks).join("\n"));
  if (interrupted)
    note(
      `Stopped with ${marks.length} of ${dirs.length} marked${flags.csv ? `, so ${flags.csv} was not written` : ""}.`,
    );
  else if (flags.csv !== undefined) {
    // The programs have had time to put something else there.
    refuseOtherFile(flags.csv);
    writeWhole(flags.csv, marksCsv(marks, exam));
    note(`wrote ${flags.csv}`);
  }
  return interrupted || marks.some(({ failed }) => failed > 0) ? FAILED : OK;
}
