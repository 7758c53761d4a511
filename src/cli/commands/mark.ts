import { SCENARIOS_FOLDER } from "../../engine/project/kinds.js";
import { checkPathsExist, suiteUnder } from "../../engine/scenario/find-scenarios.js";
import { GameLoader } from "../../engine/scenario/game-loader.js";
import { disk, realPath } from "../../node/disk.js";
import { programs } from "../../node/programs.js";
import { contentToReplace, WriteError, writeWhole } from "../../node/write.js";
import { buildExam, type Exam } from "../../tools/mark/exam.js";
import { type MarkRequest, markPrograms, type ProgramMark } from "../../tools/mark/mark.js";
import type { MARK_OPTIONS } from "../../tools/mark/options.js";
import {
  programFolders,
  refuseEmptyCommand,
  refuseIfNoneStarted,
  refuseScenariosAmong,
  refuseSeveralGames,
} from "../../tools/mark/usage.js";
import { isMarksCsv, marksCsv, showLeftOut, showMarks, showMismatched, showStopped } from "../../tools/mark/wording.js";
import { type Flags, modsAndSettingsOf } from "../game-flags.js";
import { colours, FAILED, note, OK, print, printJson, type Status, warn, warnOf } from "../output.js";
import { Progress } from "../progress.js";

type MarkFlags = Flags<typeof MARK_OPTIONS>;

/** Each program runs in a process group of its own, so these signals reach it only if we pass them on. */
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];

const TICK_MS = 250;

/** A mistake after `--csv` must not cost a mod, a scenario or somebody's program. */
function refuseOtherFile(csv: string): void {
  const old = contentToReplace(csv);
  if (old?.length && !/\.csv$/i.test(realPath(csv)) && !isMarksCsv(old.toString()))
    throw new WriteError(csv, "it is another sort of file, and --csv overwrites only marks or a .csv file");
}

function examOf(given: readonly string[], flags: MarkFlags): Exam {
  const paths = given.length > 0 ? given : [SCENARIOS_FOLDER];
  checkPathsExist(disk, paths);
  return buildExam(new GameLoader(disk), suiteUnder(disk, paths).scenarios, modsAndSettingsOf(flags));
}

async function markUntilStopped({ cases }: Exam, request: MarkRequest): Promise<ProgramMark[]> {
  const progress = new Progress(cases.length * request.dirs.length, "runs");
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
    return await markPrograms(programs, cases, { ...request, signal: controller.signal, onProgress });
  } finally {
    clearInterval(ticker);
    progress.stop();
    for (const name of STOP_SIGNALS) process.off(name, stop);
  }
}

export async function run(paths: readonly string[], flags: MarkFlags): Promise<Status> {
  refuseEmptyCommand(flags.run);
  const { dirs, warnings } = programFolders(disk, flags.in);
  for (const warning of warnings) warn(warning);
  // A file that cannot be written is better found before the marking than after.
  if (flags.csv !== undefined) refuseOtherFile(flags.csv);
  if (paths.length === 0) refuseScenariosAmong(disk, flags.in);
  const exam = examOf(paths, flags);
  warnOf(exam.warnings);
  for (const warning of showMismatched(exam)) warn(warning);
  refuseSeveralGames(exam);
  if (!flags.json) for (const line of showLeftOut(exam)) print(line);
  if (exam.cases.length === 0) {
    warn("error: found no scenario that a program can be marked on");
    if (flags.json) printJson({ programs: [], leftOut: exam.leftOut });
    return FAILED;
  }

  const marks = await markUntilStopped(exam, { command: flags.run, dirs, seconds: flags.seconds });
  const interrupted = marks.length < dirs.length;
  if (!interrupted) refuseIfNoneStarted(marks, flags.run);
  if (flags.json) printJson({ programs: marks, leftOut: exam.leftOut, ...(interrupted && { interrupted }) });
  else print(showMarks(colours, marks).join("\n"));
  if (interrupted) note(showStopped(marks.length, dirs.length, flags.csv));
  else if (flags.csv !== undefined) {
    // The programs have had time to put something else there.
    refuseOtherFile(flags.csv);
    writeWhole(flags.csv, marksCsv(marks, exam));
    note(`wrote ${flags.csv}`);
  }
  return interrupted || marks.some(({ failed }) => failed > 0) ? FAILED : OK;
}
